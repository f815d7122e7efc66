package bench

import (
	"cmp"
	"fmt"
	"time"

	"example.com/ninefold/internal/support/humanize"
)

// The time is shared out as turns of one length. That length is worked out anew
// as the run goes on, from the time that is left and the runs that are to come.
// But a turn holds at least one puzzle, and lasts long enough to be told from
// the solver's start-up. If those turns overrun the time, the user is told.

const (
	// calibrationRuns is about how many turns a calibration is worth.
	calibrationRuns = 3
	// slowStart is the start-up from which a program is started as seldom as can be.
	slowStart = 100 * time.Millisecond
	// runOverhead is about what the harness spends on a run, whatever its size.
	runOverhead = 2 * time.Millisecond
)

// timeLimit is 0 if the run may take as long as it needs.
func (h *harness) timeLimit() time.Duration {
	if h.Size > 0 {
		return h.Time
	}
	return cmp.Or(h.Time, DefaultTime)
}

// timeForProbe is what one solver may spend on measuring its start-up.
func (h *harness) timeForProbe() time.Duration {
	return cmp.Or(h.Time, DefaultTime) / 20 / time.Duration(len(h.Solvers))
}

// schedule sets the longest turn that lets the run end in time.
func (h *harness) schedule() {
	h.turn = h.longestTurn()
	if h.timeLimit() == 0 {
		return
	}
	if h.Time == 0 {
		h.turn = min(h.turn, longestDefaultTurn)
	}
	spent, shortest := time.Since(h.started), h.shortestTurn()
	for h.turn > shortest && spent+h.forecast().total > h.timeLimit() {
		h.turn = h.turn * 9 / 10
	}

	f, promised := h.forecast(), max(h.promised, h.timeLimit())
	if needed := spent + f.total; f.runs > 0 && needed > promised+promised/4+250*time.Millisecond {
		h.promised = needed
		fmt.Fprintln(h.Log, "warning:", f.notice(needed, h.timeLimit()))
	}
}

// shortestTurn is a fifth of an even share of the time, so that one slow solver
// cannot leave the others too little to be measured.
func (h *harness) shortestTurn() time.Duration {
	turns := 0
	for _, c := range h.contests {
		turns += len(c.contestants) * (cmp.Or(h.Rounds, DefaultRounds) + calibrationRuns)
	}
	least := 2 * time.Millisecond
	if h.Baseline != nil {
		least *= 10 // These turns are to be judged by, and repeated for good.
	}
	return max(h.timeLimit()/5/time.Duration(turns), least)
}

// longestTurn stays far enough under the timeout that an unlucky batch does not reach it.
func (h *harness) longestTurn() time.Duration { return h.Timeout / 4 }

// A forecast is what is left of a run.
type forecast struct {
	total time.Duration
	runs  int
	// slowest is the contestant whose run takes longest, on slowestSet.
	slowest    *contestant
	slowestSet string
}

func (h *harness) forecast() (f forecast) {
	var longest time.Duration
	for _, c := range h.contests {
		for _, who := range c.contestants {
			runs, each := c.runsLeft(who), c.runTime(who)
			f.total += time.Duration(runs) * each
			f.runs += runs
			if runs > 0 && each > longest {
				longest, f.slowest, f.slowestSet = each, who, c.set.Name
			}
		}
	}
	return f
}

func (f forecast) notice(needed, limit time.Duration) string {
	who := f.slowest
	cause := duration(max(who.pace, who.meanTurn()-who.startUp.Seconds())) + " for a turn"
	if who.row.Puzzles <= 1 {
		cause = duration(who.pace) + " for a puzzle"
	}
	if who.calibrated {
		cause += " of " + f.slowestSet
	}
	if who.process() {
		cause = duration(who.startUp.Seconds()) + " to start" + marked(who.calibrated, " and "+cause)
	}
	step := time.Second
	if needed < 10*time.Second {
		step /= 10
	}
	return fmt.Sprintf("this will take about %v, not %v: %s are to come, and the slowest solver, %s, needs %s. "+
		"Fewer sets, solvers or --rounds take less.",
		needed.Round(step), limit, humanize.Plural(f.runs, "run"), who.Name, cause)
}

// runsLeft counts a contestant's rounds that are to come, and its untimed runs.
func (c *contest) runsLeft(who *contestant) int {
	if c.over || who.row.Failure != nil {
		return 0
	}
	runs := who.rounds - len(who.row.Seconds)
	switch {
	case !who.calibrated && who.startUp < slowStart:
		runs += calibrationRuns
	case !who.calibrated:
		runs++
	}
	if len(who.row.Seconds) == 0 && who.startUp < slowStart {
		runs++ // the control or the warm-up
	}
	if who.engine != nil {
		runs++ // the latency
	}
	return runs
}

// runTime returns how long one run of a contestant is expected to take.
func (c *contest) runTime(who *contestant) time.Duration {
	solving := max(who.pace, c.turnFor(who).Seconds())
	if who.row.Puzzles > 0 {
		solving = max(who.pace*float64(who.row.Puzzles), who.meanTurn()-who.startUp.Seconds())
	} else if who.calibrated {
		solving = min(solving, who.pace*float64(c.largest))
	}
	turn := time.Duration(solving * float64(time.Second))
	return runOverhead + who.startUp + turn + 2*referenceLength(turn)
}

// meanTurn is in seconds, and 0 before the first timed turn.
func (who *contestant) meanTurn() (mean float64) {
	for _, seconds := range who.row.Seconds {
		mean += seconds / float64(len(who.row.Seconds))
	}
	return mean
}

// idealTurn is how long a turn should be for its start-up to count for little.
func idealTurn(startUp time.Duration) time.Duration {
	return max(min(10*startUp, longestDefaultTurn), 2*startUp)
}

// turnFor returns how long a contestant may spend on the puzzles of one turn.
func (h *harness) turnFor(who *contestant) time.Duration {
	shortest := idealTurn(who.startUp)
	if h.Time > 0 {
		shortest = min(who.startUp, max(slowStart, who.startUp/3))
	}
	return min(max(h.turn, shortest), h.longestTurn())
}

// affords returns how many puzzles a calibrated contestant can do in one turn.
func (h *harness) affords(who *contestant) float64 { return h.turnFor(who).Seconds() / who.pace }
