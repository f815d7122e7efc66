// Package bench measures Sudoku solvers against each other, and checks every
// answer that they give.
//
// A contest is one set of puzzles in one mode. It runs in rounds. Each round
// draws a batch, a seeded run of equivalent shuffles of the set, and each
// solver takes a turn on it. A solver's sample is the part of the batch that it
// is given: all of it, unless the solver is too slow for that.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"
)

// A Mode is the question that solvers are asked.
type Mode string

// The modes.
const (
	Auto   Mode = "auto"   // each external program in the mode that it is seen to work in
	Unique Mode = "unique" // find a solution, and find out whether it is the only one
	First  Mode = "first"  // find any solution
)

// Limits and defaults of a [Config].
const (
	MinRounds      = 6 // the fewest that give a 95% interval
	DefaultRounds  = 9
	DefaultTime    = 20 * time.Second
	DefaultTimeout = 20 * time.Second
	MaxSize        = 5_000_000

	largestDefaultSize = 300_000
	longestDefaultTurn = 500 * time.Millisecond
)

// A Config describes a benchmark.
type Config struct {
	Solvers []*Solver
	Sets    []*Set
	Mode    Mode
	Seed    uint64
	Rounds  int
	// Size is the number of puzzles in a batch, or 0 to fit it to the time.
	Size int
	// Time is roughly how long all the turns may take together. If it is 0, that
	// is DefaultTime, or with a Size as long as they need.
	Time time.Duration
	// Timeout ends one run of one solver.
	Timeout time.Duration
	// CPU is where the solvers run.
	CPU CPU
	// OnContest, if not nil, is called before each contest, and OnRanking after.
	OnContest func(set string, mode Mode, number, total int)
	OnRanking func(*Ranking)
}

// A harness is one call of Run.
type harness struct {
	Config
	scratch  string // the folder for external programs' input and output
	controls *Set
	turn     time.Duration // how long one turn should take at most
}

// Run holds every contest. A solver that fails is no error: its rows say so.
func Run(ctx context.Context, config Config) (*Results, error) {
	scratch, err := os.MkdirTemp("", "sb") // Some solvers take only short paths.
	if err != nil {
		return nil, fmt.Errorf("no folder for scratch files: %w", err)
	}
	defer os.RemoveAll(scratch)
	h := &harness{Config: config, scratch: scratch}
	if h.controls, err = controlSet(ctx); err != nil {
		return nil, err
	}
	pinned, unpin, err := pin(config.CPU)
	if err != nil {
		return nil, err
	}
	defer unpin()

	results := newResults(config, pinned)
	fields, err := h.enter(ctx)
	if err != nil {
		return nil, err
	}
	h.turn = h.turnLimit(fields)
	for _, set := range h.Sets {
		for _, f := range fields {
			if h.OnContest != nil {
				h.OnContest(set.Name, f.mode, len(results.Rankings)+1, len(h.Sets)*len(fields))
			}
			ranking, err := h.contest(ctx, set, f)
			if err != nil {
				return nil, err
			}
			results.Rankings = append(results.Rankings, ranking)
			if h.OnRanking != nil {
				h.OnRanking(ranking)
			}
		}
	}
	return results, nil
}

// A field is the solvers that meet in one mode.
type field struct {
	mode     Mode
	entrants []*entrant
}

// enter probes the solvers and sorts them into fields. The built-in solvers can
// work in either mode, and join every field.
func (h *harness) enter(ctx context.Context) ([]field, error) {
	var entrants []*entrant
	for _, s := range h.Solvers {
		e, err := h.probe(ctx, s)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, e)
	}
	if len(entrants) == 0 {
		return nil, errors.New("there is no solver to measure")
	}
	var fields []field
	for _, mode := range []Mode{Unique, First} {
		if slices.ContainsFunc(entrants, func(e *entrant) bool { return e.mode == mode }) {
			others := func(e *entrant) bool { return e.mode != mode && e.mode != Auto }
			fields = append(fields, field{mode, slices.DeleteFunc(slices.Clone(entrants), others)})
		}
	}
	if fields == nil {
		fields = []field{{Unique, entrants}}
	}
	return fields, nil
}

// turnLimit shares out the time. It stays far enough under the timeout that an
// unlucky batch does not reach it.
func (h *harness) turnLimit(fields []field) time.Duration {
	limit := h.Timeout / 4
	if h.Time == 0 && h.Size > 0 {
		return limit
	}
	if h.Time == 0 {
		limit = min(limit, longestDefaultTurn)
	}
	turns := 0
	for _, f := range fields {
		turns += len(f.entrants) * len(h.Sets) * (h.Rounds + untimedTurns)
	}
	return min(limit, cmp.Or(h.Time, DefaultTime)/time.Duration(max(turns, 1)))
}
