package bench

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/report/chart"
)

// WriteHTML writes a self-contained page with charts.
func (r *Results) WriteHTML(w io.Writer) error {
	page := chart.Page{
		Title:  "Sudoku solver benchmark",
		Intro:  append([]string{r.Started.Format("2 January 2006, 15:04 UTC")}, r.preamble()...),
		Footer: legend,
	}
	for _, ranking := range r.Rankings {
		section := ranking.layout()
		section.Figures = r.figures(ranking)
		page.Sections = append(page.Sections, section)
	}
	return page.Write(w)
}

func (r *Results) figures(ranking *Ranking) []chart.Figure {
	var speeds, latencies []chart.Row
	for _, row := range ranking.Rows {
		// A solver has one colour on the whole page.
		color := slices.IndexFunc(r.Solvers, func(s SolverInfo) bool { return s.Name == row.Solver })
		speed := chart.Row{
			Label: row.Solver, Value: row.PerSecond, Low: row.Low, High: row.High,
			Text: chart.Short(row.PerSecond), Color: color,
		}
		if row.Failure != nil {
			speed.Failed, speed.Text = true, strings.ToUpper(string(row.Status))
		}
		speeds = append(speeds, speed)
		if row.LatencyP50 != nil {
			latency := chart.Row{Label: row.Solver, Value: *row.LatencyP50, Color: color}
			latency.Text = "p50 " + duration(*row.LatencyP50)
			if row.LatencyP99 != nil {
				latency.High = *row.LatencyP99
				latency.Text += ", p99 " + duration(*row.LatencyP99)
			}
			latencies = append(latencies, latency)
		}
	}
	figures := []chart.Figure{{Caption: "Puzzles a second, with the 95% interval", Drawing: chart.Bars(speeds)}}
	if latencies != nil {
		figures = append(figures, chart.Figure{
			Caption: "One puzzle at a time: p50 (dot) to p99 (ring)",
			Drawing: chart.Ranges(latencies, roundDuration),
		})
	}
	return figures
}

// roundDuration writes a power of ten of seconds.
func roundDuration(seconds float64) string {
	number, unit, _ := strings.Cut(duration(seconds*1.0001), " ")
	value, _ := strconv.ParseFloat(number, 64)
	return chart.Short(value) + " " + unit
}
