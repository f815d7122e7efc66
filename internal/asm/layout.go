package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The bits of a word, as package lanes draws them.
const (
	rowStride = 10
	rowStarts = 1 | 1<<rowStride | 1<<(2*rowStride)
	rowGuards = rowStarts << 9
	allCells  = rowGuards - rowStarts
	firstRow  = 1<<9 - 1
	boxStarts = 0b001_001_001 * rowStarts
)

// The offsets of the fields of lanes.state.
const (
	vectorSize = 64
	digitSize  = 3 * vectorSize
	wordsAt    = 0
	wonAt      = wordsAt + 9*digitSize
	solvedAt   = wonAt + 9*digitSize
	singleAt   = solvedAt + digitSize
	pairsAt    = singleAt + digitSize
	spareAt    = pairsAt + digitSize
)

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

// words returns a constant with value in each of eight words.
func words(value uint32) operand.Mem {
	return table(fmt.Sprintf("each%08x", value), func(i int) byte { return byte(value >> (i % 4 * 8)) })
}

// bytes returns a constant with value in each of 32 bytes.
func bytes(value byte) operand.Mem { return words(uint32(value) * 0x01010101) }
