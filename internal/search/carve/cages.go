package carve

import (
	"cmp"
	"errors"
	"slices"

	"example.com/ninefold/internal/engine/general"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/puzzle"
)

// cageBudget is the guesses that may go into proving a killer unique.
const cageBudget = 1000

// A cutting holds the cage of each cell. It has the candidate's symmetry.
type cutting [puzzle.MaxCells]puzzle.CellSet

// cutCages cuts the solution into cages. While the puzzle has a rival solution or
// is too hard, it cuts the troubled part anew, and smaller as it goes on. It
// reports whether the puzzle fits.
func (c *Carver) cutCages() bool {
	bare, side := c.Puzzle.Rules, c.rules.Side()
	largest := min(cmp.Or(c.spec.LargestCage, (side+2)/2, 0), side, 8)
	if c.spec.LargestCage == 0 {
		largest = min(largest, 5)
	}
	var cages cutting
	c.cut(&cages, puzzle.SetOf(bare.Cells()...), largest)
	for round := 0; round < side*side && c.ctx.Err() == nil; round++ {
		list, trouble := c.list(&cages)
		if trouble.Len() <= 1+side*side/40 { // of one cell
			trouble = c.troubleWith(bare, list)
		}
		if !trouble.Any() {
			return true
		}
		cage := cages[c.pick(trouble)]
		area := cage
		for range 1 + c.random.IntN(2) {
			around := c.square.around(area)
			if around.Meets(trouble) {
				around = around.And(trouble)
			}
			if around.Any() {
				area = area.Or(cages[c.pick(around)])
			}
		}
		c.cut(&cages, c.orbit(area), max(min(largest, 3), largest-round/side))
	}
	return false
}

// list returns the cages with their sums, and the cells that are alone in theirs.
func (c *Carver) list(cages *cutting) (list []puzzle.Cage, alone puzzle.CellSet) {
	all := c.rules.Cells()
	list = make([]puzzle.Cage, 0, len(all)/2)
	cells := make([]puzzle.Cell, 0, len(all))
	for _, first := range all {
		if cages[first].First() != first {
			continue
		}
		from, sum := len(cells), 0
		for cell := range cages[first].All() {
			cells, sum = append(cells, cell), sum+int(c.Solution[cell])
		}
		list = append(list, puzzle.Cage{Sum: sum, Cells: cells[from:]})
		if len(cells) == from+1 {
			alone.Add(first)
		}
	}
	return list, alone
}

// troubleWith returns cells that some cages leave in doubt. If there are none, the
// candidate has those cages.
func (c *Carver) troubleWith(bare *puzzle.Rules, cages []puzzle.Cage) (trouble puzzle.CellSet) {
	logic := c.spec.Logic
	if logic == HiddenSingles {
		logic = Singles // A sum leaves a cell one candidate.
	}
	c.engine.Prepare(bare, cages, logic)
	c.load(&puzzle.Grid{})
	c.Work += int64(len(bare.Cells()))
	if c.engine.Deduce(puzzle.SetOf(bare.Cells()...)) {
		trouble = puzzle.CellSet{}
	} else if logic == Search {
		trouble = c.rival()
	} else {
		trouble = c.engine.Open()
	}
	if trouble.Any() {
		return trouble
	}
	layout := bare.Layout()
	layout.Cages = cages
	c.Puzzle.Rules, _ = puzzle.New(layout) // The sums are those of a solution.
	return c.stuck()
}

// rival returns the cells in which another solution differs, or all the open ones
// if the search ends with no answer.
func (c *Carver) rival() (differences puzzle.CellSet) {
	open := c.engine.Open()
	for !differences.Any() {
		if err := c.next(cageBudget); errors.Is(err, errNoSolution) {
			break
		} else if err != nil {
			return open
		}
		other := c.engine.Grid()
		for cell := range open.All() {
			if other[cell] != c.Solution[cell] {
				differences.Add(cell)
			}
		}
	}
	return differences
}

// cut makes new cages in an area, which is whole cages and has the symmetry. Each
// grows to a size drawn for it, and a cell that is left alone joins a neighbour.
func (c *Carver) cut(cages *cutting, area puzzle.CellSet, largest int) {
	order := area.List()
	dig.Shuffle(&c.random, order)
	for _, cell := range order {
		cages[cell] = puzzle.Only(cell)
	}
	free := area
	for _, cell := range order {
		if !free.Has(cell) {
			continue
		}
		size := c.cageSize(largest)
		for offers := c.square.neighbours[cell].And(free); offers.Any() && cages[cell].Len() < size; {
			next := c.bestOffer(cages[cell], offers, free)
			offers.Remove(next)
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

// cageSize draws a size from 2 to largest, the smaller more often.
func (c *Carver) cageSize(largest int) int {
	return 2 + min(c.random.IntN(largest-1), c.random.IntN(largest))
}

// bestOffer chooses the cell that a cage takes next. It prefers one that has few
// free neighbours, and might be left alone. For an easy killer it prefers one
// that gives the cage few combinations.
func (c *Carver) bestOffer(cage, offers, free puzzle.CellSet) (best puzzle.Cell) {
	sum := 0
	for cell := range cage.All() {
		sum += int(c.Solution[cell])
	}
	least := 0
	for cell := range offers.All() {
		cost := 2*c.square.neighbours[cell].And(free).Without(cage).Len() + c.random.IntN(4)
		if c.spec.LargestCage == 2 || c.spec.LargestCage == 3 {
			cost += 2 * general.Combinations(c.rules.Side(), cage.Len()+1, sum+int(c.Solution[cell]))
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
