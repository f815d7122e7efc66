// Package records prints a command's results as text, TSV, CSV or JSON Lines.
//
// An [Encoder] appends to a buffer that the caller owns, so that workers can
// each encode their own batch, and a hot loop allocates nothing:
//
//	out := records.NewEncoder(format, "puzzle", "er")
//	out.Header()
//	out.Grid(&puzzle).Number("4.2").End()
//	err := out.Flush(stdout)
package records

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Format is a way to print records.
type Format string

// The formats. Text has one space between fields, and no header.
const (
	Text  Format = "text"
	TSV   Format = "tsv"
	CSV   Format = "csv"
	JSONL Format = "jsonl"
)

// ParseFormat returns the format of that name.
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(name)); slices.Contains([]Format{Text, TSV, CSV, JSONL}, f) {
		return f, nil
	}
	return "", fmt.Errorf("unknown format %q: choose text, tsv, csv or jsonl", name)
}

// An Encoder turns records into lines. Give it one field for each column, in
// order, and then call End.
type Encoder struct {
	format    Format
	columns   []string
	keys      [][]byte // each column's name in JSON, with its colon
	separator byte
	next      int // the column of the next field
	buffer    []byte
}

// NewEncoder returns an encoder of records with those columns.
func NewEncoder(format Format, columns ...string) *Encoder {
	separator := byte(',')
	switch format {
	case Text:
		separator = ' '
	case TSV:
		separator = '\t'
	case CSV, JSONL:
	}
	e := &Encoder{format: format, columns: columns, separator: separator}
	for _, column := range columns {
		e.keys = append(e.keys, append(appendJSON(nil, column), ':'))
	}
	return e
}

// Header adds the line of column names, in the formats that have one.
func (e *Encoder) Header() {
	if e.format == TSV || e.format == CSV {
		for _, column := range e.columns {
			e.String(column)
		}
		e.End()
	}
}

// field starts the next field.
func (e *Encoder) field() {
	if e.next > 0 {
		e.buffer = append(e.buffer, e.separator)
	}
	if e.format == JSONL {
		if e.next == 0 {
			e.buffer = append(e.buffer, '{')
		}
		e.buffer = append(e.buffer, e.keys[e.next]...)
	}
	e.next++
}

// Grid adds a grid as 81 characters.
func (e *Encoder) Grid(g *grid.Grid) *Encoder {
	e.field()
	if e.format == JSONL {
		e.buffer = append(gridtext.Append(append(e.buffer, '"'), g), '"')
	} else {
		e.buffer = gridtext.Append(e.buffer, g)
	}
	return e
}

// Puzzle adds a puzzle's one line of text.
func (e *Encoder) Puzzle(p *puzzle.Puzzle) *Encoder {
	if p.IsClassic() {
		return e.Grid(p.Givens.Classic())
	}
	return e.String(p.String())
}

// Null adds a field without a value. In the text format it is a dash, so that the
// fields after it keep their places.
func (e *Encoder) Null() *Encoder {
	return e.Number(map[Format]string{Text: "-", JSONL: "null"}[e.format])
}

// Int adds a whole number.
func (e *Encoder) Int(n int) *Encoder {
	e.field()
	if uint(n) < 10 {
		e.buffer = append(e.buffer, '0'+byte(n))
	} else {
		e.buffer = strconv.AppendInt(e.buffer, int64(n), 10)
	}
	return e
}

// Number adds a number that is spelt out already, such as "4.2".
func (e *Encoder) Number(text string) *Encoder {
	e.field()
	e.buffer = append(e.buffer, text...)
	return e
}

// Bool adds true or false.
func (e *Encoder) Bool(b bool) *Encoder { return e.Number(strconv.FormatBool(b)) }

// String adds text. In CSV and TSV, text that a spreadsheet would take for a
// formula gets an apostrophe in front. TSV and the text format have no quoting,
// so there a tab or a line end becomes a space.
func (e *Encoder) String(text string) *Encoder {
	if text == "" && e.format == Text {
		e.next++
		return e
	}
	e.field()
	switch e.format {
	case JSONL:
		e.buffer = appendJSON(e.buffer, text)
		return e
	case CSV:
		text = inert(text)
		if strings.ContainsAny(text, "\",;\t\r\n") {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
	case TSV:
		text = oneLine(inert(text))
		if startsWith(text, `"`) { // a spreadsheet would look inside the quotes
			text = "'" + text
		}
	case Text:
		text = oneLine(text)
	}
	e.buffer = append(e.buffer, text...)
	return e
}

func appendJSON(buffer []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(buffer, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // a string always encodes
	return append(buffer, quoted...)
}

// inert keeps a spreadsheet from running text as a formula.
// Text that already has apostrophes before such a sign gets one more, so that
// [Unguard] can tell.
func inert(text string) string {
	if startsWith(text, "=+-@") {
		return "'" + text
	}
	return text
}

func startsWith(text, signs string) bool {
	start := strings.TrimLeft(text, "' \t\r\n")
	return start != "" && strings.IndexByte(signs, start[0]) >= 0
}

// Unguard takes off the apostrophe that [Encoder.String] puts before a field.
func Unguard(field string, isTSV bool) string {
	if text, ok := strings.CutPrefix(field, "'"); ok && (startsWith(text, "=+-@") || isTSV && startsWith(text, `"`)) {
		return text
	}
	return field
}

func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' {
			return ' '
		}
		return r
	}, text)
}

// End ends a record.
func (e *Encoder) End() {
	if e.format == JSONL {
		e.buffer = append(e.buffer, '}')
	}
	e.buffer = append(e.buffer, '\n')
	e.next = 0
}

// Len returns the number of bytes that wait for Flush.
func (e *Encoder) Len() int { return len(e.buffer) }

// Flush writes the records that were added since the last Flush.
func (e *Encoder) Flush(w io.Writer) error {
	if len(e.buffer) == 0 {
		return nil
	}
	_, err := w.Write(e.buffer)
	e.buffer = e.buffer[:0]
	return err
}
