package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"sort"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
)

// pageSize is the most rows that one read transaction looks at.
const pageSize = 1024

// A span is a range of row numbers, with both its ends.
type span struct{ first, last int64 }

func (c condition) andIn(s span) condition { return c.and("seq BETWEEN ? AND ?", s.first, s.last) }

func (s span) within(other span) span {
	return span{first: max(s.first, other.first), last: min(s.last, other.last)}
}

var allRows = span{first: math.MinInt64, last: math.MaxInt64}

// A scope is where to look for rows: within a span, and in the blocks that have
// some of the groups that meet a condition.
type scope struct {
	within span
	groups condition
	// ignoreTallies is for those who check or make the tallies. They look at every row.
	ignoreTallies bool
}

// everywhere returns the scope of all the rows in a span, whatever the tallies say.
func everywhere(within span) scope {
	return scope{within: within, groups: everything, ignoreTallies: true}
}

var errHiddenRows = fmt.Errorf("%w: its rows and its totals disagree; verify tells more", sqlitefile.ErrDamaged)

// spans cuts the rows that the corpus now holds in a scope into pages, oldest
// first. An error is the last thing yielded.
func (s *Store) spans(ctx context.Context, where scope) iter.Seq2[span, error] {
	return func(yield func(span, error) bool) {
		blocks, err := s.blocks(ctx, where.within, where.groups, false)
		if err != nil {
			yield(span{}, err)
		}
		for _, b := range blocks {
			b.tallied = b.tallied && !where.ignoreTallies
			if !s.spansOf(ctx, &b, where, yield) {
				return
			}
		}
	}
}

// spansOf yields the pages of one block, and reports whether to go on. A damaged
// row can end a query early with no error, so it counts the rows against the tallies.
func (s *Store) spansOf(ctx context.Context, b *block, where scope, yield func(span, error) bool) bool {
	selected := b.selected().within(where.within)
	counts, found := b.tallied && selected == b.selected(), 0
	for done := int64(0); selected.first <= selected.last && done <= selected.last-selected.first; done += pageSize {
		page := span{first: selected.first + done}
		page.last = page.first + min(pageSize-1, selected.last-page.first)
		if counts {
			n, err := s.count(ctx, where.groups.andIn(page))
			if err != nil {
				yield(span{}, err)
				return false
			}
			found += n
		}
		if !yield(page, nil) {
			return false
		}
	}
	if !counts || found == b.puzzles() {
		return true
	}
	// Unless the tallies are as they were, another program has just changed the rows.
	again, err := s.blocks(ctx, blockOf(b.first), where.groups, false)
	if err == nil && (len(again) != 1 || !reflect.DeepEqual(again[0], *b)) {
		return true
	}
	yield(span{}, cmp.Or(err, s.explain(errHiddenRows)))
	return false
}

// pages yields what read returns for each page of a scope. An error is the last
// thing yielded.
func pages[T any](ctx context.Context, s *Store, where scope, read func(span) ([]T, error)) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		for span, err := range s.spans(ctx, where) {
			var page []T
			if err == nil {
				page, err = read(span)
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

// scan yields the rows that meet a condition, which it asks for anew for each
// page. A row is valid until the next. An error is the last thing yielded.
func (s *Store) scan(ctx context.Context, where scope, wanted func() condition) iter.Seq2[*row, error] {
	var page []row
	return pages(ctx, s, where, func(within span) (_ []row, err error) {
		page, err = s.readRows(ctx, wanted().andIn(within), page)
		return page, err
	})
}

// selectEach yields what scan makes of some columns of the rows that meet a
// condition, oldest first. An error is the last thing yielded.
func selectEach[T any](
	ctx context.Context, s *Store, where scope, c condition, columns string, scan func(*sql.Rows) (T, error),
) iter.Seq2[T, error] {
	read := func(within span) ([]T, error) { return selectPage(ctx, s, c.andIn(within), columns, scan) }
	return func(yield func(T, error) bool) {
		for value, err := range pages(ctx, s, where, read) {
			if !yield(*cmp.Or(value, new(T)), err) {
				return
			}
		}
	}
}

func selectPage[T any](
	ctx context.Context, s *Store, c condition, columns string, scan func(*sql.Rows) (T, error),
) ([]T, error) {
	return collect(ctx, s, scan, "SELECT "+columns+" FROM puzzle_rows WHERE "+c.text+" ORDER BY seq", c.args...)
}

// readRows returns the rows that meet a condition, oldest first, in the room of page.
func (s *Store) readRows(ctx context.Context, c condition, page []row) ([]row, error) {
	page, err := collectInto(ctx, s, page, newRowScanner().scan, selectRows+" WHERE "+c.text+" ORDER BY seq", c.args)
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
	source, err = fetch[string](ctx, s, "SELECT source FROM runs WHERE id = ?", run)
	if err == nil {
		s.sources.Store(run, source)
	}
	return source, err
}

// Rows is [Store.Puzzles] for every row of every kind, with no use of the tallies.
func (s *Store) Rows(ctx context.Context) iter.Seq2[schema.Row, error] {
	return s.rowsWhere(ctx, allRows, everything)
}

func (s *Store) rowsWhere(ctx context.Context, within span, c condition) iter.Seq2[schema.Row, error] {
	return func(yield func(schema.Row, error) bool) {
		for r, err := range s.scan(ctx, everywhere(within), func() condition { return c }) {
			if err != nil {
				yield(schema.Row{}, err)
				return
			}
			if !yield(r.Row, s.explain(r.fault)) {
				return
			}
		}
	}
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

// PuzzleTexts yields the puzzle column of every row as it is stored, oldest first.
// An error is the last thing yielded.
func (s *Store) PuzzleTexts(ctx context.Context) iter.Seq2[string, error] {
	return selectEach(ctx, s, Everything().scope(), everything, "puzzle", scanValue[string])
}
