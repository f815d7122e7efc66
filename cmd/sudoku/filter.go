package main

import (
	"cmp"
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
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
)

// A selection is the flags that name a corpus and choose some of its puzzles.
type selection struct {
	corpus string
	filter store.Filter // complete once the corpus is open
	inputs []string     // the files that the flags may name, besides the corpus

	conditions order.Conditions
	latestRun  bool
}

func (s *selection) flags() []cli.Flag {
	s.conditions = order.NoConditions()
	flags := []cli.Flag{cmdline.Corpus(&s.corpus)}
	for _, word := range order.Words {
		switch {
		case word.FilterUsage == "":
		case word.Key == "minimal":
			flags = append(flags, cmdline.Switch(word.Key, word.FilterUsage, &s.conditions.Minimal))
		default:
			flags = append(flags, textFlag(word.Key, word.FilterUsage, func(text string) error { return s.read(&word, text) }))
		}
	}
	return append(flags,
		listFlag("run", "only these `RUNS`: numbers that stats shows, or latest", s.addRun),
		cmdline.Int("count", "at most `N` puzzles, spread evenly over the bands, the oldest of each",
			&s.filter.Limit, 1, math.MaxInt))
}

func (s *selection) read(word *order.Word, text string) (err error) {
	if word.Key == "pattern" {
		s.inputs = append(s.inputs, text)
		text, err = order.LoadPattern(text, text)
		if err != nil {
			return err
		}
	}
	return word.Read(&s.conditions, text)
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

// open opens the corpus, refuses it if any page is damaged, and completes the
// filter. The caller closes the corpus.
func (s *selection) open(ctx context.Context) (*store.Store, error) {
	if err := s.conditions.Check(); err != nil {
		return nil, cmdline.Exit(cmdline.StatusUsage, err)
	}
	s.filter = filterOf(s.conditions, s.filter.Runs, s.filter.Limit)
	corpus, err := store.Open(ctx, s.corpus)
	if err != nil {
		return nil, err
	}
	err = corpus.CheckPages(ctx)
	if err == nil {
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

// filterOf leaves to the store what its columns show, and the rest to a judge.
func filterOf(c order.Conditions, runs []int64, limit int) store.Filter {
	f := store.Filter{
		Bands: c.Bands, Symmetries: c.Symmetries, Techniques: c.Techniques, SimpleTechniques: c.AllUses,
		MinClues: c.MinClues, MaxClues: c.MaxClues, MinEffort: c.MinEffort, MaxEffort: c.MaxEffort,
		PerFamily: c.PerFamily, Runs: runs, Limit: limit,
	}
	if c.Min > rating.MinScore || c.Max < rating.MaxScore {
		f.MinER, f.MaxER = c.Min, c.Max
	}
	if c.NeedsJudge() {
		judge := order.NewJudge()
		f.Match = func(ctx context.Context, p *schema.Row) (bool, error) { return judge.Confirm(ctx, &c, &p.Graded) }
	}
	return f
}

// A chapter is a quota of a plan, as a choice among stored puzzles.
type chapter struct {
	name    string // the quota's own, or else words that describe it
	named   bool
	count   int
	filters []store.Filter // one for each band of a list; its limit is its share of the count
}

// chapters returns the plan's quotas, in order. The corpus must be open.
func (s *selection) chapters(file *plan.File) ([]chapter, error) {
	var chapters []chapter
	for _, quota := range file.Quotas {
		shares, sharesErr := quota.Shares()
		conditions, conditionsErr := quota.Conditions()
		if err := cmp.Or(sharesErr, conditionsErr); err != nil {
			return nil, err
		}
		conditions.Bands = nil // Each share has its band as a range of ratings.
		if conditions.HasPattern() {
			conditions.Symmetries = nil // The pattern decides it.
		}
		var filters []store.Filter
		var descriptions []string
		for _, share := range shares {
			conditions.Min, conditions.Max = share.Order.Min, share.Order.Max
			filters = append(filters, filterOf(conditions, s.filter.Runs, share.Count))
			descriptions = append(descriptions, share.Order.String())
		}
		chapters = append(chapters, chapter{
			name: cmp.Or(quota.Name, strings.Join(descriptions, "; ")), named: quota.Name != "",
			count: quota.Count, filters: filters,
		})
	}
	return chapters, nil
}

// readPlanFile reads the plan at path, or for "-" on stdin. A mistake in it is wrong usage.
func readPlanFile(c *cli.Context, path string) (*plan.File, error) {
	source := c.App.Reader
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	file, err := plan.Read(source, path)
	if err != nil {
		return nil, cmdline.Exit(cmdline.StatusUsage, err)
	}
	return file, nil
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
