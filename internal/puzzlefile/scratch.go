package puzzlefile

import "os"

// A scratchFile is a temporary file that only its owner can read.
type scratchFile struct{ *os.File }

func newScratchFile() (*scratchFile, error) {
	file, err := os.CreateTemp("", "sudoku-*")
	if err != nil {
		return nil, err
	}
	return &scratchFile{file}, nil
}

func (f *scratchFile) discard() {
	f.Close()
	os.Remove(f.Name())
}
