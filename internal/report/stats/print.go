package stats

import (
	"fmt"
	"io"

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
				out.Null()
			}
		}
		out.End()
	}
	return out.Flush(w)
}

// writeText lines up the columns, with figures to the right.
func (t table) writeText(w io.Writer) {
	lines := [][]string{t.columns}
	figures := make([]bool, len(t.columns))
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
	fmt.Fprint(w, humanize.Table(lines, func(column int) bool { return figures[column] }))
}
