package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/search/searchtest"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/solver/grid"
)

// writeDisguised writes equivalents of the puzzles to a new file, and returns its path.
func writeDisguised(t *testing.T, puzzles []schema.Row) string {
	t.Helper()
	var text strings.Builder
	for _, p := range puzzles {
		var transposed grid.Grid
		for cell, digit := range *p.Puzzle.Givens.Classic() {
			transposed[cell%9*9+cell/9] = (10 - digit) % 10
		}
		fmt.Fprintln(&text, transposed)
	}
	path := filepath.Join(t.TempDir(), "puzzles.txt")
	storetest.Must(t, os.WriteFile(path, []byte(text.String()), 0o666))
	return path
}

// generated returns the puzzles of a run on a new corpus.
func generated(t *testing.T, plan Plan, seed uint64) []schema.Row {
	t.Helper()
	path := newPath(t)
	mustRun(t, path, plan, seeded(seed))
	return puzzlesOf(t, path)
}

func idsOf(puzzles []schema.Row) map[grid.ID]bool {
	ids := map[grid.ID]bool{}
	for _, p := range puzzles {
		ids[p.ID] = true
	}
	return ids
}

func TestGrownPuzzlesAreNewAndKnowTheirFamily(t *testing.T) {
	starts := generated(t, planOf(Quota{Count: 4, Band: "expert", Symmetry: "none"}), 1)
	quota := Quota{Count: 30, Band: "expert", From: writeDisguised(t, starts)}
	grown, ancestors := generated(t, planOf(quota), 2), idsOf(starts)
	if len(grown) != quota.Count {
		t.Fatalf("got %d puzzles", len(grown))
	}
	for _, p := range grown {
		searchtest.Check(t, searchtest.Order("band=expert from=file"), &p.Graded)
		if ancestors[p.ID] || !ancestors[p.Family] {
			t.Errorf("%v is a start, or its family %v is none", *p.Puzzle.Givens.Classic(), p.Family)
		}
	}
}

func TestAFamilyOutlastsTheNights(t *testing.T) {
	path := newPath(t)
	mustRun(t, path, planOf(Quota{Count: 2, Band: "hard", From: path}), seeded(1)) // There is no corpus yet.
	ancestors := idsOf(puzzlesOf(t, path))
	for night := range uint64(3) {
		mustRun(t, path, planOf(Quota{Count: 10, Band: "hard", From: "self"}), seeded(night))
	}
	// Another corpus learns the families from this one.
	for _, p := range append(puzzlesOf(t, path), generated(t, planOf(Quota{Count: 30, From: path}), 1)...) {
		if !ancestors[p.FamilyID()] {
			t.Errorf("%v of run %d is of no first puzzle's family", *p.Puzzle.Givens.Classic(), p.Run)
		}
	}
}

// A plain list has no column for the family.
func TestStartsWithOneSolutionAreOneFamily(t *testing.T) {
	path := newPath(t)
	mustRun(t, path, planOf(Quota{Count: 1, Band: "hard"}), seeded(1))
	first := puzzlesOf(t, path)[0]
	var list strings.Builder
	for cell, digit := range first.Solution[:20] {
		relative := first.Puzzle
		relative.Givens[cell] = digit
		fmt.Fprintln(&list, relative)
	}
	from := filepath.Join(t.TempDir(), "relatives.txt")
	storetest.Must(t, os.WriteFile(from, []byte(list.String()), 0o666))
	plan, other := planOf(Quota{Count: 6, From: from}), newPath(t)
	mustRun(t, path, plan, seeded(1))
	mustRun(t, other, plan, seeded(1))
	for _, path := range []string{path, other} {
		if n := storetest.Query(t, path, "SELECT count(DISTINCT family) FROM puzzles"); n != "1" {
			t.Errorf("there are %s families", n)
		}
	}
}

func TestTheCapPerFamily(t *testing.T) {
	from := writeDisguised(t, generated(t, planOf(Quota{Count: 5, Band: "hard"}), 1))
	sizes := map[grid.ID]int{}
	for _, p := range generated(t, planOf(Quota{Count: 10, Band: "extreme", From: from, PerFamily: 2}), 1) {
		sizes[p.Family]++
	}
	for family, size := range sizes {
		if size != 2 {
			t.Errorf("the family %v has %d", family, size)
		}
	}
	path := newPath(t)
	_, err := Run(t.Context(), path, planOf(Quota{Count: 11, From: from, PerFamily: 2}), Options{})
	if !strings.Contains(fmt.Sprint(err), "5 families, too few for 11 puzzles") || exists(path) {
		t.Errorf("got %v", err)
	}
}

