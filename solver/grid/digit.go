package grid

import (
	"iter"
	"math/bits"
)

// A Digit is 1 to 9, or 0 for a blank.
type Digit uint8

// A DigitSet is a set of digits: bit 0 stands for 1, and bit 8 for 9.
type DigitSet uint16

// AllDigits holds 1 to 9.
const AllDigits DigitSet = 1<<9 - 1

// Set returns the set that holds d alone. It is empty for a blank.
func (d Digit) Set() DigitSet { return DigitSet(uint32(1) << d >> 1) }

// Has reports whether d is in the set.
func (s DigitSet) Has(d Digit) bool { return s&d.Set() != 0 }

// Len returns the number of digits in the set.
func (s DigitSet) Len() int { return bits.OnesCount16(uint16(s)) }

// All yields the set's digits in ascending order.
func (s DigitSet) All() iter.Seq[Digit] {
	return func(yield func(Digit) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(Digit(bits.TrailingZeros16(uint16(rest)) + 1)) {
				return
			}
		}
	}
}
