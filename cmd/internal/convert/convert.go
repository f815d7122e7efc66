// Package convert is the work of "sudoku convert": it rewrites a stream of
// puzzles, in order.
package convert

import (
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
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
// changed or written as faults of files.
func Run(ctx context.Context, files *puzzlefile.Input, stdout io.Writer, options Options) error {
	c := converter{Options: options, files: files, out: puzzlefile.NewWriter(stdout, options.Format)}
	defer c.out.Close()
	files.Variants, files.KeepMarks = true, true
	var err error
	if options.Minimize || options.Canonical {
		err = ordered.Pool[job]{
			Workers: options.Workers,
			Produce: func(ctx context.Context, submit func(*job) error) error {
				return files.Batches(ctx, jobSize, func(b *puzzlefile.Batch) error { return submit(&job{Batch: b.Take()}) })
			},
			NewWorker: c.newWorker,
			Consume:   c.write,
		}.Run(ctx)
	} else {
		err = c.copy(ctx)
	}
	if err != nil {
		return err
	}
	return c.out.Finish()
}

type converter struct {
	Options
	files *puzzlefile.Input
	out   *puzzlefile.Writer
	// noted is the last file whose marks were said to be dropped.
	noted string
}

type job struct {
	puzzlefile.Batch
	results []result
}

type result struct {
	puzzle puzzle.Puzzle
	marks  *puzzlefile.Marks // if they are kept
	fault  error
}

func (c *converter) copy(ctx context.Context) error {
	work := c.newWorker()
	return c.files.Batches(ctx, copyBatch, func(b *puzzlefile.Batch) error {
		if b.IsPlain() {
			c.out.AddClassic(b.Grids)
			return c.out.Flush()
		}
		j := &job{Batch: *b}
		if err := work(ctx, j); err != nil {
			return err
		}
		return c.write(j)
	})
}

func (c *converter) write(j *job) error {
	for i, r := range j.results {
		if r.fault == nil {
			r.fault = c.out.Add(r.puzzle, r.marks)
		}
		switch {
		case r.fault != nil:
			c.files.Report(j.Place(i), r.fault)
		case r.marks == nil && j.Marks(i) != nil && c.noted != j.File:
			c.noted = j.File
			c.files.Note(j.Place(i), puzzlefile.DroppedMarks)
		}
	}
	return c.out.Flush()
}

func (c *converter) newWorker() func(context.Context, *job) error {
	engine, _ := solver.New(solver.Fastest) // That never fails.
	return func(ctx context.Context, j *job) error {
		j.results = make([]result, j.Len())
		for i := range j.results {
			r := &j.results[i]
			r.puzzle = j.Puzzle(i)
			if marksAreClues(ctx, engine, r.puzzle, j.Marks(i)) {
				r.marks = j.Marks(i)
			}
			r.fault = c.change(ctx, engine, r)
		}
		return ctx.Err()
	}
}

// marksAreClues reports whether the digits alone leave several solutions, among
// which the marks choose. In doubt, they are clues.
func marksAreClues(ctx context.Context, engine *solver.Solver, p puzzle.Puzzle, marks *puzzlefile.Marks) bool {
	if !marks.Narrows(&p) {
		return false
	}
	if bare, err := engine.SolvePuzzle(ctx, p, nil, 2); err == nil && bare.Count < 2 {
		return false
	}
	marked, err := engine.SolvePuzzle(ctx, p, marks.Of(p), 1)
	return err != nil || marked.Count > 0
}

func (c *converter) change(ctx context.Context, engine *solver.Solver, r *result) (err error) {
	switch classic := r.puzzle.Givens.Classic(); {
	case !c.Minimize && !c.Canonical:
	case r.marks != nil:
		return errors.New("its pencil marks are its clues, and --minimize and --canonical work on digits alone")
	case r.puzzle.IsClassic():
		if c.Minimize {
			*classic, err = engine.Minimize(ctx, *classic)
		}
		if c.Canonical && err == nil {
			*classic = classic.Canonical()
		}
	case c.Canonical:
		return fmt.Errorf("--canonical takes only classic puzzles, and this is of the kind %v", r.puzzle.Kind())
	default:
		return minimize(ctx, engine, &r.puzzle)
	}
	return err
}

// minimize takes away each given of a variant in turn, unless that lets in a second solution.
func minimize(ctx context.Context, engine *solver.Solver, p *puzzle.Puzzle) error {
	outcome, err := engine.SolvePuzzle(ctx, *p, nil, 2)
	if err == nil {
		err = outcome.Err(*p)
	}
	for c := 0; c < len(p.Givens) && err == nil; c++ {
		if fewer := *p; fewer.Givens[c] != 0 {
			fewer.Givens[c] = 0
			outcome, err = engine.SolvePuzzle(ctx, fewer, nil, 2)
			if outcome.Count == 1 {
				*p = fewer
			}
		}
	}
	return err
}
