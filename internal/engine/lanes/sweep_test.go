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
			random := rand.New(rand.NewPCG(1, 2))
			got, wants := new(state), new([Width]state)
			for range 300 {
				for lane := range Width {
					puzzle := randomPuzzle(t, random)
					kernel.load(got, lane, &puzzle)
					loadPortable(&wants[lane], lane, &puzzle)
				}
				for live, sweep := Set(1<<Width-1), 0; sweep < 12; sweep++ {
					all := kernel.sweep(got)
					for lane := range live.All() {
						after, wantAfter := outcome{all.dead >> lane & 1, all.guessed >> lane & 1, all.stalled >> lane & 1}, sweepPortable(&wants[lane], lane)
						if after.dead&wantAfter.dead == 1 {
							live &^= 1 << lane
							continue
						}
						if after != wantAfter {
							t.Fatalf("lane %d: outcome %+v, want %+v", lane, after, wantAfter)
						}
						if got, want := laneOf(got, lane), laneOf(&wants[lane], lane); got != want {
							t.Fatalf("lane %d:\n got %x\nwant %x", lane, got, want)
						}
					}
				}
			}
		})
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
				kernel.sweep(m.state)
			}
		})
	}
}