func TestTheCapPerFamilyCountsTheCorpus(t *testing.T) {
	from, path := writeDisguised(t, generated(t, planOf(Quota{Count: 5, Band: "hard"}), 1)), newPath(t)
	for seed, want := range []int{4, 4, 2, 0} {
		summary, err := Run(t.Context(), path, planOf(Quota{Count: 4, From: from, PerFamily: 2}), seeded(uint64(seed)))
		if y := summary.Quotas[0]; y.Made != want || errors.Is(err, ErrShort) != (want < 4) || y.Work > 10_000 {
			t.Errorf("run %d: got %+v, %v; want %d", seed+1, y, err, want)
		}
	}
	const sizes = "SELECT group_concat(n) FROM (SELECT count(*) AS n FROM puzzles GROUP BY family)"
	if got := storetest.Query(t, path, sizes); got != "2,2,2,2,2" {
		t.Errorf("the families have %s", got)
	}
}

func TestExcludedPuzzlesAreReplaced(t *testing.T) {
	plan := planOf(Quota{Count: 20, Band: "medium"})
	printed := generated(t, plan, 1)
	plan.Exclude = []string{writeDisguised(t, printed[:5]), writeDisguised(t, printed[5:])}
	path := newPath(t)
	if y := mustRun(t, path, plan, seeded(1)).Quotas[0]; y.Made != 20 || y.LeftOut != 20 {
		t.Errorf("got %+v", y)
	}
	excluded := idsOf(printed)
	for _, p := range puzzlesOf(t, path) {
		if excluded[p.ID] {
			t.Errorf("%v was excluded", *p.Puzzle.Givens.Classic())
		}
	}
}

func TestTheKinOfExcludedPuzzlesAreLeftOut(t *testing.T) {
	plan := planOf(Quota{Count: 10, Band: "medium"})
	first := generated(t, plan, 1)
	relatives := slices.Clone(first) // Each has one more clue, and so only its solution grid in common.
	for i := range relatives {
		p := &relatives[i]
		blank := slices.Index(p.Puzzle.Givens[:], 0)
		p.Puzzle.Givens[blank] = p.Solution[blank]
	}
	plan.Exclude = []string{writeDisguised(t, relatives)}
	if y := mustRun(t, newPath(t), plan, seeded(1)).Quotas[0]; y.Made != 10 || y.LeftOut != 10 {
		t.Errorf("got %+v", y)
	}

	// A bare list has no families, but the corpus knows them.
	path := newPath(t)
	plan = planOf(Quota{Count: 1, Band: "hard", From: writeDisguised(t, first)})
	mustRun(t, path, plan, seeded(1))
	printed := puzzlesOf(t, path)
	plan.Quotas[0].Count, plan.Exclude = 40, []string{writeDisguised(t, printed)}
	mustRun(t, path, plan, seeded(2))
	for _, p := range puzzlesOf(t, path) {
		if p.Family == printed[0].Family && p.ID != printed[0].ID {
			t.Errorf("%v is of the family of an excluded puzzle", p.Puzzle)
		}
	}
	plan.Exclude = []string{plan.Quotas[0].From}
	if _, err := Run(t.Context(), path, plan, seeded(3)); err == nil || !strings.Contains(err.Error(), "is kin to") {
		t.Errorf("with every start excluded, got %v", err)
	}
}

func TestARunResumesWithoutItsFiles(t *testing.T) {
	from := writeDisguised(t, generated(t, planOf(Quota{Count: 12, Band: "hard"}), 1))
	plan := planOf(Quota{Count: 30, Band: "expert", From: from, PerFamily: 3}, Quota{Count: 20, Pattern: "heart"})
	plan.Exclude = []string{writeDisguised(t, generated(t, plan, 2)[20:])}
	unbroken, broken := newPath(t), newPath(t)
	mustRun(t, unbroken, plan, seeded(2))

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	options := seeded(2)
	options.Pool = hooked(1, func(_ context.Context, s shard.Shard) {
		if s.Orders[0].HasStarts() && s.Number == 15 {
			interrupt()
		}
	})
	if _, err := Run(ctx, broken, plan, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	storetest.Must(t, errors.Join(os.Remove(from), os.Remove(plan.Exclude[0])))
	mustRun(t, broken, Plan{}, Options{Resume: true, Workers: 3})
	sameRows(t, broken, unbroken)
}
