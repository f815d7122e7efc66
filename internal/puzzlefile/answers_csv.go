package puzzlefile

import (
	"errors"
	"io"
	"strings"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
)

func (a *answerReader) readCSV() error {
	const mostTitleLines = 10
	var columns []int
	var names []string
	var separator byte
	var missing error
	for i := 0; len(columns) < 2; i++ {
		header, err := a.nextLine()
		if err != nil || i == mostTitleLines {
			return missing
		}
		separator = guess.LikelySeparator(header.text)
		names, _ = notation.SplitFields(header.text, separator)
		columns, err = a.choose(names)
		if missing == nil || columns != nil {
			missing = err
		}
	}
	for {
		number, fields, err := a.nextRecord(separator)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if strings.TrimSpace(strings.Join(fields, "")) == "" {
			a.in.skipEmptyLines()
			continue
		}
		// An answer in the last column may have separators that nobody quoted.
		if last := len(names) - 1; len(fields) > len(names) && columns[1] == last {
			fields[last] = strings.Join(fields[last:], string(separator))
		}
		fields = append(fields, make([]string, max(0, len(names)-len(fields)))...)
		if n := countRows(fields[columns[1]], separator, columns[0]); n > 0 {
			a.Note(Place{File: a.name, Line: number}, swallowWarning(n))
		}
		a.add(number, a.parsePuzzle(fields[columns[0]]), fields[columns[1]])
	}
}

// countRows returns how many lines of a quoted answer, after its first, could be
// rows of the table.
func countRows(answer string, separator byte, puzzleColumn int) (rows int) {
	_, rest, _ := strings.Cut(answer, "\n")
	for line := range strings.SplitSeq(rest, "\n") {
		fields, _ := notation.SplitFields(line, separator)
		if len(fields) > max(puzzleColumn, 1) {
			if f, ok := notation.ParsePlain(fields[puzzleColumn]); ok && f.IsPuzzle() {
				rows++
			}
		}
	}
	return rows
}

// nextRecord reads a record, whose quoted fields may run over several lines. A
// quote that is not closed at the end of a field is part of a malformed answer,
// and takes no further rows with it.
func (a *answerReader) nextRecord(separator byte) (number int, fields []string, err error) {
	first, err := a.nextLine()
	if err != nil {
		return 0, nil, err
	}
	own, closed := notation.SplitFields(first.text, separator)
	fields = own
	var record strings.Builder
	record.WriteString(first.text)
	var taken []textLine
	for !closed {
		line, err := a.nextLine()
		atEnd := errors.Is(err, io.EOF)
		if err != nil && !atEnd {
			return 0, nil, err
		}
		if !atEnd {
			taken = append(taken, line)
			record.WriteString("\n" + line.text)
		}
		quote := notation.IndexClosingQuote(line.text)
		endsField := quote == len(line.text)-1 || line.text[quote+1] == separator
		if atEnd || quote >= 0 && !endsField || record.Len() > maxAnswer {
			a.unread = append(taken, a.unread...)
			return first.number, own, nil
		}
		if quote >= 0 {
			fields, closed = notation.SplitFields(record.String(), separator)
		}
	}
	return first.number, fields, nil
}
