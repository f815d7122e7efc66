package words

import (
	"iter"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byTechnique[catalog.HiddenSingle] = (*teller).hiddenSingle
	byTechnique[catalog.NakedSingle] = (*teller).nakedSingle
}

// A hidden single is told without naming its cell, and a naked single without
// naming its digit.

func (t *teller) hiddenSingle() {
	h := t.s.Houses[0]
	t.look("Look at %v.", h)
	t.Where.MarkHouses(draw.Base, h)
	t.crosshatch(t.p.HouseName(h), t.p.HouseCells(h), nil)
}

func (t *teller) fullHouse() {
	h := t.s.Houses[0]
	t.look("Look at %v.", h)
	t.Where.MarkHouses(draw.Base, h)
	t.why("%s has one empty cell left, and already holds %s.", Capital(t.p.HouseName(h)), t.And(t.held(t.p.HouseCells(h))))
}

var fullHouse = catalog.Lesson{
	Name: "Full house",
	Text: "When a row, column or box has one empty cell left, the one digit that it lacks goes there.",
}

func (t *teller) isEmpty(c puzzle.Cell) bool { return t.p.Grid[c] == 0 }

func (t *teller) emptyIn(h puzzle.House) []puzzle.Cell {
	return catalog.Filter(t.p.HouseCells(h), t.isEmpty)
}

func (t *teller) held(cells []puzzle.Cell) (digits puzzle.DigitSet) {
	for _, c := range cells {
		digits |= t.p.Grid[c].Set()
	}
	return digits
}

// crosshatch rules the step's digit out of all but one cell of a house, with as
// few of the grid's digits as it can. The taken cells fall to the step's pattern.
func (t *teller) crosshatch(name string, house, taken []puzzle.Cell) {
	x := t.s.Placement
	t.why("%s still needs its %v.", Capital(name), x.Digit)
	if len(taken) > 0 {
		t.why("What was just shown rules out %s.", t.And(taken))
		t.Argument.Mark(draw.Off, t.p.Among(taken, x.Digit.Set())...)
	}
	open := except(catalog.Filter(house, t.isEmpty), append(slices.Clip(taken), x.Cell)...)
	for reason, covered := range t.blockers(open, x.Digit) {
		t.why("The %v in %v rules out %s.", x.Digit, reason, t.And(covered))
		for _, c := range covered {
			if t.shared(c, reason) == 0 {
				t.why("%v %s.", c, t.Bond(c, reason))
			}
		}
		t.Argument.MarkCells(draw.Reason, reason)
		t.Argument.MarkHouses(draw.Cover, t.blockingHouses(reason, covered)...)
		open = except(open, covered...)
	}
	t.gone(catalog.Map(open, func(c puzzle.Cell) catalog.Candidate { return at(c, x.Digit) }))
	t.why("That leaves one cell.")
}

// gone recalls the earlier eliminations that a single needs, and draws them.
func (t *teller) gone(all []catalog.Candidate) {
	if line := t.removed(all); line != "" {
		t.why("%s", line)
		t.Argument.Mark(draw.Off, all...)
	}
}

// drawBlockers marks the digits that keep the step's own out of the rest of a house.
func (t *teller) drawBlockers(h puzzle.House) {
	for d := range t.s.Digits.All() {
		for reason := range t.blockers(except(t.emptyIn(h), t.s.Cells...), d) {
			t.Argument.MarkCells(draw.Reason, reason)
		}
	}
}

// blockers yields cells that hold d, each with the open cells that it is the
// first to see. It picks greedily, so that they are few.
func (t *teller) blockers(cells []puzzle.Cell, d puzzle.Digit) iter.Seq2[puzzle.Cell, []puzzle.Cell] {
	holders := catalog.Filter(t.p.Cells(), func(c puzzle.Cell) bool { return t.p.Grid[c] == d })
	open := puzzle.SetOf(cells...)
	covers := func(c puzzle.Cell) int { return open.And(t.p.Peers(c)).Len() }
	return func(yield func(puzzle.Cell, []puzzle.Cell) bool) {
		for range holders {
			best := slices.MaxFunc(holders, func(a, b puzzle.Cell) int { return covers(a) - covers(b) })
			if covers(best) == 0 || !yield(best, open.And(t.p.Peers(best)).List()) {
				return
			}
			open = open.Without(t.p.Peers(best))
		}
	}
}

// blockingHouses returns the houses through which a cell sees the others.
func (t *teller) blockingHouses(blocker puzzle.Cell, covered []puzzle.Cell) (through []puzzle.House) {
	if common := t.shared(append(slices.Clip(covered), blocker)...); common != 0 {
		return []puzzle.House{t.p.LineFirst(common)}
	}
	for _, c := range covered {
		if common := t.shared(blocker, c); common != 0 {
			through = append(through, t.p.LineFirst(common))
		}
	}
	return through
}

func (t *teller) nakedSingle() {
	x := t.s.Placement
	t.look("Look at the empty cells of %v, one at a time.", t.p.BoxOf(x.Cell))
	t.Where.MarkHouses(draw.Base, t.p.BoxOf(x.Cell))
	t.Argument.MarkCells(draw.Pattern, x.Cell)
	phrases, unseen := t.seenDigits(x.Cell, t.p.AllDigits&^x.Digit.Set(), &t.Argument)
	if len(phrases) > 0 {
		t.why("%v sees %s.", x.Cell, clauses(phrases))
	}
	t.gone(catalog.Map(list(unseen), func(d puzzle.Digit) catalog.Candidate { return at(x.Cell, d) }))
	t.why("That leaves one digit for %v.", x.Cell)
}

// seenDigits says and draws where a cell sees some digits: in its row, its column, its
// other houses, and then its other peers. It also returns those that it does not see.
func (t *teller) seenDigits(
	cell puzzle.Cell, digits puzzle.DigitSet, drawing *draw.Drawing,
) (phrases []string, unseen puzzle.DigitSet) {
	own := t.p.HousesOf(cell)
	for _, h := range slices.Concat((own & t.p.Lines).List(), (own &^ t.p.Lines).List()) {
		seen := t.held(t.p.HouseCells(h)) & digits
		if seen == 0 {
			continue
		}
		phrases, digits = append(phrases, t.Sprintf("%s in %v", t.And(seen), h)), digits&^seen
		drawing.MarkHouses(draw.Cover, h)
		for _, c := range t.p.HouseCells(h) {
			if t.p.Grid[c].Set()&seen != 0 {
				drawing.MarkCells(draw.Reason, c)
			}
		}
	}
	for c := range t.p.Peers(cell).All() {
		if d := t.p.Grid[c]; digits.Has(d) {
			phrases, digits = append(phrases, t.Sprintf("%v in %v (%s)", d, c, t.p.Bond(cell, c))), digits&^d.Set()
			drawing.MarkCells(draw.Reason, c)
		}
	}
	return phrases, digits
}
