package puzzlefile

import (
	"bytes"
	"strings"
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
	// spent is set when the value's puzzles have been emitted.
	spent bool
}

// A setting is where a value stands.
type setting struct {
	depth int
	// muted is set in a value that holds no puzzles, whatever it looks like: a
	// solution, or what an object says besides its puzzle.
	muted bool
	// inList is set for an item of a list.
	inList bool
}

// readJSON reads the values that start on this line.
func (t *textReader) readJSON() {
	j := jsonReader{text: t}
	j.in = t.in
	stalled := t.stalled
	t.stalled = nil // a pause inside a value ends no grid
	defer func() { t.stalled = stalled }()
	for more := true; more && !t.stopped; more = j.skipToOpener() {
		line := t.in.line
		j.lines = j.startsLine()
		value := j.value(j.next(), setting{})
		if j.fault != nil {
			j.giveUp(line)
		} else {
			j.topLevel(&value)
		}
		t.listing = j.lines && t.found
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
	t.stack.settle()
	rest, more := t.in.peekLine()
	if more && (!j.lines || j.faultLine != firstLine || len(rest) > MaxLine) {
		t.abandon(j.faultLine, fault)
		return
	}
	if t.in.line == j.faultLine {
		t.in.pos += len(rest)
	}
	t.fault(j.faultLine, fault)
}

func (j *jsonReader) topLevel(value *node) {
	switch f, ok := value.puzzle(); {
	case ok:
		j.emit(&f)
	case value.spent:
	case value.kind == '[' && value.size >= 4:
		// A program that prints a grid gives a list for each row.
		r := value.row()
		r.doubtful = len(r.cells) != 9
		j.text.stack.push(r)
	case value.kind == '{' && j.text.found:
		j.emitStray(value)
	}
}

func (j *jsonReader) emit(f *finding) {
	j.text.stack.settle()
	j.emitted++
	j.text.deliver(f)
}

// emitStray reports a value that stands where a puzzle should.
func (j *jsonReader) emitStray(value *node) {
	f := value.mustBePuzzle()
	j.emit(&f)
}

func (j *jsonReader) value(first token, at setting) node {
	if first.kind == 0 || first.kind == '"' || first.kind == 'w' {
		return node{token: first}
	}
	switch at.depth++; {
	case !isOpener(first.kind):
		return node{token: j.unexpected(first)}
	case at.depth > MaxDepth:
		return node{token: j.fail(first.line, faultf(Limit, "the JSON is nested too deeply: the limit is %d levels", MaxDepth))}
	}
	before, item := j.emitted, j.next()
	value := node{token: first}
	if isKey := item.kind == '"' || item.kind == 'w' && !isDigit(rune(item.text[0])); first.kind == '{' && (isKey || item.kind == '}') {
		j.object(item, at)
	} else { // braces are C's lists, and parentheses Python's tuples
		value.kind = '['
		j.list(&value, item, closerOf(first.kind), at)
	}
	value.spent = j.emitted > before
	return value
}

func (j *jsonReader) unexpected(t token) token {
	if t.text == "" {
		t.text = string(t.kind)
	}
	return j.fail(t.line, faultf(Syntax, "unexpected %s in the JSON", excerpt(t.text)))
}

func (j *jsonReader) going() bool { return j.fault == nil && !j.text.stopped }

// list reads items until closer. Once one of them is a puzzle, all should be,
// unless the list is itself an item, such as [7, "4...3", "easy"].
func (j *jsonReader) list(list *node, next token, closer byte, at setting) {
	ofPuzzles, isRecord := false, at.inList
	at.inList = true
	for ; next.kind != closer && j.going(); next = j.next() {
		item := j.value(next, at)
		if !j.going() {
			return
		}
		f, isPuzzle := item.puzzle()
		if at.muted || !ofPuzzles && !isPuzzle && !item.spent {
			list.hold(item)
			continue
		}
		for i := range list.items {
			if !isRecord || list.items[i].kind == '[' {
				j.emitStray(&list.items[i])
			}
		}
		ofPuzzles, list.items, list.size = true, nil, 0
		if isPuzzle {
			j.emit(&f)
		} else if !item.spent && (!isRecord || item.kind == '[') {
			j.emitStray(&item)
		}
	}
}

// members are what an object has said about puzzles so far.
type members struct {
	named    *finding // under the likeliest name for a puzzle
	rank     int
	missing  *finding // under such a name, but nothing like a puzzle
	unnamed  []finding
	solution *finding
}

// object reads members until the closing brace. Its puzzle is the one under a
// puzzle's name. If there is none, whatever is shaped like one is one.
func (j *jsonReader) object(key token, at setting) {
	const mostUnnamed = 64
	var m members
	for ; key.kind != '}' && j.going(); key = j.next() {
		if key.kind != '"' && key.kind != 'w' {
			j.unexpected(key)
		} else if colon := j.next(); colon.kind != ':' {
			j.unexpected(colon)
		}
		name := strings.ToLower(key.text)
		muted := at.muted || namesSolution(name) || m.named != nil
		value := j.value(j.next(), setting{depth: at.depth, muted: muted})
		if !at.muted && !value.spent && j.going() {
			m.add(name, &value)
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

func (j *jsonReader) emitAll(found []finding) {
	for i := range found {
		j.emit(&found[i])
	}
}

func (m *members) add(name string, value *node) {
	f, isPuzzle := value.puzzle()
	rank := puzzleRank(name)
	switch {
	case namesSolution(name):
		if isPuzzle {
			m.solution = &f
		}
	case rank < 0:
		if isPuzzle && (f.fault == nil || value.kind == '[' || len(value.text) > 64) {
			m.unnamed = append(m.unnamed, f)
		}
	case isPuzzle:
		if m.named == nil || rank < m.rank {
			m.named, m.rank = &f, rank
		}
	case rank <= puzzleRank("question") && value.kind != '{' && (value.kind != 'w' || cellText(value.text) == ""):
		f = value.mustBePuzzle() // but a number there is the puzzle's id
		m.missing = &f
	}
}

func (m *members) puzzles() []finding {
	found := m.unnamed
	if m.named != nil {
		m.named.standsAlone = true
		found = []finding{*m.named}
	} else if m.missing != nil && len(found) == 0 {
		return []finding{*m.missing}
	}
	if len(found) == 1 && m.solution != nil {
		found[0].checkSolution(m.solution)
	}
	return found
}
