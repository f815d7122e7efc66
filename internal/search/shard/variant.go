package shard

import (
	"cmp"
	"context"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/spec"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/solver/puzzle"
)

// microsecondsPerWork turns the carver's count of its work into a shard's.
const microsecondsPerWork = 5

// variantWork guesses the work of one candidate of a kind.
func variantWork(kind puzzle.Kind) int64 {
	side := int64(kind.Side())
	return max(4, side*side*side*side/32)
}

// carve makes the shard's candidates of another kind, and keeps those that meet the order.
func (w *worker) carve(ctx context.Context, s Shard, result *Result) (err error) {
	o, tally := &s.Orders[0], &result.Tallies[0]
	shape, seed := spec.Variant(o), s.streamSeed()
	_, ceiling := o.BandRange()
	hardest := spec.Hardest(o)
	var last teach.Graded // the puzzle that the carver asked about last
	if !o.Minimal && !o.Unrated {
		shape.Stuck = func(p puzzle.Puzzle, solution *puzzle.Grid) (open puzzle.CellSet) {
			result.Time[Generating] += w.lap()
			last = teach.Graded{Puzzle: p, Solution: *solution}
			var work int64
			open, work, err = w.judge.Grade(ctx, &last, ceiling, hardest)
			tally.Work += work
			result.Time[Tagging] += w.lap()
			return open
		}
	}
	first, n := s.Candidates()
	for i := range uint64(n) {
		last = teach.Graded{}
		c, makeErr := w.carver.Make(ctx, shape, seed, first+i)
		if makeErr != nil || err != nil {
			return cmp.Or(makeErr, err)
		}
		result.Time[Generating] += w.lap()
		p := teach.Graded{Puzzle: c.Puzzle, Solution: c.Solution, Symmetry: c.Symmetry}
		if last.Puzzle == p.Puzzle {
			p.Tags, p.CatalogVersion = last.Tags, last.CatalogVersion
		}
		verdict := order.Verdict{Reason: order.WrongClues}
		if c.Fits {
			verdict, err = w.judge.Examine(ctx, o, &p)
			if err != nil {
				return err
			}
		}
		verdict.Work += 1 + c.Work/microsecondsPerWork
		tally.count(&verdict, len(w.found))
		if verdict.Met {
			w.found = append(w.found, p)
		}
		result.Time[Tagging] += w.lap()
	}
	return nil
}
