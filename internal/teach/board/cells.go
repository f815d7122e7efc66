package board

import (
	"iter"
	"math/bits"
	"slices"

	"example.com/ninefold/solver/grid"
)

// Cells is a set of cells. No band straddles its two words:
//
//	low   bits 0-26: band 0   bits 27-53: band 1
//	high  bits 0-26: band 2
type Cells struct{ low, high uint64 }

const (
	bandCells = 27
	lowCells  = 2 * bandCells
)

// Everywhere returns all 81 cells.
func Everywhere() Cells { return Cells{1<<lowCells - 1, 1<<bandCells - 1} }

// CellsOf returns the set of the cells listed.
func CellsOf(cells ...grid.Cell) (s Cells) {
	for _, c := range cells {
		s = s.With(c)
	}
	return s
}

// And returns the cells that are in both sets.
func (s Cells) And(t Cells) Cells { return Cells{s.low & t.low, s.high & t.high} }

// Or returns the cells that are in either set.
func (s Cells) Or(t Cells) Cells { return Cells{s.low | t.low, s.high | t.high} }

// Without returns the cells of s that are not in t.
func (s Cells) Without(t Cells) Cells { return Cells{s.low &^ t.low, s.high &^ t.high} }

// With returns the set with one more cell.
func (s Cells) With(c grid.Cell) Cells { return s.Or(only[c]) }

// Except returns the set without one cell.
func (s Cells) Except(c grid.Cell) Cells { return s.Without(only[c]) }

// Any reports whether the set has a cell.
func (s Cells) Any() bool { return s.low|s.high != 0 }

// Meets reports whether the sets have a cell in common.
func (s Cells) Meets(t Cells) bool { return s.low&t.low|s.high&t.high != 0 }

// Within reports whether every cell of s is in t.
func (s Cells) Within(t Cells) bool { return s.low&^t.low|s.high&^t.high == 0 }

// Has reports whether c is in the set.
func (s Cells) Has(c grid.Cell) bool { return s.Meets(only[c]) }

// Len returns the number of cells.
func (s Cells) Len() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// First returns the first cell in reading order. The set must have one.
func (s Cells) First() grid.Cell {
	if s.low != 0 {
		return grid.Cell(bits.TrailingZeros64(s.low))
	}
	return grid.Cell(lowCells + bits.TrailingZeros64(s.high))
}

// Rest returns the set without its first cell.
func (s Cells) Rest() Cells {
	if s.low != 0 {
		return Cells{s.low & (s.low - 1), s.high}
	}
	return Cells{0, s.high & (s.high - 1)}
}

// All yields the cells in reading order.
func (s Cells) All() iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for rest := s; rest.Any(); rest = rest.Rest() {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// List returns the cells in reading order.
func (s Cells) List() (cells []grid.Cell) {
	cells = slices.Grow(cells, s.Len())
	for c := range s.All() {
		cells = append(cells, c)
	}
	return cells
}

// Seen returns the cells that see every cell of s.
func (s Cells) Seen() Cells {
	seen := Everywhere()
	for w := s.low; w != 0; w &= w - 1 {
		seen = seen.And(peers[bits.TrailingZeros64(w)])
	}
	for w := s.high; w != 0; w &= w - 1 {
		seen = seen.And(peers[lowCells+bits.TrailingZeros64(w)])
	}
	return seen
}

// Shared returns the houses that hold every cell of s.
func (s Cells) Shared() Houses {
	shared := AllHouses
	for c := range s.All() {
		shared &= housesOf[c]
	}
	return shared
}

// Masks over one word of a set.
const (
	firstColumn = 1 | 1<<9 | 1<<18 | 1<<27 | 1<<36 | 1<<45
	lastColumn  = firstColumn << 8
	boxCorners  = 0o111 | 0o111<<bandCells // the first cell of each box
	firstBox    = 0o007_007_007
	firstRow    = 0o777
)

// Boxes returns every cell of the boxes that s meets.
func (s Cells) Boxes() Cells { return Cells{wholeBoxes(s.low), wholeBoxes(s.high)} }

func wholeBoxes(w uint64) uint64 {
	w |= w>>9 | w>>18
	corners := (w | w>>1 | w>>2) & boxCorners
	return corners * firstBox
}

// Rows returns every cell of the rows that s meets.
func (s Cells) Rows() Cells { return Cells{wholeRows(s.low), wholeRows(s.high)} }

func wholeRows(w uint64) uint64 {
	const others = lastColumn - firstColumn // adding columns 0 to 7 carries into column 8
	ends := (w&others + others | w) & lastColumn
	return ends >> 8 * firstRow
}

// Columns returns every cell of the columns that s meets.
func (s Cells) Columns() Cells {
	band := s.low | s.low>>bandCells | s.high
	row := (band | band>>9 | band>>18) & firstRow
	return Cells{row * firstColumn, row * firstColumn & (1<<bandCells - 1)}
}
