package puzzlefile

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
)

// A literal turns the value ahead in a buffer into JSON with the same lines. It takes
// the literals of Python, JavaScript, MATLAB and C: braces without keys and parentheses
// become lists, bare words become strings, comments go, and commas are put where they
// belong.
type literal struct {
	in *buffer
	at int // how far it has read
	// start and line are those of the last token.
	start, line int
	open        []bracket
	// oneLine is set for an object with a key on its first line, as in JSON Lines,
	// where a line that is not indented starts something else.
	oneLine bool
	// sure is set once a key, a string or a whole inner list has shown that this is data.
	sure bool
	out  []byte
}

// A bracket is a list or an object that is open.
type bracket struct {
	closer   byte
	isObject bool
	items    int // Each key counts as one.
	// rowStart is where in the output the items after the last semicolon start.
	rowStart, rowItems int
	hasRows            bool
}

// partSize is the size of the parts in which a long list is read.
const partSize = 256 << 10

var errCutOff = form.Faultf(form.Truncated, "bad JSON: it ends before its brackets are closed")

// next returns the value as JSON. Of a long list it returns the next items as a list, and
// leaves it open. So it does with the items that are whole before a fault.
func (l *literal) next() (text string, fault *Fault) {
	l.out = l.out[:0]
	if len(l.open) > 0 {
		l.out, l.open[0] = append(l.out, '['), bracket{closer: l.open[0].closer, rowStart: 1}
	}
	for whole, depth := 0, 0; ; {
		fault = l.translate()
		switch {
		case fault != nil:
			text = string(l.out[:whole]) + strings.Repeat("]", depth)
			if !json.Valid([]byte(text)) { // Nothing is whole, or a semicolon has since begun a row in it.
				text = ""
			}
			return text, fault
		case len(l.open) == 0:
			return string(l.out), nil
		case slices.ContainsFunc(l.open, func(b bracket) bool { return b.isObject }):
		case len(l.open) == 1, l.out[len(l.out)-1] == '}':
			whole, depth = len(l.out), len(l.open)
		}
		if l.sure && l.at > partSize { // It is too long to be read again as text.
			l.in.take(l.start)
			l.at, l.start = l.at-l.start, 0
		}
		if l.sure && whole > partSize && depth == 1 {
			return string(l.out) + "]", nil
		}
	}
}

// translate adds the next token to the output.
func (l *literal) translate() *Fault {
	start, lines := l.skip(l.at)
	end := l.tokenEnd(start)
	startsLine := lines > 0 && l.in.unread()[start-1] == '\n'
	if l.oneLine && startsLine { // No line of JSON Lines ends in a comma.
		line, _ := l.in.lineAt(start, MaxLine)
		l.oneLine = !bytes.HasSuffix(line, []byte("},"))
	}
	token := l.in.unread()[start:end]
	switch {
	case end > MaxValue:
		return form.Faultf(form.Limit, "a JSON value is too long: the limit is %d MiB", MaxValue>>20)
	case len(l.out) > maxObject:
		return form.Faultf(form.Limit, "a JSON object is too long: the limit is %d MiB; use JSON Lines", maxObject>>20)
	case len(l.open) > 0 && l.open[len(l.open)-1].items > maxItems:
		return form.Faultf(form.Limit, "a JSON list or object is too long: the limit is %d items; use JSON Lines", maxItems)
	case len(token) == 0, l.oneLine && startsLine && strings.IndexByte(`"'[]}`, token[0]) < 0:
		return errCutOff
	}
	l.start, l.at, l.line = start, end, l.line+lines
	for range lines {
		l.out = append(l.out, '\n')
	}
	c := token[0]
	if isOpener(c) {
		return l.opener(c)
	}
	switch b := &l.open[len(l.open)-1]; {
	case c == b.closer && (!b.isObject || b.items%2 == 0):
		l.close(b)
	case c == ':' && b.isObject && b.items%2 == 1:
	case c == ';' && !b.isObject:
		l.endRow(b)
	case isPunctuation[c]:
		return unexpected(string(token))
	case c != '"' && c != '\'':
		return l.word(b, strings.TrimSpace(form.Normalize(string(token))), startsLine)
	case len(token) < 2 || token[len(token)-1] != c:
		return form.Faultf(form.Truncated, "bad JSON: it ends in the middle of a string")
	default:
		l.startItem(b)
		l.out, l.sure = appendString(l.out, token[1:len(token)-1]), true
	}
	return nil
}

func unexpected(token string) *Fault {
	return form.Faultf(form.Syntax, "bad JSON: unexpected %s", form.Excerpt(token))
}

func (b *bracket) wantsKey() bool { return b.isObject && b.items%2 == 0 }

// startItem writes the separator before a value. The space spares the decoder an
// error value, which it would make at the end of each item and throw away.
func (l *literal) startItem(b *bracket) {
	if b.isObject && !b.wantsKey() {
		l.out = append(l.out, " :"...)
	} else if b.items > 0 {
		l.out = append(l.out, " ,"...)
	}
	if b.rowItems == 0 {
		b.rowStart = len(l.out)
	}
	b.items++
	b.rowItems++
}

