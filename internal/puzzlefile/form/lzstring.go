package form

import (
	"math/bits"
	"strings"
	"unicode/utf16"
)

// lz-string is LZW on UTF-16. Its codes 0 and 1 bring a new character of 8 or 16
// bits, 2 ends the text, and the others are the phrases so far. A code has as many
// bits as the greatest that could come next. Each number is written from its lowest
// bit, and each character of base 64 is filled from its highest.
const (
	lzNarrow, lzWide, lzEnd, lzFirstPhrase = 0, 1, 2, 3

	base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
)

var errDamagedLink = Faultf(Truncated, "the link is cut off or damaged")

// lzUnpack undoes lz-string's compressToBase64. A space stands for a plus, and
// what follows the end is not looked at.
func lzUnpack(code string) (string, *Fault) {
	at, damaged := 0, false
	read := func(width int) (n int) {
		for i := range width {
			digit := -1
			if at/6 < len(code) {
				digit = max(strings.IndexByte(base64Digits, code[at/6]), 63*strings.Count(code[at/6:at/6+1], " ")-1)
			}
			damaged = damaged || digit < 0
			n |= digit >> (5 - at%6) & 1 << i
			at++
		}
		return n
	}
	// A phrase is a stretch of the text so far.
	type phrase struct{ start, end int }
	phrases := make([]phrase, lzFirstPhrase)
	var text []uint16
	for last := (phrase{}); len(text) <= MaxUnpacked; {
		start, n := len(text), read(bits.Len(uint(len(phrases))))
		switch {
		case damaged, n > len(phrases), n == len(phrases) && start == 0:
			return "", errDamagedLink
		case n == lzEnd:
			return string(utf16.Decode(text)), nil
		case n == lzNarrow || n == lzWide:
			text = append(text, uint16(read(8<<n)))
			phrases = append(phrases, phrase{start: start, end: start + 1})
		case n == len(phrases):
			text = append(append(text, text[last.start:last.end]...), text[last.start])
		default:
			text = append(text, text[phrases[n].start:phrases[n].end]...)
		}
		if start > 0 {
			phrases = append(phrases, phrase{start: last.start, end: last.end + 1})
		}
		last = phrase{start: start, end: len(text)}
	}
	return "", errUnpacksTooFar
}

// lzPack is lz-string's compressToBase64.
func lzPack(text string) string {
	var digits []byte
	at := 0
	write := func(n, width int) {
		for i := range width {
			if at%6 == 0 {
				digits = append(digits, 0)
			}
			digits[at/6] |= byte(n >> i & 1 << (5 - at%6))
			at++
		}
	}
	// A phrase is the code of a shorter one, or 0, and one more character.
	type phrase struct{ prefix, last int }
	codes := map[phrase]int{}
	define := func(p phrase) {
		if codes[p] == 0 {
			codes[p] = lzFirstPhrase + len(codes)
		}
	}
	// known counts the codes that the reader has, and sent the characters.
	known, sent := lzFirstPhrase, map[uint16]bool{}
	for units, last := utf16.Encode([]rune(text)), 0; len(units) > 0; {
		first := units[0]
		define(phrase{last: int(first)})
		if last != 0 {
			define(phrase{prefix: last, last: int(first)})
		}
		width, code := bits.Len(uint(known)), 0
		for ; len(units) > 0 && codes[phrase{prefix: code, last: int(units[0])}] != 0; units = units[1:] {
			code = codes[phrase{prefix: code, last: int(units[0])}]
		}
		if sent[first] {
			write(code, width)
		} else {
			size := min(int(first>>8), lzWide)
			write(size, width)
			write(int(first), 8<<size)
		}
		known, sent[first], last = lzFirstPhrase+len(codes), true, code
	}
	write(lzEnd, bits.Len(uint(known)))
	write(0, 1)
	for i, digit := range digits {
		digits[i] = base64Digits[digit]
	}
	return string(digits) + strings.Repeat("=", -len(digits)&3)
}
