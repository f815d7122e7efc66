package stats

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/printable"
)

// A table's cells are strings, ints, numbers or nil.
type table struct {
	columns []string
	rows    [][]any
}

// A number is spelt out already: "4.2".
type number string

func (t table) writeRecords(w io.Writer, format records.Format) error {
	out := records.NewEncoder(format, t.columns...)
	out.Header()
	for _, row := range t.rows {
		for _, cell := range row {
			switch cell := cell.(type) {
			case string:
				out.String(cell)
			case int:
				out.Int(cell)
			case number:
				out.Number(string(cell))
			default:
				out.Number(map[records.Format]string{records.JSONL: "null"}[format])
			}
		}
		out.End()
	}
	return out.Flush(w)
}

// writeText lines up the columns, with figures to the right.
func (t table) writeText(w io.Writer) {
	lines := [][]string{t.columns}
	widths, figures := make([]int, len(t.columns)), make([]bool, len(t.columns))
	for _, row := range t.rows {
		line := make([]string, len(row))
		for i, cell := range row {
			switch cell := cell.(type) {
			case string:
				line[i] = printable.String(cell)
			case int:
				line[i], figures[i] = humanize.Count(cell), true
			case number:
				line[i], figures[i] = string(cell), true
			}
		}
		lines = append(lines, line)
	}
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, line := range lines {
		var text strings.Builder
		for i, cell := range line {
			padding := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell))
			if figures[i] {
				cell, padding = padding, cell
			}
			text.WriteString(cell + padding + "  ")
		}
		fmt.Fprintln(w, strings.TrimRight(text.String(), " "))
	}
}
