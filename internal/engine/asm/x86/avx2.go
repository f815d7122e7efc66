package x86

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/ninefold/internal/engine/asm/sweep"
)

// avx2 has sixteen registers, so its constants and accumulators stay in memory.
type avx2 struct{ unit }

func newAVX2() *avx2 { return &avx2{unit{lanesInPart: 8, register: build.YMM, move: build.VMOVDQU}} }

func (*avx2) Constant(word uint32) value { return words(word) }
func (*avx2) Hold(...uint32)             {}

func (s *avx2) Accumulator(spare sweep.Address) value {
	s.Store(s.Load(words(0)), spare)
	return spare
}

func (s *avx2) emit(op func(b, a, result operand.Op), a, b value) value {
	return s.apply(func(ops ...operand.Op) { op(ops[0], ops[1], ops[2]) }, a, b)
}

func (s *avx2) Accumulate(into, a value)       { s.Store(s.Or(a, into), into.(sweep.Address)) }
func (s *avx2) And(a, b value) value           { return s.emit(build.VPAND, a, b) }
func (s *avx2) Or(a, b value) value            { return s.emit(build.VPOR, a, b) }
func (s *avx2) Xor(a, b value) value           { return s.emit(build.VPXOR, a, b) }
func (s *avx2) Without(drop, from value) value { return s.emit(build.VPANDN, drop, from) }
func (s *avx2) IfZero(a value) value           { return s.ifZero(a, words(math.MaxUint32)) }
func (s *avx2) Or3(a, b, c value) value        { return s.Or(s.Or(a, c), b) }
func (s *avx2) OrAnd(a, b, c value) value      { return s.And(s.Or(a, b), c) }

func (s *avx2) ClearExcept(rows, keep, word value) value { return s.Without(s.Xor(rows, keep), word) }

func (s *avx2) AndNextRow(a, b value) value { return s.And(s.Or(s.nextRow(b)), a) }

func (s *avx2) Choose(a, b value, mask, rest uint32) value {
	return s.Or(s.And(a, words(mask)), s.And(b, words(rest)))
}

func (s *avx2) Pack(values [3]value, masks [3]uint32) value {
	return s.Or(s.Choose(values[0], values[1], masks[0], masks[1]), s.And(values[2], words(masks[2])))
}

func (s *avx2) AddBits(a, b, c value) (low, high value) {
	half := s.Xor(a, b)
	return s.Xor(half, c), s.Or(s.And(a, b), s.And(half, c))
}

func (s *avx2) Collect(outcome sweep.Outcome, part int, a value) {
	lanes := build.GP32()
	build.VMOVMSKPS(s.apply(build.VPCMPEQD, a, words(0)), lanes)
	build.XORL(operand.U32(0xff), lanes)
	s.collect(outcome, part, lanes)
}
