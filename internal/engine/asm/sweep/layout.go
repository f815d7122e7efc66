package sweep

// The bits of a word, as package lanes draws them.
const (
	RowStride = 10
	rowStarts = 1 | 1<<RowStride | 1<<(2*RowStride)
	rowGuards = rowStarts << 9
	AllCells  = rowGuards - rowStarts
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
	inTriad  = axis{stride: 1, first: boxStarts, copies: 0b111}            // the cells of a row in a box
	inColumn = axis{stride: RowStride, first: firstRow, copies: rowStarts} // the rows of a band
	ofBoxes  = axis{stride: 3, first: 0o007 * rowStarts, copies: 0o111}    // the boxes of a band
)

func (a axis) masks() [3]uint32 {
	return [3]uint32{a.first, a.first << a.stride, a.first << (2 * a.stride)}
}

// The sizes in bytes, and the offsets, of the fields of lanes.state.
const (
	VectorSize = 4 * 32
	DigitSize  = 3 * VectorSize

	WordsAt  = 0
	wonAt    = WordsAt + 9*DigitSize
	SolvedAt = wonAt + 9*DigitSize
	SingleAt = SolvedAt + DigitSize
	spareAt  = SingleAt + DigitSize
)

// The uses of the spare vectors. The scores take the place of the accumulators,
// which are done with by then.
const (
	scoreBits  = 5
	scoresAt   = spareAt // each bit, of three bands
	pairsAt    = scoresAt + scoreBits*DigitSize
	dryAt      = pairsAt + DigitSize     // all ones in the lanes that may guess
	inBandAt   = dryAt + VectorSize      // four bits
	inColumnAt = inBandAt + 4*VectorSize // three bits
)

// The shape of reach.Graphs: its nodes, and the size in bytes of each.
const (
	Nodes    = 9
	NodeSize = 8 * 36
)

// SecondHalf is an offset in a band's 27 cells, which are read and written as two
// halves of 16 bytes that overlap.
const SecondHalf = 27 - 16

// IsCell reports whether a place in a word stands for a cell.
func IsCell(place int) bool { return uint32(AllCells)>>place&1 == 1 }

// PlaceOf returns the place in a word of one of a band's cells.
func PlaceOf(cell int) int { return cell + cell/9 }

// CellAt returns the cell of a band that has a place in a word.
func CellAt(place int) int { return place - place/RowStride }
