package board

import (
	"iter"
	"math/bits"

	"example.com/ninefold/solver/grid"
)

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

// Only returns the set of one cell.
func Only(c grid.Cell) Cells { return only[c] }

// Peers returns the twenty cells that c sees.
func Peers(c grid.Cell) Cells { return peers[c] }

// House returns the cells of a house.
func House(h grid.House) Cells { return inHouse[h] }

// HousesOf returns the box, row and column of a cell.
func HousesOf(c grid.Cell) Houses { return housesOf[c] }

// The tables have a place for every byte, which spares them bounds checks.
var (
	only, peers, inHouse [256]Cells
	housesOf             [256]Houses
)

func init() {
	for c := range grid.Cell(grid.Cells) {
		if c < lowCells {
			only[c].low = 1 << c
		} else {
			only[c].high = 1 << (c - lowCells)
		}
		for _, h := range c.Houses() {
			inHouse[h] = inHouse[h].With(c)
			housesOf[c] |= 1 << h
		}
	}
	for c := range grid.Cell(grid.Cells) {
		peers[c] = housesOf[c].Cells().Except(c)
	}
}
