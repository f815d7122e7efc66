// Package puzzlefile reads the puzzle files that people have, and tells their form
// from their content. docs/reference/formats.md lists the forms.
//
// An [Input] walks the files of a command line. A bad puzzle is reported, and
// reading goes on after it. This package finds the puzzles of a file: unpack.go
// has the table of what is not text, and text.go the table of what a line may
// start. Package form reads a single puzzle, and package rows puts grids together.
package puzzlefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/puzzle"
)

// DroppedMarks is the note for a file with pencil marks that are not used.
const DroppedMarks = "pencil marks are dropped: only the digits are kept"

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
	// SkipRules hands over classic puzzles with clashing givens too, unreported.
	// The check costs several times as much as reading a line.
	SkipRules bool
	// KeepMarks says that the caller uses pencil marks. Otherwise the first of
	// each file get a note on Stderr that they are dropped.
	KeepMarks bool
	// KeepColumns fills in [Batch.Columns].
	KeepColumns bool
	// Answers, if not empty, names a column of answers, which every table must
	// have. A record then has all the columns of its row, with that one first.
	Answers string
	// Idle, if not nil, is called when the input keeps the reader waiting, once
	// all puzzles so far have been handed over. It is the moment to finish them
	// and flush the output. An error ends the walk.
	Idle func() error

	// onFault, if not nil, takes the faults and warnings in the place of Stderr.
	onFault func(Place, error)
	// textOnly refuses what unpacks or needs a file, for input that is not trusted.
	textOnly bool
	// anyEncoding takes columns that are not UTF-8, for a caller that does not store them.
	anyEncoding bool
	// depth is how many fields of tables the text stands in.
	depth  int
	mutex  sync.Mutex
	faults int
}

// AnyKind is the [Input.Kinds] that leaves nothing out, of a corpus either.
func AnyKind(puzzle.Kind) bool { return true }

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

// Batches calls use with 1 to size puzzles at a time. It returns the first error of
// use or of Idle, or the context's; a fault in the input is no error. A batch is
// short at the end of a file, before a fault, and when the input is idle.
//
// The batch is reused. To keep its slices, use must put others in their place:
// nil, or the slices of a batch that it has finished with.
func (in *Input) Batches(ctx context.Context, size int, use func(*Batch) error) error {
	return (&walk{Input: in, size: size, use: use}).run(ctx)
}

// Records calls see with every record, and reports the faults among them.
func (in *Input) Records(ctx context.Context, see func(*Record) error) error {
	return (&walk{Input: in, see: see}).run(ctx)
}

// A walk is one pass over an input. It hands the records to see, or else the
// puzzles to use.
type walk struct {
	*Input
	see    func(*Record) error
	use    func(*Batch) error
	size   int
	batch  Batch
	ctx    context.Context
	cancel context.CancelFunc
	err    error
}

func (w *walk) run(ctx context.Context) error {
	w.ctx, w.cancel = context.WithCancel(ctx)
	defer w.cancel()
	w.batch.reset(w.size)
	for _, s := range w.streams(ctx) {
		if w.ctx.Err() == nil {
			newReader(w, s.name).read(s)
			w.flush()
		}
	}
	return cmp.Or(w.err, w.ctx.Err())
}

// hand passes a record on, unless it is of a kind that is left out.
func (r *reader) hand(record *Record) {
	if record.HasGrid && r.kinds != nil && !r.kinds(record.Puzzle.Kind()) {
		r.leftOut++
		return
	}
	if record.Fault == nil && !r.Variants && !record.Puzzle.IsClassic() {
		record.HasGrid, record.Fault = false, form.Faultf(form.UnsupportedRule,
			"the puzzle is of the kind %v, and only classic ones are taken here", record.Puzzle.Kind())
	}
	b := &r.batch
	if record.Fault != nil || b.File != record.File || record.Puzzle.IsClassic() != (b.Variants == nil) {
		r.flush()
	}
	switch {
	case r.err != nil:
		return
	case record.Fault != nil:
		r.Report(record.Place, record.Fault)
	case record.Warning != "" && r.onFault != nil:
		r.onFault(record.Place, errors.New(record.Warning))
	case record.Warning != "":
		r.Note(record.Place, record.Warning)
	case record.Marks != nil && !r.KeepMarks && !r.notedMarks:
		r.notedMarks = true
		r.Note(record.Place, DroppedMarks)
	}
	if r.see != nil {
		r.fail(r.see(record))
	} else if record.Fault == nil {
		b.add(record)
		if b.Len() == r.size {
			r.flush()
		}
	}
}

// noteLeftOut counts the puzzles of other kinds. It is a fault if there were no more.
func (r *reader) noteLeftOut() {
	text := humanize.Plural(r.leftOut, "puzzle") + " of other kinds left out: --kind chooses them, or --kind any"
	if r.leftOut > 0 && r.leftOut == r.puzzles {
		r.Report(Place{File: r.file}, errors.New(text))
	} else if r.leftOut > 0 {
		r.Note(Place{File: r.file}, text)
	}
}

func (w *walk) flush() {
	if w.batch.Len() > 0 && w.ctx.Err() == nil {
		file := w.batch.File
		w.fail(w.use(&w.batch))
		w.batch.File = file
	}
	w.batch.reset(w.size)
}

// fail keeps an error, and ends any wait for input.
func (w *walk) fail(err error) {
	if err != nil && w.err == nil {
		w.err = err
		w.cancel()
	}
}

// ReadText returns the first records of an untrusted text, at most limit of them
// and at least one. It unpacks no archive, and writes nothing to the disk.
func ReadText(ctx context.Context, r io.Reader, limit int) ([]Record, error) {
	return readText(ctx, &Input{Stdin: r}, limit)
}

var errEnough = errors.New("enough records")

func readText(ctx context.Context, in *Input, limit int) (records []Record, err error) {
	in.textOnly, in.Variants, in.KeepMarks, in.onFault = true, true, true, func(Place, error) {}
	err = in.Records(ctx, func(r *Record) error {
		records = append(records, *r)
		if len(records) == limit {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return records, err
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
