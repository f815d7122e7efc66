package puzzlefile

import (
	"strconv"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/internal/support/printable"
	"example.com/ninefold/solver/puzzle"
)

type (
	// A Fault says what is wrong with a part of the input.
	Fault = notation.Fault
	// Marks are the candidates of a position, and its givens if they are known.
	Marks = notation.Marks
	// A Column is a value of a table, under the name that the file gives it.
	Column = notation.Column
)

// Unreadable is the cause of a fault of the system or of a library.
const Unreadable = notation.Unreadable

// A Place is where a puzzle or a fault stands in the input.
type Place struct {
	File string
	// Line counts from 1. In a Parquet or SQLite file it is the row. It is 0
	// for the file as a whole.
	Line int
}

// String returns "file:line", or the file alone when there is no line. Control
// characters are spelled out, so that a name cannot break a message in two.
func (p Place) String() string {
	file := printable.String(p.File)
	if p.Line == 0 {
		return file
	}
	return file + ":" + strconv.Itoa(p.Line)
}

// A Record is one finding of a [Scanner]: a puzzle, a fault, or both.
type Record struct {
	Place
	// Puzzle is the rules and the digits, if HasGrid is set.
	Puzzle puzzle.Puzzle
	// HasGrid is true for a sound puzzle, and for one whose givens clash.
	HasGrid bool
	// Marks are the puzzle's pencil marks, or nil if it came without any.
	Marks *Marks
	// Columns are the rest of its row in a table, with [Options.KeepColumns].
	Columns []Column
	// Fault is nil for a sound puzzle.
	Fault *Fault
	// Warning says what may have been lost around a sound puzzle.
	Warning string
	// Number is the puzzle's index in a numbered file. Elsewhere it is the
	// count of puzzles before it, damaged ones included.
	Number int
}

// IsPuzzle reports whether the record stands for a puzzle, sound or damaged, and
// not for a fault of the file around it.
func (r *Record) IsPuzzle() bool { return notation.StandsForPuzzle(r.Line, r.Fault) }
