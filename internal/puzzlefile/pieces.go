package puzzlefile

import "slices"

// An offerFunc takes one possible step of a reading: its cost, the row after
// it, and a function that makes its piece, or nil if it only leaves a row out.
type offerFunc func(cost, next int, piece func() finding)

// A choice says which doubtful rows a grid takes in.
type choice uint8

const (
	takeAll      choice = iota
	takeNone            // they are all spacers or borders
	takeInBands         // one between two bands is a border
	takeAndEmpty        // empty lines are rows too, in a ragged stack
)

// steps offers each step that a reading can take from a row. Of steps that cost
// the same, the first is kept.
func (s *stack) steps(at int, offer offerFunc) {
	r := &s.rows[at]
	if r.kind == cellRow {
		if s.offerGrid(at, takeAll, offer) {
			s.offerGrid(at, takeNone, offer)
			s.offerGrid(at, takeInBands, offer)
		}
	}
	if s.ragged && r.kind != borderRow {
		s.offerGrid(at, takeAndEmpty, offer)
	}
	if isGap(r) || r.doubtful {
		offer(s.skipCost(r), at+1, nil)
	}
	if r.kind == cellRow {
		s.offerOtherSize(at, offer)
		s.offerMiscounts(at, offer)
	}
}

func (s *stack) skipCost(r *row) int {
	switch {
	case r.hasGiven && !r.isHeading():
		return costTitle
	case r.kind == cellRow && !r.hasGiven, r.kind == emptyLine && s.ragged:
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

func (s *stack) pick(at int, choice choice) (p pick, ok bool) {
	n, dropped := 0, uint(0)
	for p.next = at; n < 9 && p.next < len(s.rows); p.next++ {
		r := &s.rows[p.next]
		p.doubtful = p.doubtful || r.doubtful
		betweenBands := (n == 3 || n == 6) && dropped&(1<<n) == 0
		if r.doubtful && (choice == takeNone || choice == takeInBands && betweenBands) {
			p.cost += s.skipCost(r)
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
func (s *stack) offerGrid(at int, choice choice, offer offerFunc) bool {
	p, ok := s.pick(at, choice)
	if !ok || !p.isPossible() {
		return p.doubtful
	}
	if !p.hasEvenGaps() {
		p.cost += costOddGaps
	}
	f := joinRows(&p.rows)
	if f.fault != nil && choice == takeAndEmpty && f.fault.Cause == RowLength {
		return false
	}
	if f.fault != nil && f.fault.Cause != Ambiguous || f.grid.Check() != nil {
		p.cost += costBadGrid
	}
	if p.hasEmptyBand() {
		p.cost += costEmptyBand
	}
	offer(p.cost, p.next, func() finding { return f })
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
	if !slices.ContainsFunc(p.rows[:], func(r *row) bool { return r.hasGiven || r.kind == cellRow && !r.doubtful }) {
		return false
	}
	for _, r := range p.rows {
		if !r.doubtful || r.hasGiven {
			continue
		}
		blank := r.ruleBlank()
		if blank != "" && !slices.ContainsFunc(p.rows[:], func(r *row) bool { return r.hasGiven && slices.Contains(r.cells, blank) }) {
			return false
		}
	}
	return true
}

// offerOtherSize offers a square of rows that is not 9x9.
func (s *stack) offerOtherSize(at int, offer offerFunc) {
	side := len(s.rows[at].cells)
	if sideOf(side*side) == 0 || !s.rows[at].hasGiven && side < 9 {
		return
	}
	for next, n := at, 0; next < len(s.rows); next++ {
		if r := &s.rows[next]; isGap(r) {
			continue
		} else if len(r.cells) != side {
			return
		}
		if n++; n == side {
			offer(costOtherSize, next+1, func() finding {
				f := wrongSize(side)
				f.line = s.rows[at].line
				return f
			})
			return
		}
	}
}

// offerMiscounts offers a grid with each wrong number of rows.
func (s *stack) offerMiscounts(at int, offer offerFunc) {
	n, overruns := 0, 0
	for next := at; next < len(s.rows) && n < mostMiscounted; next++ {
		if isGap(&s.rows[next]) {
			continue
		}
		if n > 6 && isGap(&s.rows[next-1]) {
			overruns++
		}
		if n++; n != 9 {
			found := n
			offer(costMiscount+max(n-9, 9-n)+overruns*costOverrun, next+1, func() finding { return miscount(s.rows[at].line, found) })
		}
	}
}

func miscount(line, rows int) finding {
	f := faulty(RowCount, "%s found, 9 needed", plural(rows, "row"))
	f.line = line
	return f
}
