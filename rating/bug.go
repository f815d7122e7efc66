package rating

import "example.com/ninefold/solver/grid"

// If every empty cell had two candidates, and every digit no place or two in
// each house, then the other candidate of each cell would make a second
// solution: a bivalue universal grave, or BUG. So one of the candidates that
// stand between the position and a BUG, its surplus, is true.

// A grave is a position that is a BUG but for its surplus.
type grave struct {
	*Rater
	surplus board   // its empty field is unused
	cells   cellSet // those with a surplus
	digits  mask    // those of the surplus
}

func (r *Rater) bug() bool {
	g := grave{Rater: r}
	if !g.findSurplus() || !g.isBUG() {
		return false
	}
	switch {
	case g.cells.len() == 1:
		return g.offer(1, 0, g.cells, fullMask&^g.digits)
	case g.digits.len() == 1:
		return g.offer(2, 1, commonPeers(g.cells), g.digits) || g.lockedPair()
	}
	return g.lockedPair() || g.nakedSet()
}

// findSurplus marks the candidates of the cells with three or more that are the
// only such in a house where their digit has other than two places. It reports
// whether that leaves each of those cells with two.
func (g *grave) findSurplus() bool {
	_, pairs, _ := g.marks.crowding()
	g.cells = g.marks.empty.without(pairs)
	for s := g.cells; s.any(); s = s.rest() {
		c := s.first()
		kept := g.marks.digitsOf(c)
		for m := kept; m != 0; m = m.rest() {
			d := m.first()
			for _, h := range &housesOf[c] {
				if g.marks.placesIn(h, d).len() != 2 && g.marks.places[d].and(houseSet[h]).and(g.cells) == only[c] {
					g.surplus.places[d] = g.surplus.places[d].or(only[c])
					g.digits, kept = g.digits|bit(d), kept&^bit(d)
				}
			}
		}
		if kept.len() != 2 {
			return false
		}
	}
	return g.cells.any()
}

func (g *grave) isBUG() bool {
	for d := range g.marks.places {
		places := g.marks.places[d].without(g.surplus.places[d])
		for _, house := range houseSet[:grid.Houses] {
			if n := places.and(house).len(); n != 0 && n != 2 {
				return false
			}
		}
	}
	return true
}

// lockedPair is type 4: one of two cells holds a surplus, and the other one
// the digit that their house confines to them.
func (g *grave) lockedPair() bool {
	if g.cells.len() != 2 {
		return false
	}
	a, b := g.cells.first(), g.cells.rest().first()
	locked := g.marks.digitsOf(a) & g.marks.digitsOf(b) &^ g.digits
	for _, h := range &housesOf[a] {
		if locked.len() == 1 && houseSet[h].has(b) {
			g.offer(4, 1, only[a], fullMask&^locked&^g.surplus.digitsAmong(only[a]))
			g.move.strike(&g.marks.board, only[b], fullMask&^locked&^g.surplus.digitsAmong(only[b]))
			g.describeSet(h, g.cells, locked, false)
			return true
		}
	}
	return false
}

// nakedSet is type 3: the cells with a surplus share a house, and together are
// one cell of a naked set.
func (g *grave) nakedSet() bool {
	for _, h := range &housesOf[g.cells.first()] {
		if g.cells.without(houseSet[h]).any() {
			continue
		}
		cells, at := g.marks.cellsOf(h), placeIn(h, g.cells.first())
		for s := g.cells; s.any(); s = s.rest() {
			cells[placeIn(h, s.first())] = 0
		}
		cells[at] = g.digits
		for n := 2; n <= 6; n++ {
			for _, set := range cells.sets(nil, n) {
				others := cellsAt(h, set.members).without(g.cells)
				if set.members.has(at) && g.marks.digitsAmong(others) == set.options &&
					g.offer(3, Score(n), houseSet[h].without(others.or(g.cells)), set.options) {
					g.describeSet(h, others, set.options, false)
					return true
				}
			}
		}
	}
	return false
}

// offer makes the move that strikes the digits from the cells, and reports
// whether it removes anything.
func (g *grave) offer(variant int, tenths Score, cells cellSet, digits mask) bool {
	g.move.begin(BUG)
	g.move.score += tenths
	if g.explain {
		var surplus move
		surplus.strike(&g.surplus, g.cells, g.digits)
		g.move.evidence = Step{Cells: g.cells.list(), Variant: variant, Surplus: exportAll(surplus.removals)}
	}
	return g.move.strike(&g.marks.board, cells, digits)
}
