package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// So many puzzles stand for a band. Shuffles fill them out.
const maxBandSize, maxVariantBandSize = 50_000, 2000

// A Corpus is a source of sets, and a place to keep results.
type Corpus struct {
	Path string
	// Order has the kinds and the bands to take.
	Order order.Order
	// Latest takes only the puzzles of the last generate that added any.
	Latest bool

	run  int64 // that run, once Sets has found it
	sets []*Set
}

// Sets returns a set for each kind and band, called corpus-easy, corpus-killer-easy and so on.
func (c *Corpus) Sets(ctx context.Context, log io.Writer) ([]*Set, error) {
	s, err := store.Open(ctx, c.Path)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	filter := store.Filter{Order: c.Order}
	if c.Latest {
		c.run, err = latestNight(ctx, s)
		if err != nil {
			return nil, err
		}
		filter.Runs = []int64{c.run}
	}
	census, err := s.Census(ctx, filter.Runs...)
	if err := cmp.Or(err, export.NoteOtherKinds(ctx, s, filter, log)); err != nil {
		return nil, err
	}
	for _, kind := range c.Order.Kinds {
		if census.Of(kind) == 0 {
			return nil, fmt.Errorf("%s has no %s puzzles to measure on", c.Path, kind)
		}
	}
	for _, kind := range census.Kinds() {
		for _, band := range rating.Bands() {
			name := strings.TrimPrefix(fmt.Sprint(kind, " ", band), "classic ")
			switch isAsked := slices.Contains(c.Order.Bands, band); {
			case !c.Order.TakesKind(kind) || len(c.Order.Bands) > 0 && !isAsked:
			case census[kind][band] > 0:
				filter.Order = order.Order{Kinds: []puzzle.Kind{kind}, Bands: []rating.Band{band}}
				err = c.addSet(ctx, s, "corpus-"+strings.ReplaceAll(name, " ", "-"), filter)
			case isAsked && !c.Order.AnyKind:
				err = fmt.Errorf("%s has no %s puzzles to measure on", c.Path, name)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	if len(c.sets) == 0 {
		return nil, fmt.Errorf("%s has no puzzles to measure on", c.Path)
	}
	return c.sets, nil
}

func (c *Corpus) addSet(ctx context.Context, s *store.Store, name string, f store.Filter) error {
	most := maxBandSize
	if !f.Classic() {
		most = maxVariantBandSize
	}
	rows, err := s.Sample(ctx, f, most, samplingSeed)
	set, origin := &Set{Name: name}, printable(c.Path)+" row "
	for i := range rows {
		set.puzzles = append(set.puzzles, &source{puzzle: rows[i].Puzzle, origin: origin, line: int(rows[i].Seq)})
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
