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

var routinesOf = [...]routines{
	Portable: portable,
	AVX2: {
		lanes: 1<<16 - 1, sweep: sweepAVX2, guess: guessAVX2, hurry: hurryAVX2,
		load: loadAVX2Lane, read: readAVX2Lane,
	},
	AVX512: {
		lanes: 1<<32 - 1, sweep: sweepAVX512, guess: guessAVX512, hurry: hurryAVX512,
		load: loadAVX2Lane, read: readAVX2Lane,
	},
}

func loadAVX2Lane(s *state, lane int, puzzle *grid.Grid)   { loadAVX2(&s.words[0][0][lane], puzzle) }
func readAVX2Lane(s *state, lane int, solution *grid.Grid) { readAVX2(&s.words[0][0][lane], solution) }

//go:noescape
func sweepAVX2(s *state) outcome

//go:noescape
func sweepAVX512(s *state) outcome

//go:noescape
func guessAVX2(s *state) outcome

//go:noescape
func guessAVX512(s *state) outcome

//go:noescape
func hurryAVX2(s *state) outcome

//go:noescape
func hurryAVX512(s *state) outcome

// The routines for one lane take the address of its first word.

//go:noescape
func loadAVX2(lane *uint32, puzzle *grid.Grid)

//go:noescape
func readAVX2(lane *uint32, solution *grid.Grid)
