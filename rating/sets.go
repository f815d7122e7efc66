package rating

import "example.com/ninefold/solver/grid"

// If n constraints that share no candidate have all their options in n other
// constraints, they use those up, and every other option of those is false. The
// n constraints are cells of a house in a naked set, digits of a house in a
// hidden set, and the lines of one digit in a fish.
//
// Sudoku Explainer cleans only the house in which it found a set, even if the
// cells share a second one. It looks for a naked set of n only among 2n empty
// cells or more, and for a hidden one among more than 2n. This does the same.

// A family is the options of nine constraints, among which to look for a set.
type family [9]mask

// A set is n members of a family, and the n options that they have in all.
type set struct{ members, options mask }

// sets appends the sets of n members, each with two options or more, in
// ascending order of their members.
func (f *family) sets(list []set, n int) []set {
	var eligible mask
	for i, options := range f {
		if size := options.len(); size >= 2 && size <= n {
			eligible |= bit(i)
		}
	}
	if eligible.len() < n {
		return list
	}
	return f.extend(list, set{}, eligible, n, n)
}

// extend adds to s, in every way, `more` members from the eligible ones.
func (f *family) extend(list []set, s set, eligible mask, more, n int) []set {
	var lower mask
	for ; eligible != 0; eligible = eligible.rest() {
		i := eligible.first()
		t := set{members: s.members | bit(i), options: s.options | f[i]}
		switch {
		case t.options.len() > n:
			continue
		case more == 1:
			if t.options.len() == n {
				list = append(list, t)
			}
		case lower.len() >= more-1:
			list = f.extend(list, t, lower, more-1, n)
		}
		lower |= bit(i)
	}
	return list
}

// eliminatesAny reports whether a member outside the set has one of its options.
func (f *family) eliminatesAny(s set) bool {
	var outside mask
	for others := fullMask &^ s.members; others != 0; others = others.rest() {
		outside |= f[others.first()]
	}
	return outside&s.options != 0
}

// cellsOf returns the digits of each cell of a house.
func (m *marks) cellsOf(h grid.House) (f family) {
	for i, c := range &houseList[h] {
		f[i] = m.digitsOf(c)
	}
	return f
}

// digitsIn returns the places of each digit in a house.
func (m *marks) digitsIn(h grid.House) *family { return (*family)(m.options[houseConstraint(h, 0):]) }

// linesOf returns the places of a digit in each row, or in each column.
func (m *marks) linesOf(first grid.House, d int) (f family) {
	for i := range f {
		f[i] = m.placesIn(first+grid.House(i), d)
	}
	return f
}

// A visitor is shown each move that a finder has put in place, with the
// constraints on whose options the move rests. It returns true to end the search.
type visitor func(base constraintRun) bool

// A constraintRun is the constraints first + stride*i, or else the cells of a
// house, for each i in members.
type constraintRun struct {
	first, stride constraint
	house         grid.House // used if stride is 0
	members       mask
}

func (run constraintRun) at(i int) constraint {
	if run.stride == 0 {
		return constraint(houseList[run.house][i])
	}
	return run.first + run.stride*constraint(i)
}

func takeFirst(constraintRun) bool { return true }

// A setFinder finds the sets of a position. Each search skips what is not
// stale, and marks as no longer stale what it has been through.
type setFinder struct {
	*marks
	move    *move
	explain bool
	visit   visitor
}

// naked finds the naked sets of n cells.
func (f setFinder) naked(t Technique, n int, stale *scope) bool {
	var buffer [8]set
	for h := range stale.drainHouses {
		if f.emptyIn(h) >= 2*n {
			cells := f.cellsOf(h)
			for _, s := range cells.sets(buffer[:0], n) {
				if !cells.eliminatesAny(s) {
					continue
				}
				f.move.begin(t)
				f.move.eliminate(&f.board, cellsAt(h, fullMask&^s.members), s.options)
				f.describe(h, s.members, s.options)
				if f.visit(constraintRun{house: h, members: s.members}) {
					return true
				}
			}
		}
	}
	return false
}

// hidden finds the hidden sets of n digits.
func (f setFinder) hidden(t Technique, n int, stale *scope) bool {
	var buffer [8]set
	for h := range stale.drainHouses {
		if f.emptyIn(h) > 2*n {
			digits := f.digitsIn(h)
			for _, s := range digits.sets(buffer[:0], n) {
				if !digits.eliminatesAny(s) {
					continue
				}
				f.hide(t, h, s)
				if f.visit(constraintRun{first: houseConstraint(h, 0), stride: 1, members: s.members}) {
					return true
				}
			}
		}
	}
	return false
}

func (f setFinder) hide(t Technique, h grid.House, s set) {
	f.move.begin(t)
	f.move.eliminate(&f.board, cellsAt(h, s.options), fullMask&^s.members)
	f.describe(h, s.options, s.members)
}

func (f setFinder) describe(h grid.House, places, digits mask) {
	if f.explain {
		f.move.evidence = Step{
			Houses: []grid.House{h},
			Cells:  cellsAt(h, places).List(),
			Digits: grid.DigitSet(digits),
		}
	}
}

// directHiddenSet finds a hidden set that leaves another digit of its house
// with one place.
func (r *Rater) directHiddenSet(l *level, stale *scope) bool {
	t, n := l.first, l.size
	*stale &= r.housesWithSets()
	var buffer [8]set
	for h := range stale.drainHouses {
		if r.marks.emptyIn(h) > n {
			digits := r.marks.digitsIn(h)
			for _, s := range digits.sets(buffer[:0], n) {
				for d, places := range digits {
					if left := places &^ s.options; left.len() == 1 {
						r.sets().hide(t, h, s)
						r.direct(t, candidateAt(houseList[h][left.first()], d))
						return true
					}
				}
			}
		}
	}
	return false
}

func (r *Rater) nakedSet(l *level, stale *scope) bool {
	*stale &= r.housesWithSets()
	return r.sets().naked(l.first, l.size, stale)
}

func (r *Rater) hiddenSet(l *level, stale *scope) bool {
	*stale &= r.housesWithSets()
	return r.sets().hidden(l.first, l.size, stale)
}

func (r *Rater) sets() setFinder {
	return setFinder{marks: &r.marks, move: &r.move, explain: r.explain, visit: takeFirst}
}
