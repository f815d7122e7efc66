package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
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
		{puzzle: "3" + aPuzzle[1:], want: ErrNoSolution, text: "no digit is repeated"},
		{puzzle: "6" + aPuzzle[1:], want: ErrNoSolution, text: "digit 6 twice in row 1 (r1c1 and r1c3)"},
		{puzzle: strings.Repeat(".", 18) + aPuzzle[18:], want: ErrManySolutions, text: "more than one"},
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

func TestUniqueSolvesPuzzlesOfEveryKind(t *testing.T) {
	for _, set := range sets {
		for _, puzzle := range ownSet(t, set.name) {
			solution, err := Unique(puzzle)
			if set.count == 1 && !solution.Solves(puzzle) || errors.Is(err, ErrManySolutions) != (set.count == 2) {
				t.Fatalf("%v: got %v, %v", puzzle, solution, err)
			}
		}
	}
}

func TestAHiddenContradictionIsFoundSoon(t *testing.T) {
	puzzle := readCounts(t, "testdata/awkward.tsv")[0].puzzle
	for _, kernel := range lanes.Kernels() {
		results := solveAll(t, onKernel(kernel), 2, puzzle, parse(t, aPuzzle))
		got := results[0]
		if got.Count != 0 || got.Guesses < patience || got.Guesses > 2*lanes.Width*patience || results[1].Count != 1 {
			t.Errorf("%v: %+v", kernel, results)
		}
	}
}

func TestGivingUpChangesNoCount(t *testing.T) {
	rows := readCounts(t, "testdata/counts.tsv")
	for _, kernel := range lanes.Kernels() {
		for _, patience := range []int{1, 2, 5, 12} {
			engine := newLaneEngine(kernel)
			engine.machine.Patience = patience
			for i := patience % 3; i < len(rows); i += 3 {
				expect(t, &Solver{engine: engine}, math.MaxInt, rows[i].count, rows[i].puzzle, rows[i].puzzle)
			}
		}
	}
}

// The portable engine has one lane, and so shares nothing.
func TestSharingChangesNoResult(t *testing.T) {
	puzzles := slices.Concat(ownSet(t, "hardest"), ownSet(t, "many-solutions"))
	for _, limit := range []int{1, 2, 50} {
		wants := solveAll(t, mustNew(t, Portable), limit, puzzles...)
		for _, kernel := range lanes.Kernels()[1:] {
			for _, size := range []int{1, 3, 40} {
				var results []Result
				s := onKernel(kernel)
				for some := range slices.Chunk(puzzles, size) {
					results = append(results, solveAll(t, s, limit, some...)...)
				}
				for i, want := range wants {
					if want.Count == limit { // other lanes may have searched beyond the last solution
						want.Guesses = results[i].Guesses
					}
					if results[i] != want {
						t.Fatalf("%v, %v at limit %d: got %+v, want %+v", kernel, puzzles[i], limit, results[i], want)
					}
				}
			}
		}
	}
}

func TestHugeCounts(t *testing.T) {
	// Felgenhauer and Jarvis found that a top band can be completed in this many
	// ways, times the 72 orders of the rows below it.
	const topBand, completions = "123456789456789123789123456", 108_374_976 * 72
	puzzle := parse(t, topBand+strings.Repeat(".", 54))
	for _, workers := range []int{0, 3} {
		s := mustNew(t, Fastest)
		s.Workers = workers
		expect(t, s, math.MaxInt, completions, puzzle)
		expect(t, s, completions-1, completions-1, puzzle)
		expect(t, s, math.MaxInt32, math.MaxInt32, grid.Grid{})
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

func ExampleSolver_Solve() {
	proper, _ := grid.Parse("..6.42.51..56.....91...5...79.8342.....29...........8..4.3.............26.7..1..4")
	puzzles := []grid.Grid{proper, {}, {1, 1}}
	results := make([]Result, len(puzzles))

	s, _ := New(Fastest)
	if err := s.Solve(context.Background(), puzzles, 1_000_000, results); err != nil {
		fmt.Println(err)
	}
	for _, result := range results {
		fmt.Println(result.Count)
	}
	// Output:
	// 1
	// 1000000
	// 0
}

func ExampleSolver_Solutions() {
	puzzle, _ := grid.Parse("..2483917978162435314975628..5736149791824563436519872269348751547291386183657294")
	s, _ := New(Fastest)
	for solution, err := range s.Solutions(context.Background(), puzzle, nil) {
		fmt.Println(solution.String()[:9], err)
	}
	// Output:
	// 652483917 <nil>
}
