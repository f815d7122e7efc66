package catalog

import (
	"math/bits"

	"example.com/ninefold/internal/engine/cellset"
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

	doomed      board.Marks // see [Finder.doomed]
	knowsDoomed grid.DigitSet
	pairs       [10]pairing // see [Finder.pairs]
	knowsPairs  grid.DigitSet
	setHouses   board.Houses // see [Finder.housesWithSets]
	knowsSets   board.Houses

	hasSets  bool // Finder.sets is of this board
	hasGraph bool // and so is Finder.graph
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
	m.knowsDoomed &^= changed.digits
	m.knowsPairs &^= changed.digits
	m.knowsSets &^= changed.houses
	m.places, m.hasSets, m.hasGraph = b.Places, false, false
}

// byHouse makes a finder of a search for sets in one house.
func byHouse(search func(*Finder, grid.House) bool) func(*Finder) bool {
	return func(f *Finder) bool { return f.eachHouse(search) }
}

func (f *Finder) eachHouse(search func(*Finder, grid.House) bool) bool {
	exhausted := &f.memory.exhausted[f.technique].houses
	houses := board.AllHouses
	if f.goal == firstMove && f.unique {
		houses = f.housesWithSets() &^ *exhausted
	}
	for h := range houses.All() {
		if search(f, h) {
			return true
		}
		if f.goal == firstMove {
			*exhausted |= 1 << h
		}
	}
	return false
}

// housesWithSets returns the houses in which a naked or hidden set removes something.
func (f *Finder) housesWithSets() board.Houses {
	m := &f.memory
	for h := range (board.AllHouses &^ m.knowsSets).All() {
		m.setHouses &^= 1 << h
		if f.hasUsefulSet(h) {
			m.setHouses |= 1 << h
		}
	}
	m.knowsSets = board.AllHouses
	return m.setHouses
}

// hasUsefulSet reports whether a house has a candidate that is in no way to fill it.
// Let each digit lead to the candidates of the cell where it belongs. A candidate is
// in some way just if it leads back to the true digit of its cell.
func (f *Finder) hasUsefulSet(h grid.House) bool {
	const fewestCells = 4 // with fewer, a set leaves a single
	cells := f.Empty.And(board.House(h))
	if cells.Len() < fewestCells {
		return false
	}
	var leads [10]grid.DigitSet
	var missing grid.DigitSet
	for c := range cells.All() {
		leads[f.solution[c]] = f.Digits[c]
		missing |= f.Digits[c]
	}
	for missing != 0 {
		var reached, reaching grid.DigitSet = 0, missing & -missing
		for next := reaching; next != 0; next &^= reached {
			d := board.Lowest(next)
			reached, next = reached|d.Set(), next|leads[d]
		}
		for before := grid.DigitSet(0); before != reaching; {
			before = reaching
			for d := range (missing &^ reaching).All() {
				if leads[d]&reaching != 0 {
					reaching |= d.Set()
				}
			}
		}
		if reached != reaching {
			return true
		}
		missing &^= reached
	}
	return false
}

// byDigit makes a finder of a search that looks at one digit alone.
func byDigit(search func(*Finder, grid.Digit) bool) func(*Finder) bool {
	return func(f *Finder) bool { return f.eachDigit(search) }
}

// eachDigit skips the digits about which no advanced technique of one digit can
// prove anything.
func (f *Finder) eachDigit(search func(*Finder, grid.Digit) bool) bool {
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

// A pairing is the houses that have just two places for one digit.
type pairing struct {
	houses   board.Houses // two cells that are a pair in a line and in a box go by the line
	cells    board.Cells
	partners [grid.Cells]board.Cells // of each of the cells
}

func (f *Finder) pairs(d grid.Digit) *pairing {
	if !f.memory.knowsPairs.Has(d) {
		f.findPairs(d)
	}
	return &f.memory.pairs[d]
}

func (f *Finder) findPairs(d grid.Digit) {
	p := &f.memory.pairs[d]
	for c := range p.cells.All() {
		p.partners[c] = board.Cells{}
	}
	p.houses, p.cells = 0, board.Cells{}
	for i := range grid.House(grid.Houses) {
		h := grid.Houses - 1 - i // the lines first
		places := f.In(h, d)
		if places.Len() != 2 {
			continue
		}
		a, b := places.First(), places.Rest().First()
		if !p.partners[a].Has(b) {
			p.partners[a], p.partners[b] = p.partners[a].With(b), p.partners[b].With(a)
			p.houses, p.cells = p.houses|1<<h, p.cells.Or(places)
		}
	}
	f.memory.knowsPairs |= d.Set()
}

// pairLink returns the strong link between a digit's place and its partner.
func (f *Finder) pairLink(d grid.Digit, from, to grid.Cell) link {
	houses := f.pairs(d).houses & board.HousesOf(from) & board.HousesOf(to)
	return link{from: single(from, d), to: single(to, d), kind: InHouse, house: houses.First()}
}

// linkIn returns the strong link in a house that has two places for a digit.
func (f *Finder) linkIn(h grid.House, d grid.Digit) link {
	places := f.In(h, d)
	return link{from: single(places.First(), d), to: node{cells: places.Rest(), digit: d}, kind: InHouse, house: h}
}

// doomed returns the places of a digit that are in no way to put it once in each
// house. An argument about that digit alone can remove no others.
func (f *Finder) doomed(d grid.Digit) board.Cells {
	m := &f.memory
	if m.knowsDoomed.Has(d) {
		return m.doomed[d]
	}
	places := f.Places[d]
	rows := places.Rows()
	var doomed board.Cells
	for open := places.Without(f.truth[d]); open.Any(); {
		c := open.First()
		layout, ok := layOut(places.Without(cellset.Peers(c)).Except(c), rows.Without(rowOf(c)))
		if !ok {
			doomed = doomed.With(c)
		}
		open = open.Except(c).Without(layout)
	}
	m.doomed[d], m.knowsDoomed = doomed, m.knowsDoomed|d.Set()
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
		rest := places.Without(cellset.Peers(c))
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
