package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/solver/grid"
)

// pageSize is the number of rows that one read transaction fetches.
const pageSize = 1024

// Puzzles yields the puzzles that a filter selects, oldest first, out of those
// that the corpus holds when it starts. It goes on after an error that wraps a
// [*RowError], and ends after any other.
func (s *Store) Puzzles(ctx context.Context, f Filter) iter.Seq2[schema.Puzzle, error] {
	return s.scan(ctx, f.condition(), f.Limit)
}

// PuzzleTexts yields the puzzle column of every row as it is stored, oldest
// first. An error is the last thing yielded.
func (s *Store) PuzzleTexts(ctx context.Context) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if err := s.eachRow(ctx, everything, 0, func(r *row) bool { return yield(r.puzzle, nil) }); err != nil {
			yield("", err)
		}
	}
}

func (s *Store) scan(ctx context.Context, c condition, limit int) iter.Seq2[schema.Puzzle, error] {
	return func(yield func(schema.Puzzle, error) bool) {
		err := s.eachRow(ctx, c, limit, func(r *row) bool {
			p, err := r.decode()
			return yield(p, s.explain(err))
		})
		if err != nil {
			yield(schema.Puzzle{}, err)
		}
	}
}

// eachRow visits the rows that meet c, a page at a time, until visit is false.
func (s *Store) eachRow(ctx context.Context, c condition, limit int, visit func(*row) bool) error {
	var from, last int64
	err := s.db.QueryRowContext(ctx, `
		SELECT coalesce((SELECT min(seq) FROM puzzle_rows), 0), coalesce((SELECT max(seq) FROM puzzle_rows), 0)`).Scan(&from, &last)
	if err != nil {
		return s.explain(err)
	}
	var shares map[string]int
	if limit > 0 {
		if shares, err = s.shares(ctx, c.and("seq <= ?", last), limit); err != nil {
			return err
		}
	}
	for limit <= 0 || len(shares) > 0 {
		wanted := andOneOf(c, "band", slices.Collect(maps.Keys(shares)), func(band string) any { return band })
		page, err := s.page(ctx, wanted.and("seq BETWEEN ? AND ?", from, last))
		if err != nil {
			return err
		}
		for i := range page {
			if (limit <= 0 || takeShare(shares, page[i].band)) && !visit(&page[i]) {
				return nil
			}
		}
		if len(page) < pageSize || page[pageSize-1].seq == last {
			break
		}
		from = page[pageSize-1].seq + 1
	}
	return nil
}

// takeShare uses up one of a band's share, and reports whether it had one.
func takeShare(shares map[string]int, band string) bool {
	left := shares[band]
	if shares[band]--; left <= 1 {
		delete(shares, band)
	}
	return left > 0
}

func (s *Store) page(ctx context.Context, c condition) ([]row, error) {
	return collect(ctx, s, scanRow, "SELECT seq, "+puzzleColumns+" FROM puzzle_rows WHERE "+c.text+" ORDER BY seq LIMIT ?",
		append(c.args, pageSize)...)
}

// puzzlesWhere returns the puzzles that meet a condition, at most a page.
func (s *Store) puzzlesWhere(ctx context.Context, text string, args ...any) ([]schema.Puzzle, error) {
	page, err := s.page(ctx, condition{text, args})
	puzzles := make([]schema.Puzzle, len(page))
	for i := range page {
		if puzzles[i], err = page[i].decode(); err != nil {
			return nil, s.explain(err)
		}
	}
	return puzzles, err
}

// Has reports whether the corpus has a puzzle with an ID.
func (s *Store) Has(ctx context.Context, id grid.ID) (found bool, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM puzzle_rows WHERE id = ?)", id[:]).Scan(&found)
	return found, s.explain(err)
}

// Sample returns n of the puzzles that a filter selects, or all if there are
// fewer, oldest first. The choice is random, and fixed by the corpus and the
// seed. It ignores the filter's limit, and reads every row.
func (s *Store) Sample(ctx context.Context, f Filter, n int, seed uint64) ([]schema.Puzzle, error) {
	c := f.condition()
	seqs, err := collect(ctx, s, func(rows *sql.Rows) (seq int64, err error) {
		err = rows.Scan(&seq)
		return seq, err
	}, "SELECT seq FROM puzzle_rows WHERE "+c.text+" ORDER BY seq", c.args...)
	if err != nil {
		return nil, err
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(seqs), func(i, j int) { seqs[i], seqs[j] = seqs[j], seqs[i] })
	seqs = seqs[:max(0, min(n, len(seqs)))]
	slices.Sort(seqs)

	var sample []schema.Puzzle
	for page := range slices.Chunk(seqs, pageSize) {
		list, _ := json.Marshal(page) // Numbers always encode.
		puzzles, err := s.puzzlesWhere(ctx, "seq IN (SELECT value FROM json_each(?))", string(list))
		if err != nil {
			return nil, err
		}
		sample = append(sample, puzzles...)
	}
	return sample, nil
}
