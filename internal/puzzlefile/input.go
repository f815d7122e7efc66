package puzzlefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// droppedMarks is the note for a file with pencil marks that the caller does not use.
const droppedMarks = "pencil marks are dropped: only the digits are kept"

// An Input is the files of a command line. It hands over their puzzles in
// order, and reports their faults as "file:line: cause". A file that cannot be
// opened is one more fault.
type Input struct {
	// Files are the names to read. None, or "-", is Stdin. A folder stands for
	// the data files in it, and a puzzle that names no file for itself.
	Files   []string
	Stdin   io.Reader
	Stderr  io.Writer
	Format  Format
	Readers Readers
	// Variants says that the caller takes every kind of puzzle. Otherwise one that
	// is not classic is a fault.
	Variants bool
	// Kinds, if not nil, chooses the kinds to read. Otherwise those are all, except
	// that a corpus gives only its classic puzzles. A note counts the rest.
	Kinds func(puzzle.Kind) bool
	// SkipRules hands over puzzles with clashing givens too, unreported.
	SkipRules bool
	// KeepMarks says that the caller uses pencil marks. Otherwise the first of
	// each file get a note on Stderr that they are dropped.
	KeepMarks bool
	// KeepColumns fills in [Batch.Columns].
	KeepColumns bool
	// Idle, if not nil, is called when the input keeps the reader waiting, once
	// all puzzles so far have been handed over. It is the moment to finish them
	// and flush the output. An error ends the walk.
	Idle func() error

	// onFault, if not nil, takes the faults and warnings in the place of Stderr.
	onFault func(Place, error)
	mutex   sync.Mutex
	faults  int
}

// Report prints a fault and counts it. It is safe for concurrent use.
func (in *Input) Report(place Place, fault error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.faults++
	if in.onFault != nil {
		in.onFault(place, fault)
	} else {
		fmt.Fprintf(in.Stderr, "%v: %v\n", place, fault)
	}
}

// Note prints a remark that is no fault. It is safe for concurrent use.
func (in *Input) Note(place Place, text string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	fmt.Fprintf(in.Stderr, "%v: %s\n", place, text)
}

// Faults returns how many faults have been reported.
func (in *Input) Faults() int {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.faults
}

// Each calls use with every puzzle. It returns the first error of use or of
// Idle, or the context's; a fault in the input is no error.
func (in *Input) Each(ctx context.Context, use func(Place, grid.Grid) error) error {
	return in.Batches(ctx, 1, func(b *Batch) error { return use(b.Place(0), b.Grids[0]) })
}

// Batches is like Each, but hands over 1 to size puzzles at a time. A batch is
// short at the end of a file, before a fault, and when the input is idle.
//
// The batch is reused. To keep its slices, use must put others in their place:
// nil, or the slices of a batch that it has finished with.
func (in *Input) Batches(ctx context.Context, size int, use func(*Batch) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	w := walk{Input: in, size: size, use: use, cancel: cancel}
	options := in.options()
	options.Idle = w.idle
	err := in.scanFiles(ctx, options, w.read)
	return cmp.Or(w.err, err)
}

// Records calls see with every record, and reports the faults among them.
func (in *Input) Records(ctx context.Context, see func(*Record)) error {
	return in.scanFiles(ctx, in.options(), func(s *Scanner) {
		for s.Scan() {
			if s.record.Fault != nil {
				in.Report(s.record.Place, s.record.Fault)
			}
			in.warn(&s.record)
			see(&s.record)
		}
	})
}

func (in *Input) options() Options {
	return Options{Format: in.Format, Readers: in.Readers, SkipRules: in.SkipRules, KeepColumns: in.KeepColumns}
}

func (in *Input) scanFiles(ctx context.Context, options Options, read func(*Scanner)) error {
	return in.eachStream(ctx, func(r io.Reader, name string) {
		s := NewScanner(ctx, r, name, options)
		defer s.Close()
		read(s)
	})
}

// warn prints a record's warning, if it has one.
func (in *Input) warn(record *Record) {
	switch {
	case record.Warning == "":
	case in.onFault != nil:
		in.onFault(record.Place, errors.New(record.Warning))
	default:
		in.Note(record.Place, record.Warning)
	}
}

// A walk is one call of Batches.
type walk struct {
	*Input
	size   int
	use    func(*Batch) error
	cancel context.CancelFunc
	batch  Batch
	err    error
	// noted is set once the file's marks have been said to be dropped.
	noted bool
}

func (w *walk) read(s *Scanner) {
	w.noted = false
	w.batch.File = s.record.File
	w.empty()
	for b := &w.batch; w.err == nil; {
		if len(b.Grids) == w.size {
			w.flush()
			continue
		}
		if n, line := s.Fill(b.Grids[len(b.Grids):w.size]); n > 0 {
			b.extend(n, line)
			continue
		}
		if !s.Scan() {
			break
		}
		w.add(s.Record())
	}
	if s.Err() == nil {
		w.flush()
	}
}

// AnyKind is the [Input.Kinds] that leaves nothing out, of a corpus either.
func AnyKind(puzzle.Kind) bool { return true }

func notClassic(kind puzzle.Kind) *Fault {
	return notation.Faultf(notation.UnsupportedFormat, "the puzzle is of the kind %v, and only classic ones are taken here", kind)
}

func (w *walk) add(record *Record) {
	if record.Fault == nil && !record.Puzzle.IsClassic() {
		w.flush()
		defer w.flush()
		if !w.Variants {
			record.Fault = notClassic(record.Puzzle.Kind())
		}
	}
	if record.Fault != nil {
		w.flush()
		if w.err == nil {
			w.Report(record.Place, record.Fault)
		}
		return
	}
	w.warn(record)
	if record.Marks != nil && !w.KeepMarks && !w.noted {
		w.noted = true
		w.Note(record.Place, droppedMarks)
	}
	w.batch.add(record)
}

func (w *walk) flush() {
	if w.batch.Len() > 0 && w.err == nil {
		file := w.batch.File
		w.fail(w.use(&w.batch))
		w.batch.File = file
		w.empty()
	}
}

func (w *walk) empty() {
	b := &w.batch
	if cap(b.Grids) < w.size || cap(b.Lines) < w.size {
		b.Grids, b.Lines = make([]grid.Grid, w.size), make([]int, w.size)
	}
	b.Grids, b.Variants, b.Lines, b.extras = b.Grids[:0], nil, b.Lines[:0], nil
}

func (w *walk) idle() {
	w.flush()
	if w.Idle != nil && w.err == nil {
		w.fail(w.Idle())
	}
}

// fail keeps an error, and ends any wait for input.
func (w *walk) fail(err error) {
	if err != nil {
		w.err = err
		w.cancel()
	}
}
