// Package solve is the work of "sudoku solve": it solves a stream of puzzles
// in batches, on several cores, and prints a record for each in input order.
package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"example.com/ninefold/cmd/internal/terminal"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// batchSize keeps the lanes full for nearly all of a batch, and a batch inside
// the second-level cache.
const batchSize = 1024

// variantsInJob is few, since one variant can take as long as a batch of classic puzzles.
const variantsInJob = 8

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
	// results are those of a batch of plain grids, and outcomes those of any other.
	results  []solver.Result
	outcomes []solver.Outcome
	out      *records.Encoder
	// allUnique spares the tally a second pass over the results.
	allUnique bool
}

func (j *job) found(i int) (count int, gaveUp bool) {
	if j.IsPlain() {
		return j.results[i].Count, false
	}
	return j.outcomes[i].Count, j.outcomes[i].GaveUp
}

func (j *job) solution(i int) *puzzle.Grid {
	if j.IsPlain() {
		return new(puzzle.GridOf(j.results[i].Solution))
	}
	return &j.outcomes[i].Solution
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
	err := ordered.Pool[job]{
		Workers: options.Workers, Produce: r.read, NewWorker: r.newWorker,
		Consume: func(j *job) error { return r.print(ctx, j) },
	}.Run(ctx)
	if err == nil {
		err = r.drawHeld()
	}
	if err == nil && r.ShowLimit && r.tally.cut.count > 0 {
		more := fmt.Sprintf("more than %d solutions", r.Limit)
		fmt.Fprintf(files.Stderr, "the count stopped at the limit: %s\n", r.tally.cut.describe(more))
	}
	return r.tally, err
}

func (o *Options) encoder() *records.Encoder {
	columns := []string{"puzzle", "solutions", "solution"}
	if o.hasExactColumn() {
		columns = append(columns, "solutions_exact")
	}
	return records.NewEncoder(o.Format, columns...)
}

// hasExactColumn is false for text, where an empty solution leaves no field, so
// that none may follow it.
func (o *Options) hasExactColumn() bool { return o.ShowLimit && o.Format != records.Text }

// searchLimit returns how many solutions to look for. One more than the limit
// tells a count that hit it from one that is just as large, where that is shown.
func (o *Options) searchLimit() int {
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
	r.files.KeepMarks, r.files.Variants = true, true
	r.files.SkipRules = true // the solver finds clashes for nothing
	if r.Draw {
		r.files.Idle = func() error { return send(new(puzzlefile.Batch)) }
	}
	return r.files.Batches(ctx, batchSize, func(b *puzzlefile.Batch) (err error) {
		if b.Variants == nil {
			return send(b)
		}
		for rest := b.Take(); rest.Len() > 0 && err == nil; {
			err = send(new(rest.Cut(variantsInJob)))
		}
		return err
	})
}

func (r *run) newWorker() func(context.Context, *job) error {
	engine, _ := solver.New(r.Engine) // Run has tried it.
	engine.Workers = r.Workers
	return func(ctx context.Context, j *job) error {
		j.allUnique = true
		if j.IsPlain() {
			return r.solvePlain(ctx, engine, j)
		}
		return r.solveEach(ctx, engine, j)
	}
}

// solvePlain is the fast path, for classic puzzles without marks.
func (r *run) solvePlain(ctx context.Context, engine *solver.Solver, j *job) error {
	if len(j.results) < len(j.Grids) {
		j.results = make([]solver.Result, len(j.Grids))
	}
	if err := engine.Solve(ctx, j.Grids, r.searchLimit(), j.results); err != nil {
		return err
	}
	for i := range j.Grids {
		result := &j.results[i]
		j.out.Grid(&j.Grids[i]).Int(min(result.Count, r.Limit))
		if result.Count == 1 {
			j.out.Grid(&result.Solution)
		}
		r.endRecord(j, result.Count)
	}
	return nil
}

func (r *run) solveEach(ctx context.Context, engine *solver.Solver, j *job) error {
	j.outcomes = j.outcomes[:0]
	for i := range j.Len() {
		p := j.Puzzle(i)
		outcome, err := engine.SolvePuzzle(ctx, p, j.Marks(i).Of(p), r.searchLimit())
		outcome.GaveUp = errors.Is(err, solver.ErrBudget)
		j.outcomes = append(j.outcomes, outcome)
		switch {
		case outcome.GaveUp: // Its count is not known, so it gets a fault and no record.
			j.allUnique = false
		case err != nil:
			return err
		default:
			j.out.Puzzle(&p).Int(min(outcome.Count, r.Limit))
			if outcome.Count == 1 {
				j.out.String(p.Rules.Format(&outcome.Solution))
			}
			r.endRecord(j, outcome.Count)
		}
	}
	return nil
}

// endRecord ends a record that has its solution, if there is just one.
func (r *run) endRecord(j *job, count int) {
	if count != 1 {
		j.out.String("")
		j.allUnique = false
	}
	if r.hasExactColumn() {
		j.out.Bool(count < r.searchLimit())
	}
	j.out.End()
}

func (r *run) print(ctx context.Context, j *job) error {
	r.count(ctx, j)
	switch {
	case j.Len() == 0:
		r.spare <- j
		return r.drawHeld()
	case r.Draw && !r.listing && r.held == nil && j.Len() == 1 && j.allUnique:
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
	r.listing = r.listing || j.Len() > 1
	return r.release(j, r.stdout)
}

func (r *run) count(ctx context.Context, j *job) {
	r.tally.puzzles += j.Len()
	if j.allUnique {
		return
	}
	for i := range j.Len() {
		switch count, gaveUp := j.found(i); {
		case gaveUp:
			r.files.Report(j.Place(i), fmt.Errorf("%w, with %s found", solver.ErrBudget, humanize.Plural(count, "solution")))
		case count > 1:
			r.tally.many.add(j.Place(i))
			if count > r.Limit {
				r.tally.cut.add(j.Place(i))
			}
			if r.tally.many.count <= mostExplained {
				r.files.Note(j.Place(i), describeUnsettled(ctx, j.Puzzle(i), j.Marks(i), j.solution(i)))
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
	if clash := b.Puzzle(i).Check(); clash != nil {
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
	p, solution := r.held.Puzzle(0), *r.held.solution(0)
	if err := r.release(r.held, io.Discard); err != nil {
		return err
	}
	r.held = nil
	return terminal.Draw(r.stdout, p, &solution)
}
