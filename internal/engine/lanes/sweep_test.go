package lanes

import (
	"math/rand/v2"
	"testing"

	"example.com/ninefold/solver/grid"
)

const fullGrid = "652483917978162435314975628825736149791824563436519872269348751547291386183657294"

// randomPuzzle returns part of a full grid, sometimes with a wrong value in it.
func randomPuzzle(t *testing.T, random *rand.Rand) grid.Grid {
	full, err := grid.Parse(fullGrid)
	if err != nil {
		t.Fatal(err)
	}
	puzzle := full.Shuffled(random)
	for _, cell := range random.Perm(grid.Cells)[:random.IntN(grid.Cells)] {
		puzzle[cell] = 0
	}
	if random.IntN(3) == 0 {
		puzzle[random.IntN(grid.Cells)] = grid.Digit(random.IntN(12))
	}
	return puzzle
}

// The assembly is held to the portable sweep word for word, which also pins the
// layout of the state.
func TestKernelsSweepAlike(t *testing.T) {
	if Best() == Portable {
		t.Skip("this CPU or build has no vector kernel")
	}
	for _, kernel := range Kernels()[1:] {
		t.Run(kernel.String(), func(t *testing.T) {
			code, random := routinesOf[kernel], rand.New(rand.NewPCG(1, 2))
			c := comparison{got: new(state), wants: new([Width]state)}
			for round := range 400 {
				c.live = code.lanes
				for lane := range c.live.All() {
					puzzle := randomPuzzle(t, random)
					code.load(c.got, lane, &puzzle)
					loadPortable(&c.wants[lane], lane, &puzzle)
				}
				for range 12 {
					c.check(t, code.sweep(c.got), sweepPortable)
					if round%2 == 1 {
						c.check(t, code.hurry(c.got), hurryPortable)
					} else {
						c.check(t, code.guess(c.got), guessPortable)
					}
				}
			}
		})
	}
}

// A comparison holds a kernel's state, and a portable one for each of its lanes.
type comparison struct {
	got   *state
	wants *[Width]state
	live  Set
}

// check takes the portable states through the step that gave the kernel an outcome.
func (c *comparison) check(t *testing.T, all outcome, step func(*state, int) outcome) {
	t.Helper()
	for lane := range c.live.All() {
		got := outcome{dead: all.dead >> lane & 1, guessed: all.guessed >> lane & 1, stalled: all.stalled >> lane & 1}
		want := step(&c.wants[lane], lane)
		if got.dead&want.dead == 1 {
			c.live &^= 1 << lane
			continue
		}
		if got != want {
			t.Fatalf("lane %d: outcome %+v, want %+v", lane, got, want)
		}
		if got, want := laneOf(c.got, lane), laneOf(&c.wants[lane], lane); got != want {
			t.Fatalf("lane %d:\n got %x\nwant %x", lane, got, want)
		}
	}
}

func TestAnEagerSearchFindsTheSameCounts(t *testing.T) {
	const limit = 30
	count := func(m *Machine, puzzle *grid.Grid) (n int) {
		m.Reset()
		m.Load(0, puzzle)
		for m.Busy() && n < limit {
			if found, _ := m.Run(); found != 0 {
				var solution grid.Grid
				m.Solution(0, &solution)
				if !solution.Solves(*puzzle) {
					t.Fatalf("%v: wrong solution %v", puzzle, solution)
				}
				n++
				m.Resume(0)
			}
		}
		return n
	}
	random := rand.New(rand.NewPCG(3, 4))
	careful, eager := New(Portable), New(Best())
	eager.Eager = true
	for range 1000 {
		puzzle := randomPuzzle(t, random)
		if puzzle.Clues() < 22 { // such a grid can hide a contradiction for very long
			continue
		}
		if got, want := count(eager, &puzzle), count(careful, &puzzle); got != want {
			t.Fatalf("%v: %d solutions, want %d", puzzle, got, want)
		}
	}
}

func laneOf(s *state, lane int) (words [11][3]uint32) {
	for i, bands := range append(s.words[:], s.solved, s.single) {
		words[i] = [3]uint32{bands[0][lane], bands[1][lane], bands[2][lane]}
	}
	return words
}

func BenchmarkSweep(b *testing.B) {
	for _, kernel := range Kernels() {
		b.Run(kernel.String(), func(b *testing.B) {
			m := New(kernel)
			for lane := range m.Lanes().All() {
				m.Load(lane, &grid.Grid{})
			}
			for b.Loop() {
				m.kernel.sweep(m.state)
			}
		})
	}
}
