// Package explain prints the solving paths of puzzles: as prose for a learner,
// or as records, one for each step.
package explain

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Options say how to solve and print.
type Options struct {
	Workers int   // 0 is one for each core
	Budget  int64 // 0 is rating.DefaultBudget
	Format  records.Format
	Brief   bool // prose without its grids and lessons
}

// A path is a puzzle with the steps that solve it, or as many as the budget paid for.
type path struct {
	puzzle grid.Grid
	steps  []rating.Step
	rating rating.Rating
}

// each calls use with every step, and the position that it is taken in. It
// returns the position at the end.
func (w *path) each(use func(number int, p *rating.Position, s *rating.Step)) rating.Position {
	p := rating.NewPosition(w.puzzle)
	for i := range w.steps {
		use(i+1, &p, &w.steps[i])
		p.Apply(w.steps[i])
	}
	return p
}

// shortfall says why the steps do not fill the grid, or returns "" if they do.
func (w *path) shortfall() string {
	switch {
	case !w.rating.Exact:
		return fmt.Sprintf("rated at least %v: the budget ran out after %s; a larger --budget goes further", w.rating.ER, humanize.Plural(len(w.steps), "step"))
	case w.rating.ER == rating.MaxScore:
		return fmt.Sprintf("rated %v: no technique applies after %s", w.rating.ER, humanize.Plural(len(w.steps), "step"))
	default:
		return ""
	}
}

type job struct {
	place  puzzlefile.Place
	puzzle grid.Grid
	output bytes.Buffer
	note   string
	fault  error
}

// Run explains the puzzles of the input, in order. Those that are full, or do
// not have exactly one solution, it reports as the input's faults.
func Run(ctx context.Context, in *puzzlefile.Input, stdout io.Writer, options Options) error {
	if err := header(stdout, options.Format); err != nil {
		return err
	}
	gap := ""
	return ordered.Pool[job]{
		Workers: options.Workers,
		Produce: func(ctx context.Context, submit func(*job) error) error {
			return in.Each(ctx, func(at puzzlefile.Place, g grid.Grid) error { return submit(&job{place: at, puzzle: g}) })
		},
		NewWorker: func() func(context.Context, *job) error {
			rater := rating.New()
			return func(ctx context.Context, j *job) error { return j.do(ctx, rater, &options) }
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
				fmt.Fprintf(in.Stderr, "%v: %s\n", j.place, j.note)
			}
			return nil
		},
	}.Run(ctx)
}

func (j *job) do(ctx context.Context, rater *rating.Rater, options *Options) error {
	w := path{puzzle: j.puzzle}
	if w.steps, w.rating, j.fault = rater.Path(ctx, j.puzzle, rating.Options{Budget: options.Budget}); j.fault != nil {
		return ctx.Err()
	}
	j.note = w.shortfall()
	switch options.Format {
	case records.Text:
		w.prose(&j.output, options.Brief)
		return nil
	case records.JSONL:
		return w.jsonLines(&j.output)
	default:
		return w.table(&j.output, options.Format)
	}
}
