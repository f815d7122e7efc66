package general

import (
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

// A summed is a cage that has a sum.
type summed struct {
	set CellSet
	sum int
}

// findSums lists the sums of the cages, and those of their innies and outies.
func (l *layout) findSums(r *puzzle.Rules, cages []puzzle.Cage) {
	l.sums = l.sums[:0]
	apart := make([]summed, 0, 64) // cages that do not overlap
	var covered CellSet
	for _, cage := range cages {
		if cage.Sum == 0 {
			continue
		}
		set := puzzle.SetOf(cage.Cells...)
		l.addSum(set, CellSet{}, cage.Sum)
		if !set.Meets(covered) {
			apart, covered = append(apart, summed{set: set, sum: cage.Sum}), covered.Or(set)
		}
	}
	if len(apart) == 0 {
		return
	}
	for rest := l.allHouses; rest != 0; rest &= rest - 1 {
		l.addInnies(l.houses[bits.TrailingZeros64(rest)], apart)
	}
	for _, lines := range [][]CellSet{l.houses[l.side : 2*l.side], l.houses[2*l.side : 3*l.side]} {
		for first, area := range lines {
			for _, line := range lines[first+1:] {
				area = area.Or(line)
				l.addInnies(area, apart)
			}
		}
	}
	for i, box := range l.houses[:l.side] {
		for _, other := range l.houses[:i] {
			if isBridged(box, other, apart) {
				l.addInnies(box.Or(other), apart)
			}
		}
	}
	_ = r
}

func isBridged(a, b CellSet, cages []summed) bool {
	for _, cage := range cages {
		if cage.set.Meets(a) && cage.set.Meets(b) {
			return true
		}
	}
	return false
}

// addInnies applies the rule of 45 to an area that is made of whole houses.
func (l *layout) addInnies(area CellSet, cages []summed) {
	total := area.Len() * (l.side + 1) / 2
	// Each way takes some cages from the area: those wholly in it, those mostly in
	// it, and all that touch it.
	var taken [3]summed
	for _, cage := range cages {
		inside, size := cage.set.And(area).Len(), cage.set.Len()
		for way, isTaken := range [...]bool{inside == size, 2*inside > size, inside > 0} {
			if isTaken {
				taken[way] = summed{set: taken[way].set.Or(cage.set), sum: taken[way].sum + cage.sum}
			}
		}
	}
	for way, t := range taken {
		innies, outies := area.Without(t.set), t.set.Without(area)
		n := innies.Len() + outies.Len()
		most := Knob[1]
		if way == 0 && area.Len() == l.side {
			most = min(Knob[2], l.side-1)
		}
		if n > 0 && n <= most {
			l.addSum(innies, outies, total-t.sum)
		}
	}
}

// addSum adds the sum in which the digits of plus, less those of minus, make total.
func (l *layout) addSum(plus, minus CellSet, total int) {
	if !plus.Any() {
		plus, minus, total = minus, plus, -total
	}
	s := sum{set: plus.Or(minus), total: total - plus.Len() + l.side*minus.Len()}
	for i := range l.sums {
		if known := &l.sums[i]; known.set == s.set && known.total == s.total && known.negative == 0 && !minus.Any() {
			return
		}
	}
	for c := range s.set.All() {
		if minus.Has(c) {
			s.negative |= 1 << s.count
		}
		s.terms[s.count] = c
		s.count++
	}
	for i, c := range s.terms[:s.count] {
		for j, other := range s.terms[:s.count] {
			if i == j || l.peers[c].Has(other) && s.negative>>i&1 == s.negative>>j&1 {
				s.differs[i] |= 1 << j
			}
		}
	}
	l.sums = append(l.sums, s)
}
