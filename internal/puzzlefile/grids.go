package puzzlefile

import (
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/puzzlefile/rows"
	"example.com/ninefold/internal/support/humanize"
)

// readRow reports whether a line is part of a grid, or stands where a puzzle of a
// list should.
func (t *textReader) readRow(l *line) bool {
	row := rows.Parse(l.text)
	row.Line = l.number
	isCells := row.Kind == rows.Cells
	isSmallRow := len(row.Cells) < len(l.word) && form.IsSide(len(row.Cells))
	switch {
	case row.Kind == rows.NoRow, t.Format == CSV && isCells && !row.Sheet && len(row.Cells) > 1:
		return false
	case isCells && t.stateRows > 0:
		t.stateRows--
		return true
	case !isCells || !t.inList:
	case row.IsWhole() || isSmallRow || t.explained.Rules != nil:
		t.inList = row.Doubtful && t.explained.Rules == nil
	case row.Number == strconv.Itoa(t.puzzles), row.Number == strconv.Itoa(t.puzzles+1),
		row.IsHeading() && row.Number == "":
		return true // It labels the next puzzle.
	default:
		t.queue.Settle()
		t.fault(l.number, notAPuzzle(l.word))
		return true
	}
	t.readNumbers(&row)
	t.queue.Push(row)
	return true
}

// addGrid takes a grid, unless it is drawn to explain the puzzle above it, or is its map of regions.
func (t *textReader) addGrid(line int, f form.Finding) {
	if p := &t.explained; p.Rules != nil {
		isOther := f.Fault != nil && p.IsClassic()
		for _, c := range p.Rules.Cells() {
			isOther = isOther || f.Fault == nil && p.Givens[c] != 0 && p.Givens[c] != f.Puzzle.Givens[c]
		}
		if !isOther {
			return
		}
	}
	cells := ""
	if f.Fault == nil {
		cells = f.Puzzle.Rules.Format(&f.Puzzle.Givens)
	}
	if !t.addRegions(strings.ReplaceAll(cells, ".", "0")) {
		t.add(&Record{Place: Place{Line: line}, Finding: f, cells: cells})
	}
}

// endGrids reads the last rows of a text, whose last line may lack its end.
func (t *textReader) endGrids(lacksEnd bool) {
	if lacksEnd && len(t.queue.Rows) > 0 {
		t.checkCutOff()
	}
	t.endCountedRun()
	if t.Format == Numbered && t.started && t.count == nil {
		t.fault(1, form.Faultf(form.CountMismatch, "a numbered file starts with its count and the index 0"))
	}
}

// A countedRun is puzzles that follow their count, as in a numbered puzzles.txt.
// People edit the count by hand, so it is checked, never obeyed.
type countedRun struct {
	line, count int
	before      int // the puzzles that came before the run
	// indexed is set when an index comes before each puzzle.
	indexed bool
}

// numbers returns where the lone numbers are that end the queue, at most two, and their values.
func (t *textReader) numbers() (at, values []int) {
	for i, row := range slices.Backward(t.queue.Rows) {
		text := row.Number
		// Before the first index, a count may be so wrong that it does not look like one.
		if len(at) == 1 && values[0] == 0 && !t.started && !row.Sheet && len(row.Cells) != 9 {
			text = strings.Join(row.Cells, "")
		}
		switch {
		case row.Kind != rows.Cells:
		case len(at) == 2 || !form.Every(text, form.IsDigit):
			return at, values
		default:
			n, _ := strconv.Atoi(text) // Too many digits give the greatest int.
			at, values = slices.Insert(at, 0, i), slices.Insert(values, 0, n)
		}
	}
	return at, values
}

// readNumbers looks for a count and an index before what may be the first row of a
// grid. Until then they could have been rows of a sheet, or titles.
func (t *textReader) readNumbers(first *rows.Row) {
	const greatestIndex = 99999 // A longer number out of turn is a row that lost a cell.
	if first.Kind != rows.Cells || first.Number != "" ||
		first.Sheet && (len(first.Cells) < 9 || slices.Contains(first.Cells, "")) {
		return
	}
	at, values := t.numbers()
	if at == nil {
		return
	}
	inRun, index, line := t.count != nil && t.count.indexed, values[len(at)-1], t.queue.Rows[at[0]].Line
	switch pending, _ := t.queue.Pending(); {
	case len(at) == 2 && (index == 0 || index == 1 && !inRun):
		t.queue.Rows = t.queue.Rows[:at[0]]
		t.endCountedRun()
		t.count = &countedRun{line: line, count: values[0], before: t.puzzles, indexed: true}
	case inRun && (index <= greatestIndex || index == t.puzzles+t.offset+1 && pending == 9):
		line = t.queue.Rows[at[len(at)-1]].Line
		t.queue.Rows = t.queue.Rows[:at[len(at)-1]]
		t.queue.Settle()
		if next := t.puzzles + t.offset; index != next {
			t.fault(line, form.Faultf(form.IndexMismatch, "index %d found, %d expected", index, next))
		}
	default:
		return
	}
	t.offset, t.previous.Rules = index-t.puzzles, nil // A grid with an index is no solution.
}

// startCountedList looks for a count before the first puzzle of a list. A 0 or a 1
// is more likely its label.
func (t *textReader) startCountedList() {
	pending, _ := t.queue.Pending()
	if at, values := t.numbers(); at != nil && values[0] > 1 && pending == 0 {
		t.count = &countedRun{line: t.queue.Rows[at[0]].Line, count: values[0]}
		t.queue.Rows = t.queue.Rows[:0]
	}
}

func (t *textReader) endCountedRun() {
	t.queue.Settle()
	if run := t.count; run != nil && t.puzzles-run.before != run.count {
		t.fault(run.line, form.Faultf(form.CountMismatch,
			"header says %s, file holds %d", humanize.Plural(run.count, "puzzle"), t.puzzles-run.before))
	}
}

// checkCutOff reports a file whose last line has no end, and stops in the first row
// of a grid. That could otherwise pass for a title.
func (t *textReader) checkCutOff() {
	at := len(t.queue.Rows) - 1
	last, before := t.queue.Rows[at], rows.Queue{Rows: t.queue.Rows[:at]}
	pending, width := before.Pending()
	cells, startsGrid := len(last.Cells), pending%9 == 0 && (width == 9 || t.started)
	isPartOfRow := !last.Sheet && cells > 1 && cells < 9 && cells != width
	if startsGrid && isPartOfRow && form.Every(strings.Join(last.Cells, ""), form.IsCell) {
		t.queue.Rows = before.Rows
		t.queue.Settle()
		t.fault(last.Line, form.Faultf(form.Truncated, "the file ends after %s of a row", humanize.Plural(cells, "cell")))
	}
}
