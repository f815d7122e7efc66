package lanes

import "math"

// A laneWords is one lane's word for each band.
type laneWords struct{ top, middle, bottom uint32 }

func wordsOf(v *[3]vector, lane int) laneWords {
	return laneWords{top: v[0][lane], middle: v[1][lane], bottom: v[2][lane]}
}

func (w laneWords) store(v *[3]vector, lane int) {
	v[0][lane], v[1][lane], v[2][lane] = w.top, w.middle, w.bottom
}

func (w laneWords) without(x laneWords) laneWords {
	return laneWords{top: w.top &^ x.top, middle: w.middle &^ x.middle, bottom: w.bottom &^ x.bottom}
}

// A frame is a lane as it was when it guessed the lowest digit of a cell.
type frame struct {
	words  [9]laneWords
	cell   laneWords
	paired bool // the cell has just one other digit
}

// save keeps a lane whose guess is in single. It returns the lane if that was
// the last guess that its patience allows.
func (m *Machine) save(lane int, paired bool) (tired Set) {
	lane &= Width - 1
	search, s := &m.lanes[lane], m.state
	top := &search.stack[search.depth]
	search.depth++
	search.guesses++
	// Written out, this takes a third of the instructions of a loop.
	top.words[0] = wordsOf(&s.words[0], lane)
	top.words[1] = wordsOf(&s.words[1], lane)
	top.words[2] = wordsOf(&s.words[2], lane)
	top.words[3] = wordsOf(&s.words[3], lane)
	top.words[4] = wordsOf(&s.words[4], lane)
	top.words[5] = wordsOf(&s.words[5], lane)
	top.words[6] = wordsOf(&s.words[6], lane)
	top.words[7] = wordsOf(&s.words[7], lane)
	top.words[8] = wordsOf(&s.words[8], lane)
	top.cell, top.paired = wordsOf(&s.single, lane), paired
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
	search.depth--
	m.restore(lane, &search.stack[search.depth])
	return true
}

// Share starts an idle lane on the oldest branch that a busy one has yet to
// search, and returns that lane. A search in one lane would have come to the
// branch straight after all that the donor keeps. Share returns false if no lane
// has a branch to spare.
func (m *Machine) Share(idle int) (donor int, ok bool) {
	// The branch with fewest guesses above it is likely to be the largest.
	highest := math.MaxInt
	for lane := range m.busy.All() {
		if search := &m.lanes[lane]; search.branches() > 0 && search.above+search.given < highest {
			donor, highest, ok = lane, search.above+search.given, true
		}
	}
	if !ok {
		return 0, false
	}
	from := &m.lanes[donor]
	m.lanes[idle].restart(from.giveUp - from.guesses)
	m.lanes[idle].above = highest + 1
	m.restore(idle, &from.stack[from.given])
	from.given++
	return donor, true
}

// restore starts a lane on the branch of a frame in which its guess is wrong.
func (m *Machine) restore(lane int, top *frame) {
	lane &= Width - 1
	s := m.state
	// The first word that has the cell loses it.
	cell := top.cell
	for digit := range top.words {
		words := top.words[digit]
		words.without(cell).store(&s.words[digit], lane)
		cell = cell.without(words)
	}
	if top.paired {
		cell = top.cell
	}
	cell.store(&s.single, lane)
	laneWords{}.store(&s.solved, lane)
	m.busy |= 1 << lane
}
