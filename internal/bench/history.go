package bench

import (
	"errors"
	"fmt"
	"slices"
)

// recentRuns is how many runs a history holds.
const recentRuns = 10

// A Baseline is what a run is judged against.
type Baseline struct {
	// Last is the last run that was saved, with those before it in its History.
	// It is nil if this run is the first.
	Last *Results
	// Threshold is the share of its speed that a solver may lose.
	Threshold float64
	// Grows is set if the run is to join the history. Where the history is then
	// not like for like, it starts again.
	Grows bool
}

// A Change compares a row with the same row of a baseline.
type Change struct {
	// Ratio is the speed now over the speed then.
	Ratio       float64 `json:"speed_ratio"`
	P           float64 `json:"p"`
	Significant bool    `json:"significant"`
	// Slower is set if the whole interval of the loss lies past the threshold.
	Slower bool `json:"slower"`
	Runs   int  `json:"runs"` // of the history, that it was set beside
}

func (c *Change) String() string { return fmt.Sprintf("%+.1f%% (p=%.3f)", (c.Ratio-1)*100, c.P) }

// A precedent is what a baseline holds of one solver on one set in one mode.
type precedent struct {
	rows   []*Row // the latest first, and then the earlier ones that are just like it
	seed   uint64
	size   int    // of a batch
	unlike string // why it cannot be trusted, if so
}

// precedent returns nil if the baseline has no timing of the solver.
func (b *Baseline) precedent(now *Ranking, solver SolverInfo) (p *precedent) {
	if b == nil || b.Last == nil {
		return nil
	}
	for _, run := range slices.Backward(append(slices.Clone(b.Last.History), b.Last)) {
		then := run.ranking(now.Set, now.Mode)
		row := then.row(solver.Name)
		if row == nil || row.Status != OK {
			continue
		}
		unlike := ""
		if info, ok := run.solver(solver.Name); ok && info.Process != solver.Process {
			unlike = solver.Name + " was timed in process in one run and as a whole process in the other"
		}
		if then.Digest != "" && then.Digest != now.Digest {
			unlike = fmt.Sprintf("the baseline's set %s holds other puzzles", now.Set)
		}
		switch {
		case p == nil:
			p = &precedent{rows: []*Row{row}, seed: run.Seed, size: then.Size, unlike: unlike}
		case p.unlike == "" && unlike == "" && p.repeats(row, run.Seed) && row.ReferenceSeconds != nil:
			p.rows = append(p.rows, row)
		}
	}
	return p
}

// repeats reports whether a row had, turn by turn, the very puzzles of the precedent.
func (p *precedent) repeats(row *Row, seed uint64) bool {
	last := p.rows[0]
	return p.unlike == "" && p.size > 0 && seed == p.seed &&
		row.Puzzles == last.Puzzles && len(row.Seconds) == len(last.Seconds)
}

// change sets each turn beside the usual speed of the turns that had its puzzles,
// or else of all turns. A median over runs is not moved by one lucky night.
func (p *precedent) change(row *Row, seed uint64, threshold float64) *Change {
	speeds := (*Row).speeds
	if row.ReferenceSeconds != nil && p.rows[0].ReferenceSeconds != nil {
		speeds = (*Row).steadySpeeds
	}
	now, paired := speeds(row), p.repeats(row, seed)
	peers := make([][]float64, len(now)) // for each turn
	for _, old := range p.rows {
		for turn := range peers {
			if paired {
				peers[turn] = append(peers[turn], speeds(old)[turn])
			} else {
				peers[turn] = append(peers[turn], speeds(old)...)
			}
		}
	}
	var then []float64
	for turn := range now {
		usual := median(peers[turn])
		now[turn] /= usual
		if paired || turn == 0 {
			for _, speed := range peers[turn] {
				then = append(then, speed/usual)
			}
		}
	}
	test := compare(then, now)
	c := &Change{Ratio: median(now), P: test.P, Runs: len(p.rows)}
	c.Slower = summarize(now).Hi < (1-threshold)*summarize(then).Lo
	c.Significant = c.Slower || significant(test)
	return c
}

// judge returns nil if there is nothing to judge a row by.
func (b *Baseline) judge(p *precedent, row *Row, seed uint64) *Change {
	if p == nil || row.Status != OK || row.Failure != nil || b.Grows && p.unlike != "" {
		return nil
	}
	return p.change(row, seed, b.Threshold)
}

// Compare sets each row beside the baseline's rows of the same solver, set and mode.
//
// It returns warnings about what is not like for like, and an error if the
// baseline has none of the rows, since a check of nothing would always pass.
func (r *Results) Compare(b *Baseline) (warnings []string, err error) {
	if b.Last == nil {
		return nil, nil
	}
	warn := func(text string) {
		if b.Grows {
			text += "; its history starts here"
		}
		if !slices.Contains(warnings, text) {
			warnings = append(warnings, text)
		}
	}
	if b.Last.Machine.CPU != r.Machine.CPU {
		warnings = append(warnings, "the baseline is from another CPU: "+printable(b.Last.Machine.CPU))
	}
	found := false
	for _, ranking := range r.Rankings {
		for _, row := range ranking.Rows {
			info, _ := r.solver(row.Solver)
			p := b.precedent(ranking, info)
			if p == nil {
				warn(fmt.Sprintf("the baseline has no timing of %s on %s (%s)", row.Solver, ranking.Set, ranking.Mode))
			} else if p.unlike != "" {
				warn(p.unlike)
			}
			found, row.Baseline = found || p != nil, b.judge(p, row, r.Seed)
		}
	}
	if !found {
		return nil, errors.New("the baseline has no solver, set and mode in common with this run")
	}
	return warnings, nil
}

// Extend returns the history with one more run, and with the puzzles that
// [Baseline.Fix] chose.
func (b *Baseline) Extend(r *Results, sets []*Set) *Results {
	next := *r
	next.Kept = map[string][]string{}
	if b.Last != nil {
		last := *b.Last
		last.History, last.Kept = nil, nil
		runs := append(slices.Clone(b.Last.History), &last)
		next.History = runs[max(0, len(runs)-recentRuns+1):]
		if b.Last.Kept != nil {
			next.Kept = b.Last.Kept
		}
	}
	for _, set := range sets {
		if set.fresh != nil {
			next.Kept[set.Name] = set.lines()
		}
	}
	return &next
}

// Fix returns what to time in the place of a set whose puzzles change from night
// to night: those that the baseline keeps, or those that it is to keep from now
// on. Solvers are still checked on the set itself.
func (b *Baseline) Fix(set *Set) (*Set, error) {
	const mostKept = 500
	lines := set.lines()
	switch {
	case b.Last != nil && len(b.Last.Kept[set.Name]) > 0:
		lines = b.Last.Kept[set.Name]
	case b.Grows:
		lines = spread(lines, mostKept)
	default:
		return set, nil
	}
	fixed, err := parseSet(set.Name, "the baseline's "+set.Name+" #", lines)
	if err == nil {
		fixed.fresh = set
	}
	return fixed, err
}

// spread returns up to n of some lines, from all along them.
func spread(lines []string, n int) (some []string) {
	n = min(n, len(lines))
	for i := range n {
		some = append(some, lines[i*len(lines)/n])
	}
	return some
}
