package bench

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"reflect"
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
	// on it. Until the contestant is calibrated, it is a guess.
	pace       float64
	calibrated bool
	controlled bool // it has met the controls
	rounds     int
	precedent  *precedent // nil without one
	repeats    bool       // it gets the turns that it had in the baseline
	reference  stopwatch  // over all its turns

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
	heading     Ranking // without its rows
	controls    *controls
	largest     int // the most puzzles in a batch
	over        bool
}

func (h *harness) newContest(set *Set, mode Mode, entrants []*entrant) *contest {
	c := &contest{harness: h, set: set, mode: mode, largest: cmp.Or(h.Size, largestDefaultSize)}
	if set.hasVariants() {
		c.largest = min(c.largest, largestVariantSize)
	}
	c.heading = Ranking{Set: set.Name, Digest: set.digest(), Sources: len(set.puzzles), Mode: mode}
	for _, e := range entrants {
		if !e.Takes(set) || e.mode != mode && e.mode != Auto {
			continue
		}
		c.contestants = append(c.contestants, &contestant{
			entrant: e, row: newRow(e, mode), pace: e.lastPace, precedent: h.Baseline.precedent(&c.heading, e.info()),
		})
	}
	return c
}

// hold runs a contest whose contestants are calibrated.
func (c *contest) hold(ctx context.Context) (*Ranking, error) {
	c.schedule()
	size := c.chooseSamples()
	if err := c.each(ctx, c.control); err != nil {
		return nil, err
	}
	if err := c.rounds(ctx, c.contestants); err != nil {
		return nil, err
	}
	// Whoever seems slower than the baseline has its turns again, which narrows its
	// interval: a burst of other work passes, and a real loss does not.
	suspects := slices.DeleteFunc(slices.Clone(c.contestants), func(who *contestant) bool {
		change := c.Baseline.judge(who.precedent, who.row, c.Seed)
		return change == nil || change.Ratio >= 1-c.Baseline.Threshold
	})
	if err := c.rounds(ctx, suspects); err != nil {
		return nil, err
	}
	if err := c.each(ctx, c.measureLatency); err != nil {
		return nil, err
	}
	c.over = true
	return c.ranking(size), nil
}

// draw returns n puzzles of a set, from one stream of random numbers.
func (c *contest) draw(ctx context.Context, set *Set, stream, n int) (batch, error) {
	return set.batch(ctx, rand.New(rand.NewPCG(c.Seed, uint64(stream))), n, c.mode)
}

// each calls step for every contestant that has not failed.
func (c *contest) each(ctx context.Context, step func(context.Context, *contestant) error) error {
	for _, who := range c.contestants {
		if who.row.Failure == nil {
			if err := step(ctx, who); err != nil {
				return err
			}
		}
	}
	return nil
}

// play gives a contestant a run that counts, and reports whether it is still in.
func (c *contest) play(ctx context.Context, who *contestant, b batch) (v verdict, ok bool, err error) {
	v, err = c.attempt(ctx, who.entrant, c.mode, b, c.Timeout)
	if err != nil || v.status == OK {
		return v, err == nil, err
	}
	if v.status != Wrong && len(b.puzzles) > 1 {
		v, err = c.isolate(ctx, who.entrant, c.mode, b, v)
	}
	who.row.Failure = b.failure(v)
	return v, false, err
}

// withControls tests the claims that no grid can prove. On a set without solutions
// a program could just print "none", and on a set of unique puzzles it could skip
// the proof, so up to n puzzles of each opposite kind are slipped in among b.
func (c *contest) withControls(who *contestant, b batch, n int) batch {
	sources, random := slices.Clone(b.sources), rand.New(rand.NewPCG(c.Seed, controlStream))
	if slices.ContainsFunc(sources, func(p *source) bool { return p.count == 0 || c.mode != First && p.count > 1 }) {
		sources = append(sources, upTo(c.controls.unique, n)...)
	}
	if c.mode != First && !who.Trusted {
		sources = append(sources, upTo(c.controls.ambiguous, n)...)
	}
	random.Shuffle(len(sources), reflect.Swapper(sources))
	return shuffles(sources, random)
}

