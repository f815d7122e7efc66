package puzzlefile

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/puzzlefile/rows"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Limits on text. Passing one is a fault.
const (
	// MaxLine is the most bytes in a line, a CSV record or an XML tag.
	MaxLine = 1 << 20
	// MaxValue is the most in a JSON string, or in a row of answers.
	MaxValue = 16 << 20
	// maxObject is the most in a JSON object, which is held whole since a rule may come last.
	maxObject = 1 << 30
	// MaxDepth is the deepest nesting of JSON values or XML elements.
	MaxDepth = 32
	// maxBarren is the most bytes of lines in which nothing is found.
	maxBarren = 64 << 20
)

// A textReader decides line by line what it is looking at, so one file may mix
// forms. A line is tried as each of these in turn:
//
//	a record under a header      csv.go
//	the start of XML or JSON     xml.go, json.go
//	a comment
//	a whole puzzle               package form
//	a header                     csv.go
//	a row or a border of a grid  package rows
//	prose                        prose.go
type textReader struct {
	*reader
	limit  int // on a line
	header *header
	fields []string // of the last record
	queue  rows.Queue
	count  *countedRun
	prose

	// last is the last line, if a map of regions may follow it.
	last string
	// listBlank is the last blank in a list that people also draw lines with.
	listBlank string
	// explained is the puzzle that the text is about, as in that of "sudoku explain".
	explained puzzle.Puzzle
	// letters are the last lines of letters alone, which may be the rows of a map.
	letters []string
	literal literal
	// ruled is how many puzzles there were when a rule was last stated.
	ruled int
	// index is the number before 81 separate cells on the last line that had one.
	index int
}

func newTextReader(r *reader) *textReader {
	t := &textReader{reader: r, limit: MaxLine, index: -2}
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
			t.settle()
		}
	}
	for found, since := 0, int64(0); t.going(); {
		if t.inList && t.last != "" && t.header == nil && t.suspects == nil && len(t.queue.Rows) == 0 {
			t.takePlainLines()
		}
		line, next := t.in.lineAt(0, t.limit)
		if found != t.puzzles {
			found, since = t.puzzles, t.in.taken
		}
		switch {
		case next == 0:
			t.end()
			return
		case t.in.taken-since > maxBarren:
			t.abandon(t.in.line, form.Faultf(form.Limit, "no puzzle in %d MiB", maxBarren>>20))
		case len(line) == 0:
			t.queue.Push(rows.Row{Line: t.in.line, Kind: rows.Empty})
			t.in.take(next)
			t.sawEmptyLine = true
		default:
			t.readAhead(line, next)
		}
	}
}

// readAhead takes the line ahead, or the record or the document that starts on it.
func (t *textReader) readAhead(raw []byte, next int) {
	last, number := t.last, t.in.line
	t.last = ""
	var line string
	if len(raw) <= t.limit {
		line = string(raw)
	}
	if t.header != nil && t.header.confirmed && line != "" && t.readRecord(line, next) || t.readDocument(line) {
		return
	}
	if t.header != nil && !t.header.confirmed && line != "" && t.readRecord(line, next) {
		return
	}
	t.in.take(next)
	if line != "" {
		t.readLine(number, line, last)
		t.lacksEnd = len(raw) == next
		return
	}
	t.settle()
	t.fault(number, form.Faultf(form.Limit, "the line is too long: the limit is %d bytes", t.limit))
	for start := t.in.taken; len(raw) == next && next > 0; t.in.take(next) {
		if t.in.taken-start > maxBarren {
			t.abandon(number, form.Faultf(form.Limit, "no end of line in %d MiB", maxBarren>>20))
			return
		}
		raw, next = t.in.lineAt(0, t.limit)
	}
}

// readDocument reads the XML or the JSON that starts on the line ahead, if any does.
func (t *textReader) readDocument(line string) bool {
	raw, _ := t.in.lineAt(0, t.limit)
	if t.Format == XML || t.Format == Auto && opensXML(raw) {
		t.settle()
		t.readXML()
		return true
	}
	start := indexLiteral(raw)
	if t.Format != Auto && t.Format != JSON || start < 0 || isComment(strings.TrimSpace(line)) {
		return false
	}
	return t.readLiteral(start)
}

