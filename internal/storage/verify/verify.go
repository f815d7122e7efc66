// Package verify checks a corpus from the ground up: the file's pages and
// indexes, and then everything that each row claims about its puzzle.
package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/internal/support/progress"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// A Result counts what [Verify] found.
type Result struct {
	Puzzles   int
	Wrong     int // rows with a fault
	Missing   int // rows that were added, and are gone
	Unchecked int // sound rows whose rating is of another rater version
	OtherTags int // sound rows whose tags are of another catalogue version

	Totals error // why the totals that the corpus keeps are not those of its rows
}

// Err sums up the faults, and is nil if there were none.
func (r Result) Err() error {
	if r.Wrong+r.Missing == 0 {
		return r.Totals
	}
	return fmt.Errorf("%s wrong and %s missing, of %s rows",
		humanize.Count(r.Wrong), humanize.Count(r.Missing), humanize.Count(r.Puzzles+r.Missing))
}

// A row is a puzzle on its way through the check.
type row struct {
	schema.Row
	fault error
}

func (r *Result) count(checked *row) {
	r.Puzzles++
	if checked.fault != nil {
		r.Wrong++
		return
	}
	if checked.Puzzle.IsClassic() && checked.RaterVersion != rating.Version {
		r.Unchecked++
	}
	if checked.Tagged() && checked.CatalogVersion != catalog.Version {
		r.OtherTags++
	}
}

// batchSize fills the solver's lanes a few times over, and still shares out a
// short list of very hard puzzles.
const batchSize = 64

// Verify checks every row, and writes its progress and the first fault of each
// wrong row to log. An error means that the check could not be finished.
func Verify(ctx context.Context, s *store.Store, workers int, log io.Writer) (Result, error) {
	if err := s.CheckIntegrity(ctx); err != nil {
		return Result{}, err
	}
	inventory, err := s.Inventory(ctx)
	if err != nil {
		return Result{}, err
	}
	meter := progress.Start(log, int64(inventory.Missing()), "puzzles") // No row has been seen yet.
	defer meter.Stop()

	var result Result
	allRows := func(ctx context.Context) iter.Seq2[row, error] { return rows(ctx, s) }
	err = ordered.Pool[[]row]{
		Workers:   workers,
		Produce:   ordered.Chunks(batchSize, allRows),
		NewWorker: func() func(context.Context, *[]row) error { return newChecker(inventory).check },
		Consume: func(batch *[]row) error {
			for i := range *batch {
				r := &(*batch)[i]
				if r.Puzzle.Rules == nil {
					inventory.See(r.Seq, nil)
				} else {
					inventory.See(r.Seq, &r.Row)
				}
				result.count(r)
				if r.fault != nil {
					fmt.Fprintf(meter, "%s: %v\n", s.Path(), r.fault)
				}
			}
			meter.Add(int64(len(*batch)))
			return nil
		},
	}.Run(ctx)
	result.Missing, result.Totals = inventory.Missing(), inventory.CheckTallies()
	return result, err
}

// rows yields a row that cannot be read as one with a fault.
func rows(ctx context.Context, s *store.Store) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		for p, err := range s.Rows(ctx) {
			r := row{Row: p}
			if fault, ok := errors.AsType[*store.RowError](err); ok {
				r.Seq, r.fault, err = fault.Seq, fault, nil
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// A checker is one worker's scratch space.
type checker struct {
	inventory *store.Inventory
	solver    *solver.Solver
	rater     *rating.Rater
	paths     paths.Solver
	puzzles   []puzzle.Puzzle
	outcomes  [batchSize]solver.Outcome
}

func newChecker(inventory *store.Inventory) *checker {
	fastest, _ := solver.New(solver.Fastest) // It never fails.
	return &checker{inventory: inventory, solver: fastest, rater: rating.New()}
}

func (c *checker) check(ctx context.Context, batch *[]row) error {
	rows := *batch
	c.puzzles = c.puzzles[:0]
	for i := range rows {
		if rows[i].fault == nil {
			c.puzzles = append(c.puzzles, rows[i].Puzzle)
		}
	}
	if err := c.solver.SolvePuzzles(ctx, c.puzzles, 2, c.outcomes[:]); err != nil {
		return err
	}
	outcomes := c.outcomes[:]
	for i := range rows {
		r := &rows[i]
		if r.fault != nil {
			continue
		}
		fault := checkGrids(&r.Row, &outcomes[0])
		outcomes = outcomes[1:]
		if fault == nil && r.RaterVersion == rating.Version {
			fault = c.checkRating(ctx, &r.Row)
		}
		if fault == nil && r.CatalogVersion == catalog.Version {
			fault = c.checkTags(ctx, &r.Row)
		}
		if fault == nil {
			fault = c.inventory.Check(&r.Row)
		}
		if fault != nil {
			r.fault = &store.RowError{Seq: r.Seq, ID: r.ID.String(), Err: fault}
		}
	}
	return ctx.Err()
}
