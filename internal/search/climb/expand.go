package climb

import (
	"context"
	"slices"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/screen"
	"example.com/ninefold/solver/grid"
)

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
