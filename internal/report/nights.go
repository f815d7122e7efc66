package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/support/humanize"
)

// A calendar has a slot for each night from the first of some times to the
// last, so that a missed night shows as a gap. If that would be more than
// mostSlots, a slot holds whole weeks.
type calendar struct {
	chart.Axis
	zone          *time.Location
	first, nights int // the first night's number, and how many are in a slot
}

const mostSlots, secondsADay = 120, 24 * 60 * 60

func newCalendar(times []time.Time, zone *time.Location) calendar {
	c := calendar{zone: zone, nights: 1}
	last := c.night(slices.MaxFunc(times, time.Time.Compare))
	c.first = c.night(slices.MinFunc(times, time.Time.Compare))
	c.Title = "night"
	if span := last - c.first + 1; span > mostSlots {
		c.nights = 7 * ((span + 7*mostSlots - 1) / (7 * mostSlots))
		c.Title = fmt.Sprintf("each step is %d nights", c.nights)
		c.first = last + 1 - (span+c.nights-1)/c.nights*c.nights // Only the first slot may be part empty.
	}
	for night := c.first; night <= last; night += c.nights {
		name, tick := date(night).Format(time.DateOnly), date(night).Format("2 Jan")
		if c.nights > 1 {
			name, tick = name+" to "+date(night+c.nights-1).Format(time.DateOnly), name
		}
		c.Names, c.Ticks = append(c.Names, name), append(c.Ticks, tick)
	}
	return c
}

// night numbers the calendar day of t, counting from 1970.
func (c calendar) night(t time.Time) int {
	year, month, day := t.In(c.zone).Date()
	return int(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsADay)
}

func date(night int) time.Time { return time.Unix(int64(night)*secondsADay, 0).UTC() }

func (c calendar) slot(t time.Time) int { return (c.night(t) - c.first) / c.nights }

func (r *Report) growth() chart.Section {
	section := chart.Section{Title: "Growth by night"}
	if len(r.runs) == 0 {
		section.Text = "The corpus records no runs."
		return section
	}
	var times []time.Time
	for _, run := range r.runs {
		times = append(times, run.Started)
	}
	c := newCalendar(times, r.now.Location())
	added, held := bandSeries(len(c.Names)), bandSeries(len(c.Names))
	for _, run := range r.runs {
		for band, count := range r.summary.Runs[run.ID] {
			added[band].Values[c.slot(run.Started)] += float64(count)
		}
	}
	keys := chart.Keys(added)
	addedData, heldData := bandTable("night", keys), bandTable("night", keys)
	sums := make([]int, len(keys))
	for slot, name := range c.Names {
		counts := make([]int, len(keys))
		for band := range keys {
			counts[band] = int(added[band].Values[slot])
			sums[band] += counts[band]
			held[band].Values[slot] = float64(sums[band])
		}
		addedData.Rows, heldData.Rows = append(addedData.Rows, bandCells(name, counts)), append(heldData.Rows, bandCells(name, sums))
	}
	section.Figures = []chart.Figure{
		{Caption: "Puzzles added", Legend: keys, Drawing: chart.Columns(c.Axis, added), Data: addedData},
		{Caption: "Puzzles in the corpus", Legend: keys, Drawing: chart.Columns(c.Axis, held), Data: heldData},
	}
	return section
}

// A contest is what one chart of speeds may hold: modes are never mixed.
type contest struct{ set, mode string }

// statusOK is the status of a benchmark that has a speed.
const statusOK = "ok"

func (r *Report) speed() chart.Section {
	const mostCharts = 12
	section := chart.Section{Title: "Solver speed by night"}
	if len(r.benchmarks) == 0 {
		section.Text = "No results are kept with this corpus yet. sudoku-bench --corpus FILE --latest --record adds a night's."
		return section
	}
	section.Text = "Puzzles a second, on a logarithmic scale: the last result of each night. × marks a night on which a solver failed."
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
		this := contest{b.Set, b.Mode}
		contests = append(slices.DeleteFunc(contests, func(c contest) bool { return c == this }), this)
		if i > 0 && b.CPU != r.benchmarks[i-1].CPU {
			section.Notes = []string{fmt.Sprintf("The results are from more than one CPU. Since %s it is %s.", r.day(b.Time), b.CPU)}
		}
	}
	if left := len(contests) - mostCharts; left > 0 {
		contests = contests[left:]
		section.Notes = append(section.Notes, fmt.Sprintf("Sets not shown, because they were measured longest ago: %d.", left))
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
		if (contest{b.Set, b.Mode}) != one {
			continue
		}
		i := slices.IndexFunc(series, func(s chart.Series) bool { return s.Name == b.Solver })
		if i < 0 {
			i = len(series)
			key := chart.Key{Name: b.Solver, Color: slices.Index(solvers, b.Solver)}
			series = append(series, chart.Series{Key: key, Values: slices.Repeat([]float64{math.NaN()}, len(c.Names))})
		}
		value := &series[i].Values[c.slot(b.Time)]
		if b.Status != statusOK {
			*value = 0
		} else if *value != 0 { // A later success does not hide a failure.
			*value = b.Rate
		}
	}
	mode := cmp.Or(map[string]string{"unique": "uniqueness", "first": "first solution"}[one.mode], one.mode)
	return chart.Figure{Caption: one.set + ", " + mode, Legend: chart.Keys(series), Drawing: chart.Lines(c.Axis, series), Data: speedTable(c, series)}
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
			alerts = append(alerts, chart.Alert{Text: fmt.Sprintf("%s: %s on %s: %s", r.day(last), b.Solver, b.Set, b.Status)})
		}
	}
	return alerts
}

func (r *Report) day(t time.Time) string { return t.In(r.now.Location()).Format(time.DateOnly) }
