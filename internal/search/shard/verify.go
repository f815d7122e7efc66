package shard

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// Verify checks a result that was computed elsewhere, and fills in its IDs. It
// proves each solution and its uniqueness. A rating is only checked to be well
// formed and to meet the order, since to redo it would be to redo the shard.
func (s Shard) Verify(ctx context.Context, with *solver.Solver, result *Result) error {
	if err := s.checkTallies(result); err != nil {
		return err
	}
	puzzles := make([]grid.Grid, len(result.Puzzles))
	for i := range result.Puzzles {
		p := &result.Puzzles[i]
		if err := s.Order.checkPuzzle(p); err != nil {
			return fmt.Errorf("puzzle %v: %w", p.Puzzle, err)
		}
		puzzles[i], p.ID = p.Puzzle, p.Puzzle.ID()
	}
	solved := make([]solver.Result, len(puzzles))
	if err := with.Solve(ctx, puzzles, 2, solved); err != nil {
		return err
	}
	for i := range solved {
		if solved[i].Count != 1 {
			return fmt.Errorf("puzzle %v: it has more than one solution", puzzles[i])
		}
	}
	return nil
}

func (s Shard) checkTallies(result *Result) error {
	const mostWork = 1 << 40 // far beyond any shard, and far from overflowing a sum
	_, candidates := s.Candidates()
	if slices.Min(result.Rejects[:]) < 0 || slices.Max(result.Rejects[:]) > candidates ||
		slices.Min(result.Time[:]) < 0 || result.Work < 1 || result.Work > mostWork {
		return errors.New("a tally is out of range")
	}
	accounted := len(result.Puzzles)
	for _, rejects := range result.Rejects {
		accounted += rejects
	}
	if accounted != candidates {
		return fmt.Errorf("it accounts for %d candidates of %d", accounted, candidates)
	}
	return nil
}

func (o Order) checkPuzzle(p *schema.Puzzle) error {
	clues, r := p.Puzzle.Clues(), &p.Rating
	switch {
	case !p.Solution.Solves(p.Puzzle):
		return errors.New("its solution is wrong")
	case clues == grid.Cells, o.MaxClues > 0 && (clues < o.MinClues || clues > o.MaxClues):
		return fmt.Errorf("it has %d clues", clues)
	case p.Symmetry > grid.Diagonal, !o.RandomSymmetry && p.Symmetry != o.Symmetry, !p.Puzzle.HasSymmetry(p.Symmetry):
		return errors.New("its symmetry is wrong")
	case r.ED < rating.MinScore, r.EP < r.ED, r.ER < r.EP, r.Effort < 0, r.Effort > math.MaxInt32,
		int(r.Technique) >= len(r.Counts), r.Counts[rating.Unknown] > 0,
		r.Technique != rating.Unknown && r.Counts[r.Technique] == 0:
		return errors.New("its rating contradicts itself")
	}
	if reason, rejected := o.rejects(r); rejected {
		return fmt.Errorf("it does not meet the quota (%v)", reason)
	}
	return nil
}
