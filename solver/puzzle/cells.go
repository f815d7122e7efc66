package puzzle

import "example.com/ninefold/solver/grid"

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
