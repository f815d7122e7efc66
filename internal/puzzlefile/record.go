package puzzlefile

import (
	"fmt"
	"strconv"

	"example.com/ninefold/solver/grid"
)

// A Place is where a puzzle or a fault stands in the input.
type Place struct {
	File string
	// Line counts from 1. In a Parquet or SQLite file it is the row. It is 0
	// for the file as a whole.
	Line int
}

// String returns "file:line", or the file alone when there is no line.
func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// A Record is one finding of a [Scanner]: a puzzle, a fault, or both.
type Record struct {
	Place
	// Grid is the puzzle, if HasGrid is set.
	Grid grid.Grid
	// Marks are the puzzle's pencil marks, or nil if it came without any.
	Marks *Marks
	// Columns are the rest of its row in a table, with [Options.KeepColumns].
	Columns []Column
	// HasGrid is true for a sound puzzle, and for one whose givens clash.
	HasGrid bool
	// Fault is nil for a sound puzzle.
	Fault *Fault
	// Number is the puzzle's index in a numbered file. Elsewhere it is the
	// count of puzzles before it, damaged ones included.
	Number int
}

// Marks are what a position says beyond its digits.
type Marks struct {
	// Candidates are those of the empty cells. None clashes with a digit.
	Candidates [grid.Cells]grid.DigitSet
	// Givens are the digits that the puzzle started with. It is empty if the
	// form does not tell those from the digits that were placed since.
	Givens grid.Grid
}

// A Column is a value of a table, under the name that the file gives it.
type Column struct{ Name, Value string }

// IsPuzzle reports whether the record stands for a puzzle, sound or damaged, and
// not for a fault of the file around it.
func (r *Record) IsPuzzle() bool {
	if r.HasGrid {
		return true
	}
	cause := r.Fault.Cause
	return r.Line > 0 && cause != CountMismatch && cause != IndexMismatch && cause != StrayText
}

// A Fault says what is wrong with a part of the input. Its text is safe to
// print on a terminal, and leaves the place to the [Record].
type Fault struct {
	Cause Cause
	Text  string
	// Err is the error behind the fault, or nil.
	Err error
}

func (f *Fault) Unwrap() error { return f.Err }

func (f *Fault) Error() string { return f.Text }

func faultf(cause Cause, format string, args ...any) *Fault {
	return &Fault{Cause: cause, Text: fmt.Sprintf(format, args...)}
}

// A Cause is the stable label of a kind of fault.
type Cause string

// The causes. docs/formats.md gives an example of each.
const (
	Ambiguous          Cause = "ambiguous"
	BadCharacter       Cause = "bad-character"
	BadValue           Cause = "bad-value"
	CountMismatch      Cause = "count-mismatch"
	Duplicate          Cause = "duplicate"
	IndexMismatch      Cause = "index-mismatch"
	LeadingZeros       Cause = "leading-zeros"
	Length             Cause = "length"
	Limit              Cause = "limit"
	NoPuzzles          Cause = "no-puzzles"
	RowCount           Cause = "row-count"
	RowLength          Cause = "row-length"
	ScientificNotation Cause = "scientific-notation"
	SolutionMismatch   Cause = "solution-mismatch"
	StrayText          Cause = "stray-text"
	Syntax             Cause = "syntax"
	Truncated          Cause = "truncated"
	Unreadable         Cause = "unreadable"
	UnsupportedFormat  Cause = "unsupported-format"
	UnsupportedSize    Cause = "unsupported-size"
)
