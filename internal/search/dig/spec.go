package dig

import (
	"fmt"

	"example.com/ninefold/solver/grid"
)

// MostClues leaves one cell to fill.
const MostClues = grid.Cells - 1

// ErrTooFewClues is the reason to refuse an order below [grid.FewestClues].
var ErrTooFewClues = fmt.Errorf("no puzzle with fewer than %d clues has one solution", grid.FewestClues)

// A Spec says what shape of puzzle to make. The zero Spec gives minimal puzzles
// with no symmetry.
type Spec struct {
	Symmetry grid.Symmetry
	// RandomSymmetry draws a symmetry for each candidate instead, from those of
	// [RandomSymmetries] that can give the number of clues.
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
	case least < grid.FewestClues:
		return fmt.Errorf("%d clues are too few: %w", least, ErrTooFewClues)
	case most > MostClues:
		return fmt.Errorf("%d clues are too many: a puzzle has at most %d", most, MostClues)
	case least > most:
		return fmt.Errorf("the clue range %d-%d runs backwards", least, most)
	case len(s.plan().shapes) == 0:
		return fmt.Errorf("symmetry %v cannot give %d-%d clues: they come in fours, with or without the centre",
			s.Symmetry, least, most)
	}
	return nil
}

func (s Spec) clues() (least, most int) {
	if s.MinClues == 0 && s.MaxClues == 0 {
		return grid.FewestClues, MostClues
	}
	return s.MinClues, s.MaxClues
}

// RandomSymmetries are those that [Spec.RandomSymmetry] draws from. The
// anti-diagonal is left out: every stored seed depends on this list and its order.
var RandomSymmetries = []grid.Symmetry{grid.Rotate180, grid.Rotate90, grid.Mirror, grid.Flip, grid.Diagonal}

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
		symmetries = RandomSymmetries
	}
	for _, symmetry := range symmetries {
		var counts []int
		for n := p.least; n <= p.most; n++ {
			if symmetry != grid.Rotate90 || n%4 < 2 {
				counts = append(counts, n)
			}
		}
		if counts != nil {
			p.shapes = append(p.shapes, shape{symmetry: symmetry, counts: counts})
		}
	}
	return p
}
