package puzzle

import (
	"iter"
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// The limits of a square.
const (
	MinSide  = 4
	MaxSide  = 16
	MaxCells = MaxSide * MaxSide
)

type (
	// A Digit is 1 to the side, or 0 for a blank.
	Digit = grid.Digit
	// A DigitSet is a set of digits: bit 0 stands for 1, and bit 15 for 16.
	DigitSet = grid.DigitSet
)

// Symbol returns the character of a digit: '1' to '9', then 'A' to 'G', and '.'
// for a blank.
func Symbol(d Digit) byte { return ".123456789ABCDEFG?"[min(d, MaxSide+1)] }

// A Cell is a place in the square, from 0 in reading order. Its row, column and
// name depend on the side, so they come from [Rules].
type Cell uint8

// A Grid holds the digit in each cell. Those past the last cell are 0.
type Grid [MaxCells]Digit

// GridOf returns a classic grid as a Grid.
func GridOf(classic grid.Grid) (g Grid) {
	*g.Classic() = classic
	return g
}

// Classic returns the first 81 cells, which are the whole of a 9x9 grid.
func (g *Grid) Classic() *grid.Grid { return (*grid.Grid)(g[:]) }

// Candidates holds the digits that each cell may still take.
type Candidates [MaxCells]DigitSet

// A CellSet is a set of cells: cell c is bit c%64 of word c/64.
type CellSet [MaxCells / 64]uint64

// SetOf returns the set of the cells.
func SetOf(cells ...Cell) (s CellSet) {
	for _, c := range cells {
		s.Add(c)
	}
	return s
}

// Add puts c in the set.
func (s *CellSet) Add(c Cell) { s[c/64] |= 1 << (c % 64) }

// Remove takes c out of the set.
func (s *CellSet) Remove(c Cell) { s[c/64] &^= 1 << (c % 64) }

// Has reports whether c is in the set.
func (s CellSet) Has(c Cell) bool { return s[c/64]>>(c%64)&1 != 0 }

// And returns the cells that are in both sets.
func (s CellSet) And(t CellSet) CellSet {
	return CellSet{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

// Or returns the cells that are in either set.
func (s CellSet) Or(t CellSet) CellSet {
	return CellSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

// Without returns the cells of s that are not in t.
func (s CellSet) Without(t CellSet) CellSet {
	return CellSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]}
}

// Len returns the number of cells in the set.
func (s CellSet) Len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// All yields the set's cells in reading order.
func (s CellSet) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
