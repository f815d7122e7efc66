package catalog

import (
	"math/bits"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/puzzle"
)

// A memory holds what earlier searches learned, for as long as it stays true. A solving
// path changes little from turn to turn, and need not search everywhere again.
type memory struct {
	geometry *board.Geometry // of the board that it is about
	places   board.Marks     // likewise

	// The houses and the digits in which a technique is known to have no step.
	exhaustedHouses [HiddenQuad + 1]board.Houses
	exhaustedCoqs   board.Houses // no Sue de Coq lies in two of these
	exhaustedDigits [puzzle.MaxSide + 1][Count]bool

	doomed       [puzzle.MaxSide + 1]board.Cells // see [Finder.doomed]
	knowsDoomed  puzzle.DigitSet
	surveys      [puzzle.MaxSide + 1]survey // see [Finder.survey]
	knowsSurveys puzzle.DigitSet
	pairs        [puzzle.MaxSide + 1]pairing // see [Finder.pairs]
	knowsPairs   puzzle.DigitSet
	setHouses    board.Houses // see [Finder.housesWithSets]
	knowsSets    board.Houses

	hasSets  bool // Finder.sets is of this board
	hasGraph bool // and so is Finder.graph
}

// update forgets what may no longer hold on the board.
func (f *Finder) update() {
	m := &f.memory
	var digits puzzle.DigitSet
	var houses board.Houses
	var cells board.Cells
	for d := range (m.places.Digits() | f.Places.Digits()).All() {
		if differ := m.places.Of(d).Xor(f.Places.Of(d)); differ.Any() {
			digits, cells = digits|d.Set(), cells.Or(differ)
			m.places.Set(d, f.Places.Of(d))
		}
	}
	f.bivalue = f.bivalue.Without(cells)
	for c := range cells.All() {
		houses |= f.HousesOf(c)
		if f.Digits[c].Len() == 2 {
			f.bivalue = f.bivalue.With(c)
		}
	}
	if len(f.Cages()) > 0 {
		f.sums.update(&f.Board, cells)
	}
	if m.geometry != f.Geometry {
		m.geometry, houses, digits = f.Geometry, ^board.Houses(0), everyDigit
	}
	if digits == 0 {
		return
	}
	for t := range m.exhaustedHouses {
		m.exhaustedHouses[t] &^= houses
	}
	for d := range digits.All() {
		m.exhaustedDigits[d] = [Count]bool{}
	}
	m.exhaustedCoqs &^= houses
	m.knowsDoomed &^= digits
	m.knowsSurveys &^= digits
	m.knowsPairs &^= digits
	m.knowsSets &^= houses
	f.sets.known &^= houses
	m.hasSets, m.hasGraph = false, false
}

// byHouse makes a finder of a search for sets in one house.
func byHouse(search func(*Finder, puzzle.House) bool) func(*Finder) bool {
	return func(f *Finder) bool { return f.eachHouse(search) }
}

