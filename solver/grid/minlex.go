package grid

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

const (
	mostLabel  = 15
	transposed = 9 // the first of the lines that are columns

	allRows    = 1<<9 - 1 // as sets of lines
	allColumns = allRows << transposed
)

// A minlex builds the least form of a grid a row at a time, and keeps only the
// transformations that are still tied for least.
type minlex struct {
	// The nine rows and then the nine columns, in threes. The sizes are rounded up
	// so that indexes need no checking.
	digits [32][4][4]Digit
	clues  [32][4]uint8 // a bit for each clue of those threes

	table      *arrangementTable
	row        uint64           // the least so far: four bits a label, the first highest
	tied, last []transformation // those that give row; and those that gave the row before
	choices    []choice
}

// A transformation is decided as far as the rows so far demand.
type transformation struct {
	labels  uint64         // four bits for each digit, 0 until it appears; the lowest four are the blank's
	taken   uint32         // a bit for each line that is placed, or is of the other kind
	used    uint8          // labels given out
	line    uint8          // the last one placed
	stacks  [3]uint8       // in their new order
	columns [3]columnOrder // of each of those
}

// A columnOrder is the order of one stack's columns: an index in orders, plus 8
// times the number of open columns. Those come first, and have been blank in
// every row so far, so their order is not decided yet.
type columnOrder uint8

const allOpen columnOrder = 3 * 8

// An arrangement says what a row makes of a columnOrder: its blanks go first among
// the open columns, and its clues follow in any order.
type arrangement struct {
	pattern uint8 // a bit for each clue, the first highest
	n       uint8
	next    [6]columnOrder
}

// An arrangementTable is indexed by the order, and by the clues of the row.
type arrangementTable [32][8]arrangement

var arrangements = sync.OnceValue(func() *arrangementTable {
	var table arrangementTable
	for open := range 4 {
		for from, before := range &orders {
			for clues := range uint8(8) {
				table[8*open+from][clues] = arrange(before, open, clues)
			}
		}
	}
	return &table
})

func arrange(before [3]uint8, open int, clues uint8) (a arrangement) {
	isClue := func(column uint8) bool { return clues>>column&1 != 0 }
	var sorted []uint8
	for _, column := range before[:open] {
		if !isClue(column) {
			sorted = append(sorted, column)
		}
	}
	for to, after := range &orders {
		if slices.Equal(after[:len(sorted)], sorted) && slices.Equal(after[open:], before[open:]) {
			a.pattern = clues>>after[0]&1<<2 | clues>>after[1]&1<<1 | clues>>after[2]&1
			a.next[a.n] = columnOrder(8*len(sorted) + to)
			a.n++
		}
	}
	return a
}

func (m *minlex) load(g *Grid) {
	m.table, m.clues = arrangements(), [32][4]uint8{}
	for row := range 9 {
		for stack := range 3 {
			for i, digit := range g[9*row+3*stack:][:3] {
				column, isClue := transposed+3*stack+i, uint8((uint(digit)+255)>>8)
				digit = min(digit, mostLabel)
				m.digits[row][stack][i], m.digits[column&31][row/3][row%3] = digit, digit
				m.clues[row][stack] |= isClue << i
				m.clues[column&31][row/3] |= isClue << (row % 3)
			}
		}
	}
}

// firstRow tries each line and order of stacks that can come first. Labels go in
// order of appearance, so the numbers of clues alone decide that.
func (m *minlex) firstRow() {
	var counts [2 * transposed][4]int
	var keys [2 * transposed]int // the three stacks' numbers of clues, the least highest
	for line := range counts {
		a, b, c := bits.OnesCount8(m.clues[line][0]), bits.OnesCount8(m.clues[line][1]), bits.OnesCount8(m.clues[line][2])
		least, most := min(a, b, c), max(a, b, c)
		counts[line], keys[line] = [4]int{a, b, c}, least<<4|(a+b+c-least-most)<<2|most
	}
	fewest := slices.Min(keys[:])
	m.row, m.tied = math.MaxUint64, m.tied[:0]
	for line, key := range &keys {
		if key != fewest {
			continue
		}
		t := transformation{line: uint8(line), taken: 1<<line | allColumns}
		t.columns = [3]columnOrder{allOpen, allOpen, allOpen}
		if line >= transposed {
			t.taken = 1<<line | allRows
		}
		for _, t.stacks = range &orders {
			if clues := &counts[line]; clues[t.stacks[0]&3]<<4|clues[t.stacks[1]&3]<<2|clues[t.stacks[2]&3] == fewest {
				m.offer(&t)
			}
		}
	}
}

