package words

import (
	"fmt"
	"iter"
	"slices"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A hidden single is told without naming its cell, and a naked single without
// naming its digit.

func (t *teller) hiddenSingle() {
	h := t.s.Houses[0]
	t.look("Look at %v.", h)
	t.Where.houses(Base, h)
	if len(t.emptyIn(h)) == 1 {
		t.name("full-house")
		t.why("%s has one empty cell left, and already holds %s.", capital(h.String()), and(list(t.held(h))))
		return
	}
	t.crosshatch(h, nil)
}

func (t *teller) emptyIn(h grid.House) []grid.Cell {
	cells := h.Cells()
	return slices.DeleteFunc(cells[:], func(c grid.Cell) bool { return t.p.Grid[c] != 0 })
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
		t.Argument.candidates(Off, logic.Among(t.p, taken, x.Digit.Set())...)
	}
	open := logic.Except(t.emptyIn(h), append(slices.Clip(taken), x.Cell)...)
	for reason, covered := range t.blockers(open, x.Digit) {
		t.why("The %d in %v rules out %s.", x.Digit, reason, and(covered))
		t.Argument.cells(Reason, reason)
		t.Argument.houses(Cover, blockingHouses(reason, covered)...)
		open = logic.Except(open, covered...)
	}
	var gone []rating.Candidate
	for _, c := range open {
		gone = append(gone, logic.At(c, x.Digit))
	}
	t.gone(gone)
	t.why("That leaves one cell.")
}

// gone recalls the earlier eliminations that a single needs, and draws them.
func (t *teller) gone(all []rating.Candidate) {
	if line := t.removed(slices.Clone(all)); line != "" {
		t.why("%s", line)
		t.Argument.candidates(Off, all...)
	}
}

// drawBlockers marks the digits that keep the step's own out of the rest of a house.
func (t *teller) drawBlockers(h grid.House) {
	for d := range t.s.Digits.All() {
		for reason := range t.blockers(logic.Except(t.emptyIn(h), t.s.Cells...), d) {
			t.Argument.cells(Reason, reason)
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
			open = logic.Except(open, covered...)
		}
	}
}

// bestBlocker returns the cell that holds d and sees the most of the open cells.
func (t *teller) bestBlocker(open []grid.Cell, d grid.Digit) (blocker grid.Cell, covered []grid.Cell) {
	for c := range grid.Cell(grid.Cells) {
		if t.p.Grid[c] != d {
			continue
		}
		seen := slices.DeleteFunc(slices.Clone(open), func(o grid.Cell) bool { return !c.Sees(o) })
		if len(seen) > len(covered) {
			blocker, covered = c, seen
		}
	}
	return blocker, covered
}

// blockingHouses returns the houses through which a cell sees the others.
func blockingHouses(blocker grid.Cell, covered []grid.Cell) (through []grid.House) {
	if shared := logic.Shared(append(slices.Clip(covered), blocker)...); len(shared) > 0 {
		return shared[:1]
	}
	for _, c := range covered {
		through = append(through, logic.Shared(blocker, c)[0])
	}
	return through
}

func (t *teller) nakedSingle() {
	x := t.s.Placement
	own := x.Cell.Houses()
	t.look("Look at the empty cells of %v, one at a time.", own[0])
	t.Where.houses(Base, own[0])
	t.Argument.cells(Pattern, x.Cell)
	open := grid.AllDigits &^ x.Digit.Set()
	var phrases []string
	for _, h := range []grid.House{own[1], own[2], own[0]} {
		seen := t.held(h) & open
		if seen == 0 {
			continue
		}
		phrases = append(phrases, fmt.Sprintf("%s in %v", and(list(seen)), h))
		open &^= seen
		t.Argument.houses(Cover, h)
		for _, c := range h.Cells() {
			if t.p.Grid[c].Set()&seen != 0 {
				t.Argument.cells(Reason, c)
			}
		}
	}
	if len(phrases) > 0 {
		t.why("%v sees %s.", x.Cell, clauses(phrases))
	}
	var gone []rating.Candidate
	for d := range open.All() {
		gone = append(gone, logic.At(x.Cell, d))
	}
	t.gone(gone)
	t.why("That leaves one digit for %v.", x.Cell)
}
