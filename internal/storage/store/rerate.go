package store

import (
	"context"
	"iter"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
)

// A newer rater's rows are never stale, even if they were cut short.
var stale = everything.and("(rater_version < ? OR rater_version = ? AND NOT er_exact)", rating.Version, rating.Version)

// Stale yields, as [Store.Puzzles] does, the puzzles of an older rater version
// and those whose rating was cut short.
func (s *Store) Stale(ctx context.Context) iter.Seq2[schema.Puzzle, error] {
	return s.scan(ctx, stale, 0)
}

// CountStale returns the number of puzzles that [Store.Stale] yields.
func (s *Store) CountStale(ctx context.Context) (n int, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT count(*) FROM puzzle_rows WHERE "+stale.text, stale.args...).Scan(&n)
	return n, s.explain(err)
}

// SetRating gives a stored puzzle a rating by this rater. When the last is set,
// [Writer.RebuildShelves] makes the shelves' sizes exact again.
func (b *Batch) SetRating(p *schema.Puzzle, r *rating.Rating) error {
	if b.err != nil {
		return b.err
	}
	b.args = append(appendRating(b.args[:0], r, rating.Version), p.Seq)
	_, err := b.tx.Exec("UPDATE puzzle_rows SET ("+ratingColumns+") = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE seq = ?", b.args...)
	for shelf := range shelvesOf(r) {
		if !shelf.holds(p) {
			b.shelved[shelf] = append(b.shelved[shelf], p.Seq)
		}
	}
	return b.fail(err)
}

// RebuildShelves makes every shelf anew from the rows, in one transaction.
func (w *Writer) RebuildShelves(ctx context.Context) error {
	shelved := map[Shelf][]int64{}
	for p, err := range w.Puzzles(ctx, Filter{}) {
		if err != nil {
			return err
		}
		for shelf := range shelvesOf(&p.Rating) {
			shelved[shelf] = append(shelved[shelf], p.Seq)
		}
	}
	b, err := w.Begin(Run{})
	if err != nil {
		return err
	}
	_, err = b.tx.Exec("DELETE FROM shelves")
	b.shelved, b.err = shelved, w.explain(err)
	return b.Commit()
}
