package dig

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// members lists the places of the bits of each set of digits.
var members = func() (table [grid.AllDigits + 1][16]uint8) {
	for set := range table {
		for n, rest := 0, uint(set); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[set][n] = uint8(bits.TrailingZeros(rest))
		}
	}
	return table
}()

// fill makes a random full grid from the stream alone. It draws a band at a
// time, and draws that band again when a row will not come out. Any two full
// bands that keep the rules can be completed, so nothing else is ever undone.
func fill(random *Stream, full *grid.Grid) {
	f := filler{random: *random}
	for band := 0; band < 3; {
		before := f.inColumn
		if f.fillBand((*[27]grid.Digit)(full[band*27:])) {
			band++
		} else {
			f.inColumn = before
		}
	}
	*random = f.random
}

// A filler holds sets of digits for each column.
type filler struct {
	random   Stream
	inColumn [9]uint32

	// For the row in hand.
	free    [9]uint32 // what the column and the box allow
	later   [9]uint32 // what the cells further on can take
	options [9]uint32 // what is left to try, the chosen digit included
	chosen  [9]uint32
	digits  [9]grid.Digit
}

const allDigits = uint32(grid.AllDigits)

func (f *filler) fillBand(cells *[27]grid.Digit) bool {
	var inBox [3]uint32
	for row := range 3 {
		var later uint32
		for box := 2; box >= 0; box-- {
			allowed, inColumn := allDigits&^inBox[box], (*[3]uint32)(f.inColumn[3*box:])
			left, middle, right := allowed&^inColumn[0], allowed&^inColumn[1], allowed&^inColumn[2]
			frees, laters := (*[3]uint32)(f.free[3*box:]), (*[3]uint32)(f.later[3*box:])
			frees[0], frees[1], frees[2] = left, middle, right
			laters[0], laters[1], laters[2] = later|right|middle, later|right, later
			later |= left | middle | right
		}
		if !f.fillRow() {
			return false
		}
		for box := range inBox {
			chosen, inColumn := (*[3]uint32)(f.chosen[3*box:]), (*[3]uint32)(f.inColumn[3*box:])
			inColumn[0] |= chosen[0]
			inColumn[1] |= chosen[1]
			inColumn[2] |= chosen[2]
			inBox[box] |= chosen[0] | chosen[1] | chosen[2]
		}
		*(*[9]grid.Digit)(cells[row*9:]) = f.digits
	}
	return true
}

// fillRow gives each cell a different one of its free digits, by a search that
// tries them in random order.
func (f *filler) fillRow() bool {
	unused := allDigits
	for column := uint(0); column < 9; column++ {
		// If any digits have their last chance here, only they are tried. The test is
		// arithmetic because no CPU could predict it.
		lastChance := unused &^ f.later[column]
		allIfNone := (lastChance - 1) >> 16
		options := f.free[column] & unused & (lastChance | allIfNone)
		for options == 0 {
			column--
			if column >= 9 {
				return false
			}
			unused |= f.chosen[column]
			options = f.options[column] &^ f.chosen[column]
		}
		f.options[column] = options
		place := members[options&allDigits][f.random.IntN(bits.OnesCount32(options))&15]
		f.digits[column], f.chosen[column] = grid.Digit(place+1), 1<<(place&31)
		unused &^= 1 << (place & 31)
	}
	return true
}
