// Package searchtest helps to test the searches. It checks puzzles against
// orders by means of its own, and not by the judge that the searches use.
package searchtest

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/spec"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// Shares reads and checks a quota of one puzzle, in words such as "band=hard minimal=true".
func Shares(words string) ([]order.Quota, error) {
	quota := order.Quota{Count: 1}
	for word := range strings.FieldsSeq(words) {
		key, text, _ := strings.Cut(word, "=")
		if err := quota.Order.Set(key, text); err != nil {
			return nil, err
		}
	}
	return quota.Shares(), quota.Check(spec.Check)
}

// Order returns the order of the first of [Shares]. It panics at a mistake.
func Order(words string) order.Order {
	shares, err := Shares(words)
	if err != nil {
		panic(err)
	}
	return shares[0].Order
}

// Check fails the test unless a puzzle is proper, rightly rated, and meets the order.
func Check(t testing.TB, o order.Order, p *teach.Graded) {
	t.Helper()
	r, err := rating.New().Rate(t.Context(), *p.Puzzle.Givens.Classic(), rating.Options{})
	if err != nil || r != p.Rating || !p.Puzzle.SolvedBy(&p.Solution) {
		t.Fatalf("%v: %+v rates %+v, %v", o, p, r, err)
	}
	want := func(ok bool, what string) {
		t.Helper()
		if !ok {
			t.Errorf("%v: %v fails on its %s; it rates %+v", o, p.Puzzle, what, r)
		}
	}
	clues := p.Puzzle.Clues()
	want(o.MinER <= r.ER && r.ER <= o.MaxER, "rating")
	want(o.MaxEffort == 0 || o.MinEffort <= r.Effort && r.Effort <= o.MaxEffort, "effort")
	for _, technique := range o.Techniques {
		want(r.Counts[technique] > 0, "rated path")
	}
	want(o.MaxClues == 0 || o.MinClues <= clues && clues <= o.MaxClues, "clues")
	want(!o.HasPattern() || order.PatternOf(p.Puzzle.Givens.Classic()) == o.Pattern, "pattern")
	want(p.Puzzle.HasSymmetry(p.Symmetry) && (o.HasPattern() || slices.Contains(o.Placings(), p.Symmetry)), "symmetry")
	if o.Minimal {
		symmetry := p.Symmetry
		if o.HasPattern() {
			symmetry = o.Placings()[0]
		}
		want(isMinimal(*p.Puzzle.Givens.Classic(), symmetry), "spare clues")
	}
	tags, err := new(paths.Solver).Tags(t.Context(), p.Puzzle, &p.Solution)
	want(err == nil && o.MinHardest <= tags.Hardest && tags.Hardest <= cmp.Or(o.MaxHardest, catalog.Count), "hardest step")
	for _, technique := range o.SimpleTechniques {
		want(tags.Uses(technique), "simple path")
	}
	if o.Needs != catalog.Unknown {
		needs, err := new(paths.Solver).Needs(t.Context(), p.Puzzle, &p.Solution, o.Needs, o.Besides)
		want(err == nil && needs, "need")
	}
}

func isMinimal(puzzle grid.Grid, symmetry grid.Symmetry) bool {
	for _, orbit := range dig.Orbits(symmetry) {
		fewer := puzzle
		for _, cell := range orbit.Cells() {
			fewer[cell] = 0
		}
		if _, err := solver.Unique(fewer); fewer != puzzle && err == nil {
			return false
		}
	}
	return true
}
