package lanes

import (
	"iter"
	"math/bits"

	"example.com/ninefold/solver/grid"
)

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
	state  *state
	kernel Kernel
	busy   Set
	lanes  [Width]search
}

// search is the scalar part of a lane.
type search struct {
	stack   []frame
	guesses int
	near    *grid.Grid
}

// New returns an idle machine. The CPU must have the kernel.
func New(kernel Kernel) *Machine { return &Machine{state: new(state), kernel: kernel} }

// Lanes returns the lanes that the machine has.
func (m *Machine) Lanes() Set {
	if m.kernel == Portable {
		return 1
	}
	return 1<<Width - 1
}

// Busy reports whether any lane is searching.
func (m *Machine) Busy() bool { return m.busy != 0 }

// Reset stops every lane.
func (m *Machine) Reset() { m.busy = 0 }

// Load starts a lane on a puzzle, which need not keep the rules.
func (m *Machine) Load(lane int, puzzle *grid.Grid) {
	m.kernel.load(m.state, lane, puzzle)
	search := &m.lanes[lane]
	search.stack, search.guesses, search.near = search.stack[:0], 0, nil
	m.busy |= 1 << lane
}

// LoadRival starts a lane on the search for a solution of puzzle that differs
// from known in a blank cell. Most of a rival is the same as the known
// solution, so guesses try known's digits first.
func (m *Machine) LoadRival(lane int, puzzle, known *grid.Grid, cell grid.Cell) {
	m.Load(lane, puzzle)
	band, bit := bitOf(int(cell))
	m.state.words[known[cell]-1][band][lane] &^= bit
	m.lanes[lane].near = known
}

// sweepsPerRun keeps a run to about a millisecond, so that callers can stop.
const sweepsPerRun = 2048

// Run searches until some lanes have found a solution or have none left to
// find, and returns those, which are then idle. After a while it returns
// anyway.
func (m *Machine) Run() (found, exhausted Set) {
	for sweeps := 0; found|exhausted == 0 && sweeps < sweepsPerRun; sweeps++ {
		dead, stalled := m.kernel.sweep(m.state)
		for lane := range (dead & m.busy).All() {
			if !m.Resume(lane) {
				exhausted |= 1 << lane
			}
		}
		for lane := range (stalled &^ dead & m.busy).All() {
			solved := &m.state.solved
			if solved[0][lane]&solved[1][lane]&solved[2][lane] == allCells {
				found |= 1 << lane
			} else {
				m.guess(lane)
			}
		}
	}
	m.busy &^= found | exhausted
	return found, exhausted
}

// Resume sends a lane down the last branch that it left, to look for another
// solution. It returns false if there is no such branch.
func (m *Machine) Resume(lane int) bool {
	lane &= Width - 1
	search, s := &m.lanes[lane], m.state
	if len(search.stack) == 0 {
		return false
	}
	top := &search.stack[len(search.stack)-1]
	search.stack = search.stack[:len(search.stack)-1]
	for digit := range 9 {
		words, saved := &s.words[digit], &top.words[digit]
		words[0][lane], words[1][lane], words[2][lane] = saved[0], saved[1], saved[2]
	}
	for band := range 3 {
		s.solved[band][lane], s.single[band][lane] = 0, top.single[band]
	}
	m.busy |= 1 << lane
	return true
}

// Solution writes the solution that a lane has just found. Call it before the
// next Run.
func (m *Machine) Solution(lane int, solution *grid.Grid) { m.kernel.read(m.state, lane, solution) }

// Guesses returns the number of guesses that a lane has made on its puzzle.
func (m *Machine) Guesses(lane int) int { return m.lanes[lane].guesses }
