package puzzlefile

import (
	"os"
	"path/filepath"

	"example.com/ninefold/internal/support/atomicfile"
)

// A scratchFile is a temporary file in a private folder, which also takes the
// side files that SQLite makes. If the process is killed, the next one to need a
// scratch file removes it.
type scratchFile struct {
	*os.File
	folder *atomicfile.Folder
}

func newScratchFile() (*scratchFile, error) {
	folder, err := atomicfile.NewFolder("", "sudoku-")
	if err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(folder.Path, "scratch"))
	if err != nil {
		folder.Remove()
		return nil, err
	}
	return &scratchFile{File: file, folder: folder}, nil
}

func (f *scratchFile) discard() {
	f.Close()
	f.folder.Remove()
}
