package rating_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

const (
	wingPuzzle    = "5..........98...4....24.1.51....94.6..541...8.8...3.......5.6...67...5..9.......1" // 4.2
	dynamicPuzzle = ".9....3....8....6..5.8...7..15...6...4.6...1.9....5.4.8...7.......1.6.8...1.2...9" // 9.0
)

func prove(t *testing.T, text string) proved {
	t.Helper()
	solution, err := solver.Unique(parse(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return proved{puzzle: parse(t, text), solution: solution}
}

func TestOnlyProperPuzzlesAreRated(t *testing.T) {
	p := prove(t, wingPuzzle)
	stuck, clash, wild := p.puzzle, p.puzzle, p.puzzle
	stuck[1] = 1 + p.solution[1]%9
	for !p.puzzle.Candidates(1).Has(stuck[1]) {
		stuck[1] = 1 + stuck[1]%9
	}
	clash[1], wild[1] = 5, 200
	for puzzle, want := range map[grid.Grid]error{
		{}:         solver.ErrManySolutions,
		stuck:      solver.ErrNoSolution,
		clash:      solver.ErrNoSolution,
		wild:       solver.ErrNoSolution,
		p.solution: rating.ErrFull,
	} {
		var rater rating.Rater
		_, rateErr := rater.Rate(t.Context(), puzzle, rating.Options{})
		_, _, pathErr := rater.Path(t.Context(), puzzle, rating.Options{})
		_, nextErr := rater.Next(t.Context(), rating.Position{Grid: puzzle}, rating.Options{})
		if !errors.Is(rateErr, want) || !errors.Is(pathErr, want) || !errors.Is(nextErr, want) {
			t.Errorf("%v: got %v, %v and %v; want %v", puzzle, rateErr, pathErr, nextErr, want)
		}
	}
}

func TestAWrongSolutionIsRefused(t *testing.T) {
	p, rater := prove(t, wingPuzzle), rating.New()
	wrong := []grid.Grid{prove(t, dynamicPuzzle).solution}
	for c := range grid.Cells {
		for _, d := range []grid.Digit{0, 1 + p.solution[c]%9, 10, 16 + p.solution[c]} {
			wrong = append(wrong, p.solution)
			wrong[len(wrong)-1][c] = d
		}
	}
	for _, solution := range wrong {
		if _, err := rater.Rate(t.Context(), p.puzzle, rating.Options{Solution: solution}); err == nil {
			t.Errorf("%v was accepted", solution)
		}
	}
}

// The rater takes a caller's word that a solution is the only one. If it is
// not, the rating means nothing, but the call must still end.
func TestAnUnprovedSolutionDoesNoHarm(t *testing.T) {
	rater, random := rating.New(), dig.NewStream(9, 0)
	for _, p := range generated(t, dig.Spec{MinClues: 24, MaxClues: 60}, 300) {
		for range random.IntN(120) {
			p.puzzle[random.IntN(grid.Cells)] = 0
		}
		r, err := rater.Rate(t.Context(), p.puzzle, rating.Options{Solution: p.solution, Budget: 10_000})
		if err != nil || r.ER < rating.MinScore {
			t.Errorf("%v: got %v, %v", p.puzzle, r, err)
		}
	}
}

func TestNextNamesAMistake(t *testing.T) {
	p := prove(t, wingPuzzle)
	wrongDigit, lostCandidate := rating.NewPosition(p.puzzle), rating.NewPosition(p.puzzle)
	wrongDigit.Grid[1] = 1 + p.solution[1]%9
	lostCandidate.Candidates[1] &^= p.solution[1].Set()
	for _, position := range []rating.Position{wrongDigit, lostCandidate} {
		_, err := rating.New().Next(t.Context(), position, rating.Options{Solution: p.solution})
		if !errors.Is(err, rating.ErrMistake) || !strings.Contains(err.Error(), "r1c2") {
			t.Errorf("got %v, want a mistake at r1c2", err)
		}
	}
}

func TestNextKeepsToItsLimits(t *testing.T) {
	p, rater := prove(t, dynamicPuzzle), rating.New()
	position := rating.NewPosition(p.puzzle)
	for _, s := range checkPath(t, rater, p) {
		_, err := rater.Next(t.Context(), position, rating.Options{Solution: p.solution, Ceiling: s.Score - 1})
		if !errors.Is(err, rating.ErrCeiling) {
			t.Fatalf("%s under a lower ceiling: %v", stepRow(s), err)
		}
		_, err = rater.Next(t.Context(), position, rating.Options{Solution: p.solution, Budget: 1})
		if errors.Is(err, rating.ErrBudget) != (s.Score > 62) {
			t.Fatalf("%s with no budget: %v", stepRow(s), err)
		}
		position.Apply(s)
	}
}

// isBound reports whether part is a rating that was cut short, and that whole bears out.
func isBound(part, whole rating.Rating) bool {
	for technique, n := range part.Counts {
		if n > whole.Counts[technique] {
			return false
		}
	}
	noHigher := part.ER <= whole.ER && part.EP <= whole.EP && part.ED <= whole.ED
	return !part.Exact && noHigher && part.ED > 0 && part.Effort <= whole.Effort
}

func TestLimitsGiveTheRatingOrABound(t *testing.T) {
	rater := rating.New()
	for i, p := range provedPuzzles(t, "ladder.tsv", anyScore) {
		if i%4 != 0 {
			continue
		}
		rate := func(ceiling rating.Score, budget int64) rating.Rating {
			options := rating.Options{Solution: p.solution, Ceiling: ceiling, Budget: budget}
			r, err := rater.Rate(t.Context(), p.puzzle, options)
			if err != nil {
				t.Fatal(err)
			}
			return r
		}
		whole := rate(0, 0)
		if got := rate(whole.ER, math.MaxInt64); got != whole {
			t.Fatalf("%v at its own ceiling: got %v, want %v", p.puzzle, got, whole)
		}
		for _, ceiling := range []rating.Score{whole.ER - 1, whole.ER / 2} {
			if got := rate(ceiling, 0); got.ER <= ceiling || got != whole && !isBound(got, whole) {
				t.Fatalf("%v under %v: got %v; the whole is %v", p.puzzle, ceiling, got, whole)
			}
		}
		if got := rate(0, 1); whole.ER > 62 && !isBound(got, whole) || whole.ER <= 62 && got != whole {
			t.Fatalf("%v with no budget: got %v; the whole is %v", p.puzzle, got, whole)
		}
	}
}

func TestCancellingGivesNoRatingAndSpoilsNothing(t *testing.T) {
	p, rater := prove(t, dynamicPuzzle), rating.New()
	whole := &testenv.Fuse{Context: t.Context(), Left: math.MaxInt}
	want, err := rater.Rate(whole, p.puzzle, rating.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for left := 0; left < math.MaxInt-whole.Left; left += 1 + left/2 {
		got, err := rater.Rate(&testenv.Fuse{Context: t.Context(), Left: left}, p.puzzle, rating.Options{})
		if !errors.Is(err, context.Canceled) || got != (rating.Rating{}) {
			t.Fatalf("cancelled after %d looks: got %v, %v", left, got, err)
		}
		if got, err := rater.Rate(t.Context(), p.puzzle, rating.Options{}); err != nil || got != want {
			t.Fatalf("after that: got %v, %v; want %v", got, err, want)
		}
	}
}

func TestRatingOnlyAllocatesScratchSpace(t *testing.T) {
	rater := rating.New()
	puzzles := provedPuzzles(t, "natural.tsv", anyScore)[:200]
	n := testing.AllocsPerRun(1, func() {
		for _, p := range puzzles {
			if _, err := rater.Rate(t.Context(), p.puzzle, rating.Options{Solution: p.solution}); err != nil {
				t.Fatal(err)
			}
		}
	})
	if n > 10 {
		t.Errorf("%v allocations for %d puzzles", n, len(puzzles))
	}
}

func TestEffortGrowsThroughTheBands(t *testing.T) {
	rater, efforts := rating.New(), map[rating.Band][]int{}
	for _, p := range provedPuzzles(t, "natural.tsv", anyScore) {
		r, err := rater.Rate(t.Context(), p.puzzle, rating.Options{Solution: p.solution})
		if err != nil {
			t.Fatal(err)
		}
		efforts[r.Band()] = append(efforts[r.Band()], r.Effort)
	}
	below := 0
	for _, band := range rating.Bands() {
		median := slices.Sorted(slices.Values(efforts[band]))[len(efforts[band])/2]
		t.Logf("%v: %d s", band, median)
		if median <= below {
			t.Errorf("the median effort of %v is no more than that of the band below", band)
		}
		below = median
	}
}

// Stored rows and seeds rely on a version always giving the same ratings.
func TestVersionPinsTheRatings(t *testing.T) {
	pinned := map[int]string{1: "3d0c70f42381f2c0"}
	rater, hash := rating.New(), sha256.New()
	for _, p := range provedPuzzles(t, "natural.tsv", anyScore) {
		for _, budget := range []int64{0, 2000} {
			r, err := rater.Rate(t.Context(), p.puzzle, rating.Options{Solution: p.solution, Budget: budget})
			fmt.Fprintln(hash, r, err)
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != pinned[rating.Version] {
		t.Errorf("the ratings hash to %s: if they were meant to change, raise Version and pin that", got)
	}
}
