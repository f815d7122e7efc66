package puzzlefile

import (
	"slices"
	"strings"
)

// maxRecordLines bounds a record whose quoted fields hold line ends.
const maxRecordLines = 1000

// puzzleRank orders the names of a column or key that holds the puzzle: the
// lower the likelier. It is -1 for any other name.
func puzzleRank(name string) int {
	return slices.Index([]string{"puzzle", "quizzes", "quiz", "question", "puzzles", "questions", "problem", "sudoku", "grid", "board"}, name)
}

func namesSolution(name string) bool {
	return slices.Contains([]string{"solution", "solutions", "answer", "answers", "solved"}, name)
}

// A table is the header of a CSV or TSV file. A title can look like one, so it
// is confirmed only by a puzzle in its column, or by a solution column.
type table struct {
	separator byte
	width     int
	names     []string // as the file writes them
	puzzles   []int    // the columns that may hold the puzzle, likeliest first
	solutions []int
	confirmed bool
	// doubted are the first lines under an unconfirmed header that had its
	// width but no puzzle.
	doubted []finding

	// open is the lines of a record whose quotes are not yet closed.
	open      []string
	openExact []string // the same lines before [normalize]
	openLine  int
	openBytes int
}

func (t *table) isOpen() bool { return t != nil && len(t.open) > 0 }

// likelySeparator returns the commonest separator of fields on a line, or 0. A
// comma beside as many semicolons is a decimal comma.
func likelySeparator(line string) (separator byte) {
	most := 0
	for _, c := range [...]string{"\t", ";", ","} {
		if n := strings.Count(line, c); n > most+most/8 {
			separator, most = c[0], n
		}
	}
	return separator
}

// splitFields splits a record as RFC 4180 has it, except that a quote inside a
// field is text. Unlike [encoding/csv] it can be asked about a single line:
// closed is false when the last field's quote is still open.
func splitFields(record string, separator byte) (fields []string, closed bool) {
	fields = make([]string, 0, strings.Count(record, string(separator))+1)
	for {
		var quoted string
		if inside, ok := strings.CutPrefix(strings.TrimLeft(record, " "), `"`); ok {
			end := indexClosingQuote(inside)
			if end < 0 {
				return append(fields, inside), false
			}
			quoted, record = strings.ReplaceAll(inside[:end], `""`, `"`), strings.TrimLeft(inside[end+1:], " ")
		}
		end := strings.IndexByte(record, separator)
		if end < 0 {
			return append(fields, quoted+record), true
		}
		fields, record = append(fields, quoted+record[:end]), record[end+1:]
	}
}

func indexClosingQuote(text string) int {
	for at := 0; ; at += 2 {
		i := strings.IndexByte(text[at:], '"')
		if i < 0 {
			return -1
		}
		if at += i; !strings.HasPrefix(text[at:], `""`) {
			return at
		}
	}
}

// parseHeader returns the table that a line without puzzles heads, or nil.
func parseHeader(line string) *table {
	for _, separator := range []byte("\t;,|") {
		if strings.IndexByte(line, separator) < 0 {
			continue
		}
		names, _ := splitFields(strings.ToLower(line), separator)
		header := &table{separator: separator, width: len(names)}
		for i := range names {
			if names[i] = strings.TrimSpace(names[i]); puzzleRank(names[i]) >= 0 {
				header.puzzles = append(header.puzzles, i)
			} else if namesSolution(names[i]) {
				header.solutions = append(header.solutions, i)
			}
		}
		if len(header.puzzles) > 0 {
			slices.SortStableFunc(header.puzzles, func(a, b int) int { return puzzleRank(names[a]) - puzzleRank(names[b]) })
			header.confirmed = len(header.solutions) > 0
			return header
		}
	}
	return nil
}

// puzzleIn returns the column in which a record has something like a puzzle.
func (t *table) puzzleIn(fields []string) (column int, f finding, ok bool) {
	for _, column := range t.puzzles {
		if column < len(fields) {
			if f, ok := findField(fields[column]); ok {
				return column, f, true
			}
		}
	}
	return 0, finding{}, false
}

func (t *textReader) readHeader(line string) bool {
	if t.format != Auto && t.format != CSV {
		return false
	}
	header := parseHeader(line)
	if header != nil {
		t.stack.settle()
		header.names = t.exactFields(t.exact, header, nil)
		t.table, t.listing = header, false
	}
	return header != nil
}

// readRecord reports whether a line belongs to the table.
func (t *textReader) readRecord(number int, line string) bool {
	if t.table == nil {
		return false
	}
	fields, closed := splitFields(line, t.table.separator)
	if !closed {
		t.table.open, t.table.openLine, t.table.openBytes = []string{line}, number, len(line)
		t.table.openExact = []string{t.exact}
		return true
	}
	return t.readFields(number, line, t.exact, fields)
}

