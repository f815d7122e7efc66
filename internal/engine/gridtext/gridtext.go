// Package gridtext turns a grid into its 81 characters and back, many cells at
// a time. On easy puzzles this would otherwise cost more than solving them.
package gridtext

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// Decode reads a line of the digits 1 to 9 with '.' or '0' for a blank. It
// returns false, and leaves rubbish in dst, if the line holds anything else.
func Decode(dst *grid.Grid, line *[grid.Cells]byte) bool {
	if vectors {
		return decodeVector(dst, line)
	}
	return decodePortable(dst, line)
}

// Append appends the 81 characters of g, with '.' for a blank.
func Append(dst []byte, g *grid.Grid) []byte {
	n := len(dst)
	dst = slices.Grow(dst, grid.Cells)[:n+grid.Cells]
	if vectors {
		encodeVector((*[grid.Cells]byte)(dst[n:]), g)
	} else {
		encodePortable((*[grid.Cells]byte)(dst[n:]), g)
	}
	return dst
}

func decodePortable(dst *grid.Grid, line *[grid.Cells]byte) bool {
	var most byte
	for i, char := range line {
		digit := char - '0'
		if char == '.' {
			digit = 0
		}
		dst[i], most = grid.Digit(digit), max(most, digit)
	}
	return most <= 9
}

func encodePortable(line *[grid.Cells]byte, g *grid.Grid) {
	for i, digit := range g {
		line[i] = ".123456789??????"[digit&15]
	}
}
