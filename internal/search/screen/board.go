package screen

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// A word has a bit for each cell of a band, row by row.
const (
	bandCells   = 27
	wholeBand   = 1<<bandCells - 1
	firstRow    = 0o000_000_777
	firstColumn = 0o001_001_001
	firstBox    = 0o007_007_007
)

// places holds, for each digit and band, the cells where the digit can go.
type places [9][3]uint32

// A board is a position that is cheap to copy.
type board struct {
	places   places
	narrowed places    // each digit's places when narrow last saw them
	open     [3]uint32 // the cells that no digit has won
	bivalue  [3]uint32 // the cells with two candidates
}

func newBoard(puzzle *grid.Grid) board {
	b := board{open: [3]uint32{wholeBand, wholeBand, wholeBand}}
	for digit := range b.places {
		b.places[digit] = b.open
	}
	for cell, digit := range puzzle {
		if digit != 0 {
			b.place(int(digit-1), cell/bandCells, 1<<(cell%bandCells))
		}
	}
	return b
}

// place leaves a digit no other cell in that row, from which narrow draws the rest.
func (b *board) place(digit, band int, cell uint32) {
	row := uint32(firstRow) << (bits.TrailingZeros32(cell) / 9 * 9)
	b.places[digit][band] &^= row &^ cell
}

// follow applies singles, locked candidates and pairs until nothing changes. It
// returns false if it meets a contradiction.
func (b *board) follow() bool {
	for {
		for digit := range b.places {
			if b.places[digit] != b.narrowed[digit] && !b.narrow(digit) {
				return false
			}
		}
		if !b.placeNakedSingles() {
			return false
		}
		if b.places != b.narrowed {
			continue
		}
		b.applyNakedPairs()
		b.applyHiddenPairs()
		if b.places == b.narrowed {
			return true
		}
	}
}

// Within a band, a digit takes each row and each box once. So in the 3x3 matrix
// of which boxes it touches in which rows, only entries that lie on a
// permutation can stay. The same holds for the bands and columns of a stack.
var (
	boxesOfRow     [512]uint8  // a bit for each box in which a row has a place
	onPermutation  [512]uint16 // the entries of a matrix that can stay
	cellsThatStay  [512]uint32 // the same, as the cells of a band
	ifOnlyOnePlace [512]uint16 // a row itself if it has one place, and else 0
)

func init() {
	permutations := []int{0o124, 0o142, 0o214, 0o241, 0o412, 0o421}
	for set := range 512 {
		for _, permutation := range permutations {
			if set&permutation == permutation {
				onPermutation[set] |= uint16(permutation)
			}
		}
		for i := range 9 {
			boxesOfRow[set] |= uint8(set >> i & 1 << (i / 3))
			cellsThatStay[set] |= uint32(onPermutation[set]>>i&1) * 7 << (3 * i)
		}
		if bits.OnesCount(uint(set)) == 1 {
			ifOnlyOnePlace[set] = uint16(set)
		}
	}
}

// narrow applies locked candidates and hidden singles to one digit.
func (b *board) narrow(digit int) bool {
	words := &b.places[digit]
	for *words != b.narrowed[digit] {
		b.narrowed[digit] = *words
		var columns, kept [3]uint32
		for band, word := range words {
			matrix := uint32(boxesOfRow[word&511]) | uint32(boxesOfRow[word>>9&511])<<3 | uint32(boxesOfRow[word>>18&511])<<6
			word &= cellsThatStay[matrix&511]
			if word == 0 {
				return false
			}
			words[band], columns[band] = word, (word|word>>9|word>>18)&firstRow
		}
		for stack := 0; stack < 9; stack += 3 {
			matrix := uint32(onPermutation[columns[0]>>stack&7|columns[1]>>stack&7<<3|columns[2]>>stack&7<<6])
			kept[0] |= matrix & 7 << stack
			kept[1] |= matrix >> 3 & 7 << stack
			kept[2] |= matrix >> 6 << stack
		}
		for band := range words {
			words[band] &= kept[band] * firstColumn
		}
	}
	for band, word := range words {
		alone := uint32(ifOnlyOnePlace[word&511]) | uint32(ifOnlyOnePlace[word>>9&511])<<9 |
			uint32(ifOnlyOnePlace[word>>18&511])<<18
		if won := alone & b.open[band]; won != 0 {
			b.open[band] &^= won
			for other := range b.places {
				b.places[other][band] &^= won
			}
			words[band] = word
		}
	}
	return true
}

// placeNakedSingles also finds the bivalue cells. It returns false if a cell
// has no candidate.
func (b *board) placeNakedSingles() bool {
	for band := range 3 {
		var once, twice, thrice uint32
		for digit := range b.places {
			word := b.places[digit][band]
			thrice |= twice & word
			twice |= once & word
			once |= word
		}
		if once != wholeBand {
			return false
		}
		b.bivalue[band] = twice &^ thrice
		singles := b.open[band] &^ twice
		for digit := 0; singles != 0 && digit < 9; digit++ {
			for own := singles & b.places[digit][band]; own != 0; own &= own - 1 {
				b.place(digit, band, own&-own)
			}
		}
	}
	return true
}
