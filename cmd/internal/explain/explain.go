// Package explain prints steps: the path that solves a puzzle, or all that are
// available in a position. They come as prose for a learner, or as records.
package explain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/ninefold/cmd/internal/solve"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// Options say what to find and how to print.
type Options struct {
	// Path is the one that Run follows. With none, a classic puzzle's is the rated
	// path and a variant's the simple one.
	Path *paths.Kind

	Budget int64 // for Run; 0 is rating.DefaultBudget
	// Technique is the only one that Steps lists, unless it is catalog.Unknown.
	Technique catalog.Technique

	Workers int // 0 is one for each core
	Format  records.Format
	Brief   bool // prose without its grids and lessons
}

// A listing is the steps that were found for one puzzle.
type listing struct {
	start  catalog.Position
	marked bool // the puzzle came with pencil marks
	steps  []catalog.Step
	// isPath is set if each step follows the one before. Otherwise all stand in
	// the first position.
	isPath bool
	// summary opens the prose, unless there is a shortfall.
	summary string
	// shortfall says why a path does not fill the grid, or is "" if it does.
	shortfall string
}

// each calls use with every step, and the position that it is taken in. It
// returns the position at the end.
func (l *listing) each(use func(number int, p *catalog.Position, s *catalog.Step)) catalog.Position {
	p := l.start
	for i := range l.steps {
		use(i+1, &p, &l.steps[i])
		if l.isPath {
			p.Apply(&l.steps[i])
		}
	}
	return p
}

// A finder fills in the steps of a listing. Its error is a fault of the puzzle.
type finder func(ctx context.Context, l *listing) error

// Run explains the puzzles of the input, in order. Those that are full, or do
// not have exactly one solution, it reports as the input's faults.
func Run(ctx context.Context, in *puzzlefile.Input, stdout io.Writer, options Options) error {
	return run(ctx, in, stdout, options, func() finder {
		var scratch paths.Solver
		return func(ctx context.Context, l *listing) error {
			l.isPath = true
			if !l.start.IsProper() {
				return solver.ErrManySolutions
			}
			kind := paths.Simple
			if options.Path != nil {
				kind = *options.Path
			} else if l.start.Rules == puzzle.Classic {
				kind = paths.Rated
			}
			if kind == paths.Rated {
				return l.findRated(ctx, &scratch, options.Budget)
			}
			return l.findPath(ctx, &scratch, kind, options.Budget)
		}
	})
}

func (l *listing) findRated(ctx context.Context, scratch *paths.Solver, budget int64) error {
	steps, r, err := scratch.Rated(ctx, l.start, budget)
	if err != nil {
		return err
	}
	l.steps = steps
	count := humanize.Plural(len(steps), "step")
	switch {
	case !r.Exact:
		l.shortfall = fmt.Sprintf("rated at least %v: %s", r.ER, outOfBudget(count))
	case r.ER == rating.MaxScore:
		l.shortfall = fmt.Sprintf("rated %v: no technique applies after %s", r.ER, count)
	default:
		hardest := slices.IndexFunc(steps, func(s catalog.Step) bool { return s.Score == r.ER })
		l.summary = fmt.Sprintf("It is rated %v (%v), and takes %s. The hardest is step %d (%v).",
			r.ER, r.Band(), count, hardest+1, r.Technique)
	}
	return nil
}

func outOfBudget(count string) string {
	return "the budget ran out after " + count + "; a larger --budget goes further"
}

func (l *listing) findPath(ctx context.Context, scratch *paths.Solver, kind paths.Kind, budget int64) (err error) {
	find := scratch.Simple
	if kind == paths.Short {
		find = scratch.Short
	}
	l.steps, err = find(ctx, l.start, budget)
	count := humanize.Plural(len(l.steps), "step")
	switch {
	case errors.Is(err, rating.ErrBudget):
		l.shortfall = "not solved: " + outOfBudget(count)
	case errors.Is(err, rating.ErrNoStep):
		l.shortfall = "not solved: no technique applies after " + count
	case err != nil:
		return err
	default:
		advanced, hardest, band := 0, 0, rating.Easy
		for i, s := range l.steps {
			if !s.Technique.Basic() {
				advanced++
			}
			if s.Technique > l.steps[hardest].Technique {
				hardest = i
			}
			band = max(band, s.Technique.Band())
		}
		l.summary = fmt.Sprintf("Its %v path takes %s, %d of them advanced. The hardest is step %d (%v).",
			kind, count, advanced, hardest+1, l.steps[hardest].Technique)
		if l.start.Rules != puzzle.Classic && kind == paths.Simple {
			l.summary = fmt.Sprintf("It is %v. %s", band, l.summary)
		}
	}
	return nil
}

