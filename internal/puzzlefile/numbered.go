package puzzlefile

import (
	"slices"
	"strconv"
	"strings"
)

// A countedRun is puzzles that follow their count, as in a numbered
// puzzles.txt. People edit the count by hand, so it is checked, never obeyed.
type countedRun struct {
	line, count int
	before      int // the scanner's count when the run began
	// indexed is set when an index comes before each puzzle.
	indexed bool
}

// numbers returns the rows of the lone numbers on top of the stack, at most two.
func (s *stack) numbers() (at []int) {
	for i := len(s.rows) - 1; i >= 0 && len(at) < 2; i-- {
		if r := &s.rows[i]; r.number != "" {
			at = slices.Insert(at, 0, i)
		} else if !isGap(r) {
			break
		}
	}
	return at
}

// settleBefore drops a row and all after it, and reads the rest.
func (s *stack) settleBefore(at int) {
	s.rows = s.rows[:at]
	s.cellRows = at - countFunc(s.rows, isGap)
	s.settle()
}

func (r *row) value() int {
	n, _ := strconv.Atoi(r.number) // too many digits give the greatest int
	return n
}

// readNumbers looks for a count and an index before what may be the first row
// of a grid. Until then they could have been rows of a sheet, or titles.
func (t *textReader) readNumbers(first *row) {
	const longestIndex = 5 // a longer number out of turn is a row that lost a cell
	if first.kind != cellRow || first.number != "" || first.sheet && len(first.cells) < 9 {
		return
	}
	at := t.stack.numbers()
	if len(at) == 0 {
		return
	}
	if len(at) == 1 && t.stack.cellRows == 2 && !t.found {
		// A count may be so wrong that it looks like something else.
		i := slices.IndexFunc(t.stack.rows, func(r row) bool { return r.kind == cellRow })
		if text := strings.Join(t.stack.rows[i].cells, ""); every(strings.TrimPrefix(text, "-"), isDigit) && t.stack.rows[at[0]].number == "0" {
			t.stack.rows[i].number, at = text, []int{i, at[0]}
		}
	}
	count, index := t.stack.rows[at[0]], t.stack.rows[at[len(at)-1]]
	indexed := t.counted != nil && t.counted.indexed
	switch {
	case len(at) == 2 && (index.value() == 0 || index.value() == 1 && !indexed) && (!first.sheet || !slices.Contains(first.cells, "")):
		t.stack.settleBefore(at[0])
		t.endCountedRun()
		t.counted = &countedRun{line: count.line, count: count.value(), before: t.count, indexed: true}
	case indexed && (len(index.number) <= longestIndex || index.value() == t.count+t.renumbered+1 && t.stack.cellRows > 9):
		t.stack.settleBefore(at[len(at)-1])
		if next := t.count + t.renumbered; index.value() != next {
			t.fault(index.line, faultf(IndexMismatch, "index %d found, %d expected", index.value(), next))
		}
	default:
		return
	}
	t.renumbered, t.hasPrevious = index.value()-t.count, false // what has an index is no solution
}

// startCountedList looks for a count before the first puzzle of a list.
func (t *textReader) startCountedList() {
	if t.found || t.stack.cellRows == 0 {
		return
	}
	// A 0 or a 1 is more likely the label of the first puzzle.
	if at := t.stack.numbers(); at != nil && t.stack.rows[at[0]].value() > 1 && !t.stack.hasSureRow() {
		count := t.stack.rows[at[0]]
		t.counted = &countedRun{line: count.line, count: count.value()}
		t.stack.settleBefore(at[0])
	}
}

// isLabel reports whether a row numbers the next puzzle of a list.
func (t *textReader) isLabel(r *row) bool {
	return r.number != "" && (r.value() == t.count || r.value() == t.count+1)
}

func (t *textReader) endCountedRun() {
	t.stack.settle()
	if run := t.counted; run != nil && t.count-run.before != run.count {
		t.fault(run.line, faultf(CountMismatch, "header says %s, file holds %d", plural(run.count, "puzzle"), t.count-run.before))
	}
}
