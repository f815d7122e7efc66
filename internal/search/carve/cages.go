package carve

import (
	"cmp"
	"errors"

	"example.com/ninefold/solver/puzzle"
)

// A killer is proved unique within so many guesses, and only if deduction leaves
// no more than so many cells open.
const (
	cageBudget   = 1000
	mostSearched = 100
)

// patience is how many cuts in a row may fail to help before a cell is cut loose.
const patience = 7

// A trouble is what keeps some cages from being a puzzle.
type trouble struct {
	cells puzzle.CellSet // where to cut anew
	size  int            // 0 if there is none; a further stage has a smaller one
}

// The stages that cages must pass, from the last. Each outweighs any number of cells.
const (
	byCaller = iota * (puzzle.MaxCells + 1)
	byRival
	byDeduction
	byLoneCells
)

func troubleIn(stage int, cells puzzle.CellSet) trouble {
	return trouble{cells: cells, size: min(cells.Len(), 1) * (stage + cells.Len())}
}

// cutCages cuts the solution into cages. While the puzzle has a rival solution or
// is too hard, it cuts a troubled part anew, and keeps that unless it is worse.
// When that has not helped for a while, it cuts one cell loose, which gives its
// digit away. It reports whether the puzzle fits.
func (c *Carver) cutCages() bool {
	bare, side := c.Puzzle.Rules, c.rules.Side()
	largest := min(cmp.Or(c.spec.LargestCage, min(side/2+1, 5)), side)
	var cages cutting
	c.cut(&cages, puzzle.SetOf(bare.Cells()...), largest)
	now, stalled := c.troubleWith(bare, &cages), 0
	for round := 0; now.size > 0 && round < 2*side*side && c.ctx.Err() == nil; round++ {
		next := cages
		if stalled >= patience && now.size < byLoneCells {
			c.cutLoose(&next, now.cells)
			stalled = 0
		} else {
			c.cut(&next, c.areaOf(&cages, now.cells), max(min(largest, 3), largest-round/side))
		}
		then := c.troubleWith(bare, &next)
		stalled++
		if then.size < now.size {
			stalled = 0
		}
		if then.size <= now.size {
			cages, now = next, then
		}
	}
	return now.size == 0
}

// areaOf returns a cage with one of some cells, one or two next to it, and their images.
func (c *Carver) areaOf(cages *cutting, cells puzzle.CellSet) puzzle.CellSet {
	area := cages[c.pick(cells)]
	for range 1 + c.random.IntN(2) {
		around := c.square.around(area)
		if around.Meets(cells) {
			around = around.And(cells)
		}
		if around.Any() {
			area = area.Or(cages[c.pick(around)])
		}
	}
	return c.orbit(area)
}

// cutLoose makes a cage of one of some cells, and of its images. If it can, it
// takes a cell whose cage stays connected and has two more.
func (c *Carver) cutLoose(cages *cutting, cells puzzle.CellSet) {
	var handy puzzle.CellSet
	for cell := range cells.All() {
		if rest := cages[cell].Except(cell); rest.Len() > 1 && c.square.isConnected(rest) {
			handy.Add(cell)
		}
	}
	if handy.Any() {
		cells = handy
	}
	cell := c.pick(cells)
	area, loose := c.orbit(cages[cell]), c.orbit(puzzle.Only(cell))
	before := *cages
	for cell := range area.All() {
		cages[cell] = puzzle.Only(cell)
	}
	for cell := range area.Without(loose).All() {
		for next := range c.square.neighbours[cell].And(before[cell]).Without(loose).All() {
			c.join(cages, cell, next, puzzle.MaxSide)
		}
	}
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

// troubleWith tests some cages on the rules that have none. If there is no
// trouble, the candidate has those cages.
func (c *Carver) troubleWith(bare *puzzle.Rules, cages *cutting) trouble {
	list, lone := c.list(cages)
	if lone.Len() > max(2, len(bare.Cells())/16) {
		return troubleIn(byLoneCells, lone)
	}
	logic := c.spec.Logic
	if logic == HiddenSingles {
		logic = Singles // A sum leaves a cell one candidate.
	}
	c.engine.Prepare(bare, list, logic)
	c.load(&puzzle.Grid{})
	c.Work += int64(len(bare.Cells()) / 2)
	if open := c.engine.Deduce(puzzle.SetOf(bare.Cells()...)); open.Any() {
		if logic != Search || open.Len() > mostSearched {
			return troubleIn(byDeduction, open)
		}
		if t := c.rival(open); t.size > 0 {
			return t
		}
	}
	layout := bare.Layout()
	layout.Cages = list
	c.Puzzle.Rules, _ = puzzle.New(layout) // The sums are those of a solution.
	return troubleIn(byCaller, c.stuck())
}

// rival searches for another solution, and returns the cells in which it differs.
func (c *Carver) rival(open puzzle.CellSet) trouble {
	var differences puzzle.CellSet
	for !differences.Any() {
		if err := c.next(cageBudget); errors.Is(err, errNoSolution) {
			break
		} else if err != nil {
			return troubleIn(byDeduction, open)
		}
		other := c.engine.Grid()
		for cell := range open.All() {
			if other[cell] != c.Solution[cell] {
				differences.Add(cell)
			}
		}
	}
	// One rival says nothing of how many there are, so all such troubles are equal.
	return trouble{cells: differences, size: byRival * min(differences.Len(), 1)}
}
