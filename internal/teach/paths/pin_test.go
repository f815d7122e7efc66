package paths_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"testing"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/internal/teach/words"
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

// writeAccount writes the words of a step, and if asked, the hint on it with its drawings.
func writeAccount(t *testing.T, out io.Writer, p *catalog.Position, s *catalog.Step, asHint bool) {
	a := words.Plain(p, s)
	fmt.Fprintln(out, a.Name, a.Pattern, a.Look, a.Why, a.Then, a.Eureka)
	if !asHint {
		return
	}
	a = words.Guarded(p, s)
	hint := []any{a.Lesson, a.Why, a.Then, a.Where, a.Argument, a.Result, a.WhyFrames, a.ThenFrames}
	if err := json.NewEncoder(out).Encode(hint); err != nil {
		t.Fatal(err)
	}
}
