package carve

import (
	"errors"

	"example.com/ninefold/internal/engine/general"
	"example.com/ninefold/solver/puzzle"
)

// A start is what all candidates of a kind begin with.
type start struct {
	rules  *puzzle.Rules // with no cages, and with regular regions
	square *square
}

func newStart(kind puzzle.Kind) (start, error) {
	layout := kind.Layout()
	if kind.Has(puzzle.Jigsaw) {
		layout.Regions = regularRegions(kind.Side())
	}
	rules, err := puzzle.New(layout)
	if err != nil {
		return start{}, err
	}
	return start{rules: rules, square: newSquare(rules)}, nil
}

// regularRegions cuts a square into strips, and each strip into regions, column by
// column. That gives the boxes where there are any. A prime side is left with one
// row over, and can be filled with height*column + row, modulo the side.
func regularRegions(side int) []int {
	height, _ := puzzle.BoxSize(side)
	if height == 1 {
		height = 2
		if side%3 == 1 {
			height = 3
		}
	}
	regions := make([]int, side*side)
	for cell := range regions {
		row, column := cell/side, cell%side
		top := row - row%height
		regions[cell] = top + (column*min(height, side-top)+row-top)/side
	}
	return regions
}

// makeGrid gives the candidate its solution, and all its rules but the cages. It
// fails with errNoSolution if the kind is proved to have no grid.
func (c *Carver) makeGrid() (err error) {
	kind := c.spec.Kind
	if _, ok := c.starts[kind]; !ok {
		first, err := newStart(kind)
		if err != nil {
			return err
		}
		c.starts[kind] = first
	}
	c.start = c.starts[kind]
	if kind.Has(puzzle.Jigsaw) {
		return c.bendRegions()
	}
	return c.fill(c.rules, &puzzle.Grid{}, fillTries)
}

// A search for a full grid that goes wrong early can take for ever, so it is
// better started again.
const fillTries = 40

// fill completes some givens at random, and makes that the candidate's grid.
func (c *Carver) fill(rules *puzzle.Rules, givens *puzzle.Grid, tries int) (err error) {
	c.engine.SetRules(rules)
	c.engine.Random = c.random.IntN
	defer func() { c.engine.Random = nil }()
	budget := 2 * len(rules.Cells())
	for range tries {
		c.load(givens)
		err = c.next(budget)
		if !errors.Is(err, general.ErrBudget) {
			break
		}
		budget += budget / 8
	}
	if err == nil {
		c.Puzzle.Rules, c.Solution = rules, c.engine.Grid()
	}
	return err
}

// A round is as many tries at a trade as there are cells.
const (
	mixingRounds = 5     // before the first try at filling
	freeEffort   = 20000 // gives 92 more rounds for a 6x6, 27 for a 9x9, and 4 for a 16x16
	mendedRounds = 10    // at most, with a full grid kept in step
	looseDigits  = 5     // those that may move to mend the grid
)

var errNoLayout = errors.New("no regions were found that can be filled")

// bendRegions makes a jigsaw by trading cells between regular regions. It first
// trades freely, and now and then tries to fill the layout. Few layouts can be
// filled in a large grid or under further rules, so failing that it starts from a
// full grid, and keeps that in step, trade by trade.
func (c *Carver) bendRegions() error {
	side := c.rules.Side()
	size := side * side
	var regular regions
	for h := range regular[:side] {
		regular[h] = c.rules.HouseSet(puzzle.House(h))
	}
	bent := regular
	for round := -mixingRounds; round < freeEffort/size/side && c.ctx.Err() == nil; round++ {
		for range size {
			c.trade(&bent)
		}
		if round >= 0 && c.rectangles(&bent) <= 1+side/12 && c.fill(c.rulesOf(&bent), &puzzle.Grid{}, 1) == nil {
			return nil
		}
	}
	if c.fill(c.rules, &puzzle.Grid{}, fillTries) != nil {
		return errNoLayout
	}
	bent = regular
	for round := 1; round <= mendedRounds && c.ctx.Err() == nil; round++ {
		for range size {
			c.tradeAndMend(&bent)
		}
		if round >= 2 && c.rectangles(&bent) <= round*side/16 {
			return nil
		}
	}
	return errNoLayout
}

// regions are those of a jigsaw. Any past its side are empty.
type regions [puzzle.MaxSide]puzzle.CellSet

func (r *regions) of(cell puzzle.Cell) *puzzle.CellSet {
	i := 0
	for !r[i].Has(cell) {
		i++
	}
	return &r[i]
}

// trade tries to swap a random cell for one of a region that it touches, and
// returns the two. Both regions must stay connected, and a swap that costs them
// charm is made less often.
func (c *Carver) trade(r *regions) (traded puzzle.CellSet) {
	c.Work++
	here := &r[c.random.IntN(c.rules.Side())]
	taken := c.pick(c.square.around(*here))
	there := r.of(taken)
	offers := c.square.around(there.Except(taken)).And(*here)
	if !offers.Any() {
		return traded
	}
	both := puzzle.SetOf(taken, c.pick(offers))
	a, b := here.Xor(both), there.Xor(both)
	loss := c.square.charm(*here) + c.square.charm(*there) - c.square.charm(a) - c.square.charm(b)
	if loss > 0 && c.random.IntN(1<<(2*loss)) >= 2 || !c.square.isConnected(a) || !c.square.isConnected(b) {
		return traded
	}
	*here, *there = a, b
	return both
}

// tradeAndMend tries a trade, and keeps it if the solution can be mended by moving
// only the digits of the traded cells and a few more.
func (c *Carver) tradeAndMend(r *regions) {
	bent := *r
	traded := c.trade(&bent)
	if !traded.Any() {
		return
	}
	loose := c.Solution[traded.First()].Set() | c.Solution[traded.Rest().First()].Set()
	for loose.Len() < min(looseDigits, c.rules.Side()) {
		loose |= 1 << c.random.IntN(c.rules.Side())
	}
	givens := c.Solution
	for cell, d := range givens {
		if loose.Has(d) {
			givens[cell] = 0
		}
	}
	if c.fill(c.rulesOf(&bent), &givens, 1) == nil {
		*r = bent
	}
}

func (c *Carver) rectangles(r *regions) (n int) {
	for _, region := range r[:c.rules.Side()] {
		if c.square.isRectangle(region) {
			n++
		}
	}
	return n
}

func (c *Carver) rulesOf(r *regions) *puzzle.Rules {
	layout := c.rules.Layout()
	layout.Regions = make([]int, len(c.rules.Cells()))
	for i, region := range r {
		for cell := range region.All() {
			layout.Regions[cell] = i
		}
	}
	rules, _ := puzzle.New(layout) // Trades keep the regions' sizes.
	return rules
}
