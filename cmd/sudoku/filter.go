package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/search/order"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/solver/grid"
)

// A selection is the flags that name a corpus and choose some of its puzzles.
type selection struct {
	corpus    string
	filter    store.Filter
	latestRun bool
}

func (s *selection) flags() []cli.Flag {
	f := &s.filter
	return []cli.Flag{
		cmdline.Corpus(&s.corpus),
		listFlag("band", "only these `BANDS`, such as easy,hard: easy, medium, hard, expert, extreme or any", func(word string) error {
			bands, err := order.Bands(word)
			f.Bands = append(f.Bands, bands...)
			return err
		}),
		textFlag("rating", "only an ER of `MIN-MAX`, such as 4.5-5.4, 4.2 or 9.0+", func(text string) (err error) {
			f.MinER, f.MaxER, err = order.Rating(text)
			return err
		}),
		listFlag("technique", "only puzzles whose solving path uses all these `TECHNIQUES`; generate --help lists them", func(word string) error {
			technique, err := order.Technique(word)
			f.Techniques = append(f.Techniques, technique)
			return err
		}),
		textFlag("clues", "only `MIN-MAX` clues, such as 22-26 or 24", func(text string) (err error) {
			f.MinClues, f.MaxClues, err = order.Clues(text)
			return err
		}),
		listFlag("symmetry", "only these `SYMMETRIES`: none, rotate180, rotate90, mirror, flip or diagonal", func(word string) error {
			symmetry, err := grid.ParseSymmetry(word)
			f.Symmetries = append(f.Symmetries, symmetry)
			return err
		}),
		listFlag("run", "only these `RUNS`: numbers that stats shows, or latest", s.addRun),
		cmdline.Int("count", "at most `N` puzzles, spread evenly over the bands, the oldest of each", &f.Limit, 1, math.MaxInt),
	}
}

func (s *selection) addRun(word string) error {
	if strings.EqualFold(word, "latest") {
		s.latestRun = true
		return nil
	}
	id, err := strconv.ParseInt(word, 10, 64)
	if err != nil || id < 1 {
		return errors.New("need the number of a run, or latest")
	}
	s.filter.Runs = append(s.filter.Runs, id)
	return nil
}

// open opens the corpus, refuses it if any page is damaged, and completes the
// filter. The caller closes the corpus.
func (s *selection) open(ctx context.Context) (*store.Store, error) {
	corpus, err := store.Open(ctx, s.corpus)
	if err != nil {
		return nil, err
	}
	if err = corpus.CheckPages(ctx); err == nil {
		err = s.findRuns(ctx, corpus)
	}
	if err != nil {
		return nil, errors.Join(err, corpus.Close())
	}
	return corpus, nil
}

func (s *selection) findRuns(ctx context.Context, corpus *store.Store) error {
	if s.latestRun {
		run, err := corpus.LatestRun(ctx)
		if err != nil {
			return err
		}
		s.filter.Runs = append(s.filter.Runs, run.ID)
	}
	runs, err := corpus.Runs(ctx)
	for _, id := range s.filter.Runs {
		if err == nil && !slices.ContainsFunc(runs, func(run store.Run) bool { return run.ID == id }) {
			return fmt.Errorf("%s has no run %d: stats --by run lists them", s.corpus, id)
		}
	}
	return err
}

// textFlag returns a flag that hands its text to read.
func textFlag(name, usage string, read func(text string) error) cli.Flag {
	return cmdline.Flag(name, usage, new(bool), func(text string) (bool, error) { return false, read(text) })
}

// listFlag returns a flag that may be repeated, and that hands each of its
// comma-separated words to read.
func listFlag(name, usage string, read func(word string) error) cli.Flag {
	return textFlag(name, usage, func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			if err := read(strings.TrimSpace(word)); err != nil {
				return err
			}
		}
		return nil
	})
}
