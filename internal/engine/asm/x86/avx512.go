package x86

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/ninefold/internal/engine/asm/sweep"
)

// avx512 has registers to spare, and any function of three words in one
// instruction, which overwrites the first of them.
type avx512 struct {
	unit
	loaded map[uint32]operand.Op
}

func newAVX512() *avx512 {
	move := func(from, to operand.Op) { build.VMOVDQU32(from, to) }
	return &avx512{unit: unit{lanesInPart: 16, register: build.ZMM, move: move}, loaded: map[uint32]operand.Op{}}
}

// The truth tables of the three inputs of VPTERNLOGD.
const inA, inB, inC = 0xf0, 0xcc, 0xaa

// logic overwrites a, so a must be a value that is not needed again.
func (s *avx512) logic(truth int, a, b, c value) value {
	build.VPTERNLOGD(operand.U8(truth&0xff), s.operand(c), s.operand(b), s.operand(a))
	return a
}

// logicWithMask is logic where the third input is a constant.
func (s *avx512) logicWithMask(truth int, a, b value, mask uint32) value {
	build.VPTERNLOGD_BCST(operand.U8(truth&0xff), words(mask), s.operand(b), s.operand(a))
	return a
}

// Constant loads a constant where it is first asked for.
func (s *avx512) Constant(word uint32) value {
	if s.loaded[word] == nil {
		s.loaded[word] = s.register()
		build.VPBROADCASTD(words(word), s.loaded[word])
	}
	return s.loaded[word]
}

func (s *avx512) Hold(words ...uint32) {
	for _, word := range words {
		s.Constant(word)
	}
}

func (s *avx512) Accumulator(sweep.Address) value {
	zero := s.register()
	build.VPXORD(zero, zero, zero)
	return zero
}

func (s *avx512) Accumulate(into, a value) {
	build.VPORD(s.operand(a), s.operand(into), s.operand(into))
}
func (s *avx512) And(a, b value) value           { return s.apply(build.VPANDD, a, b) }
func (s *avx512) Or(a, b value) value            { return s.apply(build.VPORD, a, b) }
func (s *avx512) Xor(a, b value) value           { return s.apply(build.VPXORD, a, b) }
func (s *avx512) Without(drop, from value) value { return s.apply(build.VPANDND, drop, from) }
func (s *avx512) IfZero(a value) value           { return s.ifZero(a, s.Constant(math.MaxUint32)) }
func (s *avx512) Or3(a, b, c value) value        { return s.logic(inA|inB|inC, a, b, c) }
func (s *avx512) OrAnd(a, b, c value) value      { return s.logic((inA|inB)&inC, a, b, c) }

func (s *avx512) ClearExcept(rows, keep, word value) value {
	return s.logic(inC&^(inA^inB), rows, keep, word)
}

func (s *avx512) AndNextRow(a, b value) value {
	down, up := s.nextRow(b)
	return s.OrAnd(down, up, a)
}

func (s *avx512) Choose(a, b value, _, rest uint32) value {
	return s.logicWithMask(inA&^inC|inB&inC, a, b, rest)
}

func (s *avx512) Pack(values [3]value, masks [3]uint32) value {
	packed := s.operand(values[0])
	build.VPANDD_BCST(words(masks[0]), packed, packed)
	for i := 1; i < 3; i++ {
		s.logicWithMask(inA|inB&inC, packed, values[i], masks[i])
	}
	return packed
}

func (s *avx512) AddBits(a, b, c value) (low, high value) {
	high = s.logic(inA&inB|inA&inC|inB&inC, s.Load(a), b, c)
	return s.logic(inA^inB^inC, a, b, c), high
}

func (s *avx512) Collect(outcome sweep.Outcome, part int, a value) {
	mask, lanes := build.K(), build.GP32()
	build.VPTESTMD(s.operand(a), s.operand(a), mask)
	build.KMOVW(mask, lanes)
	s.collect(outcome, part, lanes)
}