func (f *Finder) eachHouse(search func(*Finder, puzzle.House) bool) bool {
	exhausted := &f.memory.exhaustedHouses[f.technique]
	houses := f.AllHouses
	if f.goal == firstMove && f.solved {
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
	for h := range (f.AllHouses &^ m.knowsSets).All() {
		m.setHouses &^= 1 << h
		if f.hasUsefulSet(h) {
			m.setHouses |= 1 << h
		}
	}
	m.knowsSets = f.AllHouses
	return m.setHouses
}

// hasUsefulSet reports whether a house has a candidate that is in no way to fill it.
// Let each digit lead to the candidates of the cell where it belongs. A candidate is
// in some way just if it leads back to the true digit of its cell.
func (f *Finder) hasUsefulSet(h puzzle.House) bool {
	const fewestCells = 4 // with fewer, a set leaves a single
	cells := f.Empty.And(f.HouseSet(h))
	if cells.Len() < fewestCells {
		return false
	}
	var leads [puzzle.MaxSide + 1]puzzle.DigitSet
	var missing puzzle.DigitSet
	for c := range cells.All() {
		leads[f.solution[c]] = f.Digits[c]
		missing |= f.Digits[c]
	}
	for missing != 0 {
		var reached, reaching puzzle.DigitSet = 0, missing & -missing
		for next := reaching; next != 0; next &^= reached {
			d := board.Lowest(next)
			reached, next = reached|d.Set(), next|leads[d]
		}
		for before := puzzle.DigitSet(0); before != reaching; {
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
func byDigit(search func(*Finder, puzzle.Digit) bool) func(*Finder) bool {
	return func(f *Finder) bool { return f.eachDigit(search) }
}

// eachDigit skips the digits about which no advanced technique of one digit can
// prove anything.
func (f *Finder) eachDigit(search func(*Finder, puzzle.Digit) bool) bool {
	for d := range f.AllDigits.All() {
		exhausted := &f.memory.exhaustedDigits[d][f.technique]
		if *exhausted {
			continue
		}
		if (f.technique.Basic() || f.doomed(d).Any()) && search(f, d) {
			return true
		}
		*exhausted = f.goal == firstMove
	}
	return false
}

// A survey sorts the houses by the places that they have for one digit.
type survey struct {
	several   board.Houses // two or more
	two       board.Houses
	confining board.Houses                   // several, which all lie in another house too
	shared    [puzzle.MaxHouses]board.Houses // of each that has places: the houses that hold them all
}

func (f *Finder) survey(d puzzle.Digit) *survey {
	if !f.memory.knowsSurveys.Has(d) {
		f.makeSurvey(d)
	}
	return &f.memory.surveys[d]
}

func (f *Finder) makeSurvey(d puzzle.Digit) {
	s := &f.memory.surveys[d]
	for h := range f.Houses() {
		s.shared[h] = f.AllHouses
	}
	var once, twice, thrice, confining board.Houses
	for c := range f.Places.Of(d).All() {
		houses := f.HousesOf(c)
		once, twice, thrice = once|houses, twice|once&houses, thrice|twice&houses
		for h := range houses.All() {
			s.shared[h%puzzle.MaxHouses] &= houses
		}
	}
	for h, shared := range s.shared[:f.Houses()] {
		confining |= min(shared&(shared-1), 1) << h
	}
	s.several, s.two, s.confining = twice, twice&^thrice, confining&twice
	f.memory.knowsSurveys |= d.Set()
}

// A pairing is the houses that have just two places for one digit.
type pairing struct {
	houses   board.Houses // two cells that are a pair in a line and in another house go by the line
	cells    board.Cells
	partners [puzzle.MaxCells]board.Cells // of each of the cells
}

func (f *Finder) pairs(d puzzle.Digit) *pairing {
	if !f.memory.knowsPairs.Has(d) {
		f.findPairs(d)
	}
	return &f.memory.pairs[d]
}

func (f *Finder) findPairs(d puzzle.Digit) {
	p, two := &f.memory.pairs[d], f.survey(d).two
	for c := range p.cells.All() {
		p.partners[c] = board.Cells{}
	}
	p.houses, p.cells = 0, board.Cells{}
	for _, houses := range [...]board.Houses{two & f.Lines, two &^ f.Lines} {
		for h := range houses.All() {
			places := f.In(h, d)
			a, b := places.First(), places.Rest().First()
			if !p.partners[a].Has(b) {
				p.partners[a], p.partners[b] = p.partners[a].With(b), p.partners[b].With(a)
				p.houses, p.cells = p.houses|1<<h, p.cells.Or(places)
			}
		}
	}
	f.memory.knowsPairs |= d.Set()
}

// pairLink returns the strong link between a digit's place and its partner.
func (f *Finder) pairLink(d puzzle.Digit, from, to puzzle.Cell) link {
	houses := f.pairs(d).houses & f.HousesOf(from) & f.HousesOf(to)
	return link{from: single(from, d), to: single(to, d), kind: InHouse, house: houses.First()}
}

// doomed returns the places of a digit that are in no way to put it once in each
// house. An argument about that digit alone can remove no others. Where the search
// for a way grows too long, the place is counted in.
func (f *Finder) doomed(d puzzle.Digit) board.Cells {
	const mostLayouts = 2000
	m := &f.memory
	if m.knowsDoomed.Has(d) {
		return m.doomed[d]
	}
	places := f.Places.Of(d)
	// A place in each row makes one in each column and box, but not in a further house.
	houses := f.Touched(places) &^ f.Boxes &^ f.Columns
	var doomed board.Cells
	for open := places.Without(f.truth.Of(d)); open.Any(); {
		c, tries := open.First(), mostLayouts
		layout, ok := f.layOut(places.Without(f.Peers(c)).Except(c), houses&^f.HousesOf(c), &tries)
		if !ok {
			doomed = doomed.With(c)
		}
		open = open.Except(c).Without(layout)
	}
	m.doomed[d], m.knowsDoomed = doomed, m.knowsDoomed|d.Set()
	return doomed
}

// layOut picks a place in each of the houses, from the last, so that no two see each other.
func (f *Finder) layOut(places board.Cells, houses board.Houses, tries *int) (layout board.Cells, ok bool) {
	if houses == 0 {
		return layout, true
	}
	for c := range places.And(f.HouseSet(puzzle.House(bits.Len64(uint64(houses)) - 1))).All() {
		if *tries == 0 {
			break
		}
		*tries--
		if layout, ok := f.layOut(places.Without(f.Peers(c)), houses&^f.HousesOf(c), tries); ok {
			return layout.With(c), true
		}
	}
	return layout, false
}

// A choice is the search for some of up to sixteen items, each a set of up to
// sixteen things, that have few things between them. Bit i of a mask stands for item i,
// or for thing i.
type choice struct {
	items [puzzle.MaxSide]uint16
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
func (f *Finder) cellsAt(h puzzle.House, mask uint16) (cells board.Cells) {
	all := f.HouseCells(h)
	for ; mask != 0; mask &= mask - 1 {
		cells = cells.With(all[bits.TrailingZeros16(mask)])
	}
	return cells
}

// extended returns a list with one more item, which is as an earlier use left it.
// Large items are cleared at less cost than they are made anew.
func extended[T any](list []T) []T { return slices.Grow(list, 1)[:len(list)+1] }
