package puzzlefile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"example.com/ninefold/internal/puzzlefile/notation"
)

// What the first bytes of a file say about it.
const (
	gzipMagic    = "\x1f\x8b"
	zipMagic     = "PK\x03\x04"
	parquetMagic = "PAR1\x15"
	sqliteMagic  = "SQLite format 3\x00"
	utf8Mark     = "\xef\xbb\xbf"
)

const (
	// maxLayers allows for an archive that a download has gzipped again.
	maxLayers = 2
	// maxCopied bounds the temporary copy of a zip, Parquet or SQLite file that
	// is compressed or comes through a pipe. All three need a file to seek in.
	maxCopied = 16 << 30
)

var errTooBigToCopy = fmt.Errorf(
	"the limit for a compressed or piped corpus or zip is %d GiB: name the unpacked file", maxCopied>>30)

// A content is what a stream holds inside its compression and its encoding:
// UTF-8 text to be read from in, or else a Parquet or SQLite file at path.
type content struct {
	in     *buffer
	format Format
	path   string

	// original is the stream, until a layer has been taken off it.
	original io.Reader
	closers  []func()
}

// newContent returns the content of r, yet to be unpacked. The caller must
// close it.
func newContent(ctx context.Context, r io.Reader, waiting func(long bool)) *content {
	return &content{in: newBuffer(newSource(ctx, r, waiting)), original: r}
}

func (c *content) close() {
	for i := len(c.closers) - 1; i >= 0; i-- {
		c.closers[i]()
	}
}

// unpack returns nil if there is something inside that can be read.
func (c *content) unpack(options Options) *Fault {
	for layers := 0; c.in.hasPrefix(gzipMagic) || c.in.hasPrefix(zipMagic); layers++ {
		kind, open := "gzip data", c.openGzip
		if c.in.hasPrefix(zipMagic) {
			kind, open = "a zip archive or a workbook", c.openZip
		}
		if options.TextOnly || layers == maxLayers {
			return notText(kind)
		}
		inner, err := open()
		if err != nil {
			return unreadable(err)
		}
		c.in, c.original = newBuffer(inner), nil
	}
	if c.findTable(options.Format) {
		if options.TextOnly {
			return notText("a corpus file")
		}
		path, err := c.asFile()
		if err != nil {
			return unreadable(err)
		}
		c.path = path
		return nil
	}
	c.decode()
	if _, ok := c.in.peekByte(); !ok {
		if fault := c.failure(); fault != nil {
			return fault
		}
		return &Fault{Cause: notation.NoPuzzles, Text: "the file is empty: no puzzles found", Err: errEmpty}
	}
	if kind := c.binaryKind(); kind != "" {
		return notText(kind)
	}
	return nil
}

// failure returns what kept the text from being read to its end, or nil.
func (c *content) failure() *Fault {
	if c.in.err == nil || errors.Is(c.in.err, io.EOF) {
		return nil
	}
	return unreadable(c.in.err)
}

func notText(kind string) *Fault {
	return notation.Faultf(notation.UnsupportedFormat, "no puzzles found: this is %s, not text", kind)
}

func (c *content) openGzip() (io.Reader, error) { return gzip.NewReader(c.in) }

// openZip opens the one data file of an archive.
func (c *content) openZip() (io.Reader, error) {
	path, err := c.asFile()
	if err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return nil, notation.Faultf(notation.Truncated, "the zip archive is cut off or damaged")
	}
	if err != nil {
		return nil, err
	}
	c.closers = append(c.closers, func() { archive.Close() })
	var members []*zip.File
	for _, member := range archive.File {
		if member.Name == "[Content_Types].xml" || member.Name == "mimetype" {
			return nil, notText("a workbook or a document (save it as CSV)")
		}
		if !member.FileInfo().IsDir() {
			members = append(members, member)
		}
	}
	if len(members) > 1 {
		members = slices.DeleteFunc(members, func(member *zip.File) bool { return !isDataFile(member.Name) })
	}
	const encrypted = 1 // a bit of the flags
	switch {
	case len(members) != 1:
		return nil, notation.Faultf(notation.UnsupportedFormat,
			"the zip archive holds %d files, and only one can be read: unpack it, and name the folder", len(members))
	case members[0].Flags&encrypted != 0:
		return nil, notation.Faultf(notation.UnsupportedFormat, "the zip archive needs a password: unpack it first")
	}
	member, err := members[0].Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, notation.Faultf(notation.UnsupportedFormat, "the zip archive is not packed by deflate: unpack it first")
	}
	return member, err
}

