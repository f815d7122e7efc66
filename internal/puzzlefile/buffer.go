package puzzlefile

import (
	"bytes"
	"io"
)

const (
	firstRead = 4 << 10
	// usualRead stays within the second-level cache.
	usualRead = 128 << 10
)

// A buffer is a window on a stream, which counts the lines that pass. LF, CRLF
// and CR each end a line. It reads only when it must, so that a line is dealt
// with as soon as it has been typed. Slices that it returns last until the
// next read.
type buffer struct {
	r    io.Reader
	data []byte
	pos  int   // the first byte of data not yet taken
	err  error // what ended the stream
	line int   // the line that pos is on
	// taken counts the bytes that were passed over with take.
	taken int64
	// afterCR is set when the last byte taken was a CR, to which an LF may belong.
	afterCR bool
}

func newBuffer(r io.Reader) *buffer {
	return &buffer{r: r, data: make([]byte, 0, firstRead), line: 1}
}

func (b *buffer) unread() []byte { return b.data[b.pos:] }

// more reads once, and reports whether that gave anything.
func (b *buffer) more() bool {
	if b.err != nil {
		return false
	}
	rest, size := b.unread(), cap(b.data)
	if len(rest) == size || len(b.data) == size && size < usualRead {
		b.data = make([]byte, 0, 2*size)
	}
	if b.pos > 0 || cap(b.data) > size {
		b.data, b.pos = append(b.data[:0], rest...), 0
	}
	n, err := io.ReadAtLeast(b.r, b.data[len(rest):cap(b.data)], 1)
	b.data, b.err = b.data[:len(rest)+n], err
	return n > 0
}

// hasPrefix reads no further than it needs to tell.
func (b *buffer) hasPrefix(prefix string) bool {
	for len(b.unread()) < len(prefix) {
		if string(b.unread()) != prefix[:len(b.unread())] || !b.more() {
			return false
		}
	}
	return string(b.unread()[:len(prefix)]) == prefix
}

// lineAt returns the line that starts so many bytes on, without its end, and where
// the next starts. It takes nothing. A line longer than limit comes back cut, but
// still longer than limit. At the end of the stream, next is offset.
func (b *buffer) lineAt(offset, limit int) (line []byte, next int) {
	// The LF of a CRLF may have come after its line was dealt with.
	if offset == 0 && b.afterCR || offset > 0 && b.unread()[offset-1] == '\r' {
		if c, _ := b.byteAt(offset); c == '\n' && offset == 0 {
			b.take(1)
		} else if c == '\n' {
			offset++
		}
	}
	for searched := offset; ; {
		rest := b.unread()
		if i := indexLineEnd(rest[searched:]); i >= 0 {
			next = searched + i + 1
			if rest[next-1] == '\r' && next < len(rest) && rest[next] == '\n' {
				next++
			}
			return rest[offset : searched+i], next
		}
		searched = len(rest)
		if searched-offset > limit || !b.more() {
			return b.unread()[offset:], searched
		}
	}
}

// byteAt returns the byte so many bytes on, and takes nothing.
func (b *buffer) byteAt(offset int) (c byte, ok bool) {
	for b.pos+offset >= len(b.data) {
		if !b.more() {
			return 0, false
		}
	}
	return b.data[b.pos+offset], true
}

// take passes over n bytes, and counts their lines.
func (b *buffer) take(n int) {
	text := b.unread()[:n]
	b.line += bytes.Count(text, []byte("\n"))
	if b.afterCR || bytes.IndexByte(text, '\r') >= 0 {
		for _, c := range text {
			if c == '\r' {
				b.line++
			} else if c == '\n' && b.afterCR {
				b.line--
			}
			b.afterCR = c == '\r'
		}
	}
	b.pos += n
	b.taken += int64(n)
}

// indexLineEnd searches a piece at a time, so that a file without LF is not
// searched to the end of the buffer for every line.
func indexLineEnd(text []byte) int {
	const pieceSize = 256
	for start := 0; start < len(text); start += pieceSize {
		piece := text[start:min(start+pieceSize, len(text))]
		lf := bytes.IndexByte(piece, '\n')
		if lf >= 0 {
			piece = piece[:lf]
		}
		if cr := bytes.IndexByte(piece, '\r'); cr >= 0 {
			return start + cr
		}
		if lf >= 0 {
			return start + lf
		}
	}
	return -1
}

// Read hands the bytes on to a decoder, and counts no lines.
func (b *buffer) Read(p []byte) (int, error) {
	if _, ok := b.byteAt(0); !ok {
		return 0, b.err
	}
	n := copy(p, b.unread())
	b.pos += n
	return n, nil
}
