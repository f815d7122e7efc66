package main

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
)

func TestFitRecoversKnownWeightsDespiteOutliers(t *testing.T) {
	want, random := []float64{2, 0.5, 30}, rand.New(rand.NewPCG(1, 2))
	samples := make([]sample, 500)
	for i := range samples {
		terms := []float64{50 * random.Float64(), 200 * random.Float64(), 3 * random.Float64()}
		samples[i] = sample{terms: terms, seconds: dot(want, terms)}
		if i%25 == 0 {
			samples[i].seconds *= 20
		}
	}
	for i, got := range fit(samples) {
		if math.Abs(got/want[i]-1) > 0.03 {
			t.Errorf("weight %d is %v, want %v", i, got, want[i])
		}
	}
}

func TestSpearmanSharesRanksAmongTies(t *testing.T) {
	var samples []sample
	for i, x := range []float64{1, 2, 2, 9} {
		samples = append(samples, sample{terms: []float64{x}, seconds: float64(i)})
	}
	got := spearman(samples, func(s sample) float64 { return s.terms[0] })
	if want := math.Sqrt(0.9); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEffortOnPlayersTimes(t *testing.T) {
	splits, err := readSamples(t.Context(), testenv.Shared(t, "human/times.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	have, err := os.ReadFile("../../weights.go")
	if err != nil {
		t.Fatal(err)
	}
	if want := source(fit(splits["fit"])); string(have) != want {
		t.Errorf("weights.go is not what the fit gives:\n%s", want)
	}
	if got := spearman(splits["test"], func(s sample) float64 { return float64(s.rating.Effort) }); got < 0.70 {
		t.Errorf("Spearman on the held-out rows is %.3f, want at least 0.70", got)
	}
}

func TestBadTablesAreRefused(t *testing.T) {
	const header = "puzzle\tmean_seconds\tsplit\n"
	for text, want := range map[string]string{
		"":                       "not a table",
		"puzzle\tsplit\n":        "want the columns",
		header:                   "at least 50 rows",
		header + "x\tNaN\tfit\n": `:2: "NaN" is not a time`,
		header + strings.Repeat(".", 81) + "\t60\tfit\n": ":2: more than one solution",
	} {
		path := filepath.Join(t.TempDir(), "times.tsv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := readSamples(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}
