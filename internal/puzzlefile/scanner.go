// Package puzzlefile reads the puzzle files that people have, and tells their
// format from their content. docs/formats.md lists the forms.
//
// A [Scanner] reads one stream. A bad puzzle is a [Record] like any other, and
// reading goes on after it. An [Input] walks the files of a command line, and
// reports their faults.
//
// This package reads what has a grammar: archives and encodings, plain lines,
// CSV with a header, JSON, XML, and through [Readers] Parquet and SQLite.
// Package notation reads a single puzzle just as strictly. All other text goes
// to package guess.
package puzzlefile

import (
	"context"
	"errors"
	"io"
	"iter"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Limits on the input. Passing one is a fault with the cause [notation.Limit].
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
	// TextOnly refuses gzip, zip, Parquet and SQLite, so that untrusted input
	// can neither grow nor reach the disk.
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

	in      *buffer
	out     notation.Sink
	record  Record
	records int // yielded by the coroutine
	err     error

	// inList is set while the coroutine rests just after a one-line puzzle, so
	// that plain lines can be taken from under it.
	inList bool
	// underHeader is set once lines may be the records of a table.
	underHeader bool
	// paused, if not nil, is called when the input has been silent for longWait.
	paused func()
}

// NewScanner returns a scanner of r, whose records carry the given file name.
// When ctx ends, so does a wait for input. The caller must call Close.
func NewScanner(ctx context.Context, r io.Reader, name string, options Options) *Scanner {
	s := &Scanner{options: options}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.out = notation.Sink{Emit: s.emit, SkipRules: options.SkipRules}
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
	var plain [1]grid.Grid
	if n, line := s.Fill(plain[:]); n == 1 {
		place := Place{File: s.record.File, Line: line}
		s.record = Record{Place: place, Puzzle: puzzle.Of(plain[0]), HasGrid: true, Number: s.out.Next() - 1}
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

// Close releases the scanner and its temporary files. It does not close the stream.
func (s *Scanner) Close() {
	s.inList = false
	s.cancel()
	s.stop()
}

// errEmpty is behind the fault of a file with nothing in it.
var errEmpty = errors.New("empty file")

func (s *Scanner) read(r io.Reader) {
	inside := newContent(s.ctx, r, s.waiting)
	defer inside.close()
	fault := inside.unpack(s.options)
	switch {
	case fault != nil:
	case inside.path != "":
		fault = inside.readTable(s.ctx, s.options.Readers, s.record.File, s.readRows)
	default:
		s.in = inside.in
		newTextReader(s).read()
		fault = inside.failure()
	}
	switch {
	case s.ctx.Err() != nil:
	case fault != nil:
		s.out.Fault(0, fault)
	case s.out.Started():
	case s.options.Format != Auto:
		s.out.Fault(0, notation.Faultf(notation.NoPuzzles, "no puzzles found in the format %s", s.options.Format))
	default:
		s.out.Fault(0, notation.Faultf(notation.NoPuzzles, "no puzzles found"))
	}
	s.err = s.ctx.Err()
}

func (s *Scanner) waiting(long bool) {
	if long && s.paused != nil {
		s.paused()
	}
	if s.options.Idle != nil && !s.stopped {
		s.options.Idle()
	}
}

// emit yields a finding as the next record.
func (s *Scanner) emit(f *notation.Finding, number int) {
	// Input that was interrupted only seems to end, and may end anywhere.
	if s.stopped || s.ctx.Err() != nil {
		s.stopped = true
		return
	}
	s.records++
	r := &s.record
	r.Line, r.Number, r.Fault, r.Warning = f.Line, number, f.Fault, f.Warning
	r.Puzzle, r.Marks, r.Columns = puzzle.Of(f.Grid), f.Marks, f.Columns
	if f.Variant != nil {
		r.Puzzle = *f.Variant
	}
	r.HasGrid = f.Fault == nil || f.Fault.Cause == notation.Duplicate
	s.inList = f.InList && !s.underHeader
	s.stopped = !s.yield(struct{}{})
	s.inList = false
}

// abandon reports a fault past which the reader cannot find its way.
func (s *Scanner) abandon(line int, fault *Fault) {
	s.out.Fault(line, notation.Faultf(fault.Cause, "%s; the rest of the file is not read", fault.Text))
	s.stopped = true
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

// Parse reads a text that holds one sound puzzle or position, in any form.
func Parse(text string) (Record, error) {
	records, err := ReadText(context.Background(), strings.NewReader(text), 2)
	switch {
	case err != nil:
		return Record{}, err
	case records[0].Fault != nil:
		return Record{}, records[0].Fault
	case len(records) > 1:
		return Record{}, errors.New("this is more than one puzzle")
	}
	return records[0], nil
}
