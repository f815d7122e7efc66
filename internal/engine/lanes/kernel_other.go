//go:build !(amd64 || arm64) || purego

package lanes

import "example.com/ninefold/solver/grid"

var kernels = []Kernel{Portable}

func (Kernel) sweep(s *state) outcome { return sweepPortable(s, 0) }

func (Kernel) hurry(s *state) outcome { return hurryPortable(s, 0) }

func (Kernel) load(s *state, lane int, puzzle *grid.Grid) { loadPortable(s, lane, puzzle) }

func (Kernel) read(s *state, lane int, solution *grid.Grid) { readPortable(s, lane, solution) }
