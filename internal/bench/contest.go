package bench

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"
)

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
	row *Row
	// pace is what a puzzle adds to a run, in seconds, with the harness's own work
	// on it. Until the contestant is calibrated, it is the probe's.
	pace       float64
	calibrated bool

	// These are sums over the timed turns.
	guesses   int // -1 if any answer lacked a count
	solutions int
}

// A contest is one set in one mode.
type contest struct {
	*harness
	set         *Set
	mode        Mode
	contestants []*contestant
	over        bool
}

func (h *harness) newContest(set *Set, f field) *contest {
	c := &contest{harness: h, set: set, mode: f.mode}
	for _, e := range f.entrants {
		c.contestants = append(c.contestants, &contestant{entrant: e, row: newRow(e, f.mode), pace: e.probedPace})
	}
	return c
}

// hold runs a contest whose contestants are calibrated.
func (c *contest) hold(ctx context.Context) (*Ranking, error) {
	c.schedule()
	if err := c.each(ctx, 0, c.control); err != nil {
		return nil, err
	}
	size := c.chooseSamples()
	for stream := warmUpStream; stream < firstRound+c.Rounds; stream++ {
		if err := c.round(ctx, stream); err != nil {
			return nil, err
		}
		c.schedule()
	}
	if err := c.each(ctx, 0, c.measureLatency); err != nil {
		return nil, err
	}
	c.over = true
	return c.ranking(size), nil
}

// draw returns n puzzles for the contest, from one stream of random numbers.
func (c *contest) draw(ctx context.Context, stream, n int) (batch, error) {
	return c.set.batch(ctx, rand.New(rand.NewPCG(c.Seed, uint64(stream))), n, c.mode)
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

// control tests the claims that no grid can prove. On a set without solutions a
// program could just print "none", and on a set of unique puzzles it could skip
// the proof, so a few puzzles of the opposite kind are slipped in, off the clock.
func (c *contest) control(ctx context.Context, who *contestant) error {
	const kinds = 3 // the set's puzzles, unique ones, and ones with many solutions
	n := int(max(1, min(c.affords(who)/kinds, controlsOfAKind)))
	b, err := c.draw(ctx, controlStream, n)
	if err != nil {
		return err
	}
	var opposites []batch
	if slices.Contains(b.counts, 0) || c.mode != First && slices.Max(b.counts) > 1 {
		opposites = append(opposites, uniqueControls(c.controls, n))
	}
	if c.mode != First && !who.Trusted {
		opposites = append(opposites, ambiguousControls(c.controls, n))
	}
	if opposites != nil {
		_, _, err = c.play(ctx, who, mix(c.Seed, append(opposites, b)...))
	}
	return err
}

// round gives everyone a turn on one batch. Who goes first moves on each round.
func (c *contest) round(ctx context.Context, stream int) error {
	// A process starts cold each time, and the earlier runs have filled the system's caches.
	sitsOut := func(who *contestant) bool { return stream == warmUpStream && who.process() }
	largest := 0
	for _, who := range c.contestants {
		if who.row.Failure == nil && !sitsOut(who) {
			largest = max(largest, who.row.Puzzles)
		}
	}
	b, err := c.draw(ctx, stream, largest)
	if err != nil {
		return err
	}
	return c.each(ctx, stream, func(ctx context.Context, who *contestant) error {
		if sitsOut(who) {
			return nil
		}
		runtime.GC() // now, and not beside a solver that is being timed
		sample := b.slice(0, who.row.Puzzles)
		v, ok, err := c.play(ctx, who, sample)
		if ok && stream >= firstRound {
			who.record(v, sample)
		}
		return err
	})
}

func (who *contestant) record(v verdict, sample batch) {
	who.row.Seconds = append(who.row.Seconds, max(v.elapsed, time.Nanosecond).Seconds())
	if who.process() {
		who.row.CPUSeconds = append(who.row.CPUSeconds, v.cpu.Seconds())
	}
	for i := range v.answers {
		who.solutions += sample.counts[i]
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
	b, err := c.draw(ctx, latencyStream, min(most, who.row.Puzzles*c.Rounds))
	if err != nil {
		return err
	}
	inProcess := &contestant{entrant: &entrant{Solver: &Solver{runner: who.engine}}, row: who.row}
	var times []float64
	timeLeft := min(c.turnFor(who), longestDefaultTurn)
	for len(times) < len(b.puzzles) && timeLeft > 0 {
		v, ok, err := c.play(ctx, inProcess, b.slice(len(times), len(times)+1))
		if !ok {
			return err
		}
		times = append(times, v.elapsed.Seconds())
		timeLeft -= v.elapsed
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
