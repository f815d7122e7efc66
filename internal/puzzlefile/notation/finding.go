// Package notation reads one puzzle from text whose form is known: 81 cells, 729
// pencil-mark slots, 81 separate values, a HoDoKu library line or a game id of
// Simon Tatham's Solo. It guesses nothing: text is a puzzle, or else a [Fault].
//
// It also holds what all the readers share: the characters of a cell, and the
// [Sink] that takes their findings.
package notation

import (
	"fmt"
	"slices"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Finding is a grid, or the reason why some text is not one.
type Finding struct {
	Line int
	Grid grid.Grid
	// Variant takes the place of Grid if the puzzle is not classic.
	Variant *puzzle.Puzzle
	Marks   *Marks
	Columns []Column
	Fault   *Fault
	// Warning says what may have been lost around a sound puzzle.
	Warning string
	// Blank is the grid's blank, if it is one of [LineBlanks].
	Blank string
	// StandsAlone is set when the file says outright that this is a puzzle, so
	// that it cannot be the solution of the one before.
	StandsAlone bool
	// InList is set when the puzzle ends a line of a list of one-line puzzles.
	InList bool
}

// Marks are what a position says beyond its digits.
type Marks struct {
	// Candidates are those of the empty cells. None clashes with a digit.
	Candidates puzzle.Candidates
	// Givens are the digits that the puzzle started with. It is empty if the
	// form does not tell those from the digits that were placed since.
	Givens puzzle.Grid
}

// CandidatesOrNil returns the candidates of a 9x9 position as the solver takes
// them: nil if there are no marks.
func (m *Marks) CandidatesOrNil() *[grid.Cells]grid.DigitSet {
	if m == nil {
		return nil
	}
	return (*[grid.Cells]grid.DigitSet)(m.Candidates[:])
}

// A Column is a value of a table, under the name that the file gives it.
type Column struct{ Name, Value string }

// Faulty returns a finding that is a fault.
func Faulty(cause Cause, format string, args ...any) Finding {
	return Finding{Fault: Faultf(cause, format, args...)}
}

// At returns the finding with its line set.
func (f Finding) At(line int) Finding {
	f.Line = line
	return f
}

// IsPuzzle reports whether the finding is a grid with an empty cell.
func (f *Finding) IsPuzzle() bool { return f.Fault == nil && !IsFull(&f.Grid) }

// IsSolution reports whether the finding is a full grid.
func (f *Finding) IsSolution() bool { return f.Fault == nil && IsFull(&f.Grid) }

// CheckSolution turns f into a fault if the solution that came with it is not
// its own. A solution that cannot be read harms no puzzle, and clashing givens
// are a fault of their own.
func (f *Finding) CheckSolution(solution *Finding) {
	if f.Fault != nil || f.Variant != nil || !solution.IsSolution() {
		return
	}
	f.StandsAlone = true
	if solution.Grid.Solves(f.Grid) || f.Grid.Check() != nil {
		return
	}
	for c, given := range f.Grid {
		if digit := solution.Grid[c]; given != 0 && given != digit {
			f.Fault = Faultf(SolutionMismatch,
				"the solution column disagrees with the givens: %v is %d in the puzzle and %d in the solution",
				grid.Cell(c), given, digit)
			return
		}
	}
	f.Fault = Faultf(SolutionMismatch, "the solution column is no solution: %v", solution.Grid.Check())
}

// setMarks gives the empty cells those of the marks that the digits allow.
func (f *Finding) setMarks(marks *[grid.Cells]grid.DigitSet, givens grid.Grid) {
	if IsFull(&f.Grid) {
		return
	}
	f.Marks = &Marks{Givens: puzzle.GridOf(givens)}
	for c := range grid.Cell(grid.Cells) {
		f.Marks.Candidates[c] = marks[c] & f.Grid.Candidates(c)
	}
}

// IsFull reports whether a grid has no empty cell. It tests eight cells at once
// first, which settles it for nearly every puzzle without a branch that is hard
// to predict.
func IsFull(g *grid.Grid) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	head := uint64(g[0]) | uint64(g[1])<<8 | uint64(g[2])<<16 | uint64(g[3])<<24 |
		uint64(g[4])<<32 | uint64(g[5])<<40 | uint64(g[6])<<48 | uint64(g[7])<<56
	return (head-ones)&tops == 0 && !slices.Contains(g[8:], 0)
}

// A Fault says what is wrong with a part of the input. Its text is safe to
// print on a terminal, and does not give the place.
type Fault struct {
	Cause Cause
	Text  string
	// Err is the error behind the fault, or nil.
	Err error
}

func (f *Fault) Error() string { return f.Text }

func (f *Fault) Unwrap() error { return f.Err }

// Faultf returns a fault with a formatted text.
func Faultf(cause Cause, format string, args ...any) *Fault {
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

// StandsForPuzzle reports whether a finding on a line, with that fault or with
// none, takes the place of a puzzle. Other faults are of the file around it.
func StandsForPuzzle(line int, fault *Fault) bool {
	if fault == nil {
		return true
	}
	return line > 0 && fault.Cause != CountMismatch && fault.Cause != IndexMismatch && fault.Cause != StrayText
}
