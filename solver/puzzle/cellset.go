package puzzle

import (
	"iter"
	"math/bits"
)

// A CellSet is a set of cells: cell c is bit c%64 of word c/64. The words are
// fields, since the compiler keeps those in registers and an array in memory.
type CellSet struct{ w0, w1, w2, w3 uint64 }

var only = func() (sets [MaxCells]CellSet) {
	for i := range 64 {
		sets[i].w0, sets[64+i].w1, sets[128+i].w2, sets[192+i].w3 = 1<<i, 1<<i, 1<<i, 1<<i
	}
	return sets
}()

// Only returns the set of one cell.
func Only(c Cell) CellSet { return only[c] }

// SetOf returns the set of the cells.
func SetOf(cells ...Cell) (s CellSet) {
	for _, c := range cells {
		s = s.With(c)
	}
	return s
}

// Words returns the bits of the set.
func (s CellSet) Words() [MaxCells / 64]uint64 { return [...]uint64{s.w0, s.w1, s.w2, s.w3} }

// Add puts c in the set.
func (s *CellSet) Add(c Cell) { *s = s.With(c) }

// Remove takes c out of the set.
func (s *CellSet) Remove(c Cell) { *s = s.Except(c) }

// And returns the cells that are in both sets.
func (s CellSet) And(t CellSet) CellSet {
	return CellSet{s.w0 & t.w0, s.w1 & t.w1, s.w2 & t.w2, s.w3 & t.w3}
}

// Or returns the cells that are in either set.
func (s CellSet) Or(t CellSet) CellSet {
	return CellSet{s.w0 | t.w0, s.w1 | t.w1, s.w2 | t.w2, s.w3 | t.w3}
}

// Xor returns the cells that are in just one of the sets.
func (s CellSet) Xor(t CellSet) CellSet {
	return CellSet{s.w0 ^ t.w0, s.w1 ^ t.w1, s.w2 ^ t.w2, s.w3 ^ t.w3}
}

// Without returns the cells of s that are not in t.
func (s CellSet) Without(t CellSet) CellSet {
	return CellSet{s.w0 &^ t.w0, s.w1 &^ t.w1, s.w2 &^ t.w2, s.w3 &^ t.w3}
}

// With returns the set with one more cell.
func (s CellSet) With(c Cell) CellSet { return s.Or(only[c]) }

// Except returns the set without one cell.
func (s CellSet) Except(c Cell) CellSet { return s.Without(only[c]) }

// Any reports whether the set has a cell.
func (s CellSet) Any() bool { return s.w0|s.w1|s.w2|s.w3 != 0 }

// Meets reports whether the sets have a cell in common.
func (s CellSet) Meets(t CellSet) bool { return s.w0&t.w0|s.w1&t.w1|s.w2&t.w2|s.w3&t.w3 != 0 }

// Within reports whether every cell of s is in t.
func (s CellSet) Within(t CellSet) bool { return s.w0&^t.w0|s.w1&^t.w1|s.w2&^t.w2|s.w3&^t.w3 == 0 }

// Has reports whether c is in the set.
func (s CellSet) Has(c Cell) bool { return s.Meets(only[c]) }

// Len returns the number of cells in the set.
func (s CellSet) Len() int {
	return bits.OnesCount64(s.w0) + bits.OnesCount64(s.w1) + bits.OnesCount64(s.w2) + bits.OnesCount64(s.w3)
}

// First returns the first cell in reading order. The set must have one.
func (s CellSet) First() Cell {
	switch {
	case s.w0 != 0:
		return Cell(bits.TrailingZeros64(s.w0))
	case s.w1 != 0:
		return Cell(64 + bits.TrailingZeros64(s.w1))
	case s.w2 != 0:
		return Cell(128 + bits.TrailingZeros64(s.w2))
	}
	return Cell(192 + bits.TrailingZeros64(s.w3))
}

// Rest returns the set without its first cell.
func (s CellSet) Rest() CellSet {
	switch {
	case s.w0 != 0:
		s.w0 &= s.w0 - 1
	case s.w1 != 0:
		s.w1 &= s.w1 - 1
	case s.w2 != 0:
		s.w2 &= s.w2 - 1
	default:
		s.w3 &= s.w3 - 1
	}
	return s
}

// All yields the set's cells in reading order.
func (s CellSet) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		// The words move down as they run out, so that one loop serves them all.
		for first, rest := 0, s; rest.Any(); first, rest = first+64, (CellSet{rest.w1, rest.w2, rest.w3, 0}) {
			for word := rest.w0; word != 0; word &= word - 1 {
				if !yield(Cell(first + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// List returns the set's cells in reading order.
func (s CellSet) List() (cells []Cell) {
	if s.Any() {
		cells = make([]Cell, 0, s.Len())
	}
	for c := range s.All() {
		cells = append(cells, c)
	}
	return cells
}

// Shift returns the bits of the first 64 cells, and the other cells moved down by 64.
// Unlike an array of words, these stay in registers.
func (s CellSet) Shift() (word uint64, rest CellSet) { return s.w0, CellSet{s.w1, s.w2, s.w3, 0} }
