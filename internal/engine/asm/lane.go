package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// A band's 27 cells are read and written as two halves of 16 bytes, which
// overlap.
const secondHalf = 27 - 16

func pointer(name string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(name), build.GP64())}
}

func isCell(place int) bool { return uint32(allCells)>>place&1 == 1 }

// load turns a grid into the words of one lane. Each cell moves to the byte of
// its place in a word, and one comparison then gives a digit's word.
func load() {
	build.TEXT("loadAVX2", attr.NOSPLIT, "func(lane *uint32, puzzle *[81]byte)")
	lane, puzzle, set := pointer("lane"), pointer("puzzle"), &avx2{}
	toPlaces := table("toPlaces", func(place int) byte {
		return byte(place - place/rowStride - place/16*secondHalf)
	})
	guards := table("guards", func(place int) byte {
		if isCell(place) {
			return 0
		}
		return 0xff
	})
	for band := range 3 {
		build.Commentf("Band %d.", band)
		halves := build.YMM()
		build.VMOVDQU(puzzle.Offset(27*band), halves.AsX())
		build.VINSERTI128(operand.U8(1), puzzle.Offset(27*band+secondHalf), halves, halves)
		cells := set.or(apply(set, build.VPSHUFB, halves, toPlaces), guards)
		blanks, word := apply(set, build.VPCMPEQB, cells, bytes(0)), build.GP32()
		for digit := range 9 {
			build.VPMOVMSKB(set.or(apply(set, build.VPCMPEQB, cells, bytes(byte(digit+1))), blanks), word)
			build.MOVL(word, field(lane, wordsAt+digit*digitSize, band))
		}
		build.VPMOVMSKB(blanks, word)
		build.XORL(operand.U32(allCells), word)
		build.MOVL(word, field(lane, singleAt, band))
		build.MOVL(operand.U32(0), field(lane, solvedAt, band))
	}
	build.VZEROUPPER()
	build.RET()
}

// read turns the words of a full lane into a grid, one bit of the digits at a
// time.
func read() {
	build.TEXT("readAVX2", attr.NOSPLIT, "func(lane *uint32, solution *[81]byte)")
	lane, solution, set := pointer("lane"), pointer("solution"), &avx2{}
	placeOf := func(i int) int {
		cell := i%16 + i/16*secondHalf
		return cell + cell/9
	}
	byteOfCell := table("byteOfCell", func(i int) byte { return byte(placeOf(i) / 8) })
	bitOfCell := table("bitOfCell", func(i int) byte { return 1 << (placeOf(i) % 8) })
	for band := range 3 {
		build.Commentf("Band %d.", band)
		var cells value
		for _, bit := range []int{8, 4, 2, 1} {
			places, spread := build.GP32(), build.YMM()
			build.MOVL(field(lane, wordsAt+(bit-1)*digitSize, band), places)
			for digit := bit + 1; digit <= 9; digit++ {
				if digit&bit != 0 {
					build.ORL(field(lane, wordsAt+(digit-1)*digitSize, band), places)
				}
			}
			build.VMOVD(places, spread.AsX())
			build.VPBROADCASTD(spread.AsX(), spread)
			ones := apply(set, build.VPMINUB, set.and(apply(set, build.VPSHUFB, spread, byteOfCell), bitOfCell), bytes(1))
			if cells == nil {
				cells = ones
			} else {
				cells = set.or(apply(set, build.VPADDB, cells, cells), ones)
			}
		}
		build.VEXTRACTI128(operand.U8(0), cells, solution.Offset(27*band))
		build.VEXTRACTI128(operand.U8(1), cells, solution.Offset(27*band+secondHalf))
	}
	build.VZEROUPPER()
	build.RET()
}
