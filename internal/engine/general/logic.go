package general

import "math/bits"

// A Logic is how much may be used to solve a puzzle. Cages count under each.
type Logic uint8

// The levels of logic.
const (
	Search        Logic = iota // anything, guesses too
	HiddenSingles              // a digit with one place in a house
	Singles                    // also a cell with one candidate
	Basics                     // also locked candidates, pairs, triples, innies and outies
)

func (l Logic) isSingles() bool { return l == HiddenSingles || l == Singles }

func (b *board) deduceUntil(goal CellSet) (open CellSet) {
	for b.open.Meets(goal) && b.broken == 0 {
		switch {
		case b.head != b.tail && b.logic != HiddenSingles:
			b.placeNakedSingle()
		case b.hidden != 0:
			b.placeHiddenSingle()
		case b.hasStaleSums():
			b.reviseSums()
		case b.staleDigits != 0 && !b.logic.isSingles():
			b.reviseHouses()
		case b.logic != Basics || !b.findSubsets():
			return b.open
		}
	}
	return b.open
}

// findSubsets applies the naked and hidden pairs and triples of the first house
// that has a useful one, and reports whether there was such a house.
func (b *board) findSubsets() bool {
	for rest := b.allHouses; rest != 0 && b.staleDigits == 0; rest &= rest - 1 {
		var cells [16]Cell
		var digitsOf, cellsOf [16]uint16
		n := 0
		for c := range b.houses[bits.TrailingZeros64(rest)].And(b.open).All() {
			cells[n], digitsOf[n] = c, b.candidates[c]
			for digits := digitsOf[n]; digits != 0; digits &= digits - 1 {
				cellsOf[lowest(digits)] |= 1 << n
			}
			n++
		}
		if n < 4 {
			continue
		}
		subsets(digitsOf[:n], func(members, digits uint16) {
			for i, c := range cells[:n] {
				if members>>i&1 == 0 {
					b.Remove(c, digits)
				}
			}
		})
		subsets(cellsOf[:b.side], func(digits, members uint16) {
			for ; members != 0; members &= members - 1 {
				b.Remove(cells[lowest(members)], ^digits)
			}
		})
	}
	return b.staleDigits != 0
}

// subsets finds each two or three sets, none empty, whose union has that many
// elements. It gives their indexes, as a set, and the union.
func subsets(sets []uint16, found func(indexes, union uint16)) {
	var small uint16
	for i, set := range sets {
		if set != 0 && bits.OnesCount16(set) <= 3 {
			small |= 1 << i
		}
	}
	for first := small; first != 0; first &= first - 1 {
		for second := first & (first - 1); second != 0; second &= second - 1 {
			pair, union := first&-first|second&-second, sets[lowest(first)]|sets[lowest(second)]
			switch bits.OnesCount16(union) {
			case 2:
				found(pair, union)
			case 3:
				for third := second & (second - 1); third != 0; third &= third - 1 {
					if sets[lowest(third)]&^union == 0 {
						found(pair|third&-third, union)
					}
				}
			}
		}
	}
}
