// Package parquetfile reads the puzzles of a Parquet file, which may be damaged
// or made by another program.
package parquetfile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store"
)

// VersionKey is the metadata key that holds the format version.
const VersionKey = "ninefold.format_version"

// Puzzles yields, in order, the text column named "puzzle" of a Parquet
// file: an export, or what another program made of one. A null is empty text.
// An error is the last thing yielded, and does not name the file.
func Puzzles(r io.ReaderAt, size int64) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		var column puzzleColumn
		defer column.closePages()
		err := guard(func() error { return column.open(r, size) })
		for err == nil {
			var texts []string
			err = guard(func() (err error) {
				texts, err = column.next()
				return err
			})
			for _, text := range texts {
				if !yield(text, nil) {
					return
				}
			}
		}
		if !errors.Is(err, errLastRow) {
			yield("", err)
		}
	}
}

var errLastRow = errors.New("no more rows")

func damaged(cause any) error { return fmt.Errorf("%w: %v", sqlitefile.ErrDamaged, cause) }

// guard turns a panic into an error: the library panics on some malformed files.
func guard(read func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged(cause)
		}
	}()
	return read()
}

// A puzzleColumn is a place in the puzzle column of a Parquet file.
type puzzleColumn struct {
	index  int
	groups []parquet.RowGroup // those not yet begun
	pages  parquet.ColumnChunkValueReader
	left   int64 // rows that the current group has yet to give
	values [256]parquet.Value
}

func (c *puzzleColumn) open(r io.ReaderAt, size int64) error {
	if err := checkFooter(r, size); err != nil {
		return err
	}
	file, err := parquet.OpenFile(r, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return damaged(err)
	}
	if text, ok := file.Lookup(VersionKey); ok {
		switch version, err := strconv.Atoi(text); {
		case err != nil:
			return damaged(fmt.Sprintf("its format version is %.20q", text))
		case version > store.FormatVersion:
			return fmt.Errorf("%w (format %d; this program reads up to %d)", sqlitefile.ErrNewer, version, store.FormatVersion)
		}
	}
	leaf, ok := file.Schema().Lookup("puzzle")
	if !ok || leaf.MaxRepetitionLevel > 0 || leaf.Node.Type().Kind() != parquet.ByteArray {
		return fmt.Errorf(`%w export: this Parquet file has no text column named "puzzle"`, sqlitefile.ErrForeign)
	}
	c.index, c.groups = leaf.ColumnIndex, file.RowGroups()
	var rows int64
	for _, group := range file.Metadata().RowGroups {
		if err := checkPages(r, &group.Columns[c.index].MetaData); err != nil {
			return err
		}
		rows += group.NumRows
	}
	if rows != file.NumRows() {
		return damaged("its counts of rows disagree")
	}
	return nil
}

// next returns some more of the column, or errLastRow.
func (c *puzzleColumn) next() ([]string, error) {
	if c.left == 0 {
		if c.closePages(); len(c.groups) == 0 {
			return nil, errLastRow
		}
		c.pages, c.left = parquet.NewColumnChunkValueReader(c.groups[0].ColumnChunks()[c.index]), c.groups[0].NumRows()
		c.groups = c.groups[1:]
		return nil, nil
	}
	n, err := c.pages.ReadValues(c.values[:min(c.left, int64(len(c.values)))])
	switch c.left -= int64(n); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, damaged(err)
	case n == 0:
		return nil, damaged("some rows are missing")
	}
	texts := make([]string, n)
	for i, value := range c.values[:n] {
		texts[i] = string(value.ByteArray())
	}
	return texts, nil
}

func (c *puzzleColumn) closePages() {
	if c.pages != nil {
		_ = c.pages.Close()
		c.pages = nil
	}
}
