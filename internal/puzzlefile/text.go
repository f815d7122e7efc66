package puzzlefile

import (
	"cmp"
	"strings"
)

const (
	// maxSkipped is how far past MaxLine the reader looks for the end of a line.
	maxSkipped = 64 << 20
	// mostDoubted is how many lines may wait to be found faults or prose.
	mostDoubted = 100
)

// A textReader decides line by line what it is looking at, so one file may mix
// forms. A line is tried as each of these in turn:
//
//	the start of JSON or XML     json.go, xml.go
//	a comment
//	a record under a header      table.go
//	a whole puzzle               oneline.go
//	a header                     table.go
//	a row or a border of a grid  row.go, stack.go, numbered.go
//	prose                        prose.go
type textReader struct {
	*Scanner
	format Format

	// exact is the line before [normalize], with [Options.KeepColumns].
	exact string

	table   *table
	stack   stack
	counted *countedRun

	// listing is set while the last puzzle was a line of a list. Text after it
	// is likely to be a damaged puzzle.
	listing bool
	// listBlank is the last blank in the list that people also draw lines with.
	listBlank string
	// chatty is set when prose came before the first puzzle.
	chatty bool
	// suspects are the lines of prose since the last puzzle in a chatty list.
	// They are faults if the list goes on, and talk if it does not.
	suspects []finding
	// parted is set when an empty line has come since that puzzle.
	parted bool
	// stateRows counts down the rows of a .sdk file's [State]: a game in
	// progress, and no second puzzle.
	stateRows int
}

func newTextReader(s *Scanner) *textReader {
	t := &textReader{Scanner: s, format: s.options.Format}
	t.stack.emit = t.deliver
	return t
}

func (t *textReader) read() {
	if t.format == XML {
		t.readXML()
		return
	}
	t.stalled = t.stack.settleIfWhole
	for !t.stopped {
		line, ok := t.in.peekLine()
		if !ok {
			break
		}
		if t.readDocument(line) {
			if line, ok = t.in.peekLine(); !ok {
				break
			}
			if len(line) <= MaxLine && strings.Trim(string(line), " \t,;)") == "" {
				t.in.takeLine(line)
				continue
			}
		}
		if len(line) > MaxLine {
			t.skipLongLine()
			continue
		}
		number, text := t.in.line, normalize(line)
		if t.options.KeepColumns {
			t.exact = toUTF8(line)
		}
		ended := t.in.takeLine(line)
		if t.readLine(number, text); !ended {
			t.checkLastLine(number)
		}
	}
	t.endRecord()
	t.endCountedRun()
	if t.format == Numbered && t.found && t.counted == nil {
		t.fault(1, faultf(CountMismatch, "a numbered file starts with its count and the index 0"))
	}
}

// readDocument reads the JSON or XML that starts on the line, if any does.
func (t *textReader) readDocument(line []byte) bool {
	if t.format != Auto && t.format != JSON || t.table.isOpen() {
		return false
	}
	if t.format == Auto && opensXML(line) {
		t.stack.settle()
		t.readXML()
		return true
	}
	start := indexJSON(line, t.format == JSON)
	if start < 0 || t.table != nil && t.table.confirmed && start > 0 {
		return false
	}
	t.in.pos += start
	t.listing = false
	t.readJSON()
	return true
}

func (t *textReader) skipLongLine() {
	t.endRecord()
	t.stack.settle()
	number := t.in.line
	t.fault(number, faultf(Limit, "the line is too long: the limit is %d bytes", MaxLine))
	for skipped := 0; !t.stopped; {
		line, ok := t.in.peekLine()
		if !ok || t.in.takeLine(line) {
			return
		}
		if skipped += len(line); skipped > maxSkipped {
			t.abandon(number, faultf(Limit, "no end of line in %d MiB", maxSkipped>>20))
		}
	}
}

// abandon reports a fault past which the reader cannot find its way.
func (s *Scanner) abandon(line int, fault *Fault) {
	s.fault(line, faultf(fault.Cause, "%s; the rest of the file is not read", fault.Text))
	s.stopped = true
}

func (t *textReader) readLine(number int, text string) {
	if t.continueRecord(text) {
		return
	}
	text = unwrap(text)
	trimmed := strings.TrimSpace(text)
	t.parted = t.parted || trimmed == ""
	switch {
	case isComment(trimmed):
		t.stack.push(row{line: number, kind: borderRow})
	case t.format == JSON:
		if trimmed != "" {
			t.stack.settle()
			t.fault(number, faultf(Syntax, "%s is not JSON", excerpt(trimmed)))
		}
	case t.readRecord(number, text):
	case t.readWholePuzzles(number, text):
	case t.format == Line:
		if trimmed != "" {
			t.fault(number, notAPuzzle(trimmed))
		}
	case t.readHeader(text):
	case t.readRow(number, text):
	default:
		t.readProse(number, trimmed)
	}
}

