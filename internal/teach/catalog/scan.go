package catalog

import (
	"math/bits"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/grid"
)

// A scope is the houses and digits in which a technique is known to have no step.
// A solving path changes little from turn to turn, and need not search them again.
type scope struct {
	houses board.Houses
	digits grid.DigitSet
}

// A memory holds what earlier searches learned, for as long as it stays true.
type memory struct {
	places    board.Marks // of the board that it is about
	exhausted [Count]scope
	doomed    board.Marks   // see [Finder.doomed]
	examined  grid.DigitSet // the digits for which doomed is known
	hasSets   bool          // Finder.sets is of this board
}

// update forgets what may no longer hold on a board.
func (m *memory) update(b *board.Board) {
	var changed scope
	var cells board.Cells
	for d := range grid.AllDigits.All() {
		before, now := m.places[d], b.Places[d]
		if before != now {
			changed.digits |= d.Set()
			cells = cells.Or(before.Without(now)).Or(now.Without(before))
		}
	}
	if changed.digits == 0 {
		return
	}
	for c := range cells.All() {
		changed.houses |= board.HousesOf(c)
	}
	for t := range m.exhausted {
		m.exhausted[t].houses &^= changed.houses
		m.exhausted[t].digits &^= changed.digits
	}
	m.places, m.examined, m.hasSets = b.Places, m.examined&^changed.digits, false
}

// byHouse makes a finder of a search that looks at one house alone.
func byHouse(search func(*Finder, grid.House) bool) func(*Finder) bool {
	return func(f *Finder) bool {
		exhausted := &f.memory.exhausted[f.technique].houses
		for h := range (board.AllHouses &^ *exhausted).All() {
			if search(f, h) {
				return true
			}
			if f.goal == firstMove {
				*exhausted |= 1 << h
			}
		}
		return false
	}
}

// byDigit makes a finder of a search that looks at one digit alone. It skips the
// digits about which no advanced technique of that kind can prove anything.
func byDigit(search func(*Finder, grid.Digit) bool) func(*Finder) bool {
	return func(f *Finder) bool {
		exhausted := &f.memory.exhausted[f.technique].digits
		for d := range (grid.AllDigits &^ *exhausted).All() {
			if (f.technique.Basic() || f.doomed(d).Any()) && search(f, d) {
				return true
			}
			if f.goal == firstMove {
				*exhausted |= d.Set()
			}
		}
		return false
	}
}

// doomed returns the places of a digit that are in no way to put it once in each
// house. An argument about that digit alone can remove no others.
func (f *Finder) doomed(d grid.Digit) board.Cells {
	m := &f.memory
	if m.examined.Has(d) {
		return m.doomed[d]
	}
	places := f.Places[d]
	rows := places.Rows()
	var doomed board.Cells
	for open := places.Without(f.truth[d]); open.Any(); {
		c := open.First()
		layout, ok := layOut(places.Without(board.Peers(c)).Except(c), rows.Without(rowOf(c)))
		if !ok {
			doomed = doomed.With(c)
		}
		open = open.Except(c).Without(layout)
	}
	m.doomed[d], m.examined = doomed, m.examined|d.Set()
	return doomed
}

// layOut picks a place in each of the rows, so that no two see each other.
func layOut(places, rows board.Cells) (layout board.Cells, ok bool) {
	if !rows.Any() {
		return layout, true
	}
	row := rowOf(rows.First())
	rows = rows.Without(row)
	for c := range places.And(row).All() {
		rest := places.Without(board.Peers(c))
		if !rows.Within(rest.Rows()) {
			continue
		}
		if layout, ok := layOut(rest, rows); ok {
			return layout.With(c), true
		}
	}
	return layout, false
}

func rowOf(c grid.Cell) board.Cells { return board.House((board.HousesOf(c) & board.Rows).First()) }

// A choice is the search for some of up to nine items, each a set of up to nine
// things, that have few things between them. Bit i of a mask stands for item i,
// or for thing i.
type choice struct {
	items [9]uint16
	most  int // things in all
}

// each visits every way to add n of the items on offer to those chosen, until
// visit returns true.
func (c *choice) each(offer uint16, n int, chosen, things uint16, visit func(chosen, things uint16) bool) bool {
	if n == 0 {
		return visit(chosen, things)
	}
	for ; bits.OnesCount16(offer) >= n; offer &= offer - 1 {
		i := bits.TrailingZeros16(offer)
		more := things | c.items[i]
		if bits.OnesCount16(more) <= c.most && c.each(offer&(offer-1), n-1, chosen|1<<i, more, visit) {
			return true
		}
	}
	return false
}

// fitting returns the items that have from least to c.most things.
func (c *choice) fitting(least int) (offer uint16) {
	for i, things := range c.items {
		if n := bits.OnesCount16(things); least <= n && n <= c.most {
			offer |= 1 << i
		}
	}
	return offer
}

// cellsAt returns the cells of a house that a mask picks.
func cellsAt(h grid.House, mask uint16) (cells board.Cells) {
	all := h.Cells()
	for ; mask != 0; mask &= mask - 1 {
		cells = cells.With(all[bits.TrailingZeros16(mask)])
	}
	return cells
}
