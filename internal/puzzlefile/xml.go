package puzzlefile

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

func opensXML(line []byte) bool {
	line = bytes.TrimLeft(line, " \t"+utf8Mark)
	for _, start := range [...]string{"<?xml", "<opensudoku", "<!DOCTYPE opensudoku"} {
		if len(line) >= len(start) && bytes.EqualFold(line[:len(start)], []byte(start)) {
			return true
		}
	}
	return false
}

var errLongToken = errors.New("token too long")

// An xmlSource feeds the decoder UTF-8, whatever encoding the file declares:
// the declaration is often left as it was when an editor converts a file.
type xmlSource struct {
	in      *buffer
	pending []byte // the rest of a character
	budget  int    // the bytes that this token may still take
	// lastLine is the last line that had more than space on it.
	lastLine int
}

// Read is never called: the decoder prefers ReadByte.
func (x *xmlSource) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

func (x *xmlSource) ReadByte() (byte, error) {
	x.budget--
	if x.budget < 0 {
		return 0, errLongToken
	}
	if len(x.pending) == 0 {
		c, ok := x.in.peekByte()
		if !ok {
			return 0, io.EOF
		}
		if c < utf8.RuneSelf {
			if c > ' ' {
				x.lastLine = x.in.line
			}
			x.in.takeByte()
			if c == notation.DOSEnd {
				c = ' '
			}
			return c, nil
		}
		for more := true; more && !utf8.FullRune(x.in.unread()); {
			more = x.in.more()
		}
		r, size := notation.DecodeRune(x.in.unread())
		x.pending = utf8.AppendRune(nil, r)
		for range size {
			x.in.takeByte()
		}
	}
	c := x.pending[0]
	x.pending = x.pending[1:]
	return c, nil
}

// readXML reads OpenSudoku files to the end of the stream.
func (s *Scanner) readXML() {
	source := &xmlSource{in: s.in, lastLine: s.in.line}
	decoder := xml.NewDecoder(source)
	decoder.Strict = false // names and comments often hold a bare &
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for depth := 0; !s.stopped; {
		source.budget = MaxLine
		line := s.in.line
		token, err := decoder.Token()
		if err != nil {
			s.endXML(min(line, source.lastLine), err)
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			s.readElement(line, token, depth)
		case xml.EndElement:
			depth--
		case xml.CharData:
			if depth == 0 && notation.Count(string(token), notation.IsDigit) >= grid.FewestClues {
				s.out.Fault(line, notation.Faultf(notation.StrayText, "text outside the XML is not read"))
			}
		}
	}
}

func (s *Scanner) readElement(line int, element xml.StartElement, depth int) {
	switch name := strings.ToLower(element.Name.Local); {
	case depth > MaxDepth:
		s.abandon(line, notation.Faultf(notation.Limit,
			"the XML is nested too deeply: the limit is %d levels", MaxDepth))
	case depth == 1 && name != "opensudoku":
		s.abandon(line, notation.Faultf(notation.UnsupportedFormat,
			"the root of the XML is %s, not \"opensudoku\"", notation.Excerpt(name)))
	case name == "game":
		f := notation.Faulty(notation.BadValue, "the game has no data attribute")
		for _, attribute := range element.Attr {
			if strings.EqualFold(attribute.Name.Local, "data") {
				f = parseGame(notation.Normalize([]byte(attribute.Value)))
			}
		}
		f.Line = line
		s.out.Add(&f)
	}
}

func parseGame(data string) notation.Finding {
	if strings.HasPrefix(data, "version:") || strings.Count(data, "|") > grid.Cells {
		return notation.Faulty(notation.UnsupportedFormat,
			"this is a saved game, with notes for each cell; only a puzzle of 81 digits is read")
	}
	return guess.ParseAttribute(data)
}

func (s *Scanner) endXML(tokenLine int, err error) {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
	case errors.Is(err, errLongToken):
		s.abandon(tokenLine, notation.Faultf(notation.Limit,
			"an XML tag or text is too long: the limit is %d bytes", MaxLine))
	case isSyntax && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		s.out.Fault(tokenLine, notation.Faultf(notation.Truncated,
			"the XML ends in the middle of an element: the file is cut off"))
	case isSyntax:
		s.abandon(s.in.line, notation.Faultf(notation.Syntax, "bad XML: %s", notation.Printable(syntax.Msg)))
	default:
		s.abandon(s.in.line, notation.Faultf(notation.Syntax, "bad XML: %s", notation.Printable(err.Error())))
	}
}
