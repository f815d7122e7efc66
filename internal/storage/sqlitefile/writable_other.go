//go:build !unix

package sqlitefile

import "os"

// writable reports whether this process may change the file. On Windows, locks
// belong to a handle, so closing this one drops none of SQLite's.
func writable(file string) bool {
	f, err := os.OpenFile(file, os.O_RDWR, 0)
	return err == nil && f.Close() == nil
}
