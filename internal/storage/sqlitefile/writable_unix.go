//go:build unix

package sqlitefile

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// writable reports whether this process may change the file and make others
// beside it.
func writable(file string) bool {
	return unix.Access(file, unix.W_OK) == nil && unix.Access(filepath.Dir(file), unix.W_OK) == nil
}
