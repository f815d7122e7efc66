package explain

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/solver/puzzle"
)

func drawDigits(out *bytes.Buffer, p *catalog.Position) {
	drawBoxes(out, p, strings.Split(p.Format(&p.Grid), ""))
}

// drawCandidates puts the digits in brackets, to tell them from candidates.
func drawCandidates(out *bytes.Buffer, p *catalog.Position) {
	drawBoxes(out, p, catalog.Map(p.Cells(), func(c puzzle.Cell) string {
		if d := p.Grid[c]; d != 0 {
			return "[" + string(puzzle.Symbol(d)) + "]"
		}
		return marksText(p.Candidates[c])
	}))
}

func drawBoxes(out *bytes.Buffer, p *catalog.Position, texts []string) {
	f := frame{side: p.Side(), parts: catalog.Map(p.Cells(), func(c puzzle.Cell) int { return int(p.BoxOf(c)) })}
	f.draw(out, texts)
}

// drawLayout shows what the steps will name, and the other grids do not: the numbers of
// a jigsaw's regions, the cells of any further houses, and the cages with their sums.
func drawLayout(out *bytes.Buffer, p *catalog.Position) {
	if p.Kind().Has(puzzle.Jigsaw) {
		out.WriteString("\nThe regions:\n")
		drawBoxes(out, p, catalog.Map(p.Cells(), func(c puzzle.Cell) string { return strconv.Itoa(int(p.BoxOf(c)) + 1) }))
	}
	for h := range (p.AllHouses &^ p.Boxes &^ p.Lines).All() {
		cells := catalog.Map(p.HouseCells(h), p.CellName)
		if p.HouseShape(h) != puzzle.ExtraShape {
			cells = []string{cells[0], "to", cells[len(cells)-1]}
		}
		wrap(out, "", margin, words.Capital(p.HouseName(h))+" is "+strings.Join(cells, " ")+".")
	}
	if len(p.Cages()) == 0 {
		return
	}
	f, sums := frame{side: p.Side(), parts: make([]int, len(p.Cells()))}, make([]string, len(p.Cells()))
	for i, cage := range p.Cages() {
		// Walls cannot show a cage that overlaps another, or is in pieces.
		if slices.ContainsFunc(cage.Cells, func(c puzzle.Cell) bool { return f.parts[c] != 0 }) || !isWhole(p, cage.Cells) {
			names := strings.Join(catalog.Map(cage.Cells, p.CellName), " ")
			wrap(out, "", margin, words.Capital(p.CageName(cage))+" is "+names+".")
			continue
		}
		for _, c := range cage.Cells {
			f.parts[c] = i + 1
		}
		sums[cage.Cells[0]] = cmp.Or(strings.TrimPrefix(strconv.Itoa(cage.Sum), "0"), "?")
	}
	out.WriteString("\nThe cages:\n")
	f.draw(out, sums)
}

// isWhole reports whether some cells hang together by their edges.
func isWhole(p *catalog.Position, cells []puzzle.Cell) bool {
	reached := []puzzle.Cell{cells[0]}
	for i := 0; i < len(reached); i++ {
		for _, c := range cells {
			down, across := p.Row(c)-p.Row(reached[i]), p.Column(c)-p.Column(reached[i])
			if down*down+across*across == 1 && !slices.Contains(reached, c) {
				reached = append(reached, c)
			}
		}
	}
	return len(reached) == len(cells)
}

// A frame draws a square with walls between its parts.
type frame struct {
	side  int
	parts []int // of each cell
}

// part returns that of a cell, or -1 outside the square.
func (f *frame) part(row, column int) int {
	if min(row, column) < 0 || max(row, column) >= f.side {
		return -1
	}
	return f.parts[row*f.side+column]
}

func (f *frame) wallLeft(row, column int) bool { return f.part(row, column-1) != f.part(row, column) }

func (f *frame) wallAbove(row, column int) bool { return f.part(row-1, column) != f.part(row, column) }

// corner returns the character above and to the left of a cell.
func (f *frame) corner(row, column int) byte {
	upright := f.wallLeft(row, column) || f.wallLeft(row-1, column)
	level := f.wallAbove(row, column) || f.wallAbove(row, column-1)
	return pick(upright, pick(level, '+', '|'), pick(level, '-', ' '))
}

func pick(first bool, one, other byte) byte {
	if first {
		return one
	}
	return other
}

// draw frames the text of each cell, and numbers the rows and columns. Only the lines
// that have a wall somewhere take up room.
func (f *frame) draw(out *bytes.Buffer, texts []string) {
	numbers, widths := make([]string, f.side), make([]int, f.side)
	hasLeft, hasAbove := make([]bool, f.side+1), make([]bool, f.side+1)
	hasLeft[f.side], hasAbove[f.side] = true, true
	for c, text := range texts {
		row, column := c/f.side, c%f.side
		numbers[column] = strconv.Itoa(column + 1)
		widths[column] = max(widths[column], len(text), len(numbers[column]))
		hasLeft[column] = hasLeft[column] || f.wallLeft(row, column)
		hasAbove[row] = hasAbove[row] || f.wallAbove(row, column)
	}
	labelWidth := len(numbers[f.side-1]) + 2
	line := func(label string, cells []string, edge, pad func(column int) byte) {
		text := fmt.Appendf(out.AvailableBuffer(), "%s%-*s", margin, labelWidth, label)
		for i, width := range widths {
			filler := pad(i)
			if hasLeft[i] {
				text = append(text, edge(i), filler)
			}
			text = append(text, cells[i]...)
			for range width - len(cells[i]) + 1 {
				text = append(text, filler)
			}
		}
		out.Write(bytes.TrimRight(append(text, edge(f.side)), " "))
		out.WriteByte('\n')
	}
	blank, none := func(int) byte { return ' ' }, make([]string, f.side)
	out.WriteByte('\n')
	line(" c", numbers, blank, blank)
	for row := range f.side + 1 {
		if hasAbove[row] {
			line("", none, func(i int) byte { return f.corner(row, i) },
				func(i int) byte { return pick(f.wallAbove(row, i), '-', ' ') })
		}
		if row < f.side {
			line("r"+numbers[row], texts[row*f.side:], func(i int) byte { return pick(f.wallLeft(row, i), '|', ' ') }, blank)
		}
	}
}
