package guess

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

// joinRows makes a grid of nine rows, or the fault of the first row that is bad.
func joinRows(rows *[9]*row) notation.Finding {
	var (
		style  = styleOf(rows)
		values [grid.Cells]string
	)
	for i, r := range rows {
		cells := r.cells[min(style.margin, len(r.cells)):]
		if width := style.width(r, cells); width != 9 {
			if f, ok := placeInColumns(rows); ok {
				return f
			}
			return notation.WrongWidth(i, width).At(r.line)
		}
		copy(values[9*i:9*i+9], cells)
	}
	f, bad := notation.ParseValues(&values)
	return f.At(rows[max(bad, 0)/9].line)
}

// A gridStyle is what nine rows have in common. It settles what one row alone
// cannot: whether a space or a missing field is a blank, or a lost cell.
type gridStyle struct {
	margin int // the columns of labels, or of nothing, before the cells
	// marked is set when some blank is a character.
	marked bool
	// sparse is set in a sheet whose blanks are empty fields.
	sparse bool
	// padded is set when some row with givens ends in an empty field, which
	// shows that its exporter does not drop them.
	padded bool
	widest int
}

func styleOf(rows *[9]*row) (style gridStyle) {
	used, unused := 0, MostCells // the columns up to the last filled one, and before the first
	for _, r := range rows {
		style.widest = max(style.widest, len(r.cells))
		style.padded = style.padded || r.sheet && r.hasGiven && r.cells[len(r.cells)-1] == ""
		for i, cell := range r.cells {
			if cell != "" {
				used, unused = max(used, i+1), min(unused, i)
			}
		}
	}
	switch {
	case style.widest > 9 && hasLabels(rows):
		style.margin = 1
	case used > 9 && used-9 <= unused:
		style.margin = used - 9
	}
	style.widest -= style.margin
	for _, r := range rows {
		cells := r.cells[min(style.margin, len(r.cells)):]
		for i, cell := range cells {
			style.marked = style.marked || len(cell) == 1 && strings.ContainsAny(cell, notation.Blanks)
			style.sparse = style.sparse || cell != "" && i > 0 && cells[i-1] == ""
		}
	}
	return style
}

// hasLabels reports whether the first column numbers or letters the rows.
func hasLabels(rows *[9]*row) bool {
	var labels strings.Builder
	for _, r := range rows {
		if len(r.cells) == 0 || r.cells[0] == "" {
			return false
		}
		labels.WriteString(r.cells[0][len(r.cells[0])-1:])
	}
	series := []string{"012345678", "123456789", "ABCDEFGHI", "ABCDEFGHJ"}
	return slices.Contains(series, strings.ToUpper(labels.String()))
}

// width returns how many cells a row counts as having.
func (s gridStyle) width(r *row, cells []string) int {
	filled := len(cells)
	for filled > 0 && cells[filled-1] == "" {
		filled--
	}
	switch {
	case s.marked && slices.Contains(cells, " "):
		return len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == " " }))
	case filled >= 9, s.marked && !s.sparse:
		return filled
	case len(cells) >= 9:
		return 9
	case s.sparse && !s.padded && (r.sheet || len(cells) <= 1):
		return 9 // the exporter drops trailing empty fields
	case s.sparse && r.sheet && len(cells) == s.widest:
		return 9 // the exporter left out columns that are empty in every row
	}
	return len(cells)
}
