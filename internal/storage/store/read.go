package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sort"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/solver/grid"
)

// pageSize is the most rows that one read transaction looks at.
const pageSize = 1024

// A span is a range of row numbers, with both its ends.
type span struct{ first, last int64 }

func (c condition) andIn(s span) condition { return c.and("seq BETWEEN ? AND ?", s.first, s.last) }

// spans cuts the rows that the corpus holds now into pages, oldest first. An
// error is the last thing yielded.
func (s *Store) spans(ctx context.Context) iter.Seq2[span, error] {
	return func(yield func(span, error) bool) {
		var first, newest sql.NullInt64
		err := s.db.QueryRowContext(ctx,
			"SELECT (SELECT min(seq) FROM puzzle_rows), (SELECT max(seq) FROM puzzle_rows)").Scan(&first, &newest)
		for err == nil && first.Valid && first.Int64 <= newest.Int64 {
			left := uint64(newest.Int64 - first.Int64)
			page := span{first: first.Int64, last: first.Int64 + int64(min(left, pageSize-1))}
			if !yield(page, nil) {
				return
			}
			// Deleted rows leave gaps of any size.
			err = s.db.QueryRowContext(ctx, "SELECT min(seq) FROM puzzle_rows WHERE seq > ?", page.last).Scan(&first)
		}
		if err != nil {
			yield(span{}, s.explain(err))
		}
	}
}

// scan yields the rows that meet a condition, which it asks for anew for each
// page. A row is valid until the next. An error is the last thing yielded.
func (s *Store) scan(ctx context.Context, wanted func() condition) iter.Seq2[*row, error] {
	return func(yield func(*row, error) bool) {
		var page []row
		for span, err := range s.spans(ctx) {
			if err == nil {
				page, err = s.readRows(ctx, wanted().andIn(span), page[:0])
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range page {
				if !yield(&page[i], nil) {
					return
				}
			}
		}
	}
}

// readRows appends the rows that meet a condition to an empty page, oldest first.
func (s *Store) readRows(ctx context.Context, c condition, page []row) ([]row, error) {
	scanner := newRowScanner()
	err := s.each(ctx, selectRows+" WHERE "+c.text+" ORDER BY seq", c.args, func(rows *sql.Rows) error {
		page = append(page, row{})
		return scanner.scan(rows, &page[len(page)-1])
	})
	for i := 0; i < len(page) && err == nil; i++ {
		if i > 0 && page[i].Run == page[i-1].Run {
			page[i].Source = page[i-1].Source
		} else {
			page[i].Source, err = s.sourceOf(ctx, page[i].Run)
		}
	}
	return page, err
}

// sourceOf is empty for a run that is missing, which verify reports.
func (s *Store) sourceOf(ctx context.Context, run int64) (source string, err error) {
	if known, ok := s.sources.Load(run); ok {
		source, _ = known.(string)
		return source, nil
	}
	err = s.db.QueryRowContext(ctx, "SELECT source FROM runs WHERE id = ?", run).Scan(&source)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	if err == nil {
		s.sources.Store(run, source)
	}
	return source, s.explain(err)
}

// PuzzlesAt yields the puzzles of some rows, in the order given. An error is
// the last thing yielded.
func (s *Store) PuzzlesAt(ctx context.Context, seqs []int64) iter.Seq2[schema.Row, error] {
	return func(yield func(schema.Row, error) bool) {
		var page []row
		for some := range slices.Chunk(seqs, pageSize) {
			list, err := json.Marshal(some)
			if err == nil {
				listed := everything.and("seq IN (SELECT value FROM json_each(?))", string(list))
				page, err = s.readRows(ctx, listed, page[:0])
			}
			if err != nil {
				yield(schema.Row{}, err)
				return
			}
			for _, seq := range some {
				r := findRow(page, seq)
				if !yield(r.Row, s.explain(r.fault)) || r.fault != nil {
					return
				}
			}
		}
	}
}

func findRow(page []row, seq int64) *row {
	i, found := sort.Find(len(page), func(i int) int { return cmp.Compare(seq, page[i].Seq) })
	if !found {
		return &row{fault: fmt.Errorf("row %d was deleted while the corpus was read", seq)}
	}
	return &page[i]
}

// PuzzleTexts yields the puzzle column of every row as it is stored, oldest
// first. An error is the last thing yielded.
func (s *Store) PuzzleTexts(ctx context.Context) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for span, err := range s.spans(ctx) {
			var texts []string
			if err == nil {
				c := everything.andIn(span)
				texts, err = collect(ctx, s, scanText, "SELECT puzzle FROM puzzle_rows WHERE "+c.text+" ORDER BY seq", c.args...)
			}
			if err != nil {
				yield("", err)
				return
			}
			for _, text := range texts {
				if !yield(text, nil) {
					return
				}
			}
		}
	}
}

func scanText(rows *sql.Rows) (text string, err error) {
	err = rows.Scan(&text)
	return text, err
}

// Has reports whether the corpus has a puzzle with an ID.
func (s *Store) Has(ctx context.Context, id grid.ID) (found bool, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM puzzle_rows WHERE id = ?)", id[:]).Scan(&found)
	return found, s.explain(err)
}

// FamilyOf returns the family of the stored puzzle with an ID. That is the ID
// itself if the puzzle has no ancestor, or is not stored.
func (s *Store) FamilyOf(ctx context.Context, id grid.ID) (grid.ID, error) {
	found, err := s.readRows(ctx, everything.and("id = ?", id[:]), nil)
	if err != nil || len(found) == 0 {
		return id, err
	}
	return found[0].FamilyID(), s.explain(found[0].fault)
}
