package rating

import (
	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// A pivot {x,y} sees the pincers {x,z} and {y,z}. Whichever digit the pivot
// takes, one pincer is z, so a cell that sees both pincers is not: an XY-wing.
// In an XYZ-wing the pivot has z too, and the cell must see it as well.

// wing finds a wing whose pivot has l.size candidates.
func (r *Rater) wing(l *level, _ *scope) bool {
	_, pairs, triples := r.marks.cellsByCount()
	pivots := pairs
	if l.size == 3 {
		pivots = triples
	}
	for ; pivots.Any(); pivots = pivots.Rest() {
		pivot := pivots.First()
		if pincers := r.pincers(pivot, pairs); r.mayPinch(pivot, pincers) && r.wingAt(l.first, pivot, pincers) {
			return true
		}
	}
	return false
}

// pincers returns the pairs that a pivot sees, and that have all but one of
// its digits.
func (r *Rater) pincers(pivot grid.Cell, pairs cellSet) cellSet {
	digits := r.marks.digitsOf(pivot)
	var once, twice cellSet
	for m := digits; m != 0; m = m.rest() {
		places := r.marks.places[m.first()]
		once, twice = once.Or(places), twice.Or(once.And(places))
	}
	if digits.len() == 2 {
		return pairs.And(cellset.Peers(pivot)).And(once.Without(twice))
	}
	return pairs.And(cellset.Peers(pivot)).And(twice)
}

// mayPinch reports whether the pincers have all the digits of the pivot, and
// two of them could share a z.
func (r *Rater) mayPinch(pivot grid.Cell, pincers cellSet) bool {
	var shared, seen mask
	for ; pincers.Any(); pincers = pincers.Rest() {
		digits := r.marks.digitsOf(pincers.First())
		shared, seen = shared|seen&digits, seen|digits
	}
	digits := r.marks.digitsOf(pivot)
	return seen&digits == digits && (digits.len() == 3 || shared&^digits != 0)
}

func (r *Rater) wingAt(t Technique, pivot grid.Cell, pincers cellSet) bool {
	m := &r.marks
	var buffer [20]grid.Cell
	list := inPeerOrder(buffer[:0], pivot, pincers)
	for i, a := range list {
		for _, b := range list[i+1:] {
			xz, yz := m.digitsOf(a), m.digitsOf(b)
			z := xz & yz
			if z.len() != 1 || xz|yz != m.digitsOf(pivot)|z {
				continue
			}
			targets := cellset.Peers(a).And(cellset.Peers(b))
			if t == XYZWing {
				targets = targets.And(cellset.Peers(pivot))
			}
			r.move.begin(t)
			if r.move.eliminate(&m.board, targets, z) {
				if r.explain {
					r.move.evidence = Step{Cells: []grid.Cell{pivot, a, b}, Digits: grid.DigitSet(xz | yz)}
				}
				return true
			}
		}
	}
	return false
}

// inPeerOrder appends those of the cells that c sees, in the order of peerList.
func inPeerOrder(list []grid.Cell, c grid.Cell, cells cellSet) []grid.Cell {
	cells = cells.And(cellset.Peers(c))
	for _, h := range &housesOf[c] {
		for s := cells.And(houseSet[h]); s.Any(); s = s.Rest() {
			list = append(list, s.First())
		}
		cells = cells.Without(houseSet[h])
	}
	return list
}
