package x86

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
)

// thirds are the offsets of three vectors that cover 81 bytes between them.
var thirds = []int{0, 32, 81 - 32}

func decode() {
	build.TEXT("decodeVector", attr.NOSPLIT, "func(dst, line *[81]byte) bool")
	dst, line, set := pointer("dst"), pointer("line"), newAVX2()
	aboveNine := set.Load(bytes(0))
	for _, at := range thirds {
		chars := set.Load(line.Offset(at))
		dots := set.apply(build.VPCMPEQB, chars, bytes('.'))
		digits := set.Without(dots, set.apply(build.VPSUBB, chars, bytes('0')))
		build.VMOVDQU(set.operand(digits), dst.Offset(at))
		aboveNine = set.Or(aboveNine, set.apply(build.VPSUBUSB, digits, bytes(9)))
	}
	ok := build.GP8()
	build.VPTEST(set.operand(aboveNine), set.operand(aboveNine))
	build.SETEQ(ok)
	build.Store(ok, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

func encode() {
	build.TEXT("encodeVector", attr.NOSPLIT, "func(line, cells *[81]byte)")
	line, cells, set := pointer("line"), pointer("cells"), newAVX2()
	chars := set.Load(table("chars", func(i int) byte { return ".123456789??????"[i%16] }))
	for _, at := range thirds {
		build.VMOVDQU(set.apply(build.VPSHUFB, chars, cells.Offset(at)), line.Offset(at))
	}
	build.VZEROUPPER()
	build.RET()
}
