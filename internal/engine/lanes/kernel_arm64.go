//go:build !purego

package lanes

import "example.com/ninefold/solver/grid"

// Every arm64 CPU that Go runs on has NEON.
var kernels = []Kernel{Portable, NEON}

func (k Kernel) sweep(s *state) outcome {
	if k == Portable {
		return sweepPortable(s, 0)
	}
	return sweepNEON(s)
}

func (k Kernel) hurry(s *state) outcome {
	if k == Portable {
		return hurryPortable(s, 0)
	}
	return hurryNEON(s)
}

func (k Kernel) load(s *state, lane int, puzzle *grid.Grid) {
	if k == Portable {
		loadPortable(s, lane, puzzle)
	} else {
		loadNEON(&s.words[0][0][lane], puzzle)
	}
}

func (k Kernel) read(s *state, lane int, solution *grid.Grid) {
	if k == Portable {
		readPortable(s, lane, solution)
	} else {
		readNEON(&s.words[0][0][lane], solution)
	}
}

//go:noescape
func sweepNEON(s *state) outcome

//go:noescape
func hurryNEON(s *state) outcome

// The routines for one lane take the address of its first word.

//go:noescape
func loadNEON(lane *uint32, puzzle *grid.Grid)

//go:noescape
func readNEON(lane *uint32, solution *grid.Grid)
