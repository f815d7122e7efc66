// Package stats sums up a corpus in tables, for people and for scripts.
package stats

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/printable"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Counts are the figures of some puzzles of a corpus.
type Counts struct {
	path    string
	summary *store.Summary
	runs    []store.Run
}

// Gather counts the puzzles that a filter selects.
func Gather(ctx context.Context, s *store.Store, filter store.Filter) (*Counts, error) {
	summary, err := s.Summarize(ctx, filter)
	if err != nil {
		return nil, err
	}
	runs, err := s.Runs(ctx)
	if len(filter.Runs) > 0 {
		runs = slices.DeleteFunc(runs, func(run store.Run) bool { return !slices.Contains(filter.Runs, run.ID) })
	}
	return &Counts{path: s.Path(), summary: summary, runs: runs}, err
}

// LaterRuns names the runs after the last that added a puzzle, so that an earlier
// night does not pass for last night. It is empty if there are none.
func LaterRuns(ctx context.Context, s *store.Store) (string, error) {
	latest, err := s.LatestRun(ctx)
	if err != nil {
		return "", err
	}
	runs, err := s.Runs(ctx)
	runs = slices.DeleteFunc(runs, func(run store.Run) bool { return run.ID <= latest.ID })
	if len(runs) == 0 {
		return "", err
	}
	last := runs[len(runs)-1]
	note := fmt.Sprintf("run %d (%s, started %s, %s) added nothing",
		last.ID, last.Kind, last.Started.UTC().Format(time.RFC3339), last.Outcome)
	if len(runs) > 1 {
		note += ", nor did the " + humanize.Plural(len(runs)-1, "run") + " before it"
	}
	return fmt.Sprintf("The later %s; this is run %d, the last that added a puzzle.", note, latest.ID), nil
}

// Keys returns what puzzles can be counted by.
func Keys() []string {
	return []string{"band", "rating", "effort", "technique", "simple-technique", "clues", "symmetry", "kind", "run"}
}

// ParseKey returns one of [Keys].
func ParseKey(text string) (string, error) {
	if key := strings.ReplaceAll(strings.ToLower(text), "_", "-"); slices.Contains(Keys(), key) {
		return key, nil
	}
	return "", fmt.Errorf("choose from %s", strings.Join(Keys(), ", "))
}

// Write prints the table of a key. With no key it prints an overview as text,
// and the table of bands in the other formats.
func (c *Counts) Write(w io.Writer, key string, format records.Format) error {
	if format != records.Text {
		return c.table(cmp.Or(key, "band")).writeRecords(w, format)
	}
	out := bufio.NewWriter(w)
	if key == "" {
		c.overview(out)
	} else {
		c.table(key).writeText(out)
	}
	return out.Flush()
}

// recentRuns is how many runs the overview shows.
const recentRuns = 10

func (c *Counts) overview(w io.Writer) {
	sum := c.summary
	fmt.Fprintf(w, "%s: %s in %s\n",
		printable.String(c.path), humanize.Plural(sum.Puzzles, "puzzle"), humanize.Plural(len(c.runs), "run"))
	if sum.Inexact > 0 {
		fmt.Fprintf(w, "%s cut short, with only a lower bound for ER: rerate with a larger --budget goes further.\n",
			humanize.Plural(sum.Inexact, "rating"))
	}
	if sum.Outdated > 0 {
		fmt.Fprintf(w, "%s by a rater older than version %d: rerate brings them up to date.\n",
			humanize.Plural(sum.Outdated, "rating"), rating.Version)
	}
	if sum.Untagged > 0 {
		fmt.Fprintf(w, "%s without this version's simple-path techniques: rerate fills them in.\n",
			humanize.Plural(sum.Untagged, "puzzle"))
	}
	runs := c.table("run")
	earlier := max(0, len(runs.rows)-recentRuns)
	runs.rows = runs.rows[earlier:]
	tables := []table{c.table("band"), c.table("technique"), c.table("simple-technique"), runs}
	if sum.Kinds.Of(puzzle.Kind{}) < sum.Puzzles {
		tables = slices.Insert(tables, 0, c.table("kind"))
	}
	for _, t := range tables {
		if len(t.rows) > 0 {
			fmt.Fprintln(w)
			t.writeText(w)
		}
	}
	if earlier > 0 {
		fmt.Fprintf(w, "and %s: see --by run\n", humanize.Plural(earlier, "earlier run"))
	}
}
