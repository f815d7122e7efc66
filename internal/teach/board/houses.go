package board

import (
	"iter"
	"math/bits"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// Cells is a set of cells.
type Cells = cellset.Set

// Houses is a set of houses: bit h stands for house h.
type Houses uint32

// The houses of each kind.
const (
	Boxes     Houses = 0o777 << grid.FirstBox
	Rows      Houses = 0o777 << grid.FirstRow
	Columns   Houses = 0o777 << grid.FirstColumn
	Lines            = Rows | Columns
	AllHouses        = Boxes | Lines
)

// Has reports whether h is in the set.
func (s Houses) Has(h grid.House) bool { return s>>h&1 != 0 }

// Len returns the number of houses.
func (s Houses) Len() int { return bits.OnesCount32(uint32(s)) }

// First returns the first house. The set must have one.
func (s Houses) First() grid.House { return grid.House(bits.TrailingZeros32(uint32(s))) }

// LineFirst returns a row or column of the set, or else its first box.
func (s Houses) LineFirst() grid.House {
	if s&Lines != 0 {
		return (s & Lines).First()
	}
	return s.First()
}

// All yields the boxes, then the rows, then the columns.
func (s Houses) All() iter.Seq[grid.House] {
	return func(yield func(grid.House) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// List returns the houses in the order of [Houses.All].
func (s Houses) List() (houses []grid.House) {
	for h := range s.All() {
		houses = append(houses, h)
	}
	return houses
}

// Cells returns the cells that are in any of the houses.
func (s Houses) Cells() (cells Cells) {
	for h := range s.All() {
		cells = cells.Or(inHouse[h])
	}
	return cells
}

// Shared returns the houses that hold all the cells.
func Shared(cells Cells) Houses {
	shared := AllHouses
	for c := range cells.All() {
		shared &= housesOf[c]
	}
	return shared
}

// House returns the cells of a house.
func House(h grid.House) Cells { return inHouse[h] }

// HousesOf returns the box, row and column of a cell.
func HousesOf(c grid.Cell) Houses { return housesOf[c] }

// The tables have a place for every byte, which spares them bounds checks.
var (
	inHouse  [256]Cells
	housesOf [256]Houses
)

func init() {
	for c := range grid.Cell(grid.Cells) {
		for _, h := range c.Houses() {
			inHouse[h] = inHouse[h].With(c)
			housesOf[c] |= 1 << h
		}
	}
}
