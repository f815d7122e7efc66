package words

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byTechnique[catalog.LawOfLeftovers] = (*teller).lawOfLeftovers
	byTechnique[catalog.HiddenWindow] = (*teller).hiddenWindow
	byTechnique[catalog.WindowLocking] = (*teller).windowLocking
}

func (t *teller) lawOfLeftovers() {
	s, lines := t.s, t.houses(t.s.Houses)
	t.look("Look at %s, and at the regions that lie mostly in %s.", lines, plural(len(s.Houses), "it", "them"))
	t.Where.MarkHouses(draw.Base, s.Houses...)
	t.showDigits(t.p.AllDigits)
	t.drawRim(&t.Argument)
	t.why("%s %s the same digits as %s.", Capital(lines), plural(len(s.Houses), "holds", "hold"), t.houses(s.Cover))
	t.why("They have the same cells too, but for %s, and %s. So those two groups hold the same digits.",
		t.rim("innie", s.Innies), t.rim("outie", s.Outies))
	one, other, others := "innie", "outie", s.Outies
	if s.Cells[0] == s.Outies[0] {
		one, other, others = other, one, s.Innies
	}
	if s.Variant == catalog.LeftoverLacks {
		t.cited.Add(s.Digits, puzzle.SetOf(s.Cells...))
		t.Argument.Mark(draw.Note, t.p.Among(s.Cells, t.p.AllDigits)...)
		t.why("No %s can be %s.", one, t.Or(s.Digits))
		t.then("So no %s can be %s either.", other, t.Or(s.Digits))
		return
	}
	d := board.Lowest(s.Digits)
	holder := catalog.Filter(s.Cells, func(c puzzle.Cell) bool { return t.p.Grid[c] == d })[0]
	t.why("The %s %v is %v, so an %s is %[3]v too.", one, holder, d, other)
	t.needs(others, "the "+other+"s")
}

// needs ends an argument that one of some cells holds the step's digit.
func (t *teller) needs(cells []puzzle.Cell, name string) {
	places := t.p.Among(cells, t.s.Digits)
	t.why("%s.", Capital(t.placesAmong(cells, name, t.s.Digits)))
	if len(places) > 1 {
		t.oneOf(places)
		return
	}
	t.Argument.Mark(draw.OneOf, places...)
	t.then("So %s, which leaves no room there for another digit, and rules it out of every cell that sees %v.",
		t.claim(places[0], true), places[0].Cell)
}

// openWindow shows that the step's cells are a hidden window.
func (t *teller) openWindow() {
	window := puzzle.SetOf(t.s.Window...)
	touched := t.p.Touched(window)
	rows, columns := touched&t.p.Rows, touched&t.p.Columns
	t.look("Look at the cells where %s cross %s.", t.houses(rows.List()), t.houses(columns.List()))
	set := draw.Set{Label: t.setName(0), Cells: draw.Numbers(t.s.Window), Digits: []int{}}
	t.Where.AddSet(set)
	t.Argument.AddSet(set)
	lines, filler := rows, "the other hidden windows in them"
	for _, along := range [...]board.Houses{rows, columns} {
		if windows := t.windowsIn(t.p.CellsOf(along)); windows != nil {
			lines, filler = along, t.And(windows)
		}
	}
	t.why("%s hold each digit %s times, and %s take all but one of those.",
		Capital(t.houses(lines.List())), count(lines.Len()), filler)
	t.why("So their other cells, %s, hold each digit once: they are a hidden window.", t.And(t.s.Window))
}

// windowsIn returns the windows that lie among some cells.
func (t *teller) windowsIn(cells board.Cells) []puzzle.House {
	return catalog.Filter(t.p.AllHouses.List(), func(h puzzle.House) bool {
		return t.p.HouseShape(h) == puzzle.WindowShape && t.p.HouseSet(h).Within(cells)
	})
}

func (t *teller) hiddenWindow() {
	t.openWindow()
	d := board.Lowest(t.s.Digits)
	if t.s.Places() {
		t.crosshatch("the hidden window", t.s.Window, nil)
		return
	}
	t.Argument.MarkCells(draw.Reason, t.s.Cells...)
	t.why("It already has its %v, in %v.", d, t.s.Cells[0])
	t.then("No other cell of the hidden window can be %v.", d)
}

func (t *teller) windowLocking() {
	t.openWindow()
	t.showDigits(t.s.Digits)
	if t.s.Houses == nil {
		t.needs(t.s.Window, "the hidden window")
		return
	}
	h, d := t.s.Houses[0], board.Lowest(t.s.Digits)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s, so the hidden window gets its %v from %v.", Capital(t.places(h, t.s.Digits)), d, h)
	t.then("No other cell of the hidden window can be %v.", d)
}
