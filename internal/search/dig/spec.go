package dig

import (
	"fmt"

	"example.com/ninefold/solver/grid"
)

// FewestClues is [grid.FewestClues].
const FewestClues = grid.FewestClues

// MostClues leaves one cell to fill.
const MostClues = grid.Cells - 1

// A Spec says what shape of puzzle to make. The zero Spec gives minimal puzzles
// with no symmetry.
type Spec struct {
	Symmetry grid.Symmetry
	// RandomSymmetry draws a symmetry for each candidate instead, from those of
	// randomSymmetries that can give the number of clues.
	RandomSymmetry bool
	// With a range of clues, digging stops at a number drawn from the range.
	// With both zero, it goes on until the puzzle is minimal.
	MinClues, MaxClues int
	// Minimal digs until no orbit of clues can go, whatever the range.
	// Candidates that end outside the range do not fit.
	Minimal bool
}

// Check returns an error if no puzzle can meet the spec.
func (s Spec) Check() error {
	least, most := s.clues()
	switch {
	case s.Symmetry > grid.AntiDiagonal:
		return fmt.Errorf("unknown symmetry %v", s.Symmetry)
	case least < FewestClues:
		return fmt.Errorf("%d clues are too few: no puzzle with fewer than %d has one solution", least, FewestClues)
	case most > MostClues:
		return fmt.Errorf("%d clues are too many: a puzzle has at most %d", most, MostClues)
	case least > most:
		return fmt.Errorf("the clue range %d-%d runs backwards", least, most)
	case len(s.plan().shapes) == 0:
		return fmt.Errorf("symmetry %v cannot give %d-%d clues: they come in fours, with or without the centre", s.Symmetry, least, most)
	}
	return nil
}

func (s Spec) clues() (least, most int) {
	if s.MinClues == 0 && s.MaxClues == 0 {
		return FewestClues, MostClues
	}
	return s.MinClues, s.MaxClues
}

// randomSymmetries leaves out the anti-diagonal: every stored seed depends on
// this list and its order.
var randomSymmetries = []grid.Symmetry{grid.Rotate180, grid.Rotate90, grid.Mirror, grid.Flip, grid.Diagonal}

// A plan is a spec worked out for digging.
type plan struct {
	shapes      []shape
	least, most int
	minimal     bool
}

// A shape is a symmetry, and the numbers of clues that it can give.
type shape struct {
	symmetry grid.Symmetry
	counts   []int
}

func (s Spec) plan() *plan {
	p := &plan{minimal: s.Minimal || s.MaxClues == 0}
	p.least, p.most = s.clues()
	symmetries := []grid.Symmetry{s.Symmetry}
	if s.RandomSymmetry {
		symmetries = randomSymmetries
	}
	for _, symmetry := range symmetries {
		var counts []int
		for n := p.least; n <= p.most; n++ {
			if symmetry != grid.Rotate90 || n%4 < 2 {
				counts = append(counts, n)
			}
		}
		if counts != nil {
			p.shapes = append(p.shapes, shape{symmetry, counts})
		}
	}
	return p
}

// An Orbit is the cells that a symmetry makes clues together or blank together.
type Orbit struct {
	cells [4]grid.Cell
	size  uint8
}

// Cells returns the one, two or four cells of the orbit.
func (o *Orbit) Cells() []grid.Cell { return o.cells[:o.size] }

var orbits = func() (all [grid.AntiDiagonal + 1][]Orbit) {
	for symmetry := range grid.AntiDiagonal + 1 {
		var seen [grid.Cells]bool
		for first := range grid.Cell(grid.Cells) {
			var orbit Orbit
			for cell := first; !seen[cell]; cell = symmetry.Image(cell) {
				seen[cell], orbit.cells[orbit.size] = true, cell
				orbit.size++
			}
			if orbit.size > 0 {
				all[symmetry] = append(all[symmetry], orbit)
			}
		}
	}
	return all
}()

// Orbits returns the orbits of a symmetry. The caller must not change them.
func Orbits(symmetry grid.Symmetry) []Orbit { return orbits[symmetry] }
