package rating

import (
	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// If every empty cell had two candidates, and every digit no place or two in
// each house, then the other candidate of each cell would make a second
// solution: a bivalue universal grave, or BUG. So one of the candidates that
// stand between the position and a BUG, its surplus, is true.

// A bugPattern is a position that is a BUG but for its surplus.
type bugPattern struct {
	*Rater
	surplus board   // its empty field is unused
	cells   cellSet // those with a surplus
	digits  mask    // those of the surplus
}

var (
	bugType1 = variant{number: 1}
	bugType2 = variant{number: 2, bonus: 1}
	bugType4 = variant{number: 4, bonus: 1}
)

func bugType3(setSize int) variant { return variant{number: 3, bonus: Score(setSize)} }

func (r *Rater) bug(*level, *scope) bool {
	p := bugPattern{Rater: r}
	if !p.findSurplus() || !p.isBUG() {
		return false
	}
	switch {
	case p.cells.Len() == 1:
		return p.offer(bugType1, p.cells, fullMask&^p.digits)
	case p.digits.len() == 1:
		return p.offer(bugType2, p.cells.Seen(), p.digits) || p.lockedPair()
	}
	return p.lockedPair() || p.surplusSet()
}

// findSurplus marks the candidates of the cells with three or more that are the
// only such in a house where their digit has other than two places. It reports
// whether that leaves each of those cells with two.
func (p *bugPattern) findSurplus() bool {
	_, pairs, _ := p.marks.cellsByCount()
	p.cells = p.marks.empty.Without(pairs)
	for s := p.cells; s.Any(); s = s.Rest() {
		c := s.First()
		kept := p.marks.digitsOf(c)
		for m := kept; m != 0; m = m.rest() {
			d := m.first()
			for _, h := range &housesOf[c] {
				places := p.marks.places[d].And(houseSet[h])
				if places.Len() != 2 && places.And(p.cells) == cellset.Only(c) {
					p.surplus.places[d] = p.surplus.places[d].With(c)
					p.digits, kept = p.digits|bit(d), kept&^bit(d)
				}
			}
		}
		if kept.len() != 2 {
			return false
		}
	}
	return p.cells.Any()
}

func (p *bugPattern) isBUG() bool {
	for d := range p.marks.places {
		places := p.marks.places[d].Without(p.surplus.places[d])
		for _, house := range houseSet[:grid.Houses] {
			if n := places.And(house).Len(); n != 0 && n != 2 {
				return false
			}
		}
	}
	return true
}

// lockedPair is type 4: one of two cells holds a surplus, and the other one
// the digit that their house confines to them.
func (p *bugPattern) lockedPair() bool {
	if p.cells.Len() != 2 {
		return false
	}
	a, b := p.cells.First(), p.cells.Rest().First()
	locked := p.marks.digitsOf(a) & p.marks.digitsOf(b) &^ p.digits
	for _, h := range &housesOf[a] {
		if locked.len() == 1 && houseSet[h].Has(b) {
			p.offer(bugType4, cellset.Only(a), fullMask&^locked&^p.surplus.digitsAmong(cellset.Only(a)))
			p.move.eliminate(&p.marks.board, cellset.Only(b), fullMask&^locked&^p.surplus.digitsAmong(cellset.Only(b)))
			p.describeSet(h, p.cells, locked, false)
			return true
		}
	}
	return false
}

// surplusSet is type 3: the cells with a surplus share a house, and together are
// one cell of a naked set.
func (p *bugPattern) surplusSet() bool {
	for _, h := range &housesOf[p.cells.First()] {
		if p.cells.Without(houseSet[h]).Any() {
			continue
		}
		cells, at := p.marks.cellsOf(h), placeIn(h, p.cells.First())
		for s := p.cells; s.Any(); s = s.Rest() {
			cells[placeIn(h, s.First())] = 0
		}
		cells[at] = p.digits
		for n := 2; n <= 6; n++ {
			for _, set := range cells.sets(nil, n) {
				others := cellsAt(h, set.members).Without(p.cells)
				if set.members.has(at) && p.marks.digitsAmong(others) == set.options &&
					p.offer(bugType3(n), houseSet[h].Without(others.Or(p.cells)), set.options) {
					p.describeSet(h, others, set.options, false)
					return true
				}
			}
		}
	}
	return false
}

// offer makes the move that eliminates the digits from the cells, and reports
// whether it removes anything.
func (p *bugPattern) offer(v variant, cells cellSet, digits mask) bool {
	p.move.begin(BUG)
	p.move.score += v.bonus
	if p.explain {
		var surplus move
		surplus.eliminate(&p.surplus, p.cells, p.digits)
		p.move.evidence = Step{Cells: p.cells.List(), Variant: v.number, Surplus: exportAll(surplus.removals)}
	}
	return p.move.eliminate(&p.marks.board, cells, digits)
}
