package rating_test

import (
	"testing"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

type proved struct{ puzzle, solution grid.Grid }

// provedPuzzles returns the puzzles of a data file whose ER keep accepts.
func provedPuzzles(t testing.TB, name string, keep func(rating.Score) bool) (all []proved) {
	t.Helper()
	for _, row := range table(t, "testdata/"+name) {
		er, err := rating.ParseScore(row[1])
		if err != nil {
			t.Fatal(err)
		}
		if !keep(er) {
			continue
		}
		puzzle := parse(t, row[0])
		solution, err := solver.Unique(puzzle)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, proved{puzzle: puzzle, solution: solution})
	}
	return all
}

func anyScore(rating.Score) bool { return true }

func benchmarkRate(b *testing.B, puzzles []proved, ceiling rating.Score) {
	rater := rating.New()
	for b.Loop() {
		for _, p := range puzzles {
			options := rating.Options{Solution: p.solution, Ceiling: ceiling}
			if _, err := rater.Rate(b.Context(), p.puzzle, options); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/1e3/float64(b.N*len(puzzles)), "µs/puzzle")
}

// BenchmarkRate rates random minimal puzzles whose solutions are known: all of
// them, those of each band, and all of them under each band's ceiling.
func BenchmarkRate(b *testing.B) {
	natural := provedPuzzles(b, "natural.tsv", anyScore)
	b.Run("natural", func(b *testing.B) { benchmarkRate(b, natural, 0) })
	for _, band := range rating.Bands() {
		b.Run("band="+band.String(), func(b *testing.B) {
			inBand := func(s rating.Score) bool { return s.Band() == band }
			benchmarkRate(b, provedPuzzles(b, "natural.tsv", inBand), 0)
		})
	}
	for _, band := range rating.Bands()[:rating.Extreme] {
		_, ceiling := band.Range()
		b.Run("ceiling="+ceiling.String(), func(b *testing.B) { benchmarkRate(b, natural, ceiling) })
	}
}

func BenchmarkPath(b *testing.B) {
	natural, rater := provedPuzzles(b, "natural.tsv", anyScore), rating.New()
	for b.Loop() {
		for _, p := range natural {
			if _, _, err := rater.Path(b.Context(), p.puzzle, rating.Options{Solution: p.solution}); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/1e3/float64(b.N*len(natural)), "µs/puzzle")
}
