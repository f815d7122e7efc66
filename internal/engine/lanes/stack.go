package lanes

import (
	"math/bits"
	"slices"

	"example.com/ninefold/solver/grid"
)

// A frame is a lane as it was when it guessed the lowest digit of a cell.
type frame struct {
	words  [9][3]uint32
	cell   [3]uint32
	solved int  // cells
	paired bool // the cell has just one other digit
}

// save keeps a lane whose guess is in single. It returns the lane if that was
// the last guess that its patience allows.
func (m *Machine) save(lane int, paired bool) (tired Set) {
	lane &= Width - 1
	search, s := &m.lanes[lane], m.state
	depth := len(search.stack)
	search.stack = slices.Grow(search.stack, 1)[:depth+1]
	search.guesses++
	top := &search.stack[depth]
	for digit := range 9 {
		words, saved := &s.words[digit], &top.words[digit]
		saved[0], saved[1], saved[2] = words[0][lane], words[1][lane], words[2][lane]
	}
	top.cell[0], top.cell[1], top.cell[2] = s.single[0][lane], s.single[1][lane], s.single[2][lane]
	solved := bandsOf(&s.solved, lane)
	top.solved, top.paired = bits.OnesCount64(solved.upper)+bits.OnesCount64(solved.bottom), paired
	if search.guesses == search.giveUp {
		return 1 << lane
	}
	return 0
}

// Resume takes a lane's last guess back and rules it out, to look for another
// solution. It returns false if there is no guess left.
func (m *Machine) Resume(lane int) bool {
	lane &= Width - 1
	search := &m.lanes[lane]
	if search.branches() == 0 {
		return false
	}
	top := len(search.stack) - 1
	m.restore(lane, &search.stack[top])
	search.stack = search.stack[:top]
	return true
}

// Share starts an idle lane on the oldest branch that a busy one has yet to
// search, and returns that lane. A search in one lane would have come to the
// branch straight after all that the donor keeps. Share returns false if no lane
// has a branch to spare.
func (m *Machine) Share(idle int) (donor int, ok bool) {
	// The branch with most cells unsolved is likely to be the largest.
	fewest := grid.Cells + 1
	for lane := range m.busy.All() {
		if search := &m.lanes[lane]; search.branches() > 0 && search.stack[search.given].solved < fewest {
			donor, fewest, ok = lane, search.stack[search.given].solved, true
		}
	}
	if !ok {
		return 0, false
	}
	from := &m.lanes[donor]
	m.lanes[idle].restart(from.giveUp - from.guesses)
	m.restore(idle, &from.stack[from.given])
	from.given++
	return donor, true
}

// restore starts a lane on the branch of a frame in which its guess is wrong.
func (m *Machine) restore(lane int, top *frame) {
	lane &= Width - 1
	s := m.state
	// The first word that has the cell loses it.
	c0, c1, c2 := top.cell[0], top.cell[1], top.cell[2]
	for digit := range 9 {
		words, saved := &s.words[digit], &top.words[digit]
		w0, w1, w2 := saved[0], saved[1], saved[2]
		words[0][lane], words[1][lane], words[2][lane] = w0&^c0, w1&^c1, w2&^c2
		c0, c1, c2 = c0&^w0, c1&^w1, c2&^w2
	}
	if !top.paired {
		top.cell = [3]uint32{}
	}
	s.single[0][lane], s.single[1][lane], s.single[2][lane] = top.cell[0], top.cell[1], top.cell[2]
	s.solved[0][lane], s.solved[1][lane], s.solved[2][lane] = 0, 0, 0
	m.busy |= 1 << lane
}
