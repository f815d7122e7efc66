package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A value is one word of several lanes, in a register or in memory. Of an
// operation's three values, only the last may be in memory, and the first may
// be overwritten.
type value = operand.Op

// isa is what differs between the instruction sets.
type isa interface {
	parts() int // how many registers it takes to hold all lanes
	register() reg.VecVirtual
	constant(word uint32) value
	move(from, to value)
	// accumulator returns a zeroed value that lasts the whole sweep. It may use spare.
	accumulator(spare operand.Mem) value
	accumulate(into, a value)        // into |= a
	accumulateBoth(into, a, b value) // into |= a & b
	and(a, b value) value
	or(a, b value) value
	without(drop, from value) value
	or3(a, b, c value) value
	orAnd(a, b, c value) value                // (a | b) & c
	clearExcept(rows, keep, word value) value // word &^ (rows ^ keep)
	// choose takes the bits of mask from a, and those of rest from b. Bits in
	// neither are zero, or come from a.
	choose(a, b value, mask, rest uint32) value
	// pack takes the bits of each mask from the value in the same place.
	pack(values [3]value, masks [3]uint32) value
	// addBits returns the low and high bits of the sums of three bits.
	addBits(a, b, c value) (low, high value)
	xor(a, b value) value
	nonzeroLanes(a value) reg.GPVirtual
}

// apply emits an instruction of the form "op b, a, result".
func apply(set isa, op func(...operand.Op), a, b value) value {
	if operand.IsMem(a) {
		a = inRegister(set, a)
	}
	result := set.register()
	op(b, a, result)
	return result
}

func inRegister(set isa, a value) value {
	result := set.register()
	set.move(a, result)
	return result
}

// avx2 has sixteen registers, so its constants and accumulators stay in memory.
type avx2 struct{}

func (*avx2) parts() int                 { return 2 }
func (*avx2) register() reg.VecVirtual   { return build.YMM() }
func (*avx2) constant(word uint32) value { return words(word) }
func (*avx2) move(from, to value)        { build.VMOVDQU(from, to) }

func (s *avx2) accumulator(spare operand.Mem) value {
	s.move(inRegister(s, words(0)), spare)
	return spare
}

func (s *avx2) emit(op func(b, a, result operand.Op), a, b value) value {
	return apply(s, func(ops ...operand.Op) { op(ops[0], ops[1], ops[2]) }, a, b)
}

func (s *avx2) accumulate(into, a value)        { s.move(s.or(a, into), into) }
func (s *avx2) accumulateBoth(into, a, b value) { s.accumulate(into, s.and(a, b)) }
func (s *avx2) and(a, b value) value            { return s.emit(build.VPAND, a, b) }
func (s *avx2) or(a, b value) value             { return s.emit(build.VPOR, a, b) }
func (s *avx2) without(drop, from value) value  { return s.emit(build.VPANDN, drop, from) }
func (s *avx2) or3(a, b, c value) value         { return s.or(s.or(a, c), b) }
func (s *avx2) orAnd(a, b, c value) value       { return s.and(s.or(a, b), c) }

func (s *avx2) clearExcept(rows, keep, word value) value {
	return s.without(s.xor(rows, keep), word)
}

func (s *avx2) choose(a, b value, mask, rest uint32) value {
	return s.or(s.and(a, words(mask)), s.and(b, words(rest)))
}

func (s *avx2) xor(a, b value) value { return s.emit(build.VPXOR, a, b) }

func (s *avx2) addBits(a, b, c value) (low, high value) {
	half := s.xor(a, b)
	return s.xor(half, c), s.or(s.and(a, b), s.and(half, c))
}

func (s *avx2) pack(values [3]value, masks [3]uint32) value {
	return s.or(s.choose(values[0], values[1], masks[0], masks[1]), s.and(values[2], words(masks[2])))
}

func (s *avx2) nonzeroLanes(a value) reg.GPVirtual {
	lanes := build.GP32()
	build.VMOVMSKPS(apply(s, build.VPCMPEQD, a, words(0)), lanes)
	build.XORL(operand.U32(0xff), lanes)
	return lanes
}

// avx512 has registers to spare, and any function of three words in one
// instruction, which overwrites the first of them.
type avx512 struct{ loaded map[uint32]value }

// The truth tables of the three inputs of VPTERNLOGD.
const inA, inB, inC = 0xf0, 0xcc, 0xaa

func (*avx512) parts() int               { return 1 }
func (*avx512) register() reg.VecVirtual { return build.ZMM() }
func (*avx512) move(from, to value)      { build.VMOVDQU32(from, to) }

// constant loads a constant where it is first asked for.
func (s *avx512) constant(word uint32) value {
	if s.loaded == nil {
		s.loaded = map[uint32]value{}
	}
	if s.loaded[word] == nil {
		s.loaded[word] = s.register()
		build.VPBROADCASTD(words(word), s.loaded[word])
	}
	return s.loaded[word]
}

func (s *avx512) accumulator(operand.Mem) value {
	zero := s.register()
	build.VPXORD(zero, zero, zero)
	return zero
}

// logic overwrites a, so a must be a value that is not needed again.
func (*avx512) logic(truth int, a, b, c value) value {
	build.VPTERNLOGD(operand.U8(truth&0xff), c, b, a)
	return a
}

func (*avx512) accumulate(into, a value)          { build.VPORD(a, into, into) }
func (s *avx512) accumulateBoth(into, a, b value) { s.logic(inA|inB&inC, into, a, b) }
func (s *avx512) and(a, b value) value            { return apply(s, build.VPANDD, a, b) }
func (s *avx512) or(a, b value) value             { return apply(s, build.VPORD, a, b) }
func (s *avx512) without(drop, from value) value  { return apply(s, build.VPANDND, drop, from) }
func (s *avx512) or3(a, b, c value) value         { return s.logic(inA|inB|inC, a, b, c) }
func (s *avx512) orAnd(a, b, c value) value       { return s.logic((inA|inB)&inC, a, b, c) }

func (s *avx512) clearExcept(rows, keep, word value) value {
	return s.logic(inC&^(inA^inB), rows, keep, word)
}

func (s *avx512) choose(a, b value, _, rest uint32) value {
	build.VPTERNLOGD_BCST(operand.U8(inA&^inC|inB&inC), words(rest), b, a)
	return a
}

func (s *avx512) xor(a, b value) value { return apply(s, build.VPXORD, a, b) }

func (s *avx512) addBits(a, b, c value) (low, high value) {
	high = s.logic(inA&inB|inA&inC|inB&inC, inRegister(s, a), b, c)
	return s.logic(inA^inB^inC, a, b, c), high
}

func (s *avx512) pack(values [3]value, masks [3]uint32) value {
	packed := values[0]
	build.VPANDD_BCST(words(masks[0]), packed, packed)
	for i := 1; i < 3; i++ {
		build.VPTERNLOGD_BCST(operand.U8(inA|inB&inC), words(masks[i]), values[i], packed)
	}
	return packed
}

func (*avx512) nonzeroLanes(a value) reg.GPVirtual {
	mask, lanes := build.K(), build.GP32()
	build.VPTESTMD(a, a, mask)
	build.KMOVW(mask, lanes)
	return lanes
}
