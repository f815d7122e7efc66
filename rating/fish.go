package rating

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// If the places of a digit in n columns all lie in n rows, those columns give
// each of the rows its digit, and the rest of the rows cannot have it. The
// same holds with rows and columns exchanged.

func (r *Rater) fish(l *level, stale *scope) bool {
	*stale &= r.digitsWithFish()
	return stale.digits() != 0 && r.sets().fish(l.first, l.size, stale)
}

// fish finds the fish of n lines.
func (f setFinder) fish(t Technique, n int, stale *scope) bool {
	// With fewer than 2n lines to go, the other lines are a smaller fish, which
	// has made the same eliminations already.
	var digits mask
	for m := stale.digits(); m != 0; m = m.rest() {
		if mask(f.places[m.first()].Columns().Low).len() >= 2*n {
			digits |= m.lowest()
		}
	}
	if f.fishOn(t, n, digits, grid.FirstColumn, grid.FirstRow) ||
		f.fishOn(t, n, digits, grid.FirstRow, grid.FirstColumn) {
		return true
	}
	*stale = 0
	return false
}

// fishOn visits the fish whose base lines are numbered from base: by their
// lines, then their digit.
func (f setFinder) fishOn(t Technique, n int, digits mask, base, cover grid.House) bool {
	type fish struct {
		set
		digit int
	}
	var sets [8]set
	found := make([]fish, 0, 8)
	for ; digits != 0; digits = digits.rest() {
		d := digits.first()
		lines := f.linesOf(base, d)
		for _, s := range lines.sets(sets[:0], n) {
			if lines.eliminatesAny(s) {
				found = append(found, fish{set: s, digit: d})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b fish) int { return int(a.members) - int(b.members) })
	for _, c := range found {
		body := lineCells(base, c.members)
		f.move.begin(t)
		f.move.eliminate(&f.board, lineCells(cover, c.options).Without(body), bit(c.digit))
		if f.explain {
			f.move.evidence = Step{
				Houses: housesAt(base, c.members),
				Cover:  housesAt(cover, c.options),
				Cells:  body.And(f.places[c.digit]).List(),
				Digits: grid.DigitSet(bit(c.digit)),
			}
		}
		if f.visit(constraintRun{first: houseConstraint(base, c.digit), stride: 9, members: c.members}) {
			return true
		}
	}
	return false
}

// lineCells returns the cells of the lines that are numbered from first.
func lineCells(first grid.House, lines mask) (s cellSet) {
	for ; lines != 0; lines = lines.rest() {
		s = s.Or(houseSet[first+grid.House(lines.first())])
	}
	return s
}
