package guess

import (
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// A countedRun is puzzles that follow their count, as in a numbered
// puzzles.txt. People edit the count by hand, so it is checked, never obeyed.
type countedRun struct {
	line, count int
	before      int // the puzzles that came before the run
	// indexed is set when an index comes before each puzzle.
	indexed bool
}

// numbers returns the rows of the lone numbers that end the queue, at most two.
func (q *rowQueue) numbers() (at []int) {
	for i := len(q.rows) - 1; i >= 0 && len(at) < 2; i-- {
		if r := &q.rows[i]; r.number != "" {
			at = slices.Insert(at, 0, i)
		} else if !isGap(r) {
			break
		}
	}
	return at
}

func (r *row) value() int {
	n, _ := strconv.Atoi(r.number) // too many digits give the greatest int
	return n
}

// readNumbers looks for a count and an index before what may be the first row
// of a grid. Until then they could have been rows of a sheet, or titles.
func (r *Reader) readNumbers(first *row) {
	const longestIndex = 5 // a longer number out of turn is a row that lost a cell
	if first.kind != cellRow || first.number != "" || first.sheet && len(first.cells) < 9 {
		return
	}
	at := r.queue.numbers()
	if len(at) == 0 {
		return
	}
	if len(at) == 1 && r.queue.cellRows == 2 && !r.out.Started() {
		at = r.withOddCount(at[0])
	}
	countAt, indexAt := at[0], at[len(at)-1]
	count, index := r.queue.rows[countAt], r.queue.rows[indexAt]
	inRun := r.counted != nil && r.counted.indexed
	isFirstIndex := index.value() == 0 || index.value() == 1 && !inRun
	isSparseSheet := first.sheet && slices.Contains(first.cells, "")
	followsPendingGrid := index.value() == r.out.Next()+1 && r.queue.cellRows > 9
	switch {
	case len(at) == 2 && isFirstIndex && !isSparseSheet:
		r.queue.settleBefore(countAt)
		r.endCountedRun()
		r.counted = &countedRun{line: count.line, count: count.value(), before: r.out.Puzzles(), indexed: true}
	case inRun && (len(index.number) <= longestIndex || followsPendingGrid):
		r.queue.settleBefore(indexAt)
		if next := r.out.Next(); index.value() != next {
			r.out.Fault(index.line,
				notation.Faultf(notation.IndexMismatch, "index %d found, %d expected", index.value(), next))
		}
	default:
		return
	}
	r.out.Renumber(index.value())
}

// withOddCount returns the rows of a count and its index, where the count is so
// wrong that it looked like something else. Otherwise it returns the index alone.
func (r *Reader) withOddCount(indexAt int) []int {
	rows := r.queue.rows
	countAt := slices.IndexFunc(rows, func(r row) bool { return r.kind == cellRow })
	text := strings.Join(rows[countAt].cells, "")
	if rows[indexAt].number != "0" || !notation.Every(strings.TrimPrefix(text, "-"), notation.IsDigit) {
		return []int{indexAt}
	}
	rows[countAt].number = text
	return []int{countAt, indexAt}
}

// startCountedList looks for a count before the first puzzle of a list.
func (r *Reader) startCountedList() {
	if r.out.Started() || r.queue.cellRows == 0 {
		return
	}
	// A 0 or a 1 is more likely the label of the first puzzle.
	at := r.queue.numbers()
	if at != nil && r.queue.rows[at[0]].value() > 1 && !r.queue.hasSureRow() {
		count := r.queue.rows[at[0]]
		r.counted = &countedRun{line: count.line, count: count.value()}
		r.queue.settleBefore(at[0])
	}
}

// isLabel reports whether a row numbers the next puzzle of a list.
func (r *Reader) isLabel(label *row) bool {
	before := r.out.Puzzles()
	return label.number != "" && (label.value() == before || label.value() == before+1)
}

func (r *Reader) endCountedRun() {
	r.Settle()
	run := r.counted
	if run == nil {
		return
	}
	if held := r.out.Puzzles() - run.before; held != run.count {
		r.out.Fault(run.line, notation.Faultf(notation.CountMismatch,
			"header says %s, file holds %d", humanize.Plural(run.count, "puzzle"), held))
	}
}

// indexedLines is what is known of lines with an index and 81 separate cells, in
// a file without a header. If its index is one digit, such a line could be a puzzle
// with a cell too many, so the first waits until the next has counted on from it.
type indexedLines struct {
	confirmed bool
	first     *indexedLine
}

type indexedLine struct {
	index uint64
	// The line is one or the other.
	puzzle, fault notation.Finding
}

// reject reports the line that is waiting, if there is one, as damaged.
func (l *indexedLines) reject(out *notation.Sink) {
	if first := l.first; first != nil {
		l.first = nil
		out.Add(&first.fault)
	}
}

// readIndexedLine reports whether a line, which is faulty as it stands, is an
// index and a puzzle or may prove to be.
func (r *Reader) readIndexedLine(fault notation.Finding, text string) bool {
	values := spreadValues(text, strings.FieldsFunc(text, partsCells), 1+grid.Cells)
	if len(values) != 1+grid.Cells {
		return false
	}
	puzzle, _ := notation.ParseValues((*[grid.Cells]string)(values[1:]))
	puzzle.Line = fault.Line
	index, err := strconv.ParseUint(values[0], 10, 0)
	// An id such as "417" or "p2" cannot be a cell, unless the cells are pencil marks.
	isID := len(values[0]) > 1 && notation.IsWordByte(rune(values[0][0]))
	isSure := isID && puzzle.IsPuzzle() && puzzle.Marks == nil
	if err != nil && !isSure {
		return false
	}
	if first := r.indexed.first; first != nil && err == nil && index == first.index+1 {
		r.indexed = indexedLines{confirmed: true}
		r.out.Add(&first.puzzle)
	}
	r.ContinueList()
	if r.indexed.confirmed || isSure {
		r.out.Add(&puzzle)
	} else {
		r.indexed.first = &indexedLine{index: index, puzzle: puzzle, fault: fault}
	}
	return true
}
