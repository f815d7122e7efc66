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
	r := &reader{p: p.ForRater(), known: rating.NewPosition(*p.Grid.Classic()), origin: p}
	if err := r.read(lines); err != nil {
		t.Fatalf("%v in %s: %v\n%s", s.Technique, Line(p), err, strings.Join(lines, "\n"))
	}
	removed := board.MarksOf(fromRating(r.removed)...)
	var want []catalog.Candidate
	if s.Places() {
		want = append(want, s.Placement)
	}
	if !slices.Equal(fromRating(r.placed), want) || !slices.Equal(removed.List(), s.Eliminations) {
		t.Fatalf("%v in %s: the text places %v and removes %v, and the step %v and %v",
			s.Technique, Line(p), r.placed, r.removed, want, s.Eliminations)
	}
}

func fromRating(list []rating.Candidate) []catalog.Candidate {
	return catalog.FromRating(&rating.Step{Eliminations: list}).Eliminations
}

// CheckSound fails the test unless a step changes the position, and agrees with its
// solution if it has just one.
func CheckSound(t testing.TB, p *catalog.Position, s *catalog.Step) {
	t.Helper()
	sound := s.Places() != (len(s.Eliminations) > 0)
	if s.Places() {
		sound = sound && p.Has(s.Placement) && (!p.IsProper() || p.Solution[s.Placement.Cell] == s.Placement.Digit)
	}
	for _, x := range s.Eliminations {
		sound = sound && p.Has(x) && p.Solution[x.Cell] != x.Digit
	}
	if !sound {
		t.Fatalf("in %s, this step is wrong: %+v", Line(p), *s)
	}
}
