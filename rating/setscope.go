package rating

import (
	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// One test, with the help of the solution, tells whether a house has a naked or
// a hidden set of any size that eliminates something.
//
// Let each empty cell lead to the cells whose true digits are its candidates.
// The cells that can be reached from one are a naked set, and the rest are a
// hidden set. It eliminates something if a cell outside leads into it: that is,
// if some cell leads to another that cannot lead back. The same goes for the
// rows of a digit and its fish.

// A setScope remembers the result of that test.
type setScope struct {
	untested scope // the houses and digits that have changed since their last test
	withSets scope // the houses that may have a set, and the digits that may have a fish
}

func (r *Rater) housesWithSets() scope {
	s := &r.setScope
	for h := range s.untested.drainHouses {
		var g optionGraph
		for cells := r.marks.empty.And(houseSet[h]); cells.Any(); cells = cells.Rest() {
			c := cells.First()
			g.add(r.marks.digitsOf(c), r.solution.digitAt(c))
		}
		s.withSets &^= houseScope(h)
		if g.mayHaveSet() {
			s.withSets |= houseScope(h)
		}
	}
	return s.withSets
}

func (r *Rater) digitsWithFish() scope {
	s := &r.setScope
	for digits := s.untested.digits(); digits != 0; digits = digits.rest() {
		d := digits.first()
		var g optionGraph
		for cells := r.marks.empty.And(r.solution.cells[d]); cells.Any(); cells = cells.Rest() {
			row, column := cells.First()/9, cells.First()%9
			g.add(r.marks.placesIn(grid.FirstRow+grid.House(row), d), int(column))
		}
		s.withSets &^= digitScope(bit(d))
		if g.mayHaveSet() {
			s.withSets |= digitScope(bit(d))
		}
	}
	s.untested &^= digitScope(fullMask)
	return s.withSets
}

// An optionGraph holds the options of up to seven constraints in one word, nine
// bits each, the last one added in the lowest.
type optionGraph struct {
	options     uint64
	trueOptions uint64 // the true option of each, in the same places
	n           int
}

const (
	graphRoom   = 7
	fieldStarts = cellset.FirstColumn | 1<<54 // the lowest of each nine bits
)

func (g *optionGraph) add(options mask, trueOption int) {
	g.options, g.trueOptions = g.options<<9|uint64(options), g.trueOptions<<9|uint64(trueOption)
	g.n++
}

// mayHaveSet reports whether some constraint leads to another that cannot lead
// back, or else there are too many to tell.
func (g *optionGraph) mayHaveSet() bool {
	if g.n > graphRoom {
		return true
	}
	// Warshall's algorithm: whatever reaches a constraint reaches all that it does.
	reach, end := g.options, uint(9*g.n)
	for at := uint(0); at < end; at += 9 {
		reachers := reach >> (g.trueOptions >> (at & 63) & 15) & fieldStarts
		reach |= reachers * (reach >> (at & 63) & cellset.FirstRow)
	}
	// If they can all be reached in turn, they reach nothing more than it does.
	var more uint64
	for at := uint(0); at < end; at += 9 {
		reachers := reach >> (g.trueOptions >> (at & 63) & 15) & fieldStarts
		more |= reach & (reachers * (^reach >> (at & 63) & cellset.FirstRow))
	}
	return more != 0
}
