package bench

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/version"
)

// formatVersion is the version of the JSON form of [Results].
const formatVersion = 1

// Results is all that a benchmark found. Its JSON form is --format json.
type Results struct {
	Format   int          `json:"format"`
	Started  time.Time    `json:"started"`
	Machine  Machine      `json:"machine"`
	Seed     uint64       `json:"seed"`
	Rounds   int          `json:"rounds"`
	Solvers  []SolverInfo `json:"solvers"`
	Rankings []*Ranking   `json:"rankings"`

	// A file that is both --baseline and --save also has the runs before, oldest
	// first, and the puzzles that stand for each set of a corpus.
	History []*Results          `json:"history,omitempty"`
	Kept    map[string][]string `json:"kept_puzzles,omitempty"`
}

// A Machine is where and with what a benchmark ran.
type Machine struct {
	CPU      string `json:"cpu"`
	CPUs     int    `json:"cpus"`
	PinnedTo *int   `json:"pinned_to_cpu"`
	OS       string `json:"os"`
	Arch     string `json:"arch"`
	Go       string `json:"go"`
	Ninefold string `json:"ninefold"`
}

// A SolverInfo identifies a solver.
type SolverInfo struct {
	Name    string `json:"name"`
	Command string `json:"command,omitempty"`
	// Version is this project's, or a digest of an external program's file.
	Version string `json:"version"`
	Process bool   `json:"whole_process"`
}

// A Ranking is the outcome of one contest, best first.
type Ranking struct {
	Set     string `json:"set"`
	Digest  string `json:"set_digest"`
	Sources int    `json:"set_puzzles"`
	Mode    Mode   `json:"mode"`
	Size    int    `json:"batch_puzzles"`
	Rows    []*Row `json:"rows"`
}

// A Status is how a solver came through a contest.
type Status string

// The statuses.
const (
	OK       Status = "ok"
	Wrong    Status = "wrong"
	Crashed  Status = "crashed"
	TimedOut Status = "timeout"
)

// A Row is one solver in one contest. One that failed has no figures.
type Row struct {
	Solver  string   `json:"solver"`
	Status  Status   `json:"status"`
	Failure *Failure `json:"failure,omitempty"`
	Rank    int      `json:"rank,omitempty"`
	// Tied is set if the row is not significantly slower than the one above.
	Tied bool `json:"tied_with_previous,omitempty"`
	// Unproven is set if the solver's proofs of uniqueness were taken on trust.
	Unproven bool `json:"uniqueness_unchecked,omitempty"`
	// CountsOnly is set if the solver was allowed to print no solutions.
	CountsOnly bool `json:"counts_only,omitempty"`

	// Waits is set if nearly all of the solver's work is not in its CPU time, as
	// when a server does it. Its speed is then by wall time.
	Waits bool `json:"ranked_by_wall_time,omitempty"`

	Puzzles int `json:"puzzles,omitempty"` // in each turn
	// The times of each turn, in order: wall, CPU, and that of the reference beside it.
	Seconds          []float64 `json:"seconds,omitempty"`
	CPUSeconds       []float64 `json:"cpu_seconds,omitempty"`
	ReferenceSeconds []float64 `json:"reference_seconds,omitempty"`

	WallPerSecond float64 `json:"puzzles_per_wall_second,omitempty"`
	PerSecond     float64 `json:"puzzles_per_second,omitempty"` // the median, by CPU time
	Low           float64 `json:"puzzles_per_second_low,omitempty"`
	High          float64 `json:"puzzles_per_second_high,omitempty"`
	// Ratio is the best row's speed over this one's.
	Ratio float64 `json:"ratio_to_best,omitempty"`
	// The range of the ratio, for a row whose sample is not the best row's.
	RatioLow  float64 `json:"ratio_to_best_low,omitempty"`
	RatioHigh float64 `json:"ratio_to_best_high,omitempty"`

	Solutions  *float64 `json:"solutions_per_puzzle,omitempty"` // in mode Count
	Guesses    *float64 `json:"guesses_per_puzzle,omitempty"`
	LatencyP50 *float64 `json:"latency_p50_seconds,omitempty"`
	LatencyP99 *float64 `json:"latency_p99_seconds,omitempty"`
	StartUp    *float64 `json:"startup_seconds,omitempty"`
	StartUpCPU *float64 `json:"startup_cpu_seconds,omitempty"`
	Baseline   *Change  `json:"baseline,omitempty"`
}

// A Failure is why a solver has no rank, with the first puzzle that it failed.
type Failure struct {
	Status   Status `json:"-"`
	Reason   string `json:"reason"`
	Puzzle   string `json:"puzzle"` // as the solver got it
	Answer   string `json:"answer,omitempty"`
	Source   string `json:"source"`   // where the puzzle came from
	Original string `json:"original"` // as it stands there
	// Output is the lines that were taken for the answer, or those in its place.
	Output []string `json:"output,omitempty"`
}

func newResults(config Config, pinned CPU) *Results {
	r := &Results{
		Format: formatVersion, Started: time.Now().UTC().Truncate(time.Second), Seed: config.Seed,
		Rounds: cmp.Or(config.Rounds, DefaultRounds),
		Machine: Machine{
			CPU: cmp.Or(cpuModel(), "unknown CPU"), CPUs: runtime.NumCPU(),
			OS: runtime.GOOS, Arch: runtime.GOARCH, Go: runtime.Version(), Ninefold: version.String(),
		},
	}
	if pinned >= 0 {
		r.Machine.PinnedTo = new(int(pinned))
	}
	for _, s := range config.Solvers {
		r.Solvers = append(r.Solvers, s.info())
	}
	return r
}

func (s *Solver) info() SolverInfo {
	return SolverInfo{Name: s.Name, Command: s.command, Version: s.version, Process: s.process()}
}

// fingerprint identifies a program by its file, since there is no safe way to
// ask an unknown program for its version.
func fingerprint(name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		return "not found"
	}
	file, err := os.Open(path)
	if err != nil {
		return "unreadable"
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "unreadable"
	}
	return fmt.Sprintf("sha256:%.6x", hash.Sum(nil))
}

// Faults names each row that failed or is slower than its baseline.
func (r *Results) Faults() (faults []string) {
	for _, ranking := range r.Rankings {
		for _, row := range ranking.Rows {
			where := fmt.Sprintf("%s on %s (%s)", row.Solver, ranking.Set, ranking.Mode)
			if row.Failure != nil {
				faults = append(faults, fmt.Sprintf("%s: %s", where, row.Status))
			} else if row.Baseline != nil && row.Baseline.Slower {
				faults = append(faults, fmt.Sprintf("%s: slower than the baseline: %s", where, row.Baseline))
			}
		}
	}
	return faults
}

// Err is nil if there are no [Results.Faults].
func (r *Results) Err() error {
	faults := r.Faults()
	if faults == nil {
		return nil
	}
	return fmt.Errorf("%s failed:\n  %s", humanize.Plural(len(faults), "row"), strings.Join(faults, "\n  "))
}
