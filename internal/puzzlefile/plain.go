package puzzlefile

import (
	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

// Fill is the fast path. It takes as many plain lines as are at hand, up to
// len(grids), and returns how many: lines of exactly 81 cells with '.' or '0'
// blanks, which Scan would have given as sound puzzles. They are consecutive,
// and the first is on firstLine. Fill never reads, waits or allocates. When it
// returns 0, call Scan for the next record, and then try again.
func (s *Scanner) Fill(grids []grid.Grid) (n, firstLine int) {
	for n < len(grids) && s.takePlainLine(&grids[n]) {
		n++
	}
	if n == 0 {
		return 0, 0
	}
	s.out.Bypass(n, &grids[n-1])
	return n, s.in.line - n
}

// takePlainLine may write to g even when it takes nothing.
func (s *Scanner) takePlainLine(g *grid.Grid) bool {
	if !s.inList {
		return false
	}
	rest := s.in.unread()
	size := grid.Cells + 1
	switch {
	case len(rest) < size:
		return false
	case rest[grid.Cells] == '\n':
	case rest[grid.Cells] == '\r' && len(rest) > size:
		if rest[size] == '\n' {
			size++
		}
	default:
		return false
	}
	// A full grid may be the solution of the line before it.
	if !gridtext.Decode(g, (*[grid.Cells]byte)(rest)) || notation.IsFull(g) {
		return false
	}
	if !s.options.SkipRules && g.Check() != nil {
		return false
	}
	s.in.pos += size
	s.in.line++
	return true
}
