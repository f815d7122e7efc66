package general

import (
	"math/bits"
	"slices"
	"sync"
)

// A sum says that the digits of some cells, less those of others, make a total.
// It is a cage, or innies and outies.
//
// A digit that is taken away is read backwards, as side+1 less itself, so that all
// terms add. The total counts digits from 0.
type sum struct {
	set      CellSet
	terms    [16]Cell
	differs  [16]uint16 // by term: itself, and the terms of its sign that are its peers
	count    int
	negative uint16 // the terms that are read backwards
	total    int
}

// combinations holds the sets of digits of each size and total, in ascending order.
var combinations = sync.OnceValue(func() (table *[17][121][]uint16) {
	table = new([17][121][]uint16)
	totals := make([]uint8, 1<<16)
	for set := 1; set < len(totals); set++ {
		totals[set] = totals[set&(set-1)] + uint8(lowest(uint16(set)))
		list := &table[bits.OnesCount(uint(set))][totals[set]]
		*list = append(*list, uint16(set))
	}
	return table
})

func (l *layout) backwards(digits uint16) uint16 {
	return bits.Reverse16(digits) >> (uint(16-l.side) & 15)
}

// reviseSums looks at each sum that has a changed cell.
func (e *Engine) reviseSums() bool {
	changed := e.changed
	e.changed = CellSet{}
	for i := range e.sums {
		s := &e.sums[i]
		if s.set.Meets(changed) && !e.reviseSum(s) {
			return e.blame(s.set)
		}
	}
	return true
}

func (e *Engine) reviseSum(s *sum) bool {
	var digits [16]uint16 // of the terms that have a choice
	var terms [16]uint8
	var open uint16
	n, total, mutual := 0, s.total, ^uint16(0)
	for i, c := range s.terms[:s.count] {
		set := e.candidates[c]
		if s.negative>>i&1 != 0 {
			set = e.backwards(set)
		}
		if set == 0 {
			return false
		}
		if set&(set-1) == 0 {
			total -= lowest(set)
			continue
		}
		digits[n&15], terms[n&15] = set, uint8(i)
		open |= 1 << i
		mutual &= s.differs[i]
		n++
	}
	if n == 0 || total < 0 {
		return total == 0
	}
	var needed uint16
	var ok bool
	if mutual&open == open {
		needed, ok = narrowDifferent(digits[:n], total)
	} else {
		ok = narrowAny(digits[:n], total)
	}
	if !ok {
		return false
	}
	var among CellSet
	for i, set := range digits[:n] {
		if s.negative>>terms[i]&1 != 0 {
			set = e.backwards(set)
		}
		c := s.terms[terms[i]&15]
		e.remove(c, ^set)
		among.Add(c)
	}
	if s.negative&open != 0 {
		needed = e.backwards(needed)
	}
	for ; needed != 0; needed &= needed - 1 {
		d := lowest(needed)
		places := e.places[d].And(among)
		if !places.Any() {
			return false
		}
		e.confine(d, places, places.Len())
	}
	return true
}

// narrowDifferent keeps the candidates that lie in some combination of different
// digits with the total. It returns the digits that all such combinations have.
func narrowDifferent(digits []uint16, total int) (needed uint16, ok bool) {
	if total > 120 {
		return 0, false
	}
	var union uint16
	for _, set := range digits {
		union |= set
	}
	var kept [16]uint16
	needed = union
next:
	for _, combination := range combinations()[len(digits)][total] {
		if combination > union {
			break
		}
		if combination&^union != 0 {
			continue
		}
		var fixed uint16
		for _, set := range digits {
			set &= combination
			if set&(set-1) == 0 {
				if set&^fixed == 0 {
					continue next
				}
				fixed |= set
			}
		}
		for i, set := range digits {
			set &= combination
			if set&(set-1) != 0 {
				set &^= fixed
			}
			kept[i&15] |= set
		}
		needed &= combination
		ok = true
	}
	copy(digits, kept[:])
	return needed, ok
}

// narrowAny keeps the candidates with which the others can reach the total.
func narrowAny(digits []uint16, total int) bool {
	least, most := 0, 0
	for _, set := range digits {
		least += lowest(set)
		most += highest(set)
	}
	if total < least || total > most {
		return false
	}
	if len(digits) == 2 {
		digits[0] &= partners(digits[1], total)
		digits[1] &= partners(digits[0], total)
		return digits[0] != 0
	}
	for i, set := range digits {
		from, to := max(total-most+highest(set), 0), min(total-least+lowest(set), 15)
		digits[i] &= uint16(2<<to - 1<<from)
	}
	return true
}

// partners returns the digits that make a total, of 0 to 30, with one of a set.
func partners(digits uint16, total int) uint16 {
	return uint16(uint64(bits.Reverse16(digits)) << (total & 31) >> 15)
}

// Combinations returns the number of ways in which so many different digits, up to
// a side, make a sum.
func Combinations(side, digits, sum int) int {
	n, _ := slices.BinarySearchFunc(combinations()[digits][sum-digits], 1<<side, func(set uint16, end int) int {
		return int(set) - end
	})
	return n
}
