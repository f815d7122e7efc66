package lanes

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// sweepPortable takes each digit of one lane through the rules once. The sets
// of its outcome are 1 or 0.
func sweepPortable(s *state, lane int) outcome {
	lane &= Width - 1
	var solved, once, twice, thrice [3]uint32
	for digit := range 9 {
		words, won := &s.words[digit], &s.won[digit]
		narrow := func(band int) uint32 {
			taken := solved[band] | s.solved[band][lane]&^won[band][lane]
			return placeSingles(words[band][lane]&^taken, s.single[band][lane])
		}
		top, middle, bottom := narrow(0), narrow(1), narrow(2)

		// Rows against boxes, with the three bands side by side in each box.
		touched := foldBoxes(top) | foldBoxes(middle)<<1 | foldBoxes(bottom)<<2
		kept := onPermutations(touched, nextBox(touched), nextBox(nextBox(touched)))
		top &= kept & boxStarts * 7
		middle &= kept >> 1 & boxStarts * 7
		bottom &= kept >> 2 & boxStarts * 7

		// Bands against columns, with the three stacks side by side.
		touched = foldRows(top) | foldRows(middle)<<rowStride | foldRows(bottom)<<(2*rowStride)
		kept = onPermutations(touched, nextColumn(touched), nextColumn(nextColumn(touched)))
		if kept&allCells == 0 {
			return outcome{dead: 1}
		}

		tally := func(band int, word uint32) {
			word &= kept >> (band * rowStride) & firstRow * rowStarts
			alone := word &^ occupiedRows(word&(word+allCells))
			words[band][lane], won[band][lane] = word, alone
			solved[band] |= alone
			thrice[band] |= twice[band] & word
			twice[band] |= once[band] & word
			once[band] |= word
		}
		tally(0, top)
		tally(1, middle)
		tally(2, bottom)
	}

	var faults, singles, wins uint32
	var pairs [3]uint32
	for band := range 3 {
		single := once[band] &^ twice[band] &^ solved[band]
		pairs[band] = twice[band] &^ thrice[band] &^ solved[band]
		faults |= allCells&^once[band] | s.single[band][lane]&^solved[band]
		singles |= single
		wins |= solved[band] &^ s.solved[band][lane]
		s.solved[band][lane], s.single[band][lane] = solved[band], single
	}
	switch {
	case faults != 0:
		return outcome{dead: 1}
	case singles != 0 || bits.OnesCount32(wins) > fewWins:
		return outcome{}
	case pairs != [3]uint32{}:
		band, bit := busiestPair(&pairs, &solved)
		s.single[band][lane] = bit
		return outcome{guessed: 1}
	case wins == 0:
		return outcome{stalled: 1}
	}
	return outcome{}
}

// A sweep that wins this few cells is seldom followed by one that wins more, so
// guessing at once saves a tenth of all sweeps.
const fewWins = 2

// occupiedRows returns the whole of each row in which word has a bit.
func occupiedRows(word uint32) uint32 {
	carries := (word + allCells) & rowGuards
	return carries - carries>>9
}

// placeSingles clears the rest of each row where word has one of singles.
func placeSingles(word, singles uint32) uint32 {
	own := word & singles
	return word &^ (occupiedRows(own) ^ own)
}

func foldBoxes(word uint32) uint32 { return (word | word>>1 | word>>2) & boxStarts }

func foldRows(word uint32) uint32 { return (word | word>>rowStride | word>>(2*rowStride)) & firstRow }

// nextRow, nextBox and nextColumn each bring the next of three into view, round
// and round. nextRow leaves rubbish above the last row.
func nextRow(m uint32) uint32 { return m>>rowStride | m<<(2*rowStride) }

func nextBox(m uint32) uint32 { return m>>3&(0o077*rowStarts) | m<<6&(0o700*rowStarts) }

func nextColumn(m uint32) uint32 { return m>>1&(boxStarts*3) | m<<2&(boxStarts*4) }

// onPermutations takes 3x3 matrices m, and the same turned by one and by two
// places across. A digit's true places form a permutation matrix, so an entry
// survives only if one of the two diagonals of its minor is full. This is
// pointing, claiming and hidden singles in one test.
func onPermutations(m, turned, turnedTwice uint32) uint32 {
	return m & nextRow(turned&nextRow(turnedTwice)|turnedTwice&nextRow(turned))
}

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
			for word := s.words[digit][band][lane]; word != 0; word &= word - 1 {
				solution[cellAt(band, bits.TrailingZeros32(word))] = grid.Digit(digit + 1)
			}
		}
	}
}
