package puzzlefile

import (
	"os"
	"path/filepath"
)

// A scratchFile is a temporary file in a private folder, which also takes the
// side files that SQLite makes.
type scratchFile struct{ *os.File }

func newScratchFile() (*scratchFile, error) {
	folder, err := os.MkdirTemp("", "sudoku-*")
	if err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(folder, "scratch"))
	if err != nil {
		os.Remove(folder)
		return nil, err
	}
	return &scratchFile{file}, nil
}

func (f *scratchFile) discard() {
	f.Close()
	_ = os.RemoveAll(filepath.Dir(f.Name()))
}
