// Package store keeps a corpus in an SQLite file: the puzzles, the runs that
// brought them, the ledger that makes a run resumable, and benchmark results.
//
// A [Store] reads. Any number may be open, in any process, beside the one
// [Writer] that a corpus allows. No read holds a transaction while the caller's
// code runs, so a slow reader never keeps the log from being recycled.
package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"sync"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
)

var format = sqlitefile.Format{
	Name:          "corpus",
	ApplicationID: sqlitefile.CorpusID,
	Migrations:    schema.Migrations,
	// The cache holds the id index of about two million puzzles.
	Pragmas:   []string{"cache_size(-65536)"},
	Landmarks: landmarks,
}

// landmarks are the start of each run, and some hundred puzzles from all over
// the table, each looked up again through the index of ids.
const landmarks = `
	WITH RECURSIVE chosen(seq) AS (SELECT 1 UNION ALL SELECT seq + seq / 16 + 1 FROM chosen WHERE seq < 1e9)
	SELECT 'row ' || seq, (SELECT hex(id) FROM puzzle_rows WHERE id = p.id AND +seq = p.seq)
	FROM chosen CROSS JOIN puzzle_rows AS p USING (seq)
	UNION ALL
	SELECT 'run ' || id, started_at FROM runs`

// A Store is a corpus open for reading. It is safe for concurrent use, and its
// errors name the file.
type Store struct {
	db      *sql.DB
	path    string
	sources sync.Map // of the runs met so far, by ID
}

// Open opens an existing corpus for reading, at a cost that does not depend on
// its size. A corpus of an older version is read as it is. A missing file gives
// an error that wraps fs.ErrNotExist.
func Open(ctx context.Context, path string) (*Store, error) {
	db, err := format.OpenReadOnly(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Store{db: db, path: path}, nil
}

// Read opens a corpus, calls use, and closes it. If another file takes the name
// meanwhile, it starts again with that one.
func Read(ctx context.Context, path string, use func(*Store) error) (err error) {
	const tries = 5
	for range tries {
		var s *Store
		s, err = Open(ctx, path)
		if err == nil {
			err = errors.Join(use(s), s.Close())
		}
		if !errors.Is(err, sqlitefile.ErrReplaced) {
			break
		}
	}
	return err
}

// Path returns the path that the corpus was opened by.
func (s *Store) Path() string { return s.path }

// Close releases the file.
func (s *Store) Close() error { return s.explain(s.db.Close()) }

// CheckPages reads the whole file, and reports the first malformed page.
func (s *Store) CheckPages(ctx context.Context) error {
	return s.explain(sqlitefile.CheckPages(ctx, s.db))
}

// CheckIntegrity checks the schema, every page and every index.
func (s *Store) CheckIntegrity(ctx context.Context) error {
	if err := format.CheckSchema(ctx, s.db); err != nil {
		return s.explain(err)
	}
	return s.explain(sqlitefile.CheckIntegrity(ctx, s.db))
}

func (s *Store) explain(err error) error { return format.Explain(s.path, err) }

// each runs a query, and calls scan on each row.
func (s *Store) each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return s.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return s.explain(err)
		}
	}
	return s.explain(rows.Err())
}

// collect runs a query, and returns what scan makes of each row.
func collect[T any](
	ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), query string, args ...any,
) ([]T, error) {
	var all []T
	err := s.each(ctx, query, args, func(rows *sql.Rows) error {
		value, err := scan(rows)
		all = append(all, value)
		return err
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Exists reports a missing corpus as [Open] does, for those who write to one
// but must not create it.
func Exists(path string) error {
	_, err := os.Stat(path)
	return format.Explain(path, err)
}
