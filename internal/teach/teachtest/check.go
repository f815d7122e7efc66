package teachtest

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

// Proves fails the test unless the lines pass [Proofread], and end in exactly
// the move of the step.
func Proves(t testing.TB, p *rating.Position, lines []string, s *rating.Step) {
	t.Helper()
	placed, removed, err := Proofread(p, lines)
	if err != nil {
		t.Fatalf("%v in %v: %v\n%s", s.Technique, p.Grid, err, strings.Join(lines, "\n"))
	}
	slices.SortFunc(removed, func(a, b rating.Candidate) int {
		return cmp.Or(cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Digit, b.Digit))
	})
	var want []rating.Candidate
	if s.Places() {
		want = append(want, s.Placement)
	}
	if !slices.Equal(placed, want) || !slices.Equal(removed, s.Eliminations) {
		t.Fatalf("%v in %v: the text places %v and removes %v, and the step %v and %v", s.Technique, p.Grid, placed, removed, want, s.Eliminations)
	}
}

// Check fails the test unless the lines pass [Proofread], and end in exactly
// the move of the step.
func Check(t testing.TB, p *catalog.Position, lines []string, s *catalog.Step) {
	t.Helper()
	r := &reader{p: p.Position, known: rating.NewPosition(p.Grid), origin: p}
	if err := r.read(lines); err != nil {
		t.Fatalf("%v in %s: %v\n%s", s.Technique, Line(p), err, strings.Join(lines, "\n"))
	}
	slices.SortFunc(r.removed, func(a, b rating.Candidate) int {
		return cmp.Or(cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Digit, b.Digit))
	})
	var want []rating.Candidate
	if s.Places() {
		want = append(want, s.Placement)
	}
	if !slices.Equal(r.placed, want) || !slices.Equal(r.removed, s.Eliminations) {
		t.Fatalf("%v in %s: the text places %v and removes %v, and the step %v and %v",
			s.Technique, Line(p), r.placed, r.removed, want, s.Eliminations)
	}
}
