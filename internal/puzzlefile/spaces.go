package puzzlefile

import (
	"slices"
	"strings"

	"example.com/ninefold/solver/grid"
)

// This file reads blanks that are spaces, where only its place tells which cell
// a digit is in. So nothing here is trimmed, and a doubt is a fault.

func isGivenOrSpace(r rune) bool { return r == ' ' || isGiven(r) }

// parseSpaceBlanks reads a field that starts with a puzzle whose blanks are
// spaces. A row of a bare pencil-mark grid is made of the same characters.
func parseSpaceBlanks(field string) (finding, bool) {
	const shortest = 40
	head := field[:min(len(field), grid.Cells)]
	if len(head) < shortest || !strings.Contains(head, " ") {
		return finding{}, false
	}
	givens, others := count(head, isGiven), len(head)-count(head, isGivenOrSpace)
	whole := len(head) == grid.Cells && (len(field) == grid.Cells || field[grid.Cells] == ' ')
	switch {
	case others == 1 && len(field) == grid.Cells && givens >= grid.FewestClues && !strings.ContainsAny(head, blanks):
		return parseCells(head, isGivenOrSpace), true
	case others > 0, givens == 0:
		return finding{}, false
	case whole:
		f := parseCells(head, isGivenOrSpace)
		if isRowOfMarks(field) {
			return f, givens >= grid.FewestClues && len(field) == grid.Cells && f.grid.Check() == nil && !isSoundRowOfMarks(field)
		}
		return f, givens >= grid.FewestClues || len(field) == grid.Cells
	case givens < grid.FewestClues || isRowOfMarks(field) || !every(field, isGivenOrSpace) || slices.ContainsFunc(strings.Fields(field), resemblesPuzzle):
		return finding{}, false
	case len(field) < grid.Cells:
		return faulty(Length, "%d cells found, 81 needed; with spaces for blanks, a line must not be trimmed", len(field)), true
	}
	return faulty(Length, "%d cells found, 81 needed", len(field)), true
}

// isSoundRowOfMarks reports whether every digit has a place in a row of marks,
// and no solved cell's digit has another.
func isSoundRowOfMarks(text string) bool {
	for group := range strings.FieldsSeq(text) {
		if len(group) == 1 && strings.Count(text, group) > 1 {
			return false
		}
	}
	return every("123456789", oneOf(text))
}

// isRowOfMarks allows for a group or two too many or too few.
func isRowOfMarks(text string) bool {
	groups := strings.Fields(text)
	for _, group := range groups {
		if !isMarks(group) || len(groups) != 9 && !slices.IsSorted([]byte(group)) {
			return false
		}
	}
	return 7 <= len(groups) && len(groups) <= 11
}

// placeSpaceBlanks reads a row without bars whose blanks are spaces, or returns
// nil. Only its exact width tells where the cells are.
func placeSpaceBlanks(line string) []string {
	if !every(line, isGivenOrSpace) || count(line, isGiven) >= 9 {
		return nil
	}
	switch len(line) {
	case 9:
		return placeCells(line, 0, 1, 9)
	case 17, 18:
		if cells := placeCells(line, 0, 2, 9); cells != nil {
			return cells
		}
		return placeCells(line, len(line)-17, 2, 9)
	}
	return nil
}

// placeCells returns n characters of text, a pitch apart, or nil if anything
// else in it is not a space.
func placeCells(text string, first, pitch, n int) []string {
	cells := make([]string, n)
	for i := range cells {
		cells[i] = text[first+i*pitch:][:1]
	}
	if count(text, isGiven) != count(strings.Join(cells, ""), isGiven) {
		return nil
	}
	return cells
}

// placeInStacks reads three stacks whose blanks are spaces, or returns nil. The
// middle one gives the layout, since an unframed row may have lost its margins.
func placeInStacks(stacks []string) (cells []string) {
	width := len(stacks[1])
	left, right := strings.TrimLeft(stacks[0], " "), strings.TrimRight(stacks[2], " ")
	if width < 3 || width > 11 || len(left) > width || len(right) > width || !every(left+stacks[1]+right, isGivenOrSpace) {
		return nil
	}
	text := []string{strings.Repeat(" ", width-len(left)) + left, stacks[1], right + strings.Repeat(" ", width-len(right))}
	for _, pitch := range [...]int{(width + 1) / 3, width / 3} {
		margins := width - 1 - 2*pitch
		for _, first := range [...]int{margins / 2, margins - margins/2} {
			cells = nil
			for _, stack := range text {
				cells = append(cells, placeCells(stack, first, pitch, 3)...)
			}
			if len(cells) == 9 {
				return cells
			}
		}
	}
	return nil
}

// placeInColumns reads nine equally long rows of digits and spaces, which may be
// indented or padded, if some layout has all the digits in its cells.
func placeInColumns(rows *[9]*row) (f finding, ok bool) {
	width := len(rows[0].spaced)
	if width == 0 || slices.ContainsFunc(rows[:], func(r *row) bool { return len(r.spaced) != width }) {
		return f, false
	}
	for _, layout := range [...]string{"#########", "### ### ###", "# # # # # # # # #", "# # #  # # #  # # #", "# # #   # # #   # # #"} {
		for indent := 0; indent+len(layout) <= width; indent++ {
			if g, fits := fitLayout(rows, strings.Repeat(" ", indent)+layout); fits {
				if ok && g != f.grid {
					f.fault = faultf(Ambiguous, "cannot tell a margin from an empty column: write the blanks as dots")
					return f, true
				}
				f, ok = finding{line: rows[0].line, grid: g}, true
			}
		}
	}
	return f, ok
}

// fitLayout takes a layout with a # for each cell.
func fitLayout(rows *[9]*row, layout string) (g grid.Grid, fits bool) {
	c := 0
	for _, r := range rows {
		for i, char := range r.spaced {
			if i < len(layout) && layout[i] == '#' {
				g[c] = digitOf(char)
				c++
			} else if char != ' ' {
				return g, false
			}
		}
	}
	return g, true
}
