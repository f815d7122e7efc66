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

var errNoLayout = errors.New("no regions were found that can be filled")

// bendRegions makes a jigsaw by trading cells between regular regions. Most small
// layouts can be filled, so it first tries some that it draws in one go. Failing
// that, it keeps a solution in step with the regions, trade by trade.
func (c *Carver) bendRegions() error {
	side := c.rules.Side()
	var regular regions
	for h := range regular[:side] {
		regular[h] = c.rules.HouseSet(puzzle.House(h))
	}
	for range Knob[0] {
		bent := regular
		for range Knob[1] * side * side {
			c.trade(&bent)
		}
		if c.isPleasant(&bent) && c.fill(c.rulesOf(&bent), &puzzle.Grid{}, Knob[2]) == nil {
			return nil
		}
	}
	if c.fill(c.rules, &puzzle.Grid{}, fillTries) != nil {
		return errNoLayout
	}
	bent := regular
	for step := 0; step < 2*Knob[3]*side*side && c.ctx.Err() == nil; step++ {
		c.tradeAndMend(&bent)
		if step >= Knob[3]*side*side && c.isPleasant(&bent) {
			return nil
		}
	}
	return errNoLayout
}

var Knob = [8]int{6, 4, 1, 2, 2, 4}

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
// returns the two. Both regions must stay connected, and a swap that makes them
// thinner is made less often, so that few turn into snakes.
func (c *Carver) trade(r *regions) (traded puzzle.CellSet) {
	here := &r[c.random.IntN(c.rules.Side())]
	taken := c.pick(c.square.around(*here))
	there := r.of(taken)
	offers := c.square.around(there.Except(taken)).And(*here)
	if !offers.Any() {
		return traded
	}
	both := puzzle.SetOf(taken, c.pick(offers))
	a, b := here.Xor(both), there.Xor(both)
	loss := c.square.innerEdges(*here) + c.square.innerEdges(*there) - c.square.innerEdges(a) - c.square.innerEdges(b)
	if loss > 0 && c.random.IntN(1<<loss) >= Knob[4] || !c.square.isConnected(a) || !c.square.isConnected(b) {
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
	for loose.Len() < min(Knob[5], c.rules.Side()) {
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

// isPleasant reports whether the regions look like a jigsaw: few are rectangles,
// and from 6x6 on none is a whole line.
func (c *Carver) isPleasant(r *regions) bool {
	side, rectangles := c.rules.Side(), 0
	for _, region := range r[:side] {
		var rows, columns puzzle.DigitSet
		for cell := range region.All() {
			rows, columns = rows|1<<c.rules.Row(cell), columns|1<<c.rules.Column(cell)
		}
		if side >= 6 && min(rows.Len(), columns.Len()) == 1 {
			return false
		}
		if rows.Len()*columns.Len() == side {
			rectangles++
		}
	}
	return rectangles <= max(2, side/4)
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
