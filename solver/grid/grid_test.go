package grid

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const full = "652483917978162435314975628825736149791824563436519872269348751547291386183657294"

func parse(t testing.TB, text string) Grid {
	t.Helper()
	g, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		full[1:]:                    "80 cells found, 81 needed",
		full + "1":                  "82 cells found, 81 needed",
		full[:22] + "O" + full[23:]: "'O' at position 23 (r3c5)",
		full[:80] + "·":             "'·' at position 81 (r9c9)",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(full)
	f.Add("0." + full[2:])
	f.Add("é" + full[1:])
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := Parse(text); err == nil && g.String() != strings.ReplaceAll(text, "0", ".") {
			t.Fatalf("%q was read as %v", text, g)
		}
	})
}

func TestCheckNamesTheClash(t *testing.T) {
	for want, g := range map[string]Grid{
		"digit 3 twice in row 4 (r4c3 and r4c4)":    {29: 3, 30: 3},
		"digit 9 twice in column 1 (r1c1 and r9c1)": {0: 9, 72: 9},
		"digit 2 twice in box 5 (r4c5 and r6c4)":    {31: 2, 48: 2},
		"value 10 at r1c2 is not a digit":           {1: 10},
	} {
		if err := g.Check(); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSolves(t *testing.T) {
	solution, puzzle := parse(t, full), parse(t, ".."+full[2:])
	other := solution.Shuffled(rand.New(rand.NewPCG(1, 2)))
	if !solution.Solves(puzzle) || !other.Solves(Grid{}) {
		t.Error("a solution was refused")
	}
	for _, wrong := range []Grid{puzzle, other, parse(t, "56"+full[2:])} {
		if wrong.Solves(puzzle) {
			t.Errorf("%v was taken for a solution", wrong)
		}
	}
}

func TestCandidates(t *testing.T) {
	g := Grid{1: 1, 8: 2, 10: 3, 72: 4, 80: 5}
	if got := slices.Collect(g.Candidates(0).All()); !slices.Equal(got, []Digit{5, 6, 7, 8, 9}) {
		t.Errorf("got %v", got)
	}
	if got := g.Candidates(1); got != 0 {
		t.Errorf("a filled cell has %b", got)
	}
}

func TestSymmetries(t *testing.T) {
	for name, g := range map[string]Grid{
		"none":          {1: 1},
		"rotate180":     {1: 1, 79: 2},
		"rotate90":      {1: 1, 17: 2, 79: 3, 63: 4},
		"mirror":        {1: 1, 7: 2},
		"flip":          {1: 1, 73: 2},
		"diagonal":      {1: 1, 9: 2},
		"anti-diagonal": {1: 1, 71: 2},
	} {
		if want, err := ParseSymmetry(name); err != nil || g.Symmetry() != want || want.String() != name {
			t.Errorf("%s: found %v, parsed %v, %v", name, g.Symmetry(), want, err)
		}
	}
	if _, err := ParseSymmetry("spiral"); err == nil {
		t.Error("an unknown symmetry was taken")
	}
}

func ExampleGrid_ID() {
	puzzle, _ := Parse("..6.42.51..56.....91...5...79.8342.....29...........8..4.3.............26.7..1..4")
	disguised := puzzle.Shuffled(rand.New(rand.NewPCG(1, 2)))
	fmt.Println(disguised == puzzle, disguised.ID() == puzzle.ID(), puzzle.ID())
	// Output: false true 0d0fc67b76bf69ff3e0a21a242a76e69
}
