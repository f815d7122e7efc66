// Package parquetfile reads the rows of a Parquet file as text. The file may be
// damaged, or made by another program.
package parquetfile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
)

// VersionKey is the metadata key that holds the format version.
const VersionKey = "ninefold.format_version"

// Rows calls choose with the names of the file's columns, and then yields the
// text of the chosen ones for each row, in a slice that it reuses. A null is
// empty, and a list is joined by commas. Each field of a group is a column, named
// as in "steps.technique". An error is the last thing yielded, and does not name
// the file.
func Rows(r io.ReaderAt, size int64, choose func(names []string) ([]int, error)) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		var t table
		defer t.closeGroup()
		err := guard(func() error { return t.open(r, size, choose) })
		for err == nil {
			err = guard(t.next)
			if err == nil && !yield(t.row, nil) {
				return
			}
		}
		if !errors.Is(err, errLastRow) {
			yield(nil, err)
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

// A table is a place in some columns of a Parquet file.
type table struct {
	columns []*column
	groups  []parquet.RowGroup // those not yet begun
	left    int64              // rows that the current group has yet to give
	row     []string
}

func (t *table) open(r io.ReaderAt, size int64, choose func(names []string) ([]int, error)) error {
	if err := checkFooter(r, size); err != nil {
		return err
	}
	file, err := parquet.OpenFile(r, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return damaged(err)
	}
	if err := checkVersion(file); err != nil {
		return err
	}
	paths := file.Schema().Columns()
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = columnName(path)
	}
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if len(chosen) > maxColumns {
		return fmt.Errorf("it has %d columns, and the limit is %d", len(chosen), maxColumns)
	}
	for _, i := range chosen {
		leaf, _ := file.Schema().Lookup(paths[i]...)
		t.columns = append(t.columns, &column{leaf: leaf, text: textOf(leaf.Node.Type())})
	}
	t.groups, t.row = file.RowGroups(), make([]string, len(chosen))

	var rows int64
	for _, group := range file.Metadata().RowGroups {
		for _, c := range t.columns {
			if err := checkPages(r, &group.Columns[c.leaf.ColumnIndex].MetaData); err != nil {
				return err
			}
		}
		rows += group.NumRows
	}
	if rows != file.NumRows() {
		return damaged("its counts of rows disagree")
	}
	return nil
}

func checkVersion(file *parquet.File) error {
	text, ok := file.Lookup(VersionKey)
	if !ok {
		return nil
	}
	version, err := strconv.Atoi(text)
	if err != nil {
		return damaged(fmt.Sprintf("its format version is %.20q", text))
	}
	if version > schema.Version {
		return sqlitefile.NewerError(version, schema.Version)
	}
	return nil
}

// listLevels are the names that writers give to the inner levels of a list.
var listLevels = []string{"list", "element", "item", "array", "bag", "array_element"}

func columnName(path []string) string {
	name := []string{path[0]}
	for _, level := range path[1:] {
		if !slices.Contains(listLevels, level) {
			name = append(name, level)
		}
	}
	return strings.Join(name, ".")
}

// next fills t.row, or returns errLastRow.
func (t *table) next() (err error) {
	for t.left == 0 {
		t.closeGroup()
		if len(t.groups) == 0 {
			return errLastRow
		}
		group := t.groups[0]
		t.groups, t.left = t.groups[1:], group.NumRows()
		for _, c := range t.columns {
			c.pages = parquet.NewColumnChunkValueReader(group.ColumnChunks()[c.leaf.ColumnIndex])
		}
	}
	t.left--
	for i, c := range t.columns {
		t.row[i], err = c.next()
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *table) closeGroup() {
	for _, c := range t.columns {
		if c.pages != nil {
			_ = c.pages.Close()
		}
		c.pages, c.unread = nil, nil
	}
}

// A column is a place in one column of a row group.
type column struct {
	leaf   parquet.LeafColumn
	text   func(parquet.Value) string
	pages  parquet.ColumnChunkValueReader
	buffer [256]parquet.Value
	unread []parquet.Value
}

// more reports whether the row group has another value, which is then unread[0].
func (c *column) more() (bool, error) {
	if len(c.unread) == 0 {
		n, err := c.pages.ReadValues(c.buffer[:])
		if err != nil && !errors.Is(err, io.EOF) {
			return false, damaged(err)
		}
		c.unread = c.buffer[:n]
	}
	return len(c.unread) > 0, nil
}

func (c *column) take() string {
	value := c.unread[0]
	c.unread = c.unread[1:]
	if value.IsNull() {
		return ""
	}
	return c.text(value)
}

// next returns the column's text in the next row.
func (c *column) next() (string, error) {
	if more, err := c.more(); err != nil {
		return "", err
	} else if !more {
		return "", damaged("some rows are missing")
	}
	if c.leaf.MaxRepetitionLevel == 0 {
		return c.take(), nil
	}
	var list strings.Builder
	list.WriteString(c.take())
	for list.Len() <= maxList {
		// A value of level 0 starts the next row.
		if more, err := c.more(); !more || c.unread[0].RepetitionLevel() == 0 {
			return list.String(), err
		}
		list.WriteString("," + c.take())
	}
	return "", fmt.Errorf("a list in column %.40q is over the limit of %d bytes", columnName(c.leaf.Path), maxList)
}
