package puzzlefile

import (
	"bytes"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
)

// A jsonReader walks a value and emits its puzzles as it meets them, so a file
// of any size takes little memory. A list is held only while it may yet turn
// out to be one grid.
type jsonReader struct {
	tokenizer
	text    *textReader
	emitted int
}

// A node is what is remembered of a value.
type node struct {
	token
	items []node // the first items of a list
	size  int    // how many items it has
	// rowStart is the first item after the list's last semicolon, or 0.
	rowStart int
	// emitted is set when the value's puzzles have been emitted.
	emitted bool
}

// A setting is where a value stands.
type setting struct {
	depth int
	// ignored is set in a value that holds no puzzles, whatever it looks like: a
	// solution, or what an object says besides its puzzle.
	ignored bool
	// inList is set for an item of a list.
	inList bool
}

// readJSON reads the values that start on this line.
func (t *textReader) readJSON() {
	j := jsonReader{text: t}
	j.in, j.keepExact = t.in, t.options.KeepColumns
	paused := t.paused
	t.paused = nil // a pause inside a value ends no grid
	defer func() { t.paused = paused }()
	for more := true; more && !t.stopped; more = j.skipToOpener() {
		line := t.in.line
		j.lines = j.startsLine()
		value := j.value(j.next(), setting{})
		if j.fault != nil {
			j.giveUp(line)
		} else {
			j.topLevel(&value)
		}
		t.guess.SetInList(j.lines && t.out.Started())
	}
}

// startsLine reports whether an object starts here with a key on the same line.
func (j *jsonReader) startsLine() bool {
	rest, isObject := bytes.CutPrefix(j.in.unread(), []byte("{"))
	rest = bytes.TrimLeft(rest[:min(len(rest), 8)], " ")
	return isObject && len(rest) > 0 && rest[0] == '"'
}

// skipToOpener reports whether another value follows on the line.
func (j *jsonReader) skipToOpener() bool {
	for {
		c, ok := j.in.peekByte()
		if !ok || c != ' ' && c != ',' && c != '\t' {
			return ok && (c == '[' || c == '{')
		}
		j.in.takeByte()
	}
}

// giveUp reports the fault. JSON Lines go on with the next line.
func (j *jsonReader) giveUp(firstLine int) {
	t, fault := j.text, j.fault
	j.fault = nil
	t.guess.Settle()
	rest, more := t.in.peekLine()
	if more && (!j.lines || j.faultLine != firstLine || len(rest) > MaxLine) {
		t.abandon(j.faultLine, fault)
		return
	}
	if t.in.line == j.faultLine {
		t.in.pos += len(rest)
	}
	t.out.Fault(j.faultLine, fault)
}

func (j *jsonReader) topLevel(value *node) {
	switch f, ok := value.puzzle(); {
	case ok:
		j.emit(&f)
	case value.emitted:
	case value.isRow():
		// A program that prints a grid gives a list for each row.
		j.text.guess.AddRow(value.line, value.cells())
	case value.kind == '{' && j.text.out.Started():
		j.emitStray(value)
	}
}

func (j *jsonReader) emit(f *notation.Finding) {
	j.text.guess.Settle()
	j.emitted++
	j.text.out.Add(f)
}

// emitStray reports a value that stands where a puzzle should.
func (j *jsonReader) emitStray(value *node) {
	f := value.mustBePuzzle()
	j.emit(&f)
}

func (j *jsonReader) value(first token, at setting) node {
	at.depth++
	switch {
	case first.kind == noToken || first.isScalar():
		return node{token: first}
	case !isOpener(first.kind):
		return node{token: j.unexpected(first)}
	case at.depth > MaxDepth:
		fault := notation.Faultf(notation.Limit, "the JSON is nested too deeply: the limit is %d levels", MaxDepth)
		return node{token: j.fail(first.line, fault)}
	}
	before, item := j.emitted, j.next()
	value := node{token: first}
	if first.kind == '{' && (item.isKey() || item.kind == '}') {
		j.object(item, at)
	} else { // braces are C's lists, and parentheses Python's tuples
		value.kind = '['
		j.list(&value, item, closerOf(first.kind), at)
	}
	value.emitted = j.emitted > before
	return value
}

func (j *jsonReader) unexpected(t token) token {
	if t.text == "" {
		t.text = string(t.kind)
	}
	return j.fail(t.line, notation.Faultf(notation.Syntax, "unexpected %s in the JSON", notation.Excerpt(t.text)))
}

func (j *jsonReader) going() bool { return j.fault == nil && !j.text.stopped }

