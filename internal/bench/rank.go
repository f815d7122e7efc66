package bench

import (
	"cmp"
	"slices"

	"golang.org/x/perf/benchmath"
)

const confidence = 0.95

func newRow(e *entrant, mode Mode) *Row {
	row := &Row{Solver: e.Name, Status: OK, Failure: e.hangs, Unproven: e.Trusted && mode == Unique, CountsOnly: e.CountsOnly && mode == Unique}
	if e.process() {
		row.StartUp = new(e.startUp.Seconds())
	}
	return row
}

func (c *contest) ranking(size int) *Ranking {
	r := &Ranking{Set: c.set.Name, Digest: c.set.digest(), Sources: len(c.set.puzzles), Mode: c.mode, Size: size}
	for _, who := range c.contestants {
		row := who.row
		if row.Failure != nil {
			row = &Row{Solver: row.Solver, Status: row.Failure.Status, Failure: row.Failure}
		} else if who.guesses >= 0 {
			row.Guesses = new(float64(who.guesses) / float64(row.Puzzles*len(row.Seconds)))
		}
		r.Rows = append(r.Rows, row)
	}
	r.rank()
	return r
}

// rank works out each row's speed from its turns, and orders the rows by it.
func (r *Ranking) rank() {
	for _, row := range r.Rows {
		if row.Status == OK {
			summary := benchmath.AssumeNothing.Summary(sample(row.speeds()), confidence)
			row.PerSecond, row.Low, row.High = summary.Center, summary.Lo, summary.Hi
		}
	}
	slices.SortStableFunc(r.Rows, func(a, b *Row) int { return cmp.Compare(b.PerSecond, a.PerSecond) })
	for i, row := range r.Rows {
		if row.Status == OK {
			row.Rank, row.Ratio = i+1, r.Rows[0].PerSecond/row.PerSecond
			row.Tied = i > 0 && !significant(compare(r.Rows[i-1].speeds(), row.speeds()))
		}
	}
}

// speeds returns the puzzles a second of each turn.
func (row *Row) speeds() []float64 {
	speeds := make([]float64, len(row.Seconds))
	for i, seconds := range row.Seconds {
		speeds[i] = float64(row.Puzzles) / seconds
	}
	return speeds
}

func sample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

func median(values []float64) float64 {
	return benchmath.AssumeNothing.Summary(sample(values), confidence).Center
}

// compare is the Mann-Whitney U test.
func compare(a, b []float64) benchmath.Comparison {
	return benchmath.AssumeNothing.Compare(sample(a), sample(b))
}

func significant(c benchmath.Comparison) bool { return c.P <= c.Alpha }
