package rows

import (
	"slices"

	"example.com/ninefold/internal/puzzlefile/form"
)

// A Queue holds rows until it is clear which of them make up each grid.
//
// That cannot be told row by row. Grids follow each other with or without a gap,
// gaps also part bands, an empty row can look like a border or a spacer, and one
// lost row must not shift all the grids after it. So there is one rule: of all the
// ways to cut the rows into grids, take the one with the least wrong in it. Two
// that are as good are a fault, not a guess.
type Queue struct {
	// Emit takes each grid or fault, with its line.
	Emit func(line int, f form.Finding)
	// Rows are those that wait. The caller may cut the last ones off.
	Rows []Row
}

const (
	// window is how many lines the queue holds before it must decide.
	window = 160
	// lookahead is how many lines must follow a grid for it to be decided.
	lookahead = 64
)

// Push adds a line that is not [NoRow].
func (q *Queue) Push(r Row) {
	const longestGap = 12 // of lines that may all be spacers; a longer one means no more
	isSure := func(r Row) bool { return isRow(r) && (r.hasGiven || !r.Doubtful) }
	if n := len(q.Rows); !isSure(r) && n >= longestGap && !slices.ContainsFunc(q.Rows[n-longestGap:], isSure) {
		q.Rows = slices.Delete(q.Rows, n-longestGap/2, n-longestGap/2+1)
	}
	q.Rows = append(q.Rows, r)
	if len(q.Rows) == window {
		q.cut(window - lookahead)
	}
}

func isRow(r Row) bool { return r.Kind == Cells }
func isGap(r Row) bool { return r.Kind != Cells }

// Settle reads all the rows, when something that is no row has come.
func (q *Queue) Settle() {
	if slices.ContainsFunc(q.Rows, isRow) {
		q.cut(len(q.Rows))
	}
	q.Rows = q.Rows[:0]
}

// Pending returns how many rows wait, lone numbers apart, and the width of the widest.
func (q *Queue) Pending() (rows, width int) {
	for _, r := range q.Rows {
		if isRow(r) && r.Number == "" {
			rows, width = rows+1, max(width, len(r.Cells))
		}
	}
	return rows, width
}

// cut emits the pieces that start in the first n rows, and drops their rows.
func (q *Queue) cut(n int) {
	c := cutter{rows: q.Rows, readings: make([]reading, len(q.Rows)+1), end: len(q.Rows)}
	c.ragged = slices.ContainsFunc(q.Rows, func(r Row) bool { return r.Sheet && len(r.Cells) < 9 })
	if n < len(q.Rows) {
		c.end -= lookahead / 2
	}
	at := 0
	for rival := false; at < n; at = c.best(at).next {
		rival = rival || c.best(at).rival
		if p := c.best(at).piece; p != nil {
			if rival && p.Fault == nil {
				p.Finding = form.Faulty(form.Ambiguous, "cannot tell which rows are the grid: "+
					"fill its empty rows with 0, and put a blank line between grids")
			}
			q.Emit(p.line, p.Finding)
			rival = false
		}
	}
	q.Rows = slices.Delete(q.Rows, 0, at)
}
