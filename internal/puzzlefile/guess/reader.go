// Package guess finds puzzles in text that follows no grammar: lists with ids
// and notes, grids with frames and labels, sheets, posts and mail. Every
// judgement of what a line is likely to be is made here, and a doubt that
// cannot be settled is a fault.
//
//	oneline.go, links.go   a whole puzzle on a line
//	row.go, spaces.go      a line as a row of a grid
//	queue.go, pieces.go    which rows make up each grid
//	join.go                nine rows as a grid
//	numbered.go            counts and indexes
//	prose.go               titles, comments and talk
package guess

import (
	"cmp"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/internal/support/humanize"
)

// MostDoubted is how many lines may wait to be found faults or prose.
const MostDoubted = 100

// A Reader remembers what the lines of one file have shown so far. Offer it each
// line as puzzles, then as a row, and then as prose, until it takes it.
type Reader struct {
	out     *notation.Sink
	queue   rowQueue
	counted *countedRun
	indexed indexedLines

	// inList is set while the last puzzle was a line of a list. Text after it
	// is likely to be a damaged puzzle.
	inList bool
	// listBlank is the last blank in the list that people also draw lines with.
	listBlank string
	// openedWithProse is set when prose came before the first puzzle.
	openedWithProse bool
	// suspects are the lines of prose since the last puzzle of a list in such a
	// file. They are faults if the list goes on, and talk if it does not.
	suspects []notation.Finding
	// sawEmptyLine is set when an empty line has come since that puzzle.
	sawEmptyLine bool
	// stateRows counts down the rows of a .sdk file's [State]: a game in
	// progress, and no second puzzle.
	stateRows int
}

// NewReader returns a reader that hands what it finds to out.
func NewReader(out *notation.Sink) *Reader {
	return &Reader{out: out, queue: rowQueue{emit: out.Add}}
}

// Settle decides about all that is pending, when something else has come.
func (r *Reader) Settle() {
	r.indexed.reject(r.out)
	r.queue.settle()
}

// Pause settles the pending rows if they are whole grids, so that a grid that is
// typed or pasted gets its answer without a further line.
func (r *Reader) Pause() {
	if r.queue.isWhole() {
		r.Settle()
	}
}

// SetInList says whether another reader's last puzzle was a line of a list.
func (r *Reader) SetInList(inList bool) { r.inList = inList }

// ContinueList reports what has come since the last puzzle of a list, now that
// the next is here.
func (r *Reader) ContinueList() {
	r.Settle()
	if r.inList && !r.sawEmptyLine {
		for _, suspect := range r.suspects {
			r.out.Fault(suspect.Line, suspect.Fault)
		}
	}
	r.inList, r.suspects, r.sawEmptyLine = true, nil, false
}

// SawEmptyLine notes a line of white space, whichever reader takes it.
func (r *Reader) SawEmptyLine() { r.sawEmptyLine = true }

// ReadComment takes a comment, which may stand between the bands of a grid.
func (r *Reader) ReadComment(number int) { r.queue.push(row{line: number, kind: borderRow}) }

// ReadPuzzles reports whether a line holds whole puzzles, sound or damaged. With
// ignoreNotes it takes the first, and looks no further.
func (r *Reader) ReadPuzzles(number int, text string, ignoreNotes bool) bool {
	found, linked := findPuzzles(text, lineOptions{emptyBlank: r.listBlank, ignoreNotes: ignoreNotes})
	if len(found) == 0 {
		return false
	}
	if found[0].Fault != nil && r.readIndexedLine(found[0].At(number), text) {
		return true
	}
	r.startCountedList()
	if !r.out.Started() && startsWithWords(text) {
		r.openedWithProse = true
	}
	r.ContinueList()
	r.inList = !linked
	r.listBlank = cmp.Or(found[0].Blank, r.listBlank)
	found[len(found)-1].InList = !linked
	for i := range found {
		found[i].Line = number
		r.out.Add(&found[i])
	}
	return true
}

// ReadRow reports whether a line is part of a grid, or stands where a puzzle of
// a list should. With sheetsOnly, the cells of a row must be fields.
func (r *Reader) ReadRow(number int, text string, sheetsOnly bool) bool {
	next := parseRow(text)
	next.line = number
	isCells := next.kind == cellRow
	switch {
	case next.kind == notARow, sheetsOnly && isCells && !next.sheet && len(next.cells) > 1:
		return false
	case isCells && r.stateRows > 0:
		r.stateRows--
		return true
	case !isCells || !r.inList:
	case next.isWhole() || next.sheet && !next.hasGiven:
		r.inList = next.doubtful
	case r.isLabel(&next), next.isLabelledHeading():
		return true
	default:
		r.Settle()
		r.out.Fault(number, NotAPuzzle(strings.TrimSpace(text)))
		return true
	}
	r.readNumbers(&next)
	r.queue.push(next)
	return true
}

// AddRow takes a row whose cells another reader has told apart.
func (r *Reader) AddRow(number int, cells []string) {
	r.queue.push(row{line: number, kind: cellRow, cells: cells, hasGiven: true, doubtful: len(cells) != 9})
}

// ReadProse passes over titles and talk, but reports text that stands where a
// puzzle of a list should. A heading is a column's name on a line of its own.
func (r *Reader) ReadProse(number int, text string, isHeading bool) {
	// A title may stand between the count of a numbered file and its first index.
	afterCount := !r.inList && !r.out.Started() && !r.queue.hasSureRow() && r.queue.numbers() != nil
	if !afterCount {
		r.Settle()
	}
	if !r.out.Started() && !isHeading {
		r.openedWithProse = true
	}
	r.stateRows = 0
	if r.out.Started() && strings.EqualFold(text, "[State]") {
		r.stateRows = 9
	}
	switch {
	case strings.ContainsRune(text, 0):
		r.out.Fault(number, notation.Faultf(notation.BadCharacter, "the line holds binary data"))
	case !r.inList || text == "" || isCaption(text):
	case !r.openedWithProse:
		r.out.Fault(number, NotAPuzzle(text))
	case len(r.suspects) < MostDoubted:
		r.suspects = append(r.suspects, notation.Finding{Line: number, Fault: NotAPuzzle(text)})
	}
}

// CheckCutOff reports a file whose last line has no end, and stops in the first
// row of a grid. That could otherwise pass for a title.
func (r *Reader) CheckCutOff(number int) {
	at := len(r.queue.rows) - 1
	if r.queue.cellRows%9 != 1 || r.queue.rows[at].line != number {
		return
	}
	last := r.queue.rows[at]
	cells := len(last.cells)
	if last.sheet || cells <= 1 || cells >= 9 || !notation.Every(strings.Join(last.cells, ""), notation.IsCell) {
		return
	}
	r.queue.settleBefore(at)
	r.out.Fault(number,
		notation.Faultf(notation.Truncated, "the file ends after %s of a row", humanize.Plural(cells, "cell")))
}

// End settles what is left, and reports whether the file gave a count.
func (r *Reader) End() (counted bool) {
	r.endCountedRun()
	return r.counted != nil
}

// NotAPuzzle is the fault of trimmed text that stands where a puzzle should.
func NotAPuzzle(text string) *notation.Fault {
	quoted := notation.Excerpt(text)
	if !notation.Every(text, notation.IsCell) {
		return notation.Faultf(notation.StrayText,
			"%s is not a puzzle: 81 cells needed, or a # before a comment", quoted)
	}
	if fault := notation.ParseWord(text).Fault; fault != nil {
		return fault
	}
	return notation.Faultf(notation.StrayText,
		"%s may be a drawn line or a puzzle: put a # before it, or write the blanks as dots", quoted)
}
