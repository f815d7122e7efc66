package bench

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"time"
)

// untimedTurns is about how many turns' worth of time goes to calibration, the
// warm-up and latency.
const untimedTurns = 3

// The streams of random numbers. Timed round r has stream firstRound+r.
const (
	calibrationStream = iota
	controlStream
	latencyStream
	warmUpStream
	firstRound
)

// A contestant is an entrant in one contest.
type contestant struct {
	*entrant
	row     *Row
	speed   float64 // in puzzles a second, less start-up, as calibrated
	guesses int     // over all timed turns; -1 if any answer lacked a count
}

// A contest is one set in one mode.
type contest struct {
	*harness
	set         *Set
	mode        Mode
	contestants []*contestant
}

func (h *harness) contest(ctx context.Context, set *Set, f field) (*Ranking, error) {
	c := &contest{harness: h, set: set, mode: f.mode}
	for _, e := range f.entrants {
		c.contestants = append(c.contestants, &contestant{entrant: e, row: newRow(e, f.mode)})
	}
	for _, step := range []func(context.Context, *contestant) error{c.calibrate, c.control} {
		if err := c.each(ctx, 0, step); err != nil {
			return nil, err
		}
	}
	size := c.shareOut()
	for stream := warmUpStream; stream < firstRound+h.Rounds; stream++ {
		if err := c.round(ctx, stream); err != nil {
			return nil, err
		}
	}
	if err := c.each(ctx, 0, c.measureLatency); err != nil {
		return nil, err
	}
	return c.ranking(size), nil
}

// each calls step for every contestant that has not failed, starting at the
// given place in the order.
func (c *contest) each(ctx context.Context, start int, step func(context.Context, *contestant) error) error {
	for i := range c.contestants {
		if who := c.contestants[(start+i)%len(c.contestants)]; who.row.Failure == nil {
			if err := step(ctx, who); err != nil {
				return err
			}
		}
	}
	return nil
}

// play gives a contestant one run, and reports whether it is still in.
func (c *contest) play(ctx context.Context, who *contestant, b batch) (v verdict, ok bool, err error) {
	v, who.row.Failure, err = c.try(ctx, who.entrant, c.mode, b)
	return v, err == nil && who.row.Failure == nil, err
}

// calibrate finds how many puzzles a contestant can do in a turn, from runs that
// grow until one is long enough to tell.
func (c *contest) calibrate(ctx context.Context, who *contestant) error {
	const growth = 8
	turn := c.turnFor(who)
	most := cmp.Or(c.Size, largestDefaultSize)
	for n := 1; ; {
		enough := max(turn/4, 2*who.startUp)
		if n < growth {
			enough = 2 * turn
		}
		solving, ok, err := c.timeSolving(ctx, who, n, enough)
		if !ok {
			return err
		}
		who.speed = float64(n) / solving.Seconds()
		if n == most || solving >= enough {
			return nil
		}
		n = min(n*growth, max(2*n, int(c.affords(who)/2)), most)
	}
}

// timeSolving times n puzzles, less start-up. A run that looks long enough to
// settle the sample is made twice, so that one hiccup cannot shrink it.
func (c *contest) timeSolving(ctx context.Context, who *contestant, n int, enough time.Duration) (solving time.Duration, ok bool, err error) {
	b, err := c.set.batch(ctx, c.Seed, calibrationStream, n)
	if err != nil {
		return 0, false, err
	}
	solving = math.MaxInt64
	for run := 0; run < 2 && solving >= enough; run++ {
		v, ok, err := c.play(ctx, who, b)
		if !ok {
			return 0, false, err
		}
		solving = min(solving, max(v.elapsed-who.startUp, time.Microsecond))
	}
	return solving, true, nil
}

// dwarfing is how long a turn should be for its start-up to count for little.
func dwarfing(startUp time.Duration) time.Duration {
	return max(min(10*startUp, longestDefaultTurn), 2*startUp)
}

// turnFor returns how long a contestant may spend solving in one turn.
func (c *contest) turnFor(who *contestant) time.Duration {
	return min(max(c.turn, dwarfing(who.startUp)), c.Timeout/4)
}