func (l *literal) opener(c byte) *Fault {
	if len(l.open) == MaxDepth {
		return form.Faultf(form.Limit, "the JSON is nested too deeply: the limit is %d levels", MaxDepth)
	}
	if len(l.open) > 0 {
		outer := &l.open[len(l.open)-1]
		if outer.wantsKey() {
			return unexpected(string(c))
		}
		l.startItem(outer)
	}
	b, opener := bracket{closer: "]})"[strings.IndexByte("[{(", c)]}, byte('[')
	if c == '{' {
		key, lines := l.skip(l.at)
		first, _ := l.in.byteAt(key)
		after := key
		if !isPunctuation[first] {
			after, _ = l.skip(l.tokenEnd(key))
		}
		if next, _ := l.in.byteAt(after); next == ':' || first == '}' {
			l.oneLine = l.oneLine || len(l.open) == 0 && lines == 0
			opener, b.isObject, l.sure = '{', true, l.sure || first != '}'
		}
	}
	l.open, l.out = append(l.open, b), append(l.out, opener)
	return nil
}

func (l *literal) close(b *bracket) {
	if b.hasRows {
		l.endRow(b)
	}
	if b.isObject {
		l.out = append(l.out, " }"...)
	} else {
		l.out = append(l.out, " ]"...)
	}
	l.open, l.sure = l.open[:len(l.open)-1], l.sure || len(l.open) > 1
}

// endRow makes a list of the items before a semicolon, as in MATLAB. Between single
// items a semicolon only parts them, as in OCaml.
func (l *literal) endRow(b *bracket) {
	if b.rowItems > 1 {
		l.out = append(slices.Insert(l.out, b.rowStart, '['), ']')
	}
	b.rowItems, b.hasRows = 0, true
}

// word takes a number, a missing value or a name. In a list, a long word is no cell,
// so the bracket before it was stray.
func (l *literal) word(b *bracket, text string, startsLine bool) *Fault {
	const longestCell = len("-1.000000000000000000e+00")
	next, _ := l.in.byteAt(l.at)
	if text == "" || text == "..." || next == '(' || text == "vec!" { // MATLAB goes on in the next line; a call
		return nil
	}
	cell := form.CellText(text)
	if !b.isObject && (len(text) > longestCell || len(cell) > 2 && (startsLine || !l.sure && len(l.open) == 1)) {
		return unexpected(text)
	}
	isKey := b.wantsKey()
	l.startItem(b)
	switch {
	case !isKey && cell == "":
		l.out = append(l.out, "null"...)
	case !isKey && (len(text) == 1 && form.IsDigit(rune(text[0])) || json.Valid([]byte(strings.ToLower(text)))):
		l.out = append(l.out, strings.ToLower(text)...)
	default:
		l.out = appendString(l.out, []byte(text))
	}
	return nil
}

// skip returns where the next token starts, and how many lines end before it.
func (l *literal) skip(at int) (start, lines int) {
	for inComment := false; at <= MaxValue; at++ {
		c, ok := l.in.byteAt(at)
		inComment = inComment && c != '\n' || c == '#' || c == '/' || c == '%'
		if c == '\n' {
			lines++
		} else if !ok || !inComment && c != ' ' && c != '\t' && c != ',' {
			break
		}
	}
	return at, lines
}

var isPunctuation = [256]bool{'[': true, ']': true, '{': true, '}': true, '(': true, ')': true, ':': true, ';': true}

func isOpener(c byte) bool { return c == '[' || c == '{' || c == '(' }

func (l *literal) tokenEnd(start int) int {
	first, ok := l.in.byteAt(start)
	switch {
	case !ok:
		return start
	case isPunctuation[first]:
		return start + 1
	}
	isString, at := first == '"' || first == '\'', start+1
	for escaped := false; at <= MaxValue && (at < len(l.in.unread()) || l.in.more()); {
		for _, c := range l.in.unread()[at:] {
			switch {
			case c == '\n', !isString && (isPunctuation[c] || strings.IndexByte(", \t\"'#/%", c) >= 0):
				return at
			case c == first && isString && !escaped:
				return at + 1
			}
			escaped, at = c == '\\' && !escaped, at+1
		}
	}
	return at
}

// escapes are those of a string that is not JSON's. Others are kept as text.
var escapes = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\n`, "\n", `\r`, "\r", `\t`, "\t")

// appendString quotes the inside of a string.
func appendString(out, text []byte) []byte {
	quoted := append(append(append(out, '"'), text...), '"')
	isSpecial := func(c byte) bool { return c < ' ' || c == '"' || c == '\\' }
	if !slices.ContainsFunc(text, isSpecial) || json.Valid(quoted[len(out):]) {
		return quoted
	}
	escaped, _ := json.Marshal(escapes.Replace(string(text))) // A string always encodes.
	return append(out, escaped...)
}
