package catalog

import (
	"fmt"
	"iter"
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Every cell needs a digit, and every house needs each digit. Where one of those
// needs has a single candidate left to meet it, that candidate is true.

var singleEntries = entries{
	HiddenSingle: {
		id:     "hidden-single",
		name:   "Hidden single",
		family: Singles,
		band:   rating.Easy,
		lesson: "Every row, column and box needs each digit once. Pick a digit that one of them lacks, and cross out " +
			"the cells that already see that digit. If one cell is left, the digit goes there.",
		find: (*Finder).hiddenSingles,
		tell: (*teller).hiddenSingle,
	},
	NakedSingle: {
		id:     "naked-single",
		name:   "Naked single",
		family: Singles,
		band:   rating.Medium,
		lesson: "Pick a cell, and cross out every digit in its row, its column and its box. If one digit is left, it " +
			"goes there.",
		find: (*Finder).nakedSingles,
		tell: (*teller).nakedSingle,
	},
}

// fullHouse is a hidden single with a name of its own.
var fullHouse = entry{
	id:     "full-house",
	name:   "Full house",
	lesson: "When a row, column or box has one empty cell left, the one digit that it lacks goes there.",
	tell:   (*teller).fullHouse,
}

func (f *Finder) hiddenSingles() bool {
	var found board.Marks
	for h := range board.AllHouses.All() {
		for d := range grid.AllDigits.All() {
			places := f.In(h, d)
			if places.Len() != 1 || places.Meets(found[d]) {
				continue
			}
			found[d] = found[d].Or(places)
			if f.reportSingle(HiddenSingle, at(places.First(), d), board.House(h).Without(places)) {
				return true
			}
		}
	}
	return false
}

func (f *Finder) nakedSingles() bool {
	singles, _, _ := f.ByCount()
	for c := range singles.All() {
		if f.reportSingle(NakedSingle, at(c, board.Lowest(f.Digits[c])), board.Cells{}) {
			return true
		}
	}
	return false
}

// reportSingle reports a single. A hidden one rests on the other cells of its house.
func (f *Finder) reportSingle(t Technique, x Candidate, others board.Cells) bool {
	m := f.begin(t, 1)
	m.Placement = x
	m.Reach.Add(grid.AllDigits&^x.Digit.Set(), cellset.Only(x.Cell))
	m.Grounds[x.Digit] = others
	if t == NakedSingle {
		m.Grounds = m.Reach
	}
	return f.report(func(s *Step) { *s = Single(&f.Board, t, x) })
}

// Single returns the step that places x, which must be a hidden or a naked single,
// as t says. Of the houses that show a hidden one, it takes the easiest: one
// with no other empty cell, or else the box, the row, the column.
func Single(b *board.Board, t Technique, x Candidate) Step {
	s := Step{Technique: t, Placement: x, Cells: []grid.Cell{x.Cell}, Digits: x.Digit.Set()}
	if t == NakedSingle {
		return s
	}
	for _, h := range x.Cell.Houses() {
		if b.Empty.And(board.House(h)).Len() == 1 {
			s.Houses = []grid.House{h}
			break
		}
		if s.Houses == nil && b.In(h, x.Digit).Len() == 1 {
			s.Houses = []grid.House{h}
		}
	}
	return s
}

// A hidden single is told without naming its cell, and a naked single without
// naming its digit.

func (t *teller) hiddenSingle() {
	h := t.s.Houses[0]
	t.look("Look at %v.", h)
	t.Where.MarkHouses(draw.Base, h)
	t.crosshatch(h, nil)
}

func (t *teller) fullHouse() {
	h := t.s.Houses[0]
	t.look("Look at %v.", h)
	t.Where.MarkHouses(draw.Base, h)
	t.why("%s has one empty cell left, and already holds %s.", capital(h.String()), and(list(t.held(h))))
}

func (p *Position) emptyIn(h grid.House) []grid.Cell {
	cells := h.Cells()
	return slices.DeleteFunc(cells[:], func(c grid.Cell) bool { return p.Grid[c] != 0 })
}

func (t *teller) held(h grid.House) (digits grid.DigitSet) {
	for _, c := range h.Cells() {
		digits |= t.p.Grid[c].Set()
	}
	return digits
}

// crosshatch rules the step's digit out of all but one cell of a house, with as
// few of the grid's digits as it can. The taken cells fall to the step's pattern.
func (t *teller) crosshatch(h grid.House, taken []grid.Cell) {
	x := t.s.Placement
	t.why("%s still needs its %d.", capital(h.String()), x.Digit)
	if len(taken) > 0 {
		t.why("What was just shown rules out %s.", and(taken))
		t.Argument.Mark(draw.Off, t.p.among(taken, x.Digit.Set())...)
	}
	open := except(t.p.emptyIn(h), append(slices.Clip(taken), x.Cell)...)
	for reason, covered := range t.blockers(open, x.Digit) {
		t.why("The %d in %v rules out %s.", x.Digit, reason, and(covered))
		t.Argument.MarkCells(draw.Reason, reason)
		t.Argument.MarkHouses(draw.Cover, blockingHouses(reason, covered)...)
		open = except(open, covered...)
	}
	var gone []Candidate
	for _, c := range open {
		gone = append(gone, at(c, x.Digit))
	}
	t.gone(gone)
	t.why("That leaves one cell.")
}

// gone recalls the earlier eliminations that a single needs, and draws them.
func (t *teller) gone(all []Candidate) {
	if line := t.removed(all); line != "" {
		t.why("%s", line)
		t.Argument.Mark(draw.Off, all...)
	}
}

// drawBlockers marks the digits that keep the step's own out of the rest of a house.
func (t *teller) drawBlockers(h grid.House) {
	for d := range t.s.Digits.All() {
		for reason := range t.blockers(except(t.p.emptyIn(h), t.s.Cells...), d) {
			t.Argument.MarkCells(draw.Reason, reason)
		}
	}
}

// blockers yields cells that hold d, each with the open cells that it is the
// first to see. It picks greedily, so that they are few.
func (t *teller) blockers(open []grid.Cell, d grid.Digit) iter.Seq2[grid.Cell, []grid.Cell] {
	return func(yield func(grid.Cell, []grid.Cell) bool) {
		for {
			reason, covered := t.bestBlocker(open, d)
			if len(covered) == 0 || !yield(reason, covered) {
				return
			}
			open = except(open, covered...)
		}
	}
}

// bestBlocker returns the cell that holds d and sees the most of the open cells.
func (t *teller) bestBlocker(open []grid.Cell, d grid.Digit) (blocker grid.Cell, covered []grid.Cell) {
	cells := cellset.Of(open...)
	var most board.Cells
	for i, held := range t.p.Grid {
		if c := grid.Cell(i); held == d && cells.And(cellset.Peers(c)).Len() > most.Len() {
			blocker, most = c, cells.And(cellset.Peers(c))
		}
	}
	return blocker, most.List()
}

// blockingHouses returns the houses through which a cell sees the others.
func blockingHouses(blocker grid.Cell, covered []grid.Cell) (through []grid.House) {
	if common := shared(append(slices.Clip(covered), blocker)...); common != 0 {
		return []grid.House{common.LineFirst()}
	}
	for _, c := range covered {
		through = append(through, shared(blocker, c).LineFirst())
	}
	return through
}

func (t *teller) nakedSingle() {
	x := t.s.Placement
	own := x.Cell.Houses()
	t.look("Look at the empty cells of %v, one at a time.", own[0])
	t.Where.MarkHouses(draw.Base, own[0])
	t.Argument.MarkCells(draw.Pattern, x.Cell)
	open := grid.AllDigits &^ x.Digit.Set()
	var phrases []string
	for _, h := range []grid.House{own[1], own[2], own[0]} {
		seen := t.held(h) & open
		if seen == 0 {
			continue
		}
		phrases = append(phrases, fmt.Sprintf("%s in %v", and(list(seen)), h))
		open &^= seen
		t.Argument.MarkHouses(draw.Cover, h)
		for _, c := range h.Cells() {
			if t.p.Grid[c].Set()&seen != 0 {
				t.Argument.MarkCells(draw.Reason, c)
			}
		}
	}
	if len(phrases) > 0 {
		t.why("%v sees %s.", x.Cell, clauses(phrases))
	}
	var gone []Candidate
	for d := range open.All() {
		gone = append(gone, at(x.Cell, d))
	}
	t.gone(gone)
	t.why("That leaves one digit for %v.", x.Cell)
}
