package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// A vector is sixteen lanes of 16 bits. Only an operation's last may be in memory.
type vector = operand.Op

const vectorSize = 32

// An array is vectors in memory.
type array struct{ operand.Mem }

func argument(name string) array {
	return array{operand.Mem{Base: build.Load(build.Param(name), build.GP64())}}
}

func (a array) at(i int) vector       { return a.Offset(i * vectorSize) }
func (a array) store(i int, w vector) { build.VMOVDQU(w, a.at(i)) }

func load(w vector) vector {
	result := build.YMM()
	build.VMOVDQU(w, result)
	return result
}

// op emits an instruction. Avo gives some a fixed list of operands, and some any.
func op[Instruction func(...operand.Op) | func(b, a, result operand.Op)](emit Instruction, a, b vector) vector {
	result := build.YMM()
	switch emit := any(emit).(type) {
	case func(...operand.Op):
		emit(b, a, result)
	case func(b, a, result operand.Op):
		emit(b, a, result)
	}
	return result
}

// fold is op for a running value, which starts as nil.
func fold[Instruction func(...operand.Op) | func(b, a, result operand.Op)](emit Instruction, soFar, w vector) vector {
	if soFar == nil {
		return w
	}
	return op(emit, soFar, w)
}

func and(a, b vector) vector              { return op(build.VPAND, a, b) }
func or(a, b vector) vector               { return op(build.VPOR, a, b) }
func xor(a, b vector) vector              { return op(build.VPXOR, a, b) }
func without(drop, from vector) vector    { return op(build.VPANDN, drop, from) }
func shiftDown(w vector, by uint8) vector { return op(build.VPSRLW, w, operand.U8(by)) }

// gather adds bits to a register, which stays the same across a loop.
func gather(into, w vector) { build.VPOR(w, into, into) }

// none gives all ones in each lane that is 0.
func none(w vector) vector { return op(build.VPCMPEQW, w, each(0)) }

// rest drops the lowest bit of each lane.
func rest(w vector) vector { return and(op(build.VPADDW, w, each(0xffff)), w) }

// A count holds the digits that were seen once or more, and twice or more.
type count struct{ once, twice vector }

func (c *count) add(w vector) {
	if c.once != nil {
		c.twice = fold(build.VPOR, c.twice, and(c.once, w))
	}
	c.once = fold(build.VPOR, c.once, w)
}

func jumpIfAny(w vector, label string) {
	build.VPTEST(w, w)
	build.JNE(operand.LabelRef(label))
}

func finish(ok bool) {
	result, value := build.GP8(), operand.U8(0)
	if ok {
		value = 1
	}
	build.MOVB(value, result)
	build.Store(result, build.Return("ok"))
	build.VZEROUPPER()
	build.RET()
}

var constants = map[string]operand.Mem{}

func table(name string, lane func(int) uint16) vector {
	if _, ok := constants[name]; !ok {
		constants[name] = build.GLOBL(name, attr.RODATA|attr.NOPTR)
		for first := 0; first < 16; first += 4 {
			var word uint64
			for i := range 4 {
				word |= uint64(lane(first+i)) << (16 * i)
			}
			build.DATA(2*first, operand.U64(word))
		}
	}
	return constants[name]
}

// each returns a constant with one value in every lane.
func each(value uint16) vector {
	return table(fmt.Sprintf("each%04x", value), func(int) uint16 { return value })
}
