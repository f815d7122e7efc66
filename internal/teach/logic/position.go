// Package logic reasons about the steps that the rater finds: what each rests
// on, what its pattern does in another position, and whether the same technique
// proves some other move.
//
// The rater looks for one step, fast. This package starts from a pattern or a
// move that is already known, and is written to be plain.
package logic

import (
	"iter"
	"math/bits"
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Marks is a set of candidates, by cell.
type Marks [grid.Cells]grid.DigitSet

// Has reports whether x is in the set.
func (m *Marks) Has(x rating.Candidate) bool { return m[x.Cell].Has(x.Digit) }

// Where returns the members that pass a test, by cell and then digit.
func (m *Marks) Where(test func(rating.Candidate) bool) []rating.Candidate {
	var list []rating.Candidate
	for c, digits := range m {
		for d := range digits.All() {
			if x := At(grid.Cell(c), d); test(x) {
				list = append(list, x)
			}
		}
	}
	return list
}

// List returns the members, by cell and then digit.
func (m *Marks) List() []rating.Candidate {
	return m.Where(func(rating.Candidate) bool { return true })
}

// MarksOf returns the candidates of a position, which it shares with it.
func MarksOf(p *rating.Position) *Marks { return (*Marks)(&p.Candidates) }

// At returns a digit in a cell.
func At(c grid.Cell, d grid.Digit) rating.Candidate { return rating.Candidate{Cell: c, Digit: d} }

// Lowest returns the lowest digit of a set that is not empty.
func Lowest(digits grid.DigitSet) grid.Digit {
	return grid.Digit(bits.TrailingZeros16(uint16(digits)) + 1)
}

// Places returns the cells of a house that have any of the digits.
func Places(p *rating.Position, h grid.House, digits grid.DigitSet) []grid.Cell {
	var cells []grid.Cell
	for _, c := range h.Cells() {
		if p.Candidates[c]&digits != 0 {
			cells = append(cells, c)
		}
	}
	return cells
}

// Among returns the candidates of the cells that are among the digits.
func Among(p *rating.Position, cells []grid.Cell, digits grid.DigitSet) []rating.Candidate {
	var list []rating.Candidate
	for _, c := range cells {
		for d := range (p.Candidates[c] & digits).All() {
			list = append(list, At(c, d))
		}
	}
	return list
}

// CellsOf returns the cells of the candidates, each once, in their order.
func CellsOf(list []rating.Candidate) []grid.Cell {
	var cells []grid.Cell
	for _, x := range list {
		if !slices.Contains(cells, x.Cell) {
			cells = append(cells, x.Cell)
		}
	}
	return cells
}

// DigitsOf returns the digits of the candidates.
func DigitsOf(list []rating.Candidate) (digits grid.DigitSet) {
	for _, x := range list {
		digits |= x.Digit.Set()
	}
	return digits
}

// In reports whether the cell is in any of the houses.
func In(c grid.Cell, houses ...grid.House) bool {
	own := c.Houses()
	return slices.ContainsFunc(houses, func(h grid.House) bool { return slices.Contains(own[:], h) })
}

// Shared returns the houses that hold all the cells: row, column, then box.
func Shared(cells ...grid.Cell) []grid.House {
	h := cells[0].Houses()
	return slices.DeleteFunc([]grid.House{h[1], h[2], h[0]}, func(h grid.House) bool {
		return !every(cells, func(c grid.Cell) bool { return In(c, h) })
	})
}

// Clash reports whether two different candidates cannot both be true.
func Clash(a, b rating.Candidate) bool {
	return a.Cell == b.Cell && a.Digit != b.Digit || a.Digit == b.Digit && a.Cell.Sees(b.Cell)
}

func clashesWithAll(x rating.Candidate, list []rating.Candidate) bool {
	return every(list, func(y rating.Candidate) bool { return Clash(x, y) })
}

// Except returns the cells that are not among the others.
func Except(cells []grid.Cell, others ...grid.Cell) []grid.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c grid.Cell) bool { return slices.Contains(others, c) })
}

func every[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}

// choose yields each way to pick n of up to nine items.
func choose[T any](items []T, n int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for picks := range uint(1) << len(items) {
			if bits.OnesCount(picks) != n {
				continue
			}
			var picked []T
			for i, item := range items {
				if picks>>i&1 != 0 {
					picked = append(picked, item)
				}
			}
			if !yield(picked) {
				return
			}
		}
	}
}
