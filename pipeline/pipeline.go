// Package pipeline fills a corpus with new, rated puzzles to a [Plan].
//
// Each quota of a plan has, under a seed, an endless stream of shards, which it
// may share with others. Workers compute the shards, and one collector takes them
// in order, drops repeats, and commits the puzzles together with each quota's
// place in its stream. So the same seed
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
	"example.com/ninefold/internal/search/spec"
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

// newCollector returns a collector with an account for each of the job's shares.
func (o Options) newCollector(j *job, seed uint64, metrics *metrics) *collector {
	c := &collector{metrics: metrics, tally: newTally()}
	streams := map[string]*stream{}
	for i, label := range labelsOf(j.shares) {
		a := newAccount(j.shares[i], label, o.TimeLimit > 0)
		source := shard.Source(&a.order)
		if streams[source] == nil {
			streams[source] = &stream{
				source: source, seed: seed, pace: shard.PaceOf(&a.order), starts: j.starts[a.order.Starts],
			}
			c.live = append(c.live, streams[source])
		}
		a.stream, a.place = streams[source], streams[source].places
		a.stream.places++
		a.stream.accounts = append(a.stream.accounts, a)
		c.accounts = append(c.accounts, a)
	}
	return c
}

// Run adds the plan's puzzles to the corpus at path, which it creates if it is
// missing. Whatever ends the run, the corpus is whole and can be resumed.
//
// The summary says what is stored. It is valid with an error too, and has no
// quotas if the run never began.
func Run(ctx context.Context, path string, plan Plan, options Options) (Summary, error) {
	quotas, err := plan.read()
	if err != nil && (len(plan.Quotas) > 0 || !options.Resume) {
		return Summary{}, err
	}
	return RunQuotas(ctx, path, quotas, plan.Exclude, options)
}

// RunQuotas is [Run] for this module's programs, which have read and checked their plan.
func RunQuotas(
	ctx context.Context, path string, quotas []order.Quota, exclude []string, options Options,
) (summary Summary, err error) {
	started, r := time.Now(), request{quotas: quotas, exclude: exclude}
	options = options.withDefaults()
	metrics := newMetrics(path)
	if err := errors.Join(checkResumable(path, r), metrics.register(options.Metrics)); err != nil {
		return Summary{}, err
	}
	var fresh *job // A file that cannot be read must not leave a new corpus behind.
	if !options.Resume {
		fresh, err = prepare(ctx, path, r, options.Log)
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
		metrics.ended(summary, err)
	}()

	run, j, err := begin(ctx, writer, r, fresh, options)
	if err != nil {
		return Summary{}, err
	}
	c := options.newCollector(j, run.Seed, metrics)
	sink := &corpusSink{writer: writer, run: run, job: j}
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
	read, err := quota.read()
	if err != nil {
		return err
	}
	return UnratedQuota(ctx, w, read, options)
}

// UnratedQuota is [Unrated] for this module's programs.
func UnratedQuota(ctx context.Context, w io.Writer, quota order.Quota, options Options) error {
	o := &quota.Order
	if o.SaysHowHard() || o.From != "" || options.Resume {
		return errors.New("unrated puzzles have no band, rating, effort, technique or ancestor, and cannot be resumed")
	}
	if err := quota.Check(spec.Check); err != nil {
		return err
	}
	o.Unrated = true
	shares := sharesOf([]order.Quota{quota})
	for i := range shares {
		o := &shares[i].Order
		o.Minimal = o.Minimal || o.Classic() && !o.HasClues() && !o.HasPattern()
	}
	options = options.withDefaults()
	started, seed := time.Now(), options.seed()
	c := options.newCollector(&job{shares: shares}, seed, newMetrics(""))
	c.sink = &lineSink{w: w}
	if err := c.metrics.register(options.Metrics); err != nil {
		return err
	}
	fmt.Fprintf(options.Log, "seed %d\n", seed)
	err := collect(ctx, c, "", started, options)
	summary := summarize(seed, c, started)
	_, err = conclude(ctx, summary, err)
	c.metrics.ended(summary, err)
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
