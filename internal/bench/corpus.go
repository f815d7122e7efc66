package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
)

// maxBandSize is how many puzzles stand for a band. Shuffles fill them out.
const maxBandSize = 50_000

// A Corpus is a source of sets, and a place to keep results.
type Corpus struct {
	Path  string
	Bands []rating.Band // nil for all that have puzzles
	// Latest takes only the puzzles of the last generate that added any.
	Latest bool

	run  int64 // that run, once Sets has found it
	sets []*Set
}

// Sets returns a set for each band, called corpus-easy and so on.
func (c *Corpus) Sets(ctx context.Context) ([]*Set, error) {
	s, err := store.Open(ctx, c.Path)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	var runs []int64
	if c.Latest {
		c.run, err = latestNight(ctx, s)
		if err != nil {
			return nil, err
		}
		runs = []int64{c.run}
	}
	for _, band := range rating.Bands() {
		if c.Bands != nil && !slices.Contains(c.Bands, band) {
			continue
		}
		puzzles, err := s.Sample(ctx, store.Filter{Bands: []rating.Band{band}, Runs: runs}, maxBandSize, samplingSeed)
		if err != nil {
			return nil, err
		}
		set := &Set{Name: "corpus-" + band.String(), origin: printable(c.Path) + " row "}
		for i := range puzzles {
			set.add(*puzzles[i].Puzzle.Givens.Classic(), int(puzzles[i].Seq))
		}
		if len(puzzles) > 0 {
			c.sets = append(c.sets, set)
		} else if c.Bands != nil {
			return nil, fmt.Errorf("%s has no %s puzzles to measure on", c.Path, band)
		}
	}
	if len(c.sets) == 0 {
		return nil, fmt.Errorf("%s has no puzzles to measure on", c.Path)
	}
	return c.sets, nil
}

func latestNight(ctx context.Context, s *store.Store) (int64, error) {
	runs, err := s.Runs(ctx)
	if err != nil {
		return 0, err
	}
	for _, run := range slices.Backward(runs) {
		if run.Kind != store.Generated {
			continue
		}
		for _, err := range s.Puzzles(ctx, store.Filter{Runs: []int64{run.ID}}) {
			return run.ID, err
		}
	}
	return 0, errors.New(s.Path() + " has no generated puzzles, so it has no latest night")
}

// Keep adds results to the corpus, failures included.
func (c *Corpus) Keep(ctx context.Context, r *Results) error {
	var kept []store.Benchmark
	for _, ranking := range r.Rankings {
		for _, row := range ranking.Rows {
			info, _ := r.solver(row.Solver)
			b := store.Benchmark{
				Time: r.Started, Set: ranking.Set, Mode: string(ranking.Mode), Solver: row.Solver, SolverVersion: info.Version,
				Puzzles: row.Puzzles, Rate: math.NaN(), Low: math.NaN(), High: math.NaN(), Guesses: math.NaN(),
				Status: string(row.Status), CPU: r.Machine.CPU, Version: r.Machine.Ninefold,
			}
			if slices.ContainsFunc(c.sets, func(s *Set) bool { return s.digest() == ranking.Digest }) {
				b.Run = c.run
			}
			if row.Status == OK {
				b.Rate, b.Low, b.High = row.PerSecond, row.Low, row.High
			}
			if row.Guesses != nil {
				b.Guesses = *row.Guesses
			}
			kept = append(kept, b)
		}
	}
	return store.SaveBenchmarks(ctx, c.Path, kept)
}
