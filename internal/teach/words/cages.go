package words

import (
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byTechnique[catalog.CageLastCell] = (*teller).lastCell
	byTechnique[catalog.CageSingle] = (*teller).cageSingle
	byTechnique[catalog.CageCombinations] = (*teller).cageCombinations
	byTechnique[catalog.CagePointing] = (*teller).cagePointing
	byTechnique[catalog.CageCandidates] = (*teller).cageCandidates
	byTechnique[catalog.InnieOutie] = (*teller).innieOrOutie
	byTechnique[catalog.CageSplit] = (*teller).severalCells
	byTechnique[catalog.InniesOuties] = (*teller).severalCells
}

// mostCombinations is as many combinations as a reader would care to see.
const mostCombinations = 10

// value writes a digit as it counts in a sum: "7", or "B (11)".
func value(d puzzle.Digit) string {
	if d > 9 {
		return symbol(d) + " (" + strconv.Itoa(int(d)) + ")"
	}
	return symbol(d)
}

// addition writes some digits as a sum: "1+2+6".
func addition(digits []puzzle.Digit) string { return strings.Join(catalog.Map(digits, symbol), "+") }

// filled says which digits stand in some cells: "3 in r1c1 and 4 in r1c2".
func (t *teller) filled(cells []puzzle.Cell) string {
	return t.And(catalog.Map(cells, func(c puzzle.Cell) string { return t.Sprintf("%s in %v", value(t.p.Grid[c]), c) }))
}

// openCage points to the step's cage, and says what its empty cells add up to.
func (t *teller) openCage() {
	index := t.s.Sum.Cages[0]
	cage := t.p.Cages()[index]
	name, filled := t.p.CageName(cage), except(cage.Cells, t.s.Cells...)
	t.look("Look at %s.", name)
	t.Where.MarkCages(draw.Pattern, index)
	t.Argument.MarkCages(draw.Pattern, index)
	t.Argument.MarkCells(draw.Reason, filled...)
	switch one := len(t.s.Cells) == 1; {
	case one && filled == nil:
		t.why("%s has just one cell.", Capital(name))
	case one:
		t.why("%s has %s, and one empty cell. That takes the rest of the sum.", Capital(name), t.filled(filled))
	case filled == nil:
		t.why("%s is %s.", Capital(name), t.And(t.s.Cells))
	default:
		t.why("%s has %s, which leaves %d for %s.", Capital(name), t.filled(filled), t.s.Sum.Left, t.And(t.s.Cells))
	}
}

func (t *teller) lastCell() {
	cage := t.p.Cages()[t.s.Sum.Cages[0]]
	t.openCage()
	if len(cage.Cells) > 1 {
		t.then("%d - %d = %d.", cage.Sum, cage.Sum-t.s.Sum.Left, t.s.Sum.Left)
	}
}

// combinations lists those of the step's cage, after the digits that keep others out.
func (t *teller) combinations() {
	sum, n := t.s.Sum, len(t.s.Cells)
	held := t.held(t.p.Cages()[sum.Cages[0]].Cells)
	var wanted puzzle.DigitSet
	for digits := range catalog.Combinations(t.p.AllDigits, n, sum.Left) {
		if digits&held == 0 {
			wanted |= digits
		}
	}
	opening := Capital(count(n)) + " different digits"
	if held != 0 {
		opening = Capital(count(n)) + " further digits"
	}
	if missing := wanted &^ sum.Available; missing != 0 {
		if t.s.Technique != catalog.CageSingle {
			t.cited.Add(missing, puzzle.SetOf(t.s.Cells...))
		}
		t.why("%s can be %s.", plural(n-1, "Neither of those cells", "None of those cells"), t.Or(missing))
		opening = "Of the rest, " + count(n) + " different digits"
	}
	switch all := sum.Combinations; {
	case len(all) == 0:
		t.why("%s cannot make %d.", opening, sum.Left)
	case len(all) > mostCombinations:
		t.why("%s make %d in %d ways.", opening, sum.Left, len(all))
	default:
		written := catalog.Map(all, func(digits puzzle.DigitSet) string { return addition(list(digits)) })
		slices.Sort(written)
		t.why("%s make %d only as %s.", opening, sum.Left, t.Or(written))
	}
}

func (t *teller) cageSingle() {
	x := t.s.Placement
	t.openCage()
	t.combinations()
	t.why("One cell of the cage sees all of those digits but one.")
	others := t.s.Sum.Combinations[0] &^ x.Digit.Set()
	phrases, _ := t.seenDigits(x.Cell, others, &t.finale)
	t.then("%v sees %s.", x.Cell, clauses(phrases))
}

func (t *teller) cageCombinations() {
	t.openCage()
	t.showCells(t.s.Cells)
	t.combinations()
	t.then("No combination has %s.", t.Or(digitsOf(t.s.Eliminations)))
}

func (t *teller) cagePointing() {
	d := board.Lowest(t.s.Digits)
	t.openCage()
	t.showDigits(t.p.AllDigits)
	t.combinations()
	t.why("So the cage must hold the %v, and %s.", d, t.placesAmong(t.s.Cells, "it", t.s.Digits))
	t.oneOf(t.p.Among(t.s.Cells, t.s.Digits))
}

