//go:build !unix

package atomicfile

import (
	"os"
	"time"
)

// A lock on Windows would keep the owner's other handles from writing, so age
// stands in for it. Windows also refuses to remove a file that is open.
const abandonedAfter = 24 * time.Hour

func hold(string) (release func(), err error) { return func() {}, nil }

func removeIfAbandoned(path string) {
	if info, err := os.Lstat(path); err == nil && time.Since(info.ModTime()) > abandonedAfter {
		_ = os.RemoveAll(path)
	}
}

// keepOwner does nothing: a new file takes its access rights from its folder.
func keepOwner(*os.File, os.FileInfo) {}
