package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrInUse means that the corpus has a [Writer] already.
var ErrInUse = errors.New("the corpus is in use by another generate, import or rerate")

// A Writer is a corpus open for adding to. It reads as a [Store] does, but over
// its single connection: a read waits for an open [Batch] to end.
type Writer struct {
	*Store
	lock *flock.Flock
}

// OpenWriter opens a corpus for writing, and creates it if it is missing. It
// fails at once with [ErrInUse] if there is another writer, and refuses a file
// with a damaged page.
func OpenWriter(ctx context.Context, path string) (*Writer, error) {
	lock, err := acquire(path)
	if err != nil {
		return nil, format.Explain(path, err)
	}
	db, err := format.Open(ctx, path)
	if err != nil {
		release(lock)
		return nil, err
	}
	return &Writer{Store: &Store{db: db, path: path}, lock: lock}, nil
}

// Close releases the file and the lock. Any [Batch] must have ended.
func (w *Writer) Close() error {
	defer release(w.lock)
	// SQLite empties the log into the file only when the last user closes it,
	// and a server may stay for months.
	_, _ = w.db.Exec("PRAGMA wal_checkpoint(PASSIVE)")
	return w.Store.Close()
}

// acquire takes the lock file beside a corpus. The system lets go of it when
// the process dies, so a file that is left over blocks no one.
func acquire(path string) (*flock.Flock, error) {
	if info, err := os.Stat(filepath.Clean(path)); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	for range 10 {
		lock := flock.New(path+".lock", flock.SetPermissions(0o666))
		switch locked, err := lock.TryLock(); {
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("the folder %s does not exist", filepath.Dir(path))
		case err != nil:
			return nil, fmt.Errorf("cannot lock the corpus: %w", err)
		case !locked:
			return nil, ErrInUse
		}
		// The last holder may have removed the file after it was opened here.
		held, heldErr := lock.Stat()
		named, namedErr := os.Stat(lock.Path())
		if heldErr == nil && namedErr == nil && os.SameFile(held, named) {
			return lock, nil
		}
		_ = lock.Unlock()
	}
	return nil, ErrInUse
}

func release(lock *flock.Flock) {
	if lock.Locked() {
		_ = os.Remove(lock.Path())
		_ = lock.Unlock()
	}
}