// affords returns how many puzzles a contestant can do in one turn.
func (c *contest) affords(who *contestant) float64 { return who.speed * c.turnFor(who).Seconds() }

// control tests the claims that no grid can prove. On a set without solutions a
// program could just print "none", and on a set of unique puzzles it could skip
// the proof, so a few puzzles of the opposite kind are slipped in, off the clock.
func (c *contest) control(ctx context.Context, who *contestant) error {
	b, err := c.set.batch(ctx, c.Seed, controlStream, int(max(1, min(c.affords(who)/2, controlsOfAKind))))
	if err != nil {
		return err
	}
	var opposites []batch
	if slices.Contains(b.counts, 0) || c.mode == Unique && slices.Contains(b.counts, 2) {
		opposites = append(opposites, c.controls.only(1).inOrder())
	}
	if c.mode == Unique && !who.Trusted {
		opposites = append(opposites, c.controls.only(2).inOrder())
	}
	if opposites != nil {
		_, _, err = c.play(ctx, who, mix(c.Seed, append(opposites, b)))
	}
	return err
}

// shareOut sets each contestant's sample, and returns the size of a batch.
func (c *contest) shareOut() int {
	size := c.Size
	if size == 0 {
		size = c.fittingSize()
	}
	for _, who := range c.contestants {
		if who.row.Puzzles = size; c.affords(who) < float64(size) {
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
			wanted = max(wanted, who.speed*min(max(c.turn/4, dwarfing(who.startUp)), c.turnFor(who)).Seconds())
			most = max(most, c.affords(who))
		}
	}
	size := roundDown(min(wanted, largestDefaultSize))
	if whole := len(c.set.puzzles); size < whole && float64(whole) <= most {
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

// round gives everyone a turn on one batch. Who goes first moves on each round.
func (c *contest) round(ctx context.Context, stream int) error {
	largest := 0
	for _, who := range c.contestants {
		if who.row.Failure == nil {
			largest = max(largest, who.row.Puzzles)
		}
	}
	b, err := c.set.batch(ctx, c.Seed, stream, largest)
	if err != nil {
		return err
	}
	return c.each(ctx, stream, func(ctx context.Context, who *contestant) error {
		runtime.GC() // now, and not beside a solver that is being timed
		v, ok, err := c.play(ctx, who, b.slice(0, who.row.Puzzles))
		if ok && stream >= firstRound {
			who.record(v)
		}
		return err
	})
}

func (who *contestant) record(v verdict) {
	who.row.Seconds = append(who.row.Seconds, max(v.elapsed, time.Nanosecond).Seconds())
	if who.process() {
		who.row.CPUSeconds = append(who.row.CPUSeconds, v.cpu.Seconds())
	}
	for i := range v.answers {
		if n := v.answers[i].guesses; n < 0 || who.guesses < 0 {
			who.guesses = -1
		} else {
			who.guesses += n
		}
	}
}

// measureLatency times a built-in engine on one puzzle at a time, for a turn.
// An external program's latency would be all start-up.
func (c *contest) measureLatency(ctx context.Context, who *contestant) error {
	const most, fewestForMedian, fewestForTail = 2000, 5, 100
	if who.engine == nil {
		return nil
	}
	b, err := c.set.batch(ctx, c.Seed, latencyStream, min(most, who.row.Puzzles*c.Rounds))
	if err != nil {
		return err
	}
	inProcess := &contestant{entrant: &entrant{Solver: &Solver{runner: who.engine}}, row: who.row}
	var times []float64
	for total := time.Duration(0); len(times) < len(b.puzzles) && total < min(c.turn, longestDefaultTurn); {
		v, ok, err := c.play(ctx, inProcess, b.slice(len(times), len(times)+1))
		if !ok {
			return err
		}
		times, total = append(times, v.elapsed.Seconds()), total+v.elapsed
	}
	slices.Sort(times)
	quantile := func(q float64) *float64 { return &times[int(math.Ceil(q*float64(len(times))))-1] }
	if len(times) >= fewestForMedian {
		who.row.LatencyP50 = quantile(0.5)
	}
	if len(times) >= fewestForTail {
		who.row.LatencyP99 = quantile(0.99)
	}
	return nil
}
