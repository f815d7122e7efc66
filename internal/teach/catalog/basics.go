package catalog

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Pointing and claiming: if one house has a digit only where it crosses another,
// it puts the digit there, and the other house can have it nowhere else.
//
// Naked and hidden sets: if n cells of a house have only n digits, or n digits
// have only n cells, those cells and digits use each other up.

var basicEntries = entries{
	Pointing: {
		id:     "pointing",
		name:   "Pointing",
		family: Basics,
		band:   rating.Hard,
		lesson: "When a digit's places in a box all lie on one row or column, the box will put the digit on that " +
			"line. So it can be removed from the rest of the line.",
		find: byDigit((*Finder).lockings),
		tell: (*teller).locking,
	},
	Claiming: {
		id:     "claiming",
		name:   "Claiming",
		family: Basics,
		band:   rating.Hard,
		lesson: "When a digit's places in a row or column all lie in one box, the line will put the digit in that " +
			"box. So it can be removed from the rest of the box. This is also called box/line reduction.",
		find: byDigit((*Finder).lockings),
		tell: (*teller).locking,
	},
	NakedPair: {
		id:     "naked-pair",
		name:   "Naked pair",
		family: Basics,
		band:   rating.Hard,
		lesson: "When two cells of a row, column or box have only the same two candidates, they use up both digits. " +
			"Those digits can be removed from its other cells.",
		size: 2,
		find: byHouse((*Finder).nakedSets),
		tell: (*teller).nakedSet,
	},
	HiddenPair: {
		id:     "hidden-pair",
		name:   "Hidden pair",
		family: Basics,
		band:   rating.Hard,
		lesson: "When two digits fit only the same two cells of a row, column or box, they fill both cells. Every " +
			"other candidate can be removed from those cells.",
		size: 2,
		find: byHouse((*Finder).hiddenSets),
		tell: (*teller).hiddenSet,
	},
	NakedTriplet: {
		id:     "naked-triplet",
		name:   "Naked triplet",
		family: Basics,
		band:   rating.Hard,
		lesson: "When three cells of a row, column or box have only three candidates between them, they use up all " +
			"three digits. Those digits can be removed from its other cells. No cell needs to have all three.",
		size: 3,
		find: byHouse((*Finder).nakedSets),
		tell: (*teller).nakedSet,
	},
	HiddenTriplet: {
		id:     "hidden-triplet",
		name:   "Hidden triplet",
		family: Basics,
		band:   rating.Hard,
		lesson: "When three digits fit only the same three cells of a row, column or box, they fill those cells. " +
			"Every other candidate can be removed from them. No digit needs to fit all three.",
		size: 3,
		find: byHouse((*Finder).hiddenSets),
		tell: (*teller).hiddenSet,
	},
	NakedQuad: {
		id:     "naked-quad",
		name:   "Naked quad",
		family: Basics,
		band:   rating.Expert,
		lesson: "When four cells of a row, column or box have only four candidates between them, they use up all four " +
			"digits. Those digits can be removed from its other cells.",
		size: 4,
		find: byHouse((*Finder).nakedSets),
		tell: (*teller).nakedSet,
	},
	HiddenQuad: {
		id:     "hidden-quad",
		name:   "Hidden quad",
		family: Basics,
		band:   rating.Expert,
		lesson: "When four digits fit only the same four cells of a row, column or box, they fill those cells. Every " +
			"other candidate can be removed from them.",
		size: 4,
		find: byHouse((*Finder).hiddenSets),
		tell: (*teller).hiddenSet,
	},
}

// lockings finds the boxes, or for claiming the lines, that confine a digit to a crossing.
func (f *Finder) lockings(d grid.Digit) bool {
	bases := board.Boxes
	if f.technique == Claiming {
		bases = board.Lines
	}
	for base := range bases.All() {
		places := f.In(base, d)
		second := places.Rest()
		if !second.Any() {
			continue
		}
		covers := board.HousesOf(places.First()) & board.HousesOf(second.First()) &^ (1 << base)
		if covers == 0 {
			continue
		}
		cover := covers.First()
		reach := board.House(cover).Without(board.House(base))
		if !places.Within(board.House(cover)) || !reach.Meets(f.Places[d]) {
			continue
		}
		m := f.begin(f.technique, 1)
		m.Reach[d], m.Grounds[d] = reach, board.House(base).Without(board.House(cover))
		if f.report(func(s *Step) { s.Houses, s.Cover, s.Digits = []grid.House{base}, []grid.House{cover}, d.Set() }) {
			return true
		}
	}
	return false
}

