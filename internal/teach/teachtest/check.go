package teachtest

import (
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

// Check fails the test unless the lines pass [Proofread], and end in exactly
// the move of the step. It also knows which digits of the position are givens.
func Check(t testing.TB, p *catalog.Position, lines []string, s *catalog.Step) {
	t.Helper()
	r := &reader{p: p.Position, known: rating.NewPosition(p.Grid), origin: p}
	if err := r.read(lines); err != nil {
		t.Fatalf("%v in %s: %v\n%s", s.Technique, Line(p), err, strings.Join(lines, "\n"))
	}
	removed := board.MarksOf(r.removed...)
	var want []rating.Candidate
	if s.Places() {
		want = append(want, s.Placement)
	}
	if !slices.Equal(r.placed, want) || !slices.Equal(removed.List(), s.Eliminations) {
		t.Fatalf("%v in %s: the text places %v and removes %v, and the step %v and %v",
			s.Technique, Line(p), r.placed, r.removed, want, s.Eliminations)
	}
}
