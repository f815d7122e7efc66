package puzzlefile

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/solver/puzzle"
)

// A table is what the names of some columns say about them.
type table struct {
	// row has each column's name and role, and the text of the row at hand.
	row []value
	// puzzles are the columns with a puzzle's name, likeliest first, and others
	// those that may hold one under a name of their own.
	puzzles, others []int
	// cells is how many columns hold a cell each, from firstCell on.
	firstCell, cells int
}

func (r *reader) newTable(names []string) *table {
	t := &table{}
	for i, name := range names {
		if t.cells == 0 {
			t.firstCell, t.cells = i, numberedCells(names[i:])
		}
		column := value{key: name, role: r.roleOf(name)}
		switch {
		case i < t.firstCell+t.cells:
			column.role = cellRole
		case column.role >= puzzleRole:
			t.puzzles = append(t.puzzles, i)
		case column.role <= aboutRole:
			t.others = append(t.others, i)
		}
		t.row = append(t.row, column)
	}
	slices.SortStableFunc(t.puzzles, func(a, b int) int { return int(t.row[b].role - t.row[a].role) })
	return t
}

// numberedCells returns how many of the first names count the cells of a grid, from 0
// or from 1: straight through as in "cell_80", or by row and column as in "r9c9" or "I9".
func numberedCells(names []string) int {
	number := func(i int) int {
		name := form.Fold(form.CellText(names[i]))
		if len(name) == 2 && name[0] >= 'a' && !strings.HasPrefix(form.Fold(names[9]), form.Fold(names[0] + " ")[:1]) {
			return 10*int(name[0]-'a'+1) + int(name[1]-'0')
		}
		n, err := strconv.Atoi(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !form.IsDigit(r) }), ""))
		if err != nil || strings.HasPrefix(name, "unnamed") {
			return -1
		}
		return n
	}
	for _, side := range [...]int{16, 12, 9, 8, 6, 4} {
		cells := side * side
		if len(names) < cells || form.Fold(names[0]) == "" || !slices.Contains([]int{0, 1, 11}, number(0)) {
			continue
		}
		c, perRow := 0, number(side)-number(0)
		for c < len(names) && (perRow == side || perRow == 10) && number(c) == number(0)+c/side*perRow+c%side {
			c++
		}
		if c == cells || c == 2*cells && side == 9 { // The solution may count on.
			return cells
		}
	}
	return 0
}

func (t *table) namesPuzzle() bool { return t.cells > 0 || len(t.puzzles) > 0 }

func (t *table) has(wanted role) bool {
	return slices.ContainsFunc(t.row, func(column value) bool { return column.role == wanted })
}

// findPuzzle returns the column in which a row has something like a puzzle, or -1.
// The first row to have one settles the column.
func (r *reader) findPuzzle(t *table, fields []string, f *form.Finding) int {
	if t.cells > 0 {
		*f = form.Faulty(form.Length, "%d fields found, and the header has %d", len(fields), len(t.row))
		if len(fields) == len(t.row) {
			values := slices.Clone(fields[t.firstCell:][:t.cells])
			for c := range values {
				values[c] = form.CellText(form.Normalize(values[c]))
			}
			*f, _ = form.Values(values)
		}
		return t.firstCell
	}
	for i, column := range t.puzzles {
		if column < len(fields) && r.field(fields[column], f) {
			t.puzzles, t.others = t.puzzles[i:i+1], nil
			return column
		}
	}
	var found []int
	var names []string
	for _, column := range t.others {
		var other form.Finding
		if column < len(fields) && r.field(fields[column], &other) && !other.IsFull() &&
			(other.Fault == nil || other.Fault.Cause == form.UnsupportedRule) {
			*f, found, names = other, append(found, column), append(names, t.row[column].key)
		}
	}
	switch len(found) {
	case 0:
		return -1
	case 1:
		t.puzzles, t.others = found, nil
	default:
		*f = form.Faulty(form.Ambiguous, "several columns hold puzzles (%s): name one of them puzzle",
			strings.Join(names, ", "))
	}
	return found[0]
}

// addRow takes a row whose puzzle has been read from a column.
func (r *reader) addRow(t *table, fields []string, column int, record *Record) {
	switch {
	case record.Fault != nil && record.Fault.Cause == form.Ambiguous && t.others != nil:
		r.abandon(record.Line, record.Fault)
	case r.Answers != "" && !t.has(answerRole):
		r.fault(0, t.noColumn(r.Answers))
		r.stopped = true
	default:
		for i := range t.row {
			t.row[i].text = ""
			if i < len(fields) {
				t.row[i].text = fields[i]
			}
		}
		r.complete(record, t.row, column, nil)
		r.add(record)
	}
}

func (t *table) noColumn(wanted string) *Fault {
	var names []string
	for _, column := range t.row {
		names = append(names, column.key)
	}
	return form.Faultf(form.NoPuzzles, "no column is named %s: the columns are %s", wanted, strings.Join(names, ", "))
}

// Readers read the formats that take a database library, Parquet and SQLite.
type Readers map[Format]TableReader

// A TableReader reads the table in the file at path. It calls choose once, with
// the names of the columns. Then it yields the text of the chosen columns for
// each row, in the chosen order, in a slice that it may reuse. An error comes
// last.
type TableReader func(ctx context.Context, path string, choose Chooser) iter.Seq2[[]string, error]

// A Chooser returns the indexes of the columns that it wants.
type Chooser = func(names []string) ([]int, error)

// readTable reads a Parquet or SQLite file. Its error calls the file by its name,
// and not by that of a temporary copy.
func (r *reader) readTable(c *content) error {
	read := r.Readers[c.format]
	if read == nil {
		return form.Faultf(form.Unreadable, "a %v file cannot be read here", c.format)
	}
	if c.format == SQLite && r.kinds == nil {
		r.kinds = puzzle.Kind.IsClassic
	}
	var t *table
	choose := func(names []string) (indexes []int, _ error) { //nolint:unparam // It is a Chooser.
		// In our own files the puzzle has its rules, and one column is read much faster than all.
		isOurs := slices.Contains(names, "puzzle") && slices.Contains(names, "rater_version")
		var kept []string
		for i, name := range names {
			if name == "puzzle" || !isOurs || r.keepsColumns() {
				indexes, kept = append(indexes, i), append(kept, name)
			}
		}
		t = r.newTable(kept)
		return indexes, nil
	}
	return c.asFile(func(path string) error {
		row := 0
		for fields, err := range read(r.ctx, path, choose) {
			if err != nil {
				return errors.New(strings.ReplaceAll(strings.TrimPrefix(err.Error(), path+": "), path, r.file))
			}
			row++
			record := Record{Place: Place{Line: row}}
			column := r.findPuzzle(t, fields, &record.Finding)
			if column < 0 && !t.namesPuzzle() {
				return t.noColumn("puzzle")
			}
			if column < 0 {
				column = t.puzzles[0]
				record.Finding = r.mustField(fields[column])
			}
			record.Short = false // No line is cut short in these formats.
			r.addRow(t, fields, column, &record)
			if !r.going() {
				break
			}
		}
		return nil
	})
}
