package puzzlefile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

// An Answer is a row of a table of puzzles and of what was made of them.
type Answer struct {
	Place
	Puzzle grid.Grid
	// Text is the answer as it stands in the file, or "" if the row has none.
	Text string
}

// Answers calls use with each row of tables in CSV, TSV, JSON, JSON Lines or
// Parquet. The answers are in the named column. They may hold any text, grids
// too, so unlike other input a table is held to its grammar, and nothing is
// guessed from what a line looks like. A row without a sound puzzle is a fault.
func (in *Input) Answers(ctx context.Context, column string, use func(Answer) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	err := in.eachStream(ctx, func(r io.Reader, name string) {
		a := answerReader{Input: in, ctx: ctx, name: name, column: column}
		a.use = func(answer Answer) {
			if err := use(answer); err != nil {
				cancel(err)
			}
		}
		if fault := a.read(r); fault != nil && ctx.Err() == nil {
			in.Report(Place{File: name}, fault)
		}
	})
	if err != nil {
		return context.Cause(ctx)
	}
	return nil
}

// An answerReader reads one table of answers.
type answerReader struct {
	*Input
	ctx          context.Context
	name, column string
	use          func(Answer)

	in   *buffer
	rows int
	// noted is set once the file's marks have been said to be dropped.
	noted bool
	// unread are lines that a quote took in, which proved to open no field.
	unread []textLine
}

func (a *answerReader) read(r io.Reader) *Fault {
	inside := newContent(a.ctx, r, func(bool) {})
	defer inside.close()
	if fault := inside.unpack(a.options()); fault != nil {
		return fault
	}
	var fault *Fault
	if inside.path != "" {
		fault = inside.readTable(a.ctx, a.Readers, a.name, a.readRows)
	} else {
		a.in = inside.in
		err := a.readText()
		fault = inside.failure()
		if fault == nil && err != nil {
			fault = unreadable(err)
		}
	}
	if fault == nil && a.rows == 0 {
		return notation.Faultf(notation.NoPuzzles, "the table has no rows")
	}
	return fault
}

// choose returns the columns of the puzzle and of the answer.
func (a *answerReader) choose(names []string) ([]int, error) {
	answer := slices.IndexFunc(names, func(name string) bool { return foldName(name) == foldName(a.column) })
	puzzles := slices.DeleteFunc(newLayout(names).puzzles, func(i int) bool { return i == answer })
	switch {
	case len(puzzles) == 0:
		return nil, noColumn("puzzle", names)
	case answer < 0:
		return puzzles[:1], noColumn(a.column, names)
	}
	return []int{puzzles[0], answer}, nil
}

func (a *answerReader) add(line int, puzzle notation.Finding, answer string) {
	a.rows++
	place := Place{File: a.name, Line: line}
	if puzzle.Fault != nil {
		a.Report(place, puzzle.Fault)
		return
	}
	if puzzle.Marks != nil && !a.noted {
		a.noted = true
		a.Note(place, droppedMarks)
	}
	a.use(Answer{Place: place, Puzzle: puzzle.Grid, Text: answer})
}

// parsePuzzle reads a field that holds a puzzle in any form, a grid of
// several lines too.
func (a *answerReader) parsePuzzle(field string) notation.Finding {
	f := guess.ParseField(notation.Normalize([]byte(field)))
	if f.Fault != nil {
		records, err := ReadText(a.ctx, strings.NewReader(field), 2)
		if err == nil && len(records) == 1 && records[0].HasGrid {
			return notation.Finding{Grid: records[0].Grid, Marks: records[0].Marks}
		}
	}
	return f
}

func (a *answerReader) readRows(rows rowSource) error {
	for fields, err := range rows(a.choose) {
		if err != nil || a.ctx.Err() != nil {
			return err
		}
		a.add(a.rows+1, a.parsePuzzle(fields[0]), fields[1])
	}
	return nil
}

func (a *answerReader) readText() error {
	for {
		c, ok := a.in.peekByte()
		switch {
		case !ok:
			return nil
		case c == '[' || c == '{':
			return a.readJSON()
		case c != ' ' && c != '\r' && c != '\n':
			return a.readCSV()
		}
		a.in.takeByte()
	}
}

// maxAnswer is the most bytes in a row of answers. A model can be long-winded.
const maxAnswer = 16 << 20

