package notation

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"example.com/ninefold/solver/grid"
)

const (
	// Blanks are the characters that mark an empty cell.
	Blanks = ".0*_xX-?"
	// LineBlanks are the blanks that people also draw lines with.
	LineBlanks = "-*_"
	// DOSEnd is the Ctrl-Z with which old programs end a file.
	DOSEnd = 0x1a
)

// IsGiven reports whether r is 1 to 9.
func IsGiven(r rune) bool { return '1' <= r && r <= '9' }

// IsDigit reports whether r is 0 to 9.
func IsDigit(r rune) bool { return '0' <= r && r <= '9' }

// IsCell reports whether r is a digit or one of [Blanks].
func IsCell(r rune) bool {
	return IsDigit(r) || r == '.' || r == '*' || r == '_' || r == 'x' || r == 'X' || r == '-' || r == '?'
}

// IsWordByte reports whether r is an ASCII letter or digit, or an underscore.
func IsWordByte(r rune) bool {
	return IsDigit(r) || r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

// DigitOf returns the digit of a cell's character, and 0 for any other.
func DigitOf(r rune) grid.Digit {
	if IsGiven(r) {
		return grid.Digit(r - '0')
	}
	return 0
}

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
	for _, r := range text {
		if !is(r) {
			return false
		}
	}
	return text != ""
}

// OneOf returns the test for the characters of set.
func OneOf(set string) func(rune) bool {
	return func(r rune) bool { return strings.ContainsRune(set, r) }
}

// Normalize gives a line in UTF-8, with the typographic forms of digits, blanks,
// spaces and borders in ASCII. Bytes that are not UTF-8 are Windows-1252.
func Normalize(line []byte) string {
	if isASCII(line) && bytes.IndexByte(line, DOSEnd) < 0 {
		return string(line)
	}
	var text strings.Builder
	for _, r := range ToUTF8(line) {
		switch r {
		case '\ufeff', '\u200b', '\u200e', '\u200f', DOSEnd:
		case '…': // what a word processor makes of three dots
			text.WriteString("...")
		default:
			text.WriteRune(asciiFor(r))
		}
	}
	return text.String()
}

// ToUTF8 is [Normalize] for text that must stay as its author wrote it.
func ToUTF8(line []byte) string {
	if utf8.Valid(line) {
		return string(line)
	}
	var text strings.Builder
	for len(line) > 0 {
		r, size := DecodeRune(line)
		text.WriteRune(r)
		line = line[size:]
	}
	return text.String()
}

// DecodeRune reads a character of UTF-8, or else of Windows-1252.
func DecodeRune(text []byte) (r rune, size int) {
	r, size = utf8.DecodeRune(text)
	if r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(text[0])
	}
	return r, size
}

func isASCII(text []byte) bool {
	const tops = 0x8080808080808080
	var all uint64
	for ; len(text) >= 8; text = text[8:] {
		all |= binary.LittleEndian.Uint64(text)
	}
	for _, c := range text {
		all |= uint64(c)
	}
	return all&tops == 0
}

func asciiFor(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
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
	runes := []rune(text[:min(len(text), utf8.UTFMax*(most+1))])
	if len(runes) > most {
		return strconv.Quote(string(runes[:most])) + "..."
	}
	return strconv.Quote(text)
}

// Printable makes a library's message, which may hold input, safe and short.
func Printable(message string) string {
	const most = 300
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, message[:min(len(message), most)])
}
