package screen

import (
	"iter"
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// A static chain uses only the links that a position has before anything is assumed.
// A true candidate makes its rivals false, and a false one makes true the other of
// a cell, or of a digit's places in a house, that has just two. A candidate is
// false if its chains leave some cell or house digit with no option.

// A set holds candidates, by their place in a list.
type set [5]uint64

// mostCandidates is more than the hardest puzzles have.
const mostCandidates = 64 * len(set{})

func (s *set) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }
func (s *set) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s *set) remove(i int)   { s[i/64] &^= 1 << (i % 64) }

func (s *set) addAll(t *set) {
	for i := range s {
		s[i] |= t[i]
	}
}

func (s *set) within(t *set) bool {
	return s[0]&^t[0]|s[1]&^t[1]|s[2]&^t[2]|s[3]&^t[3]|s[4]&^t[4] == 0
}

func (s *set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// A constraint is a cell, or a digit in a house. Just one of its options is true.
type constraint struct {
	options set
	size    int
}

// links are those of a position.
type links struct {
	constraints [grid.Cells + 9*grid.Houses]constraint
	denies      [mostCandidates]set // the rivals of each candidate
	affirms     [mostCandidates]set // what is true once those are false
}

// constraintsOf returns the indexes of a candidate's constraints.
func constraintsOf(x candidate) (indexes [4]int) {
	place := bits.TrailingZeros32(x.cell)
	indexes[0] = x.band*bandCells + place
	for i, houses := 1, housesOf[x.band][place]; houses != 0; i, houses = i+1, houses&(houses-1) {
		indexes[i] = grid.Cells + 9*bits.TrailingZeros32(houses) + x.digit
	}
	return indexes
}

func (l *links) find(candidates []candidate) {
	for i, x := range candidates {
		for _, index := range constraintsOf(x) {
			l.constraints[index].options.add(i)
			l.constraints[index].size++
		}
	}
	var partners [mostCandidates]set
	for i, x := range candidates {
		for _, index := range constraintsOf(x) {
			c := &l.constraints[index]
			l.denies[i].addAll(&c.options)
			if c.size == 2 {
				partners[i].addAll(&c.options)
			}
		}
		l.denies[i].remove(i)
		partners[i].remove(i)
	}
	for i := range candidates {
		for rival := range l.denies[i].all() {
			l.affirms[i].addAll(&partners[rival])
		}
	}
}

// refutes reports whether the chains from a candidate lead to a contradiction.
func (l *links) refutes(start int) bool {
	var denied, affirmed, followed set
	for affirmed.add(start); affirmed != followed; {
		for i := range affirmed.all() {
			if !followed.has(i) {
				followed.add(i)
				denied.addAll(&l.denies[i])
				affirmed.addAll(&l.affirms[i])
			}
		}
	}
	// Two rivals that are both true deny each other, so their constraint is among these.
	for i := range l.constraints {
		if c := &l.constraints[i]; c.size > 0 && c.options.within(&denied) {
			return true
		}
	}
	return false
}

// removeByChains removes the candidates that static chains refute, and reports
// whether there were any.
func (b *board) removeByChains() (found bool) {
	var buffer [9 * grid.Cells]candidate
	candidates := b.list(new(places), buffer[:0])
	if len(candidates) > mostCandidates {
		return false
	}
	var l links
	l.find(candidates)
	for i, x := range candidates {
		if l.refutes(i) {
			b.remove(x)
			found = true
		}
	}
	return found
}
