package puzzle

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// A Puzzle is rules and givens. The zero Puzzle has no rules, and is not usable.
type Puzzle struct {
	Rules  *Rules
	Givens Grid
}

// Of returns the classic puzzle with these givens.
func Of(classic grid.Grid) Puzzle { return Puzzle{Rules: Classic, Givens: GridOf(classic)} }

// Kind returns the puzzle's size and rules.
func (p Puzzle) Kind() Kind { return p.Rules.kind }

// IsClassic reports whether the puzzle is 9x9 with no further rule. Only then is
// p.Givens.Classic() the whole puzzle.
func (p Puzzle) IsClassic() bool { return p.Rules == Classic }

// Clues returns the number of givens.
func (p Puzzle) Clues() int { return p.Rules.Filled(&p.Givens) }

// Check returns nil if the givens break no rule. See [Rules.Check].
func (p Puzzle) Check() error { return p.Rules.Check(&p.Givens) }

// CheckNotFull returns [grid.ErrFull] if the puzzle has no blank.
func (p Puzzle) CheckNotFull() error {
	if slices.Contains(p.Givens[:len(p.Rules.cells)], 0) {
		return nil
	}
	return grid.ErrFull
}

// SolvedBy reports whether g is full, breaks no rule and keeps every given.
func (p Puzzle) SolvedBy(g *Grid) bool {
	for _, c := range p.Rules.cells {
		if g[c] == 0 || p.Givens[c] != 0 && p.Givens[c] != g[c] {
			return false
		}
	}
	return p.Rules.Check(g) == nil
}

// Image returns the cell that a symmetry takes c to. See [grid.Symmetry.Image].
func (r *Rules) Image(s grid.Symmetry, c Cell) Cell {
	return r.At(s.Move(r.Row(c), r.Column(c), r.Side()))
}

// HasSymmetry reports whether the places of the givens follow s.
func (p Puzzle) HasSymmetry(s grid.Symmetry) bool {
	if p.IsClassic() {
		return p.Givens.Classic().HasSymmetry(s)
	}
	for _, c := range p.Rules.cells {
		if (p.Givens[c] == 0) != (p.Givens[p.Rules.Image(s, c)] == 0) {
			return false
		}
	}
	return true
}

// Symmetry returns the strongest symmetry that the places of the givens follow.
// A puzzle without givens has none.
func (p Puzzle) Symmetry() grid.Symmetry {
	for s := grid.Rotate180; s <= grid.AntiDiagonal && p.Clues() > 0; s++ {
		if !p.HasSymmetry(s) {
			continue
		}
		if s == grid.Rotate180 && p.HasSymmetry(grid.Rotate90) {
			return grid.Rotate90
		}
		return s
	}
	return grid.NoSymmetry
}
