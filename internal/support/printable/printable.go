// Package printable keeps other people's text, such as a file name, from acting
// on the terminal that shows it.
package printable

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String spells out control characters and bytes that are not UTF-8, as Go
// does: ESC becomes \x1b.
func String(text string) string { return escape(text, "") }

// Lines is like [String], but keeps line ends and tabs.
func Lines(text string) string { return escape(text, "\n\t") }

func escape(text, keep string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		invalid := r == utf8.RuneError && size == 1
		control := unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
		if invalid || control && !strings.ContainsRune(keep, r) {
			out.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// A Writer passes all that is written through [Lines].
type Writer struct {
	// Raw is where the text goes. A program's own control characters go straight to it.
	Raw io.Writer
}

func (w Writer) Write(text []byte) (int, error) {
	if _, err := io.WriteString(w.Raw, Lines(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}

// File returns the file that stream is, or that it writes to if it is a [Writer].
func File(stream any) (*os.File, bool) {
	if w, ok := stream.(Writer); ok {
		stream = w.Raw
	}
	file, ok := stream.(*os.File)
	return file, ok
}