// list reads items until closer. Once one of them is a puzzle, all should be,
// unless the list is itself an item, such as [7, "4...3", "easy"].
func (j *jsonReader) list(list *node, next token, closer byte, at setting) {
	ofPuzzles, isRecord := false, at.inList
	at.inList = true
	for ; next.kind != closer && j.going(); next = j.next() {
		if next.kind == ';' {
			list.endRow()
			continue
		}
		item := j.value(next, at)
		if !j.going() {
			return
		}
		f, isPuzzle := item.puzzle()
		if at.ignored || !ofPuzzles && !isPuzzle && !item.emitted {
			list.hold(item)
			continue
		}
		for i := range list.items {
			if !isRecord || list.items[i].kind == '[' {
				j.emitStray(&list.items[i])
			}
		}
		ofPuzzles, list.items, list.size, list.rowStart = true, nil, 0, 0
		if isPuzzle {
			j.emit(&f)
		} else if !item.emitted && (!isRecord || item.kind == '[') {
			j.emitStray(&item)
		}
	}
	if list.rowStart > 0 {
		list.endRow()
	}
}

// members are what an object has said about puzzles so far.
type members struct {
	named    *notation.Finding // under the likeliest name for a puzzle
	rank     int
	missing  *notation.Finding // under such a name, but nothing like a puzzle
	unnamed  []notation.Finding
	solution *notation.Finding
	columns  []Column
}

// object reads members until the closing brace. Its puzzle is the one under a
// puzzle's name. If there is none, whatever is shaped like one is one.
func (j *jsonReader) object(key token, at setting) {
	const mostUnnamed = 64
	var m members
	for ; key.kind != '}' && j.going(); key = j.next() {
		if !key.isScalar() {
			j.unexpected(key)
		} else if colon := j.next(); colon.kind != ':' {
			j.unexpected(colon)
		}
		name := key.text
		ignored := at.ignored || namesSolution(name) || m.named != nil
		value := j.value(j.next(), setting{depth: at.depth, ignored: ignored})
		if !at.ignored && !value.emitted && j.going() {
			m.add(name, &value)
			if j.keepExact {
				m.addColumn(key.exact, &value)
			}
		}
		if len(m.unnamed) > mostUnnamed && m.named == nil {
			j.emitAll(m.unnamed)
			m.unnamed = nil
		}
		m.unnamed = m.unnamed[:min(len(m.unnamed), mostUnnamed)]
	}
	if j.going() {
		j.emitAll(m.puzzles())
	}
}

func (j *jsonReader) emitAll(found []notation.Finding) {
	for i := range found {
		j.emit(&found[i])
	}
}

func (m *members) add(name string, value *node) {
	const longestHash = 64
	f, isPuzzle := value.puzzle()
	rank := puzzleRank(name)
	switch {
	case namesSolution(name):
		if isPuzzle {
			m.solution = &f
		}
	case rank < 0:
		if isPuzzle && (f.Fault == nil || value.kind == '[' || len(value.text) > longestHash) {
			m.unnamed = append(m.unnamed, f)
		}
	case isPuzzle:
		if m.named == nil || rank < m.rank {
			m.named, m.rank = &f, rank
		}
	case value.kind == '{', value.kind == wordToken && notation.CellText(value.text) != "":
		// That describes the puzzle, or is its id.
	case rank <= puzzleRank("question"):
		f = value.mustBePuzzle()
		m.missing = &f
	}
}

// addColumn keeps a member that a table could have had as a column: a string, a
// number or a list of those, which is joined with commas.
func (m *members) addColumn(name string, value *node) {
	const mostColumns = 1000
	if value.kind == '{' || namesSolution(name) || len(m.columns) == mostColumns {
		return
	}
	if f, ok := value.puzzle(); ok && f.Fault == nil && puzzleRank(name) >= 0 {
		return
	}
	text := value.exact
	if value.kind == '[' {
		var items []string
		for _, item := range value.items {
			if !item.isScalar() {
				return
			}
			items = append(items, item.exact)
		}
		text = strings.Join(items, ",")
	}
	m.columns = append(m.columns, Column{Name: name, Value: text})
}

func (m *members) puzzles() []notation.Finding {
	found := m.unnamed
	if m.named != nil {
		m.named.StandsAlone, m.named.Columns = true, m.columns
		found = []notation.Finding{*m.named}
	} else if m.missing != nil && len(found) == 0 {
		return []notation.Finding{*m.missing}
	}
	if len(found) == 1 && m.solution != nil {
		found[0].CheckSolution(m.solution)
	}
	return found
}