// fewestEmpty returns the empty cells that a house needs for a set of n to be
// worth a search. A naked set is a hidden set of the other cells, and the other
// way round, so the search for the easiest move has met the smaller of the two.
func (f *Finder) fewestEmpty(n int) int {
	if f.goal == firstMove {
		return 2 * n
	}
	return n + 1
}

func (f *Finder) nakedSets(h grid.House) bool {
	n := table[f.technique].size
	if f.Empty.And(board.House(h)).Len() < f.fewestEmpty(n) {
		return false
	}
	sets := choice{most: n}
	for i, c := range h.Cells() {
		sets.items[i] = uint16(f.Digits[c])
	}
	return sets.each(sets.fitting(2), n, 0, 0, func(chosen, things uint16) bool {
		cells, digits := cellsAt(h, chosen), grid.DigitSet(things)
		houses := board.Shared(cells)
		if f.goal != firstMove && houses.First() != h {
			return false // the box lists it
		}
		m := f.begin(f.technique, n)
		m.Reach.Add(digits, houses.Cells().Without(cells))
		m.Grounds.Add(grid.AllDigits&^digits, cells)
		return f.report(func(s *Step) { s.Houses, s.Cells, s.Digits = houses.List(), cells.List(), digits })
	})
}

func (f *Finder) hiddenSets(h grid.House) bool {
	n := table[f.technique].size
	if f.Empty.And(board.House(h)).Len() < f.fewestEmpty(n) {
		return false
	}
	sets := choice{most: n}
	for i, c := range h.Cells() {
		for d := range f.Digits[c].All() {
			sets.items[d-1] |= 1 << i
		}
	}
	return sets.each(sets.fitting(2), n, 0, 0, func(chosen, things uint16) bool {
		cells, digits := cellsAt(h, things), grid.DigitSet(chosen)
		m := f.begin(f.technique, n)
		m.Reach.Add(grid.AllDigits&^digits, cells)
		m.Grounds.Add(digits, board.House(h).Without(cells))
		return f.report(func(s *Step) { s.Houses, s.Cells, s.Digits = []grid.House{h}, cells.List(), digits })
	})
}

func (t *teller) nakedSet() {
	within, n, digits := houses(t.s.Houses), len(t.s.Cells), list(t.s.Digits)
	t.look("Look at the candidates in %s.", within)
	t.showHouses(t.s.Houses...)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s.", t.options(t.s.Cells...))
	t.why("These %s cells of %s have just %s digits between them, so they use up %s %s.",
		count(n), within, count(n), plural(len(t.s.Houses), "its", "their"), and(digits))
	t.then("No other cell of %s can be %s.", within, or(digits))
}

func (t *teller) locking() {
	base, cover, d := t.s.Houses[0], t.s.Cover[0], board.Lowest(t.s.Digits)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s.", capital(t.places(base, t.s.Digits)))
	t.why("%s are in %v, so %v gets its %d from %v.", capital(both(len(t.s.Cells))), cover, cover, d, base)
	if t.s.Places() {
		other := t.s.Houses[1]
		t.drawBlockers(base)
		t.look("Look at %s together.", houses(t.s.Houses))
		t.Where.MarkHouses(draw.Base, t.s.Houses...)
		t.crosshatch(other, slices.DeleteFunc(t.p.emptyIn(other), func(c grid.Cell) bool { return !inAny(c, cover) }))
		return
	}
	t.look("Look at where %d can go in %v.", d, base)
	t.Where.MarkHouses(draw.Base, base)
	t.drawBlockers(base)
	t.showDigits(t.s.Digits)
	t.then("No other cell of %v can be %d.", cover, d)
}

func (t *teller) hiddenSet() {
	h, n := t.s.Houses[0], len(t.s.Cells)
	t.look("Look at where each missing digit can go in %v.", h)
	t.pattern(t.s.Cells, t.s.Digits)
	t.why("%s.", capital(t.places(h, t.s.Digits)))
	t.why("These %s digits fill those %s cells, and leave no room there for another.", count(n), count(n))
	if t.s.Places() {
		t.Where.MarkHouses(draw.Base, h)
		t.drawBlockers(h)
		t.crosshatch(h, t.s.Cells)
		return
	}
	t.showHouses(h)
	t.then("%s must hold %s, in some order.", and(t.s.Cells), and(list(t.s.Digits)))
}
