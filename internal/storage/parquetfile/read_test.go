package parquetfile

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store/storetest"
)

var errNoSuchColumn = errors.New("no such column")

// read returns the names and then the rows, each joined by "|". It reads one
// column, or all if only is empty.
func read(data []byte, only string) (lines []string, _ error) {
	choose := func(names []string) (chosen []int, _ error) {
		var chosenNames []string
		for i, name := range names {
			if only == "" || name == only {
				chosen, chosenNames = append(chosen, i), append(chosenNames, name)
			}
		}
		if len(chosen) == 0 {
			return nil, errNoSuchColumn
		}
		lines = append(lines, strings.Join(chosenNames, "|"))
		return chosen, nil
	}
	for row, err := range Rows(bytes.NewReader(data), int64(len(data)), choose) {
		if err != nil {
			return lines, err
		}
		lines = append(lines, strings.Join(row, "|"))
	}
	return lines, nil
}

func parquetOf[T any](t testing.TB, rows []T, options ...parquet.WriterOption) []byte {
	var file bytes.Buffer
	storetest.Must(t, parquet.Write(&file, rows, options...))
	return file.Bytes()
}

type step struct {
	Name string `parquet:"name"`
}

type mixed struct {
	Text   *string   `parquet:"text"`
	Count  uint64    `parquet:"count"`
	Score  float64   `parquet:"score"`
	Price  int64     `parquet:"price,decimal(2:10)"`
	Solved bool      `parquet:"solved"`
	Day    int32     `parquet:"day,date"`
	At     time.Time `parquet:"at,timestamp(millisecond)"`
	Cells  []int32   `parquet:"cells,list"`
	Steps  []step    `parquet:"steps,list"`
}

func mixedRows() []mixed {
	return []mixed{
		{
			Text: new("a"), Count: 1 << 63, Score: 2_000_000.5, Price: -1250, Solved: true, Day: 365,
			At: storetest.Night, Cells: []int32{1, 0, 3}, Steps: []step{{Name: "x"}, {Name: "y"}},
		},
		{At: time.Unix(0, 0)},
	}
}

func TestEveryTypeIsSpeltOut(t *testing.T) {
	want := []string{
		"text|count|score|price|solved|day|at|cells|steps.name",
		"a|9223372036854775808|2000000.5|-12.50|true|1971-01-01|2026-03-01T02:00:00Z|1,0,3|x,y",
		"|0|0|0.00|false|1970-01-01|1970-01-01T00:00:00Z||",
	}
	if got, err := read(parquetOf(t, mixedRows()), ""); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

type listed struct {
	Number int     `parquet:"number"`
	Cells  []int32 `parquet:"cells,list"`
}

func TestRowsStayWholeAcrossPagesAndGroups(t *testing.T) {
	var rows []listed
	want := []string{"number|cells"}
	for i := range 700 {
		rows = append(rows, listed{Number: i, Cells: slices.Repeat([]int32{7}, i%90)})
		want = append(want, strconv.Itoa(i)+"|"+strings.TrimPrefix(strings.Repeat(",7", i%90), ","))
	}
	data := parquetOf(t, rows, parquet.MaxRowsPerRowGroup(300), parquet.PageBufferSize(2000))
	if got, err := read(data, ""); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %d rows, %v", len(got), err)
	}
	if got, err := read(parquetOf(t, []listed{}), ""); err != nil || len(got) != 1 {
		t.Errorf("an empty file gave %q, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	rows := []step{{Name: "the puzzle"}}
	good := parquetOf(t, rows, parquet.DataPageStatistics(false), parquet.SkipPageBounds("name"))
	newer := parquet.KeyValueMetadata(VersionKey, strconv.Itoa(schema.Version+1))
	for name, test := range map[string]struct {
		data []byte
		want error
	}{
		"cut short":      {data: good[:len(good)-9], want: sqlitefile.ErrDamaged},
		"a changed byte": {data: bytes.ReplaceAll(good, []byte("puzzle"), []byte("muzzle")), want: sqlitefile.ErrDamaged},
		"newer":          {data: parquetOf(t, rows, newer), want: sqlitefile.ErrNewer},
		"no such column": {data: parquetOf(t, []listed{{}}), want: errNoSuchColumn},
	} {
		if got, err := read(test.data, "name"); len(got) > 1 || !errors.Is(err, test.want) {
			t.Errorf("%s: got %q, %v; want %v", name, got, err, test.want)
		}
	}
}

func released(t testing.TB) []byte {
	data, err := os.ReadFile(storetest.Fixture(t, "v1.parquet"))
	storetest.Must(t, err)
	return data
}

func TestNoWrongByteIsMisread(t *testing.T) {
	good := released(t)
	want, err := read(good, "puzzle")
	storetest.Must(t, err)
	const opensALongList = 0xfc
	for i := range good {
		for _, wrong := range []byte{0, opensALongList, good[i] - 2} {
			data := slices.Clone(good)
			data[i] = wrong
			if got, err := read(data, "puzzle"); err == nil && !slices.Equal(got, want) {
				t.Errorf("with %#x at %d, read %q", wrong, i, got)
			}
		}
	}
}

func FuzzRows(f *testing.F) {
	f.Add(parquetOf(f, mixedRows()))
	f.Add(released(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := read(data, "")
		known := []error{nil, sqlitefile.ErrDamaged, sqlitefile.ErrNewer, errNoSuchColumn}
		isKnown := slices.ContainsFunc(known, func(kind error) bool { return errors.Is(err, kind) })
		if !isKnown && !strings.Contains(err.Error(), "limit") {
			t.Errorf("an error of no known kind: %v", err)
		}
	})
}
