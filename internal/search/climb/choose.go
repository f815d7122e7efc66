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
	mostKnown  = 10_000 // each shard carries them
)

// A Given is a puzzle from a file of starting puzzles.
type Given struct {
	Puzzle grid.Grid
	ID     grid.ID
}

// Choose returns the given puzzles that are the most promising starts for an
// order, and those that its climbs should know. No two of the givens may be
// equivalent. The families take turns, so that the first starts are unrelated.
func Choose(
	ctx context.Context, o order.Order, givens []Given, familyOf func(grid.ID) (grid.ID, error),
) ([]Start, Known, error) {
	c := New(dig.New(), order.NewJudge())
	c.goal = newGoal(o)
	givens = slices.Clone(givens)
	var known []grid.ID
	if c.goal.screened {
		givens = c.tightestFirst(givens)
		for _, given := range givens[:min(len(givens), mostKnown)] {
			known = append(known, given.ID)
		}
		givens = givens[:min(len(givens), mostRanked)]
	} else {
		givens = givens[max(0, len(givens)-mostStarts):] // The last of a corpus are the newest.
	}

	ranked, err := c.rank(ctx, givens)
	if err != nil {
		return nil, "", err
	}
	turns := map[grid.ID]int{}
	for i := range ranked {
		r := &ranked[i]
		r.Family, err = familyOf(r.id)
		if err != nil {
			return nil, "", err
		}
		r.rank = turns[r.Family]
		turns[r.Family]++
	}
	slices.SortStableFunc(ranked, byRank)
	starts := make([]Start, len(ranked))
	for i := range ranked {
		starts[i] = ranked[i].Start
	}
	return starts, knownOf(known), nil
}

// tightestFirst sorts by an estimate that takes microseconds.
func (c *Climber) tightestFirst(givens []Given) []Given {
	looseness := make(map[grid.ID]int, len(givens))
	for i := range givens {
		var stuck position
		c.settler.Settle(&givens[i].Puzzle, (*[grid.Cells]grid.DigitSet)(&stuck))
		looseness[givens[i].ID] = stuck.looseness()
	}
	slices.SortStableFunc(givens, func(a, b Given) int { return looseness[a.ID] - looseness[b.ID] })
	return givens
}

type rankedStart struct {
	Start
	id   grid.ID
	rank int // the least is best
}

func byRank(a, b rankedStart) int { return cmp.Compare(a.rank, b.rank) }

// rank solves the givens, and sorts them from the nearest to the order. Of
// many, it ranks only the last, and puts the others after them.
func (c *Climber) rank(ctx context.Context, givens []Given) ([]rankedStart, error) {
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
		r.Puzzle, r.Solution, r.id, r.rank = puzzle, answers[i].Solution, givens[i].ID, infinite
		if len(givens)-i > mostRanked {
			continue
		}
		distance, err := c.roughDistance(ctx, &dig.Candidate{Puzzle: puzzle, Solution: r.Solution})
		if err != nil {
			return nil, err
		}
		r.rank = distance
	}
	slices.SortStableFunc(ranked, byRank)
	return ranked, nil
}

// roughDistance is the distance that a climb goes by, but it never pays for long chains.
func (c *Climber) roughDistance(ctx context.Context, candidate *dig.Candidate) (int, error) {
	if c.goal.screened {
		return -c.goal.prospect(candidate, screen.Trial(&candidate.Puzzle, &candidate.Solution, 0)).promise, nil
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
