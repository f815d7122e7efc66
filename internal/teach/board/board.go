// Package board holds candidates as bit sets, so that the catalogue's finders
// can look at a whole digit at once. Nothing in it allocates but the lists.
package board

import (
	"math/bits"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Marks is a set of candidates: the cells of each digit. Index 0 stays empty.
type Marks [10]Cells

// MarksOf returns the set of the candidates listed.
func MarksOf(list ...rating.Candidate) (m Marks) {
	for _, x := range list {
		m.Add(x.Digit.Set(), cellset.Only(x.Cell))
	}
	return m
}

// Placed returns the digits of a grid.
func Placed(g *grid.Grid) (m Marks) {
	for c, d := range g {
		m[d] = m[d].With(grid.Cell(c))
	}
	m[0] = Cells{}
	return m
}

// Add adds each of the digits in each of the cells.
func (m *Marks) Add(digits grid.DigitSet, cells Cells) {
	for ; digits != 0; digits &= digits - 1 {
		d := Lowest(digits)
		m[d] = m[d].Or(cells)
	}
}

// Include adds the candidates of another set.
func (m *Marks) Include(other *Marks) {
	for d := 1; d < len(m); d++ {
		m[d] = m[d].Or(other[d])
	}
}

// Exclude takes out the candidates of another set.
func (m *Marks) Exclude(other *Marks) {
	for d := 1; d < len(m); d++ {
		m[d] = m[d].Without(other[d])
	}
}

// Keep takes out the candidates that another set lacks.
func (m *Marks) Keep(other *Marks) {
	for d := 1; d < len(m); d++ {
		m[d] = m[d].And(other[d])
	}
}

// Place takes out a candidate, and all that it rules out.
func (m *Marks) Place(x rating.Candidate) {
	for d := 1; d < len(m); d++ {
		m[d] = m[d].Except(x.Cell)
	}
	m[x.Digit] = m[x.Digit].Without(cellset.Peers(x.Cell))
}

// Meets reports whether the sets have a candidate in common.
func (m *Marks) Meets(other *Marks) bool {
	var common Cells
	for d := 1; d < len(m); d++ {
		common = common.Or(m[d].And(other[d]))
	}
	return common.Any()
}

// Within reports whether every candidate of m is in the other set.
func (m *Marks) Within(other *Marks) bool {
	for d := 1; d < len(m); d++ {
		if !m[d].Within(other[d]) {
			return false
		}
	}
	return true
}

// Cells returns the cells that have a candidate in the set.
func (m *Marks) Cells() (cells Cells) {
	for d := 1; d < len(m); d++ {
		cells = cells.Or(m[d])
	}
	return cells
}

// Has reports whether x is in the set.
func (m *Marks) Has(x rating.Candidate) bool { return m[x.Digit].Has(x.Cell) }

// Len returns the number of candidates.
func (m *Marks) Len() (n int) {
	for _, cells := range m {
		n += cells.Len()
	}
	return n
}

// List returns the candidates, by cell and then digit.
func (m *Marks) List() (list []rating.Candidate) {
	for c := range m.Cells().All() {
		for d := range grid.AllDigits.All() {
			if m[d].Has(c) {
				list = append(list, rating.Candidate{Cell: c, Digit: d})
			}
		}
	}
	return list
}

// Lowest returns the lowest digit of a set that is not empty.
func Lowest(digits grid.DigitSet) grid.Digit {
	return grid.Digit(bits.TrailingZeros16(uint16(digits)) + 1)
}

// A Board is the candidates of a position, both by digit and by cell. Boards
// are copied by assignment.
type Board struct {
	Places Marks
	Digits [grid.Cells]grid.DigitSet
	Empty  Cells
}

// New returns the board of a position.
func New(p *rating.Position) Board {
	b := Start(&p.Grid)
	var gone Marks
	for c := range b.Empty.All() {
		gone.Add(b.Digits[c]&^p.Candidates[c], cellset.Only(c))
	}
	b.Remove(&gone)
	return b
}

// Start returns the board with every candidate that the digits of g allow.
func Start(g *grid.Grid) (b Board) {
	placed := Placed(g)
	b.Empty = cellset.Everywhere().Without(placed.Cells())
	for d := range grid.AllDigits.All() {
		b.Places[d] = b.Empty.Without(placed[d].Boxes().Or(placed[d].Rows()).Or(placed[d].Columns()))
		for c := range b.Places[d].All() {
			b.Digits[c] |= d.Set()
		}
	}
	return b
}

// Place fills a cell, and takes the digit from its peers.
func (b *Board) Place(x rating.Candidate) {
	for d := range b.Digits[x.Cell].All() {
		b.Places[d] = b.Places[d].Except(x.Cell)
	}
	b.Digits[x.Cell], b.Empty = 0, b.Empty.Except(x.Cell)
	b.remove(x.Digit, cellset.Peers(x.Cell))
}

// Remove takes out those of the candidates that the board has.
func (b *Board) Remove(m *Marks) {
	for d := range grid.AllDigits.All() {
		b.remove(d, m[d])
	}
}

func (b *Board) remove(d grid.Digit, cells Cells) {
	for c := range b.Places[d].And(cells).All() {
		b.Digits[c] &^= d.Set()
	}
	b.Places[d] = b.Places[d].Without(cells)
}

// In returns the places of a digit in a house.
func (b *Board) In(h grid.House, d grid.Digit) Cells { return b.Places[d].And(inHouse[h]) }

// DigitsIn returns the digits that any of the cells has.
func (b *Board) DigitsIn(cells Cells) (digits grid.DigitSet) {
	for c := range cells.All() {
		digits |= b.Digits[c]
	}
	return digits
}

// ByCount returns the cells that have just one, two and three candidates.
func (b *Board) ByCount() (one, two, three Cells) {
	var four Cells // each holds the cells with at least so many
	for d := 1; d < len(b.Places); d++ {
		places := b.Places[d]
		four = four.Or(three.And(places))
		three = three.Or(two.And(places))
		two = two.Or(one.And(places))
		one = one.Or(places)
	}
	return one.Without(two), two.Without(three), three.Without(four)
}