// continueRecord reports whether a line belongs to an open record. A line that
// is a record by itself does not, so that a stray quote swallows no puzzles.
func (t *textReader) continueRecord(line string) bool {
	if !t.table.isOpen() {
		return false
	}
	table := t.table
	fields, _ := splitFields(line, table.separator)
	_, _, isRecord := table.puzzleIn(fields)
	quote := indexClosingQuote(line)
	closes := quote >= 0 && (quote == len(line)-1 || line[quote+1] == table.separator)
	if isRecord && !closes || len(table.open) == maxRecordLines || table.openBytes+len(line) > MaxLine {
		t.endRecord()
		return false
	}
	table.open, table.openBytes = append(table.open, line), table.openBytes+len(line)+1
	table.openExact = append(table.openExact, t.exact)
	if quote >= 0 {
		if _, closed := splitFields(strings.Join(table.open, "\n"), table.separator); closed {
			t.endRecord()
		}
	}
	return true
}

// endRecord reads the open record, if there is one, as it stands.
func (t *textReader) endRecord() {
	if !t.table.isOpen() {
		return
	}
	table := t.table
	record := strings.Join(table.open, "\n")
	table.open = nil
	fields, closed := splitFields(record, table.separator)
	if _, _, hasPuzzle := table.puzzleIn(fields); hasPuzzle || closed {
		if t.readFields(table.openLine, record, strings.Join(table.openExact, "\n"), fields) && closed {
			return
		}
	}
	t.stack.settle()
	t.fault(table.openLine, faultf(Syntax, "a quoted field is not closed where its record should end"))
}

func (t *textReader) readFields(number int, line, exact string, fields []string) bool {
	table := t.table
	column, f, ok := table.puzzleIn(fields)
	if (!ok || f.fault != nil) && strings.EqualFold(strings.Trim(fields[0], " :"), "total") {
		return true
	}
	if !ok {
		return t.readFieldsWithoutPuzzle(number, line, fields)
	}
	t.continueList()
	for i := range table.doubted {
		t.deliver(&table.doubted[i])
	}
	if len(table.puzzles) > 1 {
		table.puzzles = []int{column}
	}
	table.confirmed, table.doubted = true, nil
	for _, column := range table.solutions {
		if column < len(fields) {
			if solution, ok := findField(fields[column]); ok {
				f.checkSolution(&solution)
			}
		}
	}
	f.line, f.standsAlone = number, len(fields) > 1
	if t.options.KeepColumns {
		f.columns = otherColumns(table.names, t.exactFields(exact, table, fields), column)
	}
	t.deliver(&f)
	return true
}

// exactFields splits a record as it was written, where that gives as many
// fields as its normalised form did.
func (t *textReader) exactFields(exact string, table *table, normalized []string) []string {
	fields, _ := splitFields(exact, table.separator)
	if normalized != nil && len(fields) != len(normalized) {
		return normalized
	}
	return fields
}

// otherColumns returns the named fields of a row but its puzzle and solution.
func otherColumns(names, fields []string, puzzle int) (columns []Column) {
	for i, value := range fields[:min(len(fields), len(names))] {
		name := strings.TrimSpace(names[i])
		if i != puzzle && name != "" && !namesSolution(strings.ToLower(name)) {
			columns = append(columns, Column{Name: name, Value: value})
		}
	}
	return columns
}

func (t *textReader) readFieldsWithoutPuzzle(number int, line string, fields []string) bool {
	table := t.table
	if len(fields) == 1 || parseHeader(line) != nil {
		return false
	}
	// A record of another width may have its puzzle in another column.
	found, _ := findPuzzles(line, lineOptions{})
	if len(found) > 0 && (!table.confirmed || len(fields) != table.width && found[0].isPuzzle()) {
		return false
	}
	if r := parseRow(line); r.kind != notARow && (!table.confirmed || r.kind != cellRow || r.isWhole() || !r.hasGiven) {
		return false
	}
	if len(found) == 0 && isCaption(strings.TrimSpace(line)) && len(fields) != table.width {
		return false
	}
	f := faulty(Length, "the puzzle column is empty: 0 cells found, 81 needed")
	if column := table.puzzles[0]; column < len(fields) && strings.TrimSpace(fields[column]) != "" {
		f = parseField(fields[column])
	}
	f.line = number
	switch {
	case table.confirmed:
		t.stack.settle()
		t.deliver(&f)
	case len(fields) == table.width && len(table.doubted) < mostDoubted:
		table.doubted = append(table.doubted, f)
	}
	return table.confirmed
}
