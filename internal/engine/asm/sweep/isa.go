package sweep

// A Value is one word of several lanes: an [Address], or whatever an instruction
// set uses for its registers and constants.
type Value any

// An Address is a place in lanes.state.
type Address struct {
	Offset  int
	OfDigit bool // it moves on by DigitSize at each turn of the loop over digits
}

func (a Address) plus(offset int) Address {
	return Address{Offset: a.Offset + offset, OfDigit: a.OfDigit}
}

// band returns the address of one band of the field that is at an offset from a.
func (a Address) band(offset, band int) Address { return a.plus(offset + band*VectorSize) }

// An Outcome is one of the sets of lanes that a sweep returns.
type Outcome int

// The fields of lanes.outcome, in order.
const (
	Dead Outcome = iota
	Guessed
	Stalled
	Outcomes = iota
)

// An ISA emits the instructions of one vector unit.
type ISA interface {
	Frame
	Words
}

// A Frame emits what a sweep needs besides arithmetic.
type Frame interface {
	Parts() int       // how many registers' worth of lanes it sweeps
	LanesInPart() int // how many words a register holds
	Comment(text string)
	// ForEachDigit emits a loop round the code that body emits.
	ForEachDigit(body func())
	// Collect adds to an outcome the lanes of a part in which a is not zero.
	Collect(outcome Outcome, part int, a Value)
	// Finish returns the outcomes.
	Finish()
}

// Words emits arithmetic on the 32-bit words of a register. An operation on three
// values may overwrite the first, and only the last may be an address.
type Words interface {
	Constant(word uint32) Value
	// Hold asks for constants to stay in registers from here on, if there is room.
	Hold(words ...uint32)
	Load(a Value) Value // returns a copy in a register
	Store(a Value, to Address)

	// Accumulator returns a zeroed value that lasts the whole sweep. It may use spare.
	Accumulator(spare Address) Value
	Accumulate(into, a Value) // into |= a
	KeepLeast(into, a Value)  // into = min(into, a), where into came from Load

	And(a, b Value) Value
	Or(a, b Value) Value
	Xor(a, b Value) Value
	Without(drop, from Value) Value
	Add(a, b Value) Value
	Subtract(a, b Value) Value
	Multiply(a, b Value) Value
	Shift(a Value, by int) Value // up, or down if by is negative
	IfZero(a Value) Value        // all ones where a, which has no top bit, is zero

	Or3(a, b, c Value) Value
	OrAnd(a, b, c Value) Value                // (a | b) & c
	ClearExcept(rows, keep, word Value) Value // word &^ (rows ^ keep), where keep lies within rows and word
	// AndNextRow returns a & (b>>RowStride | b<<(2*RowStride)), where b has no bit
	// above its three rows. It overwrites neither.
	AndNextRow(a, b Value) Value
	// Choose takes the bits of mask from a, and those of rest from b. Bits in
	// neither are zero, or come from a.
	Choose(a, b Value, mask, rest uint32) Value
	// Pack takes the bits of each mask from the value in the same place.
	Pack(values [3]Value, masks [3]uint32) Value
	// AddBits returns the low and high bits of the sums of three bits.
	AddBits(a, b, c Value) (low, high Value)
}
