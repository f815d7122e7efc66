package words

import (
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byFamily[catalog.AlmostLockedSets] = (*teller).setChain
	byTechnique[catalog.SueDeCoq] = (*teller).sueDeCoq
	byTechnique[catalog.DeathBlossom] = (*teller).deathBlossom
}

// setName names the sets of cells from 0. A name is drawn among the candidates, so
// it is a letter that is no digit of the board.
func (t *teller) setName(i int) string {
	if t.p.Side() > 9 {
		return string('P' + rune(i))
	}
	return letter(i)
}

// tellSets introduces the almost locked sets of a step, each by a letter.
func (t *teller) tellSets() {
	for i, set := range t.s.Sets {
		var drawing draw.Drawing
		label := t.setName(i)
		drawing.AddSet(draw.Set{Label: label, Cells: draw.Numbers(set.Cells), Digits: draw.Numbers(list(set.Digits))})
		drawing.Mark(draw.Note, t.p.Among(set.Cells, t.p.AllDigits)...)
		t.cited.Add(t.p.AllDigits, puzzle.SetOf(set.Cells...))
		n := len(set.Cells)
		t.link(drawing, "Set %s is %s in %v: %s %s with the %s digits %s.", label, t.And(set.Cells), set.House,
			count(n), plural(n, "cell", "cells"), count(set.Digits.Len()), t.And(set.Digits))
	}
}

// tellOtherDigits repeats an argument that ends in some sets, for other digits of theirs.
func (t *teller) tellOtherDigits(ends []catalog.AlmostLockedSet, victims []catalog.Candidate) {
	var cells []puzzle.Cell
	for _, set := range ends {
		cells = append(cells, set.Cells...)
	}
	for d := range digitsOf(victims).All() {
		t.tellHolders("In the same way, ", t.p.Among(cells, d.Set()), victims)
	}
}

func (t *teller) setChain() {
	ends := t.s.EndSets()
	within := slices.Compact([]puzzle.House{ends[0].House, ends[1].House})
	t.look("Look in %s for cells that have just one digit too many between them.", t.houses(within))
	t.Where.MarkHouses(draw.Base, within...)
	t.showDigits(t.p.AllDigits)
	if t.s.Loop {
		t.Name += ", doubly linked"
	}
	t.tellSets()
	t.followLinks()
}

func (t *teller) deathBlossom() {
	stem := t.s.Cells[0]
	t.lookAt(stem)
	t.tellSets()
	var drawing draw.Drawing
	drawing.MarkCells(draw.Pattern, stem)
	drawing.Mark(draw.Pattern, t.p.Among(t.s.Cells, t.p.AllDigits)...)
	t.link(drawing, "The stem %s.", t.options(stem))
	var ends []catalog.Candidate
	for _, l := range t.s.Links {
		option := catalog.NodeAt(at(stem, l.From.Digit))
		petal := draw.Overlay(arrow(option, l.From, false), arrow(l.From, l.To, true))
		drawNode(l.To, &petal, draw.OneOf)
		t.link(petal, "If %s, set %s loses its %v, and then %s.",
			t.state(option, true), t.setName(l.Set), l.From.Digit, t.state(l.To, true))
		ends = append(ends, l.To.Candidates()...)
	}
	t.Argument.Mark(draw.OneOf, ends...)
	holders := catalog.Node{Digit: ends[0].Digit, Cells: cellsOf(ends)}
	t.why("Whichever the stem is, %s.", t.state(holders, true))
	t.recap("Whichever the stem is, %s.", t.state(holders, true))
	hit := catalog.Filter(t.s.Eliminations, func(x catalog.Candidate) bool { return x.Digit == holders.Digit })
	t.then("%s.", t.sight(cellsOf(hit), holders.Cells))
	others := catalog.Filter(t.s.Eliminations, func(x catalog.Candidate) bool { return x.Digit != holders.Digit })
	t.tellOtherDigits(t.s.Sets, others)
}

func (t *teller) sueDeCoq() {
	s := t.s
	t.look("Look at the cells where %s cross, and at the other cells of both.", t.And(s.Houses))
	t.showHouses(s.Houses...)
	t.why("Where %s cross, %s.", t.And(s.Houses), t.options(s.Cells...))
	t.tellSets()
	t.pattern(s.Cells, s.Digits)
	inLine, inBox := s.Sets[0], s.Sets[1]
	all := s.Digits | inLine.Digits | inBox.Digits
	cells := len(s.Cells) + len(inLine.Cells) + len(inBox.Cells)
	twice := inLine.Digits & inBox.Digits
	t.why("Among these %s cells, each of %s has all its places in %v or all in %v, so it fits only once.",
		count(cells), t.And(all&^twice), s.Houses[0], s.Houses[1])
	if twice != 0 {
		t.why("There is also room for %s once in each set.", t.And(twice))
	}
	t.why("That is just enough to fill the %s cells, so each digit is used wherever it fits.", count(cells))
	for i, set := range s.Sets {
		digits := set.Digits | s.Digits&^s.Sets[1-i].Digits
		t.then("The crossing and set %s use up the %s of %v.", t.setName(i), t.And(digits), set.House)
	}
}
