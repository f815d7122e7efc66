package rating

import (
	"math"
	"math/bits"
	"slices"
)

// Every option of a constraint makes z false exactly if z true makes every
// option false, by the same links read backwards. So following each candidate
// once, in the lanes, finds the few constraints that have a static multiple
// chain, and their lengths. A chain that places a digit eliminates the rest of
// its cell too, with one more node in each branch, so that finds the placements
// as well.

// chainLengths holds for each constraint the length of its shortest static
// chain that eliminates, or 0.
type chainLengths [constraints]int

// screen returns the constraints that are worth tracing for static multiple chains.
// The position must have no forcing chain.
func (c *chainSearch) screen() (worth [constraints]bool) {
	l := &c.lanes
	var lengths chainLengths
	l.load(&c.strong, allLinks, new(c.undecided()), fullMask)
	l.all = c.marks.list(l.all[:0], fullMask)
	for sources := range slices.Chunk(l.sources, 64) {
		l.exhaust(sources)
		l.measureChains(c.marks, &lengths)
	}
	shortest := math.MaxInt
	for r, length := range &lengths {
		switch {
		case length == 0:
		case !c.marks.scannedStatically(constraint(r)):
			lengths[r] = 0
		case !c.isInner():
			shortest = min(shortest, length)
		}
	}
	for r, length := range &lengths {
		worth[r] = length > 0 && length-c.marks.left(constraint(r)).len() <= shortest
	}
	return worth
}

// scannedStatically reports whether the static level looks at a constraint.
// Sudoku Explainer skips cells with two candidates there, and with them every
// region whose first place is such a cell. This does the same.
func (m *marks) scannedStatically(r constraint) bool {
	return m.digitsOf(r.option(m.left(r).first()).cell()).len() > 2
}

// exhaust follows up to 64 sources to the end, and keeps the history.
func (l *lanes) exhaust(sources []candidate) {
	l.assume(sources)
	l.history = l.history[:0]
	for moving := uint64(1); moving != 0; _, moving = l.affirm() {
		l.history = slices.Grow(l.history, 1)[:len(l.history)+1]
		copy(l.history[len(l.history)-1][:constraints], l.filled[:])
		l.falsify()
	}
}

// measureChains looks for constraints that have lost every option in some lane.
func (l *lanes) measureChains(m *marks, lengths *chainLengths) {
	var spared filledLanes // the lanes in which some option is not false
	for _, x := range l.all {
		r := &weakConstraints[cellSlot][x]
		spared.fill(r, ^l.filled.any(r))
	}
	for r := range constraint(constraints) {
		emptied := ^(l.filled[r] | spared[r])
		if m.left(r).len() < 3 {
			emptied = 0 // two options make a forcing chain
		}
		for ; emptied != 0; emptied &= emptied - 1 {
			length := 0
			for options := m.left(r); options != 0; options = options.rest() {
				length += l.nodesToDeny(r.option(options.first()), bits.TrailingZeros64(emptied))
			}
			if lengths[r] == 0 || length < lengths[r] {
				lengths[r] = length
			}
		}
	}
}

// nodesToDeny returns the length of the branch that makes x false in a lane.
func (l *lanes) nodesToDeny(x candidate, lane int) int {
	round := 0
	for l.history[round].any(&weakConstraints[cellSlot][x])>>lane&1 == 0 {
		round++
	}
	return 2*round + 2
}
