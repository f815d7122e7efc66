package puzzle

import "strconv"

// String returns the puzzle's one line of text. Under plain rules that is its
// cells, as [Rules.Format] gives them. Otherwise it is [Puzzle.Notation].
func (p Puzzle) String() string {
	if p.Rules.IsPlain() {
		return p.Rules.Format(&p.Givens)
	}
	return p.Notation(nil)
}

// MarshalText returns the text of [Puzzle.String].
func (p Puzzle) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// Format returns the cells of g on one line, each as its [Symbol].
func (r *Rules) Format(g *Grid) string { return string(r.appendGrid(make([]byte, 0, MaxCells), g)) }

func (r *Rules) appendGrid(text []byte, g *Grid) []byte {
	for _, d := range g[:len(r.cells)] {
		text = append(text, Symbol(d))
	}
	return text
}

// Notation returns the puzzle in the notation of the Interactive Sudoku Solver,
// which always states the size. Marks, if not nil, are written for the blank
// cells that lack a digit.
func (p Puzzle) Notation(marks *Candidates) string {
	return string(p.Rules.layout.appendNotation(make([]byte, 0, 8*len(p.Rules.cells)), &p.Givens, marks))
}

func (l Layout) appendNotation(line []byte, givens *Grid, marks *Candidates) []byte {
	text := notation{line: line, side: l.Side}
	text.part("Shape", strconv.Itoa(l.Side)+"x"+strconv.Itoa(l.Side))
	for _, d := range definitions {
		d.write(&l, &text)
	}
	begun := false
	for _, c := range everyCell[:l.Side*l.Side] {
		digits := givens[c].Set()
		if digits == 0 && (marks == nil || marks[c] == DigitSet(1<<l.Side-1)) {
			continue
		}
		if digits == 0 {
			digits = marks[c]
		}
		if !begun {
			text.part("")
			begun = true
		}
		text.cells([]Cell{c})
		for d := range digits.All() {
			text.line = strconv.AppendInt(append(text.line, '_'), int64(d), 10)
		}
	}
	return text.line
}

// A notation is a line in the making: parts that start with ".", whose
// arguments start with "~".
type notation struct {
	line []byte
	side int
}

func (n *notation) part(name string, arguments ...string) {
	n.line = append(append(n.line, '.'), name...)
	for _, argument := range arguments {
		n.line = append(append(n.line, '~'), argument...)
	}
}

// lineNames are the characters of rows and columns.
const lineNames = "123456789abcdefg"

// cells adds cells to the arguments of the last part.
func (n *notation) cells(cells []Cell) {
	for _, c := range cells {
		n.line = append(n.line, '~', 'R', lineNames[int(c)/n.side], 'C', lineNames[int(c)%n.side])
	}
}
