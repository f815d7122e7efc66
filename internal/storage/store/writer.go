package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/ninefold/internal/storage/sqlitefile"
)

// ErrInUse means that the corpus has a [Writer] already.
var ErrInUse = errors.New("the corpus is in use by another generate, import or rerate")

// A Writer is a corpus open for adding to. It reads as a [Store] does, but over
// its single connection: a read waits for an open [Batch] to end. If the file is
// replaced meanwhile, its writes fail with [sqlitefile.ErrReplaced].
type Writer struct {
	*Store
	lock *sqlitefile.Lock
}

// OpenWriter opens a corpus for writing. It creates one that is missing, and
// upgrades one of an older version. It fails at once with [ErrInUse] if there is
// another writer, and refuses a file with a damaged page.
func OpenWriter(ctx context.Context, path string) (*Writer, error) {
	lock, err := lockCorpus(path)
	if err != nil {
		return nil, format.Explain(path, err)
	}
	db, err := format.Open(ctx, path)
	if err != nil {
		lock.Release()
		return nil, err
	}
	w := &Writer{Store: &Store{db: db, path: path}, lock: lock}
	if err := w.retally(ctx); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close releases the file and the lock. Any [Batch] must have ended.
func (w *Writer) Close() error {
	defer w.lock.Release()
	return w.Store.Close()
}

// lockCorpus takes the lock file beside a corpus.
func lockCorpus(path string) (*sqlitefile.Lock, error) {
	if info, err := os.Stat(filepath.Clean(path)); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := sqlitefile.CheckFolder(path); err != nil {
		return nil, err
	}
	lock, err := sqlitefile.TryLock(path + ".lock")
	if errors.Is(err, sqlitefile.ErrLocked) {
		return nil, ErrInUse
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock the corpus: %w", err)
	}
	return lock, nil
}

// update runs change in a transaction. Every write goes through one, since that
// is what ties the log to the file.
func (s *Store) update(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after Commit.
	if err := change(tx); err != nil {
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// insert completes a statement such as "INSERT INTO runs" with values, and runs it.
func insert(tx *sql.Tx, statement string, values ...any) error {
	_, err := tx.Exec(statement+" VALUES "+placeholders(len(values)), values...)
	return err
}
