package shard

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// Verify checks a result that was computed elsewhere, and fills in its IDs and
// families. It proves each solution and its uniqueness. Ratings and tags are
// only checked to be well formed and to meet the order, since to redo them would
// be to redo the shard.
func (s Shard) Verify(ctx context.Context, with *solver.Solver, result *Result) error {
	if len(result.Tallies) != len(s.Orders) {
		return fmt.Errorf("it answers %d quotas of %d", len(result.Tallies), len(s.Orders))
	}
	puzzles := make([]puzzle.Puzzle, len(result.Puzzles))
	for i := range result.Puzzles {
		p := &result.Puzzles[i]
		if err := checkPuzzle(p); err != nil {
			return fmt.Errorf("puzzle %v: %w", p.Puzzle, err)
		}
		puzzles[i] = p.Puzzle
	}
	for i := range s.Orders {
		if err := s.checkTally(&s.Orders[i], &result.Tallies[i], result); err != nil {
			return err
		}
	}
	s.identify(result)
	solved := make([]solver.Outcome, len(puzzles))
	if err := with.SolvePuzzles(ctx, puzzles, 2, solved); err != nil {
		return err
	}
	for i := range solved {
		if solved[i].Count != 1 || solved[i].GaveUp {
			return fmt.Errorf("puzzle %v: it has more than one solution, or cannot be proved to have one", puzzles[i])
		}
	}
	return nil
}

func (s Shard) checkTally(o *order.Order, t *Tally, result *Result) error {
	const mostWork = 1 << 40 // far beyond any shard, and far from overflowing a sum
	_, candidates := s.Candidates()
	if slices.Min(t.Rejects[:]) < 0 || slices.Max(t.Rejects[:]) > candidates ||
		slices.Min(result.Time[:]) < 0 || t.Work < 1 || t.Work > mostWork {
		return errors.New("a tally is out of range")
	}
	accounted := len(t.Found)
	for _, rejects := range t.Rejects {
		accounted += rejects
	}
	if accounted != candidates {
		return fmt.Errorf("it accounts for %d candidates of %d", accounted, candidates)
	}
	last := -1
	for _, index := range t.Found {
		if index <= last || index >= len(result.Puzzles) {
			return errors.New("a tally is out of range")
		}
		last = index
		p := &result.Puzzles[index]
		if !slices.Contains(o.Placings(), p.Symmetry) && (!o.HasPattern() || p.Symmetry != p.Puzzle.Symmetry()) {
			return fmt.Errorf("puzzle %v: its symmetry is wrong", p.Puzzle)
		}
		if reason, rejected := o.Rejects(p); rejected {
			return fmt.Errorf("puzzle %v: it does not meet the quota (%v)", p.Puzzle, reason)
		}
	}
	return nil
}

func checkPuzzle(p *teach.Graded) error {
	switch {
	case !p.Puzzle.SolvedBy(&p.Solution):
		return errors.New("its solution is wrong")
	case p.Puzzle.CheckNotFull() != nil:
		return fmt.Errorf("it has %d clues", p.Puzzle.Clues())
	case !p.Puzzle.HasSymmetry(p.Symmetry):
		return errors.New("its symmetry is wrong")
	case p.Puzzle.IsClassic() && !wellFormed(&p.Rating), !p.Puzzle.IsClassic() && p.Rating != rating.Rating{}:
		return errors.New("its rating contradicts itself")
	case !wellTagged(p), !p.Puzzle.IsClassic() && !p.Tagged():
		return errors.New("its tags contradict themselves")
	}
	return nil
}

func wellFormed(r *rating.Rating) bool {
	return rating.MinScore <= r.ED && r.ED <= r.EP && r.EP <= r.ER &&
		0 <= r.Effort && r.Effort <= math.MaxInt32 &&
		int(r.Technique) < len(r.Counts) && r.Counts[rating.Unknown] == 0 &&
		(r.Technique == rating.Unknown || r.Counts[r.Technique] > 0)
}

func wellTagged(p *teach.Graded) bool {
	hardest := catalog.Unknown
	for technique, steps := range &p.Tags.Counts {
		if steps > 0 {
			hardest = catalog.Technique(technique)
		}
	}
	return p.Tags.Hardest == hardest && p.Tags.Counts[catalog.Unknown] == 0
}
