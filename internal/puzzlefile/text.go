package puzzlefile

import (
	"strings"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
)

const (
	// maxSkipped is how far past MaxLine the reader looks for the end of a line.
	maxSkipped = 64 << 20
	// mostIdleRepeats is how often a line must come again, with nothing found,
	// to show that more of it will change nothing. It exceeds what any reader
	// holds back, but for an open record.
	mostIdleRepeats = 256
)

// A textReader decides line by line what it is looking at, so one file may mix
// forms. A line is tried as each of these in turn:
//
//	the start of JSON or XML     json.go, xml.go
//	a comment
//	a record under a header      csv.go
//	a whole puzzle               package guess
//	a header                     csv.go
//	a row or a border of a grid  package guess
//	prose                        package guess
type textReader struct {
	*Scanner
	format Format
	table  *table
	guess  *guess.Reader

	// previous is the last line, and repeats how often it has come again since
	// the last record. All lines of white space count as the same.
	previous string
	repeats  int
}

// A textLine is a line, or the lines of a CSV record.
type textLine struct {
	number int
	text   string // in the form of [notation.Normalize]
	exact  string // as it was written, with [Options.KeepColumns]; else text
}

func newTextReader(s *Scanner) *textReader {
	return &textReader{Scanner: s, format: s.options.Format, guess: guess.NewReader(&s.out)}
}

func (t *textReader) read() {
	if t.format == XML {
		t.readXML()
		return
	}
	t.paused = t.guess.Pause
	for !t.stopped {
		line, ok := t.in.peekLine()
		if ok && t.readDocument(line) {
			line, ok = t.in.peekLine()
			if ok && endsStatement(line) {
				t.in.takeLine(line)
				continue
			}
		}
		if !ok {
			break
		}
		if len(line) > MaxLine {
			t.skipLongLine()
		} else {
			t.takeLine(line)
		}
	}
	t.endRecord()
	if counted := t.guess.End(); t.format == Numbered && t.out.Started() && !counted {
		t.out.Fault(1, notation.Faultf(notation.CountMismatch, "a numbered file starts with its count and the index 0"))
	}
}

// endsStatement knows what is left of a line of a program after its literal.
func endsStatement(rest []byte) bool {
	return len(rest) <= MaxLine && strings.Trim(string(rest), " \t,;)") == ""
}

func (t *textReader) takeLine(raw []byte) {
	line := textLine{number: t.in.line, text: notation.Normalize(raw)}
	line.exact = line.text
	if t.options.KeepColumns {
		line.exact = notation.ToUTF8(raw)
	}
	start, records := t.in.pos, t.records
	ended := t.in.takeLine(raw)
	t.readLine(line)
	if !ended {
		t.guess.CheckCutOff(line.number)
		return
	}

	text := line.text
	if strings.TrimSpace(text) == "" {
		text = ""
	}
	t.repeats++
	if text != t.previous || t.records != records || t.table.isOpen() {
		t.previous, t.repeats = text, 0
	}
	if t.repeats >= mostIdleRepeats {
		t.in.skipRepeats(start)
		if text == "" {
			t.in.skipEmptyLines()
		}
	}
}

// readDocument reads the JSON or XML that starts on the line, if any does.
func (t *textReader) readDocument(line []byte) bool {
	if len(line) == 0 || t.format != Auto && t.format != JSON || t.table.isOpen() {
		return false
	}
	if t.format == Auto && opensXML(line) {
		t.guess.Settle()
		t.readXML()
		return true
	}
	start := indexJSON(line, t.format == JSON)
	if start < 0 || t.table != nil && t.table.confirmed && start > 0 {
		return false
	}
	t.in.pos += start
	t.guess.SetInList(false)
	t.readJSON()
	return true
}

func (t *textReader) skipLongLine() {
	t.endRecord()
	t.guess.Settle()
	number := t.in.line
	t.out.Fault(number, notation.Faultf(notation.Limit, "the line is too long: the limit is %d bytes", MaxLine))
	for skipped := 0; !t.stopped; {
		line, ok := t.in.peekLine()
		if !ok || t.in.takeLine(line) {
			return
		}
		skipped += len(line)
		if skipped > maxSkipped {
			t.abandon(number, notation.Faultf(notation.Limit, "no end of line in %d MiB", maxSkipped>>20))
		}
	}
}

func (t *textReader) readLine(line textLine) {
	if t.continueRecord(line) {
		return
	}
	line.text = guess.Unwrap(line.text)
	if !t.options.KeepColumns {
		line.exact = line.text
	}
	trimmed := strings.TrimSpace(line.text)
	if trimmed == "" {
		t.guess.SawEmptyLine()
	}
	switch {
	case guess.IsComment(trimmed):
		t.guess.ReadComment(line.number)
	case t.format == JSON:
		if trimmed != "" {
			t.guess.Settle()
			t.out.Fault(line.number, notation.Faultf(notation.Syntax, "%s is not JSON", notation.Excerpt(trimmed)))
		}
	case mayNumberCells(line.text) && t.readHeader(line):
	case t.readRecord(line):
	case t.format != Grid && t.format != Numbered && t.guess.ReadPuzzles(line.number, line.text, t.format == Line):
	case t.format == Line:
		if trimmed != "" {
			t.out.Fault(line.number, guess.NotAPuzzle(trimmed))
		}
	case trimmed != "" && t.readHeader(line):
	case t.guess.ReadRow(line.number, line.text, t.format == CSV):
	default:
		t.guess.ReadProse(line.number, trimmed, puzzleRank(trimmed) >= 0)
	}
}
