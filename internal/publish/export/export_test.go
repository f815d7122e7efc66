package export

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

var must = storetest.Must

const hostileSource = "=HYPERLINK(\"x\"),\n;+1"

// imported returns a corpus of puzzles whose source looks like a formula.
func imported(t testing.TB, puzzles []schema.Row) *store.Store {
	path := filepath.Join(t.TempDir(), "corpus.db")
	storetest.Add(t, path, store.Run{Kind: store.Imported, Source: hostileSource}, puzzles)
	return storetest.Open(t, path)
}

func write(t testing.TB, s *store.Store, name string, o Options) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	_, err := Write(t.Context(), s, path, o)
	must(t, err)
	return path
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func readCSV(t *testing.T, path string) (rows []map[string]string) {
	t.Helper()
	table, err := csv.NewReader(bytes.NewReader(read(t, path))).ReadAll()
	must(t, err)
	for _, fields := range table[1:] {
		row := map[string]string{}
		for i, column := range table[0] {
			row[column] = fields[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestSpreadsheetKeepsDigitsAsText(t *testing.T) {
	puzzles := storetest.Synthetic(0, 3)
	puzzles[1].ID, puzzles[2].ID = grid.ID{0x12, 0xe3}, grid.ID{0x12}
	puzzles[1].Puzzle.Givens = puzzles[1].Solution
	puzzles[1].Puzzle.Givens[40] = 0
	var marked []string
	for i, row := range readCSV(t, write(t, imported(t, puzzles), "a.csv", Options{Spreadsheet: true})) {
		for _, column := range []string{"id", "puzzle", "solution"} {
			if strings.HasPrefix(row[column], "'") {
				marked = append(marked, fmt.Sprint(column, i))
			}
		}
	}
	want := []string{"solution0", "id1", "puzzle1", "solution1", "id2", "solution2"}
	if !slices.Equal(marked, want) {
		t.Errorf("marked as text: %v, want %v", marked, want)
	}
}

func TestSQLiteExportIsACorpusInOneFile(t *testing.T) {
	source := storetest.Create(t, storetest.Synthetic(0, 50))
	storetest.Add(t, source, store.Run{Seed: 9}, storetest.Synthetic(50, 50))
	must(t, store.SaveBenchmarks(t.Context(), source, []store.Benchmark{{Solver: "vector"}}))
	s := storetest.Open(t, source)
	filter := store.Filter{Order: order.Order{Bands: []rating.Band{rating.Hard}}, Runs: []int64{2}}
	path := write(t, s, "part.db", Options{Filter: filter})

	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
	got := storetest.Query(t, path,
		"SELECT concat_ws(' ', journal_mode, seed, solver) FROM pragma_journal_mode, runs, benchmarks")
	if want := "delete 9 vector"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	want := storetest.All(t, s, filter)
	i := 0
	for p, err := range storetest.Open(t, path).Walk(t.Context(), store.BandShelf(rating.Hard), 0) {
		p.Seq = want[i].Seq
		if p != want[i] || err != nil {
			t.Errorf("puzzle %d differs (%v)", i, err)
		}
		i++
	}
	if i != 10 {
		t.Errorf("the export has %d puzzles, want 10", i)
	}
}

func TestManifest(t *testing.T) {
	s := storetest.Open(t, storetest.Create(t, storetest.Synthetic(0, 500)))
	o := Options{Split: split(t, "80,10,10"), Filter: store.Filter{Order: order.Order{MinER: 23}}}
	path := write(t, s, "a.parquet", o)
	var m manifest
	must(t, json.Unmarshal(read(t, manifestPath(path)), &m))
	if m.Puzzles != 400 || m.Filter.MinER != 2.3 || len(m.Files) != 3 || m.Runs[0].Seed != "18446744073709551615" {
		t.Fatalf("got %+v", m)
	}
	for _, file := range m.Files {
		data := read(t, filepath.Join(filepath.Dir(path), "a."+file.Split+".parquet"))
		rows, err := parquet.Read[record](bytes.NewReader(data), int64(len(data)))
		checksum := fmt.Sprintf("%x", sha256.Sum256(data))
		if err != nil || file.Puzzles != len(rows) || file.Bytes != int64(len(data)) || file.SHA256 != checksum {
			t.Errorf("%+v does not describe its file (%v)", file, err)
		}
	}
	if again := write(t, s, "a.parquet", o); !bytes.Equal(read(t, manifestPath(again)), read(t, manifestPath(path))) {
		t.Error("the same export gave other bytes")
	}
}

func TestFailureLeavesTheOldFile(t *testing.T) {
	source := storetest.Create(t, storetest.Synthetic(0, 1500))
	storetest.Exec(t, source, "UPDATE puzzle_rows SET clues = 1 WHERE seq = 1400")
	s := storetest.Open(t, source)
	for _, format := range []string{"parquet", "db", "csv", "jsonl.gz", "txt", "pdf"} {
		for _, interrupted := range []bool{false, true} {
			path := filepath.Join(t.TempDir(), "a."+format)
			must(t, os.WriteFile(path, []byte("old"), 0o600))
			ctx, interrupt := context.WithCancel(t.Context())
			o := Options{Manifest: true}
			if interrupted {
				o.Filter.Limit, o.Progress = 10, func(_, _ int64) { interrupt() }
			}
			_, err := Write(ctx, s, path, o)
			interrupt()
			_, badRow := errors.AsType[*store.RowError](err)
			if badRow == interrupted || errors.Is(err, context.Canceled) != interrupted {
				t.Errorf("%s, interrupted %t: got %v", format, interrupted, err)
			}
			if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 || string(read(t, path)) != "old" {
				t.Errorf("%s, interrupted %t: the folder holds %v", format, interrupted, files)
			}
		}
	}
}

func TestTheCorpusIsNeverTheTarget(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	storetest.Add(t, "a.test.db", store.Run{}, storetest.Synthetic(0, 1))
	s := storetest.Open(t, "a.test.db")
	must(t, os.Link("a.test.db", "hard.db"))
	targets := map[string]Options{
		"a.test.db": {}, filepath.Join(dir, "a.test.db"): {}, "hard.db": {},
		"a.db": {Split: split(t, "90,5,5")}, "a.test.db-wal": {Format: Parquet},
	}
	if os.Symlink("a.test.db", "soft.csv") == nil {
		targets["soft.csv"] = Options{}
	}
	for target, o := range targets {
		_, err := Write(t.Context(), s, target, o)
		if err == nil || !strings.Contains(err.Error(), "an input") && !strings.Contains(err.Error(), "belongs to") {
			t.Errorf("%s: got %v", target, err)
		}
	}
}

func TestAnOpenDatabaseIsNotReplaced(t *testing.T) {
	path := storetest.Create(t, storetest.Synthetic(0, 1))
	other, err := store.OpenWriter(t.Context(), path)
	must(t, err)
	defer other.Close()
	_, err = Write(t.Context(), imported(t, nil), path, Options{})
	if err == nil || !strings.Contains(err.Error(), "has open") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkWrite(b *testing.B) {
	const size = 200_000
	s := imported(b, storetest.Synthetic(0, size))
	for _, format := range []string{"parquet", "db", "csv", "jsonl"} {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				write(b, s, "a."+format, Options{})
			}
			b.ReportMetric(float64(b.N*size)/b.Elapsed().Seconds(), "puzzles/s")
		})
	}
}
