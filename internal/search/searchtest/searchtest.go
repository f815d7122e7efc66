// Package searchtest helps to test the searches. It checks puzzles against
// orders by means of its own, and not by the judge that the searches use.
package searchtest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/spec"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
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

// Check fails the test unless a puzzle is proper, rightly graded, and meets the order.
func Check(t testing.TB, o order.Order, p *teach.Graded) {
	t.Helper()
	want := func(ok bool, what string) {
		t.Helper()
		if !ok {
			t.Errorf("%v: %v fails on its %s", o, p.Puzzle, what)
		}
	}
	solution, err := solver.UniquePuzzle(t.Context(), p.Puzzle)
	want(err == nil && solution == p.Solution && p.Puzzle.Kind() == o.Kind(), "solution or kind")
	tags, err := new(paths.Solver).Tags(t.Context(), p.Puzzle, &p.Solution)
	want(err == nil && o.MinHardest <= tags.Hardest && tags.Hardest <= cmp.Or(o.MaxHardest, catalog.Count), "hardest step")
	for _, technique := range o.SimpleTechniques {
		want(tags.Uses(technique), "simple path")
	}
	if p.Puzzle.IsClassic() {
		r, err := rating.New().Rate(t.Context(), *p.Puzzle.Givens.Classic(), rating.Options{})
		want(err == nil && r == p.Rating && o.MinER <= r.ER && r.ER <= o.MaxER, "rating")
		want(o.MaxEffort == 0 || o.MinEffort <= r.Effort && r.Effort <= o.MaxEffort, "effort")
		want(!slices.ContainsFunc(o.Techniques, func(t rating.Technique) bool { return r.Counts[t] == 0 }), "rated path")
		want(!o.HasPattern() || order.PatternOf(p.Puzzle.Givens.Classic()) == o.Pattern, "pattern")
	} else {
		want(tags == p.Tags && !tags.StopsShort() && (o.Bands == nil || o.Bands[0] == tags.Band()), "band")
		want(!slices.ContainsFunc(o.Techniques, func(t rating.Technique) bool { return !tags.Uses(catalog.Of(t)) }), "path")
	}
	clues := p.Puzzle.Clues()
	want(o.MinClues <= clues && clues <= cmp.Or(o.MaxClues, clues), "clues")
	want(p.Puzzle.HasSymmetry(p.Symmetry) && (o.HasPattern() || slices.Contains(o.Placings(), p.Symmetry)), "symmetry")
	if o.Minimal {
		symmetry := p.Symmetry
		if o.HasPattern() {
			symmetry = o.Placings()[0]
		}
		want(isMinimal(t.Context(), p.Puzzle, symmetry), "spare clues")
	}
	if o.Needs != catalog.Unknown {
		needs, err := new(paths.Solver).Needs(t.Context(), p.Puzzle, &p.Solution, o.Needs, o.Besides)
		want(err == nil && needs, "need")
	}
}

func isMinimal(ctx context.Context, p puzzle.Puzzle, symmetry grid.Symmetry) bool {
	for _, cell := range p.Rules.Cells() {
		fewer := p
		for range 4 {
			fewer.Givens[cell], cell = 0, p.Rules.Image(symmetry, cell)
		}
		if _, err := solver.UniquePuzzle(ctx, fewer); fewer != p && err == nil {
			return false
		}
	}
	return true
}
