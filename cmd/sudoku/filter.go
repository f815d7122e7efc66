package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/order/plan"
	"example.com/ninefold/internal/storage/store"
)

// A selection is the flags that name a corpus and choose some of its puzzles.
type selection struct {
	corpus string
	filter store.Filter // complete once the corpus is open
	inputs []string     // the files that the flags may name, besides the corpus

	latestRun bool
}

func (s *selection) flags() []cli.Flag {
	flags := []cli.Flag{cmdline.Corpus(&s.corpus)}
	for _, word := range order.Words {
		if word.FilterUsage != "" {
			flags = append(flags, wordFlag(&word, word.FilterUsage, func(text string) error { return s.read(word.Key, text) }))
		}
	}
	return append(flags,
		cmdline.Words("run", "only these `RUNS`: numbers that stats shows, or latest", s.addRun),
		cmdline.Int("count", "at most `N` puzzles, spread evenly over the bands, the oldest of each",
			&s.filter.Limit, 1, math.MaxInt))
}

func (s *selection) read(key, text string) (err error) {
	if key == "pattern" {
		s.inputs = append(s.inputs, text)
		text, err = order.LoadPattern(text, text)
		if err != nil {
			return err
		}
	}
	return s.filter.Set(key, text)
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

// open opens the corpus, and completes the filter. The caller closes the corpus.
func (s *selection) open(ctx context.Context) (*store.Store, error) {
	if err := s.filter.Check(); err != nil {
		return nil, cmdline.Usage(err)
	}
	corpus, err := store.Open(ctx, s.corpus)
	if err != nil {
		return nil, err
	}
	if err := s.findRuns(ctx, corpus); err != nil {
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
	if err != nil {
		return err
	}
	for _, id := range s.filter.Runs {
		if !slices.ContainsFunc(runs, func(run store.Run) bool { return run.ID == id }) {
			return fmt.Errorf("%s has no run %d: stats --by run lists them", s.corpus, id)
		}
	}
	return nil
}

// readPlanFile reads the plan at path, or for "-" on stdin. A mistake in it is wrong usage.
func readPlanFile(c *cli.Context, path string, further ...func(*order.Order) error) (*plan.File, error) {
	source := c.App.Reader
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	file, err := plan.Read(source, path, further...)
	return file, cmdline.Usage(err)
}

// wordFlag returns the flag of a word of an order, which hands its text to read.
func wordFlag(word *order.Word, usage string, read func(text string) error) cli.Flag {
	switch {
	case word.List:
		return cmdline.Each(word.Key, usage, read)
	case word.Example != "":
		return cmdline.Text(word.Key, usage, read)
	}
	set := func(_ *cli.Context, on bool) error { return read(strconv.FormatBool(on)) }
	return &cli.BoolFlag{Name: word.Key, Usage: usage, DisableDefaultText: true, Action: set}
}
