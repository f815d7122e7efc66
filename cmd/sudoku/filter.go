package main

import (
	"context"
	"errors"
	"fmt"
	"io"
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
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/puzzle"
)

// A selection is the flags that name a corpus and choose some of its puzzles.
type selection struct {
	corpus string
	filter store.Filter // complete once the corpus is open
	inputs []string     // the files that the flags may name, besides the corpus

	conditions order.Order
	latestRun  bool
}

func (s *selection) flags() []cli.Flag {
	flags := []cli.Flag{cmdline.Corpus(&s.corpus)}
	for _, word := range order.Words {
		if word.FilterUsage != "" {
			flags = append(flags, wordFlag(&word, word.FilterUsage, func(text string) error { return s.read(word.Key, text) }))
		}
	}
	return append(flags,
		listFlag("run", "only these `RUNS`: numbers that stats shows, or latest", s.addRun),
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
	return s.conditions.Set(key, text)
}

// typedCondition returns the first flag on the command line that a plan's quota
// takes the place of, or "".
func (s *selection) typedCondition(c *cli.Context) string {
	for _, word := range order.Words {
		if word.FilterUsage != "" && cmdline.Typed(c, word.Key) {
			return word.Key
		}
	}
	return firstTyped(c, "count")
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
	if err := s.conditions.Check(); err != nil {
		return nil, cmdline.Exit(cmdline.StatusUsage, err)
	}
	s.filter.Order = s.conditions
	corpus, err := store.Open(ctx, s.corpus)
	if err != nil {
		return nil, err
	}
	if err := s.findRuns(ctx, corpus); err != nil {
		return nil, errors.Join(err, corpus.Close())
	}
	return corpus, nil
}

// noteOtherKinds says how many puzzles are left out for want of --kind.
func (s *selection) noteOtherKinds(ctx context.Context, corpus *store.Store, log io.Writer) error {
	if len(s.conditions.Kinds) > 0 || s.conditions.AnyKind {
		return nil
	}
	census, err := corpus.Census(ctx, s.filter.Runs...)
	if others := census.Total() - census.Of(puzzle.Kind{}); others > 0 {
		fmt.Fprintf(log, "note: left out %s of other kinds than classic; --kind any takes them\n",
			humanize.Plural(others, "puzzle"))
	}
	return err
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
	if err != nil {
		return nil, cmdline.Exit(cmdline.StatusUsage, err)
	}
	return file, nil
}

// wordFlag returns the flag of a word of an order, which hands its text to read.
func wordFlag(word *order.Word, usage string, read func(text string) error) cli.Flag {
	switch {
	case word.List:
		return cmdline.Each(word.Key, usage, read)
	case word.Example != "":
		return textFlag(word.Key, usage, read)
	}
	set := func(_ *cli.Context, on bool) error { return read(strconv.FormatBool(on)) }
	return &cli.BoolFlag{Name: word.Key, Usage: usage, DisableDefaultText: true, Action: set}
}

// textFlag returns a flag that hands its text to read.
func textFlag(name, usage string, read func(text string) error) cli.Flag {
	return cmdline.Flag(name, usage, new(bool), func(text string) (bool, error) { return false, read(text) })
}

// listFlag returns a flag that may be repeated, and that hands each of its
// comma-separated words to read.
func listFlag(name, usage string, read func(word string) error) cli.Flag {
	return cmdline.Each(name, usage, func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			if err := read(strings.TrimSpace(word)); err != nil {
				return err
			}
		}
		return nil
	})
}
