package lanes

import (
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
	s := &t.state
	loadPortable(s, 0, puzzle)
	for before, left := 1, 0; left != before; {
		after := sweepPortable(s, 0)
		if after.dead != 0 {
			return false
		}
		// This falls with every change, and is never 0 or 1.
		before, left = left, 3*grid.Cells
		for band := range 3 {
			if after.guessed != 0 {
				s.single[band][0] = 0
			}
			for digit := range 9 {
				left += bits.OnesCount32(s.words[digit][band][0])
			}
			left -= bits.OnesCount32(s.single[band][0]) + 2*bits.OnesCount32(s.solved[band][0])
		}
	}
	s.candidates(0, candidates)
	return true
}
