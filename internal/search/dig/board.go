package dig

import "example.com/ninefold/solver/grid"

// A board keeps a puzzle's clues in the forms that make a single quick to see.
type board struct {
	digits [32]grid.DigitSet // of the clues in each house
	blanks [32]uint16        // of each house, a bit for each of its cells in order
	houses [16]uint32        // a bit for each house that has a clue of the digit
}

// A site is where a cell lies: its box, row and column, and its bit in each.
type site struct {
	houses [3]uint8
	bits   [3]uint16
	mask   uint32 // a bit for each of the houses
}

var sites = func() (table [grid.Cells]site) {
	for house := range grid.House(grid.Houses) {
		for i, cell := range house.Cells() {
			s := &table[cell]
			s.houses[house/9], s.bits[house/9] = uint8(house), 1<<i
			s.mask |= 1 << house
		}
	}
	return table
}()

// Of three things that cross a house, each covers three of its cells: the ones
// in a run, or every third one.
var (
	runs   = [8]uint16{0, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777}
	thirds = [8]uint16{0, 0o111, 0o222, 0o333, 0o444, 0o555, 0o666, 0o777}
	// ofStack packs a bit for each of the three boxes of a stack.
	ofStack = [0o112]uint8{0o001: 1, 0o010: 2, 0o011: 3, 0o100: 4, 0o101: 5, 0o110: 6, 0o111: 7}
)

// fill makes every cell a clue.
func (b *board) fill() {
	*b = board{}
	for house := range grid.Houses {
		b.digits[house] = grid.AllDigits
	}
	for digit := range b.houses {
		b.houses[digit] = 1<<grid.Houses - 1
	}
}

func (b *board) toggle(cell grid.Cell, digit grid.Digit) {
	s, set := &sites[cell], digit.Set()
	for i, house := range &s.houses {
		b.digits[house&31] ^= set
		b.blanks[house&31] ^= s.bits[i]
	}
	b.houses[digit&15] ^= s.mask
}

// seen returns the digits of the clues that share a house with a cell.
func (b *board) seen(s *site) grid.DigitSet {
	return b.digits[s.houses[0]&31] | b.digits[s.houses[1]&31] | b.digits[s.houses[2]&31]
}

// isSingle reports whether the clues force digit into a blank cell at once.
func (b *board) isSingle(cell grid.Cell, digit grid.Digit) bool {
	s := &sites[cell]
	box, row, column := s.houses[0]&31, s.houses[1]&31, s.houses[2]&31
	band, stack := box/3*3, box%3
	boxes := b.houses[digit&15]
	rows, columns := boxes>>grid.FirstRow, boxes>>grid.FirstColumn

	// Each of these is zero when the cell has no rival of that kind.
	otherDigits := grid.AllDigits &^ (b.seen(s) | digit.Set())
	inBox := b.blanks[box] &^ (s.bits[0] | runs[rows>>band&7] | thirds[columns>>(stack*3)&7])
	inRow := b.blanks[row] &^ (s.bits[1] | runs[boxes>>band&7] | uint16(columns))
	inColumn := b.blanks[column] &^ (s.bits[2] | runs[ofStack[boxes>>stack&0o111]&7] | uint16(rows))
	return min(uint16(otherDigits), inBox, inRow, inColumn) == 0
}
