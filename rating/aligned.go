package rating

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// List the ways to fill two or three base cells. A way fails if it repeats a
// digit in peers, or takes every candidate of an excluder: a cell that sees all
// the base cells, and has no more candidates than there are base cells. A
// candidate of a base cell that is in no other way is false.

// An alignment is two or three base cells, and the excluders that see them all.
type alignment struct {
	cells     [3]grid.Cell
	n         int
	excluders cellSet
}

// alignedExclusion finds an exclusion with l.size base cells. It must involve a
// cell that has changed since there last was none.
func (r *Rater) alignedExclusion(l *level, _ *scope) bool {
	t, n, searched := l.first, l.size, &r.unaligned[l.size-2]
	_, excluders, triples := r.marks.cellsByCount()
	if n == 3 {
		excluders = excluders.or(triples)
	}
	changed := r.board.changedCells(searched).and(r.board.empty)
	var earlier cellSet
	for later := r.marks.empty; later.any(); later = later.rest() {
		b := later.first()
		near := excluders.and(peers[b])
		firsts := earlier.and(seeingTwo(near))
		if n == 2 && firsts.any() {
			firsts = firsts.and(r.threats(b, near))
		}
		for ; firsts.any(); firsts = firsts.rest() {
			a := firsts.first()
			common, thirds := near.and(peers[a]), excluders
			fresh := changed.meets(common.or(oneCell[a]).or(oneCell[b]))
			if !fresh {
				thirds = thirds.and(changed)
			}
			if n == 2 && fresh && r.exclude(t, &alignment{[3]grid.Cell{a, b}, n, common}) ||
				n == 3 && r.thirdCell(t, a, b, common, thirds) {
				return true
			}
		}
		earlier = earlier.or(oneCell[b])
	}
	*searched = r.board
	return false
}

// threats returns the cells that can make a pair with b in which one of the
// excluders plays a part: it has a digit of each.
func (r *Rater) threats(b grid.Cell, excluders cellSet) (cells cellSet) {
	for ; excluders.any(); excluders = excluders.rest() {
		e := excluders.first()
		var holders cellSet
		for shared := r.marks.digitsOf(e) & r.marks.digitsOf(b); shared != 0; shared = shared.rest() {
			holders = holders.or(r.marks.places[(r.marks.digitsOf(e) &^ bit(shared.first())).first()])
		}
		cells = cells.or(holders.and(peers[e]))
	}
	return cells
}

// sharedCells returns the cells of the first house that a and b share, if any.
func sharedCells(a, b grid.Cell) cellSet {
	return houseSet[uint8(bits.TrailingZeros32(houseBits[a]&houseBits[b]))]
}

// seeingTwo returns the cells that see at least two of the given ones.
func seeingTwo(cells cellSet) (twice cellSet) {
	var once cellSet
	for ; cells.any(); cells = cells.rest() {
		p := peers[cells.first()]
		once, twice = once.or(p), twice.or(once.and(p))
	}
	return twice
}

// thirdCell tries each of the thirds as a base cell beside a and b, whose
// common excluders are given.
func (r *Rater) thirdCell(t Technique, a, b grid.Cell, common, thirds cellSet) bool {
	if house := sharedCells(a, b); !common.without(house).any() {
		thirds = thirds.without(house)
	}
	thirds = thirds.and(peers[a].or(peers[b])).without(oneCell[a].or(oneCell[b]))
	if thirds.any() {
		thirds = thirds.and(seeingTwo(common))
	}
	var buffer [20]grid.Cell
	for _, base := range [...]grid.Cell{a, b} {
		if !thirds.any() {
			break
		}
		for _, c := range inPeerOrder(buffer[:0], base, thirds) {
			if r.exclude(t, &alignment{[3]grid.Cell{a, b, c}, 3, common.and(peers[c])}) {
				return true
			}
		}
		thirds = thirds.without(peers[base])
	}
	return false
}

