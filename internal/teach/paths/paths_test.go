package paths_test

import (
	"flag"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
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
		all = append(all, reference{Puzzle: teachtest.Parse(t, fields[0]), advanced: number(fields[2]), forcing: number(fields[3])})
	}
	return all
}

// follow requires that each step changes the position truly, and that the path ends
// in the solution. It returns the path's tags.
func follow(t *testing.T, p catalog.Position, steps []catalog.Step) (tags paths.Tags) {
	t.Helper()
	for i := range steps {
		s := &steps[i]
		sound := len(s.Eliminations) > 0 || s.Places() && p.Solution[s.Placement.Cell] == s.Placement.Digit
		for _, x := range s.Eliminations {
			sound = sound && p.Has(x) && p.Solution[x.Cell] != x.Digit
		}
		if !sound || s.Technique.RatingOnly() {
			t.Fatalf("in %s, this step is wrong: %+v", teachtest.Line(&p), *s)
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
		if quick, err := solver.Tags(t.Context(), r.Clues, r.Solution); err != nil || quick != tags {
			t.Fatalf("the tags of %v are %v, %v, and its path has %v", r.Clues, quick, err, tags)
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

var thorough = flag.Bool("thorough", false, "take every puzzle, not a sample")