// Steps lists the steps that are available in each position of the input. Those
// that are full, or have no solution, it reports as the input's faults.
func Steps(ctx context.Context, in *puzzlefile.Input, stdout io.Writer, options Options) error {
	find := func(ctx context.Context, l *listing) (err error) {
		if options.Technique == catalog.Unknown {
			l.steps, err = catalog.AllSteps(ctx, &l.start)
			l.summary = fmt.Sprintf("It has %s.", humanize.Plural(len(l.steps), "step"))
		} else {
			l.steps, err = catalog.Steps(ctx, &l.start, options.Technique)
			l.summary = fmt.Sprintf("It has %s by %v.", humanize.Plural(len(l.steps), "step"), options.Technique)
		}
		if !l.start.IsProper() {
			l.summary += " It has more than one solution, so no uniqueness technique applies."
		}
		return err
	}
	return run(ctx, in, stdout, options, func() finder { return find })
}

type job struct {
	place  puzzlefile.Place
	puzzle puzzle.Puzzle
	marks  *puzzlefile.Marks

	output bytes.Buffer
	note   string
	fault  error
}

// run prints what the finders find, each of which belongs to one worker.
func run(ctx context.Context, in *puzzlefile.Input, stdout io.Writer, options Options, newFinder func() finder) error {
	if err := header(stdout, options.Format); err != nil {
		return err
	}
	in.KeepMarks, in.Variants = true, true
	gap := ""
	return ordered.Pool[job]{
		Workers: options.Workers,
		Produce: func(ctx context.Context, submit func(*job) error) error {
			return in.Batches(ctx, 1, func(b *puzzlefile.Batch) error {
				return submit(&job{place: b.Place(0), puzzle: b.Puzzle(0), marks: b.Marks(0)})
			})
		},
		NewWorker: func() func(context.Context, *job) error {
			find := newFinder()
			return func(ctx context.Context, j *job) error { return j.do(ctx, find, &options) }
		},
		Consume: func(j *job) error {
			if j.output.Len() > 0 {
				if _, err := fmt.Fprintf(stdout, "%s%s", gap, j.output.Bytes()); err != nil {
					return err
				}
				if options.Format == records.Text {
					gap = "\n"
				}
			}
			if j.fault != nil {
				in.Report(j.place, j.fault)
			} else if j.note != "" {
				in.Note(j.place, j.note)
			}
			return nil
		},
	}.Run(ctx)
}

func (j *job) do(ctx context.Context, find finder, options *Options) error {
	l := listing{marked: j.marks != nil}
	l.start, j.fault = j.position(ctx)
	if j.fault == nil {
		j.fault = find(ctx, &l)
	}
	if j.fault != nil {
		return ctx.Err()
	}
	j.note = l.shortfall
	switch options.Format {
	case records.Text:
		l.prose(&j.output, options.Brief)
		return nil
	case records.JSONL:
		return l.jsonLines(&j.output)
	default:
		return l.table(&j.output, options.Format)
	}
}

// position returns the position that the job starts from, which may have several
// solutions.
func (j *job) position(ctx context.Context) (catalog.Position, error) {
	if err := j.puzzle.CheckNotFull(); err != nil {
		return catalog.Position{}, err
	}
	if j.marks == nil {
		return catalog.Examine(ctx, j.puzzle, nil, &j.puzzle.Givens)
	}
	p, err := catalog.Examine(ctx, j.puzzle, &j.marks.Candidates, new(cmp.Or(j.marks.Givens, j.puzzle.Givens)))
	if errors.Is(err, solver.ErrNoSolution) {
		err = solve.ErrMarks
	}
	return p, err
}
