package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/grid"
)

// If every empty cell has two candidates, and every missing digit two places in
// each house, then the candidates that one solution leaves are a second solution.
// So that state, the bivalue universal grave, is a deadly pattern (see deadly.go).

// bugPlusOne is a BUG with a single extra candidate, which has a name of its own.
var bugPlusOne = entry{
	id:   "bug-plus-one",
	name: "BUG+1",
	lesson: "If every empty cell has two candidates, and every missing digit has two places in each row, column " +
		"and box, then the grid has no solution or more than one. So when a single extra candidate stands " +
		"between a proper puzzle and that state, it is true.",
	tell: (*teller).grave,
}

func (f *Finder) grave() bool {
	p := deadly{roof: f.Empty.Without(f.bivalue)}
	if !f.unique || !p.roof.Any() || !p.roof.Seen().Any() { // no type could use such a surplus
		return false
	}
	p.cells = p.roof
	for d := range grid.AllDigits.All() {
		for h := range board.AllHouses.All() {
			places := f.In(h, d)
			if suspects := places.And(p.roof); places.Len() != 2 && suspects.Len() == 1 {
				p.surplus[d], p.extra = p.surplus[d].Or(suspects), p.extra|d.Set()
			}
		}
	}
	rest := f.Board
	rest.Remove(&p.surplus)
	if _, bivalue, _ := rest.ByCount(); bivalue != f.Empty {
		return false
	}
	for d := range grid.AllDigits.All() {
		for h := range board.AllHouses.All() {
			if f.In(h, d).Any() && rest.In(h, d).Len() != 2 {
				return false
			}
		}
	}
	return f.useDeadly(&p)
}

func (t *teller) grave() {
	const grave = "every empty cell would have two candidates, " +
		"and every missing digit two places in each row, column and box."
	s, roof := t.s, t.s.Cells
	t.look("Look at the whole grid: nearly every empty cell has just two candidates.")
	t.showDigits(grid.AllDigits)
	t.Argument.Add(&t.Where)
	t.Argument.MarkCells(draw.Pattern, roof...)
	if t.Pattern == "" {
		t.nameType()
	}
	if s.Variant == 1 {
		n, row := len(s.Surplus), roof[0].Houses()[1]
		t.Argument.MarkHouses(draw.Base, row)
		t.why("Every empty cell but %v has just two candidates: %s.", roof[0], t.options(roof...))
		t.why("%s of those %s three places in %v. Without %s, %s",
			capital(count(n)), plural(n, "has", "have"), row, plural(n, "it", "them"), grave)
		t.why("Such a grid cannot have exactly one solution.")
		for _, x := range s.Surplus {
			t.then("%s.", capital(t.places(row, x.Digit.Set())))
		}
		t.then("%v must be %s.", roof[0], or(list(digitsOf(s.Surplus))))
		return
	}
	t.Argument.Mark(draw.OneOf, s.Surplus...)
	t.why("The extra candidates are %s. Without them, %s", listed(s.Surplus, "in"), grave)
	t.why("Such a grid cannot have exactly one solution, so an extra candidate must be true.")
	switch s.Variant {
	case 2:
		t.oneOf(s.Surplus)
	case 3:
		t.roofSet(roof)
	case 4:
		t.lockedRoof()
		t.then("The other one must hold an extra candidate, which leaves no room for anything else.")
	}
}
