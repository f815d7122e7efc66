package sqlitefile

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked means that another process holds a [Lock].
var ErrLocked = errors.New("the lock is taken")

// A Lock is a lock file. The system lets go of it when the process dies, so a
// file that is left over blocks no one.
type Lock struct{ file *flock.Flock }

// TryLock takes the lock file at path, or fails at once with [ErrLocked].
func TryLock(path string) (*Lock, error) {
	const tries = 10
	for range tries {
		// Whatever the umask, a file that a kill leaves must not shut other users out.
		if made, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644); err == nil {
			_, _ = made.Chmod(0o644), made.Close()
		}
		file := flock.New(path, flock.SetPermissions(0o666))
		locked, err := file.TryLock()
		if err != nil {
			return nil, err
		}
		if !locked {
			break
		}
		// The last holder may have removed the file after it was opened here.
		held, heldErr := file.Stat()
		named, namedErr := os.Stat(path)
		if heldErr == nil && namedErr == nil && os.SameFile(held, named) {
			return &Lock{file: file}, nil
		}
		_ = file.Unlock()
	}
	return nil, ErrLocked
}

// Something that another process holds up is tried again after a pause, up to a limit.
const (
	retryPause = 5 * time.Millisecond
	retryLimit = time.Minute
)

func waitForLock(ctx context.Context, path string) (*Lock, error) {
	for deadline := time.Now().Add(retryLimit); ; time.Sleep(retryPause) {
		lock, err := TryLock(path)
		if !errors.Is(err, ErrLocked) || ctx.Err() != nil || time.Now().After(deadline) {
			return lock, err
		}
	}
}

// Release lets go of the lock, and removes its file.
func (l *Lock) Release() {
	if l.file.Locked() {
		_ = os.Remove(l.file.Path())
		_ = l.file.Unlock()
	}
}
