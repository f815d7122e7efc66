//go:build !unix

package sqlitefile

import "os"

const vfsWithoutLocks = "win32-none"

// writable reports whether this process may change the file. On Windows, locks
// belong to a handle, so closing this one drops none of SQLite's.
func writable(file string) bool {
	f, err := os.OpenFile(file, os.O_RDWR, 0)
	return err == nil && f.Close() == nil
}

// writableFolder leaves it to SQLite to find out.
func writableFolder(string) bool { return true }

// removeUselessLog has nothing to do where a new file takes its folder's rights.
func removeUselessLog(string) {}
