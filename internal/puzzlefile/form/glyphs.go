package form

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// Blanks are the characters that mark an empty cell.
	Blanks = ".0*_xX-?"
	// LineBlanks are the blanks that people also draw lines with.
	LineBlanks = "-*_"
)

// IsGiven reports whether r is 1 to 9.
func IsGiven(r rune) bool { return '1' <= r && r <= '9' }

// IsDigit reports whether r is 0 to 9.
func IsDigit(r rune) bool { return '0' <= r && r <= '9' }

// IsCell reports whether r is a digit or one of [Blanks].
func IsCell(r rune) bool {
	return IsDigit(r) || r == '.' || r == '*' || r == '_' || r == 'x' || r == 'X' || r == '-' || r == '?'
}

// isLetter knows the letters that stand for digits above 9, which some grids take to P.
func isLetter(r rune) bool { return 'A' <= r && r <= 'P' || 'a' <= r && r <= 'p' }

// Count returns how many characters of text are of a kind.
func Count(text string, is func(rune) bool) (n int) {
	for _, r := range text {
		if is(r) {
			n++
		}
	}
	return n
}

// Every reports whether text has characters, and all are of a kind.
func Every(text string, is func(rune) bool) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !is(r) })
}

// OneOf returns the test for the characters of set.
func OneOf(set string) func(rune) bool {
	return func(r rune) bool { return strings.ContainsRune(set, r) }
}

// Normalize puts the typographic forms of digits, blanks, spaces and borders in
// ASCII. A byte that is not UTF-8 becomes U+FFFD.
func Normalize(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf || text[i] == dosEnd {
			return strings.Map(asciiFor, strings.ReplaceAll(text, "…", "..."))
		}
	}
	return text
}

// dosEnd is the Ctrl-Z with which old programs end a file.
const dosEnd = 0x1a

func asciiFor(r rune) rune {
	switch {
	case r == dosEnd, unicode.Is(unicode.Cf, r): // such as a byte order mark
		return -1
	case '！' <= r && r <= '～': // the full-width forms
		return r - '！' + '!'
	case unicode.Is(unicode.Zs, r):
		return ' '
	case strings.ContainsRune("·•∙⋅・□", r):
		return '.'
	case strings.ContainsRune("‐‑–—−", r):
		return '-'
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦", r):
		return '|'
	case '\u2500' <= r && r <= '\u257f': // the rest of box drawing
		return '+'
	case r == '“' || r == '”':
		return '"'
	case r == '‘' || r == '’':
		return '\''
	}
	return r
}

// Excerpt quotes the start of some input for a message.
func Excerpt(text string) string {
	const most = 24
	if runes := []rune(text[:min(len(text), utf8.UTFMax*(most+1))]); len(runes) > most {
		return strconv.Quote(string(runes[:most])) + "..."
	}
	return strconv.Quote(text)
}

// Printable makes a message, which may hold input, safe and short.
func Printable(message string) string {
	const most = 400
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) && r != utf8.RuneError {
			return r
		}
		return '?'
	}, message[:min(len(message), most)])
}
