// Package bench measures Sudoku solvers against each other, and checks every
// answer that they give.
//
// A contest is one set of puzzles in one mode. It runs in rounds. Each round
// draws a batch, a seeded run of equivalent shuffles of the set, and each
// solver takes a turn on it. A solver's sample is the part of the batch that it
// is given: all of it, unless the solver is too slow for that. Speeds
// are by CPU time, which other work on the machine hardly changes.
package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/metrics"
)

// A Mode is the question that solvers are asked.
type Mode string

// The modes.
const (
	Auto   Mode = "auto"   // each external program in the mode that it is seen to work in
	Unique Mode = "unique" // find a solution, and find out whether it is the only one
	First  Mode = "first"  // find any solution
	Count  Mode = "count"  // count all solutions
)

// limit returns how many solutions a search in this mode looks for.
func (m Mode) limit() int {
	switch m {
	case First:
		return 1
	case Count:
		return maxCount + 1
	}
	return 2
}

// Limits and defaults of a [Config].
const (
	MinRounds      = 6 // the fewest that give a distribution-free 95% interval
	MaxRounds      = 1000
	DefaultRounds  = 9
	DefaultTime    = 20 * time.Second
	DefaultTimeout = 20 * time.Second
	MaxSize        = 5_000_000

	fewestRounds       = 3 // for a program that is slow to start
	largestDefaultSize = 300_000
	// largestVariantSize bounds memory, since each shuffle of a variant has rules of its own.
	largestVariantSize = 20_000
	longestDefaultTurn = 500 * time.Millisecond
	// maxCount is the most solutions that a puzzle may have in mode Count. With
	// eight digits, no count looks like a row of a grid.
	maxCount = 99_999_999
)

// A Config describes a benchmark.
type Config struct {
	Solvers []*Solver
	Sets    []*Set
	Mode    Mode
	Seed    uint64
	// Rounds is 0 for DefaultRounds, or for fewer where a program is slow to start.
	Rounds int
	// Size is the number of puzzles in a batch, or 0 to fit it to the time.
	Size int
	// Time is roughly how long the run may take. If it is 0, that is DefaultTime,
	// or with a Size as long as it needs.
	Time time.Duration
	// Timeout ends one run of one solver.
	Timeout time.Duration
	// CPU is where the solvers run.
	CPU CPU
	// Baseline, if not nil, has each solver repeat the turns that it had there.
	Baseline *Baseline
	// Log, if not nil, is told of each contest, and as soon as the run is known to
	// need more than its time.
	Log io.Writer
	// Metrics, if not nil, gets each ranking as it is made.
	Metrics *metrics.Exporter
}

// A harness is one call of Run.
type harness struct {
	Config
	scratch  string // the folder for external programs' input and output
	contests []*contest

	started  time.Time
	turn     time.Duration // how long a solver may spend on the puzzles of one turn
	promised time.Duration // how long the user has been told that the run takes
}

// Run holds every contest. A solver that fails is no error: its rows say so.
func Run(ctx context.Context, config Config) (*Results, error) {
	config.Solvers = slices.DeleteFunc(slices.Clone(config.Solvers), func(s *Solver) bool {
		return !slices.ContainsFunc(config.Sets, s.Takes)
	})
	for _, set := range config.Sets {
		if !slices.ContainsFunc(config.Solvers, func(s *Solver) bool { return s.Takes(set) }) {
			return nil, fmt.Errorf("no solver that was chosen takes the set %s; %s is for variants alone", set.Name, General)
		}
	}
	scratch, err := atomicfile.NewFolder("", "sb") // Some solvers take only short paths.
	if err != nil {
		return nil, fmt.Errorf("no folder for scratch files: %w", err)
	}
	defer scratch.Remove()
	config.Log = cmp.Or(config.Log, io.Discard)
	h := &harness{Config: config, scratch: scratch.Path, started: time.Now()}
	runtime.LockOSThread() // The thread has the CPU, and the clock.
	defer runtime.UnlockOSThread()
	pinned, unpin, err := pin(config.CPU)
	if err != nil {
		return nil, err
	}
	defer unpin()

	results := newResults(config, pinned)
	if err := h.prepare(ctx); err != nil {
		return nil, err
	}
	for i, c := range h.contests {
		fmt.Fprintf(h.Log, "measuring %d of %d: %s (%s)\n", i+1, len(h.contests), c.set.Name, c.mode)
		ranking, err := c.hold(ctx)
		if err != nil {
			return nil, err
		}
		results.Rankings = append(results.Rankings, ranking)
		if h.Metrics != nil {
			ranking.Show(h.Metrics)
		}
	}
	return results, nil
}

// prepare lists the contests, and finds each solver's pace in each. That comes
// before any is held, so that an overrun is known early.
func (h *harness) prepare(ctx context.Context) (err error) {
	controls := map[*Set]*controls{}
	for _, set := range h.Sets {
		controls[set], err = controlsFor(ctx, set, slices.ContainsFunc(h.Solvers, (*Solver).process))
		if err != nil {
			return err
		}
	}
	// A solver is probed under the rules of the first set that it takes.
	entrants := make([]*entrant, len(h.Solvers))
	for i, s := range h.Solvers {
		entrants[i], err = h.probe(ctx, s, controls[h.Sets[slices.IndexFunc(h.Sets, s.Takes)]])
		if err != nil {
			return err
		}
	}
	for _, set := range h.Sets {
		for _, mode := range modesOf(entrants) {
			if c := h.newContest(set, mode, entrants); len(c.contestants) > 0 {
				c.controls, h.contests = controls[set], append(h.contests, c)
			}
		}
	}
	for _, c := range h.contests {
		c.chooseRounds()
	}
	for _, c := range h.contests {
		h.schedule()
		if err := c.each(ctx, c.calibrate); err != nil {
			return err
		}
	}
	return nil
}

// modesOf returns the modes that some entrants work in. Built-in solvers join any, and when alone take the harder.
func modesOf(entrants []*entrant) []Mode {
	modes := slices.DeleteFunc([]Mode{Unique, First, Count}, func(mode Mode) bool {
		return !slices.ContainsFunc(entrants, func(e *entrant) bool { return e.mode == mode })
	})
	if len(modes) == 0 {
		return []Mode{Unique}
	}
	return modes
}
