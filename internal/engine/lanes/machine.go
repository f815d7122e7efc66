package lanes

import (
	"iter"
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// Has reports whether a lane is in the set.
func (s Set) Has(lane int) bool { return s>>lane&1 == 1 }

// All yields the lanes of the set in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros32(uint32(rest)) & (Width - 1)) {
				return
			}
		}
	}
}

// A Machine searches one puzzle in each of its lanes. It belongs to one
// goroutine.
type Machine struct {
	// Patience, if not zero, is how many guesses a lane makes in a row without a
	// solution before it gives up.
	Patience int
	// Eager suits puzzles that mostly have many solutions, of which any will do.
	Eager bool

	state  *state
	kernel routines
	busy   Set
	lanes  [Width]search
}

// search is the scalar part of a lane.
type search struct {
	stack   *[grid.Cells]frame // each frame has guessed another cell
	depth   int                // how many frames there are
	above   int                // the guesses that other lanes made before they handed over the branch
	given   int                // how many frames at the bottom of the stack other lanes have taken
	guesses int
	giveUp  int // the number of guesses at which the lane stops
}

func (s *search) restart(patience int) {
	if s.stack == nil {
		s.stack = new([grid.Cells]frame)
	}
	s.depth, s.above, s.given, s.guesses = 0, 0, 0, 0
	s.giveUp = patience
}

// branches returns the number of guesses that the lane has yet to take back.
func (s *search) branches() int { return s.depth - s.given }

// New returns an idle machine. The CPU must have the kernel.
func New(kernel Kernel) *Machine {
	return &Machine{state: new(state), kernel: routinesOf[kernel]}
}

// Lanes returns the lanes that the machine has.
func (m *Machine) Lanes() Set { return m.kernel.lanes }

// Busy reports whether any lane is searching.
func (m *Machine) Busy() bool { return m.busy != 0 }

// Reset stops every lane.
func (m *Machine) Reset() { m.busy = 0 }

// Stop makes some lanes idle.
func (m *Machine) Stop(lanes Set) { m.busy &^= lanes }

// Load starts a lane on a puzzle, which need not keep the rules.
func (m *Machine) Load(lane int, puzzle *grid.Grid) {
	m.kernel.load(m.state, lane, puzzle)
	m.lanes[lane].restart(m.Patience)
	m.busy |= 1 << lane
}

// Forbid rules a digit out of a blank cell of a lane that was just loaded.
func (m *Machine) Forbid(lane int, cell grid.Cell, digit grid.Digit) {
	band, bit := bitOf(cell)
	m.state.words[digit-1][band][lane] &^= bit
}

// Restrict keeps each blank cell of a lane that was just loaded to its
// candidates.
func (m *Machine) Restrict(lane int, candidates *[grid.Cells]grid.DigitSet) {
	m.state.restrict(lane, candidates)
}

// SweepsPerRun keeps a run to about a millisecond, so that callers can stop.
const SweepsPerRun = 2048

// Run searches until some lanes have found a solution, or have run out of
// branches or of patience. It returns those, which are then idle. After a while
// it returns anyway.
func (m *Machine) Run() (found, exhausted Set) {
	for sweeps := 0; found|exhausted == 0 && sweeps < SweepsPerRun; sweeps++ {
		found, exhausted = m.Sweep()
	}
	return found, exhausted
}

// Sweep is [Machine.Run] for one sweep.
func (m *Machine) Sweep() (found, exhausted Set) {
	s := m.state
	after := m.kernel.sweep(s)
	if m.Eager {
		after.guessed = m.kernel.hurry(s).guessed
	} else if after.guessed&m.busy != 0 {
		m.kernel.guess(s)
	}
	alive := m.busy &^ after.dead
	for lane := range (after.guessed & alive).All() {
		exhausted |= m.save(lane, true)
	}
	for lane := range (after.dead & m.busy).All() {
		if !m.Resume(lane) {
			exhausted |= 1 << lane
		}
	}
	for lane := range (after.stalled & alive).All() {
		switch {
		case !s.isFull(lane):
			band, bit := s.fewestCandidates(lane)
			s.single[band][lane] = bit
			exhausted |= m.save(lane, false)
		case s.isSolution(lane): // Otherwise the next sweep finds it dead.
			found |= 1 << lane
			m.lanes[lane].giveUp = m.lanes[lane].guesses + m.Patience
		}
	}
	m.busy &^= found | exhausted
	return found, exhausted
}

// Solution writes the solution that a lane has just found. Call it before the
// next Run.
func (m *Machine) Solution(lane int, solution *grid.Grid) { m.kernel.read(m.state, lane, solution) }

// GaveUp reports whether an exhausted lane ran out of patience.
func (m *Machine) GaveUp(lane int) bool { return m.lanes[lane].branches() > 0 }

// Unsearched yields the branches that a lane left when it gave up, as the
// candidates of each cell. No two of them share a solution.
func (m *Machine) Unsearched(lane int) iter.Seq[*[grid.Cells]grid.DigitSet] {
	return func(yield func(*[grid.Cells]grid.DigitSet) bool) {
		defer func() { m.busy &^= 1 << lane }()
		// The last guess has not been applied, so the words hold both its branches.
		m.lanes[lane].depth--
		var candidates [grid.Cells]grid.DigitSet
		for {
			m.state.candidates(lane, &candidates)
			if !yield(&candidates) || !m.Resume(lane) {
				return
			}
		}
	}
}

// Guesses returns the number of guesses that a lane has made on its puzzle.
func (m *Machine) Guesses(lane int) int { return m.lanes[lane].guesses }
