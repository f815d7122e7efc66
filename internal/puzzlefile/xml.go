package puzzlefile

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/solver/grid"
)

func opensXML(line []byte) bool {
	line = bytes.TrimLeft(line, " \t\ufeff")
	for _, start := range [...]string{"<?xml", "<opensudoku", "<!DOCTYPE opensudoku"} {
		if len(line) >= len(start) && bytes.EqualFold(line[:len(start)], []byte(start)) {
			return true
		}
	}
	return false
}

var errLongToken = form.Faultf(form.Limit, "an XML tag or text is too long: the limit is %d bytes", MaxLine)

// An xmlSource feeds the decoder one token at a time. Puzzles are ASCII and nothing
// else is kept, so other bytes become spaces, and the encoding does not matter.
type xmlSource struct {
	io.Reader // which the decoder does not call, having ReadByte
	*buffer
	read int // the bytes of this token so far
}

func (x *xmlSource) ReadByte() (byte, error) {
	c, ok := x.byteAt(x.read)
	switch {
	case !ok:
		return 0, io.EOF
	case x.read > MaxLine:
		return 0, errLongToken
	case c >= utf8.RuneSelf, c == '\x1a':
		c = ' '
	}
	x.read++
	return c, nil
}

// readXML reads OpenSudoku files to the end of the stream.
func (r *reader) readXML() {
	source := &xmlSource{buffer: r.in}
	decoder := xml.NewDecoder(source)
	decoder.Strict = false // Names and comments often hold a bare &.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for depth, lastLine := 0, r.in.line; r.going(); {
		line := r.in.line
		token, err := decoder.Token()
		if len(bytes.TrimSpace(r.in.unread()[:source.read])) > 1 {
			lastLine = line
		}
		r.in.take(source.read)
		source.read = 0
		switch token := token.(type) {
		case nil:
			r.endXML(lastLine, err)
			return
		case xml.StartElement:
			depth++
			r.readElement(line, token, depth)
		case xml.EndElement:
			depth--
		case xml.CharData:
			if stated := form.RulesInTitle(string(token)); stated != nil {
				r.stated = stated
			}
			if depth == 0 && form.Count(string(token), form.IsDigit) >= grid.FewestClues {
				r.fault(line, form.Faultf(form.StrayText, "text outside the XML is not read"))
			}
		}
	}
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
	case errors.Is(err, errLongToken):
		r.abandon(line, errLongToken)
	case strings.Contains(err.Error(), "unexpected EOF"):
		r.fault(line, form.Faultf(form.Truncated, "the XML ends in the middle of an element: the file is cut off"))
	default:
		r.abandon(r.in.line, form.Faultf(form.Syntax, "bad XML: %v", err))
	}
}
