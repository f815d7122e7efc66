package solver

import (
	"context"
	"errors"

	"example.com/ninefold/internal/engine/count"
	"example.com/ninefold/solver/grid"
)

// The lanes hand two kinds of puzzle to other methods: those in which they find
// no solution for too long, and those in which they find very many.

// A sparse grid can hide a contradiction from the lanes' guess rule for
// millions of guesses, while the hardest proper puzzles need a few thousand. A
// lane that goes this long without a solution hands its puzzle to a slower
// search that learns where the trouble is.
const patience = 1 << 13

const (
	// Counting in bulk is tried when search has found this many solutions. If it
	// does not pay, it is tried again each time that the count doubles.
	manySolutions = 1 << 12
	// Search reaches a limit below this about as soon as a bulk count is set up.
	leastBulkLimit = 1 << 14
)

func (e *laneEngine) rescuer() engine {
	if e.rescue == nil {
		e.rescue = oneByOne(newCover(true).search)
	}
	return e.rescue
}

// startOver hands the puzzle of a lane that gave up to the rescuer.
func (e *laneEngine) startOver(ctx context.Context, lane int) error {
	index := e.holding[lane]
	e.release(e.sharing.team(lane))
	alone := e.batch
	alone.puzzles, alone.results = e.puzzles[index:index+1], e.results[index:index+1]
	if e.limit >= leastBulkLimit {
		alone.limit = manySolutions
	}
	// Under a high limit, search and counting in bulk take turns of growing length.
	result := &e.results[index]
	for {
		spent := result.Guesses
		if err := e.rescuer().solve(ctx, alone); err != nil {
			return err
		}
		result.Guesses += spent
		if result.Count < alone.limit || result.Count == e.limit {
			return nil
		}
		if final, err := e.countInBulk(ctx, index); final || err != nil {
			return err
		}
		alone.limit += min(alone.limit, e.limit-alone.limit)
	}
}

func (e *laneEngine) isTimeForBulk(found int) bool {
	isPowerOfTwo := found&(found-1) == 0
	return found >= manySolutions && isPowerOfTwo && e.limit >= leastBulkLimit
}

// countInBulk tries to count a puzzle's solutions for about as long as search has
// spent on it. It reports whether the puzzle now has its final count.
func (e *laneEngine) countInBulk(ctx context.Context, index int) (final bool, err error) {
	result := &e.results[index]
	task := count.Task{Limit: e.limit, Workers: e.workers, Credit: result.Count}
	for cell := range grid.Cell(grid.Cells) {
		task.Candidates[cell] = allowed(&e.puzzles[index], e.candidates, cell)
	}
	if e.counter == nil {
		e.counter = new(count.Counter)
	}
	total, err := e.counter.Count(ctx, task)
	if errors.Is(err, count.ErrTooFew) {
		return false, nil
	}
	result.Count = total
	return true, err
}
