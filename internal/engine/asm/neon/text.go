package neon

// GridText returns the assembly of package gridtext.
func GridText() []byte { return file(emitDecode, emitEncode) }

// sixths are the offsets of six registers that cover 81 bytes between them.
var sixths = []int{0, 16, 32, 48, 64, 81 - 16}

const lineBase = "R0"

func emitDecode(f *function) {
	f.line("// func decodeVector(dst *grid.Grid, line *[81]byte) bool")
	f.begin("decodeVector", 17)
	f.line("\tMOVD dst+0(FP), %s\n\tMOVD line+8(FP), %s", gridBase, lineBase)
	dot, zero, nine := f.eachByte('.'), f.eachByte('0'), f.eachByte(9)
	highest := nine
	for _, at := range sixths {
		chars := f.loadAt(lineBase, at)
		digits := f.applyEncoded("VBIC", asBytes, opBIC,
			f.apply("VSUB", asBytes, chars, zero), f.apply("VCMEQ", asBytes, chars, dot))
		f.storeAt(digits, gridBase, at)
		highest = f.apply("VUMAX", asBytes, highest, digits)
	}
	aboveNine := f.apply("VEOR", asBytes, highest, nine)
	f.use("VMOV V%[2]d.D[0], "+word, aboveNine)
	f.use("VMOV V%[2]d.D[1], "+other, aboveNine)
	f.line("\tORR %s, %s\n\tCMP $0, %[2]s\n\tCSET EQ, %[2]s\n\tMOVB %[2]s, ret+16(FP)", other, word)
	f.line("\tRET")
}

func emitEncode(f *function) {
	f.line("// func encodeVector(line *[81]byte, cells *grid.Grid)")
	f.begin("encodeVector", 16)
	f.line("\tMOVD line+0(FP), %s\n\tMOVD cells+8(FP), %s", lineBase, gridBase)
	chars := f.table(func(i int) byte { return ".123456789??????"[i] })
	for _, at := range sixths {
		f.storeAt(f.shuffle(chars, f.loadAt(gridBase, at)), lineBase, at)
	}
	f.line("\tRET")
}
