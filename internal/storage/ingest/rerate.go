package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/internal/support/progress"
	"example.com/ninefold/rating"
)

// Rerated counts what became of the puzzles that were rated again.
type Rerated struct {
	Puzzles int
	Changed int // whose rating is not what it was
	Inexact int // whose ER is still a lower bound
}

// A revision is a stored puzzle with its new rating.
type revision struct {
	schema.Puzzle
	revised rating.Rating
}

type rerater struct {
	Options
	corpus  *corpus
	meter   *progress.Meter
	pending []revision
	result  Rerated
}

// Rerate rates again the puzzles of an older rater version, and those whose
// rating was cut short. The counts hold even with an error.
func Rerate(ctx context.Context, o Options) (result Rerated, err error) {
	if err := store.Exists(o.Corpus); err != nil {
		return result, err
	}
	c, err := open(ctx, o.Corpus)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, c.close()) }()
	total, err := c.reader.CountStale(ctx)
	if err != nil {
		return result, err
	}
	r := &rerater{Options: o, corpus: c, meter: progress.Start(o.Log, int64(total), "puzzles")}
	defer r.meter.Stop()

	err = ordered.Pool[[]revision]{
		Workers: o.Workers, Produce: ordered.Chunks(batchSize, r.stale), NewWorker: r.newRater, Consume: r.collect, Tick: r.flush,
	}.Run(ctx)
	// Even if nothing changed now, an interrupted rerate may have come before.
	if err = cmp.Or(r.flush(), err); err == nil {
		err = c.writer.RebuildShelves(ctx)
	}
	return r.result, err
}

func (r *rerater) stale(ctx context.Context) iter.Seq2[revision, error] {
	return func(yield func(revision, error) bool) {
		for p, err := range r.corpus.reader.Stale(ctx) {
			if !yield(revision{Puzzle: p}, err) {
				return
			}
		}
	}
}

func (r *rerater) newRater() func(context.Context, *[]revision) error {
	rater := rating.New()
	return func(ctx context.Context, batch *[]revision) (err error) {
		for i := range *batch {
			p := &(*batch)[i]
			// The rater solves the puzzle itself, and so refuses an improper one.
			if p.revised, err = rater.Rate(ctx, p.Puzzle.Puzzle, rating.Options{Budget: r.Budget}); err != nil {
				return fmt.Errorf("%s: row %d (id %v): %w", r.Corpus, p.Seq, p.ID, err)
			}
			if p.RaterVersion == rating.Version && shorter(&p.revised, &p.Rating) {
				p.revised = p.Rating
			}
			r.meter.Add(1)
		}
		return nil
	}
}

// shorter reports whether a was cut short before b was, as a smaller budget does.
func shorter(a, b *rating.Rating) bool {
	steps := 0
	for technique := range a.Counts {
		steps += int(a.Counts[technique]) - int(b.Counts[technique])
	}
	return !a.Exact && (a.ER < b.ER || steps < 0)
}

func (r *rerater) collect(batch *[]revision) error {
	if r.pending = append(r.pending, *batch...); len(r.pending) >= maxPending {
		return r.flush()
	}
	return nil
}

func (r *rerater) flush() error {
	if len(r.pending) == 0 {
		return nil
	}
	result := r.result
	err := r.corpus.commit(store.Run{}, func(b *store.Batch) error {
		for i := range r.pending {
			p := &r.pending[i]
			if err := b.SetRating(&p.Puzzle, &p.revised); err != nil {
				return err
			}
			if result.Puzzles++; p.revised != p.Rating {
				result.Changed++
			}
			if !p.revised.Exact {
				result.Inexact++
			}
		}
		return nil
	})
	if r.pending = r.pending[:0]; err == nil {
		r.result = result
	}
	return err
}
