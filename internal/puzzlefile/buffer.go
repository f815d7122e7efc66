package puzzlefile

import (
	"bytes"
	"errors"
	"io"
)

const (
	firstRead = 4 << 10
	// usualRead stays within the second-level cache.
	usualRead = 128 << 10
)

// A buffer is a window on a text, in which every line ends in LF. It reads only when
// it must, so that a line is dealt with as soon as it has been typed. Slices that it
// returns last until the next read.
type buffer struct {
	r     io.Reader
	data  []byte
	pos   int   // the first byte of data not yet taken
	err   error // what ended the stream
	line  int   // the line that pos is on
	taken int64 // the bytes that were passed over with take
}

func newBuffer(r io.Reader) *buffer {
	return &buffer{r: &lineEndReader{r: r}, data: make([]byte, 0, firstRead), line: 1}
}

func (b *buffer) unread() []byte { return b.data[b.pos:] }

// more reads once, and reports whether that gave anything.
func (b *buffer) more() bool {
	if b.err != nil {
		return false
	}
	rest, size := b.unread(), cap(b.data)
	if len(rest) == size || len(b.data) > size/2 && size < usualRead {
		b.data = make([]byte, 0, 2*size)
	}
	if b.pos > 0 || cap(b.data) > size {
		b.data, b.pos = append(b.data[:0], rest...), 0
	}
	n, err := io.ReadAtLeast(b.r, b.data[len(rest):cap(b.data)], 1)
	b.data, b.err = b.data[:len(rest)+n], err
	return n > 0
}

// lineAt returns the line that starts so many bytes on, without its end, and where
// the next starts. It takes nothing. A line longer than limit comes back cut, but
// still longer than limit. At the end of the stream, next is offset.
func (b *buffer) lineAt(offset, limit int) (line []byte, next int) {
	for searched := offset; ; {
		rest := b.unread()
		if i := bytes.IndexByte(rest[searched:], '\n'); i >= 0 {
			return rest[offset : searched+i], searched + i + 1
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
	b.line += bytes.Count(b.unread()[:n], []byte("\n"))
	b.pos += n
	b.taken += int64(n)
}

// A lookahead gives a decoder the text ahead, up to a limit, and takes none.
type lookahead struct {
	in        *buffer
	at, limit int
}

var errLookahead = errors.New("past the limit")

func (l *lookahead) Read(p []byte) (int, error) {
	if l.at > l.limit {
		return 0, errLookahead
	}
	if _, ok := l.in.byteAt(l.at); !ok {
		return 0, io.EOF
	}
	n := copy(p, l.in.unread()[l.at:])
	l.at += n
	return n, nil
}

// A lineEndReader turns CR and CRLF into LF.
type lineEndReader struct {
	r       io.Reader
	afterCR bool
}

func (l *lineEndReader) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	text, out := p[:n], p[:0]
	for len(text) > 0 {
		if l.afterCR && text[0] == '\n' {
			text = text[1:]
		}
		var line []byte
		line, text, l.afterCR = bytes.Cut(text, []byte("\r"))
		out = append(out, line...)
		if l.afterCR {
			out = append(out, '\n')
		}
	}
	return len(out), err
}
