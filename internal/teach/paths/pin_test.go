package paths_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"testing"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
)

// Books and data sets have been made of the classic paths, so each step and its words
// stay as they are. The first sum of each pair is of the moves, and never changes. The
// second is of the words and drawings, and changes only if they are mended on purpose.
func TestClassicPathsStayAsTheyAre(t *testing.T) {
	t.Parallel()
	type path func(*paths.Solver, context.Context, catalog.Position, int64) ([]catalog.Step, error)
	rated := func(s *paths.Solver, ctx context.Context, p catalog.Position, budget int64) ([]catalog.Step, error) {
		steps, _, err := s.Rated(ctx, p, budget)
		return steps, err
	}
	for _, test := range []struct {
		name         string
		find         path
		every        int
		moves, words string
	}{
		{name: "rated", find: rated, every: 2, moves: "95d3caccb559777c", words: "8430fdaab6f150cb"},
		{name: "simple", find: (*paths.Solver).Simple, every: 1, moves: "03e6578426ec639a", words: "5e8479a53f9aad41"},
		{name: "short", find: (*paths.Solver).Short, every: 12, moves: "a0cf67f1cb856505", words: "88275fbe0fa31ef5"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			var solver paths.Solver
			moves, told := sha256.New(), sha256.New()
			for i, z := range teachtest.Ladder(t) {
				if i%test.every != 0 {
					continue
				}
				steps, err := test.find(&solver, t.Context(), z.Start(), 0)
				if err != nil {
					t.Fatal(err)
				}
				for p, s := range teachtest.Along(z.Start(), steps) {
					placement, eliminations := s.Moves(p.Rules)
					fmt.Fprintln(moves, s.Technique, s.Score, placement, eliminations)
					writeAccount(t, told, p, s, i%(8*test.every) == 0)
				}
			}
			gotMoves, gotWords := fmt.Sprintf("%.8x", moves.Sum(nil)), fmt.Sprintf("%.8x", told.Sum(nil))
			if gotMoves != test.moves || gotWords != test.words {
				t.Errorf("got moves: %q, words: %q, want %q and %q", gotMoves, gotWords, test.moves, test.words)
			}
		})
	}
}

// A corpus stores the tags of these paths, and a variant's band. A sum may change only
// with [catalog.Version].
func TestVariantPathsStayAsTheyAre(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	got := map[string]string{}
	puzzles := teachtest.Read(t, "testdata/variants.tsv")
	for four := range slices.Chunk(teachtest.Solo(t), 4) {
		puzzles = append(puzzles, four[0])
	}
	for _, z := range puzzles {
		steps, err := solver.Simple(t.Context(), z.Start(), rating.DefaultBudget/10)
		if err != nil {
			t.Fatalf("%v: %v", z.Puzzle, err)
		}
		kind, sum := z.Kind().String(), sha256.New()
		fmt.Fprintln(sum, got[kind])
		for _, s := range steps {
			placement, eliminations := s.Moves(z.Rules)
			fmt.Fprintln(sum, s.Technique, placement, eliminations)
		}
		got[kind] = fmt.Sprintf("%.4x", sum.Sum(nil))
	}
	want := map[string]string{
		"12x12":                  "3be4183d",
		"16x16":                  "9f98c010",
		"16x16+diagonal":         "a64133bb",
		"4x4":                    "d741b1f8",
		"4x4+killer":             "3784e935",
		"5x5+jigsaw":             "0ce3e594",
		"6x6":                    "e514f5fa",
		"6x6+anti-knight+killer": "2bf2b7a6",
		"6x6+diagonal":           "86c877f2",
		"6x6+jigsaw":             "a71bd1e9",
		"6x6+killer":             "de8315d2",
		"8x8":                    "fae7bca6",
		"anti-knight":            "b7d3941a",
		"diagonal":               "b7b7271c",
		"diagonal+killer":        "37b3288f",
		"diagonal+windoku":       "a4d32433",
		"jigsaw":                 "179ebe7e",
		"jigsaw+diagonal":        "e74e0f7b",
		"jigsaw+killer":          "2efbb832",
		"killer":                 "94492423",
		"windoku":                "50ecfdb7",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// writeAccount writes the words of a step, and if asked, the hint on it with its drawings.
func writeAccount(t *testing.T, out io.Writer, p *catalog.Position, s *catalog.Step, asHint bool) {
	a := words.Plain(p, s)
	fmt.Fprintln(out, a.Name, a.Pattern, a.Look, a.Why, a.Then, a.Eureka)
	if !asHint {
		return
	}
	a = words.Guarded(p, s)
	whyFrames, thenFrames := draw.Animated(a.Frames(a.Why)), draw.Animated(a.Frames(a.Then))
	hint := []any{a.Lesson, a.Why, a.Then, a.Where, a.Argument, a.Result, whyFrames, thenFrames}
	if err := json.NewEncoder(out).Encode(hint); err != nil {
		t.Fatal(err)
	}
}
