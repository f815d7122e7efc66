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
	"unicode"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/rating"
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
	return &Counts{s.Path(), summary, runs}, err
}

// Keys returns what puzzles can be counted by.
func Keys() []string { return []string{"band", "rating", "technique", "clues", "symmetry", "run"} }

// ParseKey returns one of [Keys].
func ParseKey(text string) (string, error) {
	if key := strings.ToLower(text); slices.Contains(Keys(), key) {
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
	fmt.Fprintf(w, "%s: %s in %s\n", c.path, humanize.Plural(sum.Puzzles, "puzzle"), humanize.Plural(len(c.runs), "run"))
	if sum.Inexact > 0 {
		fmt.Fprintf(w, "%s cut short, with only a lower bound for ER: rerate with a larger --budget goes further.\n", humanize.Plural(sum.Inexact, "rating"))
	}
	if sum.Outdated > 0 {
		fmt.Fprintf(w, "%s by a rater older than version %d: rerate brings them up to date.\n", humanize.Plural(sum.Outdated, "rating"), rating.Version)
	}
	runs := c.table("run")
	earlier := max(0, len(runs.rows)-recentRuns)
	runs.rows = runs.rows[earlier:]
	for _, t := range []table{c.table("band"), c.table("technique"), runs} {
		if len(t.rows) > 0 {
			fmt.Fprintln(w)
			t.writeText(w)
		}
	}
	if earlier > 0 {
		fmt.Fprintf(w, "and %s: see --by run\n", humanize.Plural(earlier, "earlier run"))
	}
}

// A table's cells are strings, ints, numbers or nil.
type table struct {
	columns []string
	rows    [][]any
}

// A number is spelt out already: "4.2".
type number string

func (t table) writeRecords(w io.Writer, format records.Format) error {
	out := records.NewEncoder(format, t.columns...)
	out.Header()
	for _, row := range t.rows {
		for _, cell := range row {
			switch cell := cell.(type) {
			case string:
				out.String(cell)
			case int:
				out.Int(cell)
			case number:
				out.Number(string(cell))
			default:
				out.Number(map[records.Format]string{records.JSONL: "null"}[format])
			}
		}
		out.End()
	}
	return out.Flush(w)
}

// writeText lines up the columns, with figures to the right.
func (t table) writeText(w io.Writer) {
	lines := [][]string{t.columns}
	widths, figures := make([]int, len(t.columns)), make([]bool, len(t.columns))
	for _, row := range t.rows {
		line := make([]string, len(row))
		for i, cell := range row {
			switch cell := cell.(type) {
			case string:
				line[i] = strings.Map(printable, cell)
			case int:
				line[i], figures[i] = humanize.Count(cell), true
			case number:
				line[i], figures[i] = string(cell), true
			}
		}
		lines = append(lines, line)
	}
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, line := range lines {
		var text strings.Builder
		for i, cell := range line {
			padding := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell))
			if figures[i] {
				cell, padding = padding, cell
			}
			text.WriteString(cell + padding + "  ")
		}
		fmt.Fprintln(w, strings.TrimRight(text.String(), " "))
	}
}

// printable keeps the name of a source from driving the terminal.
func printable(r rune) rune {
	if unicode.IsGraphic(r) {
		return r
	}
	return utf8.RuneError
}