var errLongRow = notation.Faultf(notation.Limit,
	"a row is too long: the limit is %d MiB; the rest of the file is not read", maxAnswer>>20)

// nextLine returns io.EOF at the end of the text.
func (a *answerReader) nextLine() (textLine, error) {
	if len(a.unread) > 0 {
		line := a.unread[0]
		a.unread = a.unread[1:]
		return line, nil
	}
	var text []byte
	for number := a.in.line; len(text) <= maxAnswer; {
		part, ok := a.in.peekLine()
		if !ok && text == nil || a.ctx.Err() != nil {
			return textLine{}, io.EOF
		}
		text = append(text, part...)
		if !ok || a.in.takeLine(part) {
			return textLine{number: number, text: notation.ToUTF8(text)}, nil
		}
	}
	return textLine{}, errLongRow
}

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
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, nil, err
		}
		if err == nil {
			taken = append(taken, line)
			record.WriteString("\n" + line.text)
		}
		quote := notation.IndexClosingQuote(line.text)
		endsField := quote == len(line.text)-1 || line.text[quote+1] == separator
		if err != nil || quote >= 0 && !endsField || record.Len() > maxAnswer {
			a.unread = append(taken, a.unread...)
			return first.number, own, nil
		}
		if quote >= 0 {
			fields, closed = notation.SplitFields(record.String(), separator)
		}
	}
	return first.number, fields, nil
}

// readJSON reads JSON Lines, or a list of objects.
func (a *answerReader) readJSON() error {
	first, _ := a.in.peekLine()
	first = bytes.TrimSpace(first)
	if first[0] == '[' || len(first) <= MaxLine && bytes.ContainsAny(first[len(first)-1:], "{[,") {
		return a.readDocument(first[0] == '[')
	}
	for {
		line, err := a.nextLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if strings.TrimSpace(line.text) == "" {
			a.in.skipEmptyLines()
			continue
		}
		text := []byte(line.text)
		new(nanQuoter).quote(text)
		var object map[string]json.RawMessage
		if err := json.Unmarshal(text, &object); err != nil {
			a.add(line.number, notation.Faulty(notation.Syntax, "bad JSON: %s", notation.Printable(err.Error())), "")
		} else {
			a.addObject(line.number, object)
		}
	}
}

// readDocument reads objects that may each take several lines. Their places
// count the objects.
func (a *answerReader) readDocument(inList bool) error {
	limited := &io.LimitedReader{R: a.in, N: maxAnswer}
	decoder := json.NewDecoder(&nanQuoter{r: limited})
	var err error
	if inList {
		_, err = decoder.Token()
	}
	for err == nil && a.ctx.Err() == nil && decoder.More() {
		var object map[string]json.RawMessage
		err = decoder.Decode(&object)
		if err == nil {
			limited.N = maxAnswer
			a.addObject(a.rows+1, object)
		}
	}
	if err == nil && inList {
		_, err = decoder.Token()
	}
	switch {
	case limited.N == 0:
		return errLongRow
	case err != nil:
		return notation.Faultf(notation.Syntax, "bad JSON in row %d: %s", a.rows+1, notation.Printable(err.Error()))
	}
	return nil
}

// A nanQuoter makes JSON of what Python writes for a missing value, by turning a
// bare NaN into the string "a". Outside a string, JSON has no other capital N.
type nanQuoter struct {
	r                 io.Reader
	inString, escaped bool
}

func (q *nanQuoter) Read(p []byte) (int, error) {
	n, err := q.r.Read(p)
	q.quote(p[:n])
	return n, err
}

func (q *nanQuoter) quote(text []byte) {
	for i, c := range text {
		switch {
		case c == '"' && !q.escaped:
			q.inString = !q.inString
		case c == 'N' && !q.inString:
			text[i] = '"'
		}
		q.escaped = c == '\\' && !q.escaped
	}
}

// addObject takes an object without the answer's key as a missing answer.
func (a *answerReader) addObject(line int, object map[string]json.RawMessage) {
	names := slices.Sorted(maps.Keys(object))
	columns, err := a.choose(names)
	if columns == nil {
		a.add(line, notation.Faulty(notation.BadValue, "%v", err), "")
		return
	}
	var fields [2]string
	for i, column := range columns {
		if value := object[names[column]]; json.Unmarshal(value, &fields[i]) != nil {
			fields[i] = string(value) // a list or a number
		}
	}
	a.add(line, a.parsePuzzle(fields[0]), fields[1])
}
