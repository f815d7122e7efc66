package puzzlefile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// What the first bytes of a file say about it.
const (
	gzipMagic    = "\x1f\x8b"
	parquetMagic = "PAR1\x15"
	sqliteMagic  = "SQLite format 3\x00"
	utf8Mark     = "\xef\xbb\xbf"
)

// maxGzipLayers allows for a .gz file that a download has gzipped again.
const maxGzipLayers = 2

// readStream takes off the compression and the encoding, and hands what is
// inside to its reader. It reports whether there was nothing inside.
func (s *Scanner) readStream(original io.Reader) (empty bool) {
	for layers := 0; s.in.hasPrefix(gzipMagic); layers++ {
		if s.options.TextOnly || layers == maxGzipLayers {
			s.refuse("gzip data")
			return false
		}
		unzipped, err := gzip.NewReader(s.in)
		if err != nil {
			s.fault(0, unreadable(err))
			return false
		}
		s.in, original = newBuffer(unzipped), nil
	}
	if format, ok := s.corpusFormat(); ok {
		if s.options.TextOnly {
			s.refuse("a corpus file")
		} else {
			s.readCorpus(format, original)
		}
		return false
	}
	s.decode()
	if _, ok := s.in.peekByte(); !ok {
		return true
	}
	if kind := s.binaryKind(); kind != "" {
		s.refuse(kind)
		return false
	}
	newTextReader(s).read()
	return false
}

func (s *Scanner) refuse(kind string) {
	s.fault(0, faultf(UnsupportedFormat, "no puzzles found: this is %s, not text", kind))
}

func (s *Scanner) corpusFormat() (Format, bool) {
	switch format := s.options.Format; {
	case format != Auto:
		return format, format == Parquet || format == SQLite
	case s.in.hasPrefix(parquetMagic):
		return Parquet, true
	default:
		return SQLite, s.in.hasPrefix(sqliteMagic)
	}
}

// decode turns UTF-16 and UTF-32 into UTF-8. Windows-1252 has no mark to know
// it by, so it is left to [normalize].
func (s *Scanner) decode() {
	var wide encoding.Encoding
	switch {
	case s.in.hasPrefix("\xff\xfe\x00\x00"), s.in.hasPrefix("\x00\x00\xfe\xff"):
		wide = utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case s.in.hasPrefix("\xff\xfe"), s.in.hasPrefix("\xfe\xff"), isUnmarkedUTF16(s.in.unread(), 0):
		wide = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case isUnmarkedUTF16(s.in.unread(), 1):
		wide = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	if wide != nil {
		s.in = newBuffer(wide.NewDecoder().Reader(s.in))
	}
	for s.in.hasPrefix(utf8Mark) {
		s.in.pos += len(utf8Mark)
	}
}

// isUnmarkedUTF16 reports whether text starts with four ASCII characters of
// two bytes each, whose zero byte is at the given offset.
func isUnmarkedUTF16(text []byte, zero int) bool {
	for i := 0; i < 8; i += 2 {
		if len(text) < 8 || text[i+zero] != 0 || text[i+1-zero] == 0 {
			return false
		}
	}
	return true
}

// binaryKind names what the stream is, if it is plainly not text.
func (s *Scanner) binaryKind() string {
	for _, known := range [...]struct{ magic, kind string }{
		{"PK\x03\x04", "a zip archive or a workbook (unpack it, or save it as CSV)"},
		{"\xd0\xcf\x11\xe0", "an Office document (save it as CSV)"},
		{"%PDF-", "a PDF document"},
		{"\x89PNG", "an image"},
		{"\xff\xd8\xff", "an image"},
		{"\x28\xb5\x2f\xfd", "zstd data (unpack it first)"},
		{"\xfd7zXZ", "xz data (unpack it first)"},
		{"BZh91AY", "bzip2 data (unpack it first)"},
	} {
		if s.in.hasPrefix(known.magic) {
			return known.kind
		}
	}
	// A zero byte further on spoils only its own line.
	if line, _ := s.in.peekLine(); bytes.Count(line, []byte{0}) > 1 {
		return "binary data"
	}
	return ""
}

// unreadable drops the path from an error, since the record names the file.
func unreadable(err error) *Fault {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return faultf(Truncated, "the compressed data is cut off")
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &Fault{Cause: Unreadable, Text: printable(err.Error()), Err: err}
}
