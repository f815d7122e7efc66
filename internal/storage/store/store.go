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
	"embed"
	"os"
	"path/filepath"

	"example.com/ninefold/internal/storage/sqlitefile"
)

// FormatVersion is the version of the schema, and of the exports' columns.
const FormatVersion = 1

//go:embed migrations/*.sql
var migrations embed.FS

var format = sqlitefile.Format{
	Name:          "corpus",
	ApplicationID: 0x39464c44, // "9FLD"
	Migrations:    migrations,
	// The cache holds the id index of about two million puzzles.
	Pragmas: []string{"cache_size(-65536)"},
}

// A Store is a corpus open for reading. It is safe for concurrent use, and its
// errors name the file.
type Store struct {
	db   *sql.DB
	path string
}

// Open opens an existing corpus for reading, at a cost that does not depend on
// its size. A missing file gives an error that wraps fs.ErrNotExist.
func Open(ctx context.Context, path string) (*Store, error) {
	db, err := format.OpenReadOnly(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Store{db: db, path: path}, nil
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

// collect runs a query, and returns what scan makes of each row.
func collect[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		value, err := scan(rows)
		if err != nil {
			return nil, s.explain(err)
		}
		all = append(all, value)
	}
	return all, s.explain(rows.Err())
}

// Exists reports a missing corpus as [Open] does, for those who write to one
// but must not create it.
func Exists(path string) error {
	_, err := os.Stat(path)
	return format.Explain(path, err)
}

// SameFile reports whether two paths name one file, which need not exist yet.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	infoA, errA = os.Stat(filepath.Dir(a))
	infoB, errB = os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB) && filepath.Base(a) == filepath.Base(b)
}
