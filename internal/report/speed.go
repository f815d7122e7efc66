package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
)

// A contest is what one chart of speeds may hold: modes are never mixed.
type contest struct{ set, mode string }

func contestOf(b store.Benchmark) contest { return contest{set: b.Set, mode: b.Mode} }

// statusOK is the status of a benchmark that has a speed.
const statusOK = "ok"

func (r *Report) speed() chart.Section {
	const mostCharts = 12
	section := chart.Section{Title: "Solver speed by night"}
	if len(r.benchmarks) == 0 {
		section.Text = "No results are kept with this corpus yet. " +
			"sudoku-bench --corpus FILE --latest --record adds a night's."
		return section
	}
	section.Text = "Puzzles a second, on a logarithmic scale: the last result of each night. " +
		"× marks a night on which a solver failed."
	var (
		times    []time.Time
		solvers  []string
		contests []contest // the most recently measured last
	)
	for i, b := range r.benchmarks {
		times = append(times, b.Time)
		if !slices.Contains(solvers, b.Solver) {
			solvers = append(solvers, b.Solver)
		}
		this := contestOf(b)
		contests = append(slices.DeleteFunc(contests, func(c contest) bool { return c == this }), this)
		if i > 0 && b.CPU != r.benchmarks[i-1].CPU {
			note := fmt.Sprintf("The results are from more than one CPU. Since %s it is %s.", r.day(b.Time), b.CPU)
			section.Notes = []string{note}
		}
	}
	if left := len(contests) - mostCharts; left > 0 {
		contests = contests[left:]
		note := fmt.Sprintf("Sets not shown, because they were measured longest ago: %d.", left)
		section.Notes = append(section.Notes, note)
	}
	c := newCalendar(times, r.now.Location())
	for _, one := range contests {
		section.Figures = append(section.Figures, r.speedFigure(c, one, solvers))
	}
	section.Alerts = r.latestFailures()
	return section
}

func (r *Report) speedFigure(c calendar, one contest, solvers []string) chart.Figure {
	var series []chart.Series
	for _, b := range r.benchmarks {
		if contestOf(b) != one {
			continue
		}
		i := slices.IndexFunc(series, func(s chart.Series) bool { return s.Name == b.Solver })
		if i < 0 {
			i = len(series)
			key := chart.Key{Name: b.Solver, Color: slices.Index(solvers, b.Solver)}
			unmeasured := slices.Repeat([]float64{math.NaN()}, len(c.Names))
			series = append(series, chart.Series{Key: key, Values: unmeasured})
		}
		value := &series[i].Values[c.slot(b.Time)]
		if b.Status != statusOK {
			*value = 0
		} else if *value != 0 { // A later success does not hide a failure.
			*value = b.Rate
		}
	}
	modeNames := map[string]string{"unique": "uniqueness", "first": "first solution", "count": "all solutions"}
	mode := cmp.Or(modeNames[one.mode], one.mode)
	return chart.Figure{
		Caption: one.set + ", " + mode,
		Legend:  chart.Keys(series),
		Drawing: chart.Lines(c.Axis, series),
		Data:    speedTable(c, series),
	}
}

func speedTable(c calendar, series []chart.Series) *chart.Table {
	table := &chart.Table{Header: []string{"night"}}
	for _, s := range series {
		table.Header = append(table.Header, s.Name)
	}
	for slot, name := range c.Names {
		cells, measured := []string{name}, false
		for _, s := range series {
			cell := "-"
			if value := s.Values[slot]; value == 0 {
				cell = "failed"
			} else if value > 0 {
				cell = humanize.Rate(value)
			}
			cells, measured = append(cells, cell), measured || cell != "-"
		}
		if measured {
			table.Rows = append(table.Rows, cells)
		}
	}
	return table
}

// latestFailures names the solvers that failed in the last benchmark.
func (r *Report) latestFailures() (alerts []chart.Alert) {
	last := r.benchmarks[len(r.benchmarks)-1].Time
	for _, b := range r.benchmarks {
		if b.Status != statusOK && b.Time.Equal(last) {
			text := fmt.Sprintf("%s: %s on %s: %s", r.day(last), b.Solver, b.Set, b.Status)
			alerts = append(alerts, chart.Alert{Text: text})
		}
	}
	return alerts
}

func (r *Report) day(t time.Time) string { return t.In(r.now.Location()).Format(time.DateOnly) }
