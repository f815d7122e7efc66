// Package rate rates a stream of puzzles on several cores, and prints a record
// for each in the order of the input.
package rate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Options say how to rate and print.
type Options struct {
	Workers int            // 0 is one for each core
	Budget  int64          // 0 is rating.DefaultBudget
	Format  records.Format // one of package records, or Forum
}

// Forum is the format of Sudoku Explainer's serate and of the players' forum: a
// puzzle and ED=ER/EP/ED.
const Forum records.Format = "forum"

// ParseFormat is [records.ParseFormat] that knows [Forum] too.
func ParseFormat(name string) (records.Format, error) {
	if strings.EqualFold(name, string(Forum)) {
		return Forum, nil
	}
	format, err := records.ParseFormat(name)
	if err != nil {
		return "", fmt.Errorf("unknown format %q: choose text, tsv, csv, jsonl or forum", name)
	}
	return format, nil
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
	// tags take the place of the rating for a variant.
	tags  paths.Tags
	fault error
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
	in.Stderr, in.KeepMarks, in.Variants = relay(submit), true, true
	defer func() { in.Stderr = stderr }()
	return in.Batches(ctx, largestJob, func(b *puzzlefile.Batch) error {
		for rest := b.Take(); rest.Len() > 0; {
			if err := submit(&job{puzzles: rest.Cut(int(jobSize.Load()))}); err != nil {
				return err
			}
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
	paths   paths.Solver
	counts  []solver.Result
}

func (w *worker) do(ctx context.Context, j *job) (err error) {
	puzzles, start := j.puzzles.Grids, time.Now()
	if j.puzzles.Len() == 0 {
		return nil
	}
	if w.solver == nil {
		w.solver, err = solver.New(solver.Fastest)
		if err != nil {
			return fmt.Errorf("starting the solver: %w", err)
		}
		w.counts = make([]solver.Result, largestJob)
	}
	if err := w.solver.Solve(ctx, puzzles, 2, w.counts[:len(puzzles)]); err != nil {
		return err
	}
	j.results = make([]result, j.puzzles.Len())
	for i, p := range j.puzzles.Variants {
		j.results[i].tags, j.results[i].fault = w.grade(ctx, p, j.puzzles.Marks(i))
	}
	for i := range puzzles {
		r := &j.results[i]
		r.rating, r.fault = w.rate(ctx, &puzzles[i], j.puzzles.Marks(i), &w.counts[i])
	}
	pace := int64(jobTime) * int64(len(j.results)) / max(int64(time.Since(start)), 1)
	w.jobSize.Store(min(max(pace, 1), 2*w.jobSize.Load(), largestJob))
	return ctx.Err()
}

// grade finds a variant's simple path, which gives its band.
func (w *worker) grade(ctx context.Context, p puzzle.Puzzle, marks *puzzlefile.Marks) (paths.Tags, error) {
	outcome, err := w.solver.SolvePuzzle(ctx, p, nil, 2)
	if err == nil {
		err = cmp.Or(outcome.Err(p), p.CheckNotFull())
	}
	if errors.Is(err, solver.ErrManySolutions) && marks != nil {
		err = fmt.Errorf("%w without its pencil marks, and a variant is graded from its digits", err)
	}
	if err != nil {
		return paths.Tags{}, err
	}
	return w.paths.Tags(ctx, p, &outcome.Solution)
}

// rate rates a puzzle from its pencil marks, or else from its digits, whose
// solutions have been counted.
func (w *worker) rate(
	ctx context.Context, g *grid.Grid, marks *puzzlefile.Marks, counted *solver.Result,
) (rating.Rating, error) {
	if marks != nil {
		position := rating.Position{Grid: *g, Candidates: [grid.Cells]grid.DigitSet(marks.Candidates[:])}
		return w.rater.RateFrom(ctx, position, rating.Options{Budget: w.budget})
	}
	if err := counted.Err(*g); err != nil {
		return rating.Rating{}, err
	}
	return w.rater.Rate(ctx, *g, rating.Options{Budget: w.budget, Solution: counted.Solution})
}
