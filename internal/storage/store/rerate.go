package store

import (
	"context"
	"iter"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

// StaleRating reports whether a row was rated by an older rater, or was cut
// short. A newer rater's rows are never stale, even if they were cut short.
func StaleRating(p *schema.Row) bool {
	stale := p.RaterVersion < rating.Version || p.RaterVersion == rating.Version && !p.Rating.Exact
	return stale && p.Puzzle.IsClassic()
}

// StaleTags reports whether a row is untagged, or tagged by an older catalogue.
func StaleTags(p *schema.Row) bool { return p.CatalogVersion < catalog.Version }

// stale is StaleRating or StaleTags, in SQL.
func stale() condition {
	return everything.and("(rater_version < ? OR rater_version = ? AND NOT er_exact OR coalesce(catalog_version, 0) < ?)",
		rating.Version, rating.Version, catalog.Version)
}

// Stale yields the puzzles whose rating or tags are stale, as [Store.Rows] does.
func (s *Store) Stale(ctx context.Context) iter.Seq2[schema.Row, error] {
	return s.rowsWhere(ctx, allRows, stale())
}

// CountStale returns the number of puzzles that [Store.Stale] yields.
func (s *Store) CountStale(ctx context.Context) (int, error) { return s.count(ctx, stale()) }

// Revise gives a stored puzzle the rating and the tags of revised, with their
// versions. After the last, [Writer.Rebuild] makes the shelves' sizes
// exact again.
func (b *Batch) Revise(stored, revised *schema.Row) error {
	if b.err != nil {
		return b.err
	}
	var args []any
	for _, c := range revisedColumns {
		args = append(args, argument(c, c.Get(revised)))
	}
	_, err := b.tx.Exec(reviseRow, append(args, stored.Seq)...)
	for shelf := range shelvesOf(revised) {
		if !shelf.holds(stored) {
			b.shelved[shelf] = append(b.shelved[shelf], stored.Seq)
		}
	}
	return b.fail(err)
}

// Rebuild makes the shelves and the tallies anew from the rows.
func (w *Writer) Rebuild(ctx context.Context) error {
	shelved := map[Shelf][]int64{}
	for p, err := range w.Rows(ctx) {
		if err != nil {
			return err
		}
		for shelf := range shelvesOf(&p) {
			shelved[shelf] = append(shelved[shelf], p.Seq)
		}
	}
	b, err := w.Begin(Run{})
	if err != nil {
		return err
	}
	_, err = b.tx.Exec("DELETE FROM shelves; DELETE FROM tallies")
	b.shelved, b.err = shelved, w.explain(err)
	if err := b.Commit(); err != nil {
		return err
	}
	return w.retally(ctx)
}
