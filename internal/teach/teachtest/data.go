// Package teachtest gives tests real positions, and a proofreader for the words
// about them.
package teachtest

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// A Puzzle is a row of a file of puzzles.
type Puzzle struct {
	puzzle.Puzzle
	Solution puzzle.Grid
	Label    string       // the second column
	ER       rating.Score // that label, if it is a rating
}

// Solo returns puzzles of many kinds, each labelled with its level in Simon Tatham's Solo.
func Solo(t testing.TB) []Puzzle {
	return Read(t, filepath.Join(testenv.Root(t), "solver", "puzzle", "testdata", "solo.tsv"))
}

// Ladder returns the rater's test puzzles, which cover ER 1.0 to 9.0.
func Ladder(t testing.TB) []Puzzle {
	return Read(t, filepath.Join(testenv.Root(t), "rating", "testdata", "ladder.tsv"))
}

// Read returns the puzzles of a TSV file that has a column "puzzle", and may have one "solution".
func Read(t testing.TB, path string) (puzzles []Puzzle) {
	t.Helper()
	lines := testenv.Lines(t, path)
	header := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		fields := strings.Split(line, "\t")
		z, err := puzzle.Parse(fields[slices.Index(header, "puzzle")])
		if err != nil {
			t.Fatal(err)
		}
		p := Puzzle{Puzzle: z, Label: fields[1]}
		p.ER, _ = rating.ParseScore(p.Label)
		if i := slices.Index(header, "solution"); i >= 0 {
			p.Solution, err = z.Rules.ParseGrid(fields[i])
		} else {
			p.Solution, err = solver.UniquePuzzle(t.Context(), z)
		}
		if err != nil {
			t.Fatal(err)
		}
		puzzles = append(puzzles, p)
	}
	return puzzles
}

// Parse returns a puzzle with its solution, and no rating.
func Parse(t testing.TB, text string) Puzzle {
	t.Helper()
	z, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	solution, err := solver.UniquePuzzle(t.Context(), z)
	if err != nil {
		t.Fatal(err)
	}
	return Puzzle{Puzzle: z, Solution: solution}
}

// Start returns the puzzle's first position.
func (z *Puzzle) Start() catalog.Position { return catalog.Start(z.Puzzle, &z.Solution) }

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

// Position reads a line of HoDoKu's library.
func Position(t testing.TB, line string) catalog.Position {
	t.Helper()
	r, err := puzzlefile.Parse(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	var marks *puzzle.Candidates
	givens := &r.Puzzle.Givens
	if r.Marks != nil {
		marks, givens = &r.Marks.Candidates, &r.Marks.Givens
	}
	p, err := catalog.Examine(t.Context(), r.Puzzle, marks, givens)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return p
}

// Triples reads candidates as digit, row and column: "436" is the 4 in r3c6.
func Triples(text string) (list []catalog.Candidate) {
	for word := range strings.FieldsSeq(text) {
		c := puzzle.Classic.At(int(word[1]-'1'), int(word[2]-'1'))
		list = append(list, catalog.Candidate{Cell: c, Digit: puzzle.Digit(word[0] - '0')})
	}
	return list
}

// Line writes a classic position as [Position] reads it, and any other with its marks.
func Line(p *catalog.Position) string {
	if p.Rules != puzzle.Classic {
		return p.Puzzle().Notation(&p.Candidates)
	}
	var cells string
	var removed []string
	for _, c := range p.Cells() {
		if p.Grid[c] != p.Givens[c] {
			cells += "+"
		}
		cells += string(puzzle.Symbol(p.Grid[c]))
		for d := range (p.Allowed(c) &^ p.Candidates[c]).All() {
			removed = append(removed, fmt.Sprintf("%d%d%d", d, p.Row(c)+1, p.Column(c)+1))
		}
	}
	return ":0000:x:" + cells + ":" + strings.Join(removed, " ") + ":::"
}
