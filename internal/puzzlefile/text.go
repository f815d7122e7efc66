package puzzlefile

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/puzzlefile/rows"
)

// Limits on text. Passing one is a fault.
const (
	// MaxLine is the most bytes in a line, a CSV record or an XML tag.
	MaxLine = 1 << 20
	// MaxValue is the most in a JSON string, or in a row of answers.
	MaxValue = 16 << 20
	// maxObject is the most in a JSON object, which is held whole since a rule may come last.
	maxObject = 1 << 30
	// maxItems is the most keys and values directly in it, or in any list or object of it.
	maxItems = 4 << 20
	// MaxDepth is the deepest nesting of JSON values or XML elements.
	MaxDepth = 32
	// maxBarren is the most bytes of lines in which nothing is found.
	maxBarren = 64 << 20
)

// A textForm is something that may start on a line.
type textForm struct {
	// read reports whether the line is of the form.
	read func(*textReader, *line) bool
	// formats are those that have the form. Nil is all.
	formats []Format
}

// textForms are tried in this order on each line, so one file may mix them.
func textForms() []textForm {
	return []textForm{
		{read: (*textReader).readSureRecord},
		{read: (*textReader).readXML, formats: []Format{Auto, XML}},
		{read: (*textReader).readLiteral, formats: []Format{Auto, JSON}},
		{read: (*textReader).readLongLine},
		{read: (*textReader).readRecord},
		{read: (*textReader).cleanLine},
		{read: (*textReader).readComment},
		{read: (*textReader).refuseText, formats: []Format{JSON}},
		{read: (*textReader).readCellHeader, formats: []Format{Auto, CSV}},
		{read: (*textReader).readRegions},
		{read: (*textReader).readPuzzles, formats: []Format{Auto, Line, CSV}},
		{read: (*textReader).refuseText, formats: []Format{Line}},
		{read: (*textReader).readRules},
		{read: (*textReader).readRow},
		{read: (*textReader).readHeader, formats: []Format{Auto, CSV}},
		{read: (*textReader).readProse},
	}
}

// A line is the one ahead in the input.
type line struct {
	number int
	raw    string
	// text is without typographic characters and a forum's markup, and word without spaces around it.
	text, word string
	// size is what is to be taken from the input once the line is read. A form
	// that has several lines changes it.
	size int
}

// A textReader finds the puzzles in a text, line by line.
type textReader struct {
	*reader
	forms   []textForm
	limit   int // on a line
	header  *header
	literal literal
	queue   rows.Queue
	count   *countedRun
	list
	prose
}

func newTextReader(r *reader) *textReader {
	t := &textReader{reader: r, limit: MaxLine, list: list{index: -2}}
	t.forms = slices.DeleteFunc(textForms(), func(f textForm) bool {
		return f.formats != nil && !slices.Contains(f.formats, r.Format)
	})
	if r.Answers != "" {
		t.limit = MaxValue
	}
	t.queue.Emit = t.addGrid
	return t
}

func (t *textReader) read() {
	t.paused = func() {
		// A grid that is typed or pasted gets its answer without a further line.
		if n, width := t.queue.Pending(); n == 9 && width <= 10 || n > 0 && n == width && n != 8 {
			t.queue.Settle()
		}
	}
	var l line
	for found, since := 0, int64(0); t.going(); t.in.take(l.size) {
		if t.inList && t.lastLine == t.in.line-1 && t.header == nil && t.suspects == nil && len(t.queue.Rows) == 0 {
			t.takePlainLines()
		}
		raw, size := t.in.lineAt(0, t.limit)
		if found != t.puzzles {
			found, since = t.puzzles, t.in.taken
		}
		switch {
		case size == 0:
			t.endGrids(l.size == len(l.raw))
			t.readCaption()
			return
		case t.in.taken-since > maxBarren:
			t.abandon(t.in.line, form.Faultf(form.Limit, "no puzzle in %d MiB", maxBarren>>20))
			return
		}
		l = line{number: t.in.line, raw: string(raw), size: size}
		t.readLine(&l)
	}
}

func (t *textReader) readLine(l *line) {
	if l.raw == "" {
		t.queue.Push(rows.Row{Line: l.number, Kind: rows.Empty})
		t.sawEmptyLine = true
		return
	}
	for _, f := range t.forms {
		if f.read(t, l) {
			return
		}
	}
}

// cleanLine takes no line, but prepares it for the forms that people type.
func (t *textReader) cleanLine(l *line) bool {
	l.text = unwrap(form.Normalize(l.raw))
	l.word = strings.TrimSpace(l.text)
	t.sawEmptyLine = t.sawEmptyLine || l.word == ""
	return false
}

// after returns the text at hand after a line, and reads no more.
func (t *textReader) after(l *line) []byte { return t.in.unread()[l.size:] }

// readLongLine refuses a line that is over the limit, and passes over the rest of it.
func (t *textReader) readLongLine(l *line) bool {
	if len(l.raw) <= t.limit {
		return false
	}
	t.queue.Settle()
	t.fault(l.number, form.Faultf(form.Limit, "the line is too long: the limit is %d bytes", t.limit))
	for start, raw := t.in.taken, []byte(l.raw); len(raw) == l.size && l.size > 0; {
		if t.in.taken-start > maxBarren {
			t.abandon(l.number, form.Faultf(form.Limit, "no end of line in %d MiB", maxBarren>>20))
			break
		}
		t.in.take(l.size)
		raw, l.size = t.in.lineAt(0, t.limit)
	}
	return true
}

// refuseText ends the forms of a format that has no prose.
func (t *textReader) refuseText(l *line) bool {
	if l.word != "" && t.Format == JSON {
		t.fault(l.number, form.Faultf(form.Syntax, "%s is not JSON", form.Excerpt(l.word)))
	} else if l.word != "" {
		t.fault(l.number, notAPuzzle(l.word))
	}
	return true
}
