package puzzlefile

import (
	"fmt"
	"strings"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// maxRecordLines bounds a record whose quoted fields hold line ends.
const maxRecordLines = 1000

const dittoAdvice = `if its " is a ditto mark, remove it or write """"`

// A table is the header of a CSV or TSV file. A title can look like one, so it
// is confirmed only by a puzzle in its column, or by a solution column.
type table struct {
	layout
	separator byte
	confirmed bool
	// doubted are the first lines under an unconfirmed header that had its
	// width but no puzzle.
	doubted []notation.Finding

	// open is the lines of a record whose quotes are not yet closed.
	open      []textLine
	openBytes int
}

func (t *table) isOpen() bool { return t != nil && len(t.open) > 0 }

// joinOpen returns the open record as one line.
func (t *table) joinOpen() textLine {
	var text, exact []string
	for _, line := range t.open {
		text, exact = append(text, line.text), append(exact, line.exact)
	}
	return textLine{number: t.open[0].number, text: strings.Join(text, "\n"), exact: strings.Join(exact, "\n")}
}

// parseHeader returns the table that a line without puzzles heads, or nil.
func parseHeader(line string) *table {
	for _, separator := range []byte("\t;,|") {
		if strings.IndexByte(line, separator) < 0 {
			continue
		}
		names, _ := notation.SplitFields(line, separator)
		if l := newLayout(names); l.hasPuzzle() {
			return &table{layout: l, separator: separator, confirmed: l.spread || len(l.solutions) > 0}
		}
	}
	return nil
}

// mayNumberCells is a quick test for a header with a column for each cell, which
// would otherwise pass for a damaged puzzle.
func mayNumberCells(line string) bool {
	const shortest = 2*grid.Cells + 60
	return len(line) >= shortest && strings.Contains(line, "8") &&
		strings.Count(line, string(guess.LikelySeparator(line))) >= grid.Cells-1
}

// readHeader reports whether a line starts a table.
func (t *textReader) readHeader(line textLine) bool {
	if t.format != Auto && t.format != CSV {
		return false
	}
	header := parseHeader(line.text)
	if header == nil {
		return false
	}
	header.names = header.exactFields(line, header.names)
	t.guess.Settle()
	t.guess.SetInList(false)
	t.table, t.underHeader = header, true
	return true
}

// exactFields splits a record as it was written, if that is known and gives as
// many fields as its normal form did.
func (t *table) exactFields(record textLine, normal []string) []string {
	if record.exact != record.text {
		if exact, _ := notation.SplitFields(record.exact, t.separator); len(exact) == len(normal) {
			return exact
		}
	}
	return normal
}

// readRecord reports whether a line belongs to the table.
func (t *textReader) readRecord(line textLine) bool {
	if t.table == nil || line.text == "" {
		return false
	}
	fields, closed := notation.SplitFields(line.text, t.table.separator)
	if !closed {
		t.table.open, t.table.openBytes = []textLine{line}, len(line.text)
		return true
	}
	return t.readFields(line, fields)
}

// continueRecord reports whether a line belongs to an open record. A line that
// is a record by itself does not, so that a stray quote swallows no puzzles.
func (t *textReader) continueRecord(line textLine) bool {
	table := t.table
	if !table.isOpen() {
		return false
	}
	fields, _ := notation.SplitFields(line.text, table.separator)
	_, _, isRecord := table.puzzleIn(fields)
	quote := notation.IndexClosingQuote(line.text)
	closes := quote >= 0 && (quote == len(line.text)-1 || line.text[quote+1] == table.separator)
	if isRecord && !closes || len(table.open) == maxRecordLines || table.openBytes+len(line.text) > MaxLine {
		t.endRecord()
		return false
	}
	table.open = append(table.open, line)
	table.openBytes += len(line.text) + 1
	if quote >= 0 {
		if _, closed := notation.SplitFields(table.joinOpen().text, table.separator); closed {
			t.endRecord()
		}
	}
	return true
}

// endRecord reads the open record, if there is one, as it stands.
func (t *textReader) endRecord() {
	table := t.table
	if !table.isOpen() {
		return
	}
	record := table.joinOpen()
	table.open = nil
	fields, closed := notation.SplitFields(record.text, table.separator)
	if _, _, hasPuzzle := table.puzzleIn(fields); hasPuzzle || closed {
		if t.readFields(record, fields) && closed {
			return
		}
	}
	t.guess.Settle()
	t.out.Fault(record.number,
		notation.Faultf(notation.Syntax, "a quoted field is not closed where its record should end; %s", dittoAdvice))
}

func (t *textReader) readFields(record textLine, fields []string) bool {
	table := t.table
	if table.spread && strings.TrimSpace(strings.Join(fields, "")) == "" {
		return true // an empty row of the sheet, and no empty puzzle
	}
	column, f, ok := table.puzzleIn(fields)
	if (!ok || f.Fault != nil) && strings.EqualFold(strings.Trim(fields[0], " :"), "total") {
		return true
	}
	if !ok {
		return t.readFieldsWithoutPuzzle(record, fields)
	}
	t.guess.ContinueList()
	for i := range table.doubted {
		t.out.Add(&table.doubted[i])
	}
	if len(table.puzzles) > 1 {
		table.puzzles = []int{column}
	}
	table.confirmed, table.doubted = true, nil
	for _, column := range table.solutions {
		if column < len(fields) {
			if solution, ok := guess.FindField(fields[column]); ok {
				f.CheckSolution(&solution)
			}
		}
	}
	f.Line, f.StandsAlone = record.number, len(fields) > 1
	if strings.Contains(record.text, "\n") {
		f.Warning = swallowedPuzzles(fields, &f.Grid)
	}
	if t.options.KeepColumns {
		f.Columns = table.otherColumns(table.exactFields(record, fields), column)
	}
	t.out.Add(&f)
	return true
}

// swallowedPuzzles returns a warning if the fields that run over several lines
// hold other puzzles than the record's own. Two ditto marks in a column of notes
// make such a field.
func swallowedPuzzles(fields []string, own *grid.Grid) string {
	swallowed := 0
	for _, field := range fields {
		if !strings.Contains(field, "\n") {
			continue
		}
		for line := range strings.SplitSeq(field, "\n") {
			if f, ok := guess.FindField(line); ok && f.IsPuzzle() && f.Grid != *own {
				swallowed++
			}
		}
	}
	if swallowed == 0 {
		return ""
	}
	return swallowWarning(swallowed)
}

func swallowWarning(puzzles int) string {
	return fmt.Sprintf("warning: a quoted field runs over several lines and swallows %s, not read; %s",
		humanize.Plural(puzzles, "puzzle"), dittoAdvice)
}

func (t *textReader) readFieldsWithoutPuzzle(record textLine, fields []string) bool {
	table := t.table
	hasWidth := len(fields) == len(table.names)
	if len(fields) == 1 || parseHeader(record.text) != nil || guess.LeavesTable(record.text, table.confirmed, hasWidth) {
		return false
	}
	var f notation.Finding
	switch {
	case table.spread:
		f = table.spreadPuzzle(fields)
	case table.puzzles[0] < len(fields) && strings.TrimSpace(fields[table.puzzles[0]]) != "":
		f = guess.ParseField(fields[table.puzzles[0]])
	default:
		f = notation.Faulty(notation.Length, "the puzzle column is empty: 0 cells found, 81 needed")
	}
	f.Line = record.number
	switch {
	case table.confirmed:
		t.guess.Settle()
		t.out.Add(&f)
	case hasWidth && len(table.doubted) < guess.MostDoubted:
		table.doubted = append(table.doubted, f)
	}
	return table.confirmed
}
