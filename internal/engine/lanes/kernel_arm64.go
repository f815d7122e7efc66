//go:build !purego

package lanes

import "example.com/ninefold/solver/grid"

// Every arm64 CPU that Go runs on has NEON.
var kernels = []Kernel{Portable, NEON}

var routinesOf = [...]routines{
	Portable: portable,
	NEON: {
		lanes: 1<<16 - 1, sweep: sweepNEON, guess: guessNEON, hurry: hurryNEON,
		load: loadNEONLane, read: readNEONLane,
	},
}

func loadNEONLane(s *state, lane int, puzzle *grid.Grid)   { loadNEON(&s.words[0][0][lane], puzzle) }
func readNEONLane(s *state, lane int, solution *grid.Grid) { readNEON(&s.words[0][0][lane], solution) }

//go:noescape
func sweepNEON(s *state) outcome

//go:noescape
func guessNEON(s *state) outcome

//go:noescape
func hurryNEON(s *state) outcome

// The routines for one lane take the address of its first word.

//go:noescape
func loadNEON(lane *uint32, puzzle *grid.Grid)

//go:noescape
func readNEON(lane *uint32, solution *grid.Grid)
