package grid

import (
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
)

// minlex.tsv was made by trying all 3,359,232 transformations of each puzzle.
func minlexRows(t testing.TB) (rows [][]string) {
	for _, line := range testenv.Lines(t, "testdata/minlex.tsv")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

func TestCanonicalEqualsExhaustiveSearch(t *testing.T) {
	for _, row := range minlexRows(t) {
		g := parse(t, row[0])
		if form, id := g.Canonical().String(), g.ID().String(); form != row[1] || id != row[2] {
			t.Errorf("%v: got %s %s, want %s %s", g, form, id, row[1], row[2])
		}
	}
}

func TestEquivalentsShareOneLeastForm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for blanks := range Cells + 1 {
		g := parse(t, full).Shuffled(random)
		for _, cell := range random.Perm(Cells)[:blanks] {
			g[cell] = 0
		}
		want := g.Canonical()
		if want.Clues() != g.Clues() || want.Check() != nil {
			t.Fatalf("%v has the form %v", g, want)
		}
		for range 5 {
			other := g.Shuffled(random)
			if got := other.Canonical(); got != want || other.String() < want.String() {
				t.Fatalf("%v has the form %v, but %v has %v", g, want, other, got)
			}
		}
	}
}

func BenchmarkID(b *testing.B) {
	var puzzles []Grid
	for _, row := range minlexRows(b) {
		puzzles = append(puzzles, parse(b, row[0]))
	}
	for i := 0; b.Loop(); i++ {
		puzzles[i%len(puzzles)].ID()
	}
}
