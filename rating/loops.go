package rating

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// Take a loop of empty cells, with one odd and one even cell in each house that
// it touches. If they all held a or b, exchanging the two would give a second
// solution. So one of the loop's other candidates, its surplus, is true.

// A variant is one of the four types of a uniqueness step.
type variant struct {
	number int
	bonus  Score // what it adds to the score
}

// A loopSearch walks the loops of one pair of digits, depth first.
type loopSearch struct {
	*Rater
	pairs, triples cellSet // the cells with two candidates, and with three
	pair           mask
	holders        cellSet // the cells with both digits
	core           cellSet // the holders that could be on a loop
	cells          [18]grid.Cell
	length         int
	onLoop         cellSet
	houses         [2]uint32  // those of the even cells, and of the odd ones
	barred         [2]cellSet // the cells of those houses
	judged         cellSet    // the loop last judged: each is walked several ways
	closed         bool       // a loop through the start was found
	missed         bool       // a loop through the start may have been missed
	best           loopRank
}

// loopFreePairs remembers the pairs of digits that had no loop.
type loopFreePairs struct {
	board board   // the position when they were last searched
	pairs [9]mask // the higher digits, by the lower one
}

// A loopRank orders the steps of loops. The value is the score before rounding:
// Sudoku Explainer compares scores as floats, so rounding errors break some
// ties. This does the same.
type loopRank struct {
	value   float64
	variant int
}

func (a loopRank) less(b loopRank) bool {
	return a.value < b.value || a.value == b.value && a.variant < b.variant
}

func (r *Rater) uniqueLoop(*level, *scope) bool {
	s := loopSearch{Rater: r, best: loopRank{value: MaxScore.Float()}}
	_, pairs, triples := r.marks.cellsByCount()
	s.pairs, s.triples = pairs, triples
	changed := r.loopFree.board.changedCells(&r.board)
	var cores [9][9]cellSet // by the two digits
	var known, looped [9]mask
	for starts := pairs; starts.any(); starts = starts.rest() {
		c := starts.first()
		s.pair = r.marks.digitsOf(c)
		a, b := s.pair.first(), s.pair.rest().first()
		s.holders = r.marks.places[a].and(r.marks.places[b])
		if !known[a].has(b) {
			known[a] |= bit(b)
			if !r.loopFree.pairs[a].has(b) || changed.meets(r.loopFree.board.places[a].and(r.loopFree.board.places[b])) {
				cores[a][b] = s.holders
			}
		}
		if !cores[a][b].has(c) {
			continue
		}
		s.core = loopCore(cores[a][b])
		if !s.core.and(pairs).rest().any() {
			// With one plain cell, a loop has the same one surplus in all the others.
			s.core = loopCore(s.core.and(pairs.or(triples)))
		}
		s.missed, s.closed = false, false
		if s.core.has(c) {
			s.walk(c, noHouseKind, walkState{spare: 2})
		}
		if s.closed {
			looped[a] |= bit(b)
		}
		cores[a][b] = s.core
		if !s.missed {
			cores[a][b] = s.core.without(oneCell[c])
		}
	}
	r.loopFree.board = r.board
	for a := range known {
		r.loopFree.pairs[a] = known[a] &^ looped[a]
	}
	return s.best.variant != 0
}

// loopCore drops cells that are alone in a house, until none is.
func loopCore(cells cellSet) cellSet {
	for cells.len() >= 4 {
		before := cells
		for s := cells; s.any(); s = s.rest() {
			if c := s.first(); aloneInAHouse(c, cells) {
				cells = cells.without(oneCell[c])
			}
		}
		if cells == before {
			return cells
		}
	}
	return cellSet{}
}

// noHouseKind stands for the kind of house by which a walk came to its start.
const noHouseKind = -1

// A walkState is what a walk hands on to its next cell.
type walkState struct {
	spare   int     // how many more cells may have any surplus
	carried mask    // the surplus on the loop
	tried   cellSet // the holders that have been tried as the next cell, on the way here
}

