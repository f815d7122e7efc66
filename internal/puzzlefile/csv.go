package puzzlefile

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/humanize"
)

// A header is the first line of a CSV or TSV table. A title can look like one, so it
// is confirmed only by a puzzle in a column, or by a column of solutions.
type header struct {
	*table
	separator string
	// spaced is set if a space follows each separator.
	spaced    bool
	confirmed bool
	// doubted are the faults of the first records, while the header is not confirmed.
	doubted []Record
	fields  []string // of the last record

	// One decoder serves all records, since making it costs more than a record does.
	decoder *csv.Reader
	decoded *bufio.Reader
}

// readCellHeader knows a header with a column for each cell, which would otherwise pass
// for a row or a damaged puzzle.
func (t *textReader) readCellHeader(l *line) bool {
	const fewestCells = 16
	separator := form.Separator(l.text)
	if separator == "" || strings.Count(l.text, separator) < fewestCells-1 {
		return false
	}
	return t.newTable(strings.Split(l.text, separator)).cells > 0 && t.readHeader(l)
}

// readHeader reports whether a line starts a table that names its puzzle. Any other
// line of names does so only if the next has a puzzle.
func (t *textReader) readHeader(l *line) bool {
	const mostWords = 3
	line := strings.TrimLeft(l.raw, "> ")
	var unnamed *header
	for _, separator := range [...]string{"\t", ";", ",", "|"} {
		if !strings.Contains(line, separator) {
			continue
		}
		h := &header{separator: separator}
		separators := strings.Count(strings.TrimRight(line, separator), separator)
		h.spaced = separator != "\t" && strings.Count(line, separator+" ") >= separators
		names := h.splitLine(strings.TrimPrefix(line, "\ufeff"))
		h.table = t.newTable(names)
		if h.cells == 16 && !t.hasSmallRow(h, l) {
			return false
		}
		if h.namesPuzzle() {
			h.confirmed = h.cells > 0 || h.has(solutionRole) || h.has(answerRole) && len(names) == 2
			t.queue.Settle()
			t.header, t.inList = h, false
			return true
		}
		isProse := func(name string) bool { return len(strings.Fields(name)) > mostWords }
		if unnamed == nil && !slices.ContainsFunc(names, isProse) {
			unnamed = h
		}
	}
	if t.header == nil {
		t.header = unnamed
	}
	return false
}

// hasSmallRow reports whether the next line is a 4x4 puzzle under a header of 16 numbers,
// which a sheet of one 16x16 puzzle may have too.
func (t *textReader) hasSmallRow(h *header, l *line) bool {
	const fewestClues = 4
	var f form.Finding
	line, _ := t.in.lineAt(l.size, t.limit)
	t.findPuzzle(h.table, h.splitLine(string(line)), &f)
	return f.Fault == nil && f.Puzzle.Clues() >= fewestClues
}

// splitLine splits one line, in which a quote that breaks the rules is text.
func (h *header) splitLine(line string) []string {
	for _, lazy := range [...]bool{false, true} {
		fields, _, err := h.decode(strings.NewReader(line), lazy)
		if err == nil {
			return slices.Clone(fields)
		}
		if !errors.Is(err, csv.ErrBareQuote) {
			break
		}
	}
	return strings.Split(line, h.separator)
}

// decode returns the first record of r, valid until the next, and its size.
func (h *header) decode(r io.Reader, lazy bool) (fields []string, size int, err error) {
	if h.decoder == nil {
		h.decoded = bufio.NewReader(r)
		h.decoder = csv.NewReader(h.decoded) // which takes that buffer as its own
		h.decoder.Comma, h.decoder.TrimLeadingSpace = rune(h.separator[0]), h.separator != "\t"
		h.decoder.FieldsPerRecord, h.decoder.ReuseRecord = -1, true
	}
	h.decoded.Reset(r)
	h.decoder.LazyQuotes = lazy
	start := h.decoder.InputOffset()
	fields, err = h.decoder.Read()
	return fields, int(h.decoder.InputOffset() - start), err
}

