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
	// Large pages take fewer calls to the system.
	Pragmas: []string{"page_size(16384)"},
}

// A Store is a corpus open for reading. It is safe for concurrent use, and its
// errors name the file.
type Store struct {
	path    string
	file    *sqlitefile.Reader // nil in a Writer or a Copy
	db      *sql.DB            // their one connection
	sources sync.Map           // of the runs met so far, by ID
}

// Open opens an existing corpus for reading, at a cost that does not depend on
// its size. A corpus of an older version is read as it is. A missing file gives
// an error that wraps fs.ErrNotExist.
func Open(ctx context.Context, path string) (*Store, error) {
	file, err := format.OpenReader(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Store{file: file, path: path}, nil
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
func (s *Store) Close() error {
	if s.file == nil {
		return s.explain(s.db.Close())
	}
	return s.explain(s.file.Close())
}

// PassesOverLog reports whether the write-ahead log beside the corpus is that of
// another file. The next writer sets it aside.
func (s *Store) PassesOverLog() bool { return s.file != nil && s.file.PassesOverLog() }

// CheckIntegrity checks the schema, every page and every index.
func (s *Store) CheckIntegrity(ctx context.Context) error {
	return s.read(ctx, func(db *sql.DB) error {
		if err := format.CheckSchema(ctx, db); err != nil {
			return err
		}
		return sqlitefile.CheckIntegrity(ctx, db)
	})
}

func (s *Store) explain(err error) error { return format.Explain(s.path, err) }

// read calls use, which must bear being called again.
func (s *Store) read(ctx context.Context, use func(*sql.DB) error) error {
	if s.file == nil {
		return s.explain(use(s.db))
	}
	return s.explain(s.file.Read(ctx, use))
}

// asNewest goes before a query on a corpus of an older version, and supplies what
// that lacks. Should a writer upgrade the file meanwhile, its own columns come first.
var asNewest = map[int]string{
	1: "WITH " + noTallies + `,
		run_inputs(run, name, keep, data) AS (SELECT 0, 0, 0, 0 LIMIT 0),
		puzzle_rows AS NOT MATERIALIZED (
			SELECT *, NULL AS simple_technique, NULL AS simple_techniques, NULL AS catalog_version,
			       NULL AS family, NULL AS extra, NULL AS kind
			FROM main.puzzle_rows) `,
	2: "WITH " + noTallies + ", puzzle_rows AS NOT MATERIALIZED (SELECT *, NULL AS kind FROM main.puzzle_rows) ",
}

const noTallies = `tallies(first, last, run, kind, band, puzzles, digest, layout, traits)
	AS (SELECT 0, 0, 0, 0, 0, 0, 0, 0, 0 LIMIT 0)`

// collect runs a SELECT, and returns what scan makes of each row.
func collect[T any](
	ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), query string, args ...any,
) ([]T, error) {
	return collectInto(ctx, s, nil, func(rows *sql.Rows, into *T) (err error) {
		*into, err = scan(rows)
		return err
	}, query, args)
}

// collectInto is collect, with the room of all to use again.
func collectInto[T any](
	ctx context.Context, s *Store, all []T, scan func(*sql.Rows, *T) error, query string, args []any,
) ([]T, error) {
	if s.file != nil {
		query = asNewest[s.file.Version()] + query
	}
	err := s.read(ctx, func(db *sql.DB) error {
		rows, err := db.QueryContext(ctx, query, args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for all = all[:0]; rows.Next(); {
			all = append(all, *new(T))
			if err := scan(rows, &all[len(all)-1]); err != nil {
				return err
			}
		}
		return rows.Err()
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

func scanValue[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// fetch returns the first value of a SELECT, or the zero T if it has no rows.
func fetch[T any](ctx context.Context, s *Store, query string, args ...any) (value T, err error) {
	values, err := collect(ctx, s, scanValue[T], query, args...)
	if len(values) > 0 {
		value = values[0]
	}
	return value, err
}

// Exists reports a missing corpus as [Open] does, for those who write to one
// but must not create it.
func Exists(path string) error {
	_, err := os.Stat(path)
	return format.Explain(path, err)
}
