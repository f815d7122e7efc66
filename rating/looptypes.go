package rating

import (
	"example.com/ninefold/solver/grid"
)

// What a loop eliminates depends on its roof: the cells that have a surplus.

// A variant is one of the four types of a uniqueness step.
type variant struct {
	number int
	bonus  Score // what it adds to the score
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
			roof, surplus = roof.With(c), surplus|extra
		}
	}
	switch {
	case roof.Len() == 1:
		s.offer(variant{number: 1}, roof, s.pair)
	case surplus.len() == 1:
		s.offer(variant{number: 2}, roof.Seen(), surplus)
	}
	if roof.Len() != 2 {
		return
	}
	shared := houseBits[roof.First()] & houseBits[roof.Rest().First()]
	for n := surplus.len(); n >= 2 && n <= 4; n++ {
		for _, h := range &housesOf[roof.First()] {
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
	a, b := roof.First(), roof.Rest().First()
	cells, at := s.marks.cellsOf(h), placeIn(h, a)
	cells[at], cells[placeIn(h, b)] = surplus, 0
	var buffer [8]set
	for _, set := range cells.sets(buffer[:0], n) {
		others := cellsAt(h, set.members).Without(roof)
		shown := s.marks.digitsAmong(others) | surplus&s.marks.digitsOf(a)&s.marks.digitsOf(b)
		if !set.members.has(at) || shown != set.options {
			continue
		}
		if s.offer(variant{number: 3, bonus: Score(n - 1)}, houseSet[h].Without(others.Or(roof)), set.options) {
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
		digits[d] &^= bit(placeIn(h, roof.First()))
		if surplus.has(d) {
			digits[d] = 0
		}
	}
	// Both are in the set, even if one of them has no place but the roof.
	a, b := s.pair.first(), s.pair.rest().first()
	digits[a], digits[b] = digits[a]|digits[b], digits[a]|digits[b]
	var buffer [8]set
	for _, set := range digits.sets(buffer[:0], n) {
		others := cellsAt(h, set.options).Without(roof)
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
		for _, h := range &housesOf[roof.First()] {
			if s.marks.places[d].And(houseSet[h]) == roof && s.offer(variant{number: 4}, roof, s.pair&^bit(d)) {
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
		r.move.evidence.Set = Set{Cells: cells.List(), Digits: grid.DigitSet(digits), Hidden: hidden}
	}
}
