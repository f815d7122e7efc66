// Package cellset has the set of 81 cells on which the rater searches.
package cellset

import (
	"iter"
	"math/bits"
	"slices"

	"example.com/ninefold/solver/grid"
)

// A Set is a set of cells. No band straddles its two words:
//
//	Low   bits 0-26: band 0   bits 27-53: band 1
//	High  bits 0-26: band 2
type Set struct{ Low, High uint64 }

// The cells in a band, and in the low word.
const (
	BandCells = 27
	LowCells  = 2 * BandCells
)

// Everywhere returns all 81 cells.
func Everywhere() Set { return Set{1<<LowCells - 1, 1<<BandCells - 1} }

// The tables have a place for every byte, which spares them bounds checks.
var only, peers = tables()

func tables() (only, peers [256]Set) {
	var houses [grid.Houses]Set
	for c := range grid.Cell(grid.Cells) {
		if c < LowCells {
			only[c].Low = 1 << c
		} else {
			only[c].High = 1 << (c - LowCells)
		}
		for _, h := range c.Houses() {
			houses[h] = houses[h].Or(only[c])
		}
	}
	for c := range grid.Cell(grid.Cells) {
		for _, h := range c.Houses() {
			peers[c] = peers[c].Or(houses[h].Without(only[c]))
		}
	}
	return only, peers
}

// Only returns the set of one cell.
func Only(c grid.Cell) Set { return only[c] }

// Peers returns the twenty cells that c sees.
func Peers(c grid.Cell) Set { return peers[c] }

// And returns the cells that are in both sets.
func (s Set) And(t Set) Set { return Set{s.Low & t.Low, s.High & t.High} }

// Or returns the cells that are in either set.
func (s Set) Or(t Set) Set { return Set{s.Low | t.Low, s.High | t.High} }

// Xor returns the cells that are in just one of the sets.
func (s Set) Xor(t Set) Set { return Set{s.Low ^ t.Low, s.High ^ t.High} }

// Without returns the cells of s that are not in t.
func (s Set) Without(t Set) Set { return Set{s.Low &^ t.Low, s.High &^ t.High} }

// With returns the set with one more cell.
func (s Set) With(c grid.Cell) Set { return s.Or(only[c]) }

// Except returns the set without one cell.
func (s Set) Except(c grid.Cell) Set { return s.Without(only[c]) }

// Any reports whether the set has a cell.
func (s Set) Any() bool { return s.Low|s.High != 0 }

// Meets reports whether the sets have a cell in common.
func (s Set) Meets(t Set) bool { return s.Low&t.Low|s.High&t.High != 0 }

// Has reports whether c is in the set.
func (s Set) Has(c grid.Cell) bool { return s.Meets(only[c]) }

// Len returns the number of cells.
func (s Set) Len() int { return bits.OnesCount64(s.Low) + bits.OnesCount64(s.High) }

// First returns the first cell in reading order. The set must have one.
func (s Set) First() grid.Cell {
	if s.Low != 0 {
		return grid.Cell(bits.TrailingZeros64(s.Low))
	}
	return grid.Cell(LowCells + bits.TrailingZeros64(s.High))
}

// Rest returns the set without its first cell.
func (s Set) Rest() Set {
	if s.Low != 0 {
		return Set{s.Low & (s.Low - 1), s.High}
	}
	return Set{0, s.High & (s.High - 1)}
}

// All yields the cells in reading order.
func (s Set) All() iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for rest := s; rest.Any(); rest = rest.Rest() {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// List returns the cells in reading order.
func (s Set) List() (cells []grid.Cell) {
	cells = slices.Grow(cells, s.Len())
	for c := range s.All() {
		cells = append(cells, c)
	}
	return cells
}

// Seen returns the cells that see every cell of s.
func (s Set) Seen() Set {
	seen := Everywhere()
	for w := s.Low; w != 0; w &= w - 1 {
		seen = seen.And(peers[bits.TrailingZeros64(w)])
	}
	for w := s.High; w != 0; w &= w - 1 {
		seen = seen.And(peers[LowCells+bits.TrailingZeros64(w)])
	}
	return seen
}

// Masks over one word of a set.
const (
	FirstColumn = 1 | 1<<9 | 1<<18 | 1<<27 | 1<<36 | 1<<45
	lastColumn  = FirstColumn << 8
	BoxCorners  = 0o111 | 0o111<<BandCells // the first cell of each box
	firstBox    = 0o007_007_007
	FirstRow    = 0o777
)

// Boxes returns every cell of the boxes that s meets.
func (s Set) Boxes() Set { return Set{wholeBoxes(s.Low), wholeBoxes(s.High)} }

func wholeBoxes(w uint64) uint64 {
	w |= w>>9 | w>>18
	corners := (w | w>>1 | w>>2) & BoxCorners
	return corners * firstBox
}

// Rows returns every cell of the rows that s meets.
func (s Set) Rows() Set { return Set{wholeRows(s.Low), wholeRows(s.High)} }

func wholeRows(w uint64) uint64 {
	const others = lastColumn - FirstColumn // adding columns 0 to 7 carries into column 8
	ends := (w&others + others | w) & lastColumn
	return ends >> 8 * FirstRow
}

// Columns returns every cell of the columns that s meets.
func (s Set) Columns() Set {
	band := s.Low | s.Low>>BandCells | s.High
	row := (band | band>>9 | band>>18) & FirstRow
	return Set{row * FirstColumn, row * FirstColumn & (1<<BandCells - 1)}
}
