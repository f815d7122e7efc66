package bench

import (
	"cmp"
	"context"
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
		if h.OnOverrun != nil {
			h.OnOverrun(f.notice(needed, h.timeLimit()))
		}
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

// chooseRounds gives each contestant the turns that it had in the baseline, since
// only the very same puzzles can be compared closely. Failing that, a program
// that is slow to start gets the rounds that its share of the time holds.
func (c *contest) chooseRounds() {
	for _, who := range c.contestants {
		who.rounds = cmp.Or(c.Rounds, DefaultRounds)
		if c.Rounds == 0 && c.timeLimit() > 0 && who.startUp >= slowStart {
			share := c.timeLimit() / time.Duration(len(c.contests)*len(c.contestants))
			who.rounds = max(fewestRounds, min(DefaultRounds, int(share/(2*who.startUp))-1))
		}
		p := who.precedent
		if p == nil || !p.repeats(p.rows[0], c.Seed) || c.Size > 0 && p.size != c.largest || p.size > MaxSize {
			continue
		}
		last := p.rows[0]
		who.repeats, who.calibrated = true, true
		who.rounds, who.row.Puzzles = cmp.Or(c.Rounds, len(last.Seconds)), min(last.Puzzles, p.size)
		who.pace = max(median(last.Seconds)-who.startUp.Seconds(), median(last.times())/2) / float64(last.Puzzles)
	}
}

// calibrate finds a contestant's pace, from runs that grow until one is long
// enough to tell.
func (c *contest) calibrate(ctx context.Context, who *contestant) error {
	const growth, handful = 16, 8
	if who.calibrated {
		return nil
	}
	turn, n := c.turnFor(who), 1
	if who.startUp >= slowStart {
		done, err := c.calibrateAtOnce(ctx, who)
		if done || err != nil {
			return err
		}
	}
	for !who.calibrated {
		enough := max(turn/4, who.startUp/2)
		if n < handful { // Puzzles differ too much for a short run of a few to tell.
			enough = 2 * turn
		}
		taken, ok, err := c.timeRun(ctx, who, n)
		if !ok {
			return err
		}
		who.pace = taken.Seconds() / float64(n)
		who.lastPace, who.calibrated = who.pace, n == c.largest || taken >= enough
		n = min(n*growth, max(2*n, int(c.affords(who)/2)), c.largest)
	}
	return nil
}

// calibrateAtOnce saves the starts of a program that is slow to start. It takes
// the set to be like the one before, and tries a whole turn, controls and all.
// That costs little if it fails, and then proves nothing.
func (c *contest) calibrateAtOnce(ctx context.Context, who *contestant) (done bool, err error) {
	const fewest, mostTries = 8 * controlsOfAKind, 4
	turn := c.turnFor(who)
	for try := 1; !who.calibrated; try++ {
		n := int(min(turn.Seconds()/max(who.lastPace, 1e-5), float64(c.largest)))
		if try > 1 {
			n = int(min(c.affords(who), float64(c.largest)))
		}
		b, err := c.draw(ctx, c.set, calibrationStream, max(n, 1))
		if err != nil {
			return false, err
		}
		if n >= fewest {
			b = c.withControls(who, b, controlsOfAKind)
		}
		v, err := c.attempt(ctx, who.entrant, c.mode, b, min(2*who.startUp+12*turn, c.Timeout))
		if err != nil || v.status != OK {
			return false, err
		}
		// The start-up varies, and may hide all of a short run's wall time.
		taken := max(v.elapsed-who.startUp, v.cpu-who.startUpCPU, turn/50)
		who.pace, who.controlled = taken.Seconds()/float64(len(b.puzzles)), who.controlled || n >= fewest
		who.lastPace, who.calibrated = who.pace, taken >= turn/8 || n == c.largest || try == mostTries
	}
	return true, nil
}

// timeRun times a run of n puzzles with its checks, less start-up. A short run goes
// by CPU time, so that one wait for the CPU cannot shrink the sample.
func (c *contest) timeRun(ctx context.Context, who *contestant, n int) (taken time.Duration, ok bool, err error) {
	const longestHiccup = 100 * time.Millisecond
	b, err := c.draw(ctx, c.set, calibrationStream, n)
	if err != nil {
		return 0, false, err
	}
	start, startCPU := time.Now(), threadTime()
	v, ok, err := c.play(ctx, who, b)
	taken = time.Since(start) - who.startUp
	if hasCPUClock && taken < longestHiccup {
		taken = threadTime() - startCPU
		if who.process() {
			taken += v.cpu - who.startUpCPU
		}
	}
	return max(taken, 0) + max(b.shuffling, time.Microsecond), ok, err
}

// chooseSamples sets each contestant's sample, and returns the size of a batch.
func (c *contest) chooseSamples() int {
	size := min(c.Size, c.largest)
	for _, who := range c.contestants {
		if who.repeats {
			size = max(size, who.precedent.size)
		}
	}
	if size == 0 {
		size = c.fittingSize()
	}
	for _, who := range c.contestants {
		if who.repeats {
			continue
		}
		who.row.Puzzles = size
		if who.row.Failure == nil && c.affords(who) < float64(size) {
			who.row.Puzzles = roundDown(c.affords(who))
		}
	}
	return size
}

// fittingSize keeps the fastest contestant busy for a quarter of a turn, so that
// all who come within four times its speed get the very same puzzles. It grows
// if that would leave start-up too large a part, or part of the set untouched.
func (c *contest) fittingSize() int {
	wanted, most := 0.0, 0.0
	for _, who := range c.contestants {
		if who.row.Failure == nil {
			busy := min(max(c.turn/4, idealTurn(who.startUp)), c.turnFor(who))
			wanted = max(wanted, busy.Seconds()/who.pace)
			most = max(most, c.affords(who))
		}
	}
	size := roundDown(min(wanted, float64(c.largest)))
	if whole := len(c.set.puzzles); size < whole && float64(whole) <= most && (whole <= c.largest || !c.set.hasVariants()) {
		return whole
	}
	return size
}

// roundDown keeps two figures of a count, and at least 1.
func roundDown(x float64) int {
	n, scale := max(int(x), 1), 1
	for n >= 100 {
		n, scale = n/10, scale*10
	}
	return n * scale
}
