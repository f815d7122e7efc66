package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Every cell needs a digit, and every house needs each digit. Where one of those
// needs has a single candidate left to meet it, that candidate is true.

var _ = define(entry{family: Singles}, entries{
	HiddenSingle: {
		id:   "hidden-single",
		name: "Hidden single",
		band: rating.Easy,
		lesson: "Every row, column and box needs each digit once. Pick a digit that one of them lacks, and cross out " +
			"the cells that already see that digit. If one cell is left, the digit goes there.",
		find: (*Finder).hiddenSingles,
	},
	NakedSingle: {
		id:   "naked-single",
		name: "Naked single",
		band: rating.Medium,
		lesson: "Pick a cell, and cross out every digit in its row, its column and its box. If one digit is left, it " +
			"goes there.",
		find: (*Finder).nakedSingles,
	},
})

func (f *Finder) hiddenSingles() bool {
	var found board.Marks
	for h := range f.AllHouses.All() {
		for d := range f.AllDigits.All() {
			places := f.In(h, d)
			if places.Len() != 1 || places.Meets(found.Of(d)) {
				continue
			}
			found.Add(d.Set(), places)
			if f.reportSingle(HiddenSingle, at(places.First(), d), f.HouseSet(h).Without(places)) {
				return true
			}
		}
	}
	return false
}

func (f *Finder) nakedSingles() bool {
	for c := range f.Having(1).All() {
		if f.reportSingle(NakedSingle, at(c, board.Lowest(f.Digits[c])), board.Cells{}) {
			return true
		}
	}
	return false
}

// reportSingle reports a single. A hidden one rests on the other cells of its house.
func (f *Finder) reportSingle(t Technique, x Candidate, others board.Cells) bool {
	m := f.beginPlacement(x)
	m.Grounds.Set(x.Digit, others)
	if t == NakedSingle {
		m.Grounds = m.Reach
	}
	return f.report(func(*Step) {})
}

// Single returns the step that places x, which must be a hidden or a naked single,
// as t says. Of the houses that show a hidden one, it takes the easiest: one
// with no other empty cell, or else the box, the row, the column, any other.
func Single(p *Position, t Technique, x Candidate) Step {
	s := Step{Technique: t, Placement: x, Cells: []puzzle.Cell{x.Cell}, Digits: x.Digit.Set()}
	if t == NakedSingle {
		return s
	}
	for h := range p.HousesOf(x.Cell).All() {
		var others puzzle.DigitSet
		for c := range p.HouseSet(h).Except(x.Cell).All() {
			others |= p.Candidates[c]
		}
		if others == 0 || s.Houses == nil && !others.Has(x.Digit) {
			s.Houses = []puzzle.House{h}
		}
		if others == 0 {
			break
		}
	}
	return s
}