// control gives a run with the controls, off the clock, to a contestant whose
// calibration had none. Where a baseline has fixed the puzzles that are timed,
// this run is of tonight's.
func (c *contest) control(ctx context.Context, who *contestant) error {
	const kinds = 3 // the set's puzzles, unique ones, and ones with many solutions
	n := max(1, min(who.row.Puzzles/kinds, controlsOfAKind))
	set, size := c.set, n
	if set.fresh != nil {
		set, size = set.fresh, min(who.row.Puzzles, len(set.fresh.puzzles))
	} else if who.controlled {
		return nil
	}
	b, err := c.draw(ctx, set, controlStream, size)
	if err == nil {
		_, _, err = c.play(ctx, who, c.withControls(who, b, n))
	}
	return err
}

// rounds gives some contestants all their turns. Who goes first moves on each round.
func (c *contest) rounds(ctx context.Context, field []*contestant) error {
	for stream := warmUpStream; ; stream++ {
		round := stream - firstRound
		// A process starts cold each time, and the earlier runs have filled the system's caches.
		playing := slices.DeleteFunc(slices.Clone(field), func(who *contestant) bool {
			return who.row.Failure != nil || round >= who.rounds || round < 0 && who.process()
		})
		if len(playing) == 0 && round >= 0 {
			return nil
		}
		largest := 0
		for _, who := range playing {
			largest = max(largest, who.row.Puzzles)
		}
		b, err := c.draw(ctx, c.set, stream, largest)
		if err != nil {
			return err
		}
		for i := range playing {
			if err := c.takeTurn(ctx, playing[(stream+i)%len(playing)], round, b); err != nil {
				return err
			}
		}
		c.schedule()
	}
}

// takeTurn times a contestant, with the reference on either side. The round of
// the warm-up is -1.
func (c *contest) takeTurn(ctx context.Context, who *contestant, round int, b batch) error {
	runtime.GC() // now, and not beside a solver that is being timed
	b = b.slice(0, who.row.Puzzles)
	var reference stopwatch
	length := referenceLength(c.runTime(who) - who.startUp)
	reference.run(length)
	v, ok, err := c.play(ctx, who, b)
	if !ok || round < 0 {
		return err
	}
	reference.run(length)
	if round == len(who.row.Seconds) {
		who.tally(v, b)
	}
	who.record(round, v.outcome, reference)
	return nil
}

// record keeps a turn's times, or their mean with the round's earlier turn.
func (who *contestant) record(round int, o outcome, reference stopwatch) {
	row := who.row
	wall, cpu := max(o.elapsed, time.Nanosecond).Seconds(), max(o.cpu, time.Nanosecond).Seconds()
	if !hasCPUClock {
		cpu = wall
	}
	if round == len(row.Seconds) {
		row.Seconds, row.CPUSeconds = append(row.Seconds, wall), append(row.CPUSeconds, cpu)
		row.ReferenceSeconds = append(row.ReferenceSeconds, reference.seconds())
	} else {
		row.Seconds[round], row.CPUSeconds[round] = (row.Seconds[round]+wall)/2, (row.CPUSeconds[round]+cpu)/2
		row.ReferenceSeconds[round] = (row.ReferenceSeconds[round] + reference.seconds()) / 2
	}
	who.reference.cpu += reference.cpu
	who.reference.wall += reference.wall
	if round == who.rounds-1 {
		row.Waits = who.waits()
	}
}

// waits reports whether a solver had far less of the CPU than the reference had
// on the same busy machine.
func (who *contestant) waits() bool {
	const leastShare, shortestWait = 0.1, 0.05
	solving := slices.Min(who.row.Seconds) - who.startUp.Seconds()
	available := who.reference.cpu.Seconds() / who.reference.wall.Seconds()
	return solving > max(shortestWait, who.startUp.Seconds()/4) &&
		median(who.row.CPUSeconds) < leastShare*available*solving
}

func (who *contestant) tally(v verdict, sample batch) {
	for i := range v.answers {
		who.solutions += sample.sources[i].count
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
	b, err := c.draw(ctx, c.set, latencyStream, min(most, who.row.Puzzles*who.rounds))
	if err != nil {
		return err
	}
	inProcess := &contestant{entrant: &entrant{Solver: &Solver{engine: who.engine}}, row: who.row}
	var times []float64
	timeLeft := min(c.turnFor(who), longestDefaultTurn)
	for len(times) < len(b.puzzles) && timeLeft > 0 {
		v, ok, err := c.play(ctx, inProcess, b.slice(len(times), len(times)+1))
		if !ok {
			return err
		}
		times = append(times, min(v.elapsed, v.cpu).Seconds()) // The first is finer, unless the thread had to wait.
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
