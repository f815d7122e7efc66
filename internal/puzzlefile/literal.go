package puzzlefile

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/lazy"
)

// beforeLiteral matches what may stand on a line before a literal: a declaration such
// as "int[][] board =" or ">> B(:,:,2) =", calls such as "np.array(", and a type.
var beforeLiteral = lazy.Regexp(`^(?:[\s>]*[A-Za-z_$][\w\s\[\]{}():;,$.<>&]*=)?` +
	`[\s\x{feff}]*(?:\[code\]|` + "`+" + `)?\s*(?:[A-Za-z][\w.]*[(!]|(?:\[\d*\])+\w+|new \w+(?:\[\])+)*\s*`)

// indexLiteral returns where on a line a JSON value or a program's list may start, or -1.
func indexLiteral(line []byte) int {
	const longestCode, longestProse = 120, 4096
	line = line[:min(len(line), longestProse)]
	head := line[:min(len(line), longestCode)]
	switch start := 0; {
	case bytes.Contains(head, []byte("[|")): // MiniZinc's rows are those of a grid.
	case bytes.IndexByte(line, '[') < 0 && bytes.IndexByte(head, '{') < 0 && bytes.IndexByte(head, '(') < 0:
	case isOpener(line[0]) && !bytes.HasPrefix(line, []byte("[code]")):
		return 0
	default:
		start = len(beforeLiteral().Find(head))
		if start < len(line) && isOpener(line[start]) && form.Find(string(head[:start]), true) == nil {
			return start
		}
		// A list of lists may also end a sentence.
		start = bytes.Index(line, []byte("[["))
		if start > 0 && line[start-1] == ' ' && form.Find(string(line[:start]), true) == nil {
			return start
		}
	}
	return -1
}

func isOpener(c byte) bool { return c == '[' || c == '{' || c == '(' }

// A literal reads one value ahead in a buffer, as JSON. It turns the literals of
// Python, JavaScript, MATLAB and C into JSON: braces without keys and parentheses
// become lists, bare words become strings, comments go, and commas are put where
// they belong. A semicolon becomes the string ";". Each Read gives one token at most.
type literal struct {
	in *buffer
	at int // how far it has read
	// start and line are those of the last token.
	start, line int
	// open has the closer of each bracket that is open, with ':' for an object.
	open []byte
	// oneLine is set for an object with a key on its first line, as in JSON Lines,
	// where a line that is not indented starts something else.
	oneLine bool
	// sure is set once a key, a string or a whole inner list has shown that this is data.
	sure    bool
	last    byte // the last byte given, a space apart
	pending []byte
	token   []byte
	fault   *Fault
}

func (l *literal) Read(p []byte) (int, error) {
	if len(l.pending) == 0 {
		if l.last != 0 && len(l.open) == 0 {
			return 0, io.EOF
		}
		if l.fault == nil {
			l.fault = l.translate()
		}
		if l.fault != nil {
			return 0, l.fault
		}
		// The space lets the decoder see the end of the token without asking for the next.
		l.last, l.token = l.token[len(l.token)-1], append(l.token, ' ')
		l.pending = l.token
	}
	n := copy(p, l.pending)
	l.pending = l.pending[n:]
	return n, nil
}

var errCutOff = form.Faultf(form.Truncated, "bad JSON: it ends before its brackets are closed")

// translate puts the next token in l.token.
func (l *literal) translate() *Fault {
	start, lines := l.skip(l.at)
	end := l.tokenEnd(start)
	text := l.in.unread()[start:end]
	switch {
	case end > MaxValue:
		return form.Faultf(form.Limit, "a JSON value is too long: the limit is %d MiB", MaxValue>>20)
	case len(text) == 0:
		return errCutOff
	case l.oneLine && lines > 0 && !strings.ContainsRune(`"'[]}`, rune(text[0])) &&
		l.startsLine(start):
		return errCutOff
	}
	l.start, l.at, l.line, l.token = start, end, l.line+lines, l.token[:0]
	c := text[0]
	if l.last != 0 && !strings.ContainsRune("[{:", rune(l.last)) && !strings.ContainsRune("]}):", rune(c)) {
		l.token = append(l.token, ',')
	}
	switch {
	case isOpener(c):
		return l.opener(c)
	case c == ']' || c == '}' || c == ')':
		want := l.open[len(l.open)-1]
		if c != want && (c != '}' || want != ':') {
			return unexpected(text)
		}
		l.open, l.sure = l.open[:len(l.open)-1], l.sure || len(l.open) > 1
		l.token = append(l.token, "]}"[strings.Count(string(want), ":")])
	case c == ':':
		l.token = append(l.token, c)
	case c == '"' || c == '\'':
		if len(text) < 2 || text[len(text)-1] != c {
			return form.Faultf(form.Truncated, "bad JSON: it ends in the middle of a string")
		}
		l.token, l.sure = appendString(l.token, text[1:len(text)-1]), true
	default:
		return l.word(form.Normalize(string(text)))
	}
	return nil
}

