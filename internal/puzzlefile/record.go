package puzzlefile

import (
	"strconv"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/printable"
)

type (
	// A Fault says what is wrong with a part of the input.
	Fault = form.Fault
	// Marks are the candidates of a position, and its givens if they are known.
	Marks = form.Marks
	// A Column is a value of a table, under the name that the file gives it.
	Column = form.Column
)

// A Place is where a puzzle or a fault stands in the input.
type Place struct {
	File string
	// Line counts from 1. In a file that has rows and no lines, it is the row. It
	// is 0 for the file as a whole.
	Line int
}

// String returns "file:line", or the file alone when there is no line. Control
// characters are spelled out, so that a name cannot break a message in two.
func (p Place) String() string {
	if p.Line == 0 {
		return printable.String(p.File)
	}
	return printable.String(p.File) + ":" + strconv.Itoa(p.Line)
}

// A Record is a puzzle, a fault, or both.
type Record struct {
	Place
	form.Finding
	// HasGrid is true for a sound puzzle, and for one whose givens clash.
	HasGrid bool
	// Columns are the rest of its row in a table, with [Input.KeepColumns].
	Columns []Column
	// Warning says what may have been lost around a sound puzzle.
	Warning string
	// Number is the puzzle's index in a numbered file. Elsewhere it is the
	// count of puzzles before it, damaged ones included.
	Number int

	// stated are the rules on lines of their own around it, which it has yet to get.
	stated []Column
	// cells is its text, if a map of regions may follow it.
	cells string
}

func recordAt(line int, f form.Finding) *Record { return &Record{Place: Place{Line: line}, Finding: f} }

// IsPuzzle reports whether the record stands for a puzzle, sound or damaged, and
// not for a fault of the file around it.
func (r *Record) IsPuzzle() bool {
	return r.Fault == nil || r.Line > 0 &&
		r.Fault.Cause != form.CountMismatch && r.Fault.Cause != form.IndexMismatch && r.Fault.Cause != form.StrayText
}