// findTable reports whether the stream is Parquet or SQLite, and sets the format.
func (c *content) findTable(asked Format) bool {
	switch {
	case asked != Auto:
		c.format = asked
	case c.in.hasPrefix(parquetMagic):
		c.format = Parquet
	case c.in.hasPrefix(sqliteMagic):
		c.format = SQLite
	}
	return c.format == Parquet || c.format == SQLite
}

// asFile returns the path of a file that holds the stream, and makes a
// temporary copy if there is none.
func (c *content) asFile() (string, error) {
	if path, ok := pathOf(c.original); ok {
		return path, nil
	}
	scratch, err := newScratchFile()
	if err != nil {
		return "", notation.Faultf(notation.Unreadable, "no temporary copy can be made: %v", err)
	}
	c.closers = append(c.closers, scratch.discard)
	n, err := io.Copy(scratch, io.LimitReader(c.in, maxCopied+1))
	if n > maxCopied {
		return "", errTooBigToCopy
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == scratch.Name() {
		return "", notation.Faultf(notation.Unreadable, "no temporary copy can be made in %s: %v", os.TempDir(), failure.Err)
	}
	return scratch.Name(), err
}

// pathOf returns the path of a stream that is a regular file.
func pathOf(r io.Reader) (string, bool) {
	file, ok := r.(*os.File)
	if !ok {
		return "", false
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	path, err := filepath.EvalSymlinks(file.Name())
	if err != nil {
		return "", false
	}
	named, err := os.Stat(path)
	return path, err == nil && os.SameFile(info, named) && !strings.HasPrefix(path, "/dev/fd/")
}

// decode turns UTF-16 and UTF-32 into UTF-8. Windows-1252 has no mark to know
// it by, so it is left to [notation.Normalize].
func (c *content) decode() {
	var wide encoding.Encoding
	switch {
	case c.in.hasPrefix("\xff\xfe\x00\x00"), c.in.hasPrefix("\x00\x00\xfe\xff"):
		wide = utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case c.in.hasPrefix("\xff\xfe"), c.in.hasPrefix("\xfe\xff"), isUnmarkedUTF16(c.in.unread(), 0):
		wide = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case isUnmarkedUTF16(c.in.unread(), 1):
		wide = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	if wide != nil {
		c.in = newBuffer(wide.NewDecoder().Reader(c.in))
	}
	for c.in.hasPrefix(utf8Mark) {
		c.in.pos += len(utf8Mark)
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

var binaryKinds = [...]struct{ magic, kind string }{
	{magic: "\xd0\xcf\x11\xe0", kind: "an Office document (save it as CSV)"},
	{magic: "%PDF-", kind: "a PDF document"},
	{magic: "\x89PNG", kind: "an image"},
	{magic: "\xff\xd8\xff", kind: "an image"},
	{magic: "\x28\xb5\x2f\xfd", kind: "zstd data (unpack it first)"},
	{magic: "\xfd7zXZ", kind: "xz data (unpack it first)"},
	{magic: "BZh91AY", kind: "bzip2 data (unpack it first)"},
}

// binaryKind names what the stream is, if it is plainly not text.
func (c *content) binaryKind() string {
	for _, known := range binaryKinds {
		if c.in.hasPrefix(known.magic) {
			return known.kind
		}
	}
	// A zero byte further on spoils only its own line.
	if line, _ := c.in.peekLine(); bytes.Count(line, []byte{0}) > 1 {
		return "binary data"
	}
	return ""
}

// unreadable drops the path from an error, since the record names the file.
func unreadable(err error) *Fault {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return notation.Faultf(notation.Truncated, "the compressed data is cut off")
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &Fault{Cause: notation.Unreadable, Text: notation.Printable(err.Error()), Err: err}
}