// exclude makes the move of an alignment, if it has one.
func (r *Rater) exclude(t Technique, al *alignment) bool {
	m := &r.marks
	var digits mask
	houses := ^uint32(0)
	for _, c := range al.cells[:al.n] {
		digits, houses = digits|m.digitsOf(c), houses&houseBits[c]
	}
	var buffer [20]mask
	excluders := buffer[:0]
	for s := al.excluders; s.any(); s = s.rest() {
		if c := s.first(); m.digitsOf(c)&^digits == 0 {
			excluders, houses = append(excluders, m.digitsOf(c)), houses&houseBits[c]
		}
	}
	// Within one house, the sets have already found all that there is.
	if houses != 0 || len(excluders) == 0 {
		return false
	}
	alive := al.survivors(m, excluders)
	r.move.begin(t)
	for i, c := range al.cells[:al.n] {
		r.move.eliminate(&m.board, oneCell[c], m.digitsOf(c)&^alive[i])
	}
	if len(r.move.removals) == 0 {
		return false
	}
	if r.explain {
		r.move.evidence = Step{Cells: append([]grid.Cell(nil), al.cells[:al.n]...), Exclusions: al.exclusions(m, alive)}
	}
	return true
}

// survivors returns the digits of each base cell that are in a way that works.
func (al *alignment) survivors(m *marks, excluders []mask) (alive [3]mask) {
	a, b, c := al.cells[0], al.cells[1], al.cells[2]
	ab := clashMask(a, b)
	// A pair is a triplet whose third cell holds a tenth digit, and sees nothing.
	thirds, ac, bc := fullMask+1, mask(0), mask(0)
	if al.n == 3 {
		thirds, ac, bc = m.digitsOf(c), clashMask(a, c), clashMask(b, c)
	}
	for ; thirds != 0; thirds = thirds.rest() {
		z := thirds & -thirds
		for seconds := m.digitsOf(b) &^ (z & bc); seconds != 0; seconds = seconds.rest() {
			y := seconds & -seconds
			firsts := m.digitsOf(a) &^ (y&ab | z&ac)
			for _, e := range excluders {
				firsts &^= emptying[e&^(y|z)&fullMask]
			}
			if firsts != 0 {
				alive[0], alive[1], alive[2] = alive[0]|firsts, alive[1]|y, alive[2]|z
			}
		}
	}
	return alive
}

// emptying holds, for what is left of an excluder, the digits that would leave
// it with nothing.
var emptying = func() (t [fullMask + 1]mask) {
	t[0] = fullMask
	for d := range 9 {
		t[bit(d)] = bit(d)
	}
	return t
}()

// clashMask returns the digits that two cells cannot both hold.
func clashMask(a, b grid.Cell) mask {
	if houseBits[a]&houseBits[b] != 0 {
		return fullMask
	}
	return 0
}

// exclusions lists the ways that hold a digit that is not alive.
func (al *alignment) exclusions(m *marks, alive [3]mask) (all []Exclusion) {
	var fill func(way []grid.Digit, doomed bool)
	fill = func(way []grid.Digit, doomed bool) {
		i := len(way)
		if i < al.n {
			for d := range grid.DigitSet(m.digitsOf(al.cells[i])).All() {
				fill(append(way[:i:i], d), doomed || !grid.DigitSet(alive[i]).Has(d))
			}
		} else if doomed {
			all = append(all, al.failure(m, way))
		}
	}
	fill(nil, false)
	return all
}

// failure says why a way fails.
func (al *alignment) failure(m *marks, way []grid.Digit) Exclusion {
	var taken mask
	for i, d := range way {
		taken |= mask(d.Set())
		for j := range i {
			if way[j] == d && al.cells[i].Sees(al.cells[j]) {
				return Exclusion{Digits: way, Repeats: true}
			}
		}
	}
	s := al.excluders
	for m.digitsOf(s.first())&^taken != 0 {
		s = s.rest()
	}
	return Exclusion{Digits: way, Emptied: s.first()}
}
