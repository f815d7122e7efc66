package bench

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

const confidence = 0.95

func newRow(e *entrant, mode Mode) *Row {
	row := &Row{Solver: e.Name, Status: OK, Failure: e.hangs}
	if mode == Unique {
		row.Unproven, row.CountsOnly = e.Trusted, e.CountsOnly
	}
	if e.process() {
		row.StartUp, row.StartUpCPU = new(e.startUp.Seconds()), new(e.startUpCPU.Seconds())
	}
	return row
}

func (c *contest) ranking(size int) *Ranking {
	r := c.heading
	r.Size = size
	for _, who := range c.contestants {
		row := who.row
		if row.Failure != nil {
			r.Rows = append(r.Rows, &Row{Solver: row.Solver, Status: row.Failure.Status, Failure: row.Failure})
			continue
		}
		puzzles := float64(row.Puzzles * len(row.Seconds))
		if who.guesses >= 0 {
			row.Guesses = new(float64(who.guesses) / puzzles)
		}
		if c.mode == Count {
			row.Solutions = new(float64(who.solutions) / puzzles)
		}
		r.Rows = append(r.Rows, row)
	}
	r.rank()
	return &r
}

// rank works out each row's speed from its turns, and orders the rows by it.
func (r *Ranking) rank() {
	for _, row := range r.Rows {
		if row.Status != OK {
			continue
		}
		summary := summarize(row.speeds())
		row.PerSecond, row.Low, row.High = summary.Center, summary.Lo, summary.Hi
		row.WallPerSecond = float64(row.Puzzles) / median(row.Seconds)
		if row.Puzzles < r.Size {
			row.allowForSmallSample()
		}
	}
	slices.SortStableFunc(r.Rows, func(a, b *Row) int { return cmp.Compare(b.PerSecond, a.PerSecond) })
	for i, row := range r.Rows {
		if row.Status != OK {
			continue
		}
		best := r.Rows[0]
		row.Rank, row.Ratio = i+1, best.PerSecond/row.PerSecond
		if row.Puzzles != best.Puzzles {
			row.RatioLow, row.RatioHigh = best.Low/row.High, best.High/row.Low
		}
		row.Tied = i > 0 && !row.slowerThan(r.Rows[i-1])
	}
}

// allowForSmallSample widens the interval to what the row might have done on
// whole batches. Most turns on a small sample miss the rare slow puzzles, so the
// low end takes in the interval of the mean time. And start-up weighs more on
// such a turn, so the high end leaves it out.
func (row *Row) allowForSmallSample() {
	mean := benchmath.AssumeNormal.Summary(sample(row.times()), confidence)
	row.Low = min(row.Low, float64(row.Puzzles)/mean.Hi)
	if row.StartUp != nil {
		const leastShare = 0.1 // of a turn that is taken to be solving
		quickTurn := float64(row.Puzzles) / row.High
		row.High = float64(row.Puzzles) / max(quickTurn-row.startUp(), leastShare*quickTurn)
	}
}

// slowerThan reports whether the row is significantly slower than a faster one.
// On different samples, their intervals must also be apart, and a smaller sample
// must not be mostly start-up. The intervals alone decide for rounds too few for the test.
func (row *Row) slowerThan(faster *Row) bool {
	if row.Puzzles != faster.Puzzles && row.High >= faster.Low ||
		row.Puzzles < faster.Puzzles && row.startUpShare() > 0.5 {
		return false
	}
	if min(len(row.Seconds), len(faster.Seconds)) < MinRounds {
		return row.High < faster.Low
	}
	return significant(compare(faster.speeds(), row.speeds()))
}

func (row *Row) byWallTime() bool { return row.Waits || row.CPUSeconds == nil }

// times returns the seconds of each turn, by the clock that the row is ranked by.
func (row *Row) times() []float64 {
	if row.byWallTime() {
		return row.Seconds
	}
	return row.CPUSeconds
}

// startUp is by the same clock, and 0 in process.
func (row *Row) startUp() float64 {
	if row.byWallTime() {
		return *cmp.Or(row.StartUp, new(0.0))
	}
	return *cmp.Or(row.StartUpCPU, new(0.0))
}

// speeds returns the puzzles a second of each turn.
func (row *Row) speeds() (speeds []float64) {
	for _, seconds := range row.times() {
		speeds = append(speeds, float64(row.Puzzles)/seconds)
	}
	return speeds
}

// steadySpeeds returns the puzzles of each turn in the time of one run of the reference.
func (row *Row) steadySpeeds() []float64 {
	speeds := row.speeds()
	for turn, seconds := range row.ReferenceSeconds {
		speeds[turn] *= seconds
	}
	return speeds
}

func sample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// summarize returns the median with its distribution-free interval. Values too
// few for that get the width of Student's interval.
func summarize(values []float64) benchmath.Summary {
	summary := benchmath.AssumeNothing.Summary(sample(values), confidence)
	if len(values) < MinRounds {
		logs := make([]float64, len(values))
		for i, value := range values {
			logs[i] = math.Log(value)
		}
		mean := benchmath.AssumeNormal.Summary(sample(logs), confidence)
		summary.Lo, summary.Hi = math.Exp(mean.Lo), math.Exp(mean.Hi)
	}
	return summary
}

func median(values []float64) float64 { return summarize(values).Center }

// compare is the Mann-Whitney U test.
func compare(a, b []float64) benchmath.Comparison {
	return benchmath.AssumeNothing.Compare(sample(a), sample(b))
}

func significant(c benchmath.Comparison) bool { return c.P <= c.Alpha }
