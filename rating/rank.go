package rating

import (
	"math"
	"math/bits"
)

// A rank orders the chains of one level: the lowest is taken.
type rank struct {
	// value is the score before rounding: 0.1 is added for each tenth of the
	// length bonus, then the base. Sudoku Explainer compares scores as floats,
	// so rounding errors break some ties. This does the same.
	value  float64
	length int
	kind   kind
	order  int // the place in the scan, where that is not the order of the search
}

// A kind breaks the tie between chains of one score and length.
type kind uint8

const (
	doubleKind kind = iota
	xKind
	yKind
	mixedKind
	cellKind
	regionKind
	contradictionKind
)

var noRank = rank{value: math.Inf(1), length: math.MaxInt}

func rankOf(base Score, length int, k kind, order int) rank {
	return rank{value: base.Float() + tenthSums[lengthBonus(length)], length: length, kind: k, order: order}
}

func (a rank) less(b rank) bool {
	switch {
	case a.value != b.value:
		return a.value < b.value
	case a.length != b.length:
		return a.length < b.length
	case a.kind != b.kind:
		return a.kind < b.kind
	}
	return a.order < b.order
}

func (a rank) compare(b rank) int {
	switch {
	case a.less(b):
		return -1
	case b.less(a):
		return 1
	}
	return 0
}

func (a rank) score() Score { return Score(math.Round(a.value * 10)) }

// lengthLimits holds the most nodes that a chain may have for each tenth of
// bonus: 2 more than 4, 6, 8, 12, 16, 24 and so on.
var lengthLimits = func() (t [48]int) {
	for i := range t {
		t[i] = 2 + (4+2*(i&1))<<(i/2)
	}
	return t
}()

var tenthSums = func() (t [len(lengthLimits) + 1]float64) {
	for i := 1; i < len(t); i++ {
		t[i] = t[i-1] + 0.1
	}
	return t
}()

// lengthBonus returns the tenths that a chain of that many nodes adds to its base.
func lengthBonus(length int) int {
	if length <= lengthLimits[0] {
		return 0
	}
	// The limits double at every second entry, so the top two bits tell which is next.
	n := uint(length - 3)
	doublings := bits.Len(n) - 3
	return min(2*doublings+int(n>>doublings>>1&1)+1, len(lengthLimits))
}

// longest returns the greatest length at which a chain would rank below toBeat,
// wherever it came in the scan.
func longest(base Score, k kind, toBeat rank) int {
	const unbounded = 4 * candidates
	if toBeat == noRank {
		return unbounded
	}
	length := 0
	for bonus, limit := range &lengthLimits {
		r := rank{value: base.Float() + tenthSums[bonus], length: limit, kind: k, order: -1}
		switch {
		case length >= unbounded || r.value > toBeat.value:
			return min(length, unbounded)
		case r.less(toBeat):
			length = limit
		case k <= toBeat.kind:
			return max(length, toBeat.length)
		default:
			return max(length, toBeat.length-1)
		}
	}
	return unbounded
}
