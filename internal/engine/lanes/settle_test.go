package lanes

import (
	"math/rand/v2"
	"testing"

	"example.com/ninefold/solver/grid"
)

// A shuffle changes the order of the deductions, and must change nothing else.
func TestSettlingDoesNotDependOnOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var settler Settler
	left := func(puzzle grid.Grid) (counts grid.Grid, alive bool) {
		var candidates [grid.Cells]grid.DigitSet
		alive = settler.Settle(&puzzle, &candidates)
		for cell, digits := range candidates {
			counts[digits.Len()]++
			if alive && puzzle[cell] != 0 && digits != puzzle[cell].Set() {
				t.Fatalf("%v: the clue at %v has candidates %b", puzzle, grid.Cell(cell), digits)
			}
		}
		return counts, alive
	}
	for range 2000 {
		puzzle := randomPuzzle(t, random)
		want, wantAlive := left(puzzle)
		if puzzle.Check() != nil {
			if wantAlive {
				t.Fatalf("%v breaks the rules, but settled", puzzle)
			}
		} else if got, alive := left(puzzle.Shuffled(random)); alive != wantAlive || got != want {
			t.Fatalf("%v settles otherwise when shuffled", puzzle)
		}
	}
}
