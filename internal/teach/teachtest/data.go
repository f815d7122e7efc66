// Package teachtest gives tests real positions, and a proofreader for the words
// about them.
package teachtest

import (
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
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

// Start returns the puzzle's first position.
func (z *Puzzle) Start() catalog.Position { return catalog.Start(z.Clues, z.Solution) }

// Along yields each step of a path, with the position before it.
func Along(p catalog.Position, steps []catalog.Step) iter.Seq2[*catalog.Position, *catalog.Step] {
	return func(yield func(*catalog.Position, *catalog.Step) bool) {
		for i := range steps {
			before := p
			if !yield(&before, &steps[i]) {
				return
			}
			p.Apply(&steps[i])
		}
	}
}

// Position reads a line of HoDoKu's library, whose fourth field has the cells, with
// a plus before each digit that is no given, and whose fifth has what was removed.
func Position(t testing.TB, line string) catalog.Position {
	t.Helper()
	fields := strings.Split(line, ":")
	digits, err := grid.Parse(strings.ReplaceAll(fields[3], "+", ""))
	if err != nil {
		t.Fatal(err)
	}
	givens, err := grid.Parse(placedDigit.ReplaceAllString(fields[3], "."))
	if err != nil {
		t.Fatal(err)
	}
	marked := rating.NewPosition(digits)
	marked.Apply(rating.Step{Eliminations: Triples(fields[4])})
	p, err := catalog.Examine(marked, givens)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return p
}

var placedDigit = regexp.MustCompile(`\+\d`)

// Triples reads candidates as digit, row and column: "436" is the 4 in r3c6.
func Triples(text string) (list []rating.Candidate) {
	for word := range strings.FieldsSeq(text) {
		list = append(list, at(grid.Cell(9*(word[1]-'1')+word[2]-'1'), grid.Digit(word[0]-'0')))
	}
	return list
}

// Line writes a position as [Position] reads it.
func Line(p *catalog.Position) string {
	var cells string
	var removed []string
	for c := range grid.Cell(grid.Cells) {
		if p.Grid[c] != p.Givens[c] {
			cells += "+"
		}
		cells += p.Grid.String()[c : c+1]
		for d := range (p.Grid.Candidates(c) &^ p.Candidates[c]).All() {
			removed = append(removed, fmt.Sprintf("%d%d%d", d, c.Row()+1, c.Column()+1))
		}
	}
	return ":0000:x:" + cells + ":" + strings.Join(removed, " ") + ":::"
}
