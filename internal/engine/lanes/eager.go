package lanes

// A search that expects a solution seldom has to take a guess back. It needs fewer
// sweeps if it guesses as soon as the naked singles run out, and any pair will do.

// hurryPortable follows a sweep. If that left no naked single, it guesses at the
// first cell with two candidates.
func hurryPortable(s *state, lane int) outcome {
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
