package dig

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/ninefold/solver/grid"
)

// MostClues leaves one cell to fill.
const MostClues = grid.Cells - 1

// A Spec says what shape of puzzle to make. The zero Spec gives minimal puzzles
// with no symmetry.
type Spec struct {
	// Each candidate draws one of the symmetries that can give the number of clues.
	Symmetries []grid.Symmetry
	// With a range of clues, digging stops at a number drawn from the range.
	// With both zero, it goes on until the puzzle is minimal.
	MinClues, MaxClues int
	// Minimal digs until no orbit of clues can go, whatever the range.
	// Candidates that end outside the range do not fit.
	Minimal bool
}

// Check returns an error if no classic puzzle can meet the spec.
func (s Spec) Check() error {
	_, err := s.classicPlan()
	return err
}

func (s Spec) classicPlan() (*Plan, error) { return s.Plan(9, grid.FewestClues) }

// A Plan is a spec worked out for one size of grid.
type Plan struct {
	Shapes      []Shape
	Least, Most int // clues
	Minimal     bool
}

// A Shape is a symmetry, and the numbers of clues in the range that it can give.
type Shape struct {
	Symmetry grid.Symmetry
	Counts   []int
}

// Plan works the spec out for grids of a side, on which no puzzle has under fewest
// clues. It fails if no puzzle can meet the spec.
func (s Spec) Plan(side, fewest int) (*Plan, error) {
	cells := side * side
	p := &Plan{Least: cmp.Or(s.MinClues, fewest), Most: cmp.Or(s.MaxClues, cells-1)}
	p.Minimal = s.Minimal || s.MaxClues == 0
	switch {
	case slices.ContainsFunc(s.Symmetries, func(s grid.Symmetry) bool { return s > grid.AntiDiagonal }):
		return nil, fmt.Errorf("unknown symmetry among %v", s.Symmetries)
	case min(p.Least, p.Most) < fewest:
		return nil, fmt.Errorf("%d clues are too few: no such puzzle with fewer than %d has one solution",
			min(p.Least, p.Most), fewest)
	case p.Most >= cells:
		return nil, fmt.Errorf("%d clues are too many: such a puzzle has at most %d", p.Most, cells-1)
	case p.Least > p.Most:
		return nil, fmt.Errorf("the clue range %d-%d runs backwards", p.Least, p.Most)
	}
	symmetries := s.Symmetries
	if len(symmetries) == 0 {
		symmetries = []grid.Symmetry{grid.NoSymmetry}
	}
	for _, symmetry := range symmetries {
		shape, centre := Shape{Symmetry: symmetry}, side%2
		for n := p.Least; n <= p.Most; n++ {
			if n%cluesAtOnce(symmetry) <= centre {
				shape.Counts = append(shape.Counts, n)
			}
		}
		if shape.Counts != nil {
			p.Shapes = append(p.Shapes, shape)
		}
	}
	if p.Shapes == nil {
		return nil, fmt.Errorf("symmetry %v cannot give %d-%d clues on a %dx%[4]d grid: they come in %s",
			symmetries[0], p.Least, p.Most, side, map[int]string{2: "twos", 4: "fours"}[cluesAtOnce(symmetries[0])])
	}
	return p, nil
}

// cluesAtOnce returns the size of a symmetry's smallest orbits, on a grid with no centre.
func cluesAtOnce(symmetry grid.Symmetry) int {
	switch symmetry {
	case grid.Rotate90:
		return 4
	case grid.Rotate180, grid.Mirror, grid.Flip:
		return 2
	default:
		return 1
	}
}
