package rows

import (
	"math"
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/puzzle"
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

// How much is wrong in a reading.
const (
	costDoubtful  = 1  // a row that may be a heading is in a grid, or one that may be empty is left out
	costNarrow    = 2  // no row of a grid is as wide as it is high
	costTitle     = 4  // a line of digits is left out
	costBadGrid   = 8  // a grid has a bad row, or givens that clash
	costEmptyBand = 10 // a grid has two empty rows in a band, which no proper puzzle has
	costOddSpacer = 12 // a sheet has an empty row that is neither in its grid nor between bands
	costMiscount  = 20 // a grid has the wrong number of rows; each one off adds 1
	costOverrun   = 15 // such a grid goes on after a gap at which it could have ended
	costOddGaps   = 45 // a grid has gaps that are not between its bands
)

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

// A reading is the best way to read the rows from some row on.
type reading struct {
	cost  int
	next  int    // the row after its first step
	piece *piece // what that step finds; nil if it leaves a row out
	// first is its first piece, and rival is set if as good a reading starts with another grid.
	first *piece
	rival bool
}

// cut emits the pieces that start in the first n rows, and drops their rows.
func (q *Queue) cut(n int) {
	at := q.cutPlainly(n)
	var readings []reading
	for rival := false; at < n; at = readings[at].next {
		if readings == nil {
			readings = q.read(n < len(q.Rows))
		}
		rival = rival || readings[at].rival
		if p := readings[at].piece; p != nil {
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

// cutPlainly is the short cut for rows that are sound 9x9 grids when taken nine at
// a time. Nothing is wrong in that reading. It returns how many rows it took.
func (q *Queue) cutPlainly(n int) (taken int) {
	pieces := make([]piece, 0, n/9+1)
	for at := 0; at < len(q.Rows); {
		if isGap(q.Rows[at]) {
			at++
			continue
		}
		p, ok := q.pick(at, 9, takeAll)
		if !ok && n < len(q.Rows) {
			break
		}
		var cells strings.Builder
		for _, r := range p.rows {
			cells.WriteString(r.plain)
		}
		f, isPlain := form.Plain(cells.String())
		if !isPlain && ok {
			f = join(p.rows).Finding
		}
		if !ok || p.doubtful || p.cost > 0 || f.Fault != nil || f.Puzzle.Givens.Classic().Check() != nil {
			return 0
		}
		if at < n {
			pieces, taken = append(pieces, piece{Finding: f, line: p.rows[0].Line}), p.next
		}
		at = p.next
	}
	for _, p := range pieces {
		q.Emit(p.line, p.Finding)
	}
	return max(taken, n)
}

// read finds the best reading from each row on, last row first. If more rows are to
// come, the last ones count for nothing, since it is not known how they go on.
func (q *Queue) read(more bool) []reading {
	readings := make([]reading, len(q.Rows)+1)
	// In a ragged sheet some rows have lost their trailing blanks, so an empty one is an empty line.
	ragged := slices.ContainsFunc(q.Rows, func(r Row) bool { return r.Sheet && len(r.Cells) < 9 })
	for at := len(q.Rows) - 1; at >= 0; at-- {
		if more && at >= window-lookahead/2 {
			continue
		}
		best := &readings[at]
		best.cost = math.MaxInt
		offer := func(cost, next int, p *piece) {
			other := reading{cost: cost + readings[next].cost, next: next, piece: p, first: p}
			if p == nil {
				other.first = readings[next].first
			}
			if other.cost < best.cost {
				*best = other
			} else if other.cost == best.cost && best.first != nil {
				best.rival = best.rival || other.first == nil || other.first.Puzzle != best.first.Puzzle
			}
		}
		q.offerSteps(at, ragged, offer)
		if isRow(q.Rows[at]) {
			q.offerMiscounts(at, readings, offer)
		}
	}
	return readings
}

// A choice says which doubtful rows a grid takes in.
type choice uint8

const (
	takeAll      choice = iota
	takeNone            // They are all spacers or borders.
	takeInBands         // One between two bands is a border.
	takeAndEmpty        // Empty lines are rows too.
)

// offerSteps offers each step that a reading can take from a row: its cost, the row
// after it, and its piece. Of steps that cost the same, the first is kept.
func (q *Queue) offerSteps(at int, ragged bool, offer func(cost, next int, p *piece)) {
	r := &q.Rows[at]
	for _, side := range form.Sides {
		if side != 9 && (len(r.Cells) > side+2 || len(r.Cells) < side-1 && !r.Sheet && !ragged) {
			continue
		}
		metDoubtful := false
		for choice := range takeAndEmpty + 1 {
			if choice == takeAndEmpty && !ragged || choice != takeAll && choice != takeAndEmpty && !metDoubtful {
				continue
			}
			p, ok := q.pick(at, side, choice)
			metDoubtful = metDoubtful || p.doubtful || r.Doubtful
			if !ok || !p.isPossible() {
				continue
			}
			joined := join(p.rows)
			isTooWide := side != 9 && len(p.rows[0].Cells) > side && len(p.rows[1].Cells) > side
			if joined.Fault != nil && joined.Fault.Cause == form.RowLength && (choice == takeAndEmpty || isTooWide) {
				continue
			}
			if joined.Fault != nil && joined.Fault.Cause != form.Ambiguous ||
				joined.Fault == nil && joined.Puzzle.Check() != nil {
				p.cost += costBadGrid
			}
			offer(p.cost, p.next, &joined)
		}
	}
	if isGap(*r) || r.Doubtful {
		cost := r.skipCost()
		if r.Kind == Empty && ragged {
			cost = costDoubtful
		}
		offer(cost, at+1, nil)
	}
}

func (r *Row) skipCost() int {
	switch {
	case r.hasGiven && !r.IsHeading():
		return costTitle
	case isRow(*r) && !r.hasGiven:
		return costDoubtful
	}
	return 0
}

// A pick is the rows of one grid.
type pick struct {
	rows       []*Row
	next, cost int
	doubtful   bool // a doubtful row was met
}

func (q *Queue) pick(at, side int, choice choice) (p pick, ok bool) {
	band, stack := puzzle.BoxSize(side)
	var gaps, dropped uint // Bit i is set if lines, or a doubtful row, were left out before row i.
	p.rows = make([]*Row, 0, side)
	for p.next = at; len(p.rows) < side && p.next < len(q.Rows) && gaps&1 == 0; p.next++ {
		r, n := &q.Rows[p.next], len(p.rows)
		p.doubtful = p.doubtful || r.Doubtful
		betweenBands := n > 0 && n%band == 0 && dropped&(1<<n) == 0
		switch {
		case r.Doubtful && (choice == takeNone || choice == takeInBands && betweenBands):
			p.cost += r.skipCost()
			gaps, dropped = gaps|1<<n, dropped|1<<n
		case isRow(*r) || r.Kind == Empty && choice == takeAndEmpty:
			if r.Doubtful && r.hasGiven && r.spaced == "" && side > 8 {
				p.cost += costDoubtful
			}
			p.rows = append(p.rows, r)
		default:
			gaps |= 1 << n
		}
	}
	if len(p.rows) < side || gaps&1 != 0 {
		return p, false
	}
	if gaps != 0 && gaps != every(1, side) && gaps != every(band, side) && gaps != every(stack, side) {
		p.cost += costOddGaps
		if gaps == dropped && p.rows[0].Sheet {
			p.cost += costOddSpacer - costOddGaps
		}
	}
	return p, p.weigh(band)
}

// every returns the gaps before each row whose number is a multiple of step.
func every(step, side int) (gaps uint) {
	for row := step; row < side; row += step {
		gaps |= 1 << row
	}
	return gaps
}

// weigh adds the cost of the rows' shape, and reports whether they can be a grid of
// their number: any rows can be a damaged 9x9, but other sizes must have their width.
func (p *pick) weigh(band int) bool {
	side, widest, fitting, isSpaced := len(p.rows), 0, 0, false
	var empty [puzzle.MaxSide]int
	for i, r := range p.rows {
		widest, isSpaced = max(widest, len(r.Cells)), isSpaced || r.spaced != ""
		if len(r.Cells) >= side || r.Sheet || r.Kind == Empty {
			fitting++
		}
		if !r.hasGiven && (r.Doubtful || isGap(*r)) {
			empty[i/band]++
		}
	}
	if slices.Max(empty[:]) > 1 {
		p.cost += costEmptyBand
	}
	if widest < side && !isSpaced {
		p.cost += costNarrow
	}
	if side != 9 && widest > side {
		p.cost += costDoubtful
	}
	return side == 9 ||
		side <= widest && widest <= side+2 && fitting >= side-1 && (side > 9 || widest < 9 || p.rows[0].Sheet)
}

// isPossible is false for a grid of spacers alone, and for one that takes a drawn
// line for a row although its blanks are of another kind.
func (p *pick) isPossible() bool {
	for _, r := range p.rows {
		blank := strings.Join(r.Cells, "")
		if r.Doubtful && form.IsUniform(blank) && strings.ContainsAny(blank, form.LineBlanks) {
			usesBlank := func(r *Row) bool { return r.hasGiven && slices.Contains(r.Cells, blank[:1]) }
			if !slices.ContainsFunc(p.rows, usesBlank) {
				return false
			}
		}
	}
	return slices.ContainsFunc(p.rows, func(r *Row) bool { return r.hasGiven || isRow(*r) && !r.Doubtful })
}

// offerMiscounts offers a grid with each wrong number of rows.
func (q *Queue) offerMiscounts(at int, readings []reading, offer func(cost, next int, p *piece)) {
	const mostSurplus = 4
	side, first := 9, &q.Rows[at]
	if width := len(first.Cells); form.IsSide(width) && first.spaced == "" && first.Number == "" &&
		at+1 < len(q.Rows) && len(q.Rows[at+1].Cells) == width {
		side = width
	}
	rows, overruns := 0, 0
	for next := at; next < len(q.Rows) && rows < side+mostSurplus; next++ {
		if isGap(q.Rows[next]) {
			continue
		}
		if rows > 2*side/3 && isGap(q.Rows[next-1]) {
			overruns++
		}
		rows++
		cost := costMiscount + max(rows-side, side-rows) + overruns*costOverrun
		if total := cost + readings[next+1].cost; rows != side && total < readings[at].cost {
			fault := form.Faulty(form.RowCount, "%s found, %d needed", humanize.Plural(rows, "row"), side)
			offer(cost, next+1, &piece{Finding: fault, line: first.Line})
		}
	}
}
