package paths_test

import (
	"cmp"
	"errors"
	"math"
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

func TestEveryKindOfSoloIsExplainedToTheEnd(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	for i, z := range teachtest.Solo(t) {
		path, err := solver.Simple(t.Context(), z.Start(), 0)
		if err != nil {
			t.Fatalf("%v: %v", z.Puzzle, err)
		}
		tags := follow(t, z.Start(), path)
		if quick, err := solver.Tags(t.Context(), z.Puzzle, &z.Solution); err != nil || quick != tags {
			t.Fatalf("the tags of %v are %v, %v, and its path has %v", z.Puzzle, quick, err, tags)
		}
		for _, ceiling := range rating.Bands()[:rating.Extreme] {
			capped, within, err := solver.Grade(t.Context(), z.Puzzle, &z.Solution, ceiling)
			if err != nil || within && (capped != tags || tags.Band() > ceiling) || within == solver.Open().Any() {
				t.Fatalf("%v is %v, and up to %v it gets %v, %v, %v", z.Puzzle, tags.Band(), ceiling, capped, within, err)
			}
		}
		if i%7 != 0 && !*thorough {
			continue
		}
		short, err := solver.Short(t.Context(), z.Start(), 0)
		if err != nil || advanced(follow(t, z.Start(), short)) > advanced(tags) {
			t.Fatalf("the short path of %v is longer, or has the error %v", z.Puzzle, err)
		}
	}
}

// Most of the puzzles that stop short were made to be hard for a computer.
func TestPublishedPuzzlesAreExplained(t *testing.T) {
	t.Parallel()
	budget, share := int64(300_000), 0.96
	if *thorough {
		budget, share = 0, 0.98
	}
	var solver paths.Solver
	all, finished := len(teachtest.Solo(t)), len(teachtest.Solo(t))
	for _, z := range teachtest.Read(t, testenv.Shared(t, "variants/published.tsv")) {
		if z.Label == "tarek" {
			continue
		}
		path, err := solver.Simple(t.Context(), z.Start(), budget)
		if err != nil && !errors.Is(err, rating.ErrBudget) {
			t.Fatalf("%v: %v", z.Puzzle, err)
		}
		for p, s := range teachtest.Along(z.Start(), path) {
			teachtest.CheckSound(t, p, s)
		}
		all++
		if err == nil {
			finished++
		}
	}
	t.Logf("%d of %d are explained to the end, with Solo's", finished, all)
	if float64(finished) < share*float64(all) {
		t.Errorf("that is less than %v", share)
	}
}

func bandOf(t *testing.T, solver *paths.Solver, z *teachtest.Puzzle) float64 {
	tags, err := solver.Tags(t.Context(), z.Puzzle, &z.Solution)
	if err != nil {
		t.Fatal(err)
	}
	return float64(tags.Band())
}

// Solo's levels of a killer count only its classic steps, so those are left out.
func TestBandsRiseWithSolosLevels(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	sums, counts := map[[2]string]float64{}, map[[2]string]float64{}
	for _, z := range teachtest.Solo(t) {
		key := [2]string{z.Kind().String(), z.Label}
		sums[key] += bandOf(t, &solver, &z)
		counts[key]++
	}
	for _, kind := range []string{"6x6", "8x8", "12x12", "16x16", "diagonal", "jigsaw"} {
		var means []float64
		for _, level := range strings.Fields("trivial basic intermediate advanced extreme unreasonable") {
			if key := [2]string{kind, level}; counts[key] > 0 {
				means = append(means, sums[key]/counts[key])
			}
		}
		if !slices.IsSorted(means) || means[0] >= means[len(means)-1] {
			t.Errorf("the mean bands of %s are %v", kind, means)
		}
	}
}

// ranks returns that of each value, with the mean for ties, less the mean of all.
func ranks(values []float64) []float64 {
	return catalog.Map(values, func(v float64) (rank float64) {
		for _, other := range values {
			rank += float64(cmp.Compare(v, other)) / 2
		}
		return rank
	})
}

func TestBandsAgreeWithSukakuExplainer(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	var bands, ratings []float64
	for _, z := range teachtest.Read(t, testenv.Shared(t, "variants/rated.tsv")) {
		er, err := strconv.ParseFloat(z.Label, 64)
		if err != nil {
			t.Fatal(err)
		}
		bands, ratings = append(bands, bandOf(t, &solver, &z)), append(ratings, er)
	}
	var xy, xx, yy float64
	ys := ranks(ratings)
	for i, x := range ranks(bands) {
		xy, xx, yy = xy+x*ys[i], xx+x*x, yy+ys[i]*ys[i]
	}
	spearman := xy / math.Sqrt(xx*yy)
	t.Logf("Spearman's correlation is %.3f", spearman)
	if spearman < 0.85 {
		t.Error("that is less than 0.85")
	}
}

func TestAVariantHasNoRatedPath(t *testing.T) {
	z := teachtest.Solo(t)[0]
	if _, _, err := new(paths.Solver).Rated(t.Context(), z.Start(), 0); !errors.Is(err, paths.ErrNotRated) {
		t.Errorf("got %v", err)
	}
}
