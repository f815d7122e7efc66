package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/grid"
)

// aLoosePuzzle has 243 solutions.
const aLoosePuzzle = ".......45.2.4......1....9....7....2......9..364.7.5............5...9.1.4..16....2"

func listed(t *testing.T, s *Solver, puzzle grid.Grid, candidates marks) (solutions []string) {
	t.Helper()
	for solution, err := range s.Solutions(t.Context(), puzzle, candidates) {
		if err != nil || !solution.Solves(puzzle) {
			t.Fatalf("%v: listed %v, %v", puzzle, solution, err)
		}
		solutions = append(solutions, solution.String())
	}
	slices.Sort(solutions)
	return solutions
}

func TestMarksKeepJustTheSolutionsThatFitThem(t *testing.T) {
	puzzle, random := parse(t, aLoosePuzzle), rand.New(rand.NewPCG(7, 8))
	all := listed(t, mustNew(t, DancingLinks), puzzle, nil)
	if len(slices.Compact(slices.Clone(all))) != len(all) || len(all) != 243 {
		t.Fatalf("%d solutions, or some twice", len(all))
	}
	for round := range 20 {
		var candidates [grid.Cells]grid.DigitSet // those of the clues stay empty
		for cell := range grid.Cell(grid.Cells) {
			candidates[cell] = puzzle.Candidates(cell)
		}
		for range 4 * round {
			candidates[random.IntN(grid.Cells)] &^= 1 << random.IntN(9)
		}
		want := slices.DeleteFunc(slices.Clone(all), func(solution string) bool {
			for cell, digit := range parse(t, solution) {
				if puzzle[cell] == 0 && !candidates[cell].Has(digit) {
					return true
				}
			}
			return false
		})
		for _, c := range contenders(t) {
			if c.name == "backtracking" && round%8 != 7 {
				continue
			}
			result, err := c.solver.SolveFrom(t.Context(), puzzle, &candidates, 1e6)
			if err != nil || result.Count != len(want) || len(want) > 0 && !slices.Contains(want, result.Solution.String()) {
				t.Fatalf("%s: got %+v, %v; want %d solutions", c.name, result, err, len(want))
			}
			if got := listed(t, c.solver, puzzle, &candidates); !slices.Equal(got, want) {
				t.Fatalf("%s listed %d solutions, want %d", c.name, len(got), len(want))
			}
		}
	}
}

func TestGivingUpChangesNoList(t *testing.T) {
	puzzle := parse(t, aLoosePuzzle)
	want := listed(t, mustNew(t, DancingLinks), puzzle, nil)
	for patience := range 12 {
		engine := newLaneEngine(lanes.Best())
		engine.machine.Patience = patience
		if got := listed(t, &Solver{engine: engine}, puzzle, nil); !slices.Equal(got, want) {
			t.Errorf("patience %d: %d solutions, want %d", patience, len(got), len(want))
		}
	}
}

func TestAListCanBeStopped(t *testing.T) {
	for _, c := range contenders(t) {
		for _, err := range c.solver.Solutions(t.Context(), grid.Grid{}, nil) {
			if err != nil {
				t.Errorf("%s: %v", c.name, err)
			}
			break
		}
		var last error
		for _, err := range c.solver.Solutions(&testenv.Fuse{Context: t.Context(), Left: 2}, grid.Grid{}, nil) {
			last = err
		}
		if !errors.Is(last, context.Canceled) {
			t.Errorf("%s: the list ended with %v", c.name, last)
		}
	}
}

func TestMinimize(t *testing.T) {
	s, full := mustNew(t, Fastest), parse(t, aFullGrid)
	minimal, err := s.Minimize(t.Context(), full)
	if err != nil || !full.Solves(minimal) {
		t.Fatalf("got %v, %v", minimal, err)
	}
	referee := mustNew(t, DancingLinks)
	expect(t, referee, 2, 1, minimal)
	for cell, digit := range minimal {
		if digit != 0 {
			expect(t, referee, 2, 2, without(minimal, cell))
		}
	}
	for _, puzzle := range []grid.Grid{full, minimal} {
		if again, err := referee.Minimize(t.Context(), puzzle); again != minimal {
			t.Errorf("%v gave %v, %v; want %v", puzzle, again, err, minimal)
		}
	}
	if _, err := s.Minimize(t.Context(), parse(t, aLoosePuzzle)); !errors.Is(err, ErrManySolutions) {
		t.Errorf("a puzzle with many solutions gave %v", err)
	}
}
