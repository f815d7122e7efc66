package general

import (
	"context"
	"errors"
	"math/bits"
)

// ErrBudget is the error of a search that has made all the guesses it may.
var ErrBudget = errors.New("the search gave up")

// A search is the state of the guessing.
type search struct {
	trail  []branch
	isDead bool        // the position has no solution, or none that is new
	weight [256]uint32 // how often each cell has had a part in a contradiction
}

// A branch is a guess that was made, and the position before it.
type branch struct {
	before position
	cell   Cell
	digit  uint8
}

// Next looks for a solution that it has not yet found, which [Engine.Grid] then
// returns. It fails with [ErrBudget] rather than let Guesses pass the budget, and
// soon after ctx ends. After an error it can be called again, and goes on.
func (e *Engine) Next(ctx context.Context, budget int) (found bool, err error) {
	for {
		if e.isDead && !e.backtrack() {
			return false, nil
		}
		e.isDead = !e.deduce()
		switch {
		case e.isDead:
			continue
		case !e.open.Any():
			e.isDead = true
			return true, nil
		case e.Guesses >= budget:
			return false, ErrBudget
		case e.Guesses%256 == 0 && ctx.Err() != nil:
			return false, ctx.Err()
		}
		e.guess(e.choose())
	}
}

func (e *Engine) guess(c Cell, d int) {
	e.Guesses++
	n := len(e.trail)
	if n == cap(e.trail) {
		e.trail = append(e.trail, branch{})
	}
	e.trail = e.trail[:n+1]
	b := &e.trail[n]
	b.before, b.cell, b.digit = e.position, c, uint8(d)
	e.place(c, d)
}

// backtrack takes back the last guess, and rules it out.
func (e *Engine) backtrack() bool {
	n := len(e.trail) - 1
	if n < 0 {
		return false
	}
	b := &e.trail[n]
	e.position, e.agenda, e.trail = b.before, agenda{}, e.trail[:n]
	e.weight[b.cell] += uint32(Knob[3])
	e.remove(b.cell, 1<<b.digit)
	return true
}

// blame records a contradiction among some cells, and returns false.
func (e *Engine) blame(set CellSet) bool {
	for c := range set.All() {
		e.weight[c]++
	}
	return false
}

// choose returns the next guess: a digit of the cell that has the most weight for
// its number of candidates.
func (e *Engine) choose() (cell Cell, digit int) {
	var best uint64
	for c := range e.open.All() {
		n := uint64(bits.OnesCount16(e.candidates[c]))
		score := (uint64(e.weight[c])+1)*share[n&31]<<8 | uint64(^c)
		best = max(best, score)
	}
	cell = ^Cell(best)
	digits := e.candidates[cell]
	if e.Random != nil {
		for range e.Random(bits.OnesCount16(digits)) {
			digits &= digits - 1
		}
	}
	return cell, lowest(digits)
}

var share = func() (s [32]uint64) {
	for n := 1; n <= 16; n++ {
		s[n] = uint64(720720 / n)
	}
	return s
}()