// walk adds c to the loop, having come by a house of the given kind, and tries
// each way on.
func (s *loopSearch) walk(c grid.Cell, cameBy int, w walkState) {
	parity := s.length & 1
	s.cells[s.length] = c
	s.length++
	s.onLoop = s.onLoop.xor(oneCell[c])
	s.houses[parity] ^= houseBits[c]
	barredBefore := s.barred[parity]
	s.barred[parity] = barredBefore.or(peers[c]).or(oneCell[c])

	if s.houses[0] == s.houses[1] {
		s.close(c, cameBy)
	} else if s.canClose(w) {
		s.walkOn(c, cameBy, w)
	}

	s.barred[parity] = barredBefore
	s.houses[parity] ^= houseBits[c]
	s.onLoop = s.onLoop.xor(oneCell[c])
	s.length--
}

// canClose reports whether each house with one cell of the loop can get a second.
func (s *loopSearch) canClose(w walkState) bool {
	free := s.core
	if w.spare <= 0 {
		free = free.and(s.withSurplus(w.carried))
	}
	for parity := range s.houses {
		allowed := free.without(s.barred[parity])
		for open := s.houses[1-parity] &^ s.houses[parity]; open != 0; open &= open - 1 {
			if !allowed.meets(houseSet[uint8(bits.TrailingZeros32(open))]) {
				return false
			}
		}
	}
	return true
}

// withSurplus returns cells that would leave the surplus on the loop as it is,
// if that is one digit, and otherwise those with none.
func (s *loopSearch) withSurplus(carried mask) cellSet {
	if carried.len() > 1 {
		return s.pairs
	}
	return s.pairs.or(s.triples.and(s.marks.places[carried.first()]))
}

// close judges the loop if its last cell, c, leads back to the start.
func (s *loopSearch) close(c grid.Cell, cameBy int) {
	for kind, h := range &housesOf[c] {
		if kind != cameBy && houseSet[h].has(s.cells[0]) {
			s.closed = true
			s.judge()
		}
	}
}

// walkOn tries each cell that can follow c. Cells with a surplus are allowed
// while there are spare ones, or while the surplus seen is one digit.
//
// Beside the surplus on the loop, Sudoku Explainer counts as seen that of the
// cells that it tried and left again, and so misses some loops of type 2. This
// does the same.
func (s *loopSearch) walkOn(c grid.Cell, cameBy int, w walkState) {
	allowed := s.core.without(s.barred[s.length&1])
	for kind, h := range &housesOf[c] {
		if kind == cameBy {
			continue
		}
		inHouse := s.holders.and(houseSet[h]).without(s.onLoop)
		for rest := inHouse.and(allowed); rest.any(); rest = rest.rest() {
			next := rest.first()
			on, surplus := w, s.marks.digitsOf(next)&^s.pair
			on.tried = w.tried.or(inHouse.and(cellsUpTo[next]))
			on.carried |= surplus
			switch {
			case surplus == 0:
				s.walk(next, kind, on)
			case w.spare <= 0 && on.carried.len() > 1:
			case w.spare > 0 || s.marks.digitsAmong(on.tried)&^s.pair == on.carried:
				on.spare--
				s.walk(next, kind, on)
			default:
				s.missed = true
			}
		}
		w.tried = w.tried.or(inHouse)
	}
}

// judge tries each type of step on a closed loop.
func (s *loopSearch) judge() {
	if s.onLoop == s.judged {
		return
	}
	s.judged = s.onLoop
	var roof cellSet // the cells with a surplus
	var surplus mask
	for _, c := range s.cells[:s.length] {
		if extra := s.marks.digitsOf(c) &^ s.pair; extra != 0 {
			roof, surplus = roof.or(oneCell[c]), surplus|extra
		}
	}
	switch {
	case roof.len() == 1:
		s.offer(variant{number: 1}, roof, s.pair)
	case surplus.len() == 1:
		s.offer(variant{number: 2}, commonPeers(roof), surplus)
	}
	if roof.len() != 2 {
		return
	}
	shared := houseBits[roof.first()] & houseBits[roof.rest().first()]
	for n := surplus.len(); n >= 2 && n <= 4; n++ {
		for _, h := range &housesOf[roof.first()] {
			if shared>>h&1 != 0 {
				s.nakedRoof(h, roof, surplus, n)
				s.hiddenRoof(h, roof, surplus, n)
			}
		}
	}
	s.lockedRoof(roof)
}

