// Package general solves a puzzle under any rules.
//
// It sees rules as three things: houses, which hold every digit; peers, which
// differ; and sums. It deduces what it cheaply can from them, and then guesses
// where contradictions have been most frequent. It uses only integers, so its
// guesses are the same on every CPU.
package general

import (
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

// Short names for what is on every line.
type (
	Cell    = puzzle.Cell
	CellSet = puzzle.CellSet
)

// lowest and highest take a set of digits that is not empty.
func lowest(digits uint16) int  { return bits.TrailingZeros32(uint32(digits)) & 15 }
func highest(digits uint16) int { return (bits.Len32(uint32(digits)) - 1) & 15 }

// A position is what is known at one node of the search. It holds the candidates
// twice, by cell and by digit. Digits count from 0 here.
type position struct {
	candidates [puzzle.MaxCells]uint16  // of a filled cell, its digit
	places     [puzzle.MaxSide]CellSet  // the open cells where each digit can go
	missing    [puzzle.MaxSide]uint64   // the houses that still lack each digit
	tallies    [puzzle.MaxSide]tally    // of those places, by house
	twice      [puzzle.MaxHouses]uint16 // digits that a house has had just two places for
	open       CellSet
}

// An Engine is one worker's scratch space. Give it rules with [Engine.SetRules]
// and a position with [Engine.Load], and then call [Engine.Next] for each
// solution. The zero Engine is ready for use.
type Engine struct {
	// Guesses counts, since Load, the choices made while another was still open.
	Guesses int
	// Random, if not nil, chooses the digit of each guess: it returns 0 to n-1.
	Random func(n int) int

	position
	layout
	agenda
	search
	singles [2 * puzzle.MaxCells]Cell // a cell comes when it has one candidate, and again with none
}

// Load starts afresh from some givens. If candidates is not nil, a blank cell may
// take only those at its index.
func (e *Engine) Load(givens *puzzle.Grid, candidates []puzzle.DigitSet) {
	e.Guesses, e.search = 0, search{trail: e.trail[:0]}
	e.position, e.agenda = position{}, agenda{}
	var barred [puzzle.MaxSide]CellSet
	var filled [puzzle.MaxSide]uint64
	for c, given := range givens[:e.size] {
		d := given - 1
		if given == 0 {
			e.open.Add(Cell(c))
			continue
		}
		if int(given) > e.side || barred[d].Has(Cell(c)) {
			e.broken = 1
			return
		}
		e.candidates[c] = 1 << d
		barred[d] = barred[d].Or(e.peers[c])
		filled[d] |= e.housesOf[c]
	}
	for d := range e.side {
		e.places[d], e.missing[d] = e.open.Without(barred[d]), e.allHouses&^filled[d]
		t, reached := noPlaces, uint64(0)
		for c := range e.places[d].All() {
			e.candidates[c] |= 1 << d
			t, reached = t.plus(e.housesOf[c]), reached|e.housesOf[c]
		}
		e.recount(d, t, reached, ^reached)
	}
	e.changed, e.staleDigits = e.everyCell, e.digits
	for c := range e.open.All() {
		digits := e.candidates[c]
		if candidates != nil {
			e.withdraw(c, digits&^uint16(candidates[c]))
			digits &= uint16(candidates[c])
		}
		e.setCandidates(c, digits)
	}
}

// Forbid takes a digit from the candidates of a blank cell, just after Load.
func (e *Engine) Forbid(c Cell, d puzzle.Digit) { e.remove(c, uint16(d.Set())) }

// Grid returns the digits placed so far.
func (e *Engine) Grid() (g puzzle.Grid) {
	for c := range e.everyCell.Without(e.open).All() {
		g[c] = puzzle.Digit(lowest(e.candidates[c]) + 1)
	}
	return g
}

// Open returns the cells that have no digit yet.
func (e *Engine) Open() CellSet { return e.open }
