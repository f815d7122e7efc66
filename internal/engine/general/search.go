package general

import (
	"context"
	"errors"
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

// ErrBudget is the error of a search that has made all the guesses it may.
var ErrBudget = errors.New("the search gave up")

// A search is the state of the guessing.
type search struct {
	trail       []branch
	wasOpen     CellSet // the open cells when the last guess was made or taken back
	hasSolved   bool
	deadEnds    int
	restartedAt int // the dead ends before the last restart

	// A cell earns weight when it is guessed or filled on the way to a dead end.
	// Recent weight fades within some dozens of dead ends, and lasting weight within
	// a thousand.
	recent, lasting [puzzle.MaxCells]uint32
}

// A branch is a guess that a cell holds one of some digits, and the position before it.
type branch struct {
	before position
	cell   Cell
	digits uint16
}

// Next looks for a solution that it has not yet found, which [Engine.Grid] then
// returns. It fails with [ErrBudget] rather than let Guesses pass the budget, and
// soon after ctx ends. After an error it can be called again, and goes on.
func (e *Engine) Next(ctx context.Context, budget int) (found bool, err error) {
	for {
		if !e.deduce() {
			if len(e.trail) == 0 {
				return false, nil
			}
			e.backtrack()
			continue
		}
		switch {
		case !e.open.Any():
			e.hasSolved, e.broken = true, 1 // so that the next call backtracks
			return true, nil
		case e.Guesses >= budget:
			return false, ErrBudget
		case e.Guesses%256 == 0 && ctx.Err() != nil:
			return false, ctx.Err()
		}
		c := e.chooseCell()
		e.guess(c, e.chooseDigits(e.candidates[c]))
	}
}

func (e *Engine) guess(c Cell, digits uint16) {
	e.Guesses++
	n := len(e.trail)
	if n == cap(e.trail) {
		e.trail = append(e.trail, branch{})
	}
	e.trail = e.trail[:n+1]
	b := &e.trail[n]
	b.before, b.cell, b.digits = e.position, c, digits
	e.wasOpen = e.open
	e.remove(c, ^digits)
}

// A search with this many guesses standing may start again, after this many dead
// ends. The wait grows, so that it does end.
const (
	deep     = 24
	patience = 32
)

// backtrack takes back the last guess, and rules it out.
func (e *Engine) backtrack() {
	last := len(e.trail) - 1
	e.learn(e.wasOpen.Without(e.open).With(e.trail[last].cell))
	// A deep search that keeps failing is most likely in a loose puzzle, and went
	// wrong early. It starts again with the cells that gave trouble.
	startsAgain := !e.hasSolved && last > deep && e.deadEnds > e.restartedAt+patience+e.restartedAt/64
	if startsAgain {
		last, e.restartedAt = 0, e.deadEnds
	}
	b := &e.trail[last]
	e.position, e.agenda, e.trail, e.wasOpen = b.before, agenda{}, e.trail[:last], b.before.open
	if !startsAgain {
		e.remove(b.cell, b.digits)
	}
}

// learn gives weight to the cells of a dead end.
func (e *Engine) learn(cells CellSet) {
	for c := range cells.All() {
		e.recent[c] += 256
	}
	e.recent[e.trail[len(e.trail)-1].cell] += 256
	e.deadEnds++
	if e.deadEnds%16 == 0 {
		for c := range e.size {
			e.lasting[c] += e.recent[c]>>4 - e.lasting[c]>>6
			e.recent[c] -= e.recent[c] / 4
		}
	}
}

// chooseCell returns the cell with the most weight for its number of candidates.
// Cells in many small sums count for more.
func (e *Engine) chooseCell() Cell {
	var best uint64
	for c := range e.open.All() {
		digits := e.candidates[c]
		share := shares[(counts[digits&255]+counts[digits>>8])&31]
		best = max(best, uint64(1024+e.recent[c]+e.lasting[c])*e.pull[c]*share|uint64(^c))
	}
	return ^Cell(best)
}

// counts holds the size of each set of eight digits, and shares holds 1/n, scaled
// to leave a byte free. Tables are faster here than the instructions.
var counts, shares = func() (counts [256]uint8, shares [32]uint64) {
	for set := range counts {
		counts[set] = uint8(bits.OnesCount(uint(set)))
	}
	for n := 1; n < len(shares); n++ {
		shares[n] = uint64(2520/n) << 8
	}
	return counts, shares
}()

// chooseDigits returns the part of a cell's candidates to try first. Among sums that
// is the lower half, which tells them something either way. Otherwise it is one
// digit, and another after each restart.
func (e *Engine) chooseDigits(digits uint16) uint16 {
	n := bits.OnesCount16(digits)
	switch {
	case e.Random != nil:
		return nth(digits, e.Random(n))
	case len(e.sums) > 0:
		return digits & (nth(digits, n/2) - 1)
	default:
		return nth(digits, e.restartedAt%n)
	}
}

// nth returns the set of one of some digits, counting from 0.
func nth(digits uint16, n int) uint16 {
	for range n {
		digits &= digits - 1
	}
	return digits & -digits
}
