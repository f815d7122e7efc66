package export

import (
	"context"
	"encoding/json"
	"hash"
	"hash/crc32"
	"io"
	"iter"
	"os"
	"reflect"
	"slices"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/internal/storage/parquetfile"
	"example.com/ninefold/internal/storage/store"
)

// takesWholeGroups reports whether the export is just the rows of some kinds,
// bands and runs, as they are stored. It then has nothing to choose.
func (x *exporter) takesWholeGroups() bool {
	rest := x.Filter
	rest.Kinds, rest.AnyKind, rest.Bands, rest.Runs = nil, false, nil, nil
	return reflect.ValueOf(rest).IsZero() && !x.narrows() && x.format.mostPuzzles == 0 &&
		x.Order == OldestFirst && !x.Manifest && !x.Steps && x.Augment == 0
}

// narrows reports whether more than the filter leaves puzzles out.
func (x *exporter) narrows() bool {
	return len(x.Quotas) > 0 || len(x.Exclude) > 0 || x.Used != "" || x.Split.isSet()
}

// copyBlocks writes such an export, a block of the corpus at a time. In Parquet
// each block is a row group, which is copied as it is from the file that the
// export replaces if the block has not changed. So a nightly export reads only
// the night's rows.
func (x *exporter) copyBlocks(ctx context.Context) error {
	blocks, err := x.from.Blocks(ctx, x.Filter)
	if err != nil {
		return err
	}
	out := x.outputs[0]
	for _, block := range blocks {
		x.total += block.Puzzles
	}
	table, _ := out.sink.(*parquetSink)
	var old *earlierFile
	if table != nil && out.staged != nil {
		old = openEarlier(out.Path, table.writer.Schema())
		defer old.close()
	}
	for _, block := range blocks {
		before := out.Puzzles
		if group := old.find(block); group != nil {
			_, err = table.writer.WriteRowGroup(group)
			out.Puzzles += block.Puzzles
			x.progress(block.Puzzles)
		} else {
			err = x.copyEntries(ctx, func(ctx context.Context) iter.Seq2[entry, error] { return x.entriesOf(ctx, block) })
		}
		if rows := out.Puzzles - before; err == nil && table != nil && rows > 0 {
			if rows != block.Puzzles { // A writer is at work.
				block.Digest = 0
			}
			err = table.endGroup(block.Digest)
		}
		if err != nil {
			return err
		}
	}
	if out.Puzzles == 0 {
		x.noteNoMatch()
	}
	return nil
}

func (x *exporter) entriesOf(ctx context.Context, block store.Block) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		filter := x.Filter
		filter.First, filter.Last = block.First, block.Last
		for row, err := range x.from.Puzzles(ctx, filter) {
			if !yield(entry{Row: row}, err) || err != nil {
				return
			}
		}
	}
}

// groupsKey names the list of [groupNote] in a Parquet file's metadata.
const groupsKey = "ninefold.row_groups"

// A groupNote tells which block a row group holds. Its checksum is that of the
// bytes from the end of the group before, so that no damage is carried forward.
type groupNote struct {
	Digest   uint64 `json:"digest,string"`
	End      int64  `json:"end"`
	Checksum uint32 `json:"crc32"`
}

// A tap measures what is written through it.
type tap struct {
	io.Writer
	size     int64
	checksum hash.Hash32
}

func (t *tap) Write(data []byte) (int, error) {
	t.size += int64(len(data))
	_, _ = t.checksum.Write(data) // It cannot fail.
	return t.Writer.Write(data)
}

func (s *parquetSink) endGroup(digest uint64) error {
	if err := s.flush(); err != nil {
		return err
	}
	err := s.writer.Flush()
	s.groups = append(s.groups, groupNote{Digest: digest, End: s.tap.size, Checksum: s.tap.checksum.Sum32()})
	s.tap.checksum.Reset()
	return err
}

// An earlierFile is the Parquet export that a new one replaces. Nil is none.
type earlierFile struct {
	file   *os.File
	groups []parquet.RowGroup
	notes  []groupNote
}

// openEarlier returns nil unless the file is an export with the same columns.
func openEarlier(path string, columns *parquet.Schema) (earlier *earlierFile) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() {
		_ = recover() // The library panics on some damage.
		if earlier == nil {
			_ = file.Close()
		}
	}()
	table, err := parquet.OpenFile(file, info.Size())
	if err != nil || !parquet.EqualNodes(table.Schema(), columns) {
		return nil
	}
	var notes []groupNote
	text, _ := table.Lookup(groupsKey)
	version, _ := table.Lookup(parquetfile.VersionKey)
	if json.Unmarshal([]byte(text), &notes) != nil || len(notes) != len(table.RowGroups()) || version != formatVersion() {
		return nil
	}
	return &earlierFile{file: file, groups: table.RowGroups(), notes: notes}
}

// find returns the row group that holds a block and is whole, or nil.
func (f *earlierFile) find(block store.Block) parquet.RowGroup {
	if f == nil || block.Digest == 0 {
		return nil
	}
	i := slices.IndexFunc(f.notes, func(note groupNote) bool { return note.Digest == block.Digest })
	if i < 0 || f.groups[i].NumRows() != int64(block.Puzzles) {
		return nil
	}
	var start int64
	if i > 0 {
		start = f.notes[i-1].End
	}
	checksum := crc32.NewIEEE()
	_, err := io.Copy(checksum, io.NewSectionReader(f.file, start, f.notes[i].End-start))
	if err != nil || checksum.Sum32() != f.notes[i].Checksum {
		return nil
	}
	return f.groups[i]
}

func (f *earlierFile) close() {
	if f != nil {
		_ = f.file.Close()
	}
}
