package bench

import (
	"fmt"
	"math"
	"strconv"

	"example.com/ninefold/internal/support/humanize"
)

// A column gives "" for a row that has no such figure, and is left out if no
// row has.
type column struct {
	name string
	cell func(r *Ranking, row *Row) string
}

var columns = []column{
	{name: "puzzles/s", cell: func(_ *Ranking, row *Row) string { return figures(row.PerSecond) }},
	{name: "95% interval", cell: intervalCell},
	{name: "vs best", cell: ratioCell},
	{name: "wall/s", cell: func(_ *Ranking, row *Row) string { return figures(row.WallPerSecond) }},
	{name: "solutions/s", cell: solutionsCell},
	{name: "guesses", cell: func(_ *Ranking, row *Row) string { return optional(row.Guesses, figures) }},
	{name: "p50", cell: func(_ *Ranking, row *Row) string { return optional(row.LatencyP50, duration) }},
	{name: "p99", cell: func(_ *Ranking, row *Row) string { return optional(row.LatencyP99, duration) }},
	{name: "start-up", cell: func(_ *Ranking, row *Row) string { return optional(row.StartUp, duration) }},
	{name: "less start-up", cell: lessStartUpCell},
	{name: "sample", cell: sampleCell},
	{name: "vs baseline", cell: baselineCell},
}

func intervalCell(_ *Ranking, row *Row) string { return figures(row.Low) + " to " + figures(row.High) }

// ratioCell gives a range where the two solvers did not get the same puzzles.
func ratioCell(_ *Ranking, row *Row) string {
	if row.RatioHigh == 0 {
		return figures(row.Ratio) + "x"
	}
	return twoFigures(row.RatioLow, math.Floor) + "-" + twoFigures(row.RatioHigh, math.Ceil) + "x"
}

func solutionsCell(_ *Ranking, row *Row) string {
	if row.Solutions == nil {
		return ""
	}
	return figures(*row.Solutions * row.PerSecond)
}

func lessStartUpCell(_ *Ranking, row *Row) string {
	if row.StartUp == nil || row.startUpShare() > 0.5 { // What is left would be mostly noise.
		return ""
	}
	return figures(row.PerSecond / (1 - row.startUpShare()))
}

func sampleCell(r *Ranking, row *Row) string {
	return marked(row.Puzzles < r.Size, "*") + humanize.Count(row.Puzzles)
}

func baselineCell(_ *Ranking, row *Row) string {
	switch c := row.Baseline; {
	case c == nil:
		return ""
	case c.Slower:
		return "SLOWER " + c.String()
	case !c.Significant:
		return fmt.Sprintf("~ (p=%.3f)", c.P)
	default:
		return c.String()
	}
}

// twoFigures writes the end of a range, rounded outwards.
func twoFigures(x float64, round func(float64) float64) string {
	if x < 10 {
		return fmt.Sprintf("%.1f", round(x*10)/10)
	}
	unit := math.Pow10(int(math.Log10(x)) - 1)
	return humanize.Count(int64(round(x/unit) * unit))
}

// figures writes three significant figures, which is more than a benchmark repeats.
func figures(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 2, 64), 64)
	switch {
	case rounded >= 100:
		return humanize.Count(int64(rounded))
	case rounded >= 10:
		return fmt.Sprintf("%.1f", rounded)
	}
	return fmt.Sprintf("%.2f", rounded)
}

func duration(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return figures(seconds*1e6) + " µs"
	case seconds < 1:
		return figures(seconds*1e3) + " ms"
	}
	return figures(seconds) + " s"
}

func optional(value *float64, format func(float64) string) string {
	if value == nil {
		return ""
	}
	return format(*value)
}

func marked(condition bool, mark string) string {
	if condition {
		return mark
	}
	return ""
}
