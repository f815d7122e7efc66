package dig

import "math/bits"

// A Stream is a source of random numbers (SplitMix64). It is defined here, bit
// for bit, because every stored seed depends on it.
type Stream struct{ state uint64 }

// NewStream returns the stream of that number under a seed.
func NewStream(seed, number uint64) Stream {
	return Stream{mix(mix(seed+golden) ^ mix(number*golden))}
}

const golden = 0x9e3779b97f4a7c15

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 returns the next 64 bits.
func (s *Stream) Uint64() uint64 {
	s.state += golden
	return mix(s.state)
}

// IntN returns a number from 0 to n-1.
func (s *Stream) IntN(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// Shuffle puts items in a random order.
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
