package carve

import (
	"slices"

	"example.com/ninefold/internal/engine/general"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/puzzle"
)

// A cutting holds the cage of each cell. It has the candidate's symmetry.
type cutting [puzzle.MaxCells]puzzle.CellSet

// For singles, a cage grows past a pair only if it keeps to this many combinations.
const fewCombinations = 4

// cut makes new cages in an area, which is whole cages and has the symmetry. Each
// grows to a size drawn for it, and a cell that is left alone joins a neighbour.
func (c *Carver) cut(cages *cutting, area puzzle.CellSet, largest int) {
	order := area.List()
	dig.Shuffle(&c.random, order)
	for _, cell := range order {
		cages[cell] = puzzle.Only(cell)
	}
	if c.spec.Logic == HiddenSingles { // The pairs that tell most come first.
		var ways [puzzle.MaxCells]int
		for _, cell := range order {
			ways[cell] = puzzle.MaxCells
			for next := range c.square.neighbours[cell].And(area).All() {
				ways[cell] = min(ways[cell], c.combinations(puzzle.SetOf(cell, next)))
			}
		}
		slices.SortStableFunc(order, func(a, b puzzle.Cell) int { return ways[a] - ways[b] })
	}
	free, keepsSimple := area, c.spec.Logic == HiddenSingles || c.spec.Logic == Singles
	for _, cell := range order {
		if !free.Has(cell) {
			continue
		}
		size := c.cageSize(largest)
		for offers := c.square.neighbours[cell].And(free); offers.Any() && cages[cell].Len() < size; {
			next := c.bestOffer(cages[cell], offers, free)
			offers.Remove(next)
			if keepsSimple && cages[cell].Len() > 1 && c.combinations(cages[cell].With(next)) > fewCombinations {
				break
			}
			if c.join(cages, cell, next, largest) {
				free = free.Without(c.orbit(cages[cell]))
				offers = c.square.around(cages[cell]).And(free)
			}
		}
	}
	for cell := range free.All() {
		neighbours := c.square.neighbours[cell].List()
		dig.Shuffle(&c.random, neighbours)
		slices.SortStableFunc(neighbours, func(a, b puzzle.Cell) int { return cages[a].Len() - cages[b].Len() })
		for _, neighbour := range neighbours {
			if cages[cell].Len() == 1 {
				c.join(cages, cell, neighbour, largest)
			}
		}
	}
}

// combinations returns the ways in which different digits make the sum of some cells.
func (c *Carver) combinations(cage puzzle.CellSet) int {
	sum := 0
	for cell := range cage.All() {
		sum += int(c.Solution[cell])
	}
	return general.Combinations(c.rules.Side(), cage.Len(), sum)
}

// cageSize draws a size from 2 to largest, the smaller more often.
func (c *Carver) cageSize(largest int) int {
	return 2 + min(c.random.IntN(largest-1), c.random.IntN(largest))
}

// bestOffer chooses the cell that a cage takes next. It prefers one that has few
// free neighbours, and might be left alone. For an easy killer it prefers one
// that gives the cage few combinations.
func (c *Carver) bestOffer(cage, offers, free puzzle.CellSet) (best puzzle.Cell) {
	least := 0
	for cell := range offers.All() {
		cost := 2*c.square.neighbours[cell].And(free).Without(cage).Len() + c.random.IntN(4)
		if c.spec.Logic == HiddenSingles {
			cost += 4 * c.combinations(cage.With(cell))
		}
		if cell == offers.First() || cost < least {
			best, least = cell, cost
		}
	}
	return best
}

// join merges the cages of two cells that touch, and likewise their images. It
// reports false, and does nothing, if a cage would be too large or repeat a digit.
func (c *Carver) join(cages *cutting, a, b puzzle.Cell, largest int) bool {
	joined := cages[a].Or(cages[b])
	// Images that overlap become one cage.
	for image := c.image(joined); image != joined; image = c.image(image) {
		if image.Meets(joined) {
			joined = joined.Or(image)
			image = joined
		}
	}
	images := [4]puzzle.CellSet{joined}
	for i := 1; i < len(images); i++ {
		images[i] = c.image(images[i-1])
	}
	for _, cage := range images {
		var digits puzzle.DigitSet
		for cell := range cage.All() {
			digits |= c.Solution[cell].Set()
		}
		if digits.Len() < cage.Len() || digits.Len() > largest {
			return false
		}
	}
	for _, cage := range images {
		for cell := range cage.All() {
			cages[cell] = cage
		}
	}
	return true
}
