// Package lanes is the search behind the vector and portable engines. Every
// job has many puzzles at hand, so the vector unit works on one puzzle a lane.
//
// A puzzle is 27 words, one for each digit and band, with a bit for each cell
// of the band where the digit can still go. A spare bit above each row lets one
// addition test all three rows at once:
//
//	bit  29 28 ...... 20 19 18 ...... 10  9  8 7 6  5 4 3  2 1 0
//	      0 [  row 2   ]  0 [  row 1   ]  0 [box 2][box 1][box 0]
//
// A sweep applies singles and locked candidates to all lanes with no branch.
// A second routine chooses a guess for the lanes that need one. Between sweeps,
// scalar code visits only those lanes, to save them, and the dead ones, to take
// a guess back.
//
// The band layout is that of JCZSolve. The sweep is written twice: sweep.go is
// the portable one and the one to read, and the asm module generates the others.
package lanes

import "example.com/ninefold/solver/grid"

// Width is the most lanes that a machine has.
const Width = 32

// A Set has one bit for each lane.
type Set uint32

const (
	rowStride = 10
	rowStarts = 1 | 1<<rowStride | 1<<(2*rowStride) // the first cell of each row
	rowGuards = rowStarts << 9                      // the spare bit above each row
	allCells  = rowGuards - rowStarts
	firstRow  = 1<<9 - 1
	boxStarts = 0b001_001_001 * rowStarts // the first cell of each row in each box
)

// A vector is one word of every lane.
type vector [Width]uint32

// state is what a sweep reads and writes. The assembly knows the order of its
// fields. It holds no pointer, which gets it aligned to a cache line.
type state struct {
	words  [9][3]vector // by digit and band: where the digit can go
	_      [9][3]vector // for the vector kernels: the cells that each digit won at its last turn
	solved [3]vector    // the cells won by any digit; zero makes a lane forget its last turns
	single [3]vector    // cells that the next sweep gives to their lowest digit: naked singles, or a guess
	_      [26]vector   // for the vector kernels: scores, and what does not fit in registers

	// For the portable sweep.
	turns    [9]turn
	dryPairs bands // the cells with two candidates, if deduction ran dry
}

// An outcome is what a sweep has to say of the lanes. A dead lane may be in
// the other sets too.
type outcome struct {
	dead    Set // no solution lies this way
	guessed Set // deduction ran dry, and there is a cell with two candidates to guess at
	stalled Set // it is full; or nothing changed, and no cell has two candidates
}

// bitOf returns the band of a cell, and its bit in that band's words.
func bitOf(cell grid.Cell) (band int, bit uint32) {
	place := uint32(cell) + uint32(cell)/9 // as if the bands were one long word
	return int(place / (3 * rowStride)), 1 << (place % (3 * rowStride))
}

// cellAt returns the cell at a place in a band's word.
func cellAt(band, place int) int { return band*27 + place - place/rowStride }

func (s *state) isFull(lane int) bool {
	return s.solved[0][lane]&s.solved[1][lane]&s.solved[2][lane] == allCells
}

// isSolution reports whether a lane that a sweep has just filled keeps the rules.
//
// Each digit has one cell in each row. In each stack, the sweep has left it either
// some cells in every box, on a permutation of the columns, or none at all. So it is
// enough that every digit is in the first two boxes.
func (s *state) isSolution(lane int) bool {
	const firstBox = 0b111 * rowStarts
	for digit := range s.words {
		if word := s.words[digit][0][lane]; word&firstBox == 0 || word&(firstBox<<3) == 0 {
			return false
		}
	}
	return true
}
