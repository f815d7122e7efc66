// Package report writes one self-contained HTML page about a corpus.
package report

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
)

// A Report is what the page shows.
type Report struct {
	Night *Night // the last one, or nil
	Stock Stock

	name       string
	now        time.Time
	summary    *store.Summary // of the classic puzzles
	all        *store.Summary
	runs       []store.Run
	benchmarks []store.Benchmark
}

// Unread returns the report on a corpus that cannot be read, which tells only of the night.
func Unread(path string, now time.Time) *Report { return &Report{name: filepath.Base(path), now: now} }

// Read sums up the corpus at path. Nights are the calendar days of
// now's time zone.
func Read(ctx context.Context, path string, now time.Time) (*Report, error) {
	r := Unread(path, now)
	return r, store.Read(ctx, path, func(s *store.Store) error { return r.read(ctx, s) })
}

// read takes the puzzles first, so that a run that starts meanwhile leaves none of
// them without its run. All comes from the corpus's totals.
func (r *Report) read(ctx context.Context, s *store.Store) (err error) {
	all, err := s.Summarize(ctx, store.Everything())
	if err != nil {
		return err
	}
	r.summary, r.all = all, all
	if len(Variants(r.all.Kinds)) > 0 {
		r.summary, err = s.Summarize(ctx, store.Filter{})
		if err != nil {
			return err
		}
	}
	r.runs, err = s.Runs(ctx)
	if err != nil {
		return err
	}
	r.benchmarks, err = s.Benchmarks(ctx)
	return err
}

// Write writes the page.
func (r *Report) Write(w io.Writer) error {
	page := chart.Page{
		Title: "Corpus report",
		Intro: []string{r.name + ", as of " + r.now.Format("2 January 2006, 15:04 MST")},
		Lead:  r.lead(),
	}
	if r.all == nil {
		return page.Write(w)
	}
	page.Facts, page.Sections = r.facts(), r.Stock.sections()
	if len(Variants(r.all.Kinds)) > 0 {
		page.Sections = append(page.Sections, r.kinds())
	}
	if r.summary.Puzzles > 0 {
		page.Sections = append(page.Sections, r.ratings(), r.effort(), r.techniques(), r.simpleTechniques(), r.clues())
	}
	if r.all.Puzzles > 0 {
		page.Sections = append(page.Sections, r.growth())
	} else {
		page.Sections = append(page.Sections, chart.Section{
			Title: "No puzzles yet",
			Text:  "Add some with sudoku generate or sudoku import, and make this report again.",
		})
	}
	page.Sections = append(page.Sections, r.speed())
	if len(r.runs) > 0 {
		page.Sections = append(page.Sections, r.latestRuns())
	}
	return page.Write(w)
}

// lead is nil if there is no night to tell of, and nothing is running out.
func (r *Report) lead() *chart.Section {
	if r.Night != nil {
		night := *r.Night
		night.Stock = r.Stock
		return new(night.section(r.now.Location()))
	}
	section := &chart.Section{Title: "Running out"}
	for _, line := range r.Stock.troubles() {
		section.Alerts = append(section.Alerts, chart.Alert{Text: line})
	}
	if section.Alerts == nil {
		return nil
	}
	return section
}

func (r *Report) facts() []chart.Fact {
	facts := []chart.Fact{
		{Label: "Puzzles", Value: humanize.Count(r.all.Puzzles)},
		{Label: "Runs", Value: humanize.Count(len(r.runs))},
	}
	if n := r.all.Puzzles - r.summary.Puzzles; n > 0 {
		facts = slices.Insert(facts, 1, chart.Fact{Label: "Of them variants", Value: humanize.Count(n)})
	}
	if r.summary.Puzzles == 0 {
		return facts
	}
	fewest, _ := r.clueRange()
	return append(facts,
		chart.Fact{Label: "Highest rating", Value: slices.Max(slices.Collect(maps.Keys(r.summary.Ratings))).String()},
		chart.Fact{Label: "Fewest clues", Value: fmt.Sprint(fewest)},
		chart.Fact{Label: "Techniques used", Value: fmt.Sprint(len(r.summary.Used))})
}

func (r *Report) latestRuns() chart.Section {
	const most = 10
	table := &chart.Table{
		Header: []string{"run", "started", "kind", "seed or file", "outcome", "took", "puzzles"},
		Left:   1,
	}
	for _, run := range slices.Backward(r.runs[max(0, len(r.runs)-most):]) {
		source, took := fmt.Sprint(run.Seed), "-"
		if run.Kind == store.Imported {
			source = filepath.Base(run.Source)
		}
		if !run.Ended.IsZero() {
			took = run.Ended.Sub(run.Started).Round(100 * time.Millisecond).String()
		}
		table.Rows = append(table.Rows, []string{
			fmt.Sprint(run.ID), run.Started.In(r.now.Location()).Format("2006-01-02 15:04"), string(run.Kind),
			source, string(run.Outcome), took, humanize.Count(r.all.OfRun(run.ID)),
		})
	}
	return chart.Section{Title: "Latest runs", Table: table}
}
