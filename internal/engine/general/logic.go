package general

import "math/bits"

// A Logic is how much may be used to solve a puzzle. Sums count under each.
type Logic uint8

// The levels of logic.
const (
	Search        Logic = iota // anything, guesses too
	HiddenSingles              // a digit with one place in a house
	Singles                    // also a cell with one candidate
	Basics                     // also locked candidates, pairs and triples
)

func (l Logic) isSingles() bool { return l == HiddenSingles || l == Singles }

// Deduce applies the logic of [Engine.Prepare], with no guess, until the cells of
// goal are filled. It reports whether they are. The position must have a solution.
func (e *Engine) Deduce(goal CellSet) bool {
	for e.open.Meets(goal) {
		switch {
		case e.head != e.tail && e.logic != HiddenSingles:
			e.placeNakedSingle()
		case e.hidden != 0:
			e.placeHiddenSingle()
		case e.hasStaleSums():
			e.reviseSums()
		case e.staleDigits != 0 && !e.logic.isSingles():
			e.reviseHouses()
		case e.logic != Basics || !e.findSubsets():
			return false
		}
	}
	return true
}

// findSubsets applies the naked and hidden pairs and triples of the first house
// that has a useful one, and reports whether there was such a house.
func (e *Engine) findSubsets() bool {
	for rest := e.allHouses; rest != 0 && e.staleDigits == 0; rest &= rest - 1 {
		var cells [16]Cell
		var digitsOf, cellsOf [16]uint16
		n := 0
		for c := range e.houses[bits.TrailingZeros64(rest)].And(e.open).All() {
			cells[n], digitsOf[n] = c, e.candidates[c]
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
					e.remove(c, digits)
				}
			}
		})
		subsets(cellsOf[:e.side], func(digits, members uint16) {
			for ; members != 0; members &= members - 1 {
				e.remove(cells[lowest(members)], ^digits)
			}
		})
	}
	return e.staleDigits != 0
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
