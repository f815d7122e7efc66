package puzzlefile

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// hold adds an item to a list. No grid has more than guess.MostCells items, or more
// than two levels of them.
func (n *node) hold(item node) {
	n.size++
	if len(n.items) == guess.MostCells {
		return
	}
	for i := range item.items {
		item.items[i].items = nil
	}
	if len(item.text) > guess.MostCells {
		item.text = strings.Clone(item.text[:guess.MostCells])
	}
	n.items = append(n.items, item)
}

// endRow makes one row of the items since the last semicolon, as MATLAB does. If
// there is only one, the semicolon is a mere separator, as in OCaml.
func (n *node) endRow() {
	if cells := n.items[n.rowStart:]; len(cells) > 1 && n.size == len(n.items) {
		row := node{token: token{kind: '[', line: cells[0].line}, items: slices.Clone(cells), size: len(cells)}
		n.items = append(n.items[:n.rowStart], row)
		n.size = len(n.items)
	}
	n.rowStart = len(n.items)
}

// isRow reports whether a value is a list that is long enough to be meant as a row.
func (n *node) isRow() bool {
	const smallestSide = 4
	return n.kind == '[' && n.size >= smallestSide
}

// puzzle reads a value that is shaped like a puzzle, sound or damaged: a
// string, a list of cells, or a list of rows.
func (n *node) puzzle() (f notation.Finding, ok bool) {
	const shortestRow, fewestCells = 6, 51
	if n.kind != '[' {
		f, ok = guess.FindField(n.text)
		return f.At(n.line), ok
	}
	rows, cells := 0, 0
	for i := range n.items {
		switch item := &n.items[i]; {
		case item.isRow(), len(item.text) >= shortestRow && guess.RowCells(item.text) != nil:
			rows++
		case item.isScalar() && notation.IsValue(notation.CellText(item.text)):
			cells++
		}
	}
	switch {
	case rows >= 2 && 2*rows > len(n.items):
		return n.fromRows(), true
	case cells < fewestCells:
		return notation.Finding{}, false
	case n.size != grid.Cells:
		return notation.WrongLength(n.size).At(n.line), true
	}
	f, _ = notation.ParseValues((*[grid.Cells]string)(n.cells()))
	return f.At(n.line), true
}

// mustBePuzzle says what is wrong with a value that is not shaped like a puzzle.
func (n *node) mustBePuzzle() (f notation.Finding) {
	switch n.kind {
	case '[':
		f = notation.Faulty(notation.RowCount, "a list of %s found, 9 rows needed", humanize.Plural(n.size, "item"))
	case '{':
		f = notation.Faulty(notation.BadValue, `the object has no "puzzle"`)
	default:
		f = guess.ParseField(n.text)
	}
	return f.At(n.line)
}

func (n *node) fromRows() notation.Finding {
	if n.size != 9 {
		if n.size == len(n.items[0].cells()) {
			return notation.WrongSize(n.size).At(n.line)
		}
		return notation.WrongHeight(n.size).At(n.line)
	}
	var values [grid.Cells]string
	for i := range n.items {
		row := &n.items[i]
		cells := row.cells()
		if width := max(len(cells), row.size); width != 9 {
			return notation.WrongWidth(i, width).At(row.line)
		}
		copy(values[9*i:], cells)
	}
	f, bad := notation.ParseValues(&values)
	return f.At(n.items[max(bad, 0)/9].line)
}

// cells reads a list of cells, or a string of them.
func (n *node) cells() (cells []string) {
	if n.kind != '[' {
		return guess.RowCells(n.text)
	}
	for _, item := range n.items {
		cell := notation.CellText(item.text)
		switch {
		case !item.isScalar():
			cell = string(item.kind) + "..."
		case cell == "":
			cell = "0"
		}
		cells = append(cells, cell)
	}
	return cells
}
