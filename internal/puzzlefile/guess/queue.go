package guess

import (
	"math"
	"slices"

	"example.com/ninefold/internal/puzzlefile/notation"
)

// A rowQueue holds rows until it is clear which of them make up each grid.
//
// That cannot be told row by row. Grids follow each other with or without a
// gap, gaps also part bands, an empty row can look like a border or a spacer,
// and one lost row must not shift all the grids after it. So each way to cut
// the rows into pieces has a cost, which is higher the less likely it is, and
// the cheapest is taken. Two that are equally cheap are a fault, not a guess.
type rowQueue struct {
	rows     []row
	cellRows int
	emit     func(*notation.Finding)
	// ragged is set during a cut if some rows have lost their trailing blanks, so
	// that an empty one would be an empty line.
	ragged bool
}

// The costs of a reading.
const (
	costDoubtful  = 1  // a row that may be a heading is in a grid, or one that may be empty is left out
	costTitle     = 4  // a line of digits is left out
	costOtherSize = 5  // the rows are a Sudoku of another size
	costBadGrid   = 8  // a grid has a bad row, or givens that clash
	costEmptyBand = 10 // a grid has two empty rows in a band, which no proper puzzle has
	costMiscount  = 20 // a grid has the wrong number of rows; each one off adds 1
	costOverrun   = 15 // such a grid goes on after a gap at which it could have ended
	costOddGaps   = 45 // a grid has gaps that are not between its bands
)

const (
	// window is how many rows the queue holds before it must decide.
	window = 108
	// lookahead is how many rows must follow a piece for it to be decided.
	lookahead = 45
	// mostMiscounted is the most rows that are taken for a single bad grid.
	mostMiscounted = 13
)

func (q *rowQueue) push(r row) {
	const longestGap = 9 // a longer one means no more
	if isGap(&r) && len(q.rows) >= longestGap && countFunc(q.rows[len(q.rows)-longestGap:], isGap) == longestGap {
		return
	}
	q.rows = append(q.rows, r)
	if r.kind == cellRow {
		q.cellRows++
	}
	if q.cellRows == window {
		q.cut(false)
	}
}

func (q *rowQueue) hasSureRow() bool {
	return slices.ContainsFunc(q.rows, func(r row) bool { return r.kind == cellRow && !r.doubtful })
}

// settle reads all the rows, when something that is no row has come.
func (q *rowQueue) settle() {
	if q.cellRows > 0 {
		q.cut(true)
	}
	q.rows = q.rows[:0]
}

// settleBefore drops a row and all after it, and reads the rest.
func (q *rowQueue) settleBefore(at int) {
	q.rows = q.rows[:at]
	q.cellRows = at - countFunc(q.rows, isGap)
	q.settle()
}

// isWhole reports whether the rows are plainly some whole grids.
func (q *rowQueue) isWhole() bool {
	first := slices.IndexFunc(q.rows, func(r row) bool { return r.kind == cellRow && r.number == "" })
	if first < 0 || q.rows[first].doubtful {
		return false
	}
	rows := q.rows[first:]
	n := len(rows) - countFunc(rows, isGap)
	return n == 9 || n%9 == 0 && countFunc(rows, isDoubtful) == 0
}

func isGap(r *row) bool      { return r.kind != cellRow }
func isDoubtful(r *row) bool { return r.doubtful }

func countFunc(rows []row, is func(*row) bool) (n int) {
	for i := range rows {
		if is(&rows[i]) {
			n++
		}
	}
	return n
}

// A reading is the cheapest way to read the rows from some row on.
type reading struct {
	cost  int
	next  int               // the row after its first step
	piece *notation.Finding // what that step finds; nil if it leaves a row out
	// first is its first piece, and rival is set if as cheap a reading starts
	// with another grid.
	first *notation.Finding
	rival bool
}

// cut emits the pieces of the cheapest reading. Unless final, it keeps the last
// rows for the next time.
func (q *rowQueue) cut(final bool) {
	if q.cutPlainly(final) {
		return
	}
	readings := q.read(final)
	at, rival := 0, false
	for at < len(q.rows) && (final || q.cellRows > lookahead) {
		step := &readings[at]
		rival = rival || step.rival
		if piece := step.piece; piece != nil {
			if rival && piece.Fault == nil {
				piece.Fault = notation.Faultf(notation.Ambiguous, "cannot tell which nine rows are the grid: "+
					"fill its empty rows with 0, and put a blank line between grids")
			}
			q.emit(piece)
			rival = false
		}
		q.cellRows -= step.next - at - countFunc(q.rows[at:step.next], isGap)
		at = step.next
	}
	q.rows = slices.Delete(q.rows, 0, at)
}

// read finds the cheapest reading from each row on, last row first.
func (q *rowQueue) read(final bool) []reading {
	readings := make([]reading, len(q.rows)+1)
	q.ragged = slices.ContainsFunc(q.rows, func(r row) bool {
		return r.kind == cellRow && (r.sheet || r.spaced != "") && len(r.cells) < 9
	})
	following := 0
	for at := len(q.rows) - 1; at >= 0; at-- {
		if !isGap(&q.rows[at]) {
			following++
		}
		if !final && following < largestSide {
			continue // how these rows end is not known, so they cost nothing
		}
		best := &readings[at]
		best.cost = math.MaxInt
		q.steps(at, func(cost, next int, piece func() notation.Finding) {
			best.offer(cost, next, piece, &readings[next])
		})
	}
	return readings
}

// offer keeps the cheaper of b and a step followed by rest. The piece is made
// only if it may be needed.
func (b *reading) offer(cost, next int, makePiece func() notation.Finding, rest *reading) {
	other := reading{cost: cost + rest.cost, next: next, first: rest.first}
	if other.cost > b.cost {
		return
	}
	if makePiece != nil {
		piece := makePiece()
		other.piece, other.first = &piece, &piece
	}
	if other.cost < b.cost {
		*b = other
	} else if b.first != nil && (other.first == nil || other.first.Grid != b.first.Grid) {
		b.rival = true
	}
}

// cutPlainly is the short cut for when the rows, taken nine at a time, are all
// sound grids. That reading costs nothing, so none is cheaper.
func (q *rowQueue) cutPlainly(final bool) bool {
	var (
		found []notation.Finding
		ends  []int
	)
	for at := 0; len(found)*9 < q.cellRows; {
		for isGap(&q.rows[at]) {
			at++
		}
		p, ok := q.pick(at, takeAll)
		if !ok || p.doubtful || !p.hasEvenGaps() {
			return false
		}
		f := joinRows(&p.rows)
		if f.Fault != nil || q.cellRows > 9 && f.Grid.Check() != nil {
			return false
		}
		found, ends = append(found, f), append(ends, p.next)
		at = p.next
	}
	if !final {
		found = found[:len(found)-lookahead/9]
	}
	for i := range found {
		q.emit(&found[i])
	}
	q.rows = slices.Delete(q.rows, 0, ends[len(found)-1])
	q.cellRows -= 9 * len(found)
	return true
}