func (t *textReader) readLine(number int, raw, last string) {
	line := unwrap(form.Normalize(raw))
	trimmed := strings.TrimSpace(line)
	t.sawEmptyLine = t.sawEmptyLine || trimmed == ""
	switch {
	case isComment(trimmed):
		t.queue.Push(rows.Row{Kind: rows.Border})
		t.readTitle(trimmed)
	case t.Format == JSON && trimmed != "":
		t.fault(number, form.Faultf(form.Syntax, "%s is not JSON", form.Excerpt(trimmed)))
	case numbersCells(line) && t.readHeader(raw):
	case t.readRegions(trimmed, last):
	case t.Format != Grid && t.Format != Numbered && t.readPuzzles(number, line):
	case t.Format == Line:
		if trimmed != "" {
			t.fault(number, notAPuzzle(trimmed))
		}
	case t.readLetters(trimmed), t.readRow(number, line):
	case t.readHeader(strings.TrimLeft(raw, "> ")):
	default:
		t.readProse(number, trimmed)
	}
}

// numbersCells knows a header with a column for each cell, which would otherwise pass for
// a row or a damaged puzzle.
func numbersCells(line string) bool {
	const fewestCells = 16
	separator := form.Separator(line)
	if separator == "" || strings.Count(line, separator) < fewestCells-1 {
		return false
	}
	names := strings.Split(line, separator)
	for i := range names {
		if numberedCells(names[i:]) > 0 {
			return true
		}
	}
	return false
}

// settle reads the rows that wait, when something else has come.
func (t *textReader) settle() { t.queue.Settle() }

// readRegions reports whether a line is the map of regions for the line before it.
func (t *textReader) readRegions(line, last string) bool {
	if len(line) != len(last) || len(t.held) == 0 || !form.IsRegions(line) {
		return false
	}
	record := &t.held[len(t.held)-1]
	record.Finding = form.Jigsaw(last, line)
	t.previous = record.Puzzle
	return true
}

// readLetters reports whether a line ends a map of regions that has a row on each line.
func (t *textReader) readLetters(line string) bool {
	if line == "" || !unicode.IsLetter(rune(line[0])) || len(line) > 4*puzzle.MaxSide || t.explained.Rules != nil {
		t.letters = nil
		return false
	}
	row := form.Fold(line)
	if len(t.letters) > 0 && len(t.letters[0]) != len(row) {
		t.letters = nil
	}
	t.letters = append(t.letters, row)
	if len(t.letters) < len(row) {
		return false
	}
	cells := strings.Join(t.letters, "")
	t.letters = nil
	return t.addRegions(cells)
}

// readPuzzles reports whether a line holds whole puzzles, sound or damaged.
func (t *textReader) readPuzzles(number int, line string) bool {
	found := form.Find(line, t.Format == Line)
	word := strings.TrimSpace(line)
	switch {
	case found == nil && len(word) == grid.Cells && form.IsUniform(word) && word[:1] == t.listBlank:
		found = []form.Finding{form.Word(word)}
	case found == nil, found[0].Short && len(word) == 16 && t.isRowOf16():
		return false
	case !found[0].IsOpen() && isSolution(word, &t.explained),
		found[0].Fault != nil && !strings.Contains(word, " ") && isSolution(word, &t.previous):
		return true // A jigsaw's may have a size that no plain puzzle has.
	case found[0].Fault != nil:
		t.dropIndex(line, &found[0])
	}
	if !t.started {
		t.startCountedList()
		t.openedWithProse = t.openedWithProse || startsWithWords(word)
	}
	t.continueList()
	t.inList, t.explained.Rules = !strings.Contains(line, "?") || !strings.Contains(line, "="), nil
	if strings.HasPrefix(line, "Puzzle ") && found[0].Fault == nil {
		t.explained, t.openedWithProse, found[0].Short = found[0].Puzzle, true, false
	}
	if i := strings.IndexAny(word, form.LineBlanks); i >= 0 && i < grid.Cells && found[0].Fault == nil {
		t.listBlank = word[i : i+1]
	}
	for _, f := range found {
		if f.Fault == nil && f.Puzzle.Rules.IsPlain() {
			f.AddRules(form.RulesInTitle(word))
		}
		if t.add(recordAt(number, f)) {
			t.last = word
		}
	}
	return true
}

