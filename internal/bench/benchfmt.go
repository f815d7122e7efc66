package bench

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/perf/benchfmt"
)

// benchName makes a name fit between the slashes of a benchmark's name.
func benchName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '/' || r == '=' {
			return '_'
		}
		return r
	}, name)
}

// WriteBenchfmt writes the Go benchmark format: a line for each turn, in which
// an operation is one puzzle. The mode is a file key, so that benchstat keeps
// the modes in separate tables.
func (r *Results) WriteBenchfmt(w io.Writer) error {
	var b bytes.Buffer
	fmt.Fprintf(&b, "goos: %s\ngoarch: %s\ncpu: %s\n", r.Machine.OS, r.Machine.Arch, r.Machine.CPU)
	fmt.Fprintln(&b, "Unit puzzles/s better=higher")
	for _, ranking := range r.Rankings {
		fmt.Fprintf(&b, "\nmode: %s\n", ranking.Mode)
		for _, row := range ranking.Rows {
			// The mode comes last, or benchstat would read the 2 of a name such as
			// "mine-2" as a number of CPUs.
			name := fmt.Sprintf("BenchmarkSolve/set=%s/solver=%s/mode=%s",
				benchName(ranking.Set), benchName(row.Solver), ranking.Mode)
			if f := row.Failure; f != nil {
				fmt.Fprintf(&b, "--- FAIL: %s\n    %s: %s\n    %s\n", name, row.Status, f.Reason, f.Puzzle)
				for _, line := range f.Output {
					fmt.Fprintf(&b, "    > %s\n", line)
				}
			}
			for turn, speed := range row.speeds() {
				fmt.Fprintf(&b, "%s\t%d\t%.1f ns/op\t%.3f puzzles/s", name, row.Puzzles, 1e9/speed, speed)
				if row.Guesses != nil {
					fmt.Fprintf(&b, "\t%.3f guesses/op", *row.Guesses)
				}
				fmt.Fprintf(&b, "\t%.1f wall-ns/op", 1e9*row.Seconds[turn]/float64(row.Puzzles))
				if row.ReferenceSeconds != nil {
					fmt.Fprintf(&b, "\t%.0f reference-ns", 1e9*row.ReferenceSeconds[turn])
				}
				b.WriteByte('\n')
			}
		}
	}
	_, err := b.WriteTo(w)
	return err
}

// readBenchfmt recovers the timings that WriteBenchfmt wrote. Like benchstat, it
// passes over lines that it cannot read.
func readBenchfmt(text []byte) *Results {
	r := &Results{}
	for lines := benchfmt.NewReader(bytes.NewReader(text), ""); lines.Scan(); {
		line, ok := lines.Result().(*benchfmt.Result)
		if !ok {
			continue
		}
		keys := map[string]string{}
		_, parts := line.Name.Parts()
		for _, part := range parts {
			key, value, _ := strings.Cut(string(part), "=")
			keys[key] = value
		}
		seconds, timed := line.Value("sec/op")
		if !timed || keys["/set"] == "" || keys["/solver"] == "" {
			continue
		}
		r.Machine.CPU = line.GetConfig("cpu")
		ranking := r.ranking(keys["/set"], Mode(keys["/mode"]))
		if ranking.Set == "" {
			ranking.Set, ranking.Mode = keys["/set"], Mode(keys["/mode"])
			r.Rankings = append(r.Rankings, ranking)
		}
		row := ranking.row(keys["/solver"])
		if row == nil {
			row = &Row{Solver: keys["/solver"], Status: OK, Puzzles: line.Iters}
			ranking.Rows = append(ranking.Rows, row)
		}
		row.Seconds = append(row.Seconds, seconds*float64(row.Puzzles))
		if seconds, ok := line.Value("reference-sec"); ok {
			row.ReferenceSeconds = append(row.ReferenceSeconds, seconds)
		}
	}
	return r
}
