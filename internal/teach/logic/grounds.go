package logic

import (
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Grounds returns the candidates that a step needs to be gone, of those that
// are gone from the position that it was found in. The step is valid in any
// position with the same digits that has none of them.
func Grounds(p *rating.Position, s *rating.Step) Marks {
	var g Marks
	g.rest(s)
	for c := range g {
		g[c] &^= p.Candidates[c]
	}
	return g
}

// Holds reports whether none of the grounds is left in the position.
func (m *Marks) Holds(p *rating.Position) bool {
	for c, digits := range m {
		if digits&p.Candidates[c] != 0 {
			return false
		}
	}
	return true
}

// rest adds every candidate whose return could spoil the step.
func (m *Marks) rest(s *rating.Step) {
	switch FamilyOf(s.Technique) {
	case HiddenSingle, HiddenSet:
		m.confine(s.Houses[0], s.Digits|s.Placement.Digit.Set(), s.Cells)
	case NakedSingle, NakedSet:
		m.limit(s.Cells, s.Digits)
	case Locking, Fish:
		for _, h := range s.Houses {
			cells := h.Cells()
			m.confine(h, s.Digits, slices.DeleteFunc(cells[:], func(c grid.Cell) bool { return !In(c, s.Cover...) }))
		}
	case Wing:
		m.limit(s.Cells, 0)
	case Loop:
		m.restLoop(s)
	case Grave:
		for c := range m {
			m[c] = grid.AllDigits
		}
	case Aligned:
		m.limit(s.Cells, 0)
		for _, e := range s.Exclusions {
			if !e.Repeats {
				m[e.Emptied] = grid.AllDigits
			}
		}
	case Chain:
		m.restChain(s.Chain)
	}
}

func (m *Marks) restLoop(s *rating.Step) {
	if s.Variant == 1 || s.Variant == 4 {
		// These types do not care what the surplus is.
		m.limit(Except(s.Cells, CellsOf(s.Surplus)...), s.Digits)
	} else {
		m.limit(s.Cells, s.Digits)
	}
	switch {
	case s.Variant == 4 || s.Set.Hidden:
		m.confine(s.Houses[0], s.Set.Digits, s.Set.Cells)
	case s.Variant == 3:
		m.limit(s.Set.Cells, s.Set.Digits)
	}
}

// restChain adds what the strong links rest on. A weak link needs only the rules.
func (m *Marks) restChain(chain *rating.Chain) {
	switch start := chain.Branches[0][0]; chain.Shape {
	case rating.CellShape:
		m[start.Cell] = grid.AllDigits
	case rating.RegionShape:
		m.confine(chain.House, start.Digit.Set(), nil)
	}
	for _, branch := range chain.Branches {
		for _, n := range branch {
			switch {
			case n.Link == rating.InnerLink:
				m.rest(n.Inner)
			case n.True && n.Link == rating.CellLink:
				m[n.Cell] = grid.AllDigits
			case n.True && n.Link == rating.HouseLink:
				m.confine(n.House, n.Digit.Set(), nil)
			}
		}
	}
}

// confine adds what must be gone for a house to have the digits only in the cells.
func (m *Marks) confine(h grid.House, digits grid.DigitSet, cells []grid.Cell) {
	for _, c := range h.Cells() {
		if !slices.Contains(cells, c) {
			m[c] |= digits
		}
	}
}

// limit adds what must be gone for the cells to have only the digits.
func (m *Marks) limit(cells []grid.Cell, digits grid.DigitSet) {
	for _, c := range cells {
		m[c] |= grid.AllDigits &^ digits
	}
}
