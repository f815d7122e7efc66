// Package grid holds the vocabulary of classic 9x9 Sudoku: grids, cells,
// digits and houses, the rules, and the transformations that turn a puzzle
// into an equivalent one.
//
// Cells count from 0 in reading order. A house is a box, a row or a column;
// boxes go in reading order too. Three rows of boxes are the bands, and three
// columns of boxes are the stacks.
//
//	 0  1  2 |  3  4  5 |  6  7  8
//	 9 10 11 | 12 13 14 | 15 16 17    band 0
//	18 19 20 | 21 22 23 | 24 25 26
//	---------+----------+---------
//	27 28 29 | ...
package grid

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Cells is the number of cells in a grid.
const Cells = 81

// A Grid is a puzzle, a position or a solution: the digit in each cell, with 0
// for a blank.
type Grid [Cells]Digit

// Parse reads exactly 81 cells: 1 to 9 for a digit, and '.' or '0' for a
// blank. It checks the shape alone; [Grid.Check] checks the rules.
func Parse(text string) (Grid, error) {
	if len(text) == Cells {
		// A branch on each cell would be mispredicted at most clues.
		var g Grid
		var all Digit
		for i := range g {
			g[i] = digitOf[text[i]]
			all |= g[i]
		}
		if all != noDigit {
			return g, nil
		}
	}
	if n := utf8.RuneCountInString(text); n != Cells {
		return Grid{}, fmt.Errorf("%d cells found, %d needed", n, Cells)
	}
	i := len(text) - len(strings.TrimLeft(text, ".0123456789"))
	r, _ := utf8.DecodeRuneInString(text[i:])
	return Grid{}, fmt.Errorf("character %q at position %d (%v) is not a digit or a blank", r, i+1, Cell(i))
}

const noDigit Digit = 0xff

// digitOf holds the digit of each character, or noDigit.
var digitOf = func() (table [256]Digit) {
	for i := range table {
		table[i] = noDigit
	}
	for d := range Digit(10) {
		table['0'+d] = d
	}
	table['.'] = 0
	return table
}()

// String returns the 81 cells on one line, with '.' for a blank.
func (g Grid) String() string {
	text := g.text()
	return string(text[:])
}

func (g Grid) text() (text [Cells]byte) {
	for i, d := range &g {
		text[i] = ".123456789?"[min(d, 10)]
	}
	return text
}

// MarshalText returns the text of [Grid.String].
func (g Grid) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads what [Parse] reads.
func (g *Grid) UnmarshalText(text []byte) (err error) {
	*g, err = Parse(string(text))
	return err
}

// Clues returns the number of filled cells.
func (g Grid) Clues() int {
	n := 0
	for _, d := range &g {
		n += int(min(d, 1))
	}
	return n
}
