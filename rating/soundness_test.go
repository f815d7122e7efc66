package rating_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

func generated(t *testing.T, spec dig.Spec, n int) []proved {
	t.Helper()
	made := make([]dig.Candidate, n)
	if err := dig.New().Make(t.Context(), spec, 3, 0, made); err != nil {
		t.Fatal(err)
	}
	puzzles := make([]proved, n)
	for i, c := range made {
		puzzles[i] = proved{puzzle: c.Puzzle, solution: c.Solution}
	}
	return puzzles
}

// checkStep holds a step against the solution, its own evidence, and its
// technique's range.
func checkStep(p *rating.Position, solution *grid.Grid, s *rating.Step) error {
	if s.Places() && solution[s.Placement.Cell] != s.Placement.Digit {
		return errors.New("it places a wrong digit")
	}
	for _, e := range s.Eliminations {
		if solution[e.Cell] == e.Digit {
			return fmt.Errorf("it eliminates %v, which is true", e)
		}
	}
	if lowest, highest := s.Technique.Range(); s.Score < lowest || s.Score > highest {
		return errors.New("its score is out of range")
	}
	return checkEvidence(p, s)
}

// summary returns the rating that a whole path amounts to, without the effort.
func summary(steps []rating.Step) rating.Rating {
	r, placed := rating.Rating{ED: steps[0].Score, Exact: true}, false
	for _, s := range steps {
		r.Counts[s.Technique]++
		if s.Score > r.ER {
			r.ER, r.Technique = s.Score, s.Technique
		}
		if !placed {
			r.EP, placed = r.ER, s.Places()
		}
	}
	return r
}

// checkPath checks every step of a puzzle, and that Rate sums them up.
func checkPath(t *testing.T, rater *rating.Rater, p proved) []rating.Step {
	t.Helper()
	options := rating.Options{Solution: p.solution}
	steps, rated, err := rater.Path(t.Context(), p.puzzle, options)
	if err != nil {
		t.Fatalf("%v: %v", p.puzzle, err)
	}
	position := rating.NewPosition(p.puzzle)
	for i := range steps {
		if err := checkStep(&position, &p.solution, &steps[i]); err != nil {
			t.Fatalf("%v: step %d, %s: %v", p.puzzle, i+1, stepRow(steps[i]), err)
		}
		position.Apply(steps[i])
	}
	want := summary(steps)
	want.Effort = rated.Effort
	fast, err := rater.Rate(t.Context(), p.puzzle, options)
	if err != nil || fast != want || rated != want || position.Grid != p.solution {
		t.Fatalf("%v: the steps end at %v and come to %v; Path says %v; Rate says %v, %v",
			p.puzzle, position.Grid, want, rated, fast, err)
	}
	return steps
}

func TestEveryStepIsSoundOnGeneratedPuzzles(t *testing.T) {
	rater := rating.New()
	for _, p := range slices.Concat(
		generated(t, dig.Spec{}, 2000),
		generated(t, dig.Spec{Symmetries: order.RandomSymmetries}, 500),
		generated(t, dig.Spec{MinClues: 30, MaxClues: dig.MostClues}, 500),
	) {
		checkPath(t, rater, p)
	}
}

func TestEveryTechniqueGivesItsEvidence(t *testing.T) {
	rater, seen := rating.New(), map[rating.Technique]bool{}
	for _, p := range provedPuzzles(t, "rare.tsv", func(s rating.Score) bool { return s < 92 }) {
		for _, s := range checkPath(t, rater, p) {
			seen[s.Technique] = true
		}
	}
	for _, technique := range rating.Techniques() {
		if !seen[technique] && technique < rating.DynamicForcingChainsPlus {
			t.Errorf("no puzzle needed %v", technique)
		}
	}
}

func TestNestedChainsGiveTheirEvidence(t *testing.T) {
	rater, nested := rating.New(), 0
	for _, row := range table(t, testenv.Shared(t, "rating/extreme.tsv"))[7:16] {
		puzzle := parse(t, row[0])
		solution, err := solver.Unique(puzzle)
		if err != nil {
			t.Fatal(err)
		}
		steps := checkPath(t, rater, proved{puzzle: puzzle, solution: solution})
		nested += int(summary(steps).Counts[rating.NestedForcingChains])
	}
	if nested == 0 {
		t.Error("no puzzle needed a nested chain")
	}
}

func TestTheCheckerRejectsSpoiltSteps(t *testing.T) {
	rater := rating.New()
	for _, p := range generated(t, dig.Spec{}, 100) {
		position := rating.NewPosition(p.puzzle)
		for _, s := range checkPath(t, rater, p) {
			if !s.Places() {
				spoilt, c := s, s.Eliminations[0].Cell
				spoilt.Eliminations = []candidate{{Cell: c, Digit: p.solution[c]}}
				if checkEvidence(&position, &spoilt) == nil {
					t.Fatalf("%v: %s passed", p.puzzle, stepRow(spoilt))
				}
			}
			position.Apply(s)
		}
	}
}

// Next starts afresh, while Path skips what has not changed since it last looked.
func TestNextFollowsThePath(t *testing.T) {
	rater := rating.New()
	for _, p := range generated(t, dig.Spec{}, 400) {
		position := rating.NewPosition(p.puzzle)
		for i, want := range checkPath(t, rater, p) {
			got, err := rater.Next(t.Context(), position, rating.Options{Solution: p.solution})
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%v: step %d is %+v, %v; want %+v", p.puzzle, i+1, got, err, want)
			}
			position.Apply(got)
		}
	}
}

// A player removes candidates and places digits in an order of their own.
func TestNextIsSoundOffThePath(t *testing.T) {
	rater, random := rating.New(), dig.NewStream(5, 0)
	for _, p := range provedPuzzles(t, "natural.tsv", func(s rating.Score) bool { return s > 60 }) {
		position := rating.NewPosition(p.puzzle)
		for position.Grid != p.solution {
			s, err := rater.Next(t.Context(), position, rating.Options{Solution: p.solution})
			if err == nil {
				err = checkStep(&position, &p.solution, &s)
			}
			if err != nil {
				t.Fatalf("%v: in %v, %s: %v", p.puzzle, position, stepRow(s), err)
			}
			position.Apply(s)
			if c, d := random.IntN(grid.Cells), grid.Digit(1+random.IntN(9)); d != p.solution[c] {
				position.Candidates[c] &^= d.Set()
			}
		}
	}
}

// No known puzzle needs the last level, and few need those below it.
func TestTheTopLevelsAreSound(t *testing.T) {
	p, rater := prove(t, dynamicPuzzle), rating.New()
	steps, position := checkPath(t, rater, p), rating.NewPosition(p.puzzle)
	isDynamic := func(s rating.Step) bool { return s.Technique == rating.DynamicForcingChains }
	for _, s := range steps[:slices.IndexFunc(steps, isDynamic)] {
		position.Apply(s)
	}
	for level := 26; level <= 30; level++ {
		s, found := rater.NextAtLevel(t.Context(), level, position, rating.Options{Solution: p.solution})
		if !found {
			t.Fatalf("level %d has no step", level)
		}
		if err := checkStep(&position, &p.solution, &s); err != nil || s.Score < rating.Score(90+5*(level-26)) {
			t.Errorf("level %d, %s: %v", level, stepRow(s), err)
		}
	}
}
