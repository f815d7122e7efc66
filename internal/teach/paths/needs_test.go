package paths_test

import (
	"slices"
	"testing"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
)

func listed(t *testing.T, p *catalog.Position, technique catalog.Technique) []catalog.Step {
	t.Helper()
	steps, err := catalog.Steps(t.Context(), p, technique)
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

// takeInTurn takes every step of the first technique that has any, until none has.
// It reports whether that solves the position.
func takeInTurn(t *testing.T, p *catalog.Position, techniques ...catalog.Technique) bool {
	for i := 0; i < len(techniques); i++ {
		for _, s := range listed(t, p, techniques[i]) {
			p.Apply(&s)
			i = -1
		}
	}
	return p.Grid == p.Solution
}

// needs is the definition, in terms of the steps that are listed.
func needs(t *testing.T, z *teachtest.Puzzle, technique catalog.Technique, besides paths.Besides) bool {
	basics := slices.DeleteFunc(catalog.All(), func(b catalog.Technique) bool { return !b.Basic() || b >= technique })
	if p := z.Start(); takeInTurn(t, &p, basics...) {
		return false
	}
	if besides == paths.Singles {
		basics = slices.DeleteFunc(basics, func(b catalog.Technique) bool { return !b.Single() })
	}
	p := z.Start()
	return takeInTurn(t, &p, append(basics, technique)...)
}

func TestNeedsFollowsItsDefinition(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	answers := map[bool]int{}
	for i, z := range teachtest.Ladder(t) {
		if i%4 != 0 && !*thorough {
			continue
		}
		tags, err := solver.Tags(t.Context(), z.Puzzle, &z.Solution)
		if err != nil {
			t.Fatal(err)
		}
		// The hardest technique is often needed, and one taken in rotation seldom is.
		for _, technique := range []catalog.Technique{tags.Hardest, catalog.All()[i/4%int(catalog.Medusa)]} {
			if technique > catalog.Medusa && i%40 != 0 {
				continue
			}
			for _, besides := range []paths.Besides{paths.Basics, paths.Singles} {
				got, err := solver.Needs(t.Context(), z.Puzzle, &z.Solution, technique, besides)
				if want := needs(t, &z, technique, besides); got != want || err != nil {
					t.Errorf("%v needs %v besides %v: got %v, %v", z.Puzzle, technique, besides, got, err)
				}
				answers[got]++
			}
		}
	}
	if answers[true] < 100 || answers[false] < 100 {
		t.Errorf("the answers are too one-sided to test: %v", answers)
	}
}
