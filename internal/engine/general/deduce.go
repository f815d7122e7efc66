package general

import (
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

// An agenda lists where a deduction may have become possible.
type agenda struct {
	singles     CellSet    // open cells with one candidate, or none
	changed     CellSet    // those that lost a candidate since the sums were looked at
	staleDigits uint16     // those with stale houses
	staleHouses [16]uint64 // by digit: where it lost a place
}

func (e *Engine) noteIfSingle(c Cell) {
	if digits := e.candidates[c]; digits&(digits-1) == 0 {
		e.singles.Add(c)
	}
}

// remove takes digits from an open cell.
func (e *Engine) remove(c Cell, digits uint16) {
	digits &= e.candidates[c]
	if digits == 0 {
		return
	}
	e.candidates[c] &^= digits
	e.staleDigits |= digits
	for houses := e.housesOf[c]; digits != 0; digits &= digits - 1 {
		d := lowest(digits)
		e.places[d].Remove(c)
		e.staleHouses[d] |= houses
	}
	e.changed.Add(c)
	e.noteIfSingle(c)
}

// strike takes a digit from cells that all have it.
func (e *Engine) strike(d int, from CellSet) {
	d &= 15
	e.places[d] = e.places[d].Without(from)
	e.changed = e.changed.Or(from)
	e.staleDigits |= 1 << d
	var houses uint64
	for c := range from.All() {
		e.candidates[c] &^= 1 << d
		houses |= e.housesOf[c]
		e.noteIfSingle(c)
	}
	e.staleHouses[d] |= houses
}

// place fills an open cell with one of its candidates.
func (e *Engine) place(c Cell, d int) {
	d &= 15
	e.remove(c, ^(1 << d))
	e.open.Remove(c)
	e.singles.Remove(c)
	e.places[d].Remove(c)
	e.missing[d] &^= e.housesOf[c]
	e.strike(d, e.places[d].And(e.peers[c]))
}

// confine uses the knowledge that a digit goes in one of some places, of which
// there is at least one: it goes in no cell that sees them all.
func (e *Engine) confine(d int, places CellSet, count int) {
	if count == 1 {
		e.place(places.First(), d)
		return
	}
	victims := e.places[d&15]
	for c := range places.All() {
		victims = victims.And(e.peers[c])
	}
	if victims.Any() {
		e.strike(d, victims)
	}
}

// deduce works through the agenda, cheapest first. It reports false at a contradiction.
func (e *Engine) deduce() bool {
	for {
		switch {
		case e.singles.Any():
			c := e.singles.First()
			if e.candidates[c] == 0 {
				return e.blame(puzzle.Only(c))
			}
			e.place(c, lowest(e.candidates[c]))
		case e.staleDigits != 0:
			if !e.reviseHouses(lowest(e.staleDigits)) {
				return false
			}
		case e.changed.Any():
			if !e.reviseSums() {
				return false
			}
		default:
			return true
		}
	}
}

// reviseHouses finds a digit's hidden singles and locked candidates.
func (e *Engine) reviseHouses(d int) bool {
	d &= 15
	stale := e.staleHouses[d]
	e.staleHouses[d] = 0
	e.staleDigits &^= 1 << d
	for ; stale&e.missing[d] != 0; stale &= stale - 1 {
		stale &= e.missing[d]
		house := &e.houses[bits.TrailingZeros64(stale)&63]
		places := e.places[d].And(*house)
		switch n := places.Len(); {
		case n == 0:
			return e.blame(house.And(e.open))
		case n == 1 || n <= Knob[0] && !e.logic.isSingles():
			e.confine(d, places, n)
		}
	}
	return true
}

// Knob is for experiments.
var Knob = [16]int{3, 6, 6}
