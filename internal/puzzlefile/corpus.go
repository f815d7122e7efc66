package puzzlefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Readers read the formats that take a database library, Parquet and SQLite.
// Each yields the puzzle column of the file at path, and an error last.
type Readers map[Format]func(ctx context.Context, path string) iter.Seq2[string, error]

// maxSpooled bounds the temporary copy of a corpus that comes gzipped or
// through a pipe. Both formats need a file to seek in.
const maxSpooled = 16 << 30

var errTooBigToSpool = fmt.Errorf("the limit for a gzipped or piped corpus is %d GiB: name the unpacked file", maxSpooled>>30)

// readCorpus reads the puzzle column of a Parquet or SQLite file. The original
// is the scanner's stream, or nil if that was compressed.
func (s *Scanner) readCorpus(format Format, original io.Reader) {
	read := s.options.Readers[format]
	if read == nil {
		s.fault(0, faultf(Unreadable, "a %v file cannot be read here", format))
		return
	}
	path, ok := pathOf(original)
	if !ok {
		scratch, err := newScratchFile()
		if err != nil {
			s.fault(0, faultf(Unreadable, "no temporary file for the corpus: %v", err))
			return
		}
		defer scratch.discard()
		if err := spool(scratch, s.in); err != nil {
			s.fault(0, unreadable(err))
			s.stopped = true
			return
		}
		path = scratch.Name()
	}
	if err := s.readColumn(read(s.ctx, path)); err != nil { // the record names the file, and not its copy
		message := strings.ReplaceAll(strings.TrimPrefix(err.Error(), path+": "), path, s.record.File)
		s.fault(0, unreadable(errors.New(message)))
	}
}

// pathOf returns the path of a stream that is a regular file.
func pathOf(r io.Reader) (string, bool) {
	file, ok := r.(*os.File)
	if !ok {
		return "", false
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	path, err := filepath.EvalSymlinks(file.Name())
	if err != nil {
		return "", false
	}
	named, err := os.Stat(path)
	return path, err == nil && os.SameFile(info, named) && !strings.HasPrefix(path, "/dev/fd/")
}

func spool(to io.Writer, from io.Reader) error {
	n, err := io.Copy(to, io.LimitReader(from, maxSpooled+1))
	if n > maxSpooled {
		return errTooBigToSpool
	}
	return err
}

func (s *Scanner) readColumn(puzzles iter.Seq2[string, error]) error {
	for text, err := range puzzles {
		if err != nil || s.stopped {
			return err
		}
		f := parseField(text)
		f.line, f.standsAlone = s.count+1, true
		s.deliver(&f)
	}
	return nil
}
