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

const (
	allBits = 1<<32 - 1
	fewWins = 1 // as in package lanes
)

// An axis is a way to see the bits of a word as threes.
type axis struct {
	stride int    // between the three
	first  uint32 // the first of each three
	copies uint32 // multiplies a first bit into all three
}

var (
	inTriad  = axis{1, boxStarts, 7}                // the cells of a row in a box
	inColumn = axis{rowStride, firstRow, rowStarts} // the rows of a band
	ofBoxes  = axis{3, 0o007 * rowStarts, 0o111}    // the boxes of a band
)

func (a axis) masks() [3]uint32 {
	return [3]uint32{a.first, a.first << a.stride, a.first << (2 * a.stride)}
}

// The offsets of the fields of lanes.state.
const (
	vectorSize = 64
	digitSize  = 3 * vectorSize
	wordsAt    = 0
	wonAt      = wordsAt + 9*digitSize
	solvedAt   = wonAt + 9*digitSize
	singleAt   = solvedAt + digitSize
	spareAt    = singleAt + digitSize
)

// The uses of the spare vectors. The scores take the place of the accumulators,
// which are done with by then.
const (
	scoresAt   = spareAt // five bits, each of three bands
	pairsAt    = scoresAt + 5*digitSize
	dryAt      = pairsAt + digitSize     // all ones in the lanes that may guess
	inBandAt   = dryAt + vectorSize      // four bits
	inColumnAt = inBandAt + 4*vectorSize // three bits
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
