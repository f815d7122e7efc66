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
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"example.com/ninefold/internal/support/atomicfile"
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
	// OnContest, if not nil, is called before each contest, and OnRanking after.
	OnContest func(set string, mode Mode, number, total int)
	OnRanking func(*Ranking)
	// OnOverrun, if not nil, is told in a sentence as soon as the run is known to
	// need more than its time.
	OnOverrun func(notice string)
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
		if h.OnContest != nil {
			h.OnContest(c.set.Name, c.mode, i+1, len(h.contests))
		}
		ranking, err := c.hold(ctx)
		if err != nil {
			return nil, err
		}
		results.Rankings = append(results.Rankings, ranking)
		if h.OnRanking != nil {
			h.OnRanking(ranking)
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
	fields, err := h.enter(ctx, controls)
	if err != nil {
		return err
	}
	for _, set := range h.Sets {
		for _, f := range fields {
			if c := h.newContest(set, f); len(c.contestants) > 0 {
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

// A field is the solvers that meet in one mode.
type field struct {
	mode     Mode
	entrants []*entrant
}

// enter probes each solver, under the rules of the first set that it takes, and sorts
// them into fields. The built-in solvers can work in any mode, and join every field.
func (h *harness) enter(ctx context.Context, controls map[*Set]*controls) ([]field, error) {
	var entrants []*entrant
	for _, s := range h.Solvers {
		e, err := h.probe(ctx, s, controls[h.Sets[slices.IndexFunc(h.Sets, s.Takes)]])
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, e)
	}
	var fields []field
	for _, mode := range []Mode{Unique, First, Count} {
		if slices.ContainsFunc(entrants, func(e *entrant) bool { return e.mode == mode }) {
			others := func(e *entrant) bool { return e.mode != mode && e.mode != Auto }
			fields = append(fields, field{mode: mode, entrants: slices.DeleteFunc(slices.Clone(entrants), others)})
		}
	}
	if fields == nil {
		fields = []field{{mode: Unique, entrants: entrants}}
	}
	return fields, nil
}