// splitRecord returns the fields of the record that starts with a line, and its size
// in the input. A quote that is never properly closed takes no further lines with it.
func (t *textReader) splitRecord(line string, size int) ([]string, int) {
	h := t.header
	if strings.IndexByte(line, '"') < 0 {
		h.fields = h.fields[:0]
		for field := range strings.SplitSeq(line, h.separator) {
			if h.spaced {
				field = strings.TrimPrefix(field, " ")
			}
			h.fields = append(h.fields, field)
		}
		return h.fields, size
	}
	fields, length, err := h.decode(&lookahead{in: t.in, limit: t.limit}, false)
	if err != nil {
		return h.splitLine(line), size
	}
	return fields, length
}

// readSureRecord comes first, since a record may start as XML or JSON does.
func (t *textReader) readSureRecord(l *line) bool {
	return t.header != nil && t.header.confirmed && len(l.raw) <= t.limit && t.readRecord(l)
}

// readRecord reports whether a line starts a record of the table.
func (t *textReader) readRecord(l *line) bool {
	h, line := t.header, l.raw
	if h == nil || !strings.Contains(line, h.separator) && line[0] != '"' && t.Answers == "" || isComment(line) {
		return false
	}
	fields, size := t.splitRecord(line, l.size)
	record := Record{Place: Place{Line: l.number}}
	isFiller := strings.Trim(line, " \t\",;|:-") == ""
	column := -1
	if !isFiller && (h.namesPuzzle() || len(fields) == len(h.row)) {
		column = t.findPuzzle(h.table, fields, &record.Finding)
	}
	if column < 0 && !isFiller && len(fields) == len(h.row)+1 { // R gives its index no heading.
		fields = fields[1:]
		column = t.findPuzzle(h.table, fields, &record.Finding)
	}
	isTotal := (column < 0 || record.Fault != nil) && strings.EqualFold(strings.Trim(fields[0], " :"), "total")
	switch {
	case h.confirmed && (isFiller && len(fields) <= len(h.row)+1 || isTotal):
		l.size = size
		return true
	case column >= 0 && (h.cells == 0 || len(fields) > len(h.row)/2):
	case !h.namesPuzzle():
		t.header = nil
		return false
	case isFiller, len(fields) != len(h.row) && !h.has(ruleRole), h.cells > 0, t.isHeaderAgain(fields):
		return false
	default:
		column = h.puzzles[0]
		record.Finding = t.mustField(append(fields, make([]string, len(h.row))...)[column])
		if !h.confirmed {
			h.doubted = append(h.doubted[:min(len(h.doubted), mostHeld)], record)
			return false
		}
	}
	l.size = size
	t.continueList()
	for i := range h.doubted {
		t.add(&h.doubted[i])
	}
	h.confirmed, h.doubted = true, nil
	if size > len(line)+len("\n") {
		record.Warning = swallowed(fields, h.separator)
	}
	if t.keepsColumns() {
		fields = h.tidy(fields, column)
	}
	t.addRow(h.table, fields, column, &record)
	return true
}

func (t *textReader) isHeaderAgain(fields []string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return t.roleOf(field) >= puzzleRole })
}

// tidy undoes what writing them did to the fields that are kept. Text in the last
// column may have separators that nobody quoted.
func (h *header) tidy(fields []string, puzzle int) []string {
	if last := len(h.row) - 1; len(fields) > len(h.row) && last != puzzle {
		fields[last] = strings.TrimRight(strings.Join(fields[last:], h.separator), h.separator)
	}
	for i, field := range fields {
		fields[i] = records.Unguard(field, h.separator == "\t")
		if number := strings.Trim(field, " "); len(number) < len(field) {
			if _, err := strconv.ParseFloat(number, 64); err == nil || h.separator == "|" {
				fields[i] = number
			}
		}
	}
	return fields
}

// swallowed returns a warning if the fields that run over several lines hold what
// look like records. Two ditto marks in a column of notes make such a field.
func swallowed(fields []string, separator string) string {
	isPuzzle := func(text string) bool {
		f, ok := form.Plain(text)
		return ok && f.IsOpen()
	}
	puzzles := 0
	for _, field := range fields {
		for line := range strings.SplitSeq(field, "\n") {
			parts := strings.Split(line, separator)
			if line != field && len(parts) > 1 && slices.ContainsFunc(parts, isPuzzle) {
				puzzles++
			}
		}
	}
	if puzzles == 0 {
		return ""
	}
	return fmt.Sprintf(`warning: a quoted field runs over several lines and swallows %s, not read; `+
		`if its " is a ditto mark, remove it or write """"`, humanize.Plural(puzzles, "puzzle"))
}
