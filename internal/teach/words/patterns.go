package words

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

func (t *teller) locking() {
	base, cover, d := t.s.Houses[0], t.s.Cover[0], logic.Lowest(t.s.Digits)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s.", capital(t.places(base, t.s.Digits)))
	t.why("%s are in %v, so %v gets its %d from %v.", capital(both(len(t.s.Cells))), cover, cover, d, base)
	if t.s.Places() {
		other := t.s.Houses[1]
		t.drawBlockers(base)
		t.look("Look at %s together.", houses(t.s.Houses))
		t.Where.houses(Base, t.s.Houses...)
		t.crosshatch(other, slices.DeleteFunc(t.emptyIn(other), func(c grid.Cell) bool { return !logic.In(c, cover) }))
		return
	}
	t.look("Look at where %d can go in %v.", d, base)
	t.Where.houses(Base, base)
	t.drawBlockers(base)
	t.showDigits(t.s.Digits)
	t.then("No other cell of %v can be %d.", cover, d)
}

func (t *teller) nakedSet() {
	h, n, digits := t.s.Houses[0], len(t.s.Cells), list(t.s.Digits)
	t.look("Look at the candidates in %v.", h)
	t.showHouses(h)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s.", t.options(t.s.Cells...))
	t.why("These %s cells of %v have just %s digits between them, so they use up its %s.", count(n), h, count(n), and(digits))
	t.then("No other cell of %v can be %s.", h, or(digits))
}

func (t *teller) hiddenSet() {
	h, n := t.s.Houses[0], len(t.s.Cells)
	t.look("Look at where each missing digit can go in %v.", h)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s.", capital(t.places(h, t.s.Digits)))
	t.why("These %s digits fill those %s cells, and leave no room there for another.", count(n), count(n))
	if t.s.Places() {
		t.Where.houses(Base, h)
		t.drawBlockers(h)
		t.crosshatch(h, t.s.Cells)
		return
	}
	t.showHouses(h)
	t.then("%s must hold %s, in some order.", and(t.s.Cells), and(list(t.s.Digits)))
}

func (t *teller) fish() {
	d, n, base, cover := logic.Lowest(t.s.Digits), len(t.s.Houses), kind(t.s.Houses[0]), kind(t.s.Cover[0])
	t.look("Look at where %d can go, %s by %s.", d, base, base)
	t.showDigits(t.s.Digits)
	t.pattern(t.s.Cells, t.s.Digits)
	for _, h := range t.s.Houses {
		t.why("%s.", capital(t.places(h, t.s.Digits)))
	}
	t.why("All of these are in %s. Each of the %s %ss puts its %d in a different %s, so %s %ss get their %d from them.",
		houses(t.s.Cover), count(n), base, d, cover, both(n), cover, d)
	t.then("No other cell of %s can be %d.", houses(t.s.Cover), d)
}

func (t *teller) wing() {
	pivot, pincers := t.s.Cells[0], t.s.Cells[1:]
	z := logic.Lowest(t.p.Candidates[pincers[0]] & t.p.Candidates[pincers[1]])
	t.look("Look at %v, and at the cells with two candidates that it sees.", pivot)
	t.Where.cells(Pattern, pivot)
	t.show(func(x rating.Candidate) bool {
		return x.Cell == pivot || x.Cell.Sees(pivot) && t.p.Candidates[x.Cell].Len() == 2
	})
	t.pattern(t.s.Cells, grid.AllDigits)
	ends := logic.Among(t.p, t.s.Cells, z.Set())
	t.Argument.candidates(On, ends...)
	t.why("The pivot %s, and %s.", t.options(pivot), sight(t.s.Cells[:1], pincers))
	for _, c := range pincers {
		d := logic.Lowest(t.p.Candidates[c] &^ z.Set())
		t.why("%s, so if the pivot is %d, %s.", t.options(c), d, claim(logic.At(c, z), true))
		t.Argument.link(logic.At(pivot, d), logic.At(c, d), false)
		t.Argument.link(logic.At(c, d), logic.At(c, z), true)
	}
	if len(ends) == 3 {
		t.why("Otherwise the pivot itself is %d.", z)
	}
	t.oneOf(ends)
}

// oneOf ends an argument that one of some places of a digit is true.
func (t *teller) oneOf(ends []rating.Candidate) {
	cells := logic.CellsOf(ends)
	t.why("So at least one of %s is %d.", and(cells), ends[0].Digit)
	t.recap("At least one of %s is %d.", and(cells), ends[0].Digit)
	t.then("%s.", sight(logic.CellsOf(t.s.Eliminations), cells))
}

func (t *teller) aligned() {
	cells := t.s.Cells
	t.look("Look at %s, and at the cells that see %s.", and(cells), both(len(cells)))
	t.Where.cells(Pattern, cells...)
	t.show(func(x rating.Candidate) bool {
		return slices.Contains(cells, x.Cell) || !slices.ContainsFunc(cells, func(c grid.Cell) bool { return !c.Sees(x.Cell) })
	})
	t.pattern(cells, grid.AllDigits)
	t.why("%s.", t.options(cells...))
	t.why("Write each way to fill %s as their digits, in that order. These ways fail:", and(cells))
	var repeats []string
	var emptying [grid.Cells][]string
	for _, e := range t.s.Exclusions {
		way := strings.ReplaceAll(join(e.Digits, ", "), ", ", "-")
		if e.Repeats {
			repeats = append(repeats, way)
		} else {
			emptying[e.Emptied] = append(emptying[e.Emptied], way)
		}
	}
	if len(repeats) > 0 {
		t.why("%s%s would put the same digit in two cells that see each other.", Indent, and(repeats))
	}
	for i, ways := range emptying {
		if c := []grid.Cell{grid.Cell(i)}; len(ways) > 0 {
			t.why("%s%s would leave nothing for %v, which can only be %s and sees %s.", Indent, and(ways), c[0], t.digits(c[0]), both(len(cells)))
			t.Argument.cells(Pattern, c...)
			t.Argument.candidates(Note, logic.Among(t.p, c, grid.AllDigits)...)
		}
	}
	for _, x := range t.s.Eliminations {
		t.then("Every way in which %s fails.", claim(x, true))
	}
}
