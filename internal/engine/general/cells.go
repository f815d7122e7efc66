package general

import (
	"iter"
	"math/bits"
)

// cells is a set of cells. It has fields, and is no array, so that the compiler
// keeps it in registers.
type cells struct{ w0, w1, w2, w3 uint64 }

// only holds the set of each cell alone.
var only = func() (sets [256]cells) {
	for i := range 64 {
		sets[i].w0, sets[64+i].w1, sets[128+i].w2, sets[192+i].w3 = 1<<i, 1<<i, 1<<i, 1<<i
	}
	return sets
}()

func (s cells) and(t cells) cells { return cells{s.w0 & t.w0, s.w1 & t.w1, s.w2 & t.w2, s.w3 & t.w3} }
func (s cells) or(t cells) cells  { return cells{s.w0 | t.w0, s.w1 | t.w1, s.w2 | t.w2, s.w3 | t.w3} }
func (s cells) without(t cells) cells {
	return cells{s.w0 &^ t.w0, s.w1 &^ t.w1, s.w2 &^ t.w2, s.w3 &^ t.w3}
}
func (s cells) isEmpty() bool    { return s.w0|s.w1|s.w2|s.w3 == 0 }
func (s cells) has(c uint8) bool { return !s.and(only[c]).isEmpty() }
func (s *cells) add(c uint8)     { *s = s.or(only[c]) }
func (s *cells) drop(c uint8)    { *s = s.without(only[c]) }

func (s cells) len() int {
	return bits.OnesCount64(s.w0) + bits.OnesCount64(s.w1) + bits.OnesCount64(s.w2) + bits.OnesCount64(s.w3)
}

// first returns the lowest cell of a set that is not empty.
func (s cells) first() uint8 {
	word, base := s.w3, 192
	if s.w2 != 0 {
		word, base = s.w2, 128
	}
	if s.w1 != 0 {
		word, base = s.w1, 64
	}
	if s.w0 != 0 {
		word, base = s.w0, 0
	}
	return uint8(base + bits.TrailingZeros64(word))
}

func (s cells) all() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for i, word := range [...]uint64{s.w0, s.w1, s.w2, s.w3} {
			for ; word != 0; word &= word - 1 {
				if !yield(uint8(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// lowest and highest take a set of digits that is not empty.
func lowest(digits uint16) int  { return bits.TrailingZeros32(uint32(digits)) & 15 }
func highest(digits uint16) int { return (bits.Len32(uint32(digits)) - 1) & 15 }
