package lanes

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// loadPortable starts a lane on a puzzle. Its clues go in as naked singles, so
// the first sweeps clear their houses, and find any clash.
func loadPortable(s *state, lane int, puzzle *grid.Grid) {
	for band := range 3 {
		var places [11]uint32 // of the blanks, each digit, and values that are no digit
		for i, digit := range puzzle[band*27:][:27] {
			places[min(digit, 10)] |= 1 << ((i + i/9) & 31)
		}
		for digit := range 9 {
			s.words[digit][band][lane] = places[0] | places[digit+1]
		}
		s.solved[band][lane], s.single[band][lane] = 0, allCells&^places[0]
	}
}

// readPortable writes the grid of a full lane.
func readPortable(s *state, lane int, solution *grid.Grid) {
	for digit := range 9 {
		for band := range 3 {
			word, cells := s.words[digit][band][lane], solution[band*27:][:27] // one in each row
			cells[bits.TrailingZeros32(word)] = grid.Digit(digit + 1)
			cells[9+bits.TrailingZeros32(word>>rowStride)] = grid.Digit(digit + 1)
			cells[18+bits.TrailingZeros32(word>>(2*rowStride))] = grid.Digit(digit + 1)
		}
	}
}

// candidates writes the digits that each cell of a lane can still take.
func (s *state) candidates(lane int, candidates *[grid.Cells]grid.DigitSet) {
	*candidates = [grid.Cells]grid.DigitSet{}
	for digit := range 9 {
		for band := range 3 {
			for word := s.words[digit][band][lane]; word != 0; word &= word - 1 {
				candidates[cellAt(band, bits.TrailingZeros32(word))] |= 1 << digit
			}
		}
	}
}

// restrict keeps each blank cell of a lane that was just loaded to its
// candidates.
func (s *state) restrict(lane int, candidates *[grid.Cells]grid.DigitSet) {
	for band := range 3 {
		var places [9]uint32
		for i, digits := range candidates[band*27:][:27] {
			for digit := range places {
				places[digit] |= uint32(digits>>digit&1) << ((i + i/9) & 31)
			}
		}
		clues := s.single[band][lane]
		for digit := range places {
			s.words[digit][band][lane] &= places[digit] | clues
		}
	}
}
