package rating

import (
	"errors"
	"fmt"

	"example.com/ninefold/solver/grid"
)

// ErrMistake is wrapped by the error for a position that disagrees with its
// solution.
var ErrMistake = errors.New("the position has a mistake")

// A Position is a puzzle part of the way to its solution.
type Position struct {
	Grid       grid.Grid                 // the clues, and the digits placed since
	Candidates [grid.Cells]grid.DigitSet // what is left in each empty cell
}

// NewPosition returns the position in which each empty cell of g has every
// candidate that the rules allow.
func NewPosition(g grid.Grid) Position {
	p := Position{Grid: g}
	for c := range grid.Cell(grid.Cells) {
		p.Candidates[c] = g.Candidates(c)
	}
	return p
}

// Apply takes a step that a [Rater] found. A placement also clears its digit
// from the cell's peers.
func (p *Position) Apply(s Step) {
	for _, e := range s.Eliminations {
		p.Candidates[e.Cell] &^= e.Digit.Set()
	}
	if s.Places() {
		c, d := s.Placement.Cell, s.Placement.Digit
		p.Grid[c], p.Candidates[c] = d, 0
		for _, peer := range peerList[c] {
			p.Candidates[peer] &^= d.Set()
		}
	}
}

// check returns an error unless the position can still reach the solution.
func (p *Position) check(solution *grid.Grid) error {
	if !solution.Solves(grid.Grid{}) {
		return errBadSolution
	}
	for c := range grid.Cell(grid.Cells) {
		switch d := p.Grid[c]; {
		case d != 0 && d != solution[c]:
			return fmt.Errorf("%w: %v is not %d", ErrMistake, c, d)
		case d == 0 && !p.Candidates[c].Has(solution[c]):
			return fmt.Errorf("%w: %v has lost its true candidate", ErrMistake, c)
		}
	}
	return nil
}
