package cellset

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/ninefold/solver/grid"
)

func TestSetsAgreeWithPlainScans(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var cells []grid.Cell
		for _, c := range random.Perm(grid.Cells)[:random.IntN(6)] {
			cells = append(cells, grid.Cell(c))
		}
		slices.Sort(cells)
		var set Set
		for _, c := range cells {
			set = set.With(c)
		}
		if got := set.List(); !slices.Equal(got, cells) || set.Len() != len(cells) {
			t.Fatalf("the set of %v lists %v", cells, got)
		}
		spread := [3]Set{set.Boxes(), set.Rows(), set.Columns()} // in the order of a cell's houses
		for c := range grid.Cell(grid.Cells) {
			var sharesHouse [3]bool
			seesAll := true
			for _, member := range cells {
				sees := false
				for kind, house := range member.Houses() {
					if house == c.Houses()[kind] {
						sharesHouse[kind], sees = true, member != c
					}
				}
				seesAll = seesAll && sees
			}
			got := [3]bool{spread[0].Has(c), spread[1].Has(c), spread[2].Has(c)}
			if got != sharesHouse || set.Seen().Has(c) != seesAll {
				t.Fatalf("%v and %v: houses %v, want %v; sees all: want %v", cells, c, got, sharesHouse, seesAll)
			}
		}
	}
}