// nakedRoof is type 3: one of the two roof cells holds a surplus digit, so
// together they are one cell of a naked set of n.
func (s *loopSearch) nakedRoof(h grid.House, roof cellSet, surplus mask, n int) {
	if s.marks.emptyIn(h) < 2*n {
		return
	}
	a, b := roof.first(), roof.rest().first()
	cells, at := s.marks.cellsOf(h), placeIn(h, a)
	cells[at], cells[placeIn(h, b)] = surplus, 0
	var buffer [8]set
	for _, set := range cells.sets(buffer[:0], n) {
		others := cellsAt(h, set.members).without(roof)
		shown := s.marks.digitsAmong(others) | surplus&s.marks.digitsOf(a)&s.marks.digitsOf(b)
		if !set.members.has(at) || shown != set.options {
			continue
		}
		if s.offer(variant{number: 3, bonus: Score(n - 1)}, houseSet[h].without(others.or(roof)), set.options) {
			s.describeSet(h, others, set.options, false)
		}
	}
}

// hiddenRoof is the other type 3: at most one of the two roof cells holds a
// digit of the pair, so together they are one place of a hidden set of n.
func (s *loopSearch) hiddenRoof(h grid.House, roof cellSet, surplus mask, n int) {
	if s.marks.emptyIn(h) <= 2*n {
		return
	}
	digits := *s.marks.digitsIn(h)
	for d := range digits {
		digits[d] &^= bit(placeIn(h, roof.first()))
		if surplus.has(d) {
			digits[d] = 0
		}
	}
	// Both are in the set, even if one of them has no place but the roof.
	a, b := s.pair.first(), s.pair.rest().first()
	digits[a], digits[b] = digits[a]|digits[b], digits[a]|digits[b]
	var buffer [8]set
	for _, set := range digits.sets(buffer[:0], n) {
		others := cellsAt(h, set.options).without(roof)
		if set.members&s.pair != s.pair {
			continue
		}
		if s.offer(variant{number: 3, bonus: Score(n - 2)}, others, fullMask&^set.members) {
			s.describeSet(h, others, set.members, true)
		}
	}
}

// lockedRoof is type 4: one digit of the pair must stand in a roof cell, so the
// other one cannot.
func (s *loopSearch) lockedRoof(roof cellSet) {
	for digits := s.pair; digits != 0; digits = digits.rest() {
		d := digits.first()
		for _, h := range &housesOf[roof.first()] {
			if s.marks.places[d].and(houseSet[h]) == roof && s.offer(variant{number: 4}, roof, s.pair&^bit(d)) {
				s.describeSet(h, roof, bit(d), false)
			}
		}
	}
}

// loopScores holds the base score by the number of cells. Sudoku Explainer
// jumps from 4.7 to 5.0 at ten cells, and stays there. This does the same.
var loopScores = [...]Score{4: 45, 6: 46, 8: 47, longLoop: 50}

const longLoop = 10

// offer makes the move that eliminates the digits from the cells, if it removes
// anything and is the best so far.
func (s *loopSearch) offer(v variant, cells cellSet, digits mask) bool {
	base := loopScores[min(s.length, longLoop)]
	// The conversion keeps the product and the sum from being fused.
	rank := loopRank{value: base.Float() + float64(float64(v.bonus)*0.1), variant: v.number}
	if !rank.less(s.best) || s.marks.digitsAmong(cells)&digits == 0 {
		return false
	}
	s.best = rank
	if s.length == 4 {
		s.move.begin(UniqueRectangle)
	} else {
		s.move.begin(UniqueLoop)
	}
	s.move.score = base + v.bonus
	s.move.eliminate(&s.marks.board, cells, digits)
	if s.explain {
		var surplus move
		surplus.eliminate(&s.marks.board, s.onLoop, fullMask&^s.pair)
		s.move.evidence = Step{
			Cells:   append([]grid.Cell(nil), s.cells[:s.length]...),
			Digits:  grid.DigitSet(s.pair),
			Variant: v.number,
			Surplus: exportAll(surplus.removals),
		}
	}
	return true
}

// describeSet adds the second pattern of a uniqueness step to its evidence.
func (r *Rater) describeSet(h grid.House, cells cellSet, digits mask, hidden bool) {
	if r.explain {
		r.move.evidence.Houses = []grid.House{h}
		r.move.evidence.Set = Set{Cells: cells.list(), Digits: grid.DigitSet(digits), Hidden: hidden}
	}
}
