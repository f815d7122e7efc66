package x86

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/ninefold/internal/engine/asm/sweep"
)

func pointer(name string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(name), build.GP64())}
}

// field returns one band of the field at an offset from a lane's first word.
func field(lane operand.Mem, offset, band int) operand.Mem {
	return lane.Offset(offset + band*sweep.VectorSize)
}

// load turns a grid into the words of one lane. Each cell moves to the byte of
// its place in a word, and one comparison then gives a digit's word.
func load() {
	build.TEXT("loadAVX2", attr.NOSPLIT, "func(lane *uint32, puzzle *[81]byte)")
	lane, puzzle, set := pointer("lane"), pointer("puzzle"), newAVX2()
	toPlaces := table("toPlaces", func(place int) byte {
		return byte(sweep.CellAt(place) - place/16*sweep.SecondHalf)
	})
	guards := table("guards", func(place int) byte {
		if sweep.IsCell(place) {
			return 0
		}
		return 0xff
	})
	for band := range 3 {
		build.Commentf("Band %d.", band)
		halves := build.YMM()
		build.VMOVDQU(puzzle.Offset(27*band), halves.AsX())
		build.VINSERTI128(operand.U8(1), puzzle.Offset(27*band+sweep.SecondHalf), halves, halves)
		cells := set.Or(set.apply(build.VPSHUFB, halves, toPlaces), guards)
		blanks, word := set.apply(build.VPCMPEQB, cells, bytes(0)), build.GP32()
		for digit := range 9 {
			places := set.Or(set.apply(build.VPCMPEQB, cells, bytes(byte(digit+1))), blanks)
			build.VPMOVMSKB(set.operand(places), word)
			build.MOVL(word, field(lane, sweep.WordsAt+digit*sweep.DigitSize, band))
		}
		build.VPMOVMSKB(blanks, word)
		build.XORL(operand.U32(sweep.AllCells), word)
		build.MOVL(word, field(lane, sweep.SingleAt, band))
		build.MOVL(operand.U32(0), field(lane, sweep.SolvedAt, band))
	}
	build.VZEROUPPER()
	build.RET()
}

// read turns the words of a full lane into a grid, one bit of the digits at a
// time.
func read() {
	build.TEXT("readAVX2", attr.NOSPLIT, "func(lane *uint32, solution *[81]byte)")
	lane, solution, set := pointer("lane"), pointer("solution"), newAVX2()
	placeOf := func(i int) int {
		return sweep.PlaceOf(i%16 + i/16*sweep.SecondHalf)
	}
	byteOfCell := table("byteOfCell", func(i int) byte { return byte(placeOf(i) / 8) })
	bitOfCell := table("bitOfCell", func(i int) byte { return 1 << (placeOf(i) % 8) })
	for band := range 3 {
		build.Commentf("Band %d.", band)
		var cells value
		for _, bit := range []int{8, 4, 2, 1} {
			places, spread := build.GP32(), build.YMM()
			build.MOVL(field(lane, sweep.WordsAt+(bit-1)*sweep.DigitSize, band), places)
			for digit := bit + 1; digit <= 9; digit++ {
				if digit&bit != 0 {
					build.ORL(field(lane, sweep.WordsAt+(digit-1)*sweep.DigitSize, band), places)
				}
			}
			build.VMOVD(places, spread.AsX())
			build.VPBROADCASTD(spread.AsX(), spread)
			hasBit := set.And(set.apply(build.VPSHUFB, spread, byteOfCell), bitOfCell)
			ones := set.apply(build.VPMINUB, hasBit, bytes(1))
			if cells == nil {
				cells = ones
			} else {
				cells = set.Or(set.apply(build.VPADDB, cells, cells), ones)
			}
		}
		build.VEXTRACTI128(operand.U8(0), set.operand(cells), solution.Offset(27*band))
		build.VEXTRACTI128(operand.U8(1), set.operand(cells), solution.Offset(27*band+sweep.SecondHalf))
	}
	build.VZEROUPPER()
	build.RET()
}