// A choice is a line that can follow one of the last transformations.
type choice struct {
	last  uint32
	line  uint8
	width uint8 // from its first clue to its end
}

// nextRow tries the lines that can follow. Only those that start with the most
// blanks can be least.
func (m *minlex) nextRow(newBand bool) {
	m.last, m.tied, m.row, m.choices = m.tied, m.last[:0], math.MaxUint64, m.choices[:0]
	narrowest := 9
	for i := range m.last {
		t := &m.last[i]
		lines := (allRows | allColumns) &^ t.taken
		if !newBand {
			lines &= 0b111 << (t.line / 3 * 3 & 31)
		}
		for ; lines != 0; lines &= lines - 1 {
			line := uint8(bits.TrailingZeros32(lines))
			pattern := uint(m.arrangement(t, line, 0).pattern)<<6 | uint(m.arrangement(t, line, 1).pattern)<<3 |
				uint(m.arrangement(t, line, 2).pattern)
			narrowest = min(narrowest, bits.Len(pattern))
			m.choices = append(m.choices, choice{last: uint32(i), line: line, width: uint8(bits.Len(pattern))})
		}
	}
	kept := 0
	for _, c := range m.choices {
		m.choices[kept] = c
		kept += (int(c.width) - narrowest - 1) >> 31 & 1 // 1 if they are equal, with no branch
	}
	for _, c := range m.choices[:kept] {
		t := m.last[c.last]
		t.line, t.taken = c.line, t.taken|1<<(c.line&31)
		m.offer(&t)
	}
}

func (m *minlex) arrangement(t *transformation, line uint8, at int) *arrangement {
	return &m.table[t.columns[at]&31][m.clues[line&31][t.stacks[at]&3]&7]
}

// offer tries each arrangement of a transformation's newest line.
func (m *minlex) offer(t *transformation) {
	left, middle, right := m.arrangement(t, t.line, 0), m.arrangement(t, t.line, 1), m.arrangement(t, t.line, 2)
	line := &m.digits[t.line&31]
	start := labelling{labels: t.labels, used: uint64(t.used)}
	for _, first := range left.next[:left.n] {
		one := start.add(&line[t.stacks[0]&3], first)
		for _, second := range middle.next[:middle.n] {
			two := one.add(&line[t.stacks[1]&3], second)
			if two.row > m.row>>12 {
				continue
			}
			for _, third := range right.next[:right.n] {
				all := two.add(&line[t.stacks[2]&3], third)
				if all.row > m.row {
					continue
				}
				if all.row < m.row {
					m.row, m.tied = all.row, m.tied[:0]
				}
				m.tied = append(m.tied, *t)
				kept := &m.tied[len(m.tied)-1]
				kept.labels, kept.used, kept.columns = all.labels, uint8(all.used), [3]columnOrder{first, second, third}
			}
		}
	}
}

// A labelling is a row in the making, and the labels that it leaves.
type labelling struct{ row, labels, used uint64 }

// add labels three more cells.
func (l labelling) add(digits *[4]Digit, order columnOrder) labelling {
	columns := &orders[order&7]
	return l.next(digits[columns[0]&3]).next(digits[columns[1]&3]).next(digits[columns[2]&3])
}

func (l labelling) next(d Digit) labelling {
	shift := uint64(d) * 4 & 63
	label := l.labels >> shift & mostLabel
	isNew := (label - 1) & -shift >> 63 // 1 for a digit that has no label; a branch would be mispredicted
	l.used += isNew
	label |= l.used & -isNew
	return labelling{row: l.row<<4 | label, labels: l.labels | label<<shift, used: l.used}
}
