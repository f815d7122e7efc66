// Package teachtest gives tests real positions, and a proofreader for the words
// about them.
package teachtest

import (
	"iter"
	"path/filepath"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// A Puzzle is a row of a file of rated puzzles.
type Puzzle struct {
	Clues, Solution grid.Grid
	ER              rating.Score
}

// Ladder returns the rater's test puzzles, which cover ER 1.0 to 9.0.
func Ladder(t testing.TB) []Puzzle {
	return Read(t, filepath.Join(testenv.Root(t), "rating", "testdata", "ladder.tsv"))
}

// Read returns the puzzles of a TSV file whose first columns are puzzle and ER.
func Read(t testing.TB, path string) (puzzles []Puzzle) {
	t.Helper()
	for _, line := range testenv.Lines(t, path)[1:] {
		fields := strings.Split(line, "\t")
		p := Parse(t, fields[0])
		er, err := rating.ParseScore(fields[1])
		if err != nil {
			t.Fatal(err)
		}
		p.ER = er
		puzzles = append(puzzles, p)
	}
	return puzzles
}

// Parse returns a puzzle with its solution, and no rating.
func Parse(t testing.TB, text string) Puzzle {
	t.Helper()
	clues, err := grid.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	solution, err := solver.Unique(clues)
	if err != nil {
		t.Fatal(err)
	}
	return Puzzle{Clues: clues, Solution: solution}
}

// Steps yields each step of the puzzle's path, with the position before it.
func (z *Puzzle) Steps(t testing.TB) iter.Seq2[*rating.Position, *rating.Step] {
	steps, _, err := rating.New().Path(t.Context(), z.Clues, rating.Options{Solution: z.Solution})
	if err != nil {
		t.Fatal(err)
	}
	return func(yield func(*rating.Position, *rating.Step) bool) {
		p := rating.NewPosition(z.Clues)
		for i := range steps {
			if before := p; !yield(&before, &steps[i]) {
				return
			}
			p.Apply(steps[i])
		}
	}
}