// isSolution reports whether a line ends in the solution of a puzzle, if there is one.
func isSolution(line string, p *puzzle.Puzzle) bool {
	if p.Rules == nil {
		return false
	}
	full, err := p.Rules.ParseGrid(line[strings.LastIndexByte(line, ' ')+1:])
	return err == nil && p.SolvedBy(&full)
}

// isRowOf16 reports whether a line that could be a 4x4 puzzle stands among rows that
// can only be of a 16x16 one.
func (t *textReader) isRowOf16() bool {
	ahead, wider := t.in.unread(), 0
	for _, next := range bytes.Fields(ahead[:min(len(ahead), 6*len("0123456789ABCDEF\n"))]) {
		if word := string(next); len(word) == 16 && !form.Word(word).Short && !form.IsRegions(word) {
			wider++
		}
	}
	_, width := t.queue.Pending()
	return width == 16 || !t.inList && wider > 2
}

// dropIndex reads a line with a number before 81 separate cells, if the line before
// or the line after counts on from it. Otherwise it has a cell too many.
func (t *textReader) dropIndex(line string, f *form.Finding) {
	end := strings.IndexAny(line, " ,;\t")
	index, err := strconv.Atoi(line[:max(end, 0)])
	if err != nil {
		return
	}
	if index == t.index+1 || bytes.HasPrefix(t.in.unread(), []byte(strconv.Itoa(index+1)+line[end:end+1])) {
		if found := form.Find(line[end+1:], true); len(found) == 1 && found[0].Fault == nil {
			*f, t.index = found[0], index
		}
	}
}

// readRow reports whether a line is part of a grid, or stands where a puzzle of a
// list should.
func (t *textReader) readRow(number int, line string) bool {
	row := rows.Parse(line)
	row.Line = number
	isCells := row.Kind == rows.Cells
	isSmallRow := len(row.Cells) < len(strings.TrimSpace(line)) && form.IsSide(len(row.Cells))
	switch {
	case row.Kind == rows.NoRow, t.Format == CSV && isCells && !row.Sheet && len(row.Cells) > 1:
		return false
	case isCells && t.stateRows > 0:
		t.stateRows--
		return true
	case !isCells || !t.inList:
	case row.IsWhole() || isSmallRow || t.explained.Rules != nil:
		t.inList = row.Doubtful && t.explained.Rules == nil
	case row.Number == strconv.Itoa(t.puzzles), row.Number == strconv.Itoa(t.puzzles+1),
		row.IsHeading() && row.Number == "":
		return true // It labels the next puzzle.
	default:
		t.settle()
		t.fault(number, notAPuzzle(strings.TrimSpace(line)))
		return true
	}
	t.readNumbers(&row)
	t.queue.Push(row)
	return true
}

// addGrid takes a grid, unless it is drawn to explain the puzzle above it.
func (t *textReader) addGrid(line int, f form.Finding) {
	if p := &t.explained; p.Rules != nil {
		isOther := f.Fault != nil && p.IsClassic()
		for _, c := range p.Rules.Cells() {
			isOther = isOther || f.Fault == nil && p.Givens[c] != 0 && p.Givens[c] != f.Puzzle.Givens[c]
		}
		if !isOther {
			return
		}
	}
	if f.Fault == nil && t.addRegions(strings.ReplaceAll(f.Puzzle.Rules.Format(&f.Puzzle.Givens), ".", "0")) {
		return
	}
	t.add(recordAt(line, f))
}

// addRegions reports whether a grid is the map of regions for the one before it.
func (t *textReader) addRegions(cells string) bool {
	if len(t.held) == 0 || !form.IsRegions(cells) {
		return false
	}
	record := &t.held[len(t.held)-1]
	fits := record.Fault == nil && len(record.Puzzle.Rules.Cells()) == len(cells)
	if fits {
		record.AddRules([]Column{{Name: "regions", Value: cells}})
	}
	return fits
}

func (t *textReader) end() {
	t.checkCutOff()
	t.endCountedRun()
	if t.Format == Numbered && t.started && t.count == nil {
		t.fault(1, form.Faultf(form.CountMismatch, "a numbered file starts with its count and the index 0"))
	}
}
