package dig

import "example.com/ninefold/solver/grid"

// An obstacles word tells what keeps the digit of a cell from moving, and other
// digits from moving in. It has four fields, each with a spare bit above it:
//
//	bits 30-38  the digits that the cell cannot take
//	bits 20-28  the cells of its box where its digit cannot go
//	bits 10-18  the same for its column
//	bits  0-8   the same for its row
//
// The cell itself and its own digit count as obstacles. So the cell is a single
// when any field is full, and one addition tests all four.
type obstacles uint64

const (
	rowField    = 0
	columnField = 10
	boxField    = 20
	digitField  = 30

	fieldStarts obstacles = 1<<rowField | 1<<columnField | 1<<boxField | 1<<digitField
	spareBits             = fieldStarts << 9
)

func (o obstacles) makeSingle() bool { return (o+fieldStarts)&spareBits != 0 }

// A site is where a cell lies, and the obstacles that a clue there makes.
type site struct {
	box, row, column       grid.House
	firstRow, firstColumn  grid.House // of its band and stack
	rowNumber, band, stack uint8

	inBox, inRow, inColumn obstacles // its own bit, for the other cells of each house
	// For the other cells of its digit: those anywhere, those of its band, and those
	// of its stack.
	onLines, onBand, onStack obstacles
}

var sites = func() (table [grid.Cells]site) {
	const run, everyThird = 0o007, 0o111 // in a box, these are a row and a column
	for cell := range grid.Cell(grid.Cells) {
		row, column, houses := cell.Row(), cell.Column(), cell.Houses()
		band, stack := row/3, column/3
		table[cell] = site{
			box: houses[0], row: houses[1], column: houses[2],
			firstRow: grid.FirstRow + grid.House(3*band), firstColumn: grid.FirstColumn + grid.House(3*stack),
			rowNumber: uint8(row), band: uint8(band), stack: uint8(stack),
			inBox:    1 << (boxField + row%3*3 + column%3),
			inRow:    1 << (rowField + column),
			inColumn: 1 << (columnField + row),
			onLines:  1<<(rowField+column) | 1<<(columnField+row),
			onBand:   run<<(rowField+3*stack) | run<<(boxField+row%3*3),
			onStack:  run<<(columnField+3*band) | everyThird<<(boxField+column%3),
		}
	}
	return table
}()

// A board is a puzzle in the making.
type board struct {
	puzzle, solution grid.Grid
	clueTables
}

// clueTables holds the obstacles that the clues make. No two clues set the same
// bit of a word, so an exclusive or takes one out or puts it back. The sizes are
// rounded up so that masked indexes need no checking.
type clueTables struct {
	houses       [32]obstacles
	digits       [9]digitObstacles
	rowsWithClue rowSets
}

type digitObstacles struct {
	lines  obstacles
	bands  [4]obstacles
	stacks [4]obstacles
}

// fullTables is the same for every full grid.
var fullTables = func() clueTables {
	var b board
	random := NewStream(0, 0)
	fill(&random, &b.solution)
	for cell := range grid.Cell(grid.Cells) {
		b.toggle(cell)
	}
	return b.clueTables
}()

// reset makes every cell of a full grid a clue.
func (b *board) reset(solution *grid.Grid) {
	b.puzzle, b.solution, b.clueTables = *solution, *solution, fullTables
}

// toggle takes a cell's clue out, or puts it back. In the first case it returns
// the cell's obstacles.
func (b *board) toggle(cell grid.Cell) obstacles {
	b.puzzle[cell] ^= b.solution[cell]
	s, digit := &sites[cell], uint(b.solution[cell]-1)
	own := &b.digits[digit]
	b.rowsWithClue.toggle(digit, uint(s.rowNumber))

	digitBit := obstacles(1) << (digitField + digit)
	box, row, column := &b.houses[s.box&31], &b.houses[s.row&31], &b.houses[s.column&31]
	inHouses := *box | *row | *column
	*box ^= s.inBox | digitBit
	*row ^= s.inRow | digitBit
	*column ^= s.inColumn | digitBit

	lines, band, stack := own.lines^s.onLines, own.bands[s.band&3]^s.onBand, own.stacks[s.stack&3]^s.onStack
	own.lines, own.bands[s.band&3], own.stacks[s.stack&3] = lines, band, stack
	return inHouses | lines | band | stack
}
