package grid

import (
	"fmt"
	"strings"
)

// A Symmetry is a pattern that the places of a puzzle's clues follow.
type Symmetry uint8

// The symmetries. Their names are those of [Symmetry.String].
const (
	NoSymmetry   Symmetry = iota // "none"
	Rotate180                    // "rotate180": a half turn
	Rotate90                     // "rotate90": a quarter turn
	Mirror                       // "mirror": left against right
	Flip                         // "flip": top against bottom
	Diagonal                     // "diagonal": across the line from r1c1 to r9c9
	AntiDiagonal                 // "anti-diagonal": across the line from r1c9 to r9c1
)

var symmetryNames = [...]string{"none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "anti-diagonal"}

// ParseSymmetry returns the symmetry of that name, in any case, with or without
// its hyphen.
func ParseSymmetry(name string) (Symmetry, error) {
	for s, known := range symmetryNames {
		if strings.EqualFold(name, known) || strings.EqualFold(name, strings.ReplaceAll(known, "-", "")) {
			return Symmetry(s), nil
		}
	}
	return 0, fmt.Errorf("unknown symmetry %q: choose from %s", name, strings.Join(symmetryNames[:], ", "))
}

// String returns the symmetry's stable lower-case name.
func (s Symmetry) String() string {
	if int(s) >= len(symmetryNames) {
		return fmt.Sprintf("Symmetry(%d)", s)
	}
	return symmetryNames[s]
}

// Image returns the cell that the symmetry takes c to. Repeated, it walks the
// orbit of c: the cells that are clues together or blank together.
func (s Symmetry) Image(c Cell) Cell {
	row, column := s.Move(c.Row(), c.Column(), 9)
	return Cell(row*9 + column)
}

// Move is [Symmetry.Image] for a square of any side. Rows and columns count from 0.
func (s Symmetry) Move(row, column, side int) (toRow, toColumn int) {
	last := side - 1
	switch s {
	case Rotate180:
		return last - row, last - column
	case Rotate90:
		return column, last - row
	case Mirror:
		return row, last - column
	case Flip:
		return last - row, column
	case Diagonal:
		return column, row
	case AntiDiagonal:
		return last - column, last - row
	default:
		return row, column
	}
}

// HasSymmetry reports whether the places of the clues follow s.
func (g Grid) HasSymmetry(s Symmetry) bool {
	for c := range Cell(Cells) {
		if (g[c] == 0) != (g[s.Image(c)] == 0) {
			return false
		}
	}
	return true
}

// Symmetry returns the strongest symmetry that the places of the clues follow.
func (g Grid) Symmetry() Symmetry {
	for _, s := range [...]Symmetry{Rotate90, Rotate180, Mirror, Flip, Diagonal, AntiDiagonal} {
		if g.HasSymmetry(s) {
			return s
		}
	}
	return NoSymmetry
}
