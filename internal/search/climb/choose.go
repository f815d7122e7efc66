package climb

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/screen"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// The limits on what is taken from a file of starting puzzles.
const (
	mostStarts = 20_000
	mostRanked = 4000   // ranking one takes up to a millisecond or two
	mostDeep   = 1000   // the same for a high rating, where it takes several
	mostKnown  = 10_000 // each shard carries them
)

// A Given is a puzzle from a file of starting puzzles.
type Given struct {
	Puzzle grid.Grid
	ID     grid.ID
	Rating rating.Score // as the file has it, or 0
}

// WithinReach leaves out the givens that are known to be rated so far below an
// order for the hardest puzzles that a fresh climb would do better. Of the rest it
// keeps those near the best.
func WithinReach(o order.Order, givens []Given) []Given {
	const reach, nearBest, fresh rating.Score = 5, 3, 110 // fresh climbs seldom get higher
	g := newGoal(o)
	if !g.onDecoys {
		return givens
	}
	var best rating.Score
	for i := range givens {
		best = max(best, givens[i].Rating)
	}
	least := max(min(g.highRating, fresh)-reach, min(best, g.highRating)-nearBest)
	return slices.DeleteFunc(slices.Clone(givens), func(p Given) bool { return p.Rating != 0 && p.Rating < least })
}

// Choose returns the given puzzles that are the most promising starts for an
// order, and those that its climbs should know. No two of the givens may be
// equivalent. The best come first, and each is of its own family.
func Choose(ctx context.Context, o order.Order, givens []Given) ([]Start, Known, error) {
	c := New(dig.New(), order.NewJudge())
	c.goal = newGoal(o)
	givens = slices.Clone(givens)
	var known []grid.ID
	if c.goal.screened {
		givens = c.tightestFirst(givens)
		for _, given := range givens[:min(len(givens), mostKnown)] {
			known = append(known, given.ID)
		}
		givens = givens[:min(len(givens), mostDeep)]
	} else {
		givens = givens[max(0, len(givens)-mostStarts):] // The last of a corpus are the newest.
	}

	ranked, err := c.rank(ctx, givens)
	if err != nil {
		return nil, "", err
	}
	return startsOf(ranked), knownOf(known), nil
}

// ByTurns reorders starts so that the families take turns, and the first are unrelated.
func ByTurns(starts []Start) []Start {
	ranked, turns := make([]rankedStart, len(starts)), map[grid.ID]int{}
	for i, start := range starts {
		ranked[i] = rankedStart{Start: start, rank: turns[start.Family]}
		turns[start.Family]++
	}
	return startsOf(ranked)
}

// startsOf returns the starts from the best.
func startsOf(ranked []rankedStart) []Start {
	slices.SortStableFunc(ranked, func(a, b rankedStart) int { return cmp.Compare(a.rank, b.rank) })
	starts := make([]Start, len(ranked))
	for i := range ranked {
		starts[i] = ranked[i].Start
	}
	return starts
}

// tightestFirst sorts by the ratings that are known, and then by an estimate that takes microseconds.
func (c *Climber) tightestFirst(givens []Given) []Given {
	looseness := make(map[grid.ID]int, len(givens))
	for i := range givens {
		stuck, _ := c.settle(&givens[i].Puzzle)
		looseness[givens[i].ID] = stuck.looseness()
	}
	slices.SortStableFunc(givens, func(a, b Given) int {
		return cmp.Or(cmp.Compare(min(b.Rating, c.goal.MaxER), min(a.Rating, c.goal.MaxER)), looseness[a.ID]-looseness[b.ID])
	})
	return givens
}

type rankedStart struct {
	Start
	rank int // the least is best
}

// rank solves the givens, and ranks them by their distance from the order. Of
// many, it measures only the last, and ranks the others after them.
func (c *Climber) rank(ctx context.Context, givens []Given) ([]rankedStart, error) {
	const perTenth = 20
	puzzles, answers := make([]grid.Grid, len(givens)), make([]solver.Result, len(givens))
	for i := range givens {
		puzzles[i] = givens[i].Puzzle
	}
	if err := c.solver.Solve(ctx, puzzles, 2, answers); err != nil {
		return nil, err
	}
	ranked := make([]rankedStart, len(givens))
	for i, puzzle := range puzzles {
		if err := cmp.Or(ctx.Err(), answers[i].Err(puzzle), puzzle.CheckNotFull()); err != nil {
			return nil, fmt.Errorf("the starting puzzle %v: %w", puzzle, err)
		}
		r := &ranked[i]
		r.Puzzle, r.Solution, r.Family, r.rank = puzzle, answers[i].Solution, givens[i].ID, infinite
		if len(givens)-i > mostRanked {
			continue
		}
		distance, err := c.roughDistance(ctx, &dig.Candidate{Puzzle: puzzle, Solution: r.Solution})
		if err != nil {
			return nil, err
		}
		r.rank = distance
		if c.goal.screened { // A rating that is known says more than the screen.
			r.rank -= perTenth * int(min(givens[i].Rating, c.goal.MaxER))
		}
	}
	return ranked, nil
}

// roughDistance is the distance that a climb goes by, but it never pays for long chains.
func (c *Climber) roughDistance(ctx context.Context, candidate *dig.Candidate) (int, error) {
	if c.goal.screened {
		return -c.prospect(candidate, screen.Trial(&candidate.Puzzle, &candidate.Solution, 0)).promise, nil
	}
	distance, _ := c.estimate(candidate)
	if !c.goal.steered {
		return distance, nil
	}
	capped := c.goal
	longChains, _ := rating.Nishio.Range()
	capped.MaxER = min(capped.MaxER, max(capped.MinER, longChains))
	capped.Pattern, capped.MinClues, capped.MaxClues, capped.Symmetries = order.Pattern{}, 0, 0, nil
	p := row(candidate)
	verdict, err := c.judge.Examine(ctx, &capped.Order, &p)
	return distance + capped.shortfall(&p, &verdict), err
}
