package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
)

// thirds are the offsets of three vectors that cover 81 bytes between them.
var thirds = []int{0, 32, 81 - 32}

func decode() {
	build.TEXT("decodeAVX2", attr.NOSPLIT, "func(dst, line *[81]byte) bool")
	dst, line, set := pointer("dst"), pointer("line"), &avx2{}
	aboveNine := inRegister(set, bytes(0))
	for _, at := range thirds {
		chars := inRegister(set, line.Offset(at))
		digits := set.without(apply(set, build.VPCMPEQB, chars, bytes('.')), apply(set, build.VPSUBB, chars, bytes('0')))
		set.move(digits, dst.Offset(at))
		aboveNine = set.or(aboveNine, apply(set, build.VPSUBUSB, digits, bytes(9)))
	}
	ok := build.GP8()
	build.VPTEST(aboveNine, aboveNine)
	build.SETEQ(ok)
	build.Store(ok, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

func encode() {
	build.TEXT("encodeAVX2", attr.NOSPLIT, "func(line, cells *[81]byte)")
	line, cells, set := pointer("line"), pointer("cells"), &avx2{}
	chars := inRegister(set, table("chars", func(i int) byte { return ".123456789??????"[i%16] }))
	for _, at := range thirds {
		set.move(apply(set, build.VPSHUFB, chars, cells.Offset(at)), line.Offset(at))
	}
	build.VZEROUPPER()
	build.RET()
}
