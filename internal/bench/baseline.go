package bench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxBaselineBytes = 64 << 20

// ReadBaseline reads the results of an earlier run, as JSON or in the Go
// benchmark format.
func ReadBaseline(path string) (*Results, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop)) // PowerShell redirects as UTF-16.
	text, err := io.ReadAll(io.LimitReader(decoded, maxBaselineBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	baseline, err := parseBaseline(text)
	if err != nil {
		return nil, fmt.Errorf("the baseline %s: %w", path, err)
	}
	return baseline, nil
}

func parseBaseline(text []byte) (*Results, error) {
	if len(text) > maxBaselineBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", maxBaselineBytes>>20)
	}
	text = bytes.TrimSpace(text)
	r := &Results{}
	if !bytes.HasPrefix(text, []byte("{")) {
		r = readBenchfmt(text)
	} else if err := json.Unmarshal(text, r); err != nil {
		return nil, fmt.Errorf("bad JSON: %w", err)
	}
	if r.Format > formatVersion {
		return nil, fmt.Errorf("it has format %d, and this version reads format %d", r.Format, formatVersion)
	}
	timings := 0
	for _, run := range append([]*Results{r}, r.History...) {
		if run == nil || slices.Contains(run.Rankings, nil) {
			return nil, errors.New("a run or a ranking is null")
		}
		for _, ranking := range run.Rankings {
			for _, row := range ranking.Rows {
				switch {
				case row == nil:
					return nil, errors.New("a row is null")
				case row.Status == OK && !row.hasTimings():
					return nil, fmt.Errorf("%q on %q needs a number of puzzles and %d times above zero",
						row.Solver, ranking.Set, fewestRounds)
				case row.Status == OK:
					timings++
				}
			}
		}
	}
	if timings == 0 {
		return nil, errors.New("it holds no timings; make one with --save FILE, --format json or --format benchfmt")
	}
	return r, nil
}

// hasTimings is false for a NaN too. It drops any other times that do not match
// the wall times, as do the CPU times of a system with a coarse clock.
func (row *Row) hasTimings() bool {
	const shortest, longest = 1e-9, 1e9 // seconds
	sound := func(times []float64) bool {
		return len(times) >= fewestRounds && len(times) == len(row.Seconds) && len(times) <= MaxRounds &&
			slices.Min(times) >= shortest && slices.Max(times) < longest
	}
	if !sound(row.CPUSeconds) {
		row.CPUSeconds = nil
	}
	if !sound(row.ReferenceSeconds) {
		row.ReferenceSeconds = nil
	}
	return row.Puzzles >= 1 && sound(row.Seconds)
}

func (r *Results) solver(name string) (info SolverInfo, found bool) {
	for _, info := range r.Solvers {
		if info.Name == name {
			return info, true
		}
	}
	return SolverInfo{Name: name}, false
}

// ranking returns an empty ranking if there is no such one.
func (r *Results) ranking(set string, mode Mode) *Ranking {
	for _, ranking := range r.Rankings {
		if benchName(ranking.Set) == benchName(set) && ranking.Mode == mode {
			return ranking
		}
	}
	return &Ranking{}
}

func (r *Ranking) row(solver string) *Row {
	for _, row := range r.Rows {
		if benchName(row.Solver) == benchName(solver) {
			return row
		}
	}
	return nil
}
