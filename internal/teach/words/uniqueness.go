package words

import (
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byFamily[catalog.Uniqueness] = (*teller).loop
	byTechnique[catalog.BUG] = (*teller).grave
	byTechnique[catalog.HiddenRectangle] = (*teller).hiddenRectangle
	byTechnique[catalog.AvoidableRectangle] = (*teller).avoidableRectangle
}

// bugPlusOne is a BUG with a single extra candidate, which has a name of its own.
var bugPlusOne = catalog.Lesson{
	Name: "BUG+1",
	Text: "If every empty cell has two candidates, and every missing digit has two places in each row, column " +
		"and box, then the grid has no solution or more than one. So when a single extra candidate stands " +
		"between a proper puzzle and that state, it is true.",
}

func (t *teller) grave() {
	const grave = "every empty cell would have two candidates, " +
		"and every missing digit two places in each row, column and box."
	s, roof := t.s, t.s.Cells
	t.look("Look at the whole grid: nearly every empty cell has just two candidates.")
	t.showDigits(t.p.AllDigits)
	t.Argument.Add(&t.Where)
	t.Argument.MarkCells(draw.Pattern, roof...)
	if t.Pattern == "" {
		t.nameType()
	}
	if s.Variant == 1 {
		n, row := len(s.Surplus), t.p.RowOf(roof[0])
		t.Argument.MarkHouses(draw.Base, row)
		t.why("Every empty cell but %v has just two candidates: %s.", roof[0], t.options(roof...))
		t.why("%s of those %s three places in %v. Without %s, %s",
			Capital(count(n)), plural(n, "has", "have"), row, plural(n, "it", "them"), grave)
		t.why("Such a grid cannot have exactly one solution.")
		for _, x := range s.Surplus {
			t.then("%s.", Capital(t.places(row, x.Digit.Set())))
		}
		t.then("%v must be %s.", roof[0], t.Or(digitsOf(s.Surplus)))
		return
	}
	t.Argument.Mark(draw.OneOf, s.Surplus...)
	t.why("The extra candidates are %s. Without them, %s", t.listed(s.Surplus, "in"), grave)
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

func (t *teller) nameType() { t.Name = t.Sprintf("%s, type %v", t.Name, t.s.Variant) }

func (t *teller) lockedRoof() {
	t.why("%s, so one of them is %s.", Capital(t.places(t.s.Houses[0], t.s.Set.Digits)), t.Or(t.s.Set.Digits))
	t.Argument.Mark(draw.OneOf, t.p.Among(t.s.Set.Cells, t.s.Set.Digits)...)
}

// roofSet tells type 3, in which the cells with a surplus count as one cell of a set.
func (t *teller) roofSet(roof []puzzle.Cell) {
	set, within := t.s.Set, t.houses(t.s.Houses)
	digits := list(set.Digits)
	t.pattern(set.Cells, set.Digits)
	t.Argument.Mark(draw.OneOf, t.s.Surplus...)
	if set.Hidden {
		t.why("So at most one of %s is %s.", t.And(roof), t.Or(t.s.Digits))
		t.why("%s.", Capital(t.places(t.s.Houses[0], set.Digits)))
		t.why("As %s can take only one of these %s digits between them, the rest must fill %s.",
			t.And(roof), count(len(digits)), t.And(set.Cells))
		t.then("%s must be %s.", plural(len(set.Cells), "That cell", "Each of those cells"), t.Or(digits))
		return
	}
	t.why("So at least one of %s is %s.", t.And(roof), t.Or(digitsOf(t.s.Surplus)))
	t.why("Also in %s, %s.", within, t.options(set.Cells...))
	t.why("With that one, these make %s cells for %s digits, so they use up the %s of %s.",
		count(len(digits)), count(len(digits)), t.And(digits), within)
	t.then("No other cell of %s can be %s.", within, t.Or(digits))
}

// tellDeadly opens the account of a rectangle or loop.
func (t *teller) tellDeadly() {
	s, pair := t.s, list(t.s.Digits)
	boxes := t.p.Touched(puzzle.SetOf(s.Cells...)) & t.p.Boxes
	t.look("Look at the cells of %s that have %s as candidates.", t.houses(boxes.List()), t.And(pair))
	t.showHouses(boxes.List()...)
	t.pattern(s.Cells, s.Digits)
	shape := "form a loop with two cells in each row, column and box that it enters"
	if len(s.Cells) == 4 {
		shape = "lie in two rows, two columns and two boxes"
	}
	if s.Technique == catalog.AvoidableRectangle {
		t.look("Look at the digits that are not givens in %s.", t.houses(boxes.List()))
		shape += ", and none of them is a given"
	}
	t.why("%s %s.", t.And(s.Cells), shape)
	t.why("If they held only %s, the two digits could be swapped, and the puzzle would have two solutions.", t.And(pair))
}

func (t *teller) loop() {
	s, pair, roof := t.s, list(t.s.Digits), cellsOf(t.s.Surplus)
	t.nameType()
	t.tellDeadly()
	if floor := except(s.Cells, roof...); len(floor) > 0 {
		t.why("%s.", t.options(floor...))
	}
	switch s.Variant {
	case 1:
		t.why("So the remaining cell has to break the pattern.")
		t.then("%v must be something other than %s.", roof[0], t.Or(pair))
	case 2, 5:
		t.why("%s.", t.options(roof...))
		t.oneOf(s.Surplus)
	case 3:
		t.why("%s.", t.options(roof...))
		t.roofSet(roof)
	case 4:
		t.why("So at least one of %s is neither %s.", t.And(roof), t.join(pair, " nor "))
		t.lockedRoof()
		t.then("If either were %s, the other would be %s, and the pattern would be complete.",
			t.Or(s.Digits&^s.Set.Digits), t.Or(s.Set.Digits))
	case 6:
		t.tellConfined()
		t.then("If either of %s were %s, both would be, and the other two corners would be %s.",
			t.And(roof), t.Or(s.Set.Digits), t.Or(s.Digits&^s.Set.Digits))
		t.then("That would complete the pattern.")
	}
}

// tellConfined says that the step's houses have a digit only in the rectangle.
func (t *teller) tellConfined() {
	for _, h := range t.s.Houses {
		t.why("%s.", Capital(t.places(h, t.s.Set.Digits)))
		if places := t.p.Among(t.placesIn(h, t.s.Set.Digits), t.s.Set.Digits); len(places) == 2 {
			t.Argument.AddLink(draw.Link{From: places[0], To: places[1], Strong: true, Plain: true})
		}
	}
}

func (t *teller) hiddenRectangle() {
	corner, x := t.s.Set.Cells[0], t.s.Eliminations[0]
	t.tellDeadly()
	t.why("%s.", t.options(corner))
	t.tellConfined()
	t.then("If %v were %v, %s would both be %s, and %v would be %v.",
		x.Cell, x.Digit, t.And(except(t.s.Cells, corner, x.Cell)), t.Or(t.s.Set.Digits), corner, x.Digit)
	t.then("That would complete the pattern.")
}

func (t *teller) avoidableRectangle() {
	t.nameType()
	t.tellDeadly()
	var filled []string
	empty := catalog.Filter(t.s.Cells, t.isEmpty)
	for _, c := range except(t.s.Cells, empty...) {
		filled = append(filled, t.Sprintf("%v in %v", t.p.Grid[c], c))
	}
	t.why("The grid already has %s.", t.And(filled))
	if t.s.Variant == 1 {
		t.why("So the remaining cell has to break the pattern.")
		t.then("%v must be something other than %s.", empty[0], t.Or(t.s.Digits))
		return
	}
	t.why("%s.", t.options(empty...))
	t.oneOf(t.s.Surplus)
}
