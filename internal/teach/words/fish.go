package words

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byFamily[catalog.Fish] = (*teller).fish
	byFamily[catalog.LargeFish] = (*teller).finnedFish
}

// tellBase opens the account of any fish.
func (t *teller) tellBase() {
	t.showDigits(t.s.Digits)
	t.pattern(t.s.Cells, t.s.Digits)
	for _, h := range t.s.Houses {
		t.why("%s.", Capital(t.places(h, t.s.Digits)))
	}
}

func (t *teller) fish() {
	if t.s.Fins != nil {
		t.finnedFish()
		return
	}
	d, n, base, cover := board.Lowest(t.s.Digits), len(t.s.Houses), t.kind(t.s.Houses[0]), t.kind(t.s.Cover[0])
	t.look("Look at where %v can go, %s by %s.", d, base, base)
	t.tellBase()
	t.why("All of these are in %s. Each of the %s %ss puts its %v in a different %s, so %s %ss get their %v from them.",
		t.houses(t.s.Cover), count(n), base, d, cover, both(n), cover, d)
	t.then("No other cell of %s can be %v.", t.houses(t.s.Cover), d)
}

// finnedFish tells a fish with fins, or with houses of several kinds.
func (t *teller) finnedFish() {
	s, d := t.s, board.Lowest(t.s.Digits)
	t.look("Look at where %v can go in %s.", d, t.houses(s.Houses))
	t.Where.MarkHouses(draw.Base, s.Houses...)
	t.tellBase()
	supply := t.Sprintf("%s put %s %vs in %s, which have room for no more",
		t.houses(s.Houses), count(len(s.Houses)), d, t.houses(s.Cover))
	if len(s.Fins) == 0 {
		t.why("All of these are in %s.", t.houses(s.Cover))
		t.why("So %s.", supply)
	} else {
		t.Argument.MarkCells(draw.Fin, s.Fins...)
		t.Argument.Mark(draw.Fin, t.p.Among(s.Fins, s.Digits)...)
		t.why("Apart from the %s %s, all of these are in %s.",
			plural(len(s.Fins), "fin", "fins"), t.And(s.Fins), t.houses(s.Cover))
		t.why("So either %s is %v, or %s.", plural(len(s.Fins), "the fin", "a fin"), d, supply)
	}
	victims := cellsOf(s.Eliminations)
	for _, h := range s.Cover {
		outside := catalog.Filter(except(victims, s.Cells...), func(c puzzle.Cell) bool { return t.inAny(c, h) })
		if len(outside) > 0 {
			t.then("%s %s in %v, outside the fish.", t.And(outside), plural(len(outside), "is", "are"), h)
			victims = except(victims, outside...)
		}
	}
	for _, c := range victims {
		covers := catalog.Filter(s.Cover, t.p.HousesOf(c).Has)
		t.then("%v is in %s, so %v there would leave too few houses for the rest of the fish.", c, t.houses(covers), d)
	}
	if len(s.Fins) > 0 {
		t.then("%s, so %v is ruled out there whether or not %s holds it.",
			t.sight(cellsOf(s.Eliminations), s.Fins), d, plural(len(s.Fins), "the fin", "a fin"))
	}
}
