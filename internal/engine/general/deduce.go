package general

import "math/bits"

// An agenda lists where a deduction may have become possible.
type agenda struct {
	broken      uint64     // not 0 after a contradiction
	head, tail  uint       // the part of Engine.singles that is waiting
	hidden      uint16     // the digits that may have a hidden single
	turn        int        // the digit to look at first for one
	staleDigits uint16     // those with stale houses
	staleHouses [16]uint64 // by digit: where it lost a place
	changed     CellSet    // the cells that lost a candidate since the sums were looked at
	staleSums   CellSet    // bit i for the sums i, i+256 and so on
}

// oneIf compiles to no branch. The hot paths use it where a branch could not be predicted.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// setCandidates narrows a cell, and queues it if it has no choice left.
func (e *Engine) setCandidates(c Cell, digits uint16) {
	e.candidates[c], e.singles[e.tail%uint(len(e.singles))] = digits, c
	e.tail += uint(oneIf(digits&(digits-1) == 0))
}

// recount records that a digit lost places in some houses, and its last in others.
func (e *Engine) recount(d int, t tally, houses, emptied uint64) {
	e.tallies[d] = t
	e.staleHouses[d] |= houses
	e.broken |= emptied & e.missing[d]
	e.hidden |= uint16(oneIf(t.one()&e.missing[d] != 0)) << d
}

// withdraw takes a cell from the places of some digits.
func (e *Engine) withdraw(c Cell, digits uint16) {
	e.staleDigits |= digits
	for houses := e.housesOf[c]; digits != 0; digits &= digits - 1 {
		d := lowest(digits)
		e.places[d].Remove(c)
		t := e.tallies[d].minus(houses)
		e.recount(d, t, houses, t.emptiedSince(e.tallies[d]))
	}
}

// remove takes digits from an open cell.
func (e *Engine) remove(c Cell, digits uint16) {
	digits &= e.candidates[c]
	if digits != 0 {
		e.setCandidates(c, e.candidates[c]&^digits)
		e.changed.Add(c)
		e.withdraw(c, digits)
	}
}

// strike takes a digit from cells that all have it.
func (e *Engine) strike(d int, from CellSet) {
	d &= 15
	e.places[d] = e.places[d].Without(from)
	e.changed = e.changed.Or(from)
	e.staleDigits |= 1 << d
	t, houses := e.tallies[d], uint64(0)
	for c := range from.All() {
		e.setCandidates(c, e.candidates[c]&^(1<<d))
		t, houses = t.minus(e.housesOf[c]), houses|e.housesOf[c]
	}
	e.recount(d, t, houses, t.emptiedSince(e.tallies[d]))
}

// place fills an open cell with one of its candidates.
func (e *Engine) place(c Cell, d int) {
	d &= 15
	e.missing[d] &^= e.housesOf[c]
	e.places[d].Remove(c)
	e.open.Remove(c)
	if others := e.candidates[c] &^ (1 << d); others != 0 {
		e.candidates[c] = 1 << d
		e.changed.Add(c)
		e.withdraw(c, others)
	}
	e.strike(d, e.places[d].And(e.peers[c]))
}

// deduce works through the agenda, cheapest first. It reports false at a contradiction.
func (e *Engine) deduce() bool {
	for e.broken == 0 {
		switch {
		case e.head != e.tail:
			e.placeNakedSingle()
		case e.hidden != 0:
			e.placeHiddenSingle()
		case e.hasStaleSums():
			e.reviseSums()
		case e.staleDigits != 0:
			e.reviseHouses()
		default:
			return true
		}
	}
	return false
}

// Singles are taken in turn, and not the newest first. That finds a contradiction
// by a short way, so the cells on it deserve their blame.

func (e *Engine) placeNakedSingle() {
	c := e.singles[e.head%uint(len(e.singles))]
	e.head++
	if digits := e.candidates[c]; digits == 0 {
		e.broken = 1
	} else if e.open.Has(c) {
		e.place(c, lowest(digits))
	}
}

func (e *Engine) placeHiddenSingle() {
	d := (e.turn + lowest(bits.RotateLeft16(e.hidden, -e.turn))) & 15
	e.hidden, e.turn = e.hidden&^(1<<d), d+1
	if houses := e.tallies[d].one() & e.missing[d]; houses != 0 {
		e.place(e.placesIn(d, houses).First(), d)
	}
}

// placesIn returns a digit's places in the first of some houses.
func (e *Engine) placesIn(d int, houses uint64) CellSet {
	return e.places[d&15].And(e.houses[bits.TrailingZeros64(houses)&63])
}

// reviseHouses looks at the houses where a digit lost a place, and has few left.
// The digit goes in no cell that sees them all, which covers locked candidates. If
// they are two, and those of another digit too, the cells hold a hidden pair.
func (e *Engine) reviseHouses() {
	d := lowest(e.staleDigits)
	e.staleDigits &= e.staleDigits - 1
	stale, t := e.staleHouses[d]&e.missing[d], e.tallies[d]
	e.staleHouses[d] = 0
	var victims CellSet
	for houses := stale & t.two(); houses != 0; houses &= houses - 1 {
		places, h := e.placesIn(d, houses), bits.TrailingZeros64(houses)&63
		a, b := places.First(), places.Rest().First()
		victims = victims.Or(e.peers[a].And(e.peers[b]))
		e.twice[h] |= 1 << d
		if pair := e.candidates[a] & e.candidates[b] & e.twice[h]; pair&(pair-1) != 0 {
			e.remove(a, ^pair)
			e.remove(b, ^pair)
		}
	}
	if e.logic == Search {
		stale &= t.three() // More do not repay the time.
	}
	for houses := stale &^ t.two(); houses != 0; houses &= houses - 1 {
		common := e.everyCell
		for c := range e.placesIn(d, houses).All() {
			common = common.And(e.peers[c])
		}
		victims = victims.Or(common)
	}
	if victims.Meets(e.places[d]) {
		e.strike(d, victims.And(e.places[d]))
	}
}
