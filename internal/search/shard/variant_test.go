package shard

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"testing"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/searchtest"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver/puzzle"
)

// firstWithPuzzles returns the order's first shard that has any, and its result.
func firstWithPuzzles(t *testing.T, compute Func, words string) (Shard, *Result) {
	t.Helper()
	for s := shardOf(searchtest.Order(words), 1, 0); s.Number < 100; s.Number++ {
		if result := computed(t, compute, s); len(result.Puzzles) > 0 {
			return s, result
		}
	}
	t.Fatalf("%s has no puzzles", words)
	return Shard{}, nil
}

var variantOrders = []string{
	"kind=4x4", "kind=6x6 band=expert", "kind=7x7+jigsaw band=medium", "kind=killer", "kind=16x16 band=hard",
	"kind=diagonal+killer band=hard symmetry=rotate180", "kind=windoku symmetry=random clues=30-32",
	"kind=6x6 minimal=true symmetry=none", "kind=anti-knight clues=40+", "kind=8x8 clues=-22",
	"kind=windoku hardest=hidden-window",
	"kind=killer needs=innie-outie", "kind=jigsaw hardest=law-of-leftovers", "kind=diagonal technique=xy-wing",
	"kind=diagonal band=extreme", "kind=killer clues=0 band=medium",
}

// Stored seeds and ledgers depend on these puzzles, and so on each guess of the
// general engine. If they must change, raise dig.Version.
func TestVersionPinsTheVariants(t *testing.T) {
	const want = "generator 2, catalogue 1: 6c2c76ad1998d408"
	compute, digest := New(), sha256.New()
	for _, words := range variantOrders {
		_, result := firstWithPuzzles(t, compute, words)
		fmt.Fprintln(digest, idsOf(result), result.Tallies)
	}
	if got := fmt.Sprintf("generator %d, catalogue %d: %.8x", dig.Version, catalog.Version, digest.Sum(nil)); got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

func TestVariantsMeetTheirOrder(t *testing.T) {
	compute := New()
	for _, words := range variantOrders {
		s, result := firstWithPuzzles(t, compute, words)
		for i := range result.Puzzles {
			searchtest.Check(t, s.Orders[0], &result.Puzzles[i])
		}
		if again := computed(t, New(), s); !reflect.DeepEqual(idsOf(again), idsOf(result)) ||
			!reflect.DeepEqual(again.Tallies, result.Tallies) {
			t.Errorf("%v differs on a fresh worker", s)
		}
		if err := s.Verify(t.Context(), newSolver(t), result); err != nil {
			t.Errorf("%v: %v", s, err)
		}
	}
}

func idsOf(result *Result) (ids []string) {
	for i := range result.Puzzles {
		ids = append(ids, result.Puzzles[i].ID.String())
	}
	return ids
}

func TestEveryKindHasEasyPuzzles(t *testing.T) {
	compute := New()
	for _, kind := range []string{
		"4x4", "6x6", "8x8", "12x12", "16x16", "jigsaw", "5x5+jigsaw", "diagonal", "windoku", "anti-knight",
		"killer", "4x4+killer", "6x6+jigsaw+killer", "12x12+killer",
	} {
		s, result := firstWithPuzzles(t, compute, "band=easy kind="+kind)
		p := &result.Puzzles[0]
		searchtest.Check(t, s.Orders[0], p)
		clues, cells := p.Puzzle.Clues(), len(p.Puzzle.Rules.Cells())
		if killer := p.Puzzle.Kind().Has(puzzle.Killer); killer && clues > 0 || !killer && 4*clues < cells {
			t.Errorf("an easy %s has %d clues", kind, clues)
		}
	}
}
