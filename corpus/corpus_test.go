package corpus_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/corpus"
	"example.com/ninefold/internal/storage/parquetfile"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
)

var must = storetest.Must

// testdata/v1.db and v1.parquet hold the same puzzles in format 1. They are
// never made again: each release must read them as they are.
const version1Puzzles = 12

// copyOfVersion1 returns a copy that a writer has brought up to date.
func copyOfVersion1(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata")))
	w, err := store.OpenWriter(t.Context(), filepath.Join(dir, "v1.db"))
	must(t, err)
	must(t, w.Close())
	return w.Path()
}

type version1Row struct {
	ID           string  `parquet:"id"`
	Puzzle       string  `parquet:"puzzle"`
	Solution     string  `parquet:"solution"`
	Clues        int32   `parquet:"clues"`
	Symmetry     string  `parquet:"symmetry"`
	ER           float64 `parquet:"er"`
	EP           float64 `parquet:"ep"`
	ED           float64 `parquet:"ed"`
	Exact        bool    `parquet:"er_exact"`
	Band         string  `parquet:"band"`
	Technique    string  `parquet:"technique"`
	Effort       int32   `parquet:"effort"`
	RaterVersion int32   `parquet:"rater_version"`
	Run          int64   `parquet:"run"`
	Source       string  `parquet:"source"`
	Techniques   []struct {
		Technique string `parquet:"technique"`
		Count     int32  `parquet:"count"`
	} `parquet:"techniques,list"`
}

func TestVersion1ExportsAsItDid(t *testing.T) {
	c, err := corpus.Open(t.Context(), copyOfVersion1(t))
	must(t, err)
	defer c.Close()
	path := filepath.Join(t.TempDir(), "again.parquet")
	written, err := c.Export(t.Context(), path, corpus.Filter{})
	must(t, err)
	counted, err := c.Count(t.Context(), corpus.Filter{})
	if err != nil || written != version1Puzzles || counted != written {
		t.Errorf("wrote %d and counted %d puzzles (%v), want %d", written, counted, err, version1Puzzles)
	}
	got, err := parquet.ReadFile[version1Row](path)
	must(t, err)
	want, err := parquet.ReadFile[version1Row]("testdata/v1.parquet")
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v (%v)", got, want, err)
	}
}

func TestVersion1OpensWhole(t *testing.T) {
	s := storetest.Open(t, copyOfVersion1(t))
	must(t, s.CheckIntegrity(t.Context()))
	catalog, err := s.Catalog(t.Context())
	must(t, err)
	file, err := os.Open("testdata/v1.parquet")
	must(t, err)
	defer file.Close()
	info, err := file.Stat()
	must(t, err)

	rows := storetest.All(t, s, store.Filter{})
	for text, err := range parquetfile.Puzzles(file, info.Size()) {
		must(t, err)
		p := rows[0]
		if rows = rows[1:]; p.Puzzle.String() != text || p.Puzzle.ID() != p.ID || !p.Solution.Solves(p.Puzzle) || catalog.Check(&p) != nil {
			t.Errorf("row %d is not what it was", p.Seq)
		}
	}
	runs, err := s.Runs(t.Context())
	if err != nil || len(rows) > 0 || len(runs) != 2 || runs[0].Seed != 1<<64-1 || runs[1].Kind != store.Imported {
		t.Errorf("%d rows are left, and the runs are %+v (%v)", len(rows), runs, err)
	}
	progress, err := s.Progress(t.Context(), runs[0], storetest.Query(t, s.Path(), "SELECT quota FROM ledger"))
	if err != nil || progress.Delivered != 2 || progress.NextShard == 0 && progress.Taken == 0 {
		t.Errorf("the ledger says %+v (%v)", progress, err)
	}
	if benchmarks, err := s.Benchmarks(t.Context()); err != nil || len(benchmarks) == 0 || benchmarks[0].Rate <= 0 {
		t.Errorf("the benchmarks are %+v (%v)", benchmarks, err)
	}
}

func TestOpenRefuses(t *testing.T) {
	newer, short := copyOfVersion1(t), copyOfVersion1(t)
	storetest.Exec(t, newer, "PRAGMA user_version = 99")
	must(t, os.Truncate(short, 5000))
	for path, want := range map[string]error{
		"testdata/none.db": fs.ErrNotExist, "testdata/v1.parquet": corpus.ErrNotCorpus, newer: corpus.ErrNewer, short: corpus.ErrDamaged,
	} {
		if _, err := corpus.Open(t.Context(), path); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", path, err, want)
		}
	}
}
