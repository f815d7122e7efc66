package puzzle

import (
	"strconv"
	"strings"
)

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
func (r *Rules) Format(g *Grid) string {
	var text [MaxCells]byte
	for c, d := range g[:len(r.cells)] {
		text[c] = Symbol(d)
	}
	return string(text[:len(r.cells)])
}

// Notation returns the puzzle in the notation of the Interactive Sudoku Solver,
// which always states the size. Marks, if not nil, are written for the blank
// cells that lack a digit.
func (p Puzzle) Notation(marks *Candidates) string {
	l := p.Rules.layout
	text := notation{side: l.Side}
	text.part("Shape", strconv.Itoa(l.Side)+"x"+strconv.Itoa(l.Side))
	for _, d := range definitions {
		d.write(&l, &text)
	}
	begun := false
	for _, c := range p.Rules.cells {
		digits := p.Givens[c].Set()
		if digits == 0 && (marks == nil || marks[c] == p.Rules.Digits()) {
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
			text.WriteByte('_')
			text.WriteString(strconv.Itoa(int(d)))
		}
	}
	return text.String()
}

// A notation is a line in the making: parts that start with ".", whose
// arguments start with "~".
type notation struct {
	strings.Builder
	side int
}

func (n *notation) part(name string, arguments ...string) {
	n.WriteByte('.')
	n.WriteString(name)
	for _, argument := range arguments {
		n.WriteByte('~')
		n.WriteString(argument)
	}
}

// lineNames are the characters of rows and columns.
const lineNames = "123456789abcdefg"

// cells adds cells to the arguments of the last part.
func (n *notation) cells(cells []Cell) {
	for _, c := range cells {
		n.Write([]byte{'~', 'R', lineNames[int(c)/n.side], 'C', lineNames[int(c)%n.side]})
	}
}