func (l *literal) startsLine(at int) bool {
	return at > 0 && (l.in.unread()[at-1] == '\n' || l.in.unread()[at-1] == '\r')
}

func unexpected(text []byte) *Fault {
	return form.Faultf(form.Syntax, "bad JSON: unexpected %s", form.Excerpt(string(text)))
}

func (l *literal) opener(c byte) *Fault {
	if len(l.open) == MaxDepth {
		return form.Faultf(form.Limit, "the JSON is nested too deeply: the limit is %d levels", MaxDepth)
	}
	opener, closer := byte('['), "]})"[strings.IndexByte("[{(", c)]
	if c == '{' {
		key, lines := l.skip(l.at)
		first, _ := l.in.byteAt(key)
		after := key
		if first != '}' && !isOpener(first) {
			after, _ = l.skip(l.tokenEnd(key))
		}
		if next, _ := l.in.byteAt(after); next == ':' || first == '}' {
			l.oneLine = l.oneLine || len(l.open) == 0 && lines == 0
			opener, closer, l.sure = '{', ':', l.sure || first != '}'
		}
	}
	l.open, l.token = append(l.open, closer), append(l.token, opener)
	return nil
}

// word takes a number, a missing value or a name. In a list, a long word is no cell,
// so the bracket before it was stray.
func (l *literal) word(text string) *Fault {
	const longestCell = len("-1.000000000000000000e+00")
	text = strings.TrimSpace(text)
	next, _ := l.in.byteAt(l.at)
	switch inList := l.open[len(l.open)-1] != ':'; {
	case text == "" || text == "..." || next == '(' || text == "vec!": // MATLAB goes on in the next line; a call
		return l.translate()
	case form.CellText(text) == "":
		l.token = append(l.token, "null"...)
	case inList &&
		(len(text) > longestCell || len(form.CellText(text)) > 2 && (l.startsLine(l.start) || !l.sure && len(l.open) == 1)):
		return unexpected([]byte(text))
	default:
		l.token = appendString(l.token, []byte(text))
	}
	return nil
}

// skip returns where the next token starts, and how many lines end before it.
func (l *literal) skip(at int) (start, lines int) {
	for inComment, afterCR := false, false; at <= MaxValue; at++ {
		c, ok := l.in.byteAt(at)
		endsLine := c == '\n' || c == '\r'
		inComment = inComment && !endsLine || c == '#' || c == '/' || c == '%'
		if !ok || !inComment && !endsLine && c != ' ' && c != '\t' && c != ',' {
			break
		}
		if endsLine && (c == '\r' || !afterCR) {
			lines++
		}
		afterCR = c == '\r'
	}
	return at, lines
}

func (l *literal) tokenEnd(start int) int {
	const punctuation = "[]{}():;"
	first, ok := l.in.byteAt(start)
	switch {
	case !ok:
		return start
	case strings.IndexByte(punctuation, first) >= 0:
		return start + 1
	}
	isString, at := first == '"' || first == '\'', start+1
	for escaped := false; at <= MaxValue; at++ {
		c, ok := l.in.byteAt(at)
		switch {
		case !ok, c == '\n', c == '\r', !isString && strings.IndexByte(punctuation+", \t\"'#/%", c) >= 0:
			return at
		case c == first && isString && !escaped:
			return at + 1
		}
		escaped = c == '\\' && !escaped
	}
	return at
}

// appendString quotes the inside of a string. An escape that JSON lacks is kept as
// text, except for a quote.
func appendString(out, text []byte) []byte {
	out = append(out, '"')
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c >= ' ' && c != '"' && c != '\\':
			out = append(out, c)
		case c == '\\' && i+1 < len(text) && strings.IndexByte(`"\/bfnrtu`, text[i+1]) >= 0:
			out, i = append(out, c, text[i+1]), i+1
		case c != '\\' || i+1 == len(text) || text[i+1] != '\'':
			escaped, _ := json.Marshal(string(c)) // A string always encodes.
			out = append(out, escaped[1:len(escaped)-1]...)
		}
	}
	return append(out, '"')
}
