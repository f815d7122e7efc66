package lanes

import (
	"math"
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// A Settler applies singles and locked candidates to a puzzle until nothing
// changes. The outcome does not depend on their order. The zero value is ready
// to use, by one goroutine.
type Settler struct{ state state }

// Settle writes the candidates that are left in each cell; a solved cell has
// one. It returns false if it met a contradiction.
func (t *Settler) Settle(puzzle *grid.Grid, candidates *[grid.Cells]grid.DigitSet) bool {
	loadPortable(&t.state, 0, puzzle)
	return t.settle(candidates)
}

// Narrow is [Settler.Settle] for a puzzle that is given as candidates.
func (t *Settler) Narrow(candidates *[grid.Cells]grid.DigitSet) bool {
	loadPortable(&t.state, 0, &grid.Grid{})
	t.state.restrict(0, candidates)
	return t.settle(candidates)
}

func (t *Settler) settle(candidates *[grid.Cells]grid.DigitSet) bool {
	s := &t.state
	before := math.MaxInt
	for {
		if sweepPortable(s, 0).dead != 0 {
			return false
		}
		left := t.workLeft()
		if left == before {
			s.candidates(0, candidates)
			return true
		}
		before = left
	}
}

// workLeft is a number that falls whenever a sweep changes anything: a candidate
// goes, a cell becomes a naked single, or a cell is won.
func (t *Settler) workLeft() (left int) {
	s := &t.state
	for band := range 3 {
		for digit := range 9 {
			left += bits.OnesCount32(s.words[digit][band][0])
		}
		left -= bits.OnesCount32(s.single[band][0]) + 2*bits.OnesCount32(s.solved[band][0])
	}
	return left
}
