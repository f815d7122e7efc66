//go:build !purego

package lanes

import (
	"golang.org/x/sys/cpu"

	"example.com/ninefold/solver/grid"
)

// GODEBUG=cpu.avx512f=off holds a program to AVX2, and cpu.avx2=off to plain Go.
var kernels = func() []Kernel {
	switch {
	case !cpu.X86.HasAVX2:
		return []Kernel{Portable}
	case !cpu.X86.HasAVX512F:
		return []Kernel{Portable, AVX2}
	default:
		return []Kernel{Portable, AVX2, AVX512}
	}
}()

func (k Kernel) sweep(s *state) outcome {
	switch k {
	case AVX512:
		return sweepAVX512(s)
	case AVX2:
		return sweepAVX2(s)
	default:
		return sweepPortable(s, 0)
	}
}

func (k Kernel) hurry(s *state) outcome {
	switch k {
	case AVX512:
		return hurryAVX512(s)
	case AVX2:
		return hurryAVX2(s)
	default:
		return hurryPortable(s, 0)
	}
}

func (k Kernel) load(s *state, lane int, puzzle *grid.Grid) {
	if k == Portable {
		loadPortable(s, lane, puzzle)
	} else {
		loadAVX2(&s.words[0][0][lane], puzzle)
	}
}

func (k Kernel) read(s *state, lane int, solution *grid.Grid) {
	if k == Portable {
		readPortable(s, lane, solution)
	} else {
		readAVX2(&s.words[0][0][lane], solution)
	}
}

//go:noescape
func sweepAVX2(s *state) outcome

//go:noescape
func sweepAVX512(s *state) outcome

//go:noescape
func hurryAVX2(s *state) outcome

//go:noescape
func hurryAVX512(s *state) outcome

// The routines for one lane take the address of its first word.

//go:noescape
func loadAVX2(lane *uint32, puzzle *grid.Grid)

//go:noescape
func readAVX2(lane *uint32, solution *grid.Grid)
