package screen

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// houseCells holds the cells of each house, by band.
var houseCells = func() (table [grid.Houses][3]uint32) {
	for house := range grid.House(grid.Houses) {
		for _, cell := range house.Cells() {
			table[house][cell/bandCells] |= 1 << (cell % bandCells)
		}
	}
	return table
}()

func common(a, b *[3]uint32) [3]uint32 { return [3]uint32{a[0] & b[0], a[1] & b[1], a[2] & b[2]} }

func count(cells [3]uint32) int {
	return bits.OnesCount64(uint64(cells[0])|uint64(cells[1])<<32) + bits.OnesCount32(cells[2])
}

// applyNakedPairs clears two digits from a house in which two cells hold only those.
func (b *board) applyNakedPairs() {
	for first := range b.narrowed {
		own := common(&b.bivalue, &b.narrowed[first])
		for second := first + 1; second < 9 && count(own) >= 2; second++ {
			if both := common(&own, &b.narrowed[second]); count(both) >= 2 {
				b.clearAroundPairs(&both, first, second)
			}
		}
	}
}

// clearAroundPairs is given the cells that hold just the two digits.
func (b *board) clearAroundPairs(cells *[3]uint32, first, second int) {
	for house := range houseCells {
		pair := common(cells, &houseCells[house])
		if count(pair) < 2 {
			continue
		}
		for band := range 3 {
			others := houseCells[house][band] &^ pair[band]
			b.places[first][band] &^= others
			b.places[second][band] &^= others
		}
	}
}

// applyHiddenPairs clears two cells that are the only places of two digits in a house.
func (b *board) applyHiddenPairs() {
	var twoPlaces [9]uint32
	for first := range b.narrowed {
		twoPlaces[first] = housesWithTwo(&b.narrowed[first])
		for second := range first {
			for houses := twoPlaces[first] & twoPlaces[second]; houses != 0; houses &= houses - 1 {
				house := &houseCells[bits.TrailingZeros32(houses)]
				if pair := common(&b.narrowed[first], house); pair == common(&b.narrowed[second], house) {
					b.clearPair(&pair, first, second)
				}
			}
		}
	}
}

func (b *board) clearPair(pair *[3]uint32, first, second int) {
	for digit := range b.places {
		if digit != first && digit != second {
			for band, cells := range pair {
				b.places[digit][band] &^= cells
			}
		}
	}
}

// hasTwo is 1 for the numbers of places that are 2.
var hasTwo = [33]uint32{2: 1}

// housesWithTwo returns a bit for each house that has exactly two of the cells.
func housesWithTwo(cells *[3]uint32) (houses uint32) {
	var once, twice, thrice uint32 // of columns
	for band, word := range cells {
		for i := range 3 {
			row := word >> (9 * i) & firstRow
			thrice |= twice & row
			twice |= once & row
			once |= row
			houses |= hasTwo[bits.OnesCount32(row)] << (int(grid.FirstRow) + 3*band + i)
			houses |= hasTwo[bits.OnesCount32(word>>(3*i)&firstBox)] << (3*band + i)
		}
	}
	return houses | twice&^thrice<<grid.FirstColumn
}
