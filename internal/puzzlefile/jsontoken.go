package puzzlefile

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
)

// indexJSON returns where on a line a JSON value or a program's list starts, or
// -1. Unless forced, it wants more than a bracket, which prose has too.
func indexJSON(line []byte, forced bool) int {
	const longestCode = 120
	head := line[:min(len(line), longestCode)]
	has := func(c byte) bool { return bytes.IndexByte(head, c) >= 0 }
	if !has('[') && !has('{') && !has('(') {
		return -1
	}
	start := 0
	if name, _, assigned := bytes.Cut(head, []byte("=")); assigned && isDeclaration(string(name)) {
		start = len(name) + 1
	}
	if start > 0 || !isOpener(head[0]) {
		start += len(beforeLiteral.Find(head[start:]))
	}
	if start == len(line) || !isOpener(line[start]) || !forced && !opensData(line[start], line[start+1:]) {
		return -1
	}
	return start
}

// beforeLiteral matches what may stand between a declaration and its list: calls
// such as "np.array(", and a type such as "[9][9]int" or "new int[][]".
var beforeLiteral = regexp.MustCompile(
	`^[\s\x{feff}]*(?:\[code\]\s*)?(?:[A-Za-z][\w.]*\(|(?:\[\d?\])+\w+|new \w+(?:\[\])+)*\s*`)

// isDeclaration knows what stands before the = in "int[][] board =", and in
// MATLAB's ">> B(:,:,2) =".
func isDeclaration(text string) bool {
	text, _, _ = strings.Cut(strings.Trim(text, "> \t"), "(")
	isPartOfName := func(r rune) bool { return notation.IsWordByte(r) || strings.ContainsRune(" []{}:;$.", r) }
	return notation.Every(text, isPartOfName) && !isOpener(text[0]) && !notation.IsDigit(rune(text[0])) &&
		!slices.ContainsFunc(strings.FieldsFunc(text, notation.OneOf(" :;")), guess.ResemblesPuzzle)
}

func isOpener(c byte) bool { return c == '[' || c == '{' || c == '(' }

// opensData judges by what follows a bracket on its line.
func opensData(opener byte, rest []byte) bool {
	const shortestRow = len("1,2,3,4,5,6")
	rest = bytes.TrimLeft(rest, " \t")
	if len(rest) == 0 || isOpener(rest[0]) {
		return true
	}
	if opensComment(rest[0]) { // a comment, or a title such as "[#12]"
		return bytes.IndexByte(rest, closerOf(opener)) < 0
	}
	if rest[0] == '"' || rest[0] == '\'' {
		return opener != '('
	}
	text := string(rest[:min(len(rest), keptText)])
	if key, _, ok := strings.Cut(text, ":"); ok && opener == '{' && notation.Every(key, notation.IsWordByte) {
		return true
	}
	values, _, _ := strings.Cut(text, string(closerOf(opener)))
	values, _, _ = strings.Cut(values, "%")
	for value := range strings.FieldsFuncSeq(values, notation.OneOf(", \t;")) {
		if value != continuation && !isNumberOrBlank(value) {
			return false
		}
	}
	return len(values) >= shortestRow || opener == '[' && strings.TrimSpace(string(rest)) == continuation
}

// continuation is how MATLAB says that a statement goes on in the next line.
const continuation = "..."

// isNumberOrBlank knows the bare words that a program has for a cell.
func isNumberOrBlank(word string) bool {
	cell := notation.CellText(word)
	return cell == "" || cell == "-1" || cell == "?" || notation.Every(cell, notation.IsDigit)
}

// opensComment knows the comments of Python, C and MATLAB.
func opensComment(c byte) bool { return c == '#' || c == '/' || c == '%' }

// A token is a bracket, a colon, a semicolon, a string or a bare word. Commas are
// passed over like spaces, which admits Python's trailing commas and NumPy's lack
// of any. A lost cell still shows, as a row that is too short.
type token struct {
	kind byte // the character itself, or one of the kinds below
	text string
	// exact is the text as it was written, if the tokenizer keeps that.
	exact string
	line  int
}

const (
	noToken     = 0 // after a fault
	stringToken = '"'
	wordToken   = 'w'
)

func (t *token) isScalar() bool { return t.kind == stringToken || t.kind == wordToken }

// isKey reports whether a token after a brace starts an object, and not a list of C's.
func (t *token) isKey() bool {
	return t.kind == stringToken || t.kind == wordToken && !isNumberOrBlank(t.text)
}

