package words

import (
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/solver/grid"
)

func (t *teller) loop() {
	s, pair, roof := t.s, list(t.s.Digits), logic.CellsOf(t.s.Surplus)
	t.nameType()
	var boxes []grid.House
	for _, c := range s.Cells {
		if box := c.Houses()[0]; !slices.Contains(boxes, box) {
			boxes = append(boxes, box)
		}
	}
	t.look("Look at the cells of %s that have both %s as candidates.", houses(boxes), and(pair))
	t.showHouses(boxes...)
	t.pattern(s.Cells, s.Digits)
	shape := "form a loop with two cells in each row, column and box that it enters"
	if len(s.Cells) == 4 {
		shape = "lie in two rows, two columns and two boxes"
	}
	t.why("%s %s.", and(s.Cells), shape)
	t.why("If they held only %s, the two digits could be swapped, and the puzzle would have two solutions.", and(pair))
	if floor := logic.Except(s.Cells, roof...); len(floor) > 0 {
		t.why("%s.", t.options(floor...))
	}
	switch s.Variant {
	case 1:
		t.why("So the remaining cell has to break the pattern.")
		t.then("%v must be something other than %s.", roof[0], or(pair))
	case 2:
		t.why("%s.", t.options(roof...))
		t.Argument.candidates(On, s.Surplus...)
		t.oneOf(s.Surplus)
	case 3:
		t.why("%s.", t.options(roof...))
		t.Argument.candidates(On, s.Surplus...)
		t.roofSet(roof)
	case 4:
		t.why("So at least one of %s is neither %s.", and(roof), join(pair, " nor "))
		t.lockedRoof()
		t.then("If either were %s, the other would be %s, and the pattern would be complete.", or(list(s.Digits&^s.Set.Digits)), or(list(s.Set.Digits)))
	case logic.Forced:
		t.why("%s.", t.options(roof...))
		t.forced()
	}
}

func (t *teller) nameType() {
	if t.s.Variant != logic.Forced {
		t.Name = fmt.Sprintf("%s, type %d", t.Name, t.s.Variant)
	}
}

func (t *teller) lockedRoof() {
	t.why("%s, so one of them is %s.", capital(t.places(t.s.Houses[0], t.s.Set.Digits)), or(list(t.s.Set.Digits)))
	t.Argument.candidates(On, logic.Among(t.p, t.s.Set.Cells, t.s.Set.Digits)...)
}

// roofSet tells type 3, in which the cells with a surplus count as one cell of a set.
func (t *teller) roofSet(roof []grid.Cell) {
	set, h := t.s.Set, t.s.Houses[0]
	digits := list(set.Digits)
	t.pattern(set.Cells, set.Digits)
	if set.Hidden {
		t.why("So at most one of %s is %s.", and(roof), or(list(t.s.Digits)))
		t.why("%s.", capital(t.places(h, set.Digits)))
		t.why("As %s can take only one of these %s digits between them, the rest must fill %s.", and(roof), count(len(digits)), and(set.Cells))
		t.then("%s must be %s.", plural(len(set.Cells), "That cell", "Each of those cells"), or(digits))
		return
	}
	t.why("So at least one of %s is %s.", and(roof), or(list(logic.DigitsOf(t.s.Surplus))))
	t.why("Also in %v, %s.", h, t.options(set.Cells...))
	t.why("With that one, these make %s cells for %s digits, so they use up the %s of %v.", count(len(digits)), count(len(digits)), and(digits), h)
	t.then("No other cell of %v can be %s.", h, or(digits))
}

func (t *teller) forced() {
	x := t.s.Eliminations[0]
	t.then("Suppose that %s.", claim(x, true))
	for _, single := range logic.Forces(t.p, t.s, x)[1:] {
		reason := "the cell has no other candidate left"
		if len(single.Houses) > 0 {
			reason = fmt.Sprintf("%v has no other place left for it", single.Houses[0])
		}
		t.then("That puts %d in %v, as %s.", single.Placement.Digit, single.Placement.Cell, reason)
	}
	t.then("No cell of the pattern would have anything left but %s.", and(list(t.s.Digits)))
}

func (t *teller) grave() {
	const grave = "every empty cell would have two candidates, and every missing digit two places in each row, column and box."
	s, roof := t.s, t.s.Cells
	t.look("Look at the whole grid: nearly every empty cell has just two candidates.")
	t.showDigits(grid.AllDigits)
	t.Argument.add(&t.Where)
	t.Argument.cells(Pattern, roof...)
	if s.Variant == 1 {
		n, row := len(s.Surplus), roof[0].Houses()[1]
		t.nameType()
		if n == 1 {
			t.name("bug-plus-one")
		}
		t.Argument.houses(Base, row)
		t.why("Every empty cell but %v has just two candidates: %s.", roof[0], t.options(roof...))
		t.why("%s of those %s three places in %v. Without %s, %s", capital(count(n)), plural(n, "has", "have"), row, plural(n, "it", "them"), grave)
		t.why("Such a grid cannot have exactly one solution.")
		for _, x := range s.Surplus {
			t.then("%s.", capital(t.places(row, x.Digit.Set())))
		}
		t.then("%v must be %s.", roof[0], or(list(logic.DigitsOf(s.Surplus))))
		return
	}
	t.nameType()
	t.Argument.candidates(On, s.Surplus...)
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
