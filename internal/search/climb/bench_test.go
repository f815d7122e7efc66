package climb

import (
	"fmt"
	"testing"
	"time"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/searchtest"
	"example.com/ninefold/internal/search/spec"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// benchPatterns are the cells of the first puzzles that seed 1 gives for their
// number of clues, with the symmetries rotate180, none and rotate90.
var benchPatterns = []string{
	"..xxx..x.x....x.x..xx......x..x.......x...x.......x..x......xx..x.x....x.x..xxx..",
	"xxxx....x....x...x......x......x..x..xx...xx..x..x......x......x...x....x....xxxx",
	"xx..x...x.x...xx...x........x......x..xxx..x.x.......xx..xxxx.....x....x...x.....",
	"..xx...x.x..xx.x..x..x......x..x...x.....x...xx...x.x....xx.x....x....x..x.....x.",
	"xx..x...x......x.x.x.x.........x.x..x..x.x..x..x.x.........x.x.x.x......x...x..xx",
	"...xx......x..x.....x...xx..x..x...xx..x.x..xx...x..x..xx...x.....x..x......xx...",
	".x.....x....x..x.......xx.x.x.....x.x..x.x..x.x.....x.x.xx.......x..x....x.....x.",
	"xx.x.....xx.x...x........x...x...x.....x.x.....x...x...x........x...x.xx.....x.xx",
	"..xx.......x...x...xx.xx..........xx..x..x.x..x.....x..xxxx................xx...x",
	"x...x.x.x..xx.x.......x.x....x.x.......x.x....xxx.........x......x....x.xx.....x.",
	"x.x..........xx..x..x.........x...x..xx...xx..x...x.........x..x..xx..........x.x",
	"x....x........x.........xx..xx..x..x.x.....x.x..x..xx..xx.........x........x....x",
}

// BenchmarkPattern holds the search for puzzles on a pattern against plain
// random filling on the same engine. They take turns, for equal times. Where
// random filling finds nothing, "times" counts it as one puzzle.
func BenchmarkPattern(b *testing.B) {
	for i, pattern := range benchPatterns {
		o := searchtest.Order("pattern=" + pattern)
		o.Unrated = true
		b.Run(fmt.Sprintf("%d-clues/%d", o.Pattern.Grid().Clues(), i+1), func(b *testing.B) {
			c, filler := newClimber(), newRandomFiller(b, o.Pattern)
			var searching time.Duration
			var found float64
			for number := uint64(0); b.Loop(); number++ {
				start := time.Now()
				found += countClimb(b, c, o, number)
				searching += time.Since(start)
				for filler.solving < searching {
					filler.fill(b)
				}
			}
			searched := found / searching.Seconds()
			b.ReportMetric(searched, "puzzles/s")
			b.ReportMetric(filler.found/filler.solving.Seconds(), "random-puzzles/s")
			b.ReportMetric(searched*filler.solving.Seconds()/max(filler.found, 1), "times")
		})
	}
}

// A randomFiller puts the digits of random full grids on a pattern. It is charged
// only for the solver's time, and gets the grids for nothing.
type randomFiller struct {
	pattern   order.Pattern
	generator *dig.Generator
	solver    *solver.Solver
	batches   uint64
	found     float64
	solving   time.Duration
}

func newRandomFiller(b *testing.B, pattern order.Pattern) *randomFiller {
	b.Helper()
	engine, err := solver.New(solver.Fastest)
	if err != nil {
		b.Fatal(err)
	}
	return &randomFiller{pattern: pattern, generator: dig.New(), solver: engine}
}

func (f *randomFiller) fill(b *testing.B) {
	b.Helper()
	const batch = 1024
	full, puzzles, answers := make([]dig.Candidate, batch), make([]grid.Grid, batch), make([]solver.Result, batch)
	f.batches++
	if err := f.generator.Make(b.Context(), fullGrids, f.batches, 0, full); err != nil {
		b.Fatal(err)
	}
	for i := range puzzles {
		for cell, marked := range f.pattern {
			if marked {
				puzzles[i][cell] = full[i].Solution[cell]
			}
		}
	}
	start := time.Now()
	if err := f.solver.Solve(b.Context(), puzzles, 2, answers); err != nil {
		b.Fatal(err)
	}
	f.solving += time.Since(start)
	for _, answer := range answers {
		if answer.Count == 1 {
			f.found++
		}
	}
}

// BenchmarkRare holds climbing against random search, for orders that both can meet.
func BenchmarkRare(b *testing.B) {
	for _, quota := range []string{
		"technique=jellyfish", "rating=9.0+", "technique=hidden-quad", "clues=17-21",
		"technique=sashimi-jellyfish", "technique=death-blossom",
		"technique=franken-fish", "technique=mutant-fish",
	} {
		o := searchtest.Order(quota)
		b.Run(o.String()+"/random", func(b *testing.B) {
			generator, judge, batch := dig.New(), order.NewJudge(), make([]dig.Candidate, 1024)
			var found float64
			for first := uint64(0); b.Loop(); first += uint64(len(batch)) {
				if err := generator.Make(b.Context(), spec.Classic(&o), 1, first, batch); err != nil {
					b.Fatal(err)
				}
				for i := range batch {
					p := row(&batch[i])
					verdict, err := judge.Examine(b.Context(), &o, &p)
					if err != nil {
						b.Fatal(err)
					}
					if verdict.Met {
						found++
					}
				}
			}
			b.ReportMetric(found/b.Elapsed().Seconds(), "puzzles/s")
		})
		b.Run(o.String()+"/climb", func(b *testing.B) {
			c := newClimber()
			var found float64
			for number := uint64(0); b.Loop(); number++ {
				found += countClimb(b, c, o, number)
			}
			b.ReportMetric(found/b.Elapsed().Seconds(), "puzzles/s")
		})
	}
}

// countClimb returns 1 if a climb finds a puzzle, and else 0.
func countClimb(b *testing.B, c *Climber, o order.Order, number uint64) float64 {
	b.Helper()
	result, err := c.Climb(b.Context(), o, nil, 1, number)
	if err != nil {
		b.Fatal(err)
	}
	if result.Found {
		return 1
	}
	return 0
}
