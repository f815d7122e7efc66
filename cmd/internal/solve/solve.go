// Package solve is the work of "sudoku solve": it solves a stream of puzzles
// in batches, on several cores, and prints a record for each in input order.
package solve

import (
	"context"
	"fmt"
	"io"
	"math"

	"example.com/ninefold/cmd/internal/terminal"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/solver"
)

// batchSize keeps the lanes full for nearly all of a batch, and a batch inside
// the second-level cache.
const batchSize = 1024

// Options say how to solve and print.
type Options struct {
	Engine solver.Engine
	Limit  int
	// ShowLimit tells the counts that hit the limit from exact ones: by a note, and
	// in tables by a further column.
	ShowLimit bool
	Workers   int
	Format    records.Format
	// Draw shows a lone puzzle's solution as a grid, in place of its record.
	Draw bool
}

// A job is a batch on its way through. One with no puzzles marks a pause in the
// input.
type job struct {
	puzzlefile.Batch
	results []solver.Result
	out     *records.Encoder
	// allUnique spares the tally a second pass over the results.
	allUnique bool
}

// Run solves the puzzles of files. It reports clashing givens as faults of
// files, and counts the puzzles that had other than one solution.
func Run(ctx context.Context, files *puzzlefile.Input, stdout io.Writer, options Options) (Tally, error) {
	if _, err := solver.New(options.Engine); err != nil {
		return Tally{}, err
	}
	r := &run{Options: options, files: files, stdout: stdout, spare: make(chan *job, 2*options.Workers+1)}
	for range cap(r.spare) {
		r.spare <- &job{out: options.encoder()}
	}
	header := options.encoder()
	header.Header()
	if err := header.Flush(stdout); err != nil {
		return Tally{}, err
	}
	pool := ordered.Pool[job]{Workers: options.Workers, Produce: r.read, NewWorker: r.newWorker, Consume: r.print}
	err := pool.Run(ctx)
	if err == nil {
		err = r.drawHeld()
	}
	if err == nil && r.ShowLimit && r.tally.cut.count > 0 {
		more := fmt.Sprintf("more than %d solutions", r.Limit)
		fmt.Fprintf(files.Stderr, "the count stopped at the limit: %s\n", r.tally.cut.describe(more))
	}
	return r.tally, err
}

func (o Options) encoder() *records.Encoder {
	columns := []string{"puzzle", "solutions", "solution"}
	if o.hasExactColumn() {
		columns = append(columns, "solutions_exact")
	}
	return records.NewEncoder(o.Format, columns...)
}

// hasExactColumn is false for text, where an empty solution leaves no field, so
// that none may follow it.
func (o Options) hasExactColumn() bool { return o.ShowLimit && o.Format != records.Text }

// searchLimit returns how many solutions to look for. One more than the limit
// tells a count that hit it from one that is just as large, where that is shown.
func (o Options) searchLimit() int {
	if !o.ShowLimit || o.Limit == 1 || o.Limit == math.MaxInt {
		return o.Limit
	}
	return o.Limit + 1
}

type run struct {
	Options
	files   *puzzlefile.Input
	stdout  io.Writer
	spare   chan *job
	held    *job // a lone puzzle, to be drawn unless more follow at once
	listing bool // puzzles have come several at a time, so none is drawn
	tally   Tally
}

func (r *run) read(ctx context.Context, submit func(*job) error) error {
	send := func(batch *puzzlefile.Batch) error {
		select {
		case j := <-r.spare:
			j.Batch, *batch = *batch, j.Batch
			return submit(j)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	r.files.KeepMarks = true
	r.files.SkipRules = true // the solver finds clashes for nothing
	if r.Draw {
		r.files.Idle = func() error { return send(new(puzzlefile.Batch)) }
	}
	return r.files.Batches(ctx, batchSize, send)
}

func (r *run) newWorker() func(context.Context, *job) error {
	engine, err := solver.New(r.Engine)
	limit, hasExactColumn := r.searchLimit(), r.hasExactColumn()
	return func(ctx context.Context, j *job) error {
		if err != nil {
			return err
		}
		engine.Workers = r.Workers
		if len(j.results) < len(j.Grids) {
			j.results = make([]solver.Result, len(j.Grids))
		}
		if err := solveBatch(ctx, engine, &j.Batch, limit, j.results); err != nil {
			return err
		}
		j.allUnique = true
		for i := range j.Grids {
			result := &j.results[i]
			j.out.Grid(&j.Grids[i]).Int(min(result.Count, r.Limit))
			if result.Count == 1 {
				j.out.Grid(&result.Solution)
			} else {
				j.out.String("")
				j.allUnique = false
			}
			if hasExactColumn {
				j.out.Bool(result.Count < limit)
			}
			j.out.End()
		}
		return nil
	}
}

// solveBatch is [solver.Solver.Solve] for puzzles that may have pencil marks.
func solveBatch(
	ctx context.Context, engine *solver.Solver, b *puzzlefile.Batch, limit int, results []solver.Result,
) error {
	if b.IsPlain() {
		return engine.Solve(ctx, b.Grids, limit, results)
	}
	for i, puzzle := range b.Grids {
		result, err := engine.SolveFrom(ctx, puzzle, b.Marks(i).CandidatesOrNil(), limit)
		if err != nil {
			return err
		}
		results[i] = result
	}
	return nil
}

func (r *run) print(j *job) error {
	r.count(j)
	switch {
	case len(j.Grids) == 0:
		r.spare <- j
		return r.drawHeld()
	case r.Draw && !r.listing && r.held == nil && len(j.Grids) == 1 && j.results[0].Count == 1:
		r.held = j
		return nil
	}
	if r.held != nil {
		r.listing = true
		if err := r.release(r.held, r.stdout); err != nil {
			return err
		}
		r.held = nil
	}
	r.listing = r.listing || len(j.Grids) > 1
	return r.release(j, r.stdout)
}

func (r *run) count(j *job) {
	r.tally.puzzles += len(j.Grids)
	if j.allUnique {
		return
	}
	for i := range j.Grids {
		switch count := j.results[i].Count; {
		case count > 1:
			r.tally.many.add(j.Place(i))
			if count > r.Limit {
				r.tally.cut.add(j.Place(i))
			}
		case count == 0:
			if cause := causeOfNone(&j.Batch, i); cause != nil {
				r.files.Report(j.Place(i), cause)
				r.tally.explained++
			}
			r.tally.none.add(j.Place(i))
		}
	}
}

// ErrMarks is the fault of a position whose pencil marks leave no solution.
var ErrMarks = fmt.Errorf("%w among the candidates given", solver.ErrNoSolution)

// causeOfNone says why a puzzle has no solution, or returns nil if that is not plain.
func causeOfNone(b *puzzlefile.Batch, i int) error {
	if clash := b.Grids[i].Check(); clash != nil {
		return clash
	}
	if b.Marks(i) != nil {
		return ErrMarks
	}
	return nil
}

func (r *run) release(j *job, w io.Writer) error {
	err := j.out.Flush(w)
	r.spare <- j
	return err
}

func (r *run) drawHeld() error {
	if r.held == nil {
		return nil
	}
	puzzle, solution := r.held.Grids[0], r.held.results[0].Solution
	if err := r.release(r.held, io.Discard); err != nil {
		return err
	}
	r.held = nil
	return terminal.Draw(r.stdout, puzzle, solution)
}
