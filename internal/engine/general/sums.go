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

func (b *board) hasStaleSums() bool { return len(b.sums) > 0 && b.changed.Or(b.staleSums).Any() }

// reviseSums looks at the sums that have a changed cell, until there is a single.
func (b *board) reviseSums() {
	b.collectStaleSums()
	for tail := b.tail; b.staleSums.Any() && b.hidden == 0 && b.broken == 0; {
		first := b.staleSums.First()
		for i := int(first); i < len(b.sums); i += puzzle.MaxCells {
			if s := &b.sums[i]; s.isCage && !b.reviseCage(s) || !s.isCage && !b.reviseBounds(s) {
				b.broken = 1
			}
		}
		if b.tail != tail {
			return // The sum stays stale, so its last digits are always checked.
		}
		// A second look at the same sum would seldom find more.
		b.collectStaleSums()
		b.staleSums.Remove(first)
	}
}

func (b *board) collectStaleSums() {
	stale := b.staleSums
	for c := range b.changed.All() {
		stale = stale.Or(b.sumsOf[c])
	}
	b.changed, b.staleSums = CellSet{}, stale
}

// reviseBounds keeps the candidates with which the other terms can reach the total.
// It is exact where just two terms have a choice. It reports false at a contradiction.
func (b *board) reviseBounds(s *sum) bool {
	var terms [puzzle.MaxSide]uint16
	var open uint16 // the terms that have a choice
	least, most, widest := 0, 0, 0
	for i, c := range s.terms[:s.count] {
		digits := b.asTerm(s, i, b.candidates[c])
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
		x, y := &terms[lowest(open)], &terms[lowest(second)]
		total := above + lowest(*x) + lowest(*y)
		*x, *y = *x&partners(*y, total), *y&partners(*x, total)
	case widest <= min(above, below):
		return true
	default:
		for i, digits := range terms[:s.count] {
			terms[i] &= uint16(2<<min(lowest(digits)+above, 15) - 1<<max(highest(digits)-below, 0))
		}
	}
	for ; open != 0; open &= open - 1 {
		i := lowest(open)
		b.Remove(s.terms[i], ^b.asTerm(s, i, terms[i]))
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
