// Package climb searches from near misses, for orders that random puzzles
// seldom meet. A climb starts from the nearest of a few fresh puzzles, changes
// an orbit of clues at a time, keeps the solution unique, and follows the
// changes that bring the order nearer.
//
// A climb is a pure function of its order, seed and number: it takes from the
// solver only counts and unique solutions. It gives at most one puzzle, so a
// quota is never filled with close relatives.
package climb

import (
	"context"
	"math"
	"slices"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

const (
	starts = 32 // the fresh puzzles that a climb chooses its start from
	brood  = 64 // the changes that are tried at once
)

// A Result is the end of one climb. Only its work counts unless Found is true.
type Result struct {
	dig.Candidate
	Rating rating.Rating
	Found  bool
	Work   int64
}

// A Climber holds one worker's scratch space.
type Climber struct {
	generator *dig.Generator
	rater     *rating.Rater
	solver    *solver.Solver
	settler   lanes.Settler

	order   Order
	random  dig.Stream
	result  Result
	seen    map[grid.Grid]bool
	batch   []dig.Candidate // proper puzzles that wait to be judged
	mutants [brood]grid.Grid
	answers [brood]solver.Result
}

// New returns a climber that shares a worker's generator and rater.
func New(generator *dig.Generator, rater *rating.Rater) *Climber {
	engine, _ := solver.New(solver.Fastest) // which never fails
	return &Climber{generator: generator, rater: rater, solver: engine, seen: map[grid.Grid]bool{}}
}

// A point is a proper puzzle, and how far it seems to be from the order.
type point struct {
	dig.Candidate
	estimate int // from the candidates alone
	distance int // the estimate, corrected by the rating if that was worth taking
}

const nowhere = math.MaxInt32

// Climb makes the climb of that number.
func (c *Climber) Climb(ctx context.Context, order Order, seed, number uint64) (Result, error) {
	c.order, c.random, c.result = order, dig.NewStream(seed, number), Result{Work: starts}
	clear(c.seen)
	c.batch = slices.Grow(c.batch[:0], starts)[:starts]
	err := c.generator.Make(ctx, order.Spec, c.random.Uint64(), 0, c.batch)
	if err == nil && order.sparse() {
		err = c.thin(ctx)
	}
	if err == nil && len(c.batch) > 0 {
		err = c.walk(ctx)
	}
	return c.result, err
}

// walk moves to the nearest of each brood, even if that is a little further
// than where it stands, until it arrives or gets no nearer.
func (c *Climber) walk(ctx context.Context) error {
	slack := 2 * faultWeight
	if c.order.summit() != 0 {
		slack = 2 * tenthWeight
	}
	here, record := point{estimate: nowhere, distance: nowhere}, nowhere
	for stale := 0; stale < c.order.patience() && c.result.Work < c.order.MostWork(); stale++ {
		next, err := c.nearest(ctx, &here)
		if err != nil || c.result.Found {
			return err
		}
		if next.distance-c.random.IntN(slack+1) <= here.distance {
			here = next
		}
		if next.distance < record {
			record, stale = next.distance, 0
		}
		if err := c.breed(ctx, &here.Candidate); err != nil {
			return err
		}
	}
	return nil
}

// nearest judges the puzzles of the batch that are new to this climb. If one
// meets the order, it becomes the result.
func (c *Climber) nearest(ctx context.Context, here *point) (best point, err error) {
	best.distance = nowhere
	for _, candidate := range c.batch {
		if c.seen[candidate.Puzzle] {
			continue
		}
		c.seen[candidate.Puzzle] = true
		estimate, promising := c.estimate(&candidate)
		p := point{candidate, estimate, estimate}
		if promising {
			if err := c.confirm(ctx, &p); err != nil || c.result.Found {
				return p, err
			}
		}
		if p.distance < best.distance {
			best = p
		}
	}
	if c.order.summit() != 0 && best.distance != nowhere {
		err = c.measureHeight(ctx, &best, here)
	}
	return best, err
}

// confirm rates a puzzle that looks right. One that is not stays near.
func (c *Climber) confirm(ctx context.Context, p *point) error {
	p.distance += faultWeight
	if quad := c.order.quad(); quad != rating.Unknown { // look for it before paying for chains
		_, score := quad.Range()
		if r, err := c.rate(ctx, p, score); err != nil || r.Counts[quad] == 0 {
			return err
		}
	}
	_, err := c.try(ctx, p)
	return err
}

// Hard puzzles are slow to rate, so only a brood's best is rated, and only if it
// is tangled enough to stand a chance.
const (
	tenthWeight   = 5   // of a tenth of rating, against a point of the estimate
	loosestRated  = 115 // the highest estimate that is worth a rating
	loosening     = 15  // how much worse than its parent's an estimate may be
	assumedRating = 70  // of a puzzle that was not worth rating
)

func (c *Climber) measureHeight(ctx context.Context, p, parent *point) (err error) {
	height := rating.Score(assumedRating)
	if p.estimate <= min(loosestRated, parent.estimate+loosening) && c.order.strayClues(p.Puzzle.Clues()) == 0 {
		var reached rating.Score
		reached, err = c.try(ctx, p)
		height = max(height, reached)
	}
	p.distance += tenthWeight * max(0, int(c.order.summit())-int(height), int(height)-int(c.order.Max))
	return err
}

// try rates a puzzle, and makes it the result if it meets the order.
func (c *Climber) try(ctx context.Context, p *point) (rating.Score, error) {
	r, err := c.rate(ctx, p, c.order.Max)
	if err == nil && c.order.metBy(&r) {
		c.result.Candidate, c.result.Rating, c.result.Found = p.Candidate, r, true
		c.result.Fits = true
	}
	return r.ER, err
}

func (c *Climber) rate(ctx context.Context, p *point, ceiling rating.Score) (rating.Rating, error) {
	r, err := c.rater.Rate(ctx, p.Puzzle, rating.Options{Ceiling: ceiling, Solution: p.Solution})
	c.result.Work += 1 + RatingWork(&r)
	return r, err
}
