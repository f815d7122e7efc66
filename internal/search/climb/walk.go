package climb

import (
	"context"
	"math"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A point is a proper puzzle, and how far it seems to be from the order.
type point struct {
	dig.Candidate
	estimate int // from the candidates alone
	distance int // the estimate, corrected by the judge if that was worth asking
}

const infinite = math.MaxInt32

// walk moves to the nearest of each brood, even if that is a little further
// than where it stands, until it arrives or gets no nearer.
func (c *Climber) walk(ctx context.Context) error {
	slack := 2 * faultWeight
	if c.goal.highRating != 0 {
		slack = 2 * tenthWeight
	}
	here, record := point{estimate: infinite, distance: infinite}, infinite
	for stale := 0; stale < c.goal.patience() && c.hasWorkLeft(); stale++ {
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
	best.distance = infinite
	for _, candidate := range c.batch {
		if c.seen[candidate.Puzzle] {
			continue
		}
		c.seen[candidate.Puzzle] = true
		p, err := c.measure(ctx, &candidate)
		if err != nil || c.result.Found {
			return p, err
		}
		if p.distance < best.distance {
			best = p
		}
	}
	if c.goal.highRating != 0 && best.distance != infinite {
		err = c.measureRating(ctx, &best, here)
	}
	return best, err
}

// measure estimates a puzzle's distance, and judges the puzzle if it looks
// right. One that only looks right stays near.
func (c *Climber) measure(ctx context.Context, candidate *dig.Candidate) (point, error) {
	estimate, promising := c.estimate(candidate)
	p := point{Candidate: *candidate, estimate: estimate, distance: estimate}
	if !promising {
		if c.goal.steered {
			p.distance += wrongCluesDistance
		}
		return p, nil
	}
	p.distance += faultWeight
	if quad := c.goal.quad; quad != rating.Unknown && c.goal.Needs == catalog.Unknown {
		// Look for the quad before paying for chains.
		rated := row(candidate)
		_, score := quad.Range()
		work, err := c.judge.Rate(ctx, &rated, score)
		c.result.Work += 1 + work
		if err != nil || rated.Rating.Counts[quad] == 0 {
			return p, err
		}
	}
	judged, verdict, err := c.try(ctx, candidate)
	if c.goal.steered {
		p.distance += c.goal.shortfall(&judged, &verdict)
	}
	return p, err
}

// The judge's tests come in a fixed order, and a puzzle that passes more of
// them is nearer. Each distance is the least for a puzzle that fails that test.
const (
	wrongCluesDistance  = 500
	spareCluesDistance  = 400
	notNeededDistance   = 300
	wrongRatingDistance = 200
	wrongEffortDistance = 100
	withinTest          = 90 // the most that a puzzle can be further than that
)

// shortfall returns the distance of a puzzle that the judge has examined.
func (g *goal) shortfall(p *teach.Graded, verdict *order.Verdict) int {
	r := &p.Rating
	switch {
	case verdict.Met: // It is one of the starting puzzles.
		return 0
	case verdict.Reason == order.WrongClues:
		return spareCluesDistance + min(withinTest, 2*faultWeight*verdict.Spare)
	case verdict.Reason == order.NotNeeded && verdict.Trial.Stuck == 0:
		return notNeededDistance + withinTest
	case verdict.Reason == order.NotNeeded && verdict.Trial.Uses == 0:
		return notNeededDistance + withinTest*3/4
	case verdict.Reason == order.NotNeeded:
		return notNeededDistance + verdict.Trial.Left/2
	case verdict.Reason == order.TooHard:
		return wrongRatingDistance + max(1, grid.Cells-p.Puzzle.Clues()-steps(r))
	case verdict.Reason == order.TooEasy:
		return wrongRatingDistance + min(withinTest, int(g.MinER-r.ER))
	case verdict.Reason == order.WrongEffort:
		miss := max(g.MinEffort-r.Effort, r.Effort-g.MaxEffort, 0)
		return wrongEffortDistance + withinTest*miss/max(g.MinEffort, r.Effort)
	case g.technique != rating.Unknown:
		score, _ := g.technique.Range()
		return wrongEffortDistance + min(withinTest, max(0, int(score)-int(r.ER)))
	default: // The nearer the simple path comes to the technique from below, the better.
		nearest := g.uses
		for nearest > catalog.Unknown && !p.Tags.Uses(nearest) {
			nearest--
		}
		return min(withinTest, 2*faultWeight*int(g.uses-nearest))
	}
}

// steps counts those that a rating took before it met its ceiling.
func steps(r *rating.Rating) (n int) {
	for _, count := range r.Counts {
		n += int(count)
	}
	return n
}

// Hard puzzles are slow to rate, so only a brood's best is rated, and only if it
// is tight enough to stand a chance.
const (
	tenthWeight   = 5   // of a tenth of rating, against a point of the estimate
	loosestRated  = 115 // the highest estimate that is worth a rating
	loosening     = 15  // how much worse than its parent's an estimate may be
	assumedRating = 70  // of a puzzle that was not worth rating
)

func (c *Climber) measureRating(ctx context.Context, p, parent *point) error {
	reached := assumedRating
	if p.estimate <= min(loosestRated, parent.estimate+loosening) && c.goal.StrayClues(p.Puzzle.Clues()) == 0 {
		judged, _, err := c.try(ctx, &p.Candidate)
		if err != nil {
			return err
		}
		reached = max(reached, int(judged.Rating.ER))
	}
	p.distance += tenthWeight * max(0, int(c.goal.highRating)-reached, reached-int(c.goal.MaxER))
	return nil
}
