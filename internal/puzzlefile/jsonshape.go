package puzzlefile

import (
	"strings"

	"example.com/ninefold/solver/grid"
)

// hold adds an item to a list. No grid has more than mostCells items, or more
// than two levels of them.
func (n *node) hold(item node) {
	if n.size++; len(n.items) == mostCells {
		return
	}
	for i := range item.items {
		item.items[i].items = nil
	}
	if len(item.text) > mostCells {
		item.text = strings.Clone(item.text[:mostCells])
	}
	n.items = append(n.items, item)
}

// puzzle reads a value that is shaped like a puzzle, sound or damaged: a
// string, a list of cells, or a list of rows.
func (n *node) puzzle() (f finding, ok bool) {
	if n.kind != '[' {
		f, ok = findField(n.text)
		f.line = n.line
		return f, ok
	}
	rows, cells := 0, 0
	for i := range n.items {
		switch item := &n.items[i]; {
		case item.kind == '[' && item.size >= 4, item.kind != '[' && len(item.text) >= 6 && parseRow(item.text).kind == cellRow:
			rows++
		case item.kind != '[' && item.kind != '{' && isValue(cellText(item.text)):
			cells++
		}
	}
	switch {
	case rows >= 2 && 2*rows > len(n.items):
		return n.fromRows(), true
	case cells > 2*tallest:
		return n.fromCells(), true
	}
	return finding{}, false
}

// mustBePuzzle says what is wrong with a value that is not shaped like a puzzle.
func (n *node) mustBePuzzle() (f finding) {
	switch n.kind {
	case '[':
		f = faulty(RowCount, "a list of %s found, 9 rows needed", plural(n.size, "item"))
	case '{':
		f = faulty(BadValue, `the object has no "puzzle"`)
	default:
		f = parseField(n.text)
	}
	f.line = n.line
	return f
}

func (n *node) fromRows() finding {
	rows := make([]*row, len(n.items))
	for i := range rows {
		r := n.items[i].row()
		rows[i] = &r
	}
	if n.size != 9 {
		f := miscount(n.line, n.size)
		if n.size == len(rows[0].cells) {
			f.fault = wrongSize(n.size).fault
		}
		return f
	}
	for i, r := range rows { // unlike a sheet, a list has no labels and no padding
		if width := max(len(r.cells), n.items[i].size); width != 9 {
			return wrongWidth(r, i, width)
		}
	}
	return joinRows((*[9]*row)(rows))
}

func (n *node) fromCells() finding {
	f := faulty(Length, "%d cells found, 81 needed", n.size)
	if n.size == grid.Cells {
		f, _ = parseValues((*[grid.Cells]string)(n.row().cells))
	}
	f.line = n.line
	return f
}

// row reads a list of cells, or a string of them.
func (n *node) row() row {
	r := row{line: n.line, kind: cellRow, hasGiven: true}
	if n.kind != '[' {
		r.cells = parseRow(n.text).cells
		return r
	}
	for _, item := range n.items {
		cell := cellText(item.text)
		switch {
		case item.kind == '[' || item.kind == '{':
			cell = string(item.kind) + "..."
		case cell == "":
			cell = "0"
		}
		r.cells = append(r.cells, cell)
	}
	return r
}
