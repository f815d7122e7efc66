package general

import (
	"math/bits"
	"sync"

	"example.com/ninefold/solver/puzzle"
)

// A table holds the combinations of a side: its sets of digits, by size and total.
type table [puzzle.MaxSide + 1][puzzle.MaxSide*(puzzle.MaxSide-1)/2 + 1][]uint16

// tables gives each side's table, which is made when first needed.
var tables = func() (tables [puzzle.MaxSide + 1]func() *table) {
	for side := range tables {
		tables[side] = sync.OnceValue(func() *table {
			t, totals := new(table), make([]uint8, 1<<side)
			for set := 1; set < len(totals); set++ {
				totals[set] = totals[set&(set-1)] + uint8(lowest(uint16(set)))
				list := &t[bits.OnesCount(uint(set))][totals[set]]
				*list = append(*list, uint16(set))
			}
			return t
		})
	}
	return tables
}()

// Combinations returns the number of ways in which so many different digits, up to
// a side, make a sum. It is 0 for a sum out of reach.
func Combinations(side, digits, sum int) int {
	totals := &tables[side]()[digits]
	if total := sum - digits; total >= 0 && total < len(totals) {
		return len(totals[total])
	}
	return 0
}

// A pack holds the cells of a cage that have a choice, each in a lane of one word.
// A lane has a bit for each digit, so a word takes seven cells of a 9x9, and four
// of a 16x16. For three cells of a 4x4:
//
//	candidates  0110 1011 0011
//	ones        0001 0001 0001
type pack struct {
	candidates, ones uint64
	cells            uint64 // a byte for each lane
	union, twice     uint16 // the digits that one cell or more can take, and two or more
}

// reviseCage narrows a cage to its combinations. It reports false at a contradiction.
func (b *board) reviseCage(s *sum) bool {
	var p pack
	n, total := 0, s.total
	for _, c := range s.terms[:s.count] {
		digits := b.candidates[c]
		isOpen := oneIf(digits&(digits-1) != 0)
		ifOpen, shift := uint64(-isOpen), b.side&-isOpen&63
		p.candidates = p.candidates<<shift | uint64(digits)&ifOpen
		p.ones = p.ones<<shift | uint64(isOpen)
		p.cells = p.cells<<(8&ifOpen) | uint64(c)&ifOpen
		p.union, p.twice = p.union|digits&uint16(ifOpen), p.twice|p.union&digits&uint16(ifOpen)
		n, total = n+isOpen, total-lowest(digits)&^-isOpen
	}
	if n == 0 || total < 0 || total >= len(b.combinations[n]) {
		return n == 0 && total == 0
	}
	if n*b.side > 64 || n > 8 {
		return b.reviseLargeCage(s, p.union, b.combinations[n][total])
	}
	kept, needed := p.narrow(b.side, b.combinations[n][total])
	if kept == 0 {
		return false
	}
	for lost, cells := p.candidates&^kept, p.cells; lost != 0; lost, cells = lost>>(b.side&63), cells>>8 {
		b.Remove(Cell(cells), uint16(lost)&b.digits)
	}
	// A digit that the cage needs goes in no cell that sees all its places there.
	cellOf := func(lanes uint64) Cell { return Cell(p.cells >> (8 * b.laneOf[bits.TrailingZeros64(lanes)&63] & 63)) }
	for ; needed != 0; needed &= needed - 1 {
		d := lowest(needed)
		victims, lanes := b.places[d], kept>>d&p.ones
		if lanes == 0 {
			return false
		}
		if lanes&(lanes-1) == 0 {
			b.Remove(cellOf(lanes), ^(1 << d))
			continue
		}
		for ; lanes != 0; lanes &= lanes - 1 {
			victims = victims.And(b.peers[cellOf(lanes)])
		}
		if victims.Any() {
			b.strike(d, victims)
		}
	}
	return true
}

// narrow returns the candidates that some combination can use, and the digits that
// all usable combinations have. Within a combination, a digit that has one cell
// goes there, and a cell that has one digit takes it from the others.
func (p pack) narrow(side int, combinations []uint16) (kept uint64, needed uint16) {
	topBit, lastLane := (side-1)&63, (bits.Len64(p.ones)-1)&63
	tops, digits := p.ones<<topBit, uint64(1)<<(side&63)-1
	belowTops, unshared := tops-p.ones, uint64(p.union&^p.twice)*p.ones
	nonzero := func(lanes uint64) uint64 { // fills each lane that has a digit
		marked := (lanes&belowTops + belowTops | lanes) & tops
		return marked<<1 - marked>>topBit
	}
	needed = p.union
	for _, combination := range combinations {
		lanes := p.candidates & (uint64(combination) * p.ones)
		if unshared != 0 {
			hidden := lanes & unshared
			lanes = lanes&^nonzero(hidden) | hidden
		}
		lessOne := lanes - p.ones
		empty := lessOne &^ lanes & tops
		singles := lanes &^ nonzero(lanes&lessOne)
		// Multiplying adds up the lanes. A single that comes twice carries, and is lost.
		taken := (singles * p.ones >> lastLane & digits) * p.ones
		ifUsable := uint64(oneIf(empty|singles&^taken|uint64(combination&^p.union) != 0) - 1)
		kept |= (lanes&^taken | singles) & ifUsable
		needed &= combination | ^uint16(ifUsable)
	}
	return kept, needed
}

// reviseLargeCage is the rougher way for a cage that does not fit a pack.
func (b *board) reviseLargeCage(s *sum, union uint16, combinations []uint16) bool {
	unused := union
	for i := 0; i < len(combinations) && unused != 0; i++ {
		if combinations[i]&^union == 0 {
			unused &^= combinations[i]
		}
	}
	for _, c := range s.terms[:s.count] {
		if digits := b.candidates[c]; digits&(digits-1) != 0 {
			b.Remove(c, unused)
		}
	}
	return b.reviseBounds(s)
}
