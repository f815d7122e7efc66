package ninefold

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/corpus"
	"example.com/ninefold/pipeline"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

func TestLibraryNeedsNoDatabaseOrMetrics(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for pkg := range strings.FieldsSeq(string(output)) {
		host, _, _ := strings.Cut(pkg, "/")
		outside := strings.Contains(host, ".") && !strings.HasPrefix(pkg, module)
		if outside && !strings.HasPrefix(pkg, "golang.org/x/") || pkg == "database/sql" {
			t.Errorf("the package depends on %s", pkg)
		}
	}
}

func TestGenerateGivesThePuzzlesOfARun(t *testing.T) {
	const count, seed = 40, 11
	puzzles, err := Generate(t.Context(), Order{Band: "hard", Symmetry: "mirror"}, count, seed)
	if err != nil || len(puzzles) != count {
		t.Fatalf("got %d puzzles and %v", len(puzzles), err)
	}
	path := filepath.Join(t.TempDir(), "corpus.db")
	plan := pipeline.Plan{Quotas: []pipeline.Quota{{Count: count, Band: "hard", Symmetry: "mirror"}}}
	if _, err := pipeline.Run(t.Context(), path, plan, pipeline.Options{Seed: new(uint64(seed))}); err != nil {
		t.Fatal(err)
	}
	stored, err := corpus.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer stored.Close()
	for row, err := range stored.Puzzles(t.Context(), corpus.Filter{}) {
		if err != nil {
			t.Fatal(err)
		}
		puzzles = slices.DeleteFunc(puzzles, func(p Puzzle) bool {
			return p.ID == row.ID && p.Grid == row.Puzzle && p.Solution == row.Solution && p.Rating == row.Rating
		})
	}
	if len(puzzles) > 0 {
		t.Errorf("%d puzzles are not those of the run, such as %+v", len(puzzles), puzzles[0])
	}
}

func TestGenerateRefusesBadOrders(t *testing.T) {
	for _, test := range []struct {
		order Order
		count int
		want  string
	}{
		{order: Order{Band: "hrad"}, count: 1, want: `"hrad"`},
		{order: Order{Needs: "skyscrapper"}, count: 1, want: `"skyscrapper"`},
		{order: Order{Band: "easy", Rating: "9.0+"}, count: 1, want: "outside the band"},
		{order: Order{}, count: 0, want: "count must be"},
	} {
		_, err := Generate(t.Context(), test.order, test.count, 1)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %s", test.order, err, test.want)
		}
	}
}

func TestGenerateStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Generate(ctx, Order{Rating: "11.0+"}, 1, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func mustParse(t *testing.T, text string) grid.Grid {
	t.Helper()
	g, err := grid.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestHintsLeadToADigit(t *testing.T) {
	puzzle := mustParse(t, "46...97...52.....6....68.....9.7...26..8.5..91...3.6.....28....5.....27...47...98")
	board := mustParse(t, "468.297.39523.78.6371.6892.83967...26278.5.3914593268779328..6.586.9327.214756398")
	hints, err := Hints(t.Context(), puzzle, board)
	if err != nil || len(hints) < 2 {
		t.Fatalf("got %v and %v, want a removal before the digit", hints, err)
	}
	if last := hints[len(hints)-1]; !strings.HasSuffix(last.Technique, "single") || len(last.Levels) != 4 {
		t.Errorf("the last hint is %+v", last)
	}

	board[3] = 7
	hints, err = Hints(t.Context(), puzzle, board)
	if err != nil || len(hints) != 1 || !strings.Contains(strings.Join(hints[0].Levels, " "), "r1c4") {
		t.Errorf("with a mistake in r1c4, got %v and %v", hints, err)
	}
	if _, err := Hints(t.Context(), grid.Grid{}, grid.Grid{}); !errors.Is(err, solver.ErrManySolutions) {
		t.Errorf("on an empty grid, got %v", err)
	}
}
