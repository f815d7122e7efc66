package solver

import (
	"context"

	"example.com/ninefold/solver/grid"
)

// scatter has no factor in common with 81, so its multiples visit every cell.
// Clues that go in that order leave the rest spread over the grid.
const scatter = 31

// Minimize removes clues from a puzzle until none can go without letting in a
// second solution. The outcome depends on the puzzle alone, and equals it if it
// is minimal already. A puzzle that is not proper gets the error of [Unique].
func (s *Solver) Minimize(ctx context.Context, puzzle grid.Grid) (grid.Grid, error) {
	whole, err := s.SolveFrom(ctx, puzzle, nil, 2)
	if err != nil {
		return grid.Grid{}, err
	}
	if err := whole.Err(puzzle); err != nil {
		return grid.Grid{}, err
	}

	// A clue that is needed now is needed all the more later, so one batch
	// settles most of them.
	var cells []int
	var trials []grid.Grid
	for i := range grid.Cells {
		if cell := i * scatter % grid.Cells; puzzle[cell] != 0 {
			cells, trials = append(cells, cell), append(trials, without(puzzle, cell))
		}
	}
	results := make([]Result, len(trials))
	if err := s.Solve(ctx, trials, 2, results); err != nil {
		return grid.Grid{}, err
	}
	for i, cell := range cells {
		if results[i].Count > 1 {
			continue
		}
		result, err := s.SolveFrom(ctx, without(puzzle, cell), nil, 2)
		if err != nil {
			return grid.Grid{}, err
		}
		if result.Count == 1 {
			puzzle[cell] = 0
		}
	}
	return puzzle, nil
}

func without(puzzle grid.Grid, cell int) grid.Grid {
	puzzle[cell] = 0
	return puzzle
}
