package puzzlefile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/atomicfile"
)

const (
	// maxLayers allows for an archive that a download has gzipped again.
	maxLayers = 2
	// maxUnpacked bounds what gzip or zip gives, and the copy of a piped file.
	maxUnpacked = 16 << 30
)

// A container is a file that is not text, known by its first bytes.
type container struct {
	magic, name string
	format      Format
	// read is nil for a file that cannot be read.
	read func(r *reader, c *content) error
}

func containers() []container {
	return []container{
		{magic: "\x1f\x8b", name: "gzip data", read: (*reader).readGzip},
		{magic: "PK\x03\x04", name: "a zip archive or a workbook", read: (*reader).readZip},
		{magic: "\x93NUMPY", name: "a NumPy array", read: (*reader).readNumPy},
		{magic: "PAR1\x15", name: "a Parquet file", format: Parquet, read: (*reader).readTable},
		{magic: "SQLite format 3\x00", name: "a corpus", format: SQLite, read: (*reader).readTable},
		{magic: "\xd0\xcf\x11\xe0", name: "an old or encrypted Office document (save it as .xlsx or CSV)"},
		{magic: "%PDF-", name: "a PDF document"},
		{magic: "\x89PNG", name: "an image"},
		{magic: "\xff\xd8\xff", name: "an image"},
		{magic: "\x28\xb5\x2f\xfd", name: "zstd data (unpack it first)"},
		{magic: "\xfd7zXZ", name: "xz data (unpack it first)"},
		{magic: "BZh91AY", name: "bzip2 data (unpack it first)"},
	}
}

// A content is a stream, or what is inside one.
type content struct {
	in     *bufio.Reader
	format Format
	// original is the stream itself, until a layer has been taken off it.
	original io.Reader
	layers   int
}

func (r *reader) readStream(s stream) *Fault {
	if s.reader == nil {
		file, err := open(r.ctx, s.name)
		if err != nil {
			return unreadable(err)
		}
		defer file.Close()
		s.reader = file
	}
	in := bufio.NewReader(newSource(r.ctx, s.reader, r.waiting))
	if err := r.readContent(&content{in: in, original: s.reader}); err != nil {
		return unreadable(err)
	}
	return nil
}

func (r *reader) readContent(c *content) error {
	const longestMagic = 16 // No puzzle is shorter, so none waits for more to be typed.
	head, err := c.in.Peek(longestMagic)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	for _, known := range containers() {
		if !bytes.HasPrefix(head, []byte(known.magic)) && (known.format == Auto || known.format != r.Format) {
			continue
		}
		if known.read == nil || r.textOnly || c.layers > maxLayers {
			return notText(known.name)
		}
		c.format = known.format
		return known.read(r, c)
	}
	var text io.Reader = c.in
	if len(head) > 0 && head[0] >= utf8.RuneSelf { // Plain lines are spared the decoder's copying.
		text = transform.NewReader(c.in, unicode.BOMOverride(transform.Nop))
	}
	r.in = newBuffer(text)
	line, next := r.in.lineAt(0, MaxLine)
	switch {
	case next == 0 && errors.Is(r.in.err, io.EOF):
		return &Fault{Cause: form.NoPuzzles, Text: "the file is empty: no puzzles found", Err: errEmpty}
	case bytes.Count(line, []byte{0}) > 1 || len(line) <= 1 && bytes.HasPrefix(r.in.unread()[next:], []byte{0}):
		return notText("binary data, UTF-32, or UTF-16 without a byte order mark (save it as UTF-8)")
	}
	newTextReader(r).read()
	if errors.Is(r.in.err, io.EOF) {
		return nil
	}
	return r.in.err
}

func notText(kind string) error {
	return form.Faultf(form.UnsupportedFormat, "no puzzles found: this is %s, not text", kind)
}

// readInside reads what a layer of packing holds.
func (r *reader) readInside(c *content, inside io.Reader) error {
	if c.layers == maxLayers {
		return notText("an archive inside two others")
	}
	return r.readContent(&content{in: bufio.NewReader(&capped{r: inside, left: maxUnpacked}), layers: c.layers + 1})
}

