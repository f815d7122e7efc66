// Package rate rates a stream of puzzles on several cores, and prints a record
// for each in the order of the input.
package rate

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
)

// Options say how to rate and print.
type Options struct {
	Workers int   // 0 is one for each core
	Budget  int64 // 0 is rating.DefaultBudget
	Format  records.Format
}

// A puzzle takes from microseconds to seconds, so jobs are sized by the pace of
// the last one: large enough for the vector solver when puzzles are easy, and
// small enough to share out and to print promptly when they are hard.
const (
	largestJob = 256
	jobTime    = 20 * time.Millisecond
)

// A job is a run of puzzles, or else a message of the reader's.
type job struct {
	puzzles puzzlefile.Batch
	message []byte
	results []result
}

type result struct {
	rating rating.Rating
	fault  error
}

// Run rates the puzzles of the input, and returns how many it refused for not
// having exactly one solution, or for being full. It reports those to the
// input's Stderr, in order among the input's own faults.
func Run(ctx context.Context, in *puzzlefile.Input, stdout io.Writer, options Options) (refused int, err error) {
	out := newPrinter(stdout, in.Stderr, options.Format)
	var jobSize atomic.Int64
	jobSize.Store(1)
	err = ordered.Pool[job]{
		Workers: options.Workers,
		Produce: func(ctx context.Context, submit func(*job) error) error {
			return produce(ctx, in, &jobSize, submit)
		},
		NewWorker: func() func(context.Context, *job) error {
			return (&worker{budget: options.Budget, jobSize: &jobSize}).do
		},
		Consume: out.print,
	}.Run(ctx)
	if err == nil {
		err = out.finish()
	}
	return out.refused, err
}

func produce(ctx context.Context, in *puzzlefile.Input, jobSize *atomic.Int64, submit func(*job) error) error {
	stderr := in.Stderr
	in.Stderr = relay(submit)
	defer func() { in.Stderr = stderr }()
	return in.Batches(ctx, largestJob, func(b *puzzlefile.Batch) error {
		grids, lines := b.Grids, b.Lines
		b.Grids, b.Lines = nil, nil
		for len(grids) > 0 {
			n := min(len(grids), int(jobSize.Load()))
			if err := submit(&job{puzzles: puzzlefile.Batch{File: b.File, Grids: grids[:n], Lines: lines[:n]}}); err != nil {
				return err
			}
			grids, lines = grids[n:], lines[n:]
		}
		return nil
	})
}

// A relay queues what is written to it behind the puzzles read so far.
type relay func(*job) error

func (submit relay) Write(message []byte) (int, error) {
	return len(message), submit(&job{message: slices.Clone(message)})
}

type worker struct {
	budget  int64
	jobSize *atomic.Int64
	solver  *solver.Solver // made when first needed
	rater   rating.Rater
	counts  []solver.Result
}

func (w *worker) do(ctx context.Context, j *job) (err error) {
	puzzles, start := j.puzzles.Grids, time.Now()
	if len(puzzles) == 0 {
		return nil
	}
	if w.solver == nil {
		if w.solver, err = solver.New(solver.Fastest); err != nil {
			return fmt.Errorf("starting the solver: %w", err)
		}
		w.counts = make([]solver.Result, largestJob)
	}
	if err := w.solver.Solve(ctx, puzzles, 2, w.counts[:len(puzzles)]); err != nil {
		return err
	}
	j.results = make([]result, len(puzzles))
	for i := range puzzles {
		r := &j.results[i]
		if r.fault = w.counts[i].Err(puzzles[i]); r.fault == nil {
			r.rating, r.fault = w.rater.Rate(ctx, puzzles[i], rating.Options{Budget: w.budget, Solution: w.counts[i].Solution})
		}
	}
	pace := int64(jobTime) * int64(len(puzzles)) / max(int64(time.Since(start)), 1)
	w.jobSize.Store(min(max(pace, 1), 2*w.jobSize.Load(), largestJob))
	return ctx.Err()
}
