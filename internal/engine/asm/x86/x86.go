// Package x86 writes the AVX2 and AVX-512 code, through avo.
package x86

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/ninefold/internal/engine/asm/sweep"
)

// Lanes writes the assembly of package lanes.
func Lanes() {
	build.ConstraintExpr("!purego")
	stage := func(name string, emit func(sweep.ISA)) {
		narrow, wide := newAVX2(), newAVX512()
		narrow.begin(name + "AVX2")
		emit(narrow)
		wide.begin(name + "AVX512")
		emit(wide)
	}
	stage("sweep", sweep.Emit)
	stage("guess", sweep.EmitGuess)
	stage("hurry", sweep.EmitHurry)
	load()
	read()
	build.Generate()
}

// GridText writes the assembly of package gridtext.
func GridText() {
	build.ConstraintExpr("!purego")
	decode()
	encode()
	build.Generate()
}

// A value is an address, or one of avo's operands.
type value = sweep.Value

// unit is what AVX2 and AVX-512 have in common.
type unit struct {
	lanesInPart int
	register    func() reg.VecVirtual
	move        func(from, to operand.Op)

	state, digit, end reg.Register
	outcomes          [sweep.Outcomes]reg.GPVirtual
}

func (u *unit) begin(name string) {
	build.TEXT(name, attr.NOSPLIT, "func(s *struct{}) (ret struct{ dead, guessed, stalled uint32 })")
	u.state, u.digit, u.end = build.Load(build.Param("s"), build.GP64()), build.GP64(), build.GP64()
	build.MOVQ(u.state, u.digit)
	build.LEAQ(operand.Mem{Base: u.state, Disp: 9 * sweep.DigitSize}, u.end)
}

// Parts is two, since one register's steps wait for each other, and leave half of
// the vector unit idle.
func (*unit) Parts() int { return 2 }

func (u *unit) LanesInPart() int  { return u.lanesInPart }
func (*unit) Comment(text string) { build.Comment(text) }

func (u *unit) ForEachDigit(body func()) {
	build.Label("digit")
	body()
	build.ADDQ(operand.U32(sweep.DigitSize), u.digit)
	build.CMPQ(u.digit, u.end)
	build.JNE(operand.LabelRef("digit"))
}

// collect adds the lanes of a part to an outcome.
func (u *unit) collect(outcome sweep.Outcome, part int, lanes reg.GPVirtual) {
	if part == 0 {
		u.outcomes[outcome] = lanes
		return
	}
	build.SHLL(operand.U8(u.lanesInPart*part), lanes)
	build.ORL(lanes, u.outcomes[outcome])
}

func (u *unit) Finish() {
	for outcome, name := range []string{"dead", "guessed", "stalled"} {
		build.Store(u.outcomes[outcome], build.Return("ret").Field(name))
	}
	build.VZEROUPPER()
	build.RET()
}

func (u *unit) operand(a value) operand.Op {
	at, isAddress := a.(sweep.Address)
	switch {
	case !isAddress:
		return a.(operand.Op)
	case at.OfDigit:
		return operand.Mem{Base: u.digit, Disp: at.Offset}
	default:
		return operand.Mem{Base: u.state, Disp: at.Offset}
	}
}

// apply emits an instruction of the form "op b, a, result".
func (u *unit) apply(op func(...operand.Op), a, b value) operand.Op {
	if operand.IsMem(u.operand(a)) {
		a = u.Load(a)
	}
	result := u.register()
	op(u.operand(b), u.operand(a), result)
	return result
}

func (u *unit) Load(a value) value {
	result := u.register()
	u.move(u.operand(a), result)
	return result
}

func (u *unit) Store(a value, to sweep.Address) { u.move(u.operand(a), u.operand(to)) }
func (u *unit) KeepLeast(into, a value) {
	build.VPMINUD(u.operand(a), u.operand(into), u.operand(into))
}
func (u *unit) Add(a, b value) value      { return u.apply(build.VPADDD, a, b) }
func (u *unit) Subtract(a, b value) value { return u.apply(build.VPSUBD, a, b) }
func (u *unit) Multiply(a, b value) value { return u.apply(build.VPMULLD, a, b) }

func (u *unit) Shift(a value, by int) value {
	switch {
	case by > 0:
		return u.apply(build.VPSLLD, a, operand.U8(by))
	case by < 0:
		return u.apply(build.VPSRLD, a, operand.U8(-by))
	}
	return a
}

// ifZero subtracts one, by adding allOnes, and spreads the sign.
func (u *unit) ifZero(a, allOnes value) value {
	return u.apply(build.VPSRAD, u.Add(a, allOnes), operand.U8(31))
}

// nextRow returns the two shifts of b that between them bring its next row into view.
func (u *unit) nextRow(b value) (down, up value) {
	return u.Shift(b, -sweep.RowStride), u.Shift(b, 2*sweep.RowStride)
}

var constants = map[string]operand.Mem{}

// table returns a read-only constant of 32 bytes.
func table(name string, byteAt func(i int) byte) operand.Mem {
	if _, ok := constants[name]; !ok {
		constants[name] = build.GLOBL(name, attr.RODATA|attr.NOPTR)
		for at := 0; at < 32; at += 8 {
			var word uint64
			for i := range 8 {
				word |= uint64(byteAt(at+i)) << (8 * i)
			}
			build.DATA(at, operand.U64(word))
		}
	}
	return constants[name]
}

// words returns a constant with word in each of its eight words.
func words(word uint32) operand.Mem {
	return table(fmt.Sprintf("each%08x", word), func(i int) byte { return byte(word >> (i % 4 * 8)) })
}

// bytes returns a constant with b in each of its 32 bytes.
func bytes(b byte) operand.Mem { return words(uint32(b) * 0x01010101) }
