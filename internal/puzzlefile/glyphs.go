package puzzlefile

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
	// blanks are the characters that mark an empty cell.
	blanks = ".0*_xX-"
	// ruleBlanks are the blanks that people also draw lines with.
	ruleBlanks = "-*_"
)

func isGiven(r rune) bool { return '1' <= r && r <= '9' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isPlainCell(r rune) bool { return isDigit(r) || r == '.' }

func isCell(r rune) bool {
	return isDigit(r) || r == '.' || r == '*' || r == '_' || r == 'x' || r == 'X' || r == '-'
}

// digitOf returns the digit of a cell's character, and 0 for any other.
func digitOf(r rune) grid.Digit {
	if isGiven(r) {
		return grid.Digit(r - '0')
	}
	return 0
}

func count(text string, is func(rune) bool) (n int) {
	for _, r := range text {
		if is(r) {
			n++
		}
	}
	return n
}

// every reports whether text has characters, and all are of a kind.
func every(text string, is func(rune) bool) bool {
	for _, r := range text {
		if !is(r) {
			return false
		}
	}
	return text != ""
}

func oneOf(set string) func(rune) bool {
	return func(r rune) bool { return strings.ContainsRune(set, r) }
}

// isUniform reports whether text is one byte, repeated.
func isUniform(text string) bool { return text != "" && strings.Count(text, text[:1]) == len(text) }

// isMarks reports whether text is a cell's pencil marks: different digits.
func isMarks(text string) bool {
	var seen grid.DigitSet
	for _, r := range text {
		if !isGiven(r) || seen.Has(digitOf(r)) {
			return false
		}
		seen |= digitOf(r).Set()
	}
	return text != ""
}

// normalize gives a line in UTF-8, with the typographic forms of digits, blanks,
// spaces and borders in ASCII. Bytes that are not UTF-8 are Windows-1252.
func normalize(line []byte) string {
	if isASCII(line) && bytes.IndexByte(line, dosEnd) < 0 {
		return string(line)
	}
	var text strings.Builder
	for len(line) > 0 {
		r, size := decodeRune(line)
		line = line[size:]
		switch r {
		case '\ufeff', '\u200b', '\u200e', '\u200f', dosEnd:
		case '…': // what a word processor makes of three dots
			text.WriteString("...")
		default:
			text.WriteRune(asciiFor(r))
		}
	}
	return text.String()
}

// toUTF8 is [normalize] for text that must stay as its author wrote it.
func toUTF8(line []byte) string {
	if utf8.Valid(line) {
		return string(line)
	}
	var text strings.Builder
	for len(line) > 0 {
		r, size := decodeRune(line)
		text.WriteRune(r)
		line = line[size:]
	}
	return text.String()
}

func isASCII(text []byte) bool {
	var all uint64
	for ; len(text) >= 8; text = text[8:] {
		all |= binary.LittleEndian.Uint64(text)
	}
	for _, c := range text {
		all |= uint64(c)
	}
	return all&0x8080808080808080 == 0
}

// dosEnd is the Ctrl-Z with which old programs end a file.
const dosEnd = 0x1a

func decodeRune(text []byte) (r rune, size int) {
	if r, size = utf8.DecodeRune(text); r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(text[0])
	}
	return r, size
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

// excerpt quotes the start of some input for a message.
func excerpt(text string) string {
	const most = 24
	if runes := []rune(text[:min(len(text), 4*most+4)]); len(runes) > most {
		return strconv.Quote(string(runes[:most])) + "..."
	}
	return strconv.Quote(text)
}

// printable makes a library's message, which may hold input, safe and short.
func printable(message string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, message[:min(len(message), 300)])
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
