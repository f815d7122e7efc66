package grid

import (
	"crypto/sha256"
	"encoding/hex"
)

// An ID names a puzzle together with all its equivalents: the first half of
// the SHA-256 of the canonical form's text.
type ID [16]byte

// String returns the ID as 32 hex digits.
func (id ID) String() string { return hex.EncodeToString(id[:]) }

// ID returns the ID of g, which is the same in every corpus.
func (g Grid) ID() ID {
	sum := sha256.Sum256([]byte(g.Canonical().String()))
	return ID(sum[:len(ID{})])
}

// Canonical returns the one form that g shares with all its equivalents under
// relabelling, row, column, band and stack swaps, and transposition. For a
// grid that breaks no rule it is the least of them as a string, blanks lowest
// ("minlex").
func (g Grid) Canonical() Grid {
	var views [2][9][9]Digit // as given, and transposed
	var counts [2][9][3]int  // of the clues of each row in each stack
	for row := range 9 {
		for column := range 9 {
			d := min(g[row*9+column], mostLabel)
			views[0][row][column], views[1][column][row] = d, d
			counts[0][row][column/3] += int(min(d, 1))
			counts[1][column][row/3] += int(min(d, 1))
		}
	}

	// Labels go in order of appearance, so the places of the clues alone
	// decide which rows can come first.
	fewest := 1 << 6
	for view := range counts {
		for _, n := range &counts[view] {
			for _, stacks := range &orders {
				fewest = min(fewest, clueKey(n, stacks))
			}
		}
	}
	var s minlex
	for view := range views {
		s.view = &views[view]
		for row, n := range &counts[view] {
			for _, stacks := range &orders {
				if clueKey(n, stacks) == fewest {
					s.start(row, stacks)
				}
			}
		}
	}

	var least Grid
	for i, triple := range &s.best {
		least[i*3], least[i*3+1], least[i*3+2] = Digit(triple>>8), Digit(triple>>4&15), Digit(triple&15)
	}
	return least
}

func clueKey(counts [3]int, stacks [3]uint8) int {
	return counts[stacks[0]]<<4 | counts[stacks[1]]<<2 | counts[stacks[2]]
}

const mostLabel = 15

// minlex builds the least form three cells at a time, and follows only the
// transformations that are still tied with the best so far. Columns that have
// been blank in every row so far are left unordered until a clue parts them.
type minlex struct {
	view   *[9][9]Digit
	stacks [3]stackOrder
	labels [mostLabel + 1]uint8 // of each digit; 0 until it appears
	used   uint8                // labels given out
	best   [27]uint16           // three labels each, four bits a label
	known  int                  // how many of best are set
}

// A stackOrder is the order of one stack's columns. The first open of them may
// still be reordered.
type stackOrder struct {
	columns [3]uint8
	open    uint8
}

func (s *minlex) start(row int, stacks [3]uint8) {
	for i, stack := range stacks {
		s.stacks[i] = stackOrder{[3]uint8{stack * 3, stack*3 + 1, stack*3 + 2}, 3}
	}
	s.arrange(0, row, 1<<row)
}

// nextRow tries each row that can follow last. Taken has a bit for each row
// placed so far, and at counts the triples.
func (s *minlex) nextRow(at, last int, taken uint16) {
	from, to := 0, 9
	if at%9 != 0 { // inside a band
		from = last / 3 * 3
		to = from + 3
	}
	for row := from; row < to; row++ {
		if taken>>row&1 == 0 {
			s.arrange(at, row, taken|1<<row)
		}
	}
}

// openOrders lists, for each number of open columns, the orders that move no
// other column.
var openOrders = [4][][3]uint8{{{0, 1, 2}}, {{0, 1, 2}}, {{0, 1, 2}, {1, 0, 2}}, orders[:]}

// arrange tries each order of the open columns in triple at that puts the
// blanks of row first.
func (s *minlex) arrange(at, row int, taken uint16) {
	stack, cells := &s.stacks[at%3], &s.view[row]
	before := *stack
	if before.open < 2 {
		s.extend(at, row, taken)
		return
	}
	sorted, blanks := before.columns, uint8(0)
	for i := range before.open {
		if cells[sorted[i]] == 0 {
			sorted[i], sorted[blanks] = sorted[blanks], sorted[i]
			blanks++
		}
	}
	for _, order := range openOrders[before.open-blanks] {
		*stack = stackOrder{sorted, blanks}
		for i := range before.open - blanks {
			stack.columns[blanks+i] = sorted[blanks+order[i]]
		}
		s.extend(at, row, taken)
	}
	*stack = before
}

// extend labels triple at, and goes on if it is no worse than the best.
func (s *minlex) extend(at, row int, taken uint16) {
	labels, used := s.labels, s.used
	var triple uint16
	for _, column := range s.stacks[at%3].columns {
		d := s.view[row][column] & mostLabel
		if d != 0 && s.labels[d] == 0 {
			s.used++
			s.labels[d] = s.used
		}
		triple = triple<<4 | uint16(s.labels[d])
	}
	if at >= s.known || triple < s.best[at] {
		s.best[at], s.known = triple, at+1
	}
	if triple == s.best[at] {
		if at%3 < 2 {
			s.arrange(at+1, row, taken)
		} else {
			s.nextRow(at+1, row, taken)
		}
	}
	s.labels, s.used = labels, used
}
