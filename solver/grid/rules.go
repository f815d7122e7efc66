package grid

import (
	"errors"
	"fmt"
	"slices"
)

// FewestClues is the least that a puzzle with one solution can have, as
// McGuire, Tugemann and Civario proved in 2012.
const FewestClues = 17

// ErrFull is the error of [Grid.CheckNotFull].
var ErrFull = errors.New("the grid is already full, so it is no puzzle")

// CheckNotFull returns [ErrFull] if the grid has no blank. Such a grid may have
// one solution, but leaves nothing to rate, store or play.
func (g Grid) CheckNotFull() error {
	if slices.Contains(g[:], 0) {
		return nil
	}
	return ErrFull
}

// Check returns nil if the grid breaks no rule. Otherwise the error names the
// first cell that holds something other than a digit, or the first digit that
// stands twice in a house, with both of its cells.
func (g Grid) Check() error {
	var rows, columns, boxes [9]DigitSet
	for c := range Cell(Cells) {
		d := g[c]
		if d > 9 {
			return fmt.Errorf("value %d at %v is not a digit", d, c)
		}
		row, column, box := &rows[c.Row()], &columns[c.Column()], &boxes[c.Box()]
		if (*row | *column | *box).Has(d) {
			return g.clash(c)
		}
		*row |= d.Set()
		*column |= d.Set()
		*box |= d.Set()
	}
	return nil
}

// clash describes the clash between c and an earlier cell. Lines come before
// boxes, because a reader finds them more easily.
func (g *Grid) clash(c Cell) error {
	houses := c.Houses()
	for _, h := range [3]House{houses[1], houses[2], houses[0]} {
		for _, other := range h.Cells() {
			if other < c && g[other] == g[c] {
				return fmt.Errorf("digit %d twice in %v (%v and %v)", g[c], h, other, c)
			}
		}
	}
	return nil
}

// Solves reports whether g is full, breaks no rule and keeps every clue of
// puzzle.
func (g Grid) Solves(puzzle Grid) bool {
	for c, d := range &g {
		if d == 0 || puzzle[c] != 0 && puzzle[c] != d {
			return false
		}
	}
	return g.Check() == nil
}

// Candidates returns the digits that no peer of c holds. It is empty for a
// filled cell.
func (g Grid) Candidates(c Cell) DigitSet {
	if g[c] != 0 {
		return 0
	}
	free := AllDigits
	for _, h := range c.Houses() {
		for _, peer := range &houseCells[h] {
			free &^= g[peer].Set()
		}
	}
	return free
}