func (t *textReader) readWholePuzzles(number int, text string) bool {
	if t.format == Grid || t.format == Numbered {
		return false
	}
	found, linked := findPuzzles(text, lineOptions{emptyBlank: t.listBlank, ignoreNotes: t.format == Line})
	if len(found) == 0 {
		return false
	}
	t.startCountedList()
	t.chatty = t.chatty || !t.found && startsWithWords(text)
	t.continueList()
	t.listing, t.listBlank = !linked, cmp.Or(found[0].blank, t.listBlank)
	for i := range found {
		found[i].line = number
		t.plain = i == len(found)-1 && !linked && t.table == nil
		t.deliver(&found[i])
		t.plain = false
	}
	return true
}

// continueList reports what has come between two puzzles of a list.
func (t *textReader) continueList() {
	t.stack.settle()
	for i := 0; t.listing && !t.parted && i < len(t.suspects); i++ {
		t.fault(t.suspects[i].line, t.suspects[i].fault)
	}
	t.listing, t.suspects, t.parted = true, nil, false
}

func (t *textReader) readRow(number int, text string) bool {
	r := parseRow(text)
	r.line = number
	switch {
	case r.kind == notARow, t.format == CSV && r.kind == cellRow && !r.sheet && len(r.cells) > 1:
		return false
	case r.kind == cellRow && t.stateRows > 0:
		t.stateRows--
		return true
	case r.kind != cellRow || !t.listing:
	case r.isWhole() || r.sheet && !r.hasGiven:
		t.listing = r.doubtful
	case t.isLabel(&r):
		return true
	default:
		t.stack.settle()
		t.fault(number, notAPuzzle(strings.TrimSpace(text)))
		return true
	}
	t.readNumbers(&r)
	t.stack.push(r)
	return true
}

// checkLastLine reports a file that is cut off in the first row of a grid, which
// could otherwise pass for a title.
func (t *textReader) checkLastLine(number int) {
	last := len(t.stack.rows) - 1
	if t.stack.cellRows%9 != 1 || t.stack.rows[last].line != number {
		return
	}
	if r := t.stack.rows[last]; !r.sheet && len(r.cells) > 1 && len(r.cells) < 9 && every(strings.Join(r.cells, ""), isCell) {
		t.stack.settleBefore(last)
		t.fault(number, faultf(Truncated, "the file ends after %s of a row", plural(len(r.cells), "cell")))
	}
}

// readProse passes over titles and talk, but reports text that stands where a
// puzzle of a list should.
func (t *textReader) readProse(number int, text string) {
	if t.listing || t.found || t.stack.hasSureRow() || t.stack.numbers() == nil {
		t.stack.settle() // but a title may stand between a count and an index
	}
	t.chatty = t.chatty || !t.found && puzzleRank(strings.ToLower(text)) < 0
	if t.stateRows = 0; strings.EqualFold(text, "[State]") && t.found {
		t.stateRows = 9
	}
	switch {
	case strings.ContainsRune(text, 0):
		t.fault(number, faultf(BadCharacter, "the line holds binary data"))
	case !t.listing || text == "" || isCaption(text):
	case !t.chatty:
		t.fault(number, notAPuzzle(text))
	case len(t.suspects) < mostDoubted:
		t.suspects = append(t.suspects, finding{line: number, fault: notAPuzzle(text)})
	}
}

func notAPuzzle(text string) *Fault {
	if every(text, isCell) {
		if fault := parseWord(text).fault; fault != nil {
			return fault
		}
		return faultf(StrayText, "%s may be a drawn line or a puzzle: put a # before it, or write the blanks as dots", excerpt(text))
	}
	return faultf(StrayText, "%s is not a puzzle: 81 cells needed, or a # before a comment", excerpt(text))
}

// deliver yields what a reader found.
func (s *Scanner) deliver(f *finding) {
	if f.fault != nil {
		s.hasPrevious = false
		s.fault(f.line, f.fault)
		return
	}
	// A grid that comes with its solution is not the solution of another.
	s.hasPrevious = s.hasPrevious && !f.standsAlone
	s.puzzle(f)
}
