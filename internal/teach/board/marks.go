package board

import (
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

// A Candidate is a digit in a cell.
type Candidate struct {
	Cell  puzzle.Cell  `json:"cell"`
	Digit puzzle.Digit `json:"digit"`
}

// Lowest returns the lowest digit of a set that is not empty.
func Lowest(digits puzzle.DigitSet) puzzle.Digit {
	return puzzle.Digit(bits.TrailingZeros16(uint16(digits)) + 1)
}

// Marks is a set of candidates. Sets compare with ==. Most have a digit or two, and
// their methods look only at those.
type Marks struct {
	cells  [puzzle.MaxSide]Cells // of each digit, from 1
	digits puzzle.DigitSet       // those that have any cells
}

// MarksOf returns the set of the candidates listed.
func MarksOf(list ...Candidate) (m Marks) {
	for _, x := range list {
		m.Add(x.Digit.Set(), puzzle.Only(x.Cell))
	}
	return m
}

// Of returns the cells of a digit.
func (m *Marks) Of(d puzzle.Digit) Cells { return m.cells[(d-1)%puzzle.MaxSide] }

// Set makes some cells those of a digit.
func (m *Marks) Set(d puzzle.Digit, cells Cells) {
	m.cells[(d-1)%puzzle.MaxSide] = cells
	m.digits &^= d.Set()
	if cells.Any() {
		m.digits |= d.Set()
	}
}

// Digits returns the digits that have a candidate in the set.
func (m *Marks) Digits() puzzle.DigitSet { return m.digits }

// Any reports whether the set has a candidate.
func (m *Marks) Any() bool { return m.digits != 0 }

// Clear empties the set, at less cost than an assignment.
func (m *Marks) Clear() {
	for i := range indexes(m.digits) {
		m.cells[i] = Cells{}
	}
	m.digits = 0
}

// indexes yields the index in Marks.cells of each digit.
func indexes(digits puzzle.DigitSet) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for rest := uint32(digits); rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros32(rest) % puzzle.MaxSide) {
				return
			}
		}
	}
}

// narrow gives a digit some of the cells that it had.
func (m *Marks) narrow(i int, cells Cells) {
	m.cells[i] = cells
	if !cells.Any() {
		m.digits &^= 1 << i
	}
}

// Add adds each of the digits in each of the cells.
func (m *Marks) Add(digits puzzle.DigitSet, cells Cells) {
	if !cells.Any() {
		return
	}
	for i := range indexes(digits) {
		m.cells[i] = m.cells[i].Or(cells)
	}
	m.digits |= digits
}

// Drop takes each of the digits out of each of the cells.
func (m *Marks) Drop(digits puzzle.DigitSet, cells Cells) {
	for i := range indexes(digits & m.digits) {
		m.narrow(i, m.cells[i].Without(cells))
	}
}

// Include adds the candidates of another set.
func (m *Marks) Include(other *Marks) {
	for i := range indexes(other.digits) {
		m.cells[i] = m.cells[i].Or(other.cells[i])
	}
	m.digits |= other.digits
}

// Exclude takes out the candidates of another set.
func (m *Marks) Exclude(other *Marks) {
	for i := range indexes(m.digits & other.digits) {
		m.narrow(i, m.cells[i].Without(other.cells[i]))
	}
}

// Keep takes out the candidates that another set lacks.
func (m *Marks) Keep(other *Marks) {
	for i := range indexes(m.digits) {
		m.narrow(i, m.cells[i].And(other.cells[i]))
	}
}

// Common makes m the candidates that two other sets share.
func (m *Marks) Common(a, b *Marks) {
	m.Clear()
	m.digits = a.digits & b.digits
	for i := range indexes(m.digits) {
		m.narrow(i, a.cells[i].And(b.cells[i]))
	}
}

// Place takes out a candidate, and all that it rules out.
func (m *Marks) Place(g *Geometry, x Candidate) {
	m.Drop(m.digits, puzzle.Only(x.Cell))
	m.Drop(x.Digit.Set(), g.Peers(x.Cell))
}

// Meets reports whether the sets have a candidate in common.
func (m *Marks) Meets(other *Marks) bool {
	for i := range indexes(m.digits & other.digits) {
		if m.cells[i].Meets(other.cells[i]) {
			return true
		}
	}
	return false
}

// Within reports whether every candidate of m is in the other set.
func (m *Marks) Within(other *Marks) bool {
	for i := range indexes(m.digits) {
		if !m.cells[i].Within(other.cells[i]) {
			return false
		}
	}
	return true
}

// Cells returns the cells that have a candidate in the set.
func (m *Marks) Cells() (cells Cells) {
	for i := range indexes(m.digits) {
		cells = cells.Or(m.cells[i])
	}
	return cells
}

// Has reports whether x is in the set.
func (m *Marks) Has(x Candidate) bool { return m.digits.Has(x.Digit) && m.Of(x.Digit).Has(x.Cell) }

// Len returns the number of candidates.
func (m *Marks) Len() (n int) {
	for i := range indexes(m.digits) {
		n += m.cells[i].Len()
	}
	return n
}

// List returns the candidates, by cell and then digit.
func (m *Marks) List() (list []Candidate) {
	for c := range m.Cells().All() {
		for d := range m.digits.All() {
			if m.Of(d).Has(c) {
				list = append(list, Candidate{Cell: c, Digit: d})
			}
		}
	}
	return list
}
