//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// An entry in use carries a lock, which the system drops when its process dies.

func openForLocking(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
}

func tryLock(entry *os.File) error { return unix.Flock(int(entry.Fd()), unix.LOCK_EX|unix.LOCK_NB) }

// hold marks an entry as in use. The error is fs.ErrNotExist if a sweep came first.
func hold(path string) (release func(), err error) {
	entry, err := openForLocking(path)
	if err != nil {
		return nil, err
	}
	release = func() { _ = entry.Close() }
	// On a file system without locks, no sweep gets one either.
	beingSwept := errors.Is(tryLock(entry), unix.EWOULDBLOCK)
	if _, err := os.Lstat(path); beingSwept || err != nil {
		release()
		return nil, fs.ErrNotExist
	}
	return release, nil
}

func removeIfAbandoned(path string) {
	entry, err := openForLocking(path)
	if err != nil {
		return
	}
	defer entry.Close()
	if tryLock(entry) == nil {
		_ = os.RemoveAll(path)
	}
}

// keepOwner hands a new file to the owner and the group of the one that it replaces,
// so that a service can still write a file that root has replaced.
func keepOwner(file *os.File, old fs.FileInfo) {
	if was, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(was.Uid), int(was.Gid)) != nil {
		_ = file.Chown(-1, int(was.Gid)) // Only root may give a file away.
	}
}
