package guess

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

// This file reads blanks that are spaces, where only its place tells which cell
// a digit is in. So nothing here is trimmed, and a doubt is a fault.

func isGivenOrSpace(r rune) bool { return r == ' ' || notation.IsGiven(r) }

// parseSpaceBlanks reads a field that starts with a puzzle whose blanks are
// spaces. A row of a bare pencil-mark grid is made of the same characters.
func parseSpaceBlanks(field string) (notation.Finding, bool) {
	const shortest = 40
	head := field[:min(len(field), grid.Cells)]
	if len(head) < shortest || !strings.Contains(head, " ") {
		return notation.Finding{}, false
	}
	givens, others := notation.Count(head, notation.IsGiven), len(head)-notation.Count(head, isGivenOrSpace)
	whole := len(head) == grid.Cells && (len(field) == grid.Cells || field[grid.Cells] == ' ')
	isExact, hasClues := len(field) == grid.Cells, givens >= grid.FewestClues
	switch {
	case others == 1 && isExact && hasClues && !strings.ContainsAny(head, notation.Blanks):
		return notation.ParseCells(head, isGivenOrSpace), true
	case others > 0, givens == 0:
		return notation.Finding{}, false
	case whole:
		f := notation.ParseCells(head, isGivenOrSpace)
		if isRowOfMarks(field) {
			return f, hasClues && isExact && f.Grid.Check() == nil && !isSoundRowOfMarks(field)
		}
		return f, hasClues || isExact
	case !hasClues, isRowOfMarks(field), !notation.Every(field, isGivenOrSpace),
		slices.ContainsFunc(strings.Fields(field), ResemblesPuzzle):
		return notation.Finding{}, false
	case len(field) < grid.Cells:
		return notation.Faulty(notation.Length,
			"%d cells found, 81 needed; with spaces for blanks, a line must not be trimmed", len(field)), true
	}
	return notation.WrongLength(len(field)), true
}

// isSoundRowOfMarks reports whether every digit has a place in a row of marks,
// and no solved cell's digit has another.
func isSoundRowOfMarks(text string) bool {
	for group := range strings.FieldsSeq(text) {
		if len(group) == 1 && strings.Count(text, group) > 1 {
			return false
		}
	}
	return notation.Every("123456789", notation.OneOf(text))
}

// isRowOfMarks allows for a group or two too many or too few.
func isRowOfMarks(text string) bool {
	groups := strings.Fields(text)
	for _, group := range groups {
		if !notation.IsMarks(group) || len(groups) != 9 && !slices.IsSorted([]byte(group)) {
			return false
		}
	}
	return 7 <= len(groups) && len(groups) <= 11
}

// placeSpaceBlanks reads a row without bars whose blanks are spaces, or returns
// nil. Only its exact width tells where the cells are.
func placeSpaceBlanks(line string) []string {
	if !notation.Every(line, isGivenOrSpace) || notation.Count(line, notation.IsGiven) >= 9 {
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
	if notation.Count(text, notation.IsGiven) != notation.Count(strings.Join(cells, ""), notation.IsGiven) {
		return nil
	}
	return cells
}

// placeInStacks reads three stacks whose blanks are spaces, or returns nil. The
// middle one gives the layout, since an unframed row may have lost its margins.
func placeInStacks(stacks []string) (cells []string) {
	const widestStack = 11
	width := len(stacks[1])
	left, right := strings.TrimLeft(stacks[0], " "), strings.TrimRight(stacks[2], " ")
	if width < 3 || width > widestStack || len(left) > width || len(right) > width ||
		!notation.Every(left+stacks[1]+right, isGivenOrSpace) {
		return nil
	}
	left = strings.Repeat(" ", width-len(left)) + left
	right += strings.Repeat(" ", width-len(right))
	for _, pitch := range [...]int{(width + 1) / 3, width / 3} {
		margins := width - 1 - 2*pitch
		for _, first := range [...]int{margins / 2, margins - margins/2} {
			cells = nil
			for _, stack := range [...]string{left, stacks[1], right} {
				cells = append(cells, placeCells(stack, first, pitch, 3)...)
			}
			if len(cells) == 9 {
				return cells
			}
		}
	}
	return nil
}

// rowLayouts are the ways to space a row, with a # for each cell.
var rowLayouts = [...]string{
	"#########",
	"### ### ###",
	"# # # # # # # # #",
	"# # #  # # #  # # #",
	"# # #   # # #   # # #",
}

// placeInColumns reads nine equally long rows of digits and spaces, which may be
// indented or padded, if some layout has all the digits in its cells.
func placeInColumns(rows *[9]*row) (f notation.Finding, ok bool) {
	width := len(rows[0].spaced)
	if width == 0 || slices.ContainsFunc(rows[:], func(r *row) bool { return len(r.spaced) != width }) {
		return f, false
	}
	for _, layout := range rowLayouts {
		for indent := 0; indent+len(layout) <= width; indent++ {
			if g, fits := fitLayout(rows, strings.Repeat(" ", indent)+layout); fits {
				if ok && g != f.Grid {
					f.Fault = notation.Faultf(notation.Ambiguous,
						"cannot tell a margin from an empty column: write the blanks as dots")
					return f, true
				}
				f, ok = notation.Finding{Line: rows[0].line, Grid: g}, true
			}
		}
	}
	return f, ok
}

// fitLayout reads the rows by a layout, if no digit stands outside its cells.
func fitLayout(rows *[9]*row, layout string) (g grid.Grid, fits bool) {
	c := 0
	for _, r := range rows {
		for i, char := range r.spaced {
			if i < len(layout) && layout[i] == '#' {
				g[c] = notation.DigitOf(char)
				c++
			} else if char != ' ' {
				return g, false
			}
		}
	}
	return g, true
}