func (t *teller) cageCandidates() {
	t.openCage()
	t.showCells(t.s.Cells)
	t.ways()
}

// ways tries a sum against the candidates of its cells.
func (t *teller) ways() {
	sum, cells := t.s.Sum, t.s.Cells
	t.pattern(cells, t.p.AllDigits)
	t.why("%s.", t.options(cells...))
	written := catalog.Map(sum.Ways, func(way []puzzle.Digit) string {
		return strings.Join(append([]string{addition(way[:sum.Added])}, t.names(way[sum.Added:])...), "-")
	})
	switch {
	case sum.ManyWays:
		t.why("Try each of those candidates, and see whether the other cells can still make %d.", sum.Left)
	case len(written) == 0:
		t.why("They cannot make %d.", sum.Left)
	default:
		t.why("In the order %s, they make %d only as %s.", strings.Join(t.names(cells), ", "), sum.Left, t.Or(written))
	}
	misfits := catalog.Map(byCell(t.s.Eliminations), func(g group) string {
		return t.Or(g.digits) + " in " + t.Or(g.cells)
	})
	t.then("No way to make %d has %s.", sum.Left, strings.Join(misfits, ", or "))
}

// rim names the innies or the outies: "the innies r1c2 and r2c2".
func (t *teller) rim(word string, cells []puzzle.Cell) string {
	return "the " + plural(len(cells), word, word+"s") + " " + t.And(cells)
}

func (t *teller) drawRim(drawing *draw.Drawing) {
	drawing.MarkCells(draw.Innie, t.s.Innies...)
	drawing.MarkCells(draw.Outie, t.s.Outies...)
}

// balance tells the rule of 45, as far as the total of the innies and outies. It returns
// the innies less the outies.
func (t *teller) balance() int {
	s, within := t.s, t.houses(t.s.Houses)
	t.look("Look at %s, and at the cages that lie in %s.", within, plural(len(s.Houses), "it", "them"))
	t.Where.MarkHouses(draw.Base, s.Houses...)
	t.Argument.MarkCages(draw.Cover, s.Sum.Cages...)
	whole, caged := len(s.Houses)*t.p.Side()*(t.p.Side()+1)/2, 0
	t.why("%s %s up to %d.", Capital(within), plural(len(s.Houses), "adds", "add"), whole)
	cages := catalog.Map(s.Sum.Cages, func(i int) string {
		cage := t.p.Cages()[i]
		caged += cage.Sum
		return t.Sprintf("%d at %v", cage.Sum, cage.Cells[0])
	})
	var misfits []string
	if s.Innies != nil {
		misfits = append(misfits, plural(len(cages), "leaves", "leave")+" out "+t.rim("innie", s.Innies))
	}
	if s.Outies != nil {
		misfits = append(misfits, plural(len(cages), "sticks", "stick")+" out by "+t.rim("outie", s.Outies))
	}
	switch len(cages) {
	case 0:
		return whole
	case 1:
		t.why("%s %s.", Capital(t.p.CageName(t.p.Cages()[s.Sum.Cages[0]])), clauses(misfits))
	default:
		t.why("The cages of %s add up to %d.", t.And(cages), caged)
		t.why("They %s.", clauses(misfits))
	}
	return whole - caged
}

// tellTotal says what the innies less the outies make, and which of them are filled.
func (t *teller) tellTotal(say func(string, ...any), difference int) {
	s := t.s
	innies, outies := plural(len(s.Innies), "the innie", "the innies"), plural(len(s.Outies), "the outie", "the outies")
	switch {
	case s.Sum.Cages == nil:
	case s.Outies == nil:
		say("That leaves %d for %s.", difference, innies)
	case s.Innies == nil:
		say("That leaves %d for %s.", -difference, outies)
	case difference == 0:
		say("So %s and %s have the same total.", innies, outies)
	case difference > 0:
		say("So the total of %s is %d more than that of %s.", innies, difference, outies)
	default:
		say("So the total of %s is %d more than that of %s.", outies, -difference, innies)
	}
	if filled := except(slices.Concat(s.Innies, s.Outies), s.Cells...); filled != nil {
		say("The grid already has %s.", t.filled(filled))
		t.Argument.MarkCells(draw.Reason, filled...)
	}
}

func (t *teller) innieOrOutie() {
	difference := t.balance()
	t.drawRim(&t.Argument)
	t.tellTotal(t.then, difference)
}

func (t *teller) severalCells() {
	s := t.s
	t.tellTotal(t.why, t.balance())
	added, taken := s.Cells[:s.Sum.Added], s.Cells[s.Sum.Added:]
	switch {
	case len(taken) > 0:
		t.why("So %s - %s = %d.", strings.Join(t.names(added), " + "), strings.Join(t.names(taken), " - "), s.Sum.Left)
	case len(s.Cells) < len(s.Innies)+len(s.Outies):
		t.why("So %s add up to %d.", t.And(added), s.Sum.Left)
	}
	t.showCells(s.Cells)
	t.ways()
	t.drawRim(&t.Argument)
}
