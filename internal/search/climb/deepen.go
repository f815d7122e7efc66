package climb

import (
	"context"
	"math/bits"
	"slices"

	"example.com/ninefold/solver/grid"
)

// A frontier holds the puzzles that a climb has found, and not yet used.
type frontier struct {
	ids        map[grid.ID]bool  // of all that it has held
	rated      map[position]bool // where singles and locked candidates run out in those that were rated
	holds      map[position]int  // by the same, of those that were tested
	visits     map[position]int  // by the same, how many were taken as parents
	unexpanded []prospect
	unrated    []prospect // only those that are deep enough
}

// takeBest removes the first of the most promising from a list that is not empty.
func takeBest(list *[]prospect) prospect {
	best := 0
	for i := range *list {
		if (*list)[i].promise > (*list)[best].promise {
			best = i
		}
	}
	taken := (*list)[best]
	*list = slices.Delete(*list, best, best+1)
	return taken
}

// A climb soon reaches the best of its neighbourhood, and a fresh climb is then
// likelier to get further. One that is deep enough goes on, to rate what it has.
const (
	staleSteps         = 40  // in a row without a clear gain, after which such a climb ends
	staleTridagonSteps = 10  // the same for a climb from a decoy, which is quickly made
	staleHoldSteps     = 250 // the same once it has a promising hold, which few climbs find
	clearGain          = 3   // in promise
)

// deepen searches for a very high rating. It always goes on from the most
// promising puzzle whose neighbours it has not seen, and after each such step
// rates the most promising one that is deep enough.
func (c *Climber) deepen(ctx context.Context) error {
	f := &frontier{
		ids: map[grid.ID]bool{}, rated: map[position]bool{}, holds: map[position]int{}, visits: map[position]int{},
	}
	if err := c.screenBatch(ctx, f, 0); err != nil {
		return err
	}
	stepsFirst, patience := 0, staleSteps
	if c.hasTridagon() {
		patience = staleTridagonSteps
	}
	// A start that is used again is left further behind, where there are other puzzles.
	if c.start != nil {
		stepsFirst = 2 + 3*bits.Len64(c.start.Round)
	}
	record, recordStep := -infinite, 0
	for step := 0; c.hasWorkLeft() && len(f.unexpanded) > 0; step++ {
		if step < stepsFirst {
			f.unrated = f.unrated[:0]
		}
		parent := c.takeParent(f)
		if parent.hold >= promisingHold {
			patience = staleHoldSteps
		}
		if parent.promise >= record+clearGain {
			record, recordStep = parent.promise, step
		}
		if step > max(recordStep, stepsFirst)+patience && len(f.unrated) == 0 {
			return nil
		}
		earlier := len(f.unexpanded)
		if err := c.expand(ctx, f, &parent); err != nil {
			return err
		}
		c.handDown(&parent, f.unexpanded[earlier:])
		if step+1 < stepsFirst {
			continue
		}
		if err := c.rateBest(ctx, f); err != nil || c.result.Found {
			return err
		}
	}
	return nil
}

// rateBest tries the most promising puzzle that is deep enough. It passes over
// those that get stuck just as an earlier one did, which would rate alike.
func (c *Climber) rateBest(ctx context.Context, f *frontier) error {
	for len(f.unrated) > 0 {
		best := takeBest(&f.unrated)
		if stuck, _ := c.settle(&best.Puzzle); !f.rated[stuck] {
			f.rated[stuck] = true
			_, _, err := c.try(ctx, &best.Candidate)
			return err
		}
	}
	return nil
}
