package solver

import (
	"context"
	"slices"

	"example.com/ninefold/solver/puzzle"
)

// Unsettled returns the cells in which a puzzle's solutions differ, given one of
// them, with candidates as in [Solver.SolvePuzzle]. It makes a search for each
// cell at most. If one fails, it returns the cells found so far, and the error.
func (s *Solver) Unsettled(
	ctx context.Context, p puzzle.Puzzle, candidates []puzzle.DigitSet, solution *puzzle.Grid,
) (unsettled puzzle.CellSet, err error) {
	if err := checkPosition(&p, candidates); err != nil {
		return unsettled, err
	}
	cells := p.Rules.Cells()
	if candidates == nil {
		candidates = slices.Repeat([]puzzle.DigitSet{p.Rules.Digits()}, len(cells))
	}
	for _, c := range cells {
		if p.Givens[c] != 0 || unsettled.Has(c) {
			continue
		}
		others := slices.Clone(candidates)
		others[c] &^= solution[c].Set()
		rival, err := s.SolvePuzzle(ctx, p, others, 1)
		if err != nil {
			return unsettled, err
		}
		for _, c := range cells {
			if rival.Count > 0 && rival.Solution[c] != solution[c] {
				unsettled.Add(c)
			}
		}
	}
	return unsettled, nil
}
