// Package convert is the work of "sudoku convert": it rewrites a stream of
// puzzles, in order.
package convert

import (
	"context"
	"io"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/solver"
)

// Options say what to do to each puzzle, and how to write it.
type Options struct {
	Minimize  bool
	Canonical bool // after Minimize
	Format    puzzlefile.Format
	Workers   int
}

// Copying is done in large batches, and work on the puzzles in smaller jobs.
const (
	copyBatch = 1024
	jobSize   = 64
)

// Run writes the puzzles of files to stdout. It reports those that cannot be
// minimised as faults of files.
func Run(ctx context.Context, files *puzzlefile.Input, stdout io.Writer, options Options) error {
	out := puzzlefile.NewWriter(stdout, options.Format)
	defer out.Close()
	var err error
	if options.Minimize || options.Canonical {
		err = transform(ctx, files, out, options)
	} else {
		err = files.Batches(ctx, copyBatch, func(b *puzzlefile.Batch) error { return out.Write(b.Grids) })
	}
	if err != nil {
		return err
	}
	return out.Finish()
}

type job struct {
	puzzlefile.Batch
	faults []error // for each puzzle
}

func transform(ctx context.Context, files *puzzlefile.Input, out *puzzlefile.Writer, options Options) error {
	return ordered.Pool[job]{
		Workers: options.Workers,
		Produce: func(ctx context.Context, submit func(*job) error) error {
			return files.Batches(ctx, jobSize, func(b *puzzlefile.Batch) error {
				j := &job{Batch: *b, faults: make([]error, len(b.Grids))}
				b.Grids, b.Lines = nil, nil
				return submit(j)
			})
		},
		NewWorker: options.newWorker,
		Consume: func(j *job) error {
			sound := j.Grids[:0]
			for i, fault := range j.faults {
				if fault != nil {
					files.Report(j.Place(i), fault)
				} else {
					sound = append(sound, j.Grids[i])
				}
			}
			return out.Write(sound)
		},
	}.Run(ctx)
}

func (o Options) newWorker() func(context.Context, *job) error {
	engine, err := solver.New(solver.Fastest)
	return func(ctx context.Context, j *job) error {
		if err != nil {
			return err
		}
		for i := range j.Grids {
			if o.Minimize {
				j.Grids[i], j.faults[i] = engine.Minimize(ctx, j.Grids[i])
			}
			if o.Canonical && j.faults[i] == nil {
				j.Grids[i] = j.Grids[i].Canonical()
			}
		}
		return ctx.Err()
	}
}
