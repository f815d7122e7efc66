package climb

import (
	"context"
	"math/bits"
	"slices"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/screen"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A prospect is a proper puzzle that has been screened.
type prospect struct {
	dig.Candidate
	survivors screen.Survivors
	depth     int // see depthOf
	faults    int // of the climb's tridagon
	hold      int // see holdOf; its parent's, until it is tested
	promise   int // the depth and the hold, less the faults and what the puzzle lacks for the order
	isTested  bool
	isWanted  bool // it is new, and has the order's number of clues
}

// deepRating is the rating from which puzzles lie in small groups, far apart.
const deepRating rating.Score = 108

// pastTrial is the least depth of a puzzle that trial and error cannot solve.
const pastTrial = 200

// depthOf turns the screen's counts into one number that grows with the rating.
// Once trial and error fails, what tells is how little grip it has. The weights
// suit puzzles rated 10.0 to 11.9.
func depthOf(candidate *dig.Candidate, s screen.Survivors) int {
	if s.Last == 0 {
		return min(s.First, pastTrial-1)
	}
	grip := screen.MeasureGrip(&candidate.Puzzle, &candidate.Solution)
	return pastTrial + max(0, 150+(4*s.Last-3*grip.Pairs-grip.Removed-100)/6)
}

// usualDepths holds the depth from which a fair share of puzzles reach a rating.
var usualDepths = []struct {
	rating rating.Score
	depth  int
}{
	{rating: rareRating, depth: 30},
	{rating: 90, depth: 45},
	{rating: 91, depth: 60},
	{rating: 92, depth: 80},
	{rating: 93, depth: 100},
	{rating: 94, depth: 115},
	{rating: 95, depth: 130},
	{rating: 97, depth: 145},
	{rating: 101, depth: pastTrial},
	{rating: 105, depth: 305},
	{rating: deepRating, depth: 320},
}

func usualDepth(score rating.Score) (depth int) {
	for _, usual := range usualDepths {
		if usual.rating <= score {
			depth = usual.depth
		}
	}
	return depth
}

// deepest returns the depth beyond which puzzles are too hard for the order.
func (g *goal) deepest() int {
	const margin = 2 // in tenths of a rating
	if g.MaxER+margin >= usualDepths[len(usualDepths)-1].rating {
		return infinite
	}
	return usualDepth(g.MaxER + margin)
}

func (c *Climber) prospect(candidate *dig.Candidate, survivors screen.Survivors) prospect {
	const perStrayClue, perFault, gripWork = 15, 5, 200
	p := prospect{Candidate: *candidate, survivors: survivors, depth: depthOf(candidate, survivors)}
	p.faults = c.tridagonFaults(&p.Puzzle)
	p.promise = p.depth - 2*max(0, p.depth-c.goal.deepest()) -
		perStrayClue*c.goal.StrayClues(p.Puzzle.Clues()) - perFault*p.faults
	switch {
	case p.depth >= pastTrial:
		c.result.Work += gripWork
	case c.hasTridagon(): // Here the depth says little, and a tight position around a clean tridagon says more.
		stuck, _ := c.settle(&p.Puzzle)
		p.promise -= perFault*p.faults + stuck.looseness()/2
	}
	return p
}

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

// expand adds the promising neighbours of a puzzle to the frontier.
func (c *Climber) expand(ctx context.Context, f *frontier, parent *prospect) error {
	const (
		fewerSurvivors = 15 // than its parent, that a neighbour may have
		moreFaults     = 1  // the same
		broods         = 8  // where clues cannot move one at a time
	)
	least := min(parent.survivors.First, c.goal.deepest()) - fewerSurvivors
	if parent.Symmetry == grid.NoSymmetry && !c.goal.HasPattern() {
		if err := c.exchangeClues(ctx, parent); err != nil {
			return err
		}
		if err := c.redig(ctx, parent); err != nil {
			return err
		}
		c.batch = slices.DeleteFunc(c.batch, func(p dig.Candidate) bool {
			return c.tridagonFaults(&p.Puzzle) > parent.faults+moreFaults
		})
		return c.screenBatch(ctx, f, least)
	}
	for range broods {
		if err := c.breed(ctx, &parent.Candidate); err != nil {
			return err
		}
		if err := c.screenBatch(ctx, f, least/2); err != nil {
			return err
		}
	}
	return nil
}

// exchangeClues fills the batch with the proper puzzles that have one clue in
// place of one of the parent's, and with some that have two in place of one or two.
func (c *Climber) exchangeClues(ctx context.Context, parent *prospect) error {
	const solutionsPerWork = 64
	limit, twofold := 300, 10
	if parent.depth >= pastTrial && !c.hasTridagon() { // Such puzzles have few deep neighbours, so look harder.
		limit, twofold = 2000, 26
	}
	bases := c.mutants[:0]
	for cell, digit := range parent.Puzzle {
		if digit != 0 && len(bases) < brood-twofold {
			bases = append(bases, parent.Puzzle)
			bases[len(bases)-1][cell] = 0
		}
	}
	for range twofold {
		base := parent.Puzzle
		blank(&base, c.drawOrbit(&parent.Puzzle, grid.NoSymmetry, true))
		blank(&base, c.drawOrbit(&parent.Puzzle, grid.NoSymmetry, true))
		cell := c.drawOrbit(&base, grid.NoSymmetry, false)[0]
		base[cell] = c.drawDigit(base.Candidates(cell))
		bases = append(bases, base)
	}
	found, listed, err := c.completer.complete(ctx, bases, limit, c.batch[:0])
	c.batch = found
	c.result.Work += int64(len(bases) + listed/solutionsPerWork)
	return err
}

// redig adds to the batch other minimal puzzles with the solution of a deep one.
// Each is dug from the parent with all that its singles give, and a clue or two
// more. They are about as deep, and have neighbours that the parent lacks.
func (c *Climber) redig(ctx context.Context, parent *prospect) error {
	const puzzles = 16
	if c.goal.highRating < deepRating || parent.depth < usualDepth(deepRating) || c.goal.HasClues() {
		return nil
	}
	filled := parent.Candidate
	stuck, _ := c.settle(&parent.Puzzle)
	for cell, digits := range stuck {
		if digits.Len() == 1 {
			filled.Puzzle[cell] = filled.Solution[cell]
		}
	}
	first := len(c.batch)
	for i := range puzzles {
		fuller := filled
		for range i % 3 {
			cell := c.drawOrbit(&fuller.Puzzle, grid.NoSymmetry, false)[0]
			fuller.Puzzle[cell] = fuller.Solution[cell]
		}
		c.batch = append(c.batch, fuller)
	}
	c.result.Work += puzzles
	return c.generator.Reduce(ctx, c.random.Uint64(), c.batch[first:])
}

// screenBatch adds to the frontier the batch's new puzzles that have at least
// so many survivors. It makes them minimal first, where the order allows.
func (c *Climber) screenBatch(ctx context.Context, f *frontier, least int) error {
	const screenWork, reduceWork = 4, 10
	var passed []prospect
	unscreened := c.batch
	c.batch = c.batch[:0]
	for _, candidate := range unscreened {
		if c.seen[candidate.Puzzle] {
			continue
		}
		c.seen[candidate.Puzzle] = true
		c.result.Work += screenWork
		if survivors := screen.Trial(&candidate.Puzzle, &candidate.Solution, least); survivors.First >= least {
			passed = append(passed, prospect{Candidate: candidate, survivors: survivors})
			c.batch = append(c.batch, candidate)
		}
	}
	if !c.goal.HasPattern() && (c.goal.Minimal || c.goal.MaxClues == 0) {
		c.result.Work += reduceWork * int64(len(c.batch))
		if err := c.generator.Reduce(ctx, c.random.Uint64(), c.batch); err != nil {
			return err
		}
	}
	for i, p := range passed {
		reduced := &c.batch[i]
		id := reduced.Puzzle.ID()
		if f.ids[id] {
			continue
		}
		if reduced.Puzzle != p.Puzzle {
			p.survivors = screen.Trial(&reduced.Puzzle, &reduced.Solution, 0)
		}
		c.offer(f, id, c.prospect(reduced, p.survivors))
	}
	return nil
}

// offer adds a puzzle to the frontier.
func (c *Climber) offer(f *frontier, id grid.ID, p prospect) {
	const noise = 4 // so that climbs from one start part ways
	f.ids[id] = true
	p.promise += c.random.IntN(noise)
	p.isWanted = c.goal.StrayClues(p.Puzzle.Clues()) == 0 && !c.start.knowsID(id)
	f.unexpanded = append(f.unexpanded, p)
	if p.isWanted && p.depth >= usualDepth(c.goal.highRating) && !c.goesByHold(&p) {
		f.unrated = append(f.unrated, p)
	}
}
