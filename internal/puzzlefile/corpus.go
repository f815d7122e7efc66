package puzzlefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Readers read the formats that take a database library, Parquet and SQLite.
type Readers map[Format]any

// A TableReader reads the table in the file at path. It calls choose once, with
// the names of the columns. Then it yields the text of the chosen columns for
// each row, in the chosen order, in a slice that it may reuse. An error comes
// last.
type TableReader func(ctx context.Context, path string, choose Chooser) iter.Seq2[[]string, error]

// A Chooser returns the indexes of the columns that it wants.
type Chooser = func(names []string) ([]int, error)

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
	var err error
	switch read := read.(type) {
	case TableReader:
		err = s.readRows(read, path)
	case func(context.Context, string) iter.Seq2[string, error]:
		err = s.readColumn(read(s.ctx, path))
	}
	if err != nil { // the record names the file, and not its copy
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

// readRows reads the puzzle column, and the others if they are wanted.
func (s *Scanner) readRows(read TableReader, path string) error {
	var chosen []string // the names of the fields of a row; the puzzle is first
	choose := func(names []string) ([]int, error) {
		puzzles := puzzleColumns(names)
		if len(puzzles) == 0 {
			return nil, errors.New("no column is named puzzle, question, quizzes or the like")
		}
		indexes := puzzles[:1:1]
		for i := range names {
			if s.options.KeepColumns && i != indexes[0] {
				indexes = append(indexes, i)
			}
		}
		for _, i := range indexes {
			chosen = append(chosen, names[i])
		}
		return indexes, nil
	}
	for fields, err := range read(s.ctx, path, choose) {
		if err != nil || s.stopped {
			return err
		}
		f := parseField(fields[0])
		f.line, f.standsAlone, f.columns = s.count+1, true, otherColumns(chosen, fields, 0)
		s.deliver(&f)
	}
	return nil
}

// puzzleColumns returns the columns that may hold the puzzle, likeliest first.
func puzzleColumns(names []string) (columns []int) {
	rank := func(i int) int { return puzzleRank(strings.ToLower(strings.TrimSpace(names[i]))) }
	for i := range names {
		if rank(i) >= 0 {
			columns = append(columns, i)
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return rank(a) - rank(b) })
	return columns
}
