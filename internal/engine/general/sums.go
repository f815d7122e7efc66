package general

import (
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

// A sum says that the digits of some cells, less those of others, make a total.
//
// A digit that is taken away is read backwards, from the highest, so that all terms
// add. The total counts digits from 0.
type sum struct {
	set          CellSet
	terms        [puzzle.MaxSide]Cell // first those that are added
	count, added int
	total        int
	isCage       bool // all terms are added, and all differ
}

func (e *Engine) hasStaleSums() bool { return len(e.sums) > 0 && e.changed.Or(e.staleSums).Any() }

// reviseSums looks at the sums that have a changed cell, until there is a single.
func (e *Engine) reviseSums() {
	e.collectStaleSums()
	for tail := e.tail; e.staleSums.Any() && e.hidden == 0 && e.broken == 0; {
		first := e.staleSums.First()
		for i := int(first); i < len(e.sums); i += puzzle.MaxCells {
			if s := &e.sums[i]; s.isCage && !e.reviseCage(s) || !s.isCage && !e.reviseBounds(s) {
				e.broken = 1
			}
		}
		if e.tail != tail {
			return // The sum stays stale, so its last digits are always checked.
		}
		// A second look at the same sum would seldom find more.
		e.collectStaleSums()
		e.staleSums.Remove(first)
	}
}

func (e *Engine) collectStaleSums() {
	stale := e.staleSums
	for c := range e.changed.All() {
		stale = stale.Or(e.sumsOf[c])
	}
	e.changed, e.staleSums = CellSet{}, stale
}

// reviseBounds keeps the candidates with which the other terms can reach the total.
// It is exact where just two terms have a choice. It reports false at a contradiction.
func (e *Engine) reviseBounds(s *sum) bool {
	var terms [puzzle.MaxSide]uint16
	var open uint16 // the terms that have a choice
	least, most, widest := 0, 0, 0
	for i, c := range s.terms[:s.count] {
		digits := e.asTerm(s, i, e.candidates[c])
		low, high := lowest(digits), highest(digits)
		terms[i], least, most, widest = digits, least+low, most+high, max(widest, high-low)
		open |= uint16(oneIf(low != high)) << i
	}
	// A term may stand this far above its lowest digit, and below its highest.
	above, below := s.total-least, most-s.total
	second := open & (open - 1)
	switch {
	case above < 0 || below < 0:
		return false
	case second != 0 && second&(second-1) == 0:
		a, b := &terms[lowest(open)], &terms[lowest(second)]
		total := above + lowest(*a) + lowest(*b)
		*a, *b = *a&partners(*b, total), *b&partners(*a, total)
	case widest <= min(above, below):
		return true
	default:
		for i, digits := range terms[:s.count] {
			terms[i] &= uint16(2<<min(lowest(digits)+above, 15) - 1<<max(highest(digits)-below, 0))
		}
	}
	for ; open != 0; open &= open - 1 {
		i := lowest(open)
		e.remove(s.terms[i], ^e.asTerm(s, i, terms[i]))
	}
	return true
}

// asTerm turns a cell's digits into the values of a term, and back.
func (l *layout) asTerm(s *sum, term int, digits uint16) uint16 {
	if term < s.added {
		return digits
	}
	return bits.Reverse16(digits) >> (uint(16-l.side) & 15)
}

// partners returns the digits that make a total, of 0 to 30, with one of a set.
func partners(digits uint16, total int) uint16 {
	return uint16(uint64(bits.Reverse16(digits)) << (total & 31) >> 15)
}
