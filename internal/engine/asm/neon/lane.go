package neon

import (
	"fmt"
	"slices"

	"example.com/ninefold/internal/engine/asm/sweep"
)

// The general registers of the routines for one lane. The address of the lane's
// first word is in stateBase.
const (
	gridBase = "R2"
	word     = "R3"
	other    = "R4"
)

func wordAt(field, digit, band int) int { return field + digit*sweep.DigitSize + band*sweep.VectorSize }

// shuffle returns the bytes of a in the order that indices gives. An index of 16
// or more gives zero.
func (f *function) shuffle(a, indices register) register {
	return f.emit("VTBL V%[3]d.B16, [V%[2]d.B16], V%[1]d.B16", a, indices)
}

func (f *function) eachByte(b int) register { return f.emit(fmt.Sprintf("VMOVI $%d, V%%[1]d.B16", b)) }

// emitLoad turns a grid into the words of one lane. Each cell moves to the byte
// of its place in a word, where a comparison picks the value of its bit. Adding
// up each eight bytes then gives a digit's word.
func emitLoad(f *function) {
	f.line("// func loadNEON(lane *uint32, puzzle *grid.Grid)")
	f.begin("loadNEON", 16)
	f.line("\tMOVD lane+0(FP), %s\n\tMOVD puzzle+8(FP), %s", stateBase, gridBase)
	var toPlaces, bitOfPlace [2]register
	for half := range 2 {
		toPlaces[half] = f.table(func(i int) byte { return byte(sweep.CellAt(16*half+i) - half*sweep.SecondHalf) })
		bitOfPlace[half] = f.table(func(i int) byte {
			if !sweep.IsCell(16*half + i) {
				return 0
			}
			return 1 << (i % 8)
		})
	}
	var digits [10]register
	for digit := range digits {
		digits[digit] = f.eachByte(digit)
	}

	for band := range 3 {
		f.line("\n\t// Band %d.", band)
		var cells, blanks, clues [2]register
		for half := range 2 {
			cells[half] = f.shuffle(f.loadAt(gridBase, 27*band+half*sweep.SecondHalf), toPlaces[half])
			blanks[half] = f.apply("VAND", asBytes, f.apply("VCMEQ", asBytes, cells[half], digits[0]), bitOfPlace[half])
			clues[half] = f.apply("VEOR", asBytes, blanks[half], bitOfPlace[half])
		}
		// The clues are a tenth word, after those of the digits.
		for group := range slices.Chunk([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, 4) {
			var sums []register
			var offsets []int
			for _, digit := range group {
				halves, offset := clues, wordAt(sweep.SingleAt, 0, band)
				if digit < 9 {
					for half := range 2 {
						isDigit := f.apply("VCMEQ", asBytes, cells[half], digits[digit+1])
						halves[half] = f.selectBy(isDigit, bitOfPlace[half], blanks[half])
					}
					offset = wordAt(sweep.WordsAt, digit, band)
				}
				sums, offsets = append(sums, f.apply("VADDP", asBytes, halves[0], halves[1])), append(offsets, offset)
			}
			f.storeWords(sums, offsets)
		}
		f.line("\tMOVW ZR, %d(%s)", wordAt(sweep.SolvedAt, 0, band), stateBase)
	}
	f.line("\tRET")
}

// storeWords adds up each four bytes of two or four registers, which makes a word
// of each, and stores the words at offsets from the lane.
func (f *function) storeWords(sums []register, offsets []int) {
	low := f.apply("VADDP", asBytes, sums[0], sums[1])
	high := low
	if len(sums) == 4 {
		high = f.apply("VADDP", asBytes, sums[2], sums[3])
	}
	words := f.apply("VADDP", asBytes, low, high)
	for i, offset := range offsets {
		f.use(fmt.Sprintf("VMOV V%%[2]d.S[%d], %s", i, word), words)
		f.line("\tMOVW %s, %d(%s)", word, offset, stateBase)
	}
}

// emitRead turns the words of a full lane into a grid, one bit of the digits at a
// time.
func emitRead(f *function) {
	f.line("// func readNEON(lane *uint32, solution *grid.Grid)")
	f.begin("readNEON", 16)
	f.line("\tMOVD lane+0(FP), %s\n\tMOVD solution+8(FP), %s", stateBase, gridBase)
	var byteOfCell, bitOfCell [2]register
	for half := range 2 {
		byteOfCell[half] = f.table(func(i int) byte { return byte(sweep.PlaceOf(half*sweep.SecondHalf+i) / 8) })
		bitOfCell[half] = f.table(func(i int) byte { return 1 << (sweep.PlaceOf(half*sweep.SecondHalf+i) % 8) })
	}
	for band := range 3 {
		f.line("\n\t// Band %d.", band)
		cells := [2]register{f.eachByte(0), f.eachByte(0)}
		for _, bit := range []int{1, 2, 4, 8} {
			f.line("\tMOVWU %d(%s), %s", wordAt(sweep.WordsAt, bit-1, band), stateBase, word)
			for digit := bit + 1; digit <= 9; digit++ {
				if digit&bit != 0 {
					f.line("\tMOVWU %d(%s), %s", wordAt(sweep.WordsAt, digit-1, band), stateBase, other)
					f.line("\tORR %s, %s", other, word)
				}
			}
			places, mask := f.emit("VDUP "+word+", V%[1]d.S4"), f.eachByte(bit)
			for half := range 2 {
				hasBit := f.apply("VCMTST", asBytes, f.shuffle(places, byteOfCell[half]), bitOfCell[half])
				cells[half] = f.insert(cells[half], hasBit, mask)
			}
		}
		for half := range 2 {
			f.storeAt(cells[half], gridBase, 27*band+half*sweep.SecondHalf)
		}
	}
	f.line("\tRET")
}
