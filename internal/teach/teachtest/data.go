// Package teachtest gives tests real positions, and a proofreader for the words
// about them.
package teachtest

import (
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Puzzle is a row of a file of puzzles.
type Puzzle struct {
	puzzle.Puzzle
	Solution puzzle.Grid
	ER       rating.Score // if the file has ratings
	Label    string       // the second column of a file of variants
}

// Solo returns puzzles of many kinds, each labelled with its level in Simon Tatham's Solo.
func Solo(t testing.TB) []Puzzle {
	return ReadVariants(t, filepath.Join(testenv.Root(t), "solver", "puzzle", "testdata", "solo.tsv"))
}

// ReadVariants returns the puzzles of a TSV file that has a column "puzzle", and may have
// one "solution".
func ReadVariants(t testing.TB, path string) (puzzles []Puzzle) {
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

// Steps yields each step of the puzzle's path, with the position before it.
func (z *Puzzle) Steps(t testing.TB) iter.Seq2[*rating.Position, *rating.Step] {
	steps, _, err := rating.New().Path(t.Context(), *z.Givens.Classic(), rating.Options{Solution: *z.Solution.Classic()})
	if err != nil {
		t.Fatal(err)
	}
	return func(yield func(*rating.Position, *rating.Step) bool) {
		p := rating.NewPosition(*z.Givens.Classic())
		for i := range steps {
			if before := p; !yield(&before, &steps[i]) {
				return
			}
			p.Apply(steps[i])
		}
	}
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
	marked := catalog.Start(puzzle.Of(digits), new(puzzle.Grid))
	marked.Apply(&catalog.Step{Eliminations: Triples(fields[4])})
	p, err := catalog.Examine(t.Context(), marked.Puzzle(), &marked.Candidates, new(puzzle.GridOf(givens)))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return p
}

var placedDigit = regexp.MustCompile(`\+\d`)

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
