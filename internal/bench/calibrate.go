package bench

import (
	"cmp"
	"context"
	"time"
)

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
	if whole := len(c.set.puzzles); size < whole && float64(whole) <= most && whole <= c.largest {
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
