package rows

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/puzzle"
)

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

// A cutter finds the best way to cut some rows into grids.
type cutter struct {
	rows     []Row
	readings []reading // from each row on, once they are known
	// end is the row from which nothing counts, since it is not known how the rows go on.
	end int
	// In a ragged sheet some rows have lost their trailing blanks, so an empty one is an empty line.
	ragged bool
}

// A reading is a way to read the rows from some row on.
type reading struct {
	cost  int
	next  int    // the row after its first step
	piece *piece // what that step finds; nil if it leaves a row out
	// first is its first piece, and rival is set if as good a reading starts with another grid.
	first *piece
	rival bool
}

// best returns the reading with the least wrong in it. Of equal ones, it is the first.
func (c *cutter) best(at int) *reading {
	best := &c.readings[at]
	if at >= c.end || best.next > 0 {
		return best
	}
	best.cost = math.MaxInt
	r := &c.rows[at]
	for p := range c.grids(at) {
		c.offer(best, p.cost, p.next, &p.piece)
		if best.cost == 0 && !p.doubtful { // as in every clean file
			return best
		}
	}
	if r.Kind == Empty && c.ragged {
		c.offer(best, costDoubtful, at+1, nil)
	} else if isGap(*r) || r.Doubtful {
		c.offer(best, r.skipCost(), at+1, nil)
	}
	if isRow(*r) {
		c.offerMiscounts(best, at)
	}
	return best
}

// offer weighs the reading that starts with a step against the best so far.
func (c *cutter) offer(best *reading, cost, next int, p *piece) {
	other := reading{cost: cost + c.best(next).cost, next: next, piece: p, first: cmp.Or(p, c.best(next).first)}
	if other.cost < best.cost {
		*best = other
	} else if other.cost == best.cost && best.first != nil {
		best.rival = best.rival || other.first == nil || other.first.Puzzle != best.first.Puzzle
	}
}

// offerMiscounts offers a grid with each wrong number of rows.
func (c *cutter) offerMiscounts(best *reading, at int) {
	const mostSurplus = 4
	side, first := 9, &c.rows[at]
	if width := len(first.Cells); form.IsSide(width) && first.spaced == "" && first.Number == "" &&
		at+1 < len(c.rows) && len(c.rows[at+1].Cells) == width {
		side = width
	}
	rows, overruns := 0, 0
	for next := at; next < len(c.rows) && rows < side+mostSurplus; next++ {
		if isGap(c.rows[next]) {
			continue
		}
		if rows > 2*side/3 && isGap(c.rows[next-1]) {
			overruns++
		}
		rows++
		cost := costMiscount + max(rows-side, side-rows) + overruns*costOverrun
		if rows != side && cost < best.cost && cost+c.best(next+1).cost < best.cost {
			fault := form.Faulty(form.RowCount, "%s found, %d needed", humanize.Plural(rows, "row"), side)
			c.offer(best, cost, next+1, &piece{Finding: fault, line: first.Line})
		}
	}
}

// A choice says which doubtful rows a grid takes in.
type choice uint8

const (
	takeAll      choice = iota
	takeNone            // They are all spacers or borders.
	takeInBands         // One between two bands is a border.
	takeAndEmpty        // Empty lines are rows too.
)

// grids yields the grids, sound or damaged, that may start at a row.
func (c *cutter) grids(at int) iter.Seq[*pick] {
	return func(yield func(*pick) bool) {
		r := &c.rows[at]
		for _, side := range form.Sides {
			if side != 9 && (len(r.Cells) > side+2 || len(r.Cells) < side-1 && !r.Sheet && !c.ragged) {
				continue
			}
			metDoubtful := r.Doubtful
			for choice := range takeAndEmpty + 1 {
				if choice == takeAndEmpty && !c.ragged || choice != takeAndEmpty && isGap(*r) ||
					(choice == takeNone || choice == takeInBands) && !metDoubtful {
					continue
				}
				p, ok := c.pick(at, side, choice)
				metDoubtful = metDoubtful || p.doubtful
				if ok && p.isPossible() && p.read(choice) && !yield(p) {
					return
				}
			}
		}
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
	piece
	rows       []*Row
	next, cost int
	doubtful   bool // a doubtful row was met
}

func (c *cutter) pick(at, side int, choice choice) (p *pick, ok bool) {
	band, stack := puzzle.BoxSize(side)
	var gaps, dropped uint // Bit i is set if lines, or a doubtful row, were left out before row i.
	p = &pick{rows: make([]*Row, 0, side)}
	for p.next = at; len(p.rows) < side && p.next < len(c.rows) && gaps&1 == 0; p.next++ {
		r, n := &c.rows[p.next], len(p.rows)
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

// read joins the rows, and adds what is wrong with their grid. It reports false if their
// widths show that they were wrongly picked.
func (p *pick) read(choice choice) bool {
	p.piece = join(p.rows)
	if p.Fault == nil && p.Puzzle.Check() != nil || p.Fault != nil && p.Fault.Cause != form.Ambiguous {
		p.cost += costBadGrid
	}
	side := len(p.rows)
	isTooWide := side != 9 && len(p.rows[0].Cells) > side && len(p.rows[1].Cells) > side
	return p.Fault == nil || p.Fault.Cause != form.RowLength || choice != takeAndEmpty && !isTooWide
}
