package puzzlefile

import (
	"math"
	"slices"
)

// A stack holds rows until it is clear which of them make up each grid.
//
// That cannot be told row by row. Grids follow each other with or without a
// gap, gaps also part bands, an empty row can look like a border or a spacer,
// and one lost row must not shift all the grids after it. So each way to cut
// the rows into pieces has a cost, which is higher the less likely it is, and
// the cheapest is taken. Two that are equally cheap are a fault, not a guess.
type stack struct {
	rows     []row
	cellRows int
	emit     func(*finding)
	// ragged is set during a cut if some rows are such that an empty one would
	// be an empty line.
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
	// window is how many rows the stack holds before it must decide.
	window = 108
	// lookahead is how many rows must follow a piece for it to be decided.
	lookahead = 45
	// tallest is the most rows in a piece.
	tallest = 25
	// mostMiscounted is the most rows that are taken for a single bad grid.
	mostMiscounted = 13
)

func (s *stack) push(r row) {
	const longestGap = 9
	if r.kind != cellRow && len(s.rows) >= longestGap &&
		!slices.ContainsFunc(s.rows[len(s.rows)-longestGap:], func(r row) bool { return r.kind == cellRow }) {
		return
	}
	s.rows = append(s.rows, r)
	if r.kind == cellRow {
		if s.cellRows++; s.cellRows == window {
			s.cut(false)
		}
	}
}

func (s *stack) hasSureRow() bool {
	return slices.ContainsFunc(s.rows, func(r row) bool { return r.kind == cellRow && !r.doubtful })
}

// settle reads all the rows, when something that is no row has come.
func (s *stack) settle() {
	if s.cellRows > 0 {
		s.cut(true)
	}
	s.rows = s.rows[:0]
}

// settleIfWhole reads the rows if they are whole grids, so that a grid that is
// typed or pasted gets its answer without a further line.
func (s *stack) settleIfWhole() {
	first := slices.IndexFunc(s.rows, func(r row) bool { return r.kind == cellRow && r.number == "" })
	if first < 0 || s.rows[first].doubtful {
		return
	}
	rows := s.rows[first:]
	if n := len(rows) - countFunc(rows, isGap); n == 9 || n%9 == 0 && countFunc(rows, isDoubtful) == 0 {
		s.settle()
	}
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
	next  int      // the row after its first step
	piece *finding // what that step finds; nil if it leaves a row out
	// first is its first piece, and rival is set if as cheap a reading starts
	// with another grid.
	first *finding
	rival bool
}

// cut emits the pieces of the cheapest reading. Unless final, it keeps the last
// rows for the next time.
func (s *stack) cut(final bool) {
	if s.cutPlainly(final) {
		return
	}
	readings := s.read(final)
	at, rival := 0, false
	for at < len(s.rows) && (final || s.cellRows > lookahead) {
		step := &readings[at]
		rival = rival || step.rival
		if piece := step.piece; piece != nil {
			if rival && piece.fault == nil {
				piece.fault = faultf(Ambiguous, "cannot tell which nine rows are the grid: fill its empty rows with 0, and put a blank line between grids")
			}
			s.emit(piece)
			rival = false
		}
		s.cellRows -= step.next - at - countFunc(s.rows[at:step.next], isGap)
		at = step.next
	}
	s.rows = slices.Delete(s.rows, 0, at)
}

// read finds the cheapest reading from each row on, last row first.
func (s *stack) read(final bool) []reading {
	readings := make([]reading, len(s.rows)+1)
	s.ragged = slices.ContainsFunc(s.rows, func(r row) bool { return r.kind == cellRow && (r.sheet || r.spaced != "") && len(r.cells) < 9 })
	for at, following := len(s.rows)-1, 0; at >= 0; at-- {
		if !isGap(&s.rows[at]) {
			following++
		}
		if !final && following < tallest {
			continue // how these rows end is not known, so they cost nothing
		}
		best := &readings[at]
		best.cost = math.MaxInt
		s.steps(at, func(cost, next int, piece func() finding) {
			best.offer(cost, next, piece, &readings[next])
		})
	}
	return readings
}

// offer keeps the cheaper of b and a step followed by rest. The piece is made
// only if it may be needed.
func (b *reading) offer(cost, next int, makePiece func() finding, rest *reading) {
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
	} else if b.first != nil && (other.first == nil || other.first.grid != b.first.grid) {
		b.rival = true
	}
}

// cutPlainly is the short cut for when the rows, taken nine at a time, are all
// sound grids. That reading costs nothing, so none is cheaper.
func (s *stack) cutPlainly(final bool) bool {
	var (
		found []finding
		ends  []int
	)
	for at := 0; len(found)*9 < s.cellRows; at = ends[len(ends)-1] {
		for isGap(&s.rows[at]) {
			at++
		}
		p, ok := s.pick(at, takeAll)
		if !ok || p.doubtful || !p.hasEvenGaps() {
			return false
		}
		f := joinRows(&p.rows)
		if f.fault != nil || s.cellRows > 9 && f.grid.Check() != nil {
			return false
		}
		found, ends = append(found, f), append(ends, p.next)
	}
	if !final {
		found = found[:len(found)-lookahead/9]
	}
	for i := range found {
		s.emit(&found[i])
	}
	s.rows, s.cellRows = slices.Delete(s.rows, 0, ends[len(found)-1]), s.cellRows-9*len(found)
	return true
}
