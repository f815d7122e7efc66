package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/puzzle"
)

// A Sue de Coq is two or three cells where a line and a box cross, with more cells
// of the line and more of the box. Each digit of the crossing is shared with at
// most one of those two parts, so it fits only once in all the cells; any other
// digit fits once in each part that has it. If that adds up to the number of
// cells, every digit is needed wherever it fits.

// A part is some cells of the line, or of the box, beside the crossing.
type part struct {
	cells  board.Cells
	digits puzzle.DigitSet
	takes  int // its cells, less its digits that the crossing lacks
}

func (f *Finder) sueDeCoqs() bool {
	exhausted := &f.memory.exhaustedCoqs
	for box := range f.Boxes.All() {
		lines := f.Crossing(box) & f.Lines
		if exhausted.Has(box) {
			lines &^= *exhausted
		}
		for line := range lines.All() {
			if f.sueDeCoqsAt(line, box) {
				return true
			}
		}
	}
	if f.goal == firstMove {
		*exhausted = f.AllHouses
	}
	return false
}

// sueDeCoqsAt tries the empty cells where two houses cross, and each two of three.
func (f *Finder) sueDeCoqsAt(line, box puzzle.House) bool {
	crossing := f.Empty.And(f.HouseSet(box)).And(f.HouseSet(line))
	if crossing.Len() >= 2 && f.sueDeCoq(line, box, crossing) {
		return true
	}
	for c := range crossing.All() {
		if crossing.Len() == 3 && f.sueDeCoq(line, box, crossing.Except(c)) {
			return true
		}
	}
	return false
}

func (f *Finder) sueDeCoq(line, box puzzle.House, crossing board.Cells) bool {
	digits := f.DigitsIn(crossing)
	spare := digits.Len() - crossing.Len()
	if spare < 2 {
		return false
	}
	var others board.Cells // those that leave two of the digits
	for c := range f.HouseSet(line).Or(f.HouseSet(box)).And(f.Empty).Without(crossing).All() {
		if (digits &^ f.Digits[c]).Len() >= 2 {
			others = others.With(c)
		}
	}
	f.parts = f.appendParts(f.parts[:0], others.And(f.HouseSet(line)), part{}, digits)
	ofLine := len(f.parts)
	if ofLine > 0 {
		f.parts = f.appendParts(f.parts, others.And(f.HouseSet(box)), part{}, digits)
	}
	for _, inLine := range f.parts[:ofLine] {
		for _, inBox := range f.parts[ofLine:] {
			if inLine.takes+inBox.takes != spare || inLine.digits&inBox.digits&digits != 0 || inLine.cells.Meets(inBox.cells) {
				continue
			}
			cells := crossing.Or(inLine.cells).Or(inBox.cells)
			m := f.begin(SueDeCoq, cells.Len())
			m.Reach.Add(inLine.digits|digits&^inBox.digits, f.HouseSet(line).Without(crossing).Without(inLine.cells))
			m.Reach.Add(inBox.digits|digits&^inLine.digits, f.HouseSet(box).Without(crossing).Without(inBox.cells))
			m.Grounds.Add(f.AllDigits, cells)
			found := f.report(func(s *Step) {
				s.Houses, s.Cells, s.Digits = []puzzle.House{line, box}, crossing.List(), digits
				s.Sets = []AlmostLockedSet{
					{House: line, Cells: inLine.cells.List(), Digits: inLine.digits},
					{House: box, Cells: inBox.cells.List(), Digits: inBox.digits},
				}
			})
			if found {
				return true
			}
		}
	}
	return false
}

// appendParts appends each way to add cells on offer to a part, so that it must
// take some of the crossing's digits and leaves at least two of them.
func (f *Finder) appendParts(parts []part, offer board.Cells, chosen part, crossing puzzle.DigitSet) []part {
	for ; offer.Any(); offer = offer.Rest() {
		c := offer.First()
		p := part{cells: chosen.cells.With(c), digits: chosen.digits | f.Digits[c]}
		if (crossing&^p.digits).Len() < 2 || p.cells.Len() > f.largestSet() {
			continue
		}
		p.takes = p.cells.Len() - (p.digits &^ crossing).Len()
		if p.takes > 0 {
			parts = append(parts, p)
		}
		parts = f.appendParts(parts, offer.Rest(), p, crossing)
	}
	return parts
}
