package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/support/humanize"
)

// A layout is a ranking in words. The table, Markdown and HTML all show it.
type layout struct {
	Title    string
	Header   []string
	Rows     [][]string // all as long as Header
	Notes    []string
	Failures []failureLayout
}

type failureLayout struct {
	Headline string
	Grids    []string // labelled lines, for a fixed-width font
}

// A column gives "" for a row that has no such figure, and is left out if no
// row has.
type column struct {
	name string
	cell func(r *Ranking, row *Row) string
}

var columns = []column{
	{"puzzles/s", func(_ *Ranking, row *Row) string { return figures(row.PerSecond) }},
	{"95% interval", func(_ *Ranking, row *Row) string { return figures(row.Low) + " to " + figures(row.High) }},
	{"vs best", func(_ *Ranking, row *Row) string { return figures(row.Ratio) + "x" }},
	{"guesses", func(_ *Ranking, row *Row) string { return optional(row.Guesses, figures) }},
	{"p50", func(_ *Ranking, row *Row) string { return optional(row.LatencyP50, duration) }},
	{"p99", func(_ *Ranking, row *Row) string { return optional(row.LatencyP99, duration) }},
	{"start-up", func(_ *Ranking, row *Row) string { return optional(row.StartUp, duration) }},
	{"less start-up", func(_ *Ranking, row *Row) string {
		if row.StartUp == nil || row.startUpShare() > 0.5 { // What is left would be mostly noise.
			return ""
		}
		return figures(row.PerSecond / (1 - row.startUpShare()))
	}},
	{"sample", func(r *Ranking, row *Row) string {
		return marked(row.Puzzles < r.Size, "*") + humanize.Count(row.Puzzles)
	}},
	{"vs baseline", func(_ *Ranking, row *Row) string {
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
	}},
}

func (r *Ranking) layout() layout {
	mode := map[Mode]string{Unique: "uniqueness", First: "first solution"}[r.Mode]
	l := layout{
		Title:  fmt.Sprintf("%s, %s: shuffles of %s", r.Set, mode, humanize.Plural(r.Sources, "puzzle")),
		Header: []string{"rank", "solver"},
		Notes:  r.notes(),
	}
	for _, row := range r.Rows {
		if row.Failure != nil {
			l.Rows = append(l.Rows, []string{"-", row.Solver})
			l.Failures = append(l.Failures, row.failureLayout())
		} else {
			l.Rows = append(l.Rows, []string{marked(row.Tied, "~") + strconv.Itoa(row.Rank), row.Solver})
		}
	}
	for i, c := range columns {
		cells := make([]string, len(r.Rows))
		for j, row := range r.Rows {
			if row.Failure == nil {
				cells[j] = c.cell(r, row)
			} else if i == 0 {
				cells[j] = strings.ToUpper(string(row.Status))
			}
		}
		l.addColumn(c.name, cells)
	}
	return l
}

func (l *layout) addColumn(name string, cells []string) {
	if slices.Max(cells) == "" {
		return
	}
	l.Header = append(l.Header, name)
	for i, cell := range cells {
		l.Rows[i] = append(l.Rows[i], cmp.Or(cell, "-"))
	}
}

// caveats are what a reader should know before quoting a row.
var caveats = []struct {
	text    string
	applies func(row *Row) bool
}{
	{"trusted to prove uniqueness, with only the solutions checked", func(row *Row) bool { return row.Unproven }},
	{"excused from printing solutions, with the counts checked", func(row *Row) bool { return row.CountsOnly }},
	{"start-up is over a fifth of the time (use a larger --size)", func(row *Row) bool { return row.startUpShare() > 0.2 }},
	{"used more than one CPU", func(row *Row) bool { return row.CPUSeconds != nil && row.cpus() > 1.15 }},
	{"off the CPU for over a fifth of the time (waiting, or a busy machine)", func(row *Row) bool { return row.CPUSeconds != nil && row.cpus() < 0.8 }},
}

func (r *Ranking) notes() (notes []string) {
	if slices.ContainsFunc(r.Rows, func(row *Row) bool { return row.Failure == nil && row.Puzzles < r.Size }) {
		notes = append(notes, fmt.Sprintf("* a smaller sample: too slow for all %s of a round", humanize.Plural(r.Size, "puzzle")))
	}
	if slices.ContainsFunc(r.Rows, func(row *Row) bool { return row.Tied }) {
		notes = append(notes, "~ not significantly slower than the row above")
	}
	for _, caveat := range caveats {
		var names []string
		for _, row := range r.Rows {
			if caveat.applies(row) {
				names = append(names, row.Solver)
			}
		}
		if names != nil {
			notes = append(notes, caveat.text+": "+strings.Join(names, ", "))
		}
	}
	return notes
}

func (row *Row) cpus() float64 { return median(row.CPUSeconds) / median(row.Seconds) }

func (row *Row) startUpShare() float64 {
	if row.StartUp == nil {
		return 0
	}
	return *row.StartUp / median(row.Seconds)
}

func (row *Row) failureLayout() failureLayout {
	f := row.Failure
	l := failureLayout{Headline: fmt.Sprintf("%s: %s: %s", row.Solver, row.Status, f.Reason), Grids: []string{"puzzle  " + f.Puzzle}}
	if f.Answer != "" {
		l.Grids = append(l.Grids, "answer  "+f.Answer)
	}
	if f.Original == f.Puzzle {
		l.Grids = append(l.Grids, "from    "+f.Source)
	} else {
		l.Grids = append(l.Grids, "from    "+f.Original+" ("+f.Source+")")
	}
	return l
}

// preamble gives the machine, the method and the solvers, a line each.
func (r *Results) preamble() []string {
	m := r.Machine
	pinned := "not pinned"
	if m.PinnedTo != nil {
		pinned = fmt.Sprintf("pinned to CPU %d", *m.PinnedTo)
	}
	timed := "in process, without reading or printing"
	if r.Solvers[0].Process {
		timed = "as whole processes"
	}
	lines := []string{
		fmt.Sprintf("CPU: %s, %s, %s", m.CPU, humanize.Plural(m.CPUs, "CPU"), pinned),
		fmt.Sprintf("Versions: Ninefold %s, %s, %s/%s", m.Ninefold, m.Go, m.OS, m.Arch),
		fmt.Sprintf("Method: median of %d rounds after a warm-up, seed %d, timed %s", r.Rounds, r.Seed, timed),
	}
	for _, s := range r.Solvers {
		if s.Command != "" {
			lines = append(lines, fmt.Sprintf("%s: %s (%s)", s.Name, printable(s.Command), s.Version))
		}
	}
	return lines
}

const legend = "vs best: how many times slower. guesses: a puzzle. p50, p99: one puzzle at a time, in process. sample: puzzles a round."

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
