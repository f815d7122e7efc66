package grid

const (
	mostLabel  = 15
	transposed = 9 // the first of the lines that are columns

	allRows    = 1<<9 - 1 // as sets of lines
	allColumns = allRows << transposed
)

// lines holds a grid's nine rows and then its nine columns. The sizes are
// rounded up so that indexes need no checking.
type lines [32][16]Digit

// A transformation is decided as far as the cells so far demand.
type transformation struct {
	labels uint64 // four bits for each digit; 0 until it appears
	taken  uint32 // a bit for each line that is placed, or is of the other kind
	stacks [3]stackOrder
	line   uint8 // the one being placed
	used   uint8 // labels given out
}

// A stackOrder is the order of one stack's columns. The first open of them have
// been blank in every row so far, so their order is not decided yet.
type stackOrder struct {
	columns [3]uint8
	open    uint8
}

// firstRows appends each line and order of stacks that can come first. Labels go
// in order of appearance, so the numbers of clues alone decide that.
func (l *lines) firstRows(tied []transformation) []transformation {
	fewest := Digit(1 << 6) // above any key, which is the three stacks' numbers of clues
	for line := range uint8(2 * transposed) {
		var clues [4]Digit
		for i, digit := range l[line][:9] {
			clues[i/3] += min(digit, 1)
		}
		for _, stacks := range &orders {
			key := clues[stacks[0]&3]<<4 | clues[stacks[1]&3]<<2 | clues[stacks[2]&3]
			if key > fewest {
				continue
			}
			if key < fewest {
				fewest, tied = key, tied[:0]
			}
			t := transformation{line: line, taken: 1<<line | allColumns}
			if line >= transposed {
				t.taken = 1<<line | allRows
			}
			for i, stack := range stacks {
				t.stacks[i] = stackOrder{columns: [3]uint8{stack * 3, stack*3 + 1, stack*3 + 2}, open: 3}
			}
			tied = append(tied, t)
		}
	}
	return tied
}

// nextRows appends each transformation once for each line that can follow.
func nextRows(next, tied []transformation, newBand bool) []transformation {
	for _, t := range tied {
		from, to, taken := t.line/3*3, t.line/3*3+3, t.taken
		if newBand {
			from, to = 0, 2*transposed
		}
		for line := from; line < to; line++ {
			if taken&(1<<line) == 0 {
				t.line, t.taken = line, taken|1<<line
				next = append(next, t)
			}
		}
	}
	return next
}

// leaders are the transformations that give the least triple of labels so far.
type leaders struct {
	tied   []transformation
	triple uint64 // four bits a label, the first highest
}

// openOrders lists, for each number of columns, the orders that move no other.
var openOrders = [4][][3]uint8{{{0, 1, 2}}, {{0, 1, 2}}, {{0, 1, 2}, {1, 0, 2}}, orders[:]}

// arrange offers t with each order of one stack's open columns that puts the
// blanks of the row first.
func (l leaders) arrange(t *transformation, at int, row *[16]Digit) leaders {
	stack := t.stacks[at]
	if stack.open < 2 {
		return l.offer(t, at, stack, row)
	}
	sorted, blanks := stack.columns, uint8(0)
	for i := range stack.open {
		if row[sorted[i]&15] == 0 {
			sorted[i], sorted[blanks] = sorted[blanks], sorted[i]
			blanks++
		}
	}
	for _, order := range openOrders[stack.open-blanks] {
		arranged := stackOrder{columns: sorted, open: blanks}
		for i := range stack.open - blanks {
			arranged.columns[blanks+i] = sorted[blanks+order[i]]
		}
		l = l.offer(t, at, arranged, row)
	}
	return l
}

// offer labels three cells, and keeps t if they are no worse than the leaders'.
func (l leaders) offer(t *transformation, at int, stack stackOrder, row *[16]Digit) leaders {
	labels, used, triple := t.labels, uint64(t.used), uint64(0)
	for _, column := range stack.columns {
		shift := row[column&15] * 4 & 63
		label := labels >> shift & mostLabel
		if label == 0 && shift != 0 {
			used++
			label = used
		}
		labels, triple = labels|label<<shift, triple<<4|label
	}
	if triple > l.triple {
		return l
	}
	if triple < l.triple {
		l = leaders{tied: l.tied[:0], triple: triple}
	}
	l.tied = append(l.tied, *t)
	kept := &l.tied[len(l.tied)-1]
	kept.labels, kept.used, kept.stacks[at] = labels, uint8(used), stack
	return l
}
