package bench

import (
	"math/bits"
	"time"
)

// Even CPU time drifts: a CPU changes its clock rate, and shares its caches and
// its core with others. So a reference, work that is always the same, is timed
// just before and after each turn, on the same CPU. A turn's time over the
// reference's can be compared from one night to the next.
//
// The reference is a small solver, so that it suffers as solvers do. Any change
// to it would spoil every saved history.

// referencePuzzle takes a search too long for a branch predictor to learn.
const referencePuzzle = "..6.42.5...56.....91...5...79.8342.....29...........8..4.3.............26.7......"

type referenceSolver struct {
	rows, columns, boxes [9]uint16 // the digits that each holds
	filled               [81]bool
}

func (s *referenceSolver) toggle(cell int, digit uint16) {
	s.rows[cell/9] ^= digit
	s.columns[cell%9] ^= digit
	s.boxes[cell/27*3+cell%9/3] ^= digit
	s.filled[cell] = !s.filled[cell]
}

// count tries each digit of the cell that has the fewest.
func (s *referenceSolver) count() (solutions int) {
	const allDigits = 1<<9 - 1
	best, choices := -1, uint16(0)
	for cell, filled := range s.filled {
		if filled {
			continue
		}
		free := allDigits &^ (s.rows[cell/9] | s.columns[cell%9] | s.boxes[cell/27*3+cell%9/3])
		if best < 0 || bits.OnesCount16(free) < bits.OnesCount16(choices) {
			best, choices = cell, free
		}
	}
	if best < 0 {
		return 1
	}
	for ; choices != 0; choices &= choices - 1 {
		s.toggle(best, choices&-choices)
		solutions += s.count()
		s.toggle(best, choices&-choices)
	}
	return solutions
}

func newReferenceSolver() *referenceSolver {
	s := &referenceSolver{}
	for cell, c := range referencePuzzle {
		if c != '.' {
			s.toggle(cell, 1<<(c-'1'))
		}
	}
	return s
}

// A stopwatch sums up runs of the reference.
type stopwatch struct {
	runs      int
	cpu, wall time.Duration
}

// run repeats the reference for about as long as length.
func (w *stopwatch) run(length time.Duration) {
	s, start, startCPU := newReferenceSolver(), time.Now(), threadTime()
	for first := true; first || time.Since(start) < length; first = false {
		s.count()
		w.runs++
	}
	w.cpu += threadTime() - startCPU
	w.wall += time.Since(start)
}

// seconds returns the CPU time of one run.
func (w *stopwatch) seconds() float64 { return max(w.cpu, time.Nanosecond).Seconds() / float64(w.runs) }

// referenceLength is how long the reference runs on each side of a turn.
func referenceLength(turn time.Duration) time.Duration {
	return min(max(turn/12, 2*time.Millisecond), 25*time.Millisecond)
}
