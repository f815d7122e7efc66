package rating

import (
	"math/bits"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// Take a loop of empty cells, with one odd and one even cell in each house that
// it touches. If they all held a or b, exchanging the two would give a second
// solution. So one of the loop's other candidates, its surplus, is true.

// A loopSearch walks the loops of one pair of digits, depth first.
type loopSearch struct {
	*Rater
	pairs, triples cellSet // the cells with two candidates, and with three
	pair           mask
	holders        cellSet // the cells with both digits
	core           cellSet // the holders that could be on a loop
	cells          [18]grid.Cell
	length         int
	onLoop         cellSet
	houses         [2]uint32  // those of the even cells, and of the odd ones
	barred         [2]cellSet // the cells of those houses
	judged         cellSet    // the loop last judged: each is walked several ways
	closed         bool       // a loop through the start was found
	missed         bool       // a loop through the start may have been missed
	best           loopRank
}

// loopFreePairs remembers the pairs of digits that had no loop.
type loopFreePairs struct {
	board board   // the position when they were last searched
	pairs [9]mask // the higher digits, by the lower one
}

// stillFree reports whether a pair had no loop, and none of its cells has changed.
func (f *loopFreePairs) stillFree(a, b int, changed cellSet) bool {
	return f.pairs[a].has(b) && !changed.Meets(f.board.places[a].And(f.board.places[b]))
}

// uniqueLoop walks the loops from each cell with two candidates, and takes the
// best step of any.
func (r *Rater) uniqueLoop(*level, *scope) bool {
	s := loopSearch{Rater: r, best: loopRank{value: MaxScore.Float()}}
	_, s.pairs, s.triples = r.marks.cellsByCount()
	changed := r.loopFree.board.changedCells(&r.board)
	var unwalked [9][9]cellSet // by the two digits: the cells that may be on a loop not yet walked
	var met, loopFree [9]mask  // the same: the pairs met so far, and those of them with no loop
	for starts := s.pairs; starts.Any(); starts = starts.Rest() {
		c := starts.First()
		s.pair = r.marks.digitsOf(c)
		a, b := s.pair.first(), s.pair.rest().first()
		s.holders = r.marks.places[a].And(r.marks.places[b])
		if !met[a].has(b) {
			met[a] |= bit(b)
			loopFree[a] |= bit(b)
			if !r.loopFree.stillFree(a, b, changed) {
				unwalked[a][b] = s.holders
			}
		}
		if !unwalked[a][b].Has(c) {
			continue
		}
		unwalked[a][b] = s.walkFrom(c, unwalked[a][b])
		if s.closed {
			loopFree[a] &^= bit(b)
		}
	}
	r.loopFree = loopFreePairs{board: r.board, pairs: loopFree}
	return s.best.variant != 0
}

// walkFrom walks the loops through a start among the cells. It returns those
// of the cells that may be on other loops.
func (s *loopSearch) walkFrom(start grid.Cell, cells cellSet) cellSet {
	s.core = loopCore(cells)
	if s.core.And(s.pairs).Len() < 2 {
		// With one cell that has no surplus, a loop has the same one in all the others.
		s.core = loopCore(s.core.And(s.pairs.Or(s.triples)))
	}
	s.missed, s.closed = false, false
	if s.core.Has(start) {
		s.walk(start, noHouseKind, walkState{spare: 2})
	}
	if s.missed {
		return s.core
	}
	return s.core.Except(start)
}

// loopCore drops cells that are alone in a house, until none is.
func loopCore(cells cellSet) cellSet {
	for cells.Len() >= 4 {
		before := cells
		for s := cells; s.Any(); s = s.Rest() {
			if c := s.First(); aloneInAHouse(c, cells) {
				cells = cells.Except(c)
			}
		}
		if cells == before {
			return cells
		}
	}
	return cellSet{}
}

// noHouseKind stands for the kind of house by which a walk came to its start.
const noHouseKind = -1

// A walkState is what a walk hands on to its next cell.
type walkState struct {
	spare   int     // how many more cells may have any surplus
	carried mask    // the surplus on the loop
	tried   cellSet // the holders that have been tried as the next cell, on the way here
}

// walk adds c to the loop, having come by a house of the given kind, and tries
// each way on.
func (s *loopSearch) walk(c grid.Cell, cameBy int, w walkState) {
	parity := s.length & 1
	s.cells[s.length] = c
	s.length++
	s.onLoop = s.onLoop.Xor(cellset.Only(c))
	s.houses[parity] ^= houseBits[c]
	barredBefore := s.barred[parity]
	s.barred[parity] = barredBefore.Or(cellset.Peers(c)).With(c)

	if s.houses[0] == s.houses[1] {
		s.close(c, cameBy)
	} else if s.canClose(w) {
		s.walkOn(c, cameBy, w)
	}

	s.barred[parity] = barredBefore
	s.houses[parity] ^= houseBits[c]
	s.onLoop = s.onLoop.Xor(cellset.Only(c))
	s.length--
}

// canClose reports whether each house with one cell of the loop can get a second.
func (s *loopSearch) canClose(w walkState) bool {
	free := s.core
	if w.spare <= 0 {
		free = free.And(s.withSurplus(w.carried))
	}
	for parity := range s.houses {
		allowed := free.Without(s.barred[parity])
		for open := s.houses[1-parity] &^ s.houses[parity]; open != 0; open &= open - 1 {
			if !allowed.Meets(houseSet[uint8(bits.TrailingZeros32(open))]) {
				return false
			}
		}
	}
	return true
}

// withSurplus returns cells that would leave the surplus on the loop as it is,
// if that is one digit, and otherwise those with none.
func (s *loopSearch) withSurplus(carried mask) cellSet {
	if carried.len() > 1 {
		return s.pairs
	}
	return s.pairs.Or(s.triples.And(s.marks.places[carried.first()]))
}

// close judges the loop if its last cell, c, leads back to the start.
func (s *loopSearch) close(c grid.Cell, cameBy int) {
	for kind, h := range &housesOf[c] {
		if kind != cameBy && houseSet[h].Has(s.cells[0]) {
			s.closed = true
			s.judge()
		}
	}
}

// walkOn tries each cell that can follow c. Cells with a surplus are allowed
// while there are spare ones, or while the surplus seen is one digit.
//
// Beside the surplus on the loop, Sudoku Explainer counts as seen that of the
// cells that it tried and left again, and so misses some loops of type 2. This
// does the same.
func (s *loopSearch) walkOn(c grid.Cell, cameBy int, w walkState) {
	allowed := s.core.Without(s.barred[s.length&1])
	for kind, h := range &housesOf[c] {
		if kind == cameBy {
			continue
		}
		inHouse := s.holders.And(houseSet[h]).Without(s.onLoop)
		for rest := inHouse.And(allowed); rest.Any(); rest = rest.Rest() {
			next := rest.First()
			on, surplus := w, s.marks.digitsOf(next)&^s.pair
			on.tried = w.tried.Or(inHouse.And(cellsUpTo[next]))
			on.carried |= surplus
			switch {
			case surplus == 0:
				s.walk(next, kind, on)
			case w.spare <= 0 && on.carried.len() > 1:
				// No type has three roof cells and two surplus digits.
			case w.spare > 0 || s.marks.digitsAmong(on.tried)&^s.pair == on.carried:
				on.spare--
				s.walk(next, kind, on)
			default:
				s.missed = true
			}
		}
		w.tried = w.tried.Or(inHouse)
	}
}
