// Package puzzlefile reads the puzzle files that people have, and tells their
// format from their content. docs/formats.md lists the forms.
//
// A [Scanner] reads one stream. A bad puzzle is a [Record] like any other, and
// reading goes on after it. An [Input] walks the files of a command line, and
// reports their faults.
package puzzlefile

import (
	"context"
	"errors"
	"io"
	"iter"

	"example.com/ninefold/solver/grid"
)

// Limits on the input. Passing one is a fault with the cause [Limit].
const (
	// MaxLine is the most bytes in a line, a CSV record, a JSON string or an XML tag.
	MaxLine = 1 << 20
	// MaxDepth is the deepest nesting of JSON values or XML elements.
	MaxDepth = 32
)

// Options say how to read. The zero value reads every form and checks the rules.
type Options struct {
	Readers Readers
	Format  Format
	// TextOnly refuses gzip, Parquet and SQLite, so that untrusted input can
	// neither grow nor reach the disk.
	TextOnly bool
	// SkipRules leaves clashing givens for the caller to find with
	// [grid.Grid.Check], which costs several times as much as reading a line.
	SkipRules bool
	// KeepColumns fills in [Record.Columns].
	KeepColumns bool
	// Idle, if not nil, is called during Scan when the input keeps it waiting.
	// It is the moment to answer the puzzles so far. It must not use the Scanner.
	Idle func()
}

// A Scanner reads the records of one stream, in constant memory.
type Scanner struct {
	options Options
	ctx     context.Context
	cancel  context.CancelFunc

	// The readers run as a coroutine, which yields each record.
	resume  func() (struct{}, bool)
	stop    func()
	yield   func(struct{}) bool
	stopped bool

	in     *buffer
	record Record
	err    error
	found  bool // some record has been yielded
	count  int  // the puzzles so far, damaged ones included
	// renumbered is what the indexes of a numbered file add to count.
	renumbered int

	// previous is the last puzzle, while its solution may still follow.
	previous    grid.Grid
	hasPrevious bool
	// plain is set while the coroutine rests just after a one-line puzzle, so
	// that more such lines can be taken from under it.
	plain bool
	// stalled, if not nil, is called when the input has been silent for longWait.
	stalled func()
}

// NewScanner returns a scanner of r, whose records carry the given file name.
// When ctx ends, so does a wait for input. The caller must call Close.
func NewScanner(ctx context.Context, r io.Reader, name string, options Options) *Scanner {
	s := &Scanner{options: options}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.record.File = name
	s.resume, s.stop = iter.Pull(func(yield func(struct{}) bool) {
		s.yield = yield
		s.read(r)
	})
	return s
}

// Scan moves to the next record, and reports whether there is one. A stream
// without puzzles, or one that cannot be read, gives a fault.
func (s *Scanner) Scan() bool {
	if s.takePlainLine(&s.record.Grid) {
		s.record.Line, s.record.Number = s.in.line-1, s.count-1+s.renumbered
		s.record.HasGrid, s.record.Fault = true, nil
		s.record.Marks, s.record.Columns = nil, nil
		s.previous, s.hasPrevious = s.record.Grid, true
		return true
	}
	_, ok := s.resume()
	return ok
}

// Record returns the record that Scan moved to. The next Scan overwrites it.
func (s *Scanner) Record() *Record { return &s.record }

// Err returns the context's error if that is what ended the scan, and
// otherwise nil: all that is wrong with the input comes as records.
func (s *Scanner) Err() error { return s.err }

// Close releases the scanner and its temporary file. It does not close the stream.
func (s *Scanner) Close() {
	s.plain = false
	s.cancel()
	s.stop()
}

func (s *Scanner) read(r io.Reader) {
	s.in = newBuffer(newSource(s.ctx, r, s.waiting))
	empty := s.readStream(r)
	switch err := s.in.err; {
	case s.ctx.Err() != nil:
		s.err = s.ctx.Err()
	case err != nil && !errors.Is(err, io.EOF):
		s.fault(0, unreadable(err))
	case s.found:
	case empty:
		s.fault(0, &Fault{Cause: NoPuzzles, Text: "the file is empty: no puzzles found", Err: errEmpty})
	case s.options.Format != Auto:
		s.fault(0, faultf(NoPuzzles, "no puzzles found in the format %s", s.options.Format))
	default:
		s.fault(0, faultf(NoPuzzles, "no puzzles found"))
	}
}

func (s *Scanner) waiting(long bool) {
	if long && s.stalled != nil {
		s.stalled()
	}
	if s.options.Idle != nil && !s.stopped {
		s.options.Idle()
	}
}

// puzzle yields a grid, unless it is the solution of the puzzle before it.
func (s *Scanner) puzzle(f *finding) {
	g := &f.grid
	full := isFull(g)
	if full && s.hasPrevious && g.Solves(s.previous) {
		s.hasPrevious = false
		return
	}
	s.previous, s.hasPrevious = *g, !full
	var fault *Fault
	if !s.options.SkipRules {
		if err := g.Check(); err != nil {
			fault = &Fault{Cause: Duplicate, Text: err.Error()}
		}
	}
	s.record.Grid, s.record.Marks, s.record.Columns = *g, f.marks, f.columns
	s.emit(f.line, true, fault)
}

// fault yields a record without a grid.
func (s *Scanner) fault(line int, fault *Fault) {
	s.record.Grid, s.record.Marks, s.record.Columns = grid.Grid{}, nil, nil
	s.emit(line, false, fault)
}

func (s *Scanner) emit(line int, hasGrid bool, fault *Fault) {
	// Input that was interrupted only seems to end, and may end anywhere.
	if s.stopped || s.ctx.Err() != nil {
		s.stopped = true
		return
	}
	s.found = true
	s.record.Line, s.record.Number = line, s.count+s.renumbered
	s.record.HasGrid, s.record.Fault = hasGrid, fault
	if s.record.IsPuzzle() {
		s.count++
	}
	s.stopped = !s.yield(struct{}{})
}

// ReadText returns the first records of an untrusted text, at most limit of
// them and at least one. It reads with [Options.TextOnly].
func ReadText(ctx context.Context, r io.Reader, limit int) ([]Record, error) {
	s := NewScanner(ctx, r, "", Options{TextOnly: true})
	defer s.Close()
	var records []Record
	for len(records) < limit && s.Scan() {
		records = append(records, *s.Record())
	}
	return records, s.Err()
}
