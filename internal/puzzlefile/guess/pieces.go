package guess

import (
	"slices"

	"example.com/ninefold/internal/puzzlefile/notation"
)

// An offerFunc takes one possible step of a reading: its cost, the row after
// it, and a function that makes its piece, or nil if it only leaves a row out.
type offerFunc func(cost, next int, piece func() notation.Finding)

// A choice says which doubtful rows a grid takes in.
type choice uint8

const (
	takeAll      choice = iota
	takeNone            // they are all spacers or borders
	takeInBands         // one between two bands is a border
	takeAndEmpty        // empty lines are rows too, in a ragged queue
)

// steps offers each step that a reading can take from a row. Of steps that cost
// the same, the first is kept.
func (q *rowQueue) steps(at int, offer offerFunc) {
	r := &q.rows[at]
	if r.kind == cellRow {
		if metDoubtful := q.offerGrid(at, takeAll, offer); metDoubtful {
			q.offerGrid(at, takeNone, offer)
			q.offerGrid(at, takeInBands, offer)
		}
	}
	if q.ragged && r.kind != borderRow {
		q.offerGrid(at, takeAndEmpty, offer)
	}
	if isGap(r) || r.doubtful {
		offer(q.skipCost(r), at+1, nil)
	}
	if r.kind == cellRow {
		q.offerOtherSize(at, offer)
		q.offerMiscounts(at, offer)
	}
}

func (q *rowQueue) skipCost(r *row) int {
	switch {
	case r.hasGiven && !r.isHeading():
		return costTitle
	case r.kind == cellRow && !r.hasGiven, r.kind == emptyLine && q.ragged:
		return costDoubtful
	}
	return 0
}

// A pick is nine rows, chosen from a run.
type pick struct {
	rows     [9]*row
	next     int
	gaps     uint // bit i is set if lines were left out before row i
	cost     int
	doubtful bool // a doubtful row was met
}

func (q *rowQueue) pick(at int, choice choice) (p pick, ok bool) {
	n, dropped := 0, uint(0)
	for p.next = at; n < 9 && p.next < len(q.rows); p.next++ {
		r := &q.rows[p.next]
		p.doubtful = p.doubtful || r.doubtful
		betweenBands := (n == 3 || n == 6) && dropped&(1<<n) == 0
		if r.doubtful && (choice == takeNone || choice == takeInBands && betweenBands) {
			p.cost += q.skipCost(r)
			dropped |= 1 << n
		} else if r.kind == cellRow || r.kind == emptyLine && choice == takeAndEmpty {
			if r.doubtful && r.hasGiven && r.spaced == "" {
				p.cost += costDoubtful
			}
			p.rows[n] = r
			n++
			continue
		}
		p.gaps |= 1 << n
	}
	return p, n == 9 && p.gaps&1 == 0
}

// offerGrid reports whether another choice could give other rows.
func (q *rowQueue) offerGrid(at int, choice choice, offer offerFunc) bool {
	p, ok := q.pick(at, choice)
	if !ok || !p.isPossible() {
		return p.doubtful
	}
	if !p.hasEvenGaps() {
		p.cost += costOddGaps
	}
	f := joinRows(&p.rows)
	if f.Fault != nil && choice == takeAndEmpty && f.Fault.Cause == notation.RowLength {
		return false
	}
	if f.Fault != nil && f.Fault.Cause != notation.Ambiguous || f.Grid.Check() != nil {
		p.cost += costBadGrid
	}
	if p.hasEmptyBand() {
		p.cost += costEmptyBand
	}
	offer(p.cost, p.next, func() notation.Finding { return f })
	return p.doubtful
}

func (p *pick) hasEvenGaps() bool {
	const betweenBands, betweenRows = 1<<3 | 1<<6, 1<<9 - 2
	return p.gaps == 0 || p.gaps == betweenBands || p.gaps == betweenRows
}

// hasEmptyBand counts only the rows that could have been left out.
func (p *pick) hasEmptyBand() bool {
	var empty [3]int
	for i, r := range p.rows {
		if !r.hasGiven && (r.doubtful || isGap(r)) {
			empty[i/3]++
		}
	}
	return slices.Max(empty[:]) > 1
}

// isPossible is false for a grid of spacers alone, and for one that takes a
// drawn line for a row although its blanks are of another kind.
func (p *pick) isPossible() bool {
	isSpacer := func(r *row) bool { return !r.hasGiven && (isGap(r) || r.doubtful) }
	if all(p.rows[:], isSpacer) {
		return false
	}
	for _, r := range p.rows {
		if !r.doubtful || r.hasGiven {
			continue
		}
		blank := r.lineBlank()
		usesBlank := func(r *row) bool { return r.hasGiven && slices.Contains(r.cells, blank) }
		if blank != "" && !slices.ContainsFunc(p.rows[:], usesBlank) {
			return false
		}
	}
	return true
}

// offerOtherSize offers a square of rows that is not 9x9.
func (q *rowQueue) offerOtherSize(at int, offer offerFunc) {
	side := len(q.rows[at].cells)
	if notation.SideOf(side*side) == 0 || !q.rows[at].hasGiven && side < 9 {
		return
	}
	rows := 0
	for next := at; next < len(q.rows); next++ {
		r := &q.rows[next]
		if isGap(r) {
			continue
		}
		if len(r.cells) != side {
			return
		}
		rows++
		if rows == side {
			offer(costOtherSize, next+1, func() notation.Finding { return notation.WrongSize(side).At(q.rows[at].line) })
			return
		}
	}
}

// offerMiscounts offers a grid with each wrong number of rows.
func (q *rowQueue) offerMiscounts(at int, offer offerFunc) {
	const twoBands = 6
	rows, overruns := 0, 0
	for next := at; next < len(q.rows) && rows < mostMiscounted; next++ {
		if isGap(&q.rows[next]) {
			continue
		}
		if rows > twoBands && isGap(&q.rows[next-1]) {
			overruns++
		}
		rows++
		if rows != 9 {
			cost := costMiscount + max(rows-9, 9-rows) + overruns*costOverrun
			offer(cost, next+1, func() notation.Finding { return notation.WrongHeight(rows).At(q.rows[at].line) })
		}
	}
}
