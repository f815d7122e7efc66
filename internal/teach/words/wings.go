package words

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byFamily[catalog.Wings] = (*teller).chain
	byTechnique[catalog.XYWing] = (*teller).wing
	byTechnique[catalog.XYZWing] = (*teller).wing
	byTechnique[catalog.WWing] = (*teller).wWing
	byTechnique[catalog.WXYZWing] = (*teller).wxyzWing
	byTechnique[catalog.RemotePair] = (*teller).remotePair
}

func (t *teller) wing() {
	pivot, pincers := t.s.Cells[0], t.s.Cells[1:]
	z := board.Lowest(t.p.Candidates[pincers[0]] & t.p.Candidates[pincers[1]])
	t.look("Look at %v, and at the cells with two candidates that it sees.", pivot)
	t.Where.MarkCells(draw.Pattern, pivot)
	t.show(func(x catalog.Candidate) bool {
		return x.Cell == pivot || t.p.Sees(x.Cell, pivot) && t.p.Candidates[x.Cell].Len() == 2
	})
	t.pattern(t.s.Cells, t.p.AllDigits)
	ends := t.p.Among(t.s.Cells, z.Set())
	t.why("The pivot %s, and %s.", t.options(pivot), t.sight(t.s.Cells[:1], pincers))
	for _, c := range pincers {
		d := board.Lowest(t.p.Candidates[c] &^ z.Set())
		t.why("%s, so if the pivot is %v, %s.", t.options(c), d, t.claim(at(c, z), true))
		t.Argument.Join(at(pivot, d), at(c, d), false)
		t.Argument.Join(at(c, d), at(c, z), true)
	}
	if len(ends) == 3 {
		t.why("Otherwise the pivot itself is %v.", z)
	}
	t.oneOf(ends)
}

func (t *teller) wWing() {
	ends, bridge := []puzzle.Cell{t.s.Links[0].From.Cells[0], t.s.Links[2].To.Cells[0]}, t.s.Links[1]
	t.lookAtPairs()
	t.why("%s, and %v links them by its %v.", t.options(ends...), t.houseOf(bridge), bridge.To.Digit)
	t.followLinks()
}

func (t *teller) remotePair() {
	cells := chainCells(t.s.Links)
	t.lookAtPairs()
	t.why("%s, and each sees the next.", t.options(cells...))
	if t.s.Places() {
		t.followLinks()
		return
	}
	var sides [2][]puzzle.Cell
	for i, c := range cells {
		sides[i%2] = append(sides[i%2], c)
	}
	t.tellLinks()
	t.Argument.MarkCells(draw.Pattern, cells...)
	t.why("The two digits alternate along the chain, so %s hold one of them, and %s the other.",
		t.And(sides[0]), t.And(sides[1]))
	for _, victim := range cellsOf(t.s.Eliminations) {
		seen := []puzzle.Cell{catalog.Filter(sides[0], t.sees(victim))[0], catalog.Filter(sides[1], t.sees(victim))[0]}
		t.then("%s must hold %s, in some order. %s.",
			t.And(seen), t.And(t.p.Candidates[cells[0]]), t.sight([]puzzle.Cell{victim}, seen))
	}
}

func (t *teller) wxyzWing() {
	cells := slices.Concat(t.s.Sets[0].Cells, t.s.Sets[1].Cells)
	z, digits := t.s.Links[0].From.Digit, t.s.Sets[0].Digits|t.s.Sets[1].Digits
	t.look("Look for four cells that have just %s between them.", t.And(digits))
	t.show(func(x catalog.Candidate) bool { return t.p.Candidates[x.Cell]&^digits == 0 })
	t.pattern(cells, digits)
	t.why("%s.", t.options(cells...))
	for d := range (digits &^ z.Set()).All() {
		if places := cellsOf(t.p.Among(cells, d.Set())); len(places) > 1 {
			t.why("%s all see each other, so at most one of them is %v.", t.And(places), d)
		}
	}
	t.why("So %s can fill only one cell each, and there are four cells.", t.And(digits&^z.Set()))
	t.oneOf(t.p.Among(cells, z.Set()))
}
