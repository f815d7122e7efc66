//go:build unix

package sqlitefile

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

const vfsWithoutLocks = "unix-none"

// writable reports whether this process may change the file and make others
// beside it.
func writable(file string) bool {
	return unix.Access(file, unix.W_OK) == nil && writableFolder(filepath.Dir(file))
}

func writableFolder(folder string) bool { return unix.Access(folder, unix.W_OK) == nil }

// removeUselessLog removes the empty log that SQLite makes for a reader who may
// write to the folder but not to the file, if the owner's log vanishes just as
// the reader starts. The owner could not write to that log.
func removeUselessLog(file string) {
	var database, log unix.Stat_t
	if unix.Stat(file, &database) != nil || unix.Stat(file+logSuffix, &log) != nil {
		return
	}
	if log.Size == 0 && int(log.Uid) == os.Geteuid() && log.Uid != database.Uid {
		_ = os.Remove(file + logSuffix)
	}
}
