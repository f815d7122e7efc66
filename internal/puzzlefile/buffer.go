package puzzlefile

import (
	"bytes"
	"io"

	"example.com/ninefold/solver/grid"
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
	b.data, b.pos = append(b.data[:0], rest...), 0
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

// peekLine returns the rest of the line, without its end, and takes nothing. A
// line longer than MaxLine comes back cut, but still longer than MaxLine.
func (b *buffer) peekLine() (line []byte, ok bool) {
	if b.afterCR {
		if b.hasPrefix("\n") {
			b.pos++
		}
		b.afterCR = false
	}
	for searched := 0; ; {
		rest := b.unread()
		if i := indexLineEnd(rest[searched:]); i >= 0 {
			return rest[:searched+i], true
		}
		searched = len(rest)
		if searched > MaxLine || !b.more() {
			return b.unread(), searched > 0
		}
	}
}

// takeLine takes what peekLine returned, and the line's end if it is there. It
// reports whether it was.
func (b *buffer) takeLine(line []byte) bool {
	b.pos += len(line)
	if b.pos == len(b.data) {
		return false
	}
	b.afterCR = b.data[b.pos] == '\r'
	b.pos++
	b.line++
	if b.afterCR && b.pos < len(b.data) {
		b.afterCR = false
		if b.data[b.pos] == '\n' {
			b.pos++
		}
	}
	return true
}

// skipRepeats takes all the copies at hand of the line just taken, which started
// at start. Nothing may have been read since.
func (b *buffer) skipRepeats(start int) {
	size := b.pos - start
	// A run of copies is equal to itself one line earlier. The run that is
	// compared doubles while that holds, and halves when it does not.
	for lines := 1; lines > 0; {
		end := b.pos + lines*size
		if end < len(b.data) && bytes.Equal(b.data[b.pos:end], b.data[b.pos-size:end-size]) && b.endsLine(end) {
			b.pos, b.line = end, b.line+lines
			lines *= 2
		} else {
			lines /= 2
		}
	}
}

// skipEmptyLines takes the whole lines at hand that hold only white space, and too
// little of it to be a puzzle.
func (b *buffer) skipEmptyLines() {
	for i := b.pos; i+1 < len(b.data) && i-b.pos < grid.Cells && !b.afterCR; i++ {
		switch c := b.data[i]; {
		case c == '\n', c == '\r' && b.data[i+1] != '\n':
			b.pos, b.line = i+1, b.line+1
		case c != ' ' && c != '\t' && c != '\r':
			return
		}
	}
}

// endsLine reports whether the line end before data[end] is whole, and not the
// first half of a CRLF.
func (b *buffer) endsLine(end int) bool { return b.data[end-1] != '\r' || b.data[end] != '\n' }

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

// peekByte returns the next byte without taking it.
func (b *buffer) peekByte() (c byte, ok bool) {
	if b.pos == len(b.data) && !b.more() {
		return 0, false
	}
	return b.data[b.pos], true
}

// takeByte takes the byte that peekByte returned.
func (b *buffer) takeByte() {
	c := b.data[b.pos]
	b.pos++
	if c == '\r' || c == '\n' && !b.afterCR {
		b.line++
	}
	b.afterCR = c == '\r'
}

// Read hands the bytes on to a decoder, and counts no lines.
func (b *buffer) Read(p []byte) (int, error) {
	if _, ok := b.peekByte(); !ok {
		return 0, b.err
	}
	n := copy(p, b.unread())
	b.pos += n
	return n, nil
}
