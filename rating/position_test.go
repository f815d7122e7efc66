package rating_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

func TestAPositionRatesAsTheRestOfThePath(t *testing.T) {
	rater := rating.New()
	for _, p := range provedPuzzles(t, "natural.tsv", func(s rating.Score) bool { return s > 30 })[:100] {
		steps := checkPath(t, rater, p)
		done := 1 + slices.IndexFunc(steps, func(s rating.Step) bool { return s.Score > 30 })
		position := rating.NewPosition(p.puzzle)
		for _, s := range steps[:done] {
			position.Apply(s)
		}
		rest, rated, err := rater.PathFrom(t.Context(), position, rating.Options{})
		if err != nil || !reflect.DeepEqual(rest, steps[done:]) {
			t.Fatalf("%v: the path from step %d differs: %v", p.puzzle, done+1, err)
		}
		want := summary(rest)
		want.Effort = rated.Effort
		if fast, err := rater.RateFrom(t.Context(), position, rating.Options{}); err != nil || fast != want {
			t.Fatalf("%v: from step %d: got %v, %v; want %v", p.puzzle, done+1, fast, err, want)
		}
	}
}

// pencilMarkPuzzle returns a position with no digit at all. It has the false
// candidates of a proper puzzle, and then as many others as leave one solution.
func pencilMarkPuzzle(t *testing.T, p proved, seed uint64) rating.Position {
	t.Helper()
	s, err := solver.New(solver.Fastest)
	if err != nil {
		t.Fatal(err)
	}
	position := rating.Position{Candidates: rating.NewPosition(p.puzzle).Candidates}
	for c, d := range p.solution {
		position.Candidates[c] |= d.Set()
	}
	random := dig.NewStream(seed, 0)
	for range 100 {
		wider := position.Candidates
		wider[random.IntN(grid.Cells)] |= grid.Digit(1 + random.IntN(9)).Set()
		result, err := s.SolveFrom(t.Context(), grid.Grid{}, &wider, 2)
		if err != nil {
			t.Fatal(err)
		}
		if result.Count == 1 {
			position.Candidates = wider
		}
	}
	return position
}

func TestPencilMarkPuzzlesAreSolvedSoundly(t *testing.T) {
	rater, uniqueness := rating.New(), 0
	options := rating.Options{Ceiling: 90}
	for i, p := range generated(t, dig.Spec{}, 150) {
		position := pencilMarkPuzzle(t, p, uint64(i))
		steps, rated, err := rater.PathFrom(t.Context(), position, options)
		if err != nil {
			t.Fatalf("%v: %v", position, err)
		}
		if fast, err := rater.RateFrom(t.Context(), position, options); err != nil || fast != rated {
			t.Fatalf("%v: got %v, %v; the path has %v", position, fast, err, rated)
		}
		if len(steps) > 0 && steps[0].Score <= options.Ceiling {
			first, err := rater.Next(t.Context(), position, options)
			if err != nil || !reflect.DeepEqual(first, steps[0]) {
				t.Fatalf("%v: the next step is %+v, %v; want %+v", position, first, err, steps[0])
			}
		}
		for _, s := range steps {
			if err := checkStep(&position, &p.solution, &s); err != nil {
				t.Fatalf("%v: %s: %v", position, stepRow(s), err)
			}
			if s.Variant != 0 {
				uniqueness++
			}
			position.Apply(s)
		}
		if rated.Exact && position.Grid != p.solution {
			t.Fatalf("the steps end at %v, not at %v", position.Grid, p.solution)
		}
	}
	if uniqueness == 0 {
		t.Error("no uniqueness step was checked")
	}
}

// Stored rows rely on a version always taking the same steps, and the other
// files do not reach the nested levels.
func TestNestedStepsAreSoundAndPinned(t *testing.T) {
	rater := rating.New()
	s, err := solver.New(solver.Fastest)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range table(t, "testdata/nested.tsv") {
		position := parseCandidates(row[0])
		solved, err := s.SolveFrom(t.Context(), position.Grid, &position.Candidates, 2)
		if err != nil || solved.Count != 1 {
			t.Fatalf("%s: %d solutions, %v", row[0], solved.Count, err)
		}
		step, err := rater.Next(t.Context(), position, rating.Options{Solution: solved.Solution})
		if err == nil {
			err = checkStep(&position, &solved.Solution, &step)
		}
		if want := strings.Join(row[2:], "|"); err != nil || stepRow(step) != want {
			t.Errorf("level %s: got %s, %v; want %s", row[1], stepRow(step), err, want)
		}
	}
}

// parseCandidates reads the digits of each cell. A cell with one is filled.
func parseCandidates(text string) (p rating.Position) {
	for c, digits := range strings.Fields(text) {
		if len(digits) == 1 {
			p.Grid[c] = grid.Digit(digits[0] - '0')
			continue
		}
		for _, d := range digits {
			p.Candidates[c] |= grid.Digit(d - '0').Set()
		}
	}
	return p
}

func TestOnlyProperPositionsAreRated(t *testing.T) {
	p := prove(t, wingPuzzle)
	lost, bare := rating.NewPosition(p.puzzle), rating.NewPosition(p.puzzle)
	lost.Candidates[1] &^= p.solution[1].Set()
	bare.Candidates[1] = 0
	for _, test := range []struct {
		name     string
		position rating.Position
		solution grid.Grid
		want     error
	}{
		{name: "a true candidate is gone", position: lost, want: solver.ErrNoSolution},
		{name: "the same, with the solution", position: lost, solution: p.solution, want: rating.ErrMistake},
		{name: "a cell has no candidate", position: bare, want: solver.ErrNoSolution},
		{name: "every candidate is there", position: rating.NewPosition(grid.Grid{}), want: solver.ErrManySolutions},
		{name: "the grid is full", position: rating.NewPosition(p.solution), want: rating.ErrFull},
	} {
		options := rating.Options{Solution: test.solution}
		_, rateErr := rating.New().RateFrom(t.Context(), test.position, options)
		_, _, pathErr := rating.New().PathFrom(t.Context(), test.position, options)
		if !errors.Is(rateErr, test.want) || !errors.Is(pathErr, test.want) {
			t.Errorf("%s: got %v and %v, want %v", test.name, rateErr, pathErr, test.want)
		}
	}
}
