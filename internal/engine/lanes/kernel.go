package lanes

import "slices"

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

func (k Kernel) lanes() Set {
	return [...]Set{Portable: 1, AVX2: 1<<16 - 1, AVX512: 1<<32 - 1, NEON: 1<<16 - 1}[k]
}

// Kernels returns the kernels that this CPU and build have, slowest first.
func Kernels() []Kernel { return slices.Clone(kernels) }

// Best returns the fastest kernel that this CPU and build have.
func Best() Kernel { return kernels[len(kernels)-1] }
