package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A temporary name is a prefix, some random characters and a suffix.
const (
	randomLength   = 12
	randomAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567" // that of rand.Text
	tempSuffix     = ".tmp"
)

// A Folder is a private temporary folder. If its process is killed, the next
// [NewFolder] with the same parent and prefix removes it.
type Folder struct {
	Path    string
	release func()
}

// NewFolder makes a folder in parent, or in [os.TempDir] if parent is empty.
// The caller defers [Folder.Remove].
func NewFolder(parent, prefix string) (*Folder, error) {
	if parent == "" {
		parent = os.TempDir()
	}
	path, release, err := makeTemporary(parent, prefix, func(path string) error { return os.Mkdir(path, 0o700) })
	if err != nil {
		return nil, err
	}
	return &Folder{Path: path, release: release}, nil
}

// Remove removes the folder and all that it holds.
func (f *Folder) Remove() {
	_ = os.RemoveAll(f.Path) // What is left is swept later.
	f.release()
}

// makeTemporary sweeps a folder, and has create make a new entry there. No
// sweep touches the entry until release is called or the process ends.
func makeTemporary(folder, prefix string, create func(path string) error) (path string, release func(), err error) {
	sweep(folder, prefix)
	for {
		path = filepath.Join(folder, prefix+rand.Text()[:randomLength]+tempSuffix)
		if err := create(path); err != nil {
			return "", nil, err
		}
		release, err = hold(path)
		// Another process's sweep can take the entry before it is held.
		if !errors.Is(err, fs.ErrNotExist) {
			return path, release, err
		}
	}
}

// sweep removes the temporary entries that no living process holds.
func sweep(folder, prefix string) {
	dir, err := os.Open(folder)
	if err != nil {
		return
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0) // Sweeping is a courtesy, and never fails the caller.
	for _, name := range names {
		if isTemporary(name, prefix) {
			removeIfAbandoned(filepath.Join(folder, name))
		}
	}
}

func isTemporary(name, prefix string) bool {
	rest, hasPrefix := strings.CutPrefix(name, prefix)
	random, hasSuffix := strings.CutSuffix(rest, tempSuffix)
	return hasPrefix && hasSuffix && len(random) == randomLength && strings.Trim(random, randomAlphabet) == ""
}
