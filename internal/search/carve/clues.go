package carve

import (
	"errors"
	"slices"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/puzzle"
)

// The guesses that may go into asking whether a clue is needed. Without an answer
// it stays, and the puzzle is not known to be minimal.
const (
	digBudget     = 200
	minimalBudget = 1 << 18
)

// digClues blanks orbits in random order, each if the puzzle can spare it. A clue
// that is needed now is needed all the more later, so one pass is enough. It
// reports whether the puzzle fits.
func (c *Carver) digClues(plan *dig.Plan, counts []int) bool {
	rules := c.Puzzle.Rules
	c.Puzzle.Givens = c.Solution
	orbits, clues, target := c.orbits(), len(rules.Cells()), 0
	if !plan.Minimal {
		target = counts[c.random.IntN(len(counts))]
	}
	c.engine.Prepare(rules, nil, c.spec.Logic)
	for _, orbit := range orbits {
		if clues-orbit.Len() < target {
			continue
		}
		spare, err := c.canSpare(orbit, c.spec.Logic)
		if err != nil && c.spec.Minimal {
			return false
		}
		if spare {
			c.Puzzle.Givens = c.without(orbit)
			clues -= orbit.Len()
		}
	}
	dug := clues
	for open := c.stuck(); open.Any() && c.ctx.Err() == nil; open = c.stuck() {
		before := clues
		for cell := range c.orbit(puzzle.Only(c.pick(open))).All() {
			c.Puzzle.Givens[cell] = c.Solution[cell]
		}
		clues = c.Puzzle.Clues()
		if clues == before {
			return false
		}
	}
	if clues < plan.Least || clues > plan.Most {
		return false
	}
	return !c.spec.Minimal || c.spec.Logic == Search && clues == dug || c.isMinimal(orbits)
}

// orbits returns the orbits of the symmetry, in random order.
func (c *Carver) orbits() []puzzle.CellSet {
	cells := c.Puzzle.Rules.Cells()
	orbits := make([]puzzle.CellSet, 0, len(cells))
	for _, cell := range cells {
		if orbit := c.orbit(puzzle.Only(cell)); orbit.First() == cell {
			orbits = append(orbits, orbit)
		}
	}
	dig.Shuffle(&c.random, orbits)
	return orbits
}

func (c *Carver) without(cells puzzle.CellSet) puzzle.Grid {
	givens := c.Puzzle.Givens
	for cell := range cells.All() {
		givens[cell] = 0
	}
	return givens
}

// canSpare reports whether some clues follow from the others. The error says that
// the search ended with no answer.
func (c *Carver) canSpare(orbit puzzle.CellSet, logic Logic) (bool, error) {
	givens := c.without(orbit)
	if logic != Search {
		c.load(&givens)
		return !c.engine.Deduce(orbit).Meets(orbit), nil
	}
	budget := digBudget
	if c.spec.Minimal {
		budget = minimalBudget
	}
	// A rival solution would differ first in one of the cells.
	for cell := range orbit.All() {
		c.load(&givens)
		c.engine.Forbid(cell, c.Solution[cell])
		if err := c.next(budget); !errors.Is(err, errNoSolution) {
			return false, err
		}
		givens[cell] = c.Solution[cell]
	}
	return true, nil
}

func (c *Carver) isMinimal(orbits []puzzle.CellSet) bool {
	c.engine.SetRules(c.Puzzle.Rules)
	return !slices.ContainsFunc(orbits, func(orbit puzzle.CellSet) bool {
		if c.Puzzle.Givens[orbit.First()] == 0 {
			return false
		}
		spare, err := c.canSpare(orbit, Search)
		return spare || err != nil
	})
}
