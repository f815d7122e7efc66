package paths_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/rating"
)

// A reference is a puzzle with the counts of HoDoKu's path.
type reference struct {
	teachtest.Puzzle
	advanced, forcing int
}

func references(t testing.TB) (all []reference) {
	number := func(text string) int {
		n, err := strconv.Atoi(text)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	for _, line := range testenv.Lines(t, "testdata/paths.tsv")[1:] {
		fields := strings.Split(line, "\t")
		puzzle := teachtest.Parse(t, fields[0])
		all = append(all, reference{Puzzle: puzzle, advanced: number(fields[2]), forcing: number(fields[3])})
	}
	return all
}

// follow requires that each step changes the position truly, and that the path ends
// in the solution. It returns the path's tags.
func follow(t *testing.T, p catalog.Position, steps []catalog.Step) (tags paths.Tags) {
	t.Helper()
	for i := range steps {
		s := &steps[i]
		teachtest.CheckSound(t, &p, s)
		if !s.Technique.Fits(p.Kind()) || s.Technique.RatingOnly() {
			t.Fatalf("the path of %s has a %v", teachtest.Line(&p), s.Technique)
		}
		p.Apply(s)
		tags.Counts[s.Technique]++
		tags.Hardest = max(tags.Hardest, s.Technique)
	}
	if p.Grid != p.Solution {
		t.Fatalf("the path of %v stops short", p.Givens)
	}
	return tags
}

func advanced(tags paths.Tags) (n int) {
	for _, technique := range tags.Techniques() {
		if !technique.Basic() {
			n += int(tags.Counts[technique])
		}
	}
	return n
}

func TestSimplePathNeedsForcingChainsNoMoreOftenThanHoDoKu(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	ours, theirs, steps := 0, 0, 0
	for _, r := range references(t) {
		path, err := solver.Simple(t.Context(), r.Start(), 0)
		if err != nil {
			t.Fatal(err)
		}
		tags := follow(t, r.Start(), path)
		if quick, err := solver.Tags(t.Context(), r.Puzzle.Puzzle, &r.Solution); err != nil || quick != tags {
			t.Fatalf("the tags of %v are %v, %v, and its path has %v", r.Puzzle, quick, err, tags)
		}
		if tags.Hardest.LastResort() {
			ours++
		}
		theirs, steps = theirs+min(r.forcing, 1), steps+advanced(tags)
	}
	t.Logf("forcing chains on %d puzzles, against %d; %d advanced steps", ours, theirs, steps)
	if ours > theirs {
		t.Errorf("%d puzzles need forcing chains, and %d do in HoDoKu", ours, theirs)
	}
}

func TestShortPathTakesFarFewerAdvancedStepsThanHoDoKu(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	ours, theirs := 0, 0
	for i, r := range references(t) {
		if i%10 != 0 && !*thorough {
			continue
		}
		path, err := solver.Short(t.Context(), r.Start(), 0)
		if err != nil {
			t.Fatal(err)
		}
		ours, theirs = ours+advanced(follow(t, r.Start(), path)), theirs+r.advanced
	}
	t.Logf("%d advanced steps, against %d", ours, theirs)
	if 10*ours > 6*theirs {
		t.Errorf("%d advanced steps are more than 0.6 of HoDoKu's %d", ours, theirs)
	}
}

// The tags in users' corpora are those of one version of the catalogue.
func TestTagsChangeOnlyWithTheVersion(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	sum := sha256.New()
	for _, z := range teachtest.Ladder(t) {
		tags, err := solver.Tags(t.Context(), z.Puzzle, &z.Solution)
		if err != nil {
			t.Fatal(err)
		}
		for _, technique := range tags.Techniques() {
			fmt.Fprint(sum, technique.String(), " ")
		}
		fmt.Fprintln(sum)
	}
	want := map[int]string{1: "17f174fb1e4870a0"}[catalog.Version]
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
		t.Errorf("the tags sum to %s, and those of version %d to %q: raise catalog.Version", got, catalog.Version, want)
	}
}

// Steps are dropped from a path, so an easier one may be left. But then it must be
// of no use: a puzzle that easier techniques solve has no harder one in its path.
func TestSimplePathIsNoHarderThanItMustBe(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	for i, z := range teachtest.Ladder(t) {
		if i%20 != 0 && !*thorough {
			continue
		}
		tags, err := solver.Tags(t.Context(), z.Puzzle, &z.Solution)
		if err != nil {
			t.Fatal(err)
		}
		// A uniqueness pattern comes and goes with the order of the steps.
		easier := slices.DeleteFunc(catalog.All(), func(technique catalog.Technique) bool {
			return technique >= min(tags.Hardest, catalog.BUG)
		})
		if p := z.Start(); takeInTurn(t, &p, easier...) {
			t.Errorf("the path of %v has a %v, which it can do without", z.Puzzle, tags.Hardest)
		}
	}
}

func TestSimplePathDropsTheStepsThatNothingNeeds(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	tried := 0
	for _, z := range teachtest.Ladder(t)[:600] {
		path, err := solver.Simple(t.Context(), z.Start(), 0)
		if err != nil {
			t.Fatal(err)
		}
		last := len(path) - 1
		for last >= 0 && path[last].Technique.Single() {
			last--
		}
		if last < 0 {
			continue
		}
		tried++
		p, valid := z.Start(), true
		for i, s := range slices.Delete(path, last, last+1) {
			if i >= last && valid {
				valid = slices.ContainsFunc(listed(t, &p, s.Technique), func(other catalog.Step) bool {
					return other.Placement == s.Placement
				})
			}
			p.Apply(&s)
		}
		if valid {
			t.Errorf("the singles of %v do not need step %d", z.Puzzle, last+1)
		}
	}
	if tried == 0 {
		t.Error("singles solved every puzzle")
	}
}

func TestBothPathsFinishTheHardestPuzzles(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	for _, z := range teachtest.Read(t, testenv.Shared(t, "rating/extreme.tsv")) {
		if z.ER > 99 && !*thorough {
			continue
		}
		path, err := solver.Short(t.Context(), z.Start(), 0) // it starts from the simple path
		if err != nil {
			t.Fatal(err)
		}
		follow(t, z.Start(), path)
	}
}

func TestAPathStopsAtItsBudgetOrWhenCancelled(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	all := references(t)
	z := all[slices.IndexFunc(all, func(r reference) bool {
		tags, err := solver.Tags(t.Context(), r.Puzzle.Puzzle, &r.Solution)
		return err == nil && tags.Hardest.LastResort()
	})]
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, solve := range []func(context.Context, catalog.Position, int64) ([]catalog.Step, error){
		solver.Simple, solver.Short,
	} {
		if _, err := solve(t.Context(), z.Start(), 1); !errors.Is(err, rating.ErrBudget) {
			t.Errorf("with no budget, got %v", err)
		}
		if path, err := solve(cancelled, z.Start(), 0); !errors.Is(err, context.Canceled) || path != nil {
			t.Errorf("when cancelled, got %d steps and %v", len(path), err)
		}
	}
}

var thorough = flag.Bool("thorough", false, "take every puzzle, not a sample")
