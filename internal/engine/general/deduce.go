package general

import "math/bits"

// An agenda lists where a deduction may have become possible.
type agenda struct {
	broken      uint64     // not 0 after a contradiction
	head, tail  uint       // the part of board.singles that is waiting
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
func (b *board) setCandidates(c Cell, digits uint16) {
	b.candidates[c], b.singles[b.tail%uint(len(b.singles))] = digits, c
	b.tail += uint(oneIf(digits&(digits-1) == 0))
}

// recount records that a digit lost places in some houses, and its last in others.
func (b *board) recount(d int, t tally, houses, emptied uint64) {
	b.tallies[d] = t
	b.staleHouses[d] |= houses
	b.broken |= emptied & b.missing[d]
	b.hidden |= uint16(oneIf(t.one()&b.missing[d] != 0)) << d
}

// withdraw takes a cell from the places of some digits.
func (b *board) withdraw(c Cell, digits uint16) {
	b.staleDigits |= digits
	for houses := b.housesOf[c]; digits != 0; digits &= digits - 1 {
		d := lowest(digits)
		b.places[d].Remove(c)
		t := b.tallies[d].minus(houses)
		b.recount(d, t, houses, t.emptiedSince(b.tallies[d]))
	}
}

// Remove takes digits from an open cell.
func (b *board) Remove(c Cell, digits uint16) {
	digits &= b.candidates[c]
	if digits != 0 {
		b.setCandidates(c, b.candidates[c]&^digits)
		b.changed.Add(c)
		b.withdraw(c, digits)
	}
}

// strike takes a digit from cells that all have it.
func (b *board) strike(d int, from CellSet) {
	d &= 15
	b.places[d] = b.places[d].Without(from)
	b.changed = b.changed.Or(from)
	b.staleDigits |= 1 << d
	t, houses := b.tallies[d], uint64(0)
	for c := range from.All() {
		b.setCandidates(c, b.candidates[c]&^(1<<d))
		t, houses = t.minus(b.housesOf[c]), houses|b.housesOf[c]
	}
	b.recount(d, t, houses, t.emptiedSince(b.tallies[d]))
}

// place fills an open cell with one of its candidates.
func (b *board) place(c Cell, d int) {
	d &= 15
	b.missing[d] &^= b.housesOf[c]
	b.places[d].Remove(c)
	b.open.Remove(c)
	if others := b.candidates[c] &^ (1 << d); others != 0 {
		b.candidates[c] = 1 << d
		b.changed.Add(c)
		b.withdraw(c, others)
	}
	b.strike(d, b.places[d].And(b.peers[c]))
}

// Deduce works through the agenda, cheapest first. It reports false at a contradiction.
func (b *board) Deduce() bool {
	for b.broken == 0 {
		switch {
		case b.head != b.tail:
			b.placeNakedSingle()
		case b.hidden != 0:
			b.placeHiddenSingle()
		case b.hasStaleSums():
			b.reviseSums()
		case b.staleDigits != 0:
			b.reviseHouses()
		default:
			return true
		}
	}
	return false
}

// Singles are taken in turn, and not the newest first. That finds a contradiction
// by a short way, so the cells on it deserve their blame.

func (b *board) placeNakedSingle() {
	c := b.singles[b.head%uint(len(b.singles))]
	b.head++
	if digits := b.candidates[c]; digits == 0 {
		b.broken = 1
	} else if b.open.Has(c) {
		b.place(c, lowest(digits))
	}
}

func (b *board) placeHiddenSingle() {
	d := (b.turn + lowest(bits.RotateLeft16(b.hidden, -b.turn))) & 15
	b.hidden, b.turn = b.hidden&^(1<<d), d+1
	if houses := b.tallies[d].one() & b.missing[d]; houses != 0 {
		b.place(b.placesIn(d, houses).First(), d)
	}
}

// placesIn returns a digit's places in the first of some houses.
func (b *board) placesIn(d int, houses uint64) CellSet {
	return b.places[d&15].And(b.houses[bits.TrailingZeros64(houses)&63])
}

// reviseHouses looks at the houses where a digit lost a place, and has few left.
// The digit goes in no cell that sees them all, which covers locked candidates. If
// they are two, and those of another digit too, the cells hold a hidden pair.
func (b *board) reviseHouses() {
	d := lowest(b.staleDigits)
	b.staleDigits &= b.staleDigits - 1
	stale, t := b.staleHouses[d]&b.missing[d], b.tallies[d]
	b.staleHouses[d] = 0
	var victims CellSet
	for houses := stale & t.two(); houses != 0; houses &= houses - 1 {
		places, h := b.placesIn(d, houses), bits.TrailingZeros64(houses)&63
		one, other := places.First(), places.Rest().First()
		victims = victims.Or(b.peers[one].And(b.peers[other]))
		b.twice[h] |= 1 << d
		if pair := b.candidates[one] & b.candidates[other] & b.twice[h]; pair&(pair-1) != 0 {
			b.Remove(one, ^pair)
			b.Remove(other, ^pair)
		}
	}
	if b.logic == Search {
		stale &= t.three() // More do not repay the time.
	}
	for houses := stale &^ t.two(); houses != 0; houses &= houses - 1 {
		common := b.everyCell
		for c := range b.placesIn(d, houses).All() {
			common = common.And(b.peers[c])
		}
		victims = victims.Or(common)
	}
	if victims.Meets(b.places[d]) {
		b.strike(d, victims.And(b.places[d]))
	}
}
