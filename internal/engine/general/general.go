// Package general solves a puzzle under any rules.
//
// It sees rules as three things: houses, which hold every digit; peers, which
// differ; and sums. It deduces what it cheaply can from them, and then guesses
// where dead ends have lately been most frequent. Its guesses are the same on
// every CPU.
package general

import (
	"context"
	"errors"
	"math/bits"

	"example.com/ninefold/internal/engine/sixteen"
	"example.com/ninefold/solver/puzzle"
)

type (
	// Cell is short for [puzzle.Cell].
	Cell = puzzle.Cell
	// CellSet is short for [puzzle.CellSet].
	CellSet = puzzle.CellSet
)

// ErrBudget is the error of a search that has made all the guesses it may.
var ErrBudget = errors.New("the search gave up")

// A deducer holds the candidates of a search. Digits are sets, with bit 0 for 1.
// Package sixteen describes the methods.
type deducer interface {
	Load(givens *puzzle.Grid, candidates []puzzle.DigitSet)
	Remove(c Cell, digits uint16)
	Deduce() bool
	Choose() (c Cell, digits uint16)
	Save(depth int)
	Restore(depth int)
	Learn(guessed Cell)
	Grid() puzzle.Grid
}

// An Engine is one worker's scratch space. Give it rules with [Engine.SetRules]
// and a position with [Engine.Load], and then call [Engine.Next] for each
// solution. The zero Engine is ready for use, and must not be copied after.
type Engine struct {
	// Guesses counts, since Load, the choices made while another was still open.
	Guesses int
	// Random, if not nil, chooses the digit of each guess: it returns 0 to n-1.
	Random func(n int) int

	rules   *puzzle.Rules // those of SetRules
	deducer deducer       // one of these two:
	board   board
	sixteen sixteen.Board

	guesses     []guess // those that stand
	isSpent     bool    // the position has no solution, or none that is new
	hasSolved   bool
	deadEnds    int
	restartedAt int // the dead ends before the last restart
}

// A guess is that a cell holds one of some digits.
type guess struct {
	cell   Cell
	digits uint16
}

// SetRules sets the rules for the loads that follow. It costs nothing if they are
// those of the last call.
func (e *Engine) SetRules(r *puzzle.Rules) {
	if r != e.rules {
		e.Prepare(r, r.Cages(), Search)
		e.rules = r
	}
}

// Prepare is SetRules for a generator. The cages take the place of those of r,
// whose peers still hold, and [Engine.Deduce] keeps to the logic.
func (e *Engine) Prepare(r *puzzle.Rules, cages []puzzle.Cage, logic Logic) {
	e.rules, e.deducer = nil, &e.board
	if r.IsPlain() && r.Side() == puzzle.MaxSide && len(cages) == 0 && logic == Search {
		e.deducer, e.board.sums = &e.sixteen, e.board.sums[:0]
		return
	}
	e.board.prepare(r, cages, logic)
}

// Load starts afresh from some givens. If candidates is not nil, a blank cell may
// take only those at its index.
func (e *Engine) Load(givens *puzzle.Grid, candidates []puzzle.DigitSet) {
	e.Guesses, e.guesses, e.deadEnds, e.restartedAt = 0, e.guesses[:0], 0, 0
	e.isSpent, e.hasSolved = false, false
	e.deducer.Load(givens, candidates)
}

// Forbid takes a digit from the candidates of a blank cell, just after Load.
func (e *Engine) Forbid(c Cell, d puzzle.Digit) { e.deducer.Remove(c, uint16(d.Set())) }

// Deduce applies the logic of [Engine.Prepare], with no guess, until the cells of
// goal are filled, and returns the cells that are still open. The position must
// have a solution. Under [Search] it must also have cages.
func (e *Engine) Deduce(goal CellSet) (open CellSet) { return e.board.deduceUntil(goal) }

// Grid returns the solution that Next has just found.
func (e *Engine) Grid() puzzle.Grid { return e.deducer.Grid() }

// Next looks for a solution that it has not yet found. It fails with [ErrBudget]
// rather than let Guesses pass the budget, and soon after ctx ends. After an error
// it can be called again, and goes on.
func (e *Engine) Next(ctx context.Context, budget int) (found bool, err error) {
	for {
		e.isSpent = e.isSpent || !e.deducer.Deduce()
		if e.isSpent {
			if len(e.guesses) == 0 {
				return false, nil
			}
			e.backtrack()
			continue
		}
		c, digits := e.deducer.Choose()
		switch {
		case digits == 0:
			e.isSpent, e.hasSolved = true, true
			return true, nil
		case e.Guesses >= budget:
			return false, ErrBudget
		case e.Guesses%256 == 0 && ctx.Err() != nil:
			return false, ctx.Err()
		}
		digits = e.firstToTry(digits)
		e.deducer.Save(len(e.guesses))
		e.deducer.Remove(c, ^digits)
		e.Guesses, e.guesses = e.Guesses+1, append(e.guesses, guess{cell: c, digits: digits})
	}
}

// A search with more than this many guesses standing may start again, after this
// many dead ends. The wait grows, so that the search does end.
const (
	deep     = 24
	patience = 32
)

// backtrack takes back the last guess, and rules it out.
func (e *Engine) backtrack() {
	depth := len(e.guesses) - 1
	last := e.guesses[depth]
	e.deducer.Learn(last.cell)
	e.isSpent, e.deadEnds = false, e.deadEnds+1
	// A deep search that keeps failing is most likely in a loose puzzle, and went
	// wrong early. It starts again with the cells that gave trouble.
	if !e.hasSolved && depth > deep && e.deadEnds > e.restartedAt+patience+e.restartedAt/64 {
		e.guesses, e.restartedAt = e.guesses[:0], e.deadEnds
		e.deducer.Restore(0)
		return
	}
	e.guesses = e.guesses[:depth]
	e.deducer.Restore(depth)
	e.deducer.Remove(last.cell, last.digits)
}

// firstToTry returns part of a cell's candidates. Among sums that is the lower
// half, which tells them something either way. Otherwise it is one digit, and
// another after each restart.
func (e *Engine) firstToTry(digits uint16) uint16 {
	n := bits.OnesCount16(digits)
	switch {
	case e.Random != nil:
		return nth(digits, e.Random(n))
	case len(e.board.sums) > 0:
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
