// Package pipeline fills a corpus with new, rated puzzles to a [Plan].
//
// Each quota of a plan has, under a seed, an endless stream of shards. Workers
// compute the shards, and one collector takes them in order, drops repeats, and
// commits the puzzles together with its place in each stream. So the same seed
// and starting corpus give the same puzzles for any number of workers, a run
// that was killed can be resumed, and a seed that is used again goes on from
// where it stopped.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/progress"
)

// ErrShort is wrapped by the error of a run that ended in good order, but with
// a quota not met.
var ErrShort = errors.New("a quota was not met")

// Options say how to run a plan. The zero value draws a seed, uses all cores
// and reports nothing.
type Options struct {
	Seed      *uint64
	Workers   int
	TimeLimit time.Duration // ends the run and keeps what it has; 0 for none

	// Resume goes on with the corpus's unfinished run. The plan may then be
	// empty. A plan or a seed that is given picks the run, and a plan that was
	// never begun is begun now, unless the last run was broken off.
	Resume bool

	Log     io.Writer             // gets the seed and the progress
	Metrics prometheus.Registerer // gets the metrics of one run

	// Pool takes the place of Workers. Only this module's programs have one to give.
	Pool shard.Pool

	commitInterval time.Duration // bounds the work that a kill can undo; 0 for a second
}

func (o Options) withDefaults() Options {
	if o.Log == nil {
		o.Log = io.Discard
	}
	if o.Pool == nil {
		o.Pool = shard.Local(cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0)), shard.New)
	}
	return o
}

// seed draws one, if need be, that survives being read as a float.
func (o Options) seed() uint64 {
	if o.Seed != nil {
		return *o.Seed
	}
	return rand.Uint64N(1e15)
}

// newCollector returns a collector with a stream for each of the job's demands.
func (o Options) newCollector(j *job, seed uint64, metrics *metrics) *collector {
	patience := int64(shard.Patience)
	if o.TimeLimit > 0 {
		patience = 0
	}
	c := &collector{metrics: metrics}
	for _, d := range j.demands {
		c.streams = append(c.streams, newStream(d, seed, patience, j.starts[d.order.Starts]))
	}
	return c
}

// Run adds the plan's puzzles to the corpus at path, which it creates if it is
// missing. Whatever ends the run, the corpus is whole and can be resumed.
//
// The summary says what is stored. It is valid with an error too, and has no
// quotas if the run never began.
func Run(ctx context.Context, path string, plan Plan, options Options) (summary Summary, err error) {
	started := time.Now()
	options = options.withDefaults()
	metrics := newMetrics(path)
	if err := errors.Join(checkRequest(path, plan, options), metrics.register(options.Metrics)); err != nil {
		return Summary{}, err
	}
	var fresh *job // A file that cannot be read must not leave a new corpus behind.
	if !options.Resume {
		fresh, err = prepare(ctx, path, plan, options.Log)
		if err != nil {
			return Summary{}, err
		}
	}
	writer, err := store.OpenWriter(ctx, path)
	if err != nil {
		return Summary{}, err
	}
	defer func() {
		if closeErr := writer.Close(); closeErr != nil && (err == nil || errors.Is(err, ErrShort)) {
			err = closeErr
		}
		metrics.measureCorpus()
	}()

	run, j, err := begin(ctx, writer, plan, fresh, options)
	if err != nil {
		return Summary{}, err
	}
	c := options.newCollector(j, run.Seed, metrics)
	sink := &corpusSink{writer: writer, run: run, avoided: j.avoided}
	c.sink = sink
	// An interrupt waits for these few queries, so that the run's end is recorded.
	if err := sink.load(context.WithoutCancel(ctx), c); err != nil {
		return Summary{}, err
	}
	err = collect(ctx, c, runName(path, run), started, options)
	summary = summarize(run.Seed, c, started)
	outcome, err := conclude(ctx, summary, err)
	if run.Outcome != store.Done {
		if endErr := writer.EndRun(run, outcome, time.Now()); endErr != nil && outcome != store.Failed {
			err = endErr
		}
	}
	return summary, err
}

// Unrated writes the quota's puzzles to w, one a line, and touches no corpus.
// They are minimal unless the quota gives a range of clues or a pattern. The
// quota cannot say how hard they are or where they come from, and there is
// nothing to resume.
func Unrated(ctx context.Context, w io.Writer, quota Quota, options Options) error {
	words := order.Quota(quota)
	if words.SaysHowHard() || quota.From != "" || options.Resume {
		return errors.New("unrated puzzles have no band, rating, effort, technique or ancestor, and cannot be resumed")
	}
	words.Minimal = quota.Minimal || quota.Clues == "" && quota.Pattern == ""
	shares, err := words.Shares()
	if err != nil {
		return err
	}
	d := demand{order: shares[0].Order, count: quota.Count, patience: quota.Patience, name: quota.Name}
	d.order.Unrated = true
	options = options.withDefaults()
	started, seed := time.Now(), options.seed()
	c := options.newCollector(&job{demands: []demand{d}}, seed, newMetrics(""))
	c.sink = &lineSink{w: w}
	if err := c.metrics.register(options.Metrics); err != nil {
		return err
	}
	fmt.Fprintf(options.Log, "seed %d\n", seed)
	err = collect(ctx, c, "", started, options)
	_, err = conclude(ctx, summarize(seed, c, started), err)
	return err
}

// collect runs the collector on the pool, within the time limit.
func collect(ctx context.Context, c *collector, name string, started time.Time, options Options) error {
	if err := options.Pool.Open(ctx, name); err != nil {
		return err
	}
	if options.TimeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, started.Add(options.TimeLimit))
		defer cancel()
	}
	c.pool, c.meter = options.Pool, progress.Start(options.Log, 0, "puzzles")
	err := c.run(ctx, cmp.Or(options.commitInterval, time.Second))
	c.meter.Stop()
	if err := options.Pool.Close(); err != nil {
		fmt.Fprintf(options.Log, "warning: %v\n", err)
	}
	c.metrics.ended(c.streams)
	return err
}

// conclude judges a run by its summary and the collector's error.
func conclude(ctx context.Context, summary Summary, err error) (store.Outcome, error) {
	short := summary.shortfall()
	switch {
	case err != nil && !errors.Is(err, ctx.Err()):
		return store.Failed, err
	case short == nil:
		return store.Done, nil
	case ctx.Err() != nil:
		return store.Interrupted, ctx.Err()
	default:
		return store.Short, short
	}
}
