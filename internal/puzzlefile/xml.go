package puzzlefile

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/solver/grid"
)

func opensXML(line string) bool {
	line = strings.TrimLeft(line, " \t\ufeff")
	return slices.ContainsFunc([]string{"<?xml", "<opensudoku", "<!DOCTYPE opensudoku"}, func(start string) bool {
		return len(line) >= len(start) && strings.EqualFold(line[:len(start)], start)
	})
}

// An xmlSource gives the decoder a byte at a time, so that it knows where each token ends.
// Puzzles are ASCII and nothing else is kept, so other bytes become spaces, and the
// encoding does not matter.
type xmlSource struct{ lookahead }

func (x *xmlSource) ReadByte() (byte, error) {
	var c [1]byte
	_, err := x.Read(c[:])
	if c[0] >= utf8.RuneSelf || c[0] == '\x1a' {
		return ' ', err
	}
	return c[0], err
}

// readXML reads OpenSudoku files to the end of the stream.
func (t *textReader) readXML(l *line) bool {
	if t.Format != XML && !opensXML(l.raw) {
		return false
	}
	t.queue.Settle()
	l.size = 0
	source := &xmlSource{lookahead{in: t.in, limit: MaxLine}}
	decoder := xml.NewDecoder(source)
	decoder.Strict = false // Names and comments often hold a bare &.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for depth, lastLine := 0, t.in.line; t.going(); {
		line := t.in.line
		token, err := decoder.Token()
		if len(bytes.TrimSpace(t.in.unread()[:source.at])) > 1 {
			lastLine = line
		}
		t.in.take(source.at)
		source.at = 0
		switch token := token.(type) {
		case nil:
			t.endXML(lastLine, err)
			return true
		case xml.StartElement:
			depth++
			t.readElement(line, token, depth)
		case xml.EndElement:
			depth--
		case xml.CharData:
			if stated := form.RulesInTitle(string(token)); stated != nil {
				t.stated = stated
			}
			if depth == 0 && form.Count(string(token), form.IsDigit) >= grid.FewestClues {
				t.fault(line, form.Faultf(form.StrayText, "text outside the XML is not read"))
			}
		}
	}
	return true
}

func (r *reader) readElement(line int, element xml.StartElement, depth int) {
	switch name := strings.ToLower(element.Name.Local); {
	case depth > MaxDepth:
		r.abandon(line, form.Faultf(form.Limit, "the XML is nested too deeply: the limit is %d levels", MaxDepth))
	case depth == 1 && name != "opensudoku":
		r.abandon(line,
			form.Faultf(form.UnsupportedFormat, `the root of the XML is %s, not "opensudoku"`, form.Excerpt(name)))
	case name == "game":
		f := form.Faulty(form.BadValue, "the game has no data attribute")
		for _, attribute := range element.Attr {
			if strings.EqualFold(attribute.Name.Local, "data") {
				f = form.OpenSudoku(attribute.Value)
			}
		}
		r.add(recordAt(line, f))
	}
}

func (r *reader) endXML(line int, err error) {
	switch {
	case errors.Is(err, io.EOF):
	case errors.Is(err, errLookahead):
		r.abandon(line, form.Faultf(form.Limit, "an XML tag or text is too long: the limit is %d bytes", MaxLine))
	case strings.Contains(err.Error(), "unexpected EOF"):
		r.fault(line, form.Faultf(form.Truncated, "the XML ends in the middle of an element: the file is cut off"))
	default:
		r.abandon(r.in.line, form.Faultf(form.Syntax, "bad XML: %v", err))
	}
}
