package rating

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// A cellSet is a set of cells. No band straddles its two words:
//
//	lo  bits 0-26: band 0   bits 27-53: band 1
//	hi  bits 0-26: band 2
type cellSet struct{ lo, hi uint64 }

const (
	bandCells = 27
	loCells   = 2 * bandCells
)

var allCells = cellSet{1<<loCells - 1, 1<<bandCells - 1}

func (s cellSet) and(t cellSet) cellSet     { return cellSet{s.lo & t.lo, s.hi & t.hi} }
func (s cellSet) or(t cellSet) cellSet      { return cellSet{s.lo | t.lo, s.hi | t.hi} }
func (s cellSet) xor(t cellSet) cellSet     { return cellSet{s.lo ^ t.lo, s.hi ^ t.hi} }
func (s cellSet) without(t cellSet) cellSet { return cellSet{s.lo &^ t.lo, s.hi &^ t.hi} }
func (s cellSet) any() bool                 { return s.lo|s.hi != 0 }
func (s cellSet) meets(t cellSet) bool      { return s.lo&t.lo|s.hi&t.hi != 0 }
func (s cellSet) has(c grid.Cell) bool      { return s.meets(oneCell[c]) }
func (s cellSet) len() int                  { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }

// first returns the first cell in reading order. The set must have one.
func (s cellSet) first() grid.Cell {
	if s.lo != 0 {
		return grid.Cell(bits.TrailingZeros64(s.lo))
	}
	return grid.Cell(loCells + bits.TrailingZeros64(s.hi))
}

// rest returns the set without its first cell.
func (s cellSet) rest() cellSet {
	if s.lo != 0 {
		return cellSet{s.lo & (s.lo - 1), s.hi}
	}
	return cellSet{0, s.hi & (s.hi - 1)}
}

// list returns the cells in reading order.
func (s cellSet) list() []grid.Cell {
	var cells []grid.Cell
	for ; s.any(); s = s.rest() {
		cells = append(cells, s.first())
	}
	return cells
}

// Masks over a word of a cellSet.
const (
	rowStarts  = 1 | 1<<9 | 1<<18 | 1<<27 | 1<<36 | 1<<45 // column 0
	rowEnds    = rowStarts << 8                           // column 8
	boxCorners = 0o111 | 0o111<<bandCells                 // the first cell of each box
	firstBox   = 0o007_007_007
	firstRow   = 0o777
)

// boxes returns every cell of the boxes that s meets.
func (s cellSet) boxes() cellSet { return cellSet{fillBoxes(s.lo), fillBoxes(s.hi)} }

// fillBoxes gathers each box into its first cell, and multiplies that out again.
func fillBoxes(w uint64) uint64 {
	w |= w>>9 | w>>18
	return (w | w>>1 | w>>2) & boxCorners * firstBox
}

// rows returns every cell of the rows that s meets.
func (s cellSet) rows() cellSet { return cellSet{fillRows(s.lo), fillRows(s.hi)} }

func fillRows(w uint64) uint64 {
	const body = rowEnds - rowStarts // columns 0 to 7: adding it carries into column 8
	return (w&body + body | w) & rowEnds >> 8 * firstRow
}

// columns returns every cell of the columns that s meets.
func (s cellSet) columns() cellSet {
	w := s.lo | s.lo>>bandCells | s.hi
	w = (w | w>>9 | w>>18) & firstRow * rowStarts
	return cellSet{w, w & (1<<bandCells - 1)}
}