// A capped reader fails once it has given so many bytes.
type capped struct {
	r           io.Reader
	left, given int64
}

func (c *capped) Read(p []byte) (int, error) {
	if c.left < 0 {
		return 0, form.Faultf(form.Limit, "it unpacks to more than the limit of %d MiB", c.given>>20)
	}
	n, err := c.r.Read(p)
	c.left, c.given = c.left-int64(n), c.given+int64(n)
	return n, err
}

func (r *reader) readGzip(c *content) error {
	inside, err := gzip.NewReader(c.in)
	if err != nil {
		return err
	}
	return r.readInside(c, inside)
}

// readZip reads a workbook, or the one data file of an archive.
func (r *reader) readZip(c *content) error {
	return c.asFile(func(path string) error {
		archive, err := zip.OpenReader(path)
		if err != nil {
			return form.Faultf(form.Truncated, "the zip archive is cut off or damaged")
		}
		defer archive.Close()
		var members []*zip.File
		isDocument := false
		for _, member := range archive.File {
			switch {
			case member.Name == "xl/workbook.xml":
				return r.readWorkbook(&archive.Reader)
			case member.Name == "[Content_Types].xml", member.Name == "mimetype":
				isDocument = true
			case !member.FileInfo().IsDir():
				members = append(members, member)
			}
		}
		if isDocument {
			return notText("a document (save it as .xlsx or CSV)")
		}
		if len(members) > 1 {
			members = slices.DeleteFunc(members, func(member *zip.File) bool { return !isDataFile(member.Name) })
		}
		if len(members) != 1 {
			return form.Faultf(form.UnsupportedFormat,
				"the zip archive holds %d files, and only one can be read: unpack it, and name the folder", len(members))
		}
		const encrypted = 1 // a bit of the flags
		inside, err := members[0].Open()
		if members[0].Flags&encrypted != 0 || errors.Is(err, zip.ErrAlgorithm) {
			return form.Faultf(form.UnsupportedFormat,
				"the zip archive needs a password, or is not packed by deflate: unpack it first")
		}
		if err != nil {
			return err
		}
		return r.readInside(c, inside)
	})
}

// asFile calls use with the path of a file that holds the content. If there is
// none, that is a temporary copy.
func (c *content) asFile(use func(path string) error) error {
	if file, ok := c.original.(*os.File); ok {
		info, statErr := file.Stat()
		path, linkErr := filepath.EvalSymlinks(file.Name())
		named, err := os.Stat(path)
		if cmp.Or(statErr, linkErr, err) == nil && info.Mode().IsRegular() && os.SameFile(info, named) &&
			!strings.HasPrefix(path, "/dev/fd/") {
			return use(path)
		}
	}
	scratch, discard, err := newScratchFile()
	if err != nil {
		return form.Faultf(form.Unreadable, "no temporary copy can be made: %v", err)
	}
	defer discard()
	_, err = io.Copy(scratch, &capped{r: c.in, left: maxUnpacked})
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == scratch.Name() {
		return form.Faultf(form.Unreadable, "no temporary copy can be made in %s: %v", os.TempDir(), failure.Err)
	}
	if err != nil {
		return err
	}
	return use(scratch.Name())
}

// newScratchFile makes a temporary file in a private folder, which also takes the
// side files that SQLite makes. If the process is killed, the next one to need a
// scratch file removes it.
func newScratchFile() (file *os.File, discard func(), err error) {
	folder, err := atomicfile.NewFolder("", "sudoku-")
	if err != nil {
		return nil, nil, err
	}
	file, err = os.Create(filepath.Join(folder.Path, "scratch"))
	if err != nil {
		folder.Remove()
		return nil, nil, err
	}
	return file, func() {
		file.Close()
		folder.Remove()
	}, nil
}

// unreadable drops the path from an error, since the record names the file.
func unreadable(err error) *Fault {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return form.Faultf(form.Truncated, "the data is cut off")
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &Fault{Cause: form.Unreadable, Text: form.Printable(err.Error()), Err: err}
}
