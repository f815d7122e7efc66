package screen

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// houseCells holds the cells of each house, by band, and housesOf the houses of each cell.
var houseCells, housesOf = func() (cells [grid.Houses][3]uint32, houses [3][bandCells]uint32) {
	for house := range grid.House(grid.Houses) {
		for _, cell := range house.Cells() {
			cells[house][cell/bandCells] |= 1 << (cell % bandCells)
			houses[cell/bandCells][cell%bandCells] |= 1 << house
		}
	}
	return cells, houses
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
	var once, twice uint32 // the houses that have so many of the cells
	for band, word := range cells {
		for ; word != 0; word &= word - 1 {
			houses := housesOf[band][bits.TrailingZeros32(word)]
			twice |= once & houses
			once |= houses
		}
	}
	for ; twice != 0; twice &= twice - 1 {
		house := bits.TrailingZeros32(twice)
		for band := range 3 {
			others := houseCells[house][band] &^ cells[band]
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

// rowCounts holds, for a row of a band, its number of cells in each box, four bits
// each, and above those a bit that is set if it has two in all.
var rowCounts = func() (table [firstRow + 1]uint16) {
	for row := range table {
		for box := range 3 {
			table[row] |= uint16(bits.OnesCount(uint(row>>(3*box)&7))) << (4 * box)
		}
		if bits.OnesCount(uint(row)) == 2 {
			table[row] |= 1 << 12
		}
	}
	return table
}()

// boxesWithTwo takes the counts of a band's three boxes to a bit for each that is 2.
var boxesWithTwo = func() (table [1 << 12]uint8) {
	for counts := range table {
		for box := range 3 {
			if counts>>(4*box)&15 == 2 {
				table[counts] |= 1 << box
			}
		}
	}
	return table
}()

// housesWithTwo returns a bit for each house that has exactly two of the cells.
func housesWithTwo(cells *[3]uint32) (houses uint32) {
	var once, twice, thrice uint32 // of the columns in each row of a band
	for band, word := range cells {
		thrice |= twice & word
		twice |= once & word
		once |= word
		top, middle, bottom := rowCounts[word&firstRow], rowCounts[word>>9&firstRow], rowCounts[word>>18&firstRow]
		rows := uint32(top>>12 | middle>>12<<1 | bottom>>12<<2)
		houses |= (uint32(boxesWithTwo[(top+middle+bottom)&0xfff]) | rows<<grid.FirstRow) << (3 * band)
	}
	for range 2 { // Add the other two rows to the first.
		once2, twice2 := once>>9, twice>>9
		thrice = thrice&firstRow | thrice>>9 | (twice&once2|once&twice2)&firstRow
		twice = twice&firstRow | twice2 | once&once2&firstRow
		once = once&firstRow | once2
	}
	return houses | twice&^thrice<<grid.FirstColumn
}
