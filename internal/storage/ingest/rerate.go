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
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
)

// Rerated counts what [Rerate] did.
type Rerated struct {
	Puzzles int // that were rated again
	Changed int // of those: the rating is not what it was
	Inexact int // of those: the ER is still a lower bound
	Tagged  int // that were given the techniques of their simple path
}

// A revision is a puzzle as it is stored, and as it is to be.
type revision struct{ stored, revised schema.Row }

type rerater struct {
	Options
	corpus  *corpus
	meter   *progress.Meter
	pending []revision
	result  Rerated
}

// Rerate rates again the puzzles of an older rater version and those whose
// rating was cut short, and tags those that lack this catalogue's tags. The
// counts hold even with an error.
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
		Workers:   o.Workers,
		Produce:   ordered.Chunks(batchSize, r.stale),
		NewWorker: r.newWorker,
		Consume:   r.collect,
		Tick:      r.flush,
	}.Run(ctx)
	err = cmp.Or(r.flush(), err)
	if err == nil {
		// Even if nothing changed now, an interrupted rerate may have come before.
		err = c.writer.Rebuild(ctx)
	}
	return r.result, err
}

func (r *rerater) stale(ctx context.Context) iter.Seq2[revision, error] {
	return func(yield func(revision, error) bool) {
		for p, err := range r.corpus.reader.Stale(ctx) {
			if !yield(revision{stored: p, revised: p}, err) {
				return
			}
		}
	}
}

func (r *rerater) newWorker() func(context.Context, *[]revision) error {
	rater, solver := rating.New(), new(paths.Solver)
	return func(ctx context.Context, batch *[]revision) error {
		for i := range *batch {
			p := &(*batch)[i].revised
			err := r.renewRating(ctx, rater, p)
			if err == nil && store.StaleTags(p) {
				err = renewTags(ctx, solver, p)
			}
			if err != nil {
				return fmt.Errorf("%s: row %d (id %v): %w", r.Corpus, p.Seq, p.ID, err)
			}
			r.meter.Add(1)
		}
		return nil
	}
}

func (r *rerater) renewRating(ctx context.Context, rater *rating.Rater, p *schema.Row) error {
	if !store.StaleRating(p) {
		return nil
	}
	// The rater solves the puzzle itself, and so refuses an improper one.
	renewed, err := rater.Rate(ctx, *p.Puzzle.Givens.Classic(), rating.Options{Budget: r.Budget})
	if err == nil && (p.RaterVersion != rating.Version || !shorter(&renewed, &p.Rating)) {
		p.Rating, p.RaterVersion = renewed, rating.Version
	}
	return err
}

func renewTags(ctx context.Context, solver *paths.Solver, p *schema.Row) error {
	if !p.Puzzle.SolvedBy(&p.Solution) {
		return errors.New("the stored solution does not solve the puzzle")
	}
	return p.Tag(ctx, solver)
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
	r.pending = append(r.pending, *batch...)
	if len(r.pending) >= maxPending {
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
			if err := b.Revise(&p.stored, &p.revised); err != nil {
				return err
			}
			result.count(p)
		}
		return nil
	})
	r.pending = r.pending[:0]
	if err == nil {
		r.result = result
	}
	return err
}

func (r *Rerated) count(p *revision) {
	if store.StaleTags(&p.stored) && p.revised.Tagged() {
		r.Tagged++
	}
	if !store.StaleRating(&p.stored) {
		return
	}
	r.Puzzles++
	if p.revised.Rating != p.stored.Rating {
		r.Changed++
	}
	if !p.revised.Rating.Exact {
		r.Inexact++
	}
}
