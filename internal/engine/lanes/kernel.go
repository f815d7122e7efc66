package lanes

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// A Kernel is one implementation of the sweep. All give the same words.
type Kernel uint8

// The kernels.
const (
	Portable Kernel = iota // plain Go, one lane
	AVX2                   // two vectors of eight lanes
	AVX512                 // two vectors of sixteen lanes
	NEON                   // four vectors of four lanes
)

func (k Kernel) String() string { return [...]string{"portable", "AVX2", "AVX-512", "NEON"}[k] }

// routines are the code of a kernel.
type routines struct {
	lanes Set
	// The first three work on all lanes. A sweep comes first, and then guess or hurry.
	sweep, guess, hurry func(s *state) outcome
	load                func(s *state, lane int, puzzle *grid.Grid)
	read                func(s *state, lane int, solution *grid.Grid)
}

var portable = routines{
	lanes: 1,
	sweep: func(s *state) outcome { return sweepPortable(s, 0) },
	guess: func(s *state) outcome { return guessPortable(s, 0) },
	hurry: func(s *state) outcome { return hurryPortable(s, 0) },
	load:  loadPortable,
	read:  readPortable,
}

// Kernels returns the kernels that this CPU and build have, slowest first.
func Kernels() []Kernel { return slices.Clone(kernels) }

// Best returns the fastest kernel that this CPU and build have.
func Best() Kernel { return kernels[len(kernels)-1] }
