package rating

import (
	"math"
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// List the ways to fill two or three base cells. A way fails if it repeats a
// digit in peers, or takes every candidate of an excluder: a cell that sees all
// the base cells, and has no more candidates than there are base cells. A
// candidate of a base cell that is in no other way is false.
//
// There are too many pairs and triplets to try in turn. So the search starts
// from the other base cells, and works out, for all cells at once, which could
// lose a digit beside them. Of those few alignments, the first in the order of
// Sudoku Explainer's scan is taken.

// An alignment is two or three base cells, and the excluders that see them all.
type alignment struct {
	cells     [3]grid.Cell
	n         int
	excluders cellSet
}

// An alignmentSearch looks for the first alignment that eliminates something.
type alignmentSearch struct {
	*marks
	solution  *solution
	excluders cellSet
	first     alignment
	order     int // the place of first in the scan
}

// alignedExclusion finds an exclusion with l.size base cells.
func (r *Rater) alignedExclusion(l *level, _ *scope) bool {
	s := alignmentSearch{marks: &r.marks, solution: &r.solution, order: math.MaxInt}
	_, pairs, triples := r.marks.cellsByCount()
	if l.size == 2 {
		s.excluders = pairs
		s.findPairs()
	} else {
		s.excluders = pairs.Or(triples)
		s.findTriplets()
	}
	al := &s.first
	if al.n == 0 {
		return false
	}
	surviving := al.survivors(&r.marks)
	r.move.begin(l.first)
	for i, c := range al.cells[:al.n] {
		r.move.eliminate(&r.marks.board, cellset.Only(c), fullMask&^surviving[i])
	}
	if r.explain {
		r.move.evidence = Step{Cells: slices.Clone(al.cells[:al.n]), Exclusions: al.exclusions(&r.marks, surviving)}
	}
	return true
}

// findPairs looks for a cell b that has, for each of its digits y but x, an
// excluder {x,y} in sight. Only beside such a cell can another lose x.
func (s *alignmentSearch) findPairs() {
	var seeing [9][9]cellSet // the cells that see an excluder, by its two digits
	for e := s.excluders; e.Any(); e = e.Rest() {
		digits := s.digitsOf(e.First())
		x, y := digits.first(), digits.rest().first()
		seeing[x][y] = seeing[x][y].Or(cellset.Peers(e.First()))
		seeing[y][x] = seeing[x][y]
	}
	for x := range 9 {
		seeing[x][x] = cellset.Everywhere()
		bases := s.empty
		for y := range 9 {
			bases = bases.Without(s.places[y].Without(seeing[x][y]))
		}
		for ; bases.Any(); bases = bases.Rest() {
			s.findPairsAt(bases.First(), x)
		}
	}
}

// findPairsAt tries b beside each cell that would lose x.
func (s *alignmentSearch) findPairsAt(b grid.Cell, x int) {
	near := s.excluders.And(cellset.Peers(b)).And(s.places[x])
	losers := s.places[x].Except(b)
	for digits := s.digitsOf(b); digits != 0; digits = digits.rest() {
		if y := digits.first(); y == x {
			losers = losers.And(cellset.Peers(b))
		} else {
			losers = losers.And(seeingAny(near.And(s.places[y])))
		}
	}
	for ; losers.Any(); losers = losers.Rest() {
		a := losers.First()
		earlier, later := min(a, b), max(a, b)
		s.try(int(later)*grid.Cells+int(earlier), earlier, later)
	}
}

// nearExcluders holds the excluders that one base cell sees.
type nearExcluders struct {
	cells  [20]grid.Cell
	digits [20]mask
	n      int
}

// findTriplets tries each base cell b, and each digit x that a cell might lose
// with its help.
//
// Among the ways that fail is x together with the true digits of the other two
// base cells. So for one of those, b, the true digit is x, or else it is a
// candidate of an excluder whose true digit is x.
//
// The cell that loses x sees each base cell that has x. If it did not, a pair
// exclusion or a naked pair would apply, and their levels come first.
func (s *alignmentSearch) findTriplets() {
	var near nearExcluders
	for bases := s.empty; bases.Any(); bases = bases.Rest() {
		b := bases.First()
		trueDigit := s.solution.digitAt(b)
		lost := bit(trueDigit)
		near.n = 0
		for list := s.excluders.And(cellset.Peers(b)); list.Any(); list = list.Rest() {
			e := list.First()
			near.cells[near.n], near.digits[near.n] = e, s.digitsOf(e)
			near.n++
			lost |= s.digitsOf(e) >> trueDigit & 1 * bit(s.solution.digitAt(e))
		}
		others := seeingTwo(s.excluders.And(cellset.Peers(b))).And(s.empty).Except(b)
		for ; lost != 0; lost = lost.rest() {
			x := lost.first()
			losers := others.And(s.places[x]).Without(s.solution.cells[x])
			if s.digitsOf(b).has(x) {
				losers = losers.And(cellset.Peers(b))
			}
			if !losers.Any() {
				continue
			}
			for cells := s.helpers(b, x, &near, others); cells.Any(); cells = cells.Rest() {
				s.findTripletsAt(b, cells.First(), x, losers)
			}
		}
	}
}

// helpers returns those of the cells that, with b, would have no way left
// beside an x that saw b and all the excluders.
func (s *alignmentSearch) helpers(b grid.Cell, x int, near *nearExcluders, cells cellSet) cellSet {
	for digits := s.digitsOf(b) &^ bit(x); digits != 0 && cells.Any(); digits = digits.rest() {
		y := digits.first()
		var failing [16]cellSet // where a digit fails beside x and y; see lastDigit
		failing[x], failing[y] = cellset.Everywhere(), cellset.Peers(b)
		for i, e := range near.cells[:near.n] {
			z := lastDigit[near.digits[i]&^(bit(x)|bit(y))&fullMask] & 15
			failing[z] = failing[z].Or(cellset.Peers(e))
		}
		var working cellSet
		for z := range s.places {
			working = working.Or(s.places[z].Without(failing[z]))
		}
		cells = cells.Without(working.Without(failing[noDigit]))
	}
	return cells
}

// lastDigit holds the digit of a mask of one, or else one of these.
const (
	noDigit = 9 + iota
	severalDigits
)

var lastDigit = func() (t [fullMask + 1]uint8) {
	for m := range fullMask + 1 {
		t[m] = severalDigits
	}
	t[0] = noDigit
	for d := range uint8(9) {
		t[1<<d] = d
	}
	return t
}()

// findTripletsAt tries b and c beside each of the losers that would lose x.
func (s *alignmentSearch) findTripletsAt(b, c grid.Cell, x int, losers cellSet) {
	losers = losers.Except(c)
	if s.digitsOf(c).has(x) {
		losers = losers.And(cellset.Peers(c))
	}
	if !losers.Any() {
		return
	}
	common := s.excluders.And(cellset.Peers(b)).And(cellset.Peers(c))
	losers = losers.And(seeingTwo(common))
	for ys := s.digitsOf(b); ys != 0 && losers.Any(); ys = ys.rest() {
		y := ys.lowest()
		for zs := s.digitsOf(c) &^ (y & clashMask(b, c)); zs != 0; zs = zs.rest() {
			z := zs.lowest()
			var failing cellSet
			if y == bit(x) {
				failing = cellset.Peers(b)
			}
			if z == bit(x) {
				failing = failing.Or(cellset.Peers(c))
			}
			for list := common; list.Any(); list = list.Rest() {
				if e := list.First(); s.digitsOf(e)&^(bit(x)|y|z) == 0 {
					failing = failing.Or(cellset.Peers(e))
				}
			}
			losers = losers.And(failing)
		}
	}
	for ; losers.Any(); losers = losers.Rest() {
		a := losers.First()
		s.tryTriplet(a, b, c)
		s.tryTriplet(a, c, b)
		s.tryTriplet(b, c, a)
	}
}

// tryTriplet tries a pair with a third cell. Sudoku Explainer's third cell is
// an excluder among the peers of the pair's earlier cell, or else of its later
// one. This does the same.
func (s *alignmentSearch) tryTriplet(a, b, third grid.Cell) {
	earlier, later := min(a, b), max(a, b)
	const places = 2 * len(peerList[0])
	var scanned [places]grid.Cell
	copy(scanned[:], peerList[earlier][:])
	copy(scanned[places/2:], peerList[later][:])
	if place := slices.Index(scanned[:], third); place >= 0 && s.excluders.Has(third) {
		s.try((int(later)*grid.Cells+int(earlier))*places+place, earlier, later, third)
	}
}

// try keeps an alignment if it is the first so far that eliminates something.
// Sudoku Explainer asks for two excluders, even if it needs only one. This does
// the same.
func (s *alignmentSearch) try(order int, cells ...grid.Cell) {
	if order >= s.order {
		return
	}
	al := alignment{n: len(cells), excluders: s.excluders}
	for i, c := range cells {
		al.cells[i], al.excluders = c, al.excluders.And(cellset.Peers(c))
	}
	if al.excluders.Len() < 2 {
		return
	}
	surviving := al.survivors(s.marks)
	for i, c := range cells {
		if surviving[i] != s.digitsOf(c) {
			s.first, s.order = al, order
		}
	}
}

// seeingAny returns the cells that see at least one of the given ones.
func seeingAny(cells cellSet) (once cellSet) {
	for ; cells.Any(); cells = cells.Rest() {
		once = once.Or(cellset.Peers(cells.First()))
	}
	return once
}

// seeingTwo returns the cells that see at least two of the given ones.
func seeingTwo(cells cellSet) (twice cellSet) {
	var once cellSet
	for ; cells.Any(); cells = cells.Rest() {
		p := cellset.Peers(cells.First())
		once, twice = once.Or(p), twice.Or(once.And(p))
	}
	return twice
}

// survivors returns the digits of each base cell that are in a way that works.
func (al *alignment) survivors(m *marks) (surviving [3]mask) {
	a, b, c := al.cells[0], al.cells[1], al.cells[2]
	ab := clashMask(a, b)
	// A pair is a triplet whose third cell holds a tenth digit, and sees nothing.
	thirds, ac, bc := fullMask+1, mask(0), mask(0)
	if al.n == 3 {
		thirds, ac, bc = m.digitsOf(c), clashMask(a, c), clashMask(b, c)
	}
	for ; thirds != 0; thirds = thirds.rest() {
		z := thirds.lowest()
		for seconds := m.digitsOf(b) &^ (z & bc); seconds != 0; seconds = seconds.rest() {
			y := seconds.lowest()
			firsts := m.digitsOf(a) &^ (y&ab | z&ac)
			for e := al.excluders; e.Any(); e = e.Rest() {
				firsts &^= emptying[m.digitsOf(e.First())&^(y|z)&fullMask]
			}
			if firsts != 0 {
				surviving[0], surviving[1], surviving[2] = surviving[0]|firsts, surviving[1]|y, surviving[2]|z
			}
		}
	}
	return surviving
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

// exclusions lists the ways that hold a digit that does not survive.
func (al *alignment) exclusions(m *marks, surviving [3]mask) (all []Exclusion) {
	var fill func(way []grid.Digit, eliminated bool)
	fill = func(way []grid.Digit, eliminated bool) {
		i := len(way)
		if i < al.n {
			for d := range grid.DigitSet(m.digitsOf(al.cells[i])).All() {
				fill(append(way[:i:i], d), eliminated || !grid.DigitSet(surviving[i]).Has(d))
			}
		} else if eliminated {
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
	for m.digitsOf(s.First())&^taken != 0 {
		s = s.Rest()
	}
	return Exclusion{Digits: way, Emptied: s.First()}
}
