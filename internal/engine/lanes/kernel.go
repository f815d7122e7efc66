package lanes

// A Kernel is one implementation of the sweep. All give the same words.
type Kernel uint8

// The kernels, slowest first.
const (
	Portable Kernel = iota // plain Go, one lane
	AVX2                   // two vectors of eight lanes
	AVX512                 // one vector of sixteen lanes
)

func (k Kernel) String() string { return [...]string{"portable", "AVX2", "AVX-512"}[k] }

// Kernels returns the kernels that this CPU and build have, slowest first.
func Kernels() []Kernel { return []Kernel{Portable, AVX2, AVX512}[:Best()+1] }
