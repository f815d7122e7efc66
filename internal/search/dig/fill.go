package dig

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// nthDigit lists the members of each set of nine bits.
var nthDigit = func() (table [grid.AllDigits + 1][9]uint8) {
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
	var columns [9]grid.DigitSet
	for band := 0; band < 3; {
		after := columns
		if fillBand(random, &after, full[band*27:][:27]) {
			columns = after
			band++
		}
	}
}

func fillBand(random *Stream, columns *[9]grid.DigitSet, cells []grid.Digit) bool {
	var boxes [3]grid.DigitSet
	for row := range 3 {
		var free [9]grid.DigitSet
		for column := range free {
			free[column] = grid.AllDigits &^ (columns[column] | boxes[column/3])
		}
		digits := (*[9]grid.Digit)(cells[row*9:])
		if !fillRow(random, &free, digits) {
			return false
		}
		for column, digit := range digits {
			columns[column] |= digit.Set()
			boxes[column/3] |= digit.Set()
		}
	}
	return true
}

// fillRow gives each cell a different one of its free digits, by a search that
// tries them in random order.
func fillRow(random *Stream, free *[9]grid.DigitSet, digits *[9]grid.Digit) bool {
	var later [10]grid.DigitSet // the digits that the cells from here on can take
	for column := 8; column >= 0; column-- {
		later[column] = later[column+1] | free[column]
	}
	var untried [9]grid.DigitSet
	unused := grid.AllDigits
	for column := 0; column < 9; column++ {
		options := free[column] & unused
		if lastChance := unused &^ later[column+1]; lastChance != 0 {
			options &= lastChance
		}
		for options == 0 {
			if column == 0 {
				return false
			}
			column--
			unused |= digits[column].Set()
			options = untried[column]
		}
		digit := grid.Digit(nthDigit[options&grid.AllDigits][random.IntN(options.Len())] + 1)
		digits[column], untried[column] = digit, options&^digit.Set()
		unused &^= digit.Set()
	}
	return true
}
