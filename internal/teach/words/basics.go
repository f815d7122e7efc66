package words

import (
	"strings"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
)

func init() {
	byFamily[catalog.Basics] = (*teller).basic
	byTechnique[catalog.CommonPeer] = (*teller).commonPeer
}

func (t *teller) basic() {
	switch {
	case t.s.Cover != nil:
		t.locking()
	case strings.Contains(t.s.Technique.String(), "naked"):
		t.nakedSet()
	default:
		t.hiddenSet()
	}
}

func (t *teller) nakedSet() {
	within, n, digits := t.houses(t.s.Houses), len(t.s.Cells), list(t.s.Digits)
	t.look("Look at the candidates in %s.", within)
	t.showHouses(t.s.Houses...)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s.", t.options(t.s.Cells...))
	t.why("These %s cells of %s have just %s digits between them, so they use up %s %s.",
		count(n), within, count(n), plural(len(t.s.Houses), "its", "their"), t.And(digits))
	t.then("No other cell of %s can be %s.", within, t.Or(digits))
}

func (t *teller) locking() {
	base, cover, d := t.s.Houses[0], t.s.Cover[0], board.Lowest(t.s.Digits)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s.", Capital(t.places(base, t.s.Digits)))
	t.why("%s are in %v, so %v gets its %v from %v.", Capital(both(len(t.s.Cells))), cover, cover, d, base)
	if t.s.Places() {
		other := t.s.Houses[1]
		t.drawBlockers(base)
		t.look("Look at %s together.", t.houses(t.s.Houses))
		t.Where.MarkHouses(draw.Base, t.s.Houses...)
		t.crosshatch(t.p.HouseName(other), t.p.HouseCells(other), catalog.Filter(t.emptyIn(other), t.p.HouseSet(cover).Has))
		return
	}
	t.look("Look at where %v can go in %v.", d, base)
	t.Where.MarkHouses(draw.Base, base)
	t.drawBlockers(base)
	t.showDigits(t.s.Digits)
	t.then("No other cell of %v can be %v.", cover, d)
}

func (t *teller) hiddenSet() {
	h, n := t.s.Houses[0], len(t.s.Cells)
	t.look("Look at where each missing digit can go in %v.", h)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s.", Capital(t.places(h, t.s.Digits)))
	t.why("These %s digits fill those %s cells, and leave no room there for another.", count(n), count(n))
	if t.s.Places() {
		t.Where.MarkHouses(draw.Base, h)
		t.drawBlockers(h)
		t.crosshatch(t.p.HouseName(h), t.p.HouseCells(h), t.s.Cells)
		return
	}
	t.showHouses(h)
	t.then("%s must hold %s, in some order.", t.And(t.s.Cells), t.And(t.s.Digits))
}

func (t *teller) commonPeer() {
	h, d := t.s.Houses[0], board.Lowest(t.s.Digits)
	t.look("Look at where %v can go in %v, and at the cells that see those places.", d, h)
	t.Where.MarkHouses(draw.Base, h)
	t.showDigits(t.s.Digits)
	t.drawBlockers(h)
	t.why("%s.", Capital(t.places(h, t.s.Digits)))
	t.oneOf(t.p.Among(t.s.Cells, t.s.Digits))
}
