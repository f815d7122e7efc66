package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// So many puzzles stand for a band. Shuffles fill them out.
const maxBandSize, maxVariantBandSize = 50_000, 2000

// A Corpus is a source of sets, and a place to keep results.
type Corpus struct {
	Path    string
	Bands   []rating.Band // nil for all that have puzzles
	Kinds   []puzzle.Kind // nil for classic
	AnyKind bool
	// Latest takes only the puzzles of the last generate that added any.
	Latest bool

	// Others counts the puzzles of other kinds, once Sets has left them out.
	Others int

	run  int64 // that run, once Sets has found it
	sets []*Set
}

// Sets returns a set for each kind and band, called corpus-easy, corpus-killer-easy and so on.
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
	census, err := s.Census(ctx, runs...)
	if err != nil {
		return nil, err
	}
	kinds := c.kinds(census)
	c.Others = census.Total()
	for _, kind := range kinds {
		c.Others -= census.Of(kind)
		for _, band := range rating.Bands() {
			if c.Bands != nil && !slices.Contains(c.Bands, band) {
				continue
			}
			name := strings.TrimPrefix(fmt.Sprint(kind, " ", band), "classic ")
			if census[kind][band] > 0 {
				var f store.Filter
				f.Kinds, f.Bands, f.Runs = []puzzle.Kind{kind}, []rating.Band{band}, runs
				err = c.addSet(ctx, s, "corpus-"+strings.ReplaceAll(name, " ", "-"), f)
			} else if c.Bands != nil && !c.AnyKind {
				err = fmt.Errorf("%s has no %s puzzles to measure on", c.Path, name)
			}
			if err != nil {
				return nil, err
			}
		}
		if c.Kinds != nil && census.Of(kind) == 0 {
			return nil, fmt.Errorf("%s has no %s puzzles to measure on", c.Path, kind)
		}
	}
	if len(c.sets) == 0 {
		return nil, fmt.Errorf("%s has no puzzles to measure on%s", c.Path, marked(c.Others > 0, " but variants: see --kind"))
	}
	return c.sets, nil
}

// kinds returns the kinds that are asked for, each once.
func (c *Corpus) kinds(census store.Census) []puzzle.Kind {
	kinds := slices.Clone(c.Kinds)
	if c.AnyKind {
		kinds = slices.AppendSeq(kinds, maps.Keys(census))
	} else if kinds == nil {
		return []puzzle.Kind{{}}
	}
	slices.SortFunc(kinds, func(a, b puzzle.Kind) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(kinds)
}

func (c *Corpus) addSet(ctx context.Context, s *store.Store, name string, f store.Filter) error {
	most := maxBandSize
	if !f.Kinds[0].IsClassic() {
		most = maxVariantBandSize
	}
	rows, err := s.Sample(ctx, f, most, samplingSeed)
	set := &Set{Name: name, origin: printable(c.Path) + " row "}
	for i := range rows {
		set.add(rows[i].Puzzle, int(rows[i].Seq))
	}
	if len(rows) > 0 {
		c.sets = append(c.sets, set)
	}
	return err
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
		if census, err := s.Census(ctx, run.ID); err != nil || census.Total() > 0 {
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
