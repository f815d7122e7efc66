package solver

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/solver/grid"
)

func TestUniqueSaysWhatIsWrong(t *testing.T) {
	for _, test := range []struct {
		puzzle string
		want   error
		text   string
	}{
		{"3" + aPuzzle[1:], ErrNoSolution, "no digit is repeated"},
		{"6" + aPuzzle[1:], ErrNoSolution, "digit 6 twice in row 1 (r1c1 and r1c3)"},
		{strings.Repeat(".", 18) + aPuzzle[18:], ErrManySolutions, "more than one"},
	} {
		_, err := Unique(parse(t, test.puzzle))
		if !errors.Is(err, test.want) || !strings.Contains(err.Error(), test.text) {
			t.Errorf("%s: got %v, want %q", test.puzzle, err, test.text)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	s, one := mustNew(t, Fastest), make([]grid.Grid, 1)
	if s.Solve(t.Context(), one, 0, make([]Result, 1)) == nil {
		t.Error("a limit of 0 was taken")
	}
	if s.Solve(t.Context(), one, 2, nil) == nil {
		t.Error("too few results were taken")
	}
	if _, err := New("quantum"); err == nil {
		t.Error("an unknown engine was taken")
	}
	if _, err := New(Vector); errors.Is(err, errors.ErrUnsupported) != (lanes.Best() == lanes.Portable) {
		t.Errorf("the vector engine on kernel %v: %v", lanes.Best(), err)
	}
}

// Three digits must share two cells of the bottom middle box, which neither
// singles nor locked candidates can see.
func TestAHiddenContradictionIsFoundSoon(t *testing.T) {
	puzzle := parse(t, ".....5......6.1...............5........1.6...........553.....61........4.........")
	puzzle[7], puzzle[16], puzzle[17], puzzle[45] = 8, 4, 3, 3
	for _, kernel := range lanes.Kernels() {
		puzzles, results := []grid.Grid{puzzle, parse(t, aPuzzle)}, make([]Result, 2)
		if err := newLaneEngine(kernel).solve(t.Context(), batch{puzzles: puzzles, limit: 2, results: results}); err != nil {
			t.Fatal(err)
		}
		if got := results[0]; got.Count != 0 || got.Guesses < patience || got.Guesses > 2*patience || results[1].Count != 1 {
			t.Errorf("%v: %+v", kernel, results)
		}
	}
}

func TestGivingUpChangesNoCount(t *testing.T) {
	puzzle := parse(t, strings.Repeat(".", 9)+aPuzzle[9:])
	want := make([]Result, 1)
	if err := mustNew(t, DancingLinks).Solve(t.Context(), []grid.Grid{puzzle}, 1e6, want); err != nil {
		t.Fatal(err)
	}
	for _, kernel := range lanes.Kernels() {
		for patience := range 12 {
			engine := newLaneEngine(kernel)
			engine.machine.Patience = patience
			expect(t, &Solver{engine: engine}, 1e6, want[0].Count, puzzle, puzzle)
		}
	}
}

func ExampleUnique() {
	puzzle, _ := grid.Parse("..6.42.51..56.....91...5...79.8342.....29...........8..4.3.............26.7..1..4")
	solution, err := Unique(puzzle)
	fmt.Println(solution.Solves(puzzle), err)

	_, err = Unique(grid.Grid{})
	fmt.Println(err)
	// Output:
	// true <nil>
	// more than one solution
}
