package dig

import (
	"example.com/ninefold/internal/engine/reach"
	"example.com/ninefold/solver/grid"
)

// swaps lists the simplest unavoidable sets of a full grid. They settle half of
// the clues that stay, with no call of the solver. There are two kinds.
//
// Two digits can trade places in a row. That puts each of them twice in some
// column and box, so they must trade places in further rows too. Those rows are
// what the first one reaches, in a graph whose nodes are the rows.
//
// Two rows of a band, or columns of a stack, can trade the digits of two cells
// that face each other. That puts a digit twice in each line, so further cells must
// trade too. Their digits are a cycle, in a graph whose nodes are the digits.
//
// Either trade gives a second solution if it moves no clue.
type swaps struct{ graphs reach.Graphs }

// The words of the graphs. Each digit has three, with a field for each partner.
// Each band and stack has one, with a field for each of its lines, which is paired
// with the next, round and round.
const (
	bandWords  = 9 * len(rowSets{})
	stackWords = bandWords + 3
)

// rowSets holds a set of rows for each digit, four digits to a word.
type rowSets [3]uint64

// toggle adds a row to the set of a digit, or takes it out. Here digits count from 0.
func (r *rowSets) toggle(digit, row uint) { r[digit/4] ^= 1 << ((digit*reach.FieldBits + row) % 64) }

// ownField marks the field of each digit.
var ownField = func() (table [9]rowSets) {
	for digit := range uint(len(table)) {
		table[digit].toggle(digit, 0)
	}
	return table
}()

// find works out the sets of a full grid.
func (w *swaps) find(solution *grid.Grid) {
	w.graphs = reach.Graphs{}
	var inBox, inColumn [9]rowSets // the row of each digit
	for cell := range uint(grid.Cells) {
		s, digit := &sites[cell], uint(solution[cell]-1)
		inBox[s.box].toggle(digit, uint(s.rowNumber))
		inColumn[s.column-grid.FirstColumn].toggle(digit, uint(s.rowNumber))
	}
	for row := range 9 {
		links := &w.graphs[row]
		for column, digit := range (*[9]grid.Digit)(solution[9*row:]) {
			ofBox, ofColumn := &inBox[sites[9*row+column].box], &inColumn[column]
			partners := (*rowSets)(links[3*uint(digit-1):])
			partners[0], partners[1], partners[2] = ofBox[0]|ofColumn[0], ofBox[1]|ofColumn[1], ofBox[2]|ofColumn[2]
		}
	}
	for chute := range 3 {
		band, stack := (*[27]grid.Digit)(solution[27*chute:]), (*[75]grid.Digit)(solution[3*chute:])
		for i := range 9 {
			w.linkLines(bandWords+chute, band[i], band[9+i], band[18+i])
			w.linkLines(stackWords+chute, stack[9*i], stack[9*i+1], stack[9*i+2])
		}
	}
	w.graphs.Close()
}

// linkLines takes the digits of three cells that face each other across the lines
// of a band or stack.
func (w *swaps) linkLines(word int, a, b, c grid.Digit) {
	w.graphs[a-1][word] |= 1 << ((b - 1) % 64)
	w.graphs[b-1][word] |= 1 << ((c - 1 + reach.FieldBits) % 64)
	w.graphs[c-1][word] |= 1 << ((a - 1 + 2*reach.FieldBits) % 64)
}

// exists reports whether a cell that has just been blanked leaves one of the sets
// with no clue.
func (w *swaps) exists(b *board, cell grid.Cell) bool {
	s, digit := &sites[cell], uint(b.solution[cell]-1)

	// Each field of these is empty if its set has no clue. A digit is not its own partner.
	rows, clues, self := (*rowSets)(w.graphs[s.rowNumber][3*digit:]), &b.rowsWithClue, &ownField[digit]
	own := uint64(b.digits[digit].lines>>columnField) * reach.FieldStarts
	first := rows[0]&(clues[0]|own) | self[0]
	second := rows[1]&(clues[1]|own) | self[1]
	ninth := rows[2]&(clues[2]|own) | self[2]
	// One pair of each three misses the cell. It does no harm: the puzzle was proper
	// a moment ago, so that set has a clue.
	cycles := &w.graphs[digit]
	inBand := cycles[bandWords+int(s.band&3)] & b.cluesOfPairs(s.firstRow)
	inStack := cycles[stackWords+int(s.stack&3)] & b.cluesOfPairs(s.firstColumn)

	// Taking 1 from some fields reaches a top bit only if one of them is empty.
	const four, three, topBits = reach.FieldStarts, reach.FieldStarts >> reach.FieldBits, reach.FieldStarts << 15
	return ((first-four)|(second-four)|(ninth-1)|(inBand-three)|(inStack-three))&topBits != 0
}

// cluesOfPairs takes the first line of a band or stack. It returns a field for each
// of the three, with the digits of its clues and those of the next.
func (b *board) cluesOfPairs(line grid.House) uint64 {
	lines := (*[3]obstacles)(b.houses[line:])
	x, y, z := lines[0], lines[1], lines[2]
	return uint64((x|y)>>digitField | (y|z)>>digitField<<reach.FieldBits | (z|x)>>digitField<<(2*reach.FieldBits))
}
