package catalog

import (
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Pointing and claiming: if one house has a digit only where it crosses another,
// it puts the digit there, and the other house can have it nowhere else.
//
// Common peer: wherever in a house a digit goes, it rules out the cells that see
// all its places there.
//
// Naked and hidden sets: if n cells of a house have only n digits, or n digits
// have only n cells, those cells and digits use each other up.

var _ = define(entry{family: Basics}, entries{
	Pointing: {
		id:   "pointing",
		name: "Pointing",
		band: rating.Hard,
		lesson: "When a digit's places in a box all lie on one row or column, the box will put the digit on that " +
			"line. So it can be removed from the rest of the line.",
		find: byDigit((*Finder).lockings),
	},
	Claiming: {
		id:   "claiming",
		name: "Claiming",
		band: rating.Hard,
		lesson: "When a digit's places in a row or column all lie in one box, the line will put the digit in that " +
			"box. So it can be removed from the rest of the box. This is also called box/line reduction.",
		find: byDigit((*Finder).lockings),
	},
	CommonPeer: {
		id:   "common-peer",
		name: "Common peer",
		band: rating.Hard,
		lesson: "A digit must go in one of its places in a row, column, box or other house. A cell that sees every one " +
			"of those places, each in its own way, cannot hold the digit. This is also called a crossover.",
		rules: furtherRules,
		find:  byDigit((*Finder).commonPeers),
	},
	NakedPair: {
		id:   "naked-pair",
		name: "Naked pair",
		band: rating.Hard,
		lesson: "When two cells of a row, column or box have only the same two candidates, they use up both digits. " +
			"Those digits can be removed from its other cells.",
		size: 2,
		find: byHouse((*Finder).nakedSets),
	},
	HiddenPair: {
		id:   "hidden-pair",
		name: "Hidden pair",
		band: rating.Hard,
		lesson: "When two digits fit only the same two cells of a row, column or box, they fill both cells. Every " +
			"other candidate can be removed from those cells.",
		size: 2,
		find: byHouse((*Finder).hiddenSets),
	},
	NakedTriplet: {
		id:   "naked-triplet",
		name: "Naked triplet",
		band: rating.Hard,
		lesson: "When three cells of a row, column or box have only three candidates between them, they use up all " +
			"three digits. Those digits can be removed from its other cells. No cell needs to have all three.",
		size: 3,
		find: byHouse((*Finder).nakedSets),
	},
	HiddenTriplet: {
		id:   "hidden-triplet",
		name: "Hidden triplet",
		band: rating.Hard,
		lesson: "When three digits fit only the same three cells of a row, column or box, they fill those cells. " +
			"Every other candidate can be removed from them. No digit needs to fit all three.",
		size: 3,
		find: byHouse((*Finder).hiddenSets),
	},
	NakedQuad: {
		id:   "naked-quad",
		name: "Naked quad",
		band: rating.Expert,
		lesson: "When four cells of a row, column or box have only four candidates between them, they use up all four " +
			"digits. Those digits can be removed from its other cells.",
		size: 4,
		find: byHouse((*Finder).nakedSets),
	},
	HiddenQuad: {
		id:   "hidden-quad",
		name: "Hidden quad",
		band: rating.Expert,
		lesson: "When four digits fit only the same four cells of a row, column or box, they fill those cells. Every " +
			"other candidate can be removed from them.",
		size: 4,
		find: byHouse((*Finder).hiddenSets),
	},
})

// lockings finds the boxes, or for claiming the other houses, that confine a digit
// to a crossing.
func (f *Finder) lockings(d puzzle.Digit) bool {
	bases, all := f.Boxes, f.Places.Of(d)
	if f.technique == Claiming {
		bases = f.AllHouses &^ f.Boxes
	}
	survey := f.survey(d)
	for base := range (bases & survey.confining).All() {
		for cover := range (survey.shared[base] &^ (1 << base)).All() {
			reach := f.HouseSet(cover).Without(f.HouseSet(base))
			if !reach.Meets(all) {
				continue
			}
			m := f.begin(f.technique, 1)
			m.Reach.Set(d, reach)
			m.Grounds.Set(d, f.HouseSet(base).Without(f.HouseSet(cover)))
			if f.report(func(s *Step) { s.Houses, s.Cover, s.Digits = []puzzle.House{base}, []puzzle.House{cover}, d.Set() }) {
				return true
			}
		}
	}
	return false
}

// commonPeers finds the cells that see all of a digit's places in a house, where no
// one house holds them all.
func (f *Finder) commonPeers(d puzzle.Digit) bool {
	for h := range f.survey(d).several.All() {
		places := f.In(h, d)
		reach := f.Seen(places)
		if !reach.Without(f.CellsOf(f.Shared(places))).Meets(f.Places.Of(d)) {
			continue
		}
		m := f.begin(CommonPeer, 1)
		m.Reach.Set(d, reach)
		m.Grounds.Set(d, f.HouseSet(h))
		if f.report(func(s *Step) { s.Houses, s.Cells, s.Digits = []puzzle.House{h}, places.List(), d.Set() }) {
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
	return n
}

func (f *Finder) nakedSets(h puzzle.House) bool {
	n := table[f.technique].size
	if f.Empty.And(f.HouseSet(h)).Len() < f.fewestEmpty(n) {
		return false
	}
	sets := choice{most: n}
	for i, c := range f.HouseCells(h) {
		sets.items[i] = uint16(f.Digits[c])
	}
	return sets.each(sets.fitting(2), n, 0, 0, func(chosen, things uint16) bool {
		cells, digits := f.cellsAt(h, chosen), puzzle.DigitSet(things)
		houses := f.Shared(cells)
		if f.goal != firstMove && houses.First() != h {
			return false // the box lists it
		}
		m := f.begin(f.technique, n)
		m.Reach.Add(digits, f.CellsOf(houses).Without(cells))
		m.Grounds.Add(f.AllDigits&^digits, cells)
		return f.report(func(s *Step) { s.Houses, s.Cells, s.Digits = houses.List(), cells.List(), digits })
	})
}

func (f *Finder) hiddenSets(h puzzle.House) bool {
	n := table[f.technique].size
	if f.Empty.And(f.HouseSet(h)).Len() < f.fewestEmpty(n) {
		return false
	}
	sets := choice{most: n}
	for i, c := range f.HouseCells(h) {
		for d := range f.Digits[c].All() {
			sets.items[d-1] |= 1 << i
		}
	}
	return sets.each(sets.fitting(2), n, 0, 0, func(chosen, things uint16) bool {
		cells, digits := f.cellsAt(h, things), puzzle.DigitSet(chosen)
		m := f.begin(f.technique, n)
		m.Reach.Add(f.AllDigits&^digits, cells)
		m.Grounds.Add(digits, f.HouseSet(h).Without(cells))
		return f.report(func(s *Step) { s.Houses, s.Cells, s.Digits = []puzzle.House{h}, cells.List(), digits })
	})
}
