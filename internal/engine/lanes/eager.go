package lanes

// A search that expects a solution seldom has to take a guess back. It needs a
// fifth fewer sweeps if it guesses as soon as the naked singles run out, at any
// pair, and takes a full lane without a last sweep to confirm it.

// hurry adds those lanes to the outcome of a sweep.
func (m *Machine) hurry(after outcome) outcome {
	more := m.kernel.hurry(m.state)
	after.guessed = more.guessed
	for lane := range (more.stalled & m.busy).All() {
		if m.state.isSolution(lane) {
			after.stalled |= 1 << lane
		}
	}
	return after
}

// hurryPortable follows a sweep. If that left no naked single, it guesses
// at the first cell with two candidates. It calls a full lane stalled.
func hurryPortable(s *state, lane int) outcome {
	if s.isFull(lane) {
		return outcome{stalled: 1}
	}
	if !bandsOf(&s.single, lane).empty() {
		return outcome{}
	}
	pairs := s.pairs().without(bandsOf(&s.solved, lane))
	switch {
	case pairs.upper != 0:
		bands{upper: pairs.upper & -pairs.upper}.store(&s.single, lane)
	case pairs.bottom != 0:
		bands{bottom: pairs.bottom & -pairs.bottom}.store(&s.single, lane)
	default:
		return outcome{}
	}
	return outcome{guessed: 1}
}

func (s *state) isFull(lane int) bool {
	return s.solved[0][lane]&s.solved[1][lane]&s.solved[2][lane] == allCells
}

// isSolution reports whether a lane that a sweep has just filled keeps the rules.
//
// Each digit has one cell in each row. In each stack, the sweep has left it either
// some cells in every box, on a permutation of the columns, or none at all. So it is
// enough that every digit is in the first two boxes.
func (s *state) isSolution(lane int) bool {
	const firstBox = 0b111 * rowStarts
	for digit := range s.words {
		if word := s.words[digit][0][lane]; word&firstBox == 0 || word&(firstBox<<3) == 0 {
			return false
		}
	}
	return true
}
