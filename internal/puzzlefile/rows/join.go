package rows

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/puzzle"
)

// A piece is a grid, or what is wrong with some rows.
type piece struct {
	form.Finding
	line int
}

// join makes a grid of as many rows as its side, or the fault of the first that is bad.
func join(rows []*Row) piece {
	var packed strings.Builder
	for _, r := range rows {
		packed.WriteString(r.plain)
	}
	if f, ok := form.Plain(packed.String()); ok && len(rows) == 9 {
		return piece{Finding: f, line: rows[0].Line}
	}
	side, style := len(rows), styleOf(rows)
	values := make([]string, side*side)
	for i, r := range rows {
		cells := r.Cells[min(style.margin, len(r.Cells)):]
		if width := style.width(r, cells, side); width != side {
			if f, ok := placeInColumns(rows); ok {
				return piece{Finding: f, line: rows[0].Line}
			}
			fault := form.Faulty(form.RowLength, "row %d has %s, %d needed", i+1, humanize.Plural(width, "cell"), side)
			return piece{Finding: fault, line: r.Line}
		}
		copy(values[side*i:][:side], cells)
	}
	f, bad := form.Values(values)
	if height, width := puzzle.BoxSize(side); f.Fault == nil && height != width && rows[0].stack == height {
		f.SetBoxes(height)
	}
	return piece{Finding: f, line: rows[max(bad, 0)/side].Line}
}

// A style is what the rows of a grid have in common. It settles what one row alone
// cannot: whether a missing field is a blank, or a lost cell.
type style struct {
	margin int // the columns of labels, or of nothing, before the cells
	widest int
	// marked is set when some blank is a character, and sparse when some is an empty field.
	marked, sparse bool
	// padded is set when some row with givens ends in an empty field, which shows
	// that its exporter does not drop them.
	padded bool
}

func styleOf(rows []*Row) (s style) {
	used, unused := 0, mostCells // the columns up to the last filled one, and before the first
	labels := ""
	for _, r := range rows {
		s.widest = max(s.widest, len(r.Cells))
		s.padded = s.padded || r.Sheet && r.hasGiven && r.Cells[len(r.Cells)-1] == ""
		for i, cell := range r.Cells {
			if cell != "" {
				used, unused = max(used, i+1), min(unused, i)
			}
		}
		if len(r.Cells) > len(rows) && r.Cells[0] != "" {
			labels += strings.ToUpper(r.Cells[0][len(r.Cells[0])-1:])
		}
	}
	isSeries := func(series string) bool { return len(labels) == len(rows) && strings.HasPrefix(series, labels) }
	switch {
	case slices.ContainsFunc([]string{"0123456789012345", "1234567890123456", "ABCDEFGHIJKLMNOP", "ABCDEFGHJ"}, isSeries):
		s.margin = 1
	case used > len(rows) && used-len(rows) <= unused:
		s.margin = used - len(rows)
	}
	s.widest -= s.margin
	for _, r := range rows {
		cells := r.Cells[min(s.margin, len(r.Cells)):]
		for i, cell := range cells {
			s.marked = s.marked || len(cell) == 1 && form.IsCell(rune(cell[0])) && !form.IsGiven(rune(cell[0]))
			s.sparse = s.sparse || cell != "" && i > 0 && cells[i-1] == ""
		}
	}
	return s
}

// width returns how many cells a row counts as having.
func (s *style) width(r *Row, cells []string, side int) int {
	filled := len(cells)
	for filled > 0 && cells[filled-1] == "" {
		filled--
	}
	switch {
	case filled >= side, s.marked && !s.sparse:
		return filled
	case len(cells) >= side,
		s.sparse && !s.padded && (r.Sheet || len(cells) <= 1), // The exporter drops trailing empty fields,
		s.sparse && r.Sheet && len(cells) == s.widest:         // or the columns that are empty in every row.
		return side
	}
	return len(cells)
}

// placeInColumns reads nine rows whose blanks are spaces, where only its place tells
// which cell a digit is in. The rows must be equally long, and every way to space
// nine cells that has all the digits in its cells must give the same grid.
func placeInColumns(rows []*Row) (f form.Finding, ok bool) {
	const widestPitch, widestGap = 4, 5
	var lines []string
	for _, r := range rows {
		lines = append(lines, r.spaced)
	}
	model := slices.Max(lines)
	for i, r := range rows {
		if len(rows) != 9 || model == "" || len(lines[i]) != len(model) && (len(r.Cells) != 9 || r.spaced != "") {
			return f, false
		}
	}
	if strings.Join(lines, "") == model && (strings.HasPrefix(model, "  ") || strings.HasSuffix(model, "  ")) &&
		strings.Contains(model, "|") {
		return f, false // No other row has blanks, so this one was more likely cut short.
	}
	for pitch := 1; pitch <= widestPitch; pitch++ {
		for gap := range widestGap + 1 {
			for indent := 0; indent+8*pitch+2*gap < len(model); indent++ {
				values := valuesAt(rows, func(c int) int { return indent + c*pitch + c/3*gap })
				if values == nil {
					continue
				}
				other, _ := form.Values(values)
				if ok && other.Puzzle != f.Puzzle {
					return form.Faulty(form.Ambiguous, "cannot tell a margin from an empty column: write the blanks as dots"), true
				}
				f, ok = other, true
			}
		}
	}
	return f, ok
}

// valuesAt returns the characters in some columns, or nil if those miss a digit or
// do not have three in each stack.
func valuesAt(rows []*Row, column func(c int) int) (values []string) {
	for _, r := range rows {
		if r.spaced == "" {
			values = append(values, r.Cells...)
			continue
		}
		hasBars, digits := strings.Contains(r.spaced, "|"), 0
		for c := range 9 {
			cell := r.spaced[column(c):][:1]
			if cell == "|" || hasBars && strings.Count(r.spaced[:column(c)], "|") != c/3 {
				return nil
			}
			values, digits = append(values, cell), digits+form.Count(cell, form.IsGiven)
		}
		if digits != form.Count(r.spaced, form.IsGiven) {
			return nil
		}
	}
	return values
}
