package general

import (
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

// A position is what is known at one node of the search. It holds the candidates
// twice, by cell and by digit. Digits count from 0 here.
type position struct {
	candidates [puzzle.MaxCells]uint16  // of a filled cell, its digit
	places     [puzzle.MaxSide]CellSet  // the open cells where each digit can go
	tallies    [puzzle.MaxSide]tally    // of those places, by house
	missing    [puzzle.MaxSide]uint64   // the houses that still lack each digit
	twice      [puzzle.MaxHouses]uint16 // the digits that a house has had just two places for
	open       CellSet
}

// A board is the deducer for any rules. It follows up each change as it is made.
type board struct {
	position
	layout
	agenda
	singles [2 * puzzle.MaxCells]Cell // a cell comes when it has one candidate, and again with none

	saved   []position
	wasOpen CellSet // when the last guess was made or taken back

	// A cell earns weight when it is guessed or filled on the way to a dead end.
	// Recent weight fades within some dozens of dead ends, and lasting weight within
	// a thousand.
	recent, lasting [puzzle.MaxCells]uint32
	deadEnds        int
}

// lowest and highest take a set of digits that is not empty.
func lowest(digits uint16) int  { return bits.TrailingZeros32(uint32(digits)) & 15 }
func highest(digits uint16) int { return (bits.Len32(uint32(digits)) - 1) & 15 }

func (b *board) Load(givens *puzzle.Grid, candidates []puzzle.DigitSet) {
	if b.deadEnds > 0 {
		b.recent, b.lasting, b.deadEnds = [puzzle.MaxCells]uint32{}, [puzzle.MaxCells]uint32{}, 0
	}
	b.position, b.agenda = position{open: b.everyCell}, agenda{changed: b.everyCell, staleDigits: b.digits}
	var barred [puzzle.MaxSide]CellSet
	var filled [puzzle.MaxSide]uint64
	for c, given := range givens[:b.size] {
		d := given - 1
		if given == 0 {
			continue
		}
		if int(given) > b.side || barred[d].Has(Cell(c)) {
			b.broken = 1
			return
		}
		b.open.Remove(Cell(c))
		b.candidates[c], barred[d], filled[d] = 1<<d, barred[d].Or(b.peers[c]), filled[d]|b.housesOf[c]
	}
	for d := range b.side {
		b.places[d], b.missing[d] = b.open.Without(barred[d]), b.allHouses&^filled[d]
		t, reached := noPlaces, uint64(0)
		for c := range b.places[d].All() {
			b.candidates[c] |= 1 << d
			t, reached = t.plus(b.housesOf[c]), reached|b.housesOf[c]
		}
		b.recount(d, t, reached, ^reached)
	}
	for c := range b.open.All() {
		digits := b.candidates[c]
		if candidates != nil {
			b.withdraw(c, digits&^uint16(candidates[c]))
			digits &= uint16(candidates[c])
		}
		b.setCandidates(c, digits)
	}
}

// Choose favours cells that have weight, few candidates, and many small sums.
func (b *board) Choose() (Cell, uint16) {
	if !b.open.Any() {
		return 0, 0
	}
	var best uint64
	for c := range b.open.All() {
		digits := b.candidates[c]
		share := shares[(counts[digits&255]+counts[digits>>8])&31]
		best = max(best, uint64(4*blame+b.recent[c]+b.lasting[c])*b.pull[c]*share|uint64(^c))
	}
	return ^Cell(best), b.candidates[^Cell(best)]
}

// counts holds the size of each set of eight digits, and shares holds 1/n, scaled
// to leave a byte free. Tables are faster here than the instructions.
var counts, shares = func() (counts [256]uint8, shares [32]uint64) {
	for set := range counts {
		counts[set] = uint8(bits.OnesCount(uint(set)))
	}
	for n := 1; n < len(shares); n++ {
		shares[n] = uint64(2520/n) << 8
	}
	return counts, shares
}()

func (b *board) Save(depth int) { b.saved, b.wasOpen = append(b.saved[:depth], b.position), b.open }

func (b *board) Restore(depth int) {
	b.position, b.agenda = b.saved[depth], agenda{}
	b.wasOpen = b.open
}

// blame is the weight that a cell earns from one dead end.
const blame = 256

func (b *board) Learn(guessed Cell) {
	for c := range b.wasOpen.Without(b.open).With(guessed).All() {
		b.recent[c] += blame
	}
	b.recent[guessed] += blame
	b.deadEnds++
	if b.deadEnds%16 == 0 {
		for c := range b.size {
			b.lasting[c] += b.recent[c]/16 - b.lasting[c]/64
			b.recent[c] -= b.recent[c] / 4
		}
	}
}

func (b *board) Grid() (g puzzle.Grid) {
	for c, digit := range b.candidates[:b.size] {
		g[c] = puzzle.Digit(lowest(digit) + 1)
	}
	return g
}
