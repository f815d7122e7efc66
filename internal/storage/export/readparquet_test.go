package export

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/internal/storage/parquetfile"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store/storetest"
)

func readAll(data []byte) (texts []string, _ error) {
	for text, err := range parquetfile.Puzzles(bytes.NewReader(data), int64(len(data))) {
		if err != nil {
			return texts, err
		}
		texts = append(texts, text)
	}
	return texts, nil
}

func parquetOf[T any](t testing.TB, rows []T, options ...parquet.WriterOption) []byte {
	var file bytes.Buffer
	must(t, parquet.Write(&file, rows, options...))
	return file.Bytes()
}

type named struct {
	Number int     `parquet:"number"`
	Puzzle *string `parquet:"puzzle"`
}

func TestParquetPuzzles(t *testing.T) {
	var want []string
	puzzles := storetest.Synthetic(0, 4000)
	for _, p := range puzzles {
		want = append(want, p.Puzzle.String())
	}
	if got, err := readAll(read(t, write(t, imported(t, puzzles), "a.parquet", Options{}))); err != nil || !slices.Equal(got, want) {
		t.Errorf("an export gave %d puzzles, %v", len(got), err)
	}
	if got, err := readAll(read(t, write(t, imported(t, nil), "a.parquet", Options{}))); err != nil || got != nil {
		t.Errorf("an empty export gave %v, %v", got, err)
	}
	groups := parquetOf(t, []named{{1, new("a")}, {2, nil}, {3, new("c")}}, parquet.MaxRowsPerRowGroup(2))
	if got, err := readAll(groups); err != nil || !slices.Equal(got, []string{"a", "", "c"}) {
		t.Errorf("two row groups with a null gave %q, %v", got, err)
	}
}

func TestParquetRefusals(t *testing.T) {
	good := parquetOf(t, []named{{1, new("the puzzle")}}, parquet.DataPageStatistics(false), parquet.SkipPageBounds("puzzle"))
	for name, test := range map[string]struct {
		data []byte
		want error
	}{
		"cut short":      {good[:len(good)-9], sqlitefile.ErrDamaged},
		"a changed byte": {bytes.ReplaceAll(good, []byte("the puzzle"), []byte("the muzzle")), sqlitefile.ErrDamaged},
		"newer":          {parquetOf(t, []named{{}}, parquet.KeyValueMetadata(parquetfile.VersionKey, "2")), sqlitefile.ErrNewer},
		"no such column": {parquetOf(t, []struct{ Name string }{{}}), sqlitefile.ErrForeign},
		"not text": {parquetOf(t, []struct {
			Puzzle int `parquet:"puzzle"`
		}{{}}), sqlitefile.ErrForeign},
	} {
		if got, err := readAll(test.data); got != nil || !errors.Is(err, test.want) {
			t.Errorf("%s: got %q, %v; want %v", name, got, err, test.want)
		}
	}
}

func TestNoWrongByteIsMisread(t *testing.T) {
	good := read(t, write(t, imported(t, storetest.Synthetic(0, 3)), "a.parquet", Options{}))
	want, err := readAll(good)
	must(t, err)
	for i := range good {
		for _, wrong := range []byte{0, 0xfc, good[i] - 2} { // 0xfc opens a long list
			data := slices.Clone(good)
			data[i] = wrong
			if got, err := readAll(data); err == nil && !slices.Equal(got, want) {
				t.Errorf("with %#x at %d, read %q", wrong, i, got)
			}
		}
	}
}

func FuzzParquetPuzzles(f *testing.F) {
	f.Add(parquetOf(f, []named{{1, new("a")}, {2, nil}}))
	f.Add(read(f, write(f, imported(f, storetest.Synthetic(0, 2)), "a.parquet", Options{})))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := readAll(data)
		if err != nil && !errors.Is(err, sqlitefile.ErrDamaged) && !errors.Is(err, sqlitefile.ErrForeign) && !errors.Is(err, sqlitefile.ErrNewer) {
			t.Errorf("an error of no known kind: %v", err)
		}
	})
}
