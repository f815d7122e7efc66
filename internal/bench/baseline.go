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

// A Change compares a row with the same row of a baseline.
type Change struct {
	// Ratio is the speed now over the speed then.
	Ratio       float64 `json:"speed_ratio"`
	P           float64 `json:"p"`
	Significant bool    `json:"significant"`
	// Slower is set for a significant loss past the threshold.
	Slower bool `json:"slower"`
}

func (c *Change) String() string { return fmt.Sprintf("%+.1f%% (p=%.3f)", (c.Ratio-1)*100, c.P) }

const maxBaselineBytes = 64 << 20

// ReadBaseline reads the results of an earlier run, as JSON or in the Go
// benchmark format.
func ReadBaseline(path string) (*Results, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxBaselineBytes+1))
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
	text = bytes.TrimSpace(utf8Text(text))
	r := &Results{}
	if !bytes.HasPrefix(text, []byte("{")) {
		r = readBenchfmt(text)
	} else if err := json.Unmarshal(text, r); err != nil {
		return nil, fmt.Errorf("bad JSON: %w", err)
	}
	if r.Format > formatVersion {
		return nil, fmt.Errorf("it has format %d, and this version reads format %d", r.Format, formatVersion)
	}
	usable := false
	for _, ranking := range r.Rankings {
		if ranking == nil || slices.Contains(ranking.Rows, nil) {
			return nil, errors.New("a ranking or a row is null")
		}
		for _, row := range ranking.Rows {
			if row.Status != OK {
				continue
			}
			if !row.hasTimings() {
				return nil, fmt.Errorf("%q on %q needs a number of puzzles and %d times above zero",
					row.Solver, ranking.Set, MinRounds)
			}
			usable = true
		}
	}
	if !usable {
		return nil, errors.New("it holds no timings; make one with --save FILE, --format json or --format benchfmt")
	}
	return r, nil
}

// hasTimings is false for a NaN too.
func (row *Row) hasTimings() bool {
	const shortest, longest = 1e-9, 1e9 // seconds
	return len(row.Seconds) >= MinRounds && row.Puzzles >= 1 &&
		slices.Min(row.Seconds) >= shortest && slices.Max(row.Seconds) < longest
}

// utf8Text undoes what a redirection in PowerShell does: a byte order mark, or UTF-16.
func utf8Text(text []byte) []byte {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return text
	}
	return decoded
}

// Compare sets each row beside the baseline's row of the same solver, set and
// mode. A row is slower if it has lost more than threshold, a fraction of its
// speed, and the loss is significant.
//
// It returns warnings about what is not like for like, and an error if no row
// could be compared, since a check of nothing would always pass.
func (r *Results) Compare(baseline *Results, threshold float64) (warnings []string, err error) {
	if baseline.Machine.CPU != r.Machine.CPU {
		warnings = append(warnings, "the baseline is from another CPU: "+printable(baseline.Machine.CPU))
	}
	for _, then := range baseline.Solvers {
		timedOtherwise := func(now SolverInfo) bool { return now.Name == then.Name && now.Process != then.Process }
		if slices.ContainsFunc(r.Solvers, timedOtherwise) {
			warnings = append(warnings, then.Name+" was timed in process in one run and as a whole process in the other")
		}
	}
	compared := false
	for _, ranking := range r.Rankings {
		old := baseline.ranking(ranking.Set, ranking.Mode)
		if old.Digest != "" && old.Digest != ranking.Digest {
			warnings = append(warnings, fmt.Sprintf("the baseline's set %s holds other puzzles", ranking.Set))
		}
		for _, row := range ranking.Rows {
			then := old.row(row.Solver)
			if then == nil || then.Status != OK {
				warnings = append(warnings,
					fmt.Sprintf("the baseline has no timing of %s on %s (%s)", row.Solver, ranking.Set, ranking.Mode))
				continue
			}
			compared = true
			if row.Status == OK {
				row.Baseline = change(then.speeds(), row.speeds(), threshold)
			}
		}
	}
	if !compared {
		return nil, errors.New("the baseline has no solver, set and mode in common with this run")
	}
	return warnings, nil
}

func change(then, now []float64, threshold float64) *Change {
	test := compare(then, now)
	c := &Change{Ratio: median(now) / median(then), P: test.P, Significant: significant(test)}
	c.Slower = c.Significant && c.Ratio < 1-threshold
	return c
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
