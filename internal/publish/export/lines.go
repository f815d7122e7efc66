package export

import (
	"context"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/storage/schema"
)

// A lineSink writes one line for each puzzle: CSV, JSON Lines or the bare puzzle.
type lineSink struct {
	w           io.Writer
	format      records.Format
	out         *records.Encoder
	columns     []column
	spreadsheet bool
	scratch     []byte
}

const flushSize = 64 << 10

func newLineSink(w io.Writer, format records.Format, columns []column) *lineSink {
	s := &lineSink{w: w, format: format, out: records.NewEncoder(format, namesOf(columns)...), columns: columns}
	s.out.Header()
	return s
}

func openRecords(format records.Format) opener {
	return func(ctx context.Context, x *exporter, out *outputFile) (sink, error) {
		columns, err := x.findColumns(ctx)
		s := newLineSink(out, format, columns)
		s.spreadsheet = x.Spreadsheet
		return s, err
	}
}

func openList(_ context.Context, _ *exporter, out *outputFile) (sink, error) {
	puzzle := textColumn("puzzle", func(e *entry) string { return exclude.LineOf(e.Puzzle) })
	return newLineSink(out, records.Text, []column{puzzle}), nil
}

func (s *lineSink) add(e *entry) error {
	for i := range s.columns {
		c := &s.columns[i]
		if c.steps != nil {
			s.scratch = appendSteps(s.scratch[:0], e, c.steps)
			s.addJSON(string(s.scratch))
		} else {
			s.addValue(c, c.value(e))
		}
	}
	s.out.End()
	if s.out.Len() < flushSize {
		return nil
	}
	return s.out.Flush(s.w)
}

func (s *lineSink) addValue(c *column, v schema.Value) {
	switch {
	case v.Null:
		s.out.Null()
	case c.Kind == schema.StepCounts:
		s.addJSON(v.Text)
	case c.Kind != schema.Text && c.Kind != schema.ID:
		s.out.Number(c.Format(v))
	case s.spreadsheet:
		s.out.String(asText(v.Text))
	case c.bare && s.format == records.CSV:
		s.out.Number(v.Text)
	default:
		s.out.String(v.Text)
	}
}

// addJSON adds a nested value, which CSV holds as text.
func (s *lineSink) addJSON(value string) {
	if s.format == records.JSONL {
		s.out.Number(value)
	} else {
		s.out.String(value)
	}
}

func (s *lineSink) finish(context.Context) error { return s.out.Flush(s.w) }

// asText puts an apostrophe before text that a spreadsheet would round to 15
// figures: every solution, a puzzle whose one blank passes for a decimal point,
// and the rare id whose one letter passes for an exponent.
func asText(field string) string {
	const figuresKept = 15
	if rest := strings.Trim(field, "0123456789"); len(field) > figuresKept && (rest == "" || rest == "." || rest == "e") {
		return "'" + field
	}
	return field
}

// appendSteps appends an entry's steps as a JSON list of objects.
func appendSteps(text []byte, e *entry, fields []stepField) []byte {
	text = append(text, '[')
	for i := range e.steps {
		step := &e.steps[i]
		text = append(appendComma(text, i), '{')
		for j, field := range fields {
			text = append(appendString(appendComma(text, j), field.name), ':')
			switch {
			case field.number != nil:
				text = strconv.AppendFloat(text, field.number(step), 'f', -1, 64)
			case field.text != nil:
				text = appendString(text, field.text(step))
			default:
				text = append(text, '[')
				for k, item := range field.list(step) {
					text = appendString(appendComma(text, k), item)
				}
				text = append(text, ']')
			}
		}
		text = append(text, '}')
	}
	return append(text, ']')
}

func appendComma(text []byte, index int) []byte {
	if index == 0 {
		return text
	}
	return append(text, ',')
}

func appendString(text []byte, s string) []byte {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(text, '"'), s...), '"')
	}
	quoted, _ := json.Marshal(s) // A string always encodes.
	return append(text, quoted...)
}