// keptText is how much of a string is kept: enough for any form of a puzzle.
const keptText = 4096

// A tokenizer reads JSON and the literals of Python, JavaScript, MATLAB and C.
type tokenizer struct {
	in *buffer
	// lines is set when the value started like one of JSON Lines, so that a
	// brace at the start of a line starts the next.
	lines     bool
	keepExact bool
	// fault is the first fault, after which there are no more tokens.
	fault     *Fault
	faultLine int
	lastLine  int // the line of the last token
	scratch   []byte
}

func (z *tokenizer) fail(line int, fault *Fault) token {
	if z.fault == nil {
		z.fault, z.faultLine = fault, line
	}
	return token{}
}

func (z *tokenizer) next() token {
	for atLineStart, inComment := false, false; z.fault == nil; {
		c, ok := z.in.peekByte()
		if !ok || c == '{' && atLineStart && z.lines {
			return z.fail(z.lastLine, notation.Faultf(notation.Truncated, "the JSON ends before its brackets are closed"))
		}
		atLineStart = c == '\n' || c == '\r'
		inComment = inComment && !atLineStart || opensComment(c)
		if inComment || atLineStart || c == ' ' || c == '\t' || c == ',' {
			z.in.takeByte()
			continue
		}
		z.lastLine = z.in.line
		switch {
		case c == '"' || c == '\'':
			return z.quoted(c)
		case strings.IndexByte("[]{}():;", c) >= 0:
			z.in.takeByte()
			return token{kind: c, line: z.lastLine}
		}
		if word := z.word(); word.text != "" && word.text != continuation { // "" is no-break spaces
			return word
		}
	}
	return token{}
}

func (z *tokenizer) word() token {
	z.scratch = z.scratch[:0]
	for size := 0; size <= MaxLine; size++ {
		c, ok := z.in.peekByte()
		if !ok || strings.IndexByte("[]{}():;, \t\r\n\"'", c) >= 0 || opensComment(c) {
			word := z.scalar(wordToken, z.scratch)
			word.text = strings.TrimSpace(word.text)
			if word.text == "null" {
				word.exact = ""
			}
			return word
		}
		z.in.takeByte()
		z.keep(c)
	}
	return z.tooLong()
}

func (z *tokenizer) quoted(quote byte) token {
	z.in.takeByte()
	// Most strings are short, at hand, and have nothing to unescape.
	rest := z.in.unread()
	text, _, closed := bytes.Cut(rest[:min(len(rest), keptText)], []byte{quote})
	if closed && bytes.IndexByte(text, '\\') < 0 && indexLineEnd(text) < 0 {
		z.in.pos += len(text) + 1
		return z.scalar(stringToken, text)
	}
	z.scratch = z.scratch[:0]
	for size, escaped := 0, false; size <= MaxLine; size++ {
		c, ok := z.in.peekByte()
		if !ok || c == '\n' || c == '\r' {
			return z.fail(z.lastLine, notation.Faultf(notation.Truncated, "the JSON ends in the middle of a string"))
		}
		z.in.takeByte()
		if c == quote && !escaped {
			return z.scalar(stringToken, unescape(z.scratch))
		}
		escaped = c == '\\' && !escaped
		z.keep(c)
	}
	return z.tooLong()
}

func (z *tokenizer) scalar(kind byte, text []byte) token {
	t := token{kind: kind, text: notation.Normalize(text[:min(len(text), keptText)]), line: z.lastLine}
	if z.keepExact {
		t.exact = notation.ToUTF8(text)
	}
	return t
}

func (z *tokenizer) keep(c byte) {
	if len(z.scratch) < keptText || z.keepExact {
		z.scratch = append(z.scratch, c)
	}
}

func (z *tokenizer) tooLong() token {
	fault := notation.Faultf(notation.Limit, "a JSON value is too long: the limit is %d bytes", MaxLine)
	return z.fail(z.lastLine, fault)
}

// unescape resolves backslashes. One that starts no known escape is dropped.
func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '\\') < 0 {
		return text
	}
	var unquoted string
	if json.Unmarshal(slices.Concat([]byte(`"`), text, []byte(`"`)), &unquoted) == nil && utf8.Valid(text) {
		return []byte(unquoted)
	}
	var plain []byte
	for rest := string(text); rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, 0)
		if err != nil {
			rest = rest[1:]
			continue
		}
		plain, rest = utf8.AppendRune(plain, r), tail
	}
	return plain
}

func closerOf(opener byte) byte { return "]})"[strings.IndexByte("[{(", opener)] }
