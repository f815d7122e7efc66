package report

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/support/humanize"
)

// An Outcome tells how a night, a step of it or its benchmark ended.
type Outcome string

// The outcomes.
const (
	OK          Outcome = "ok"
	Short       Outcome = "short" // a quota was not met
	Failed      Outcome = "failed"
	Interrupted Outcome = "interrupted"
	Skipped     Outcome = "skipped"
	Running     Outcome = "running" // at work, or killed
)

// NightFormat is the version of night.json.
const NightFormat = 1

// A Night is the verdict on one run of the nightly job. Its JSON form is night.json.
type Night struct {
	Format     int       `json:"format"`
	Outcome    Outcome   `json:"outcome"`
	ExitStatus int       `json:"exit_status"`
	Trouble    []string  `json:"trouble"` // what needs a person, in sentences
	Started    time.Time `json:"started"`
	Ended      time.Time `json:"ended,omitzero"`

	Added   int            `json:"puzzles_added"`
	Kinds   map[string]int `json:"puzzles_added_by_kind"`
	Puzzles int            `json:"puzzles_in_corpus"`

	Steps     []Step  `json:"steps"`
	Quotas    []Quota `json:"quotas"`
	Benchmark Verdict `json:"benchmark"`
	Stock     Stock   `json:"stock"`
}

// A Step is one command of a night.
type Step struct {
	Name       string  `json:"name"`
	Outcome    Outcome `json:"outcome"`
	ExitStatus int     `json:"exit_status"`
	Seconds    float64 `json:"seconds"`
	Error      string  `json:"error,omitempty"`
}

// A Quota tells how one quota of the plan fared.
type Quota struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Wanted int    `json:"wanted"`
	Made   int    `json:"made"`
}

// A Verdict is what the benchmark found.
type Verdict struct {
	Outcome  Outcome  `json:"outcome"`
	Solvers  int      `json:"solvers"`
	Rows     int      `json:"rows"`          // each is one solver on one set
	Compared int      `json:"rows_compared"` // with a baseline
	Faults   []string `json:"faults"`        // the rows that were wrong, crashed, timed out or were slower
}

// ReadNight reads a night.json.
func ReadNight(path string) (*Night, error) {
	const mostBytes = 16 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	n := &Night{}
	if err := json.NewDecoder(io.LimitReader(file, mostBytes)).Decode(n); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if n.Format != NightFormat {
		return nil, fmt.Errorf("%s has format %d, and this version reads format %d", path, n.Format, NightFormat)
	}
	return n, nil
}

// Write writes night.json.
func (n *Night) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(n)
}

// Troubles says in sentences what went wrong, and what is running out.
func (n *Night) Troubles() []string {
	lines := []string{}
	for _, step := range n.Steps {
		switch {
		case step.Name == "benchmark" && len(n.Benchmark.Faults) > 0:
			for _, fault := range n.Benchmark.Faults {
				lines = append(lines, "Benchmark: "+fault+".")
			}
		case step.Outcome == Failed, step.Outcome == Short && step.Name == "resume":
			cause := strings.ReplaceAll(step.Error, "\n", "; ")
			lines = append(lines, strings.TrimSuffix(fmt.Sprintf("The step %s failed: %.400s", step.Name, cause), ": "))
		case step.Outcome == Interrupted:
			lines = append(lines, fmt.Sprintf("The step %s was interrupted.", step.Name))
		}
	}
	for _, q := range n.Quotas {
		if q.Made < q.Wanted {
			made, wanted := humanize.Count(q.Made), humanize.Count(q.Wanted)
			lines = append(lines, fmt.Sprintf("The quota %q made %s of %s.", q.Name, made, wanted))
		}
	}
	return append(lines, n.Stock.troubles()...)
}

// section is the verdict in a few plain lines, trouble first.
func (n *Night) section(zone *time.Location) chart.Section {
	verdict := map[Outcome]string{
		OK: "went well", Short: "fell short", Failed: "failed", Interrupted: "was interrupted",
		Running: "has not ended: it is still at work, or was killed",
	}[n.Outcome]
	s := chart.Section{Title: fmt.Sprintf("The night of %s %s", n.Started.In(zone).Format("2 January 2006"), verdict)}
	if n.Outcome == Running {
		return s
	}
	const mostTroubles = 8
	troubles := n.Troubles()
	if more := len(troubles) - mostTroubles; more > 1 {
		troubles = append(troubles[:mostTroubles], fmt.Sprintf("night.json has %d more.", more))
	}
	for _, line := range troubles {
		s.Alerts = append(s.Alerts, chart.Alert{Text: line})
	}
	took := n.Ended.Sub(n.Started).Round(time.Second)
	s.Lines = []string{fmt.Sprintf("It added %s in %v.", humanize.Plural(n.Added, "puzzle"), took)}
	met := slices.DeleteFunc(slices.Clone(n.Quotas), func(q Quota) bool { return q.Made < q.Wanted })
	if len(n.Quotas) > 0 {
		s.Lines[0] += fmt.Sprintf(" It met %d of %s.", len(met), humanize.Plural(len(n.Quotas), "quota"))
	}
	if b := n.Benchmark; b.Outcome == OK {
		line := fmt.Sprintf("The benchmark passed: every answer of %s was right", humanize.Plural(b.Solvers, "solver"))
		if b.Compared > 0 {
			line += ", and none was slower than its baseline"
		}
		s.Lines = append(s.Lines, line+".")
	}
	var skipped []string
	for _, step := range n.Steps {
		if step.Outcome == Skipped && n.Outcome != OK && (step.Name == "benchmark" || step.Name == "export") {
			skipped = append(skipped, step.Name)
		}
	}
	if skipped != nil {
		s.Lines = append(s.Lines, "Not run: "+strings.Join(skipped, ", ")+".")
	}
	s.Details = &chart.Table{Header: []string{"quota", "made", "wanted"}}
	for _, q := range n.Quotas {
		s.Details.Rows = append(s.Details.Rows, []string{q.Name, humanize.Count(q.Made), humanize.Count(q.Wanted)})
	}
	if len(n.Quotas) == 0 {
		s.Details = nil
	}
	return s
}
