package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/support/humanize"
)

// layout returns a ranking in words. The table, Markdown and HTML all show it.
func (r *Ranking) layout() chart.Section {
	mode := map[Mode]string{Unique: "uniqueness", First: "first solution", Count: "all solutions"}[r.Mode]
	title := fmt.Sprintf("%s, %s: shuffles of %s", r.Set, mode, humanize.Plural(r.Sources, "puzzle"))
	t := &chart.Table{Header: []string{"rank", "solver"}, Left: solverColumn}
	l := chart.Section{Title: title, Table: t, Notes: r.notes()}
	for _, row := range r.Rows {
		if row.Failure != nil {
			t.Rows = append(t.Rows, []string{"-", row.Solver})
			l.Alerts = append(l.Alerts, row.alert())
		} else {
			t.Rows = append(t.Rows, []string{marked(row.Tied, "~") + strconv.Itoa(row.Rank), row.Solver})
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
		addColumn(t, c.name, cells)
	}
	return l
}

func addColumn(t *chart.Table, name string, cells []string) {
	if slices.Max(cells) == "" {
		return
	}
	t.Header = append(t.Header, name)
	for i, cell := range cells {
		t.Rows[i] = append(t.Rows[i], cmp.Or(cell, "-"))
	}
}

// caveats are what a reader should know before quoting a row.
var caveats = []struct {
	text    string
	applies func(row *Row) bool
}{
	{
		text:    "trusted to prove uniqueness, with only the solutions checked",
		applies: func(row *Row) bool { return row.Unproven },
	},
	{
		text:    "excused from printing solutions, with the counts checked",
		applies: func(row *Row) bool { return row.CountsOnly },
	},
	{
		text:    "start-up is over a fifth of the time (use a larger --time or --size)",
		applies: func(row *Row) bool { return row.startUpShare() > 0.2 },
	},
	{
		text:    "used more than one CPU",
		applies: func(row *Row) bool { return row.CPUSeconds != nil && row.cpus() > 1.15 },
	},
	{
		text:    "ranked by wall time, since it waits, or another process does its work",
		applies: func(row *Row) bool { return row.Waits },
	},
	{
		text:    "slow to start, and so given fewer rounds (--rounds asks for more)",
		applies: func(row *Row) bool { return row.Failure == nil && len(row.Seconds) < MinRounds },
	},
}

func (r *Ranking) notes() (notes []string) {
	if slices.ContainsFunc(r.Rows, func(row *Row) bool { return row.Failure == nil && row.Puzzles < r.Size }) {
		notes = append(notes, "* a smaller sample: too slow for all "+humanize.Plural(r.Size, "puzzle")+
			" of a round; its interval is widened for that")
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
	return row.startUp() / median(row.times())
}

func (row *Row) alert() chart.Alert {
	f := row.Failure
	l := chart.Alert{Text: fmt.Sprintf("%s: %s: %s", row.Solver, row.Status, f.Reason)}
	add := func(label, text string) { l.Lines = append(l.Lines, fmt.Sprintf("%-8s%s", label, text)) }
	add("puzzle", f.Puzzle)
	if f.Answer != "" {
		add("answer", f.Answer)
	}
	if f.Original == f.Puzzle {
		add("from", f.Source)
	} else {
		add("from", f.Original+" ("+f.Source+")")
	}
	for i, line := range f.Output {
		add(marked(i == 0, "printed"), line)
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
		fmt.Sprintf("Method: CPU time, median of %d rounds after a warm-up, seed %d, timed %s", r.Rounds, r.Seed, timed),
	}
	for _, s := range r.Solvers {
		if s.Command != "" {
			lines = append(lines, fmt.Sprintf("%s: %s (%s)", s.Name, printable(s.Command), s.Version))
		}
	}
	return lines
}

const legend = "puzzles/s: by CPU time. wall/s: by wall time. vs best: how many times slower. guesses: a puzzle. " +
	"p50, p99: one puzzle at a time, in process. sample: puzzles a round."
