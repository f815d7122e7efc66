package corpus_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/corpus"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/storage/verify"
	"example.com/ninefold/solver/grid"
)

var must = storetest.Must

// testdata/v1.db and v1.parquet hold the same puzzles in format 1. They are
// never made again: each release must read them as they are.
const version1Puzzles = 12

// eachState runs a test on a file as it was released, which must stay as it is, and
// on a copy that a writer has upgraded.
func eachState(t *testing.T, name string, test func(t *testing.T, path string)) {
	t.Run("untouched", func(t *testing.T) {
		path := storetest.Fixture(t, name)
		t.Run("read", func(t *testing.T) { test(t, path) })
		want, wantErr := os.ReadFile("testdata/" + name)
		got, gotErr := os.ReadFile(path)
		files, listErr := os.ReadDir(filepath.Dir(path))
		if err := errors.Join(wantErr, gotErr, listErr); err != nil || !bytes.Equal(got, want) || len(files) != 1 {
			t.Errorf("reading changed the file, or left %v (%v)", files, err)
		}
	})
	t.Run("upgraded", func(t *testing.T) {
		w, err := store.OpenWriter(t.Context(), storetest.Fixture(t, name))
		must(t, err)
		must(t, w.Close())
		test(t, w.Path())
	})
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

func TestVersion1ExportsAsItDid(t *testing.T) { eachState(t, "v1.db", testExportsAsItDid) }

func testExportsAsItDid(t *testing.T, from string) {
	c, err := corpus.Open(t.Context(), from)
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

func TestVersion1OpensWhole(t *testing.T) { eachState(t, "v1.db", testOpensWhole) }

func testOpensWhole(t *testing.T, path string) {
	s := storetest.Open(t, path)
	result, err := verify.Verify(t.Context(), s, 1, t.Output())
	if err != nil || result != (verify.Result{Puzzles: version1Puzzles}) {
		t.Errorf("verify gave %+v, %v", result, err)
	}
	var want []grid.Grid
	for _, p := range storetest.All(t, s, store.Filter{}) {
		want = append(want, *p.Puzzle.Givens.Classic())
	}
	for _, file := range []string{path, "testdata/v1.parquet"} {
		if got, err := puzzlefile.ReadPuzzles(t.Context(), storage.Readers(), file); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gave %d puzzles (%v), want %d others", file, len(got), err, len(want))
		}
	}
	runs, err := s.Runs(t.Context())
	if err != nil || len(runs) != 2 || runs[0].Seed != 1<<64-1 || runs[1].Kind != store.Imported {
		t.Errorf("the runs are %+v (%v)", runs, err)
	}
	progress, err := s.Progress(t.Context(), runs[0], storetest.Query(t, s.Path(), "SELECT quota FROM ledger"))
	if err != nil || progress.Delivered != 2 || progress.NextShard == 0 && progress.Taken == 0 {
		t.Errorf("the ledger says %+v (%v)", progress, err)
	}
	if benchmarks, err := s.Benchmarks(t.Context()); err != nil || len(benchmarks) == 0 || benchmarks[0].Rate <= 0 {
		t.Errorf("the benchmarks are %+v (%v)", benchmarks, err)
	}
}

// testdata/v2.db and v2.parquet are the same for format 2. If verify finds their
// simple paths wrong, the catalogue has changed and needs a new version.
func TestVersion2OpensWhole(t *testing.T) { eachState(t, "v2.db", testVersion2) }

func testVersion2(t *testing.T, path string) {
	result, err := verify.Verify(t.Context(), storetest.Open(t, path), 1, t.Output())
	if err := errors.Join(err, result.Err()); err != nil || result.Puzzles != 10 {
		t.Errorf("verify gave %+v, %v", result, err)
	}
	c, err := corpus.Open(t.Context(), path)
	must(t, err)
	defer c.Close()
	var got []version2Row
	for p, err := range c.Puzzles(t.Context(), corpus.Filter{}) {
		must(t, err)
		row := version2Row{ID: p.ID.String(), SimpleTechnique: p.SimpleTechnique, Family: p.Family.String()}
		row.TheirSource = maps.Collect(p.Extra())["source"]
		got = append(got, row)
	}
	want, err := parquet.ReadFile[version2Row]("testdata/v2.parquet")
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("got  %v\nwant %v (%v)", got, want, err)
	}
	if got[4].SimpleTechnique != "skyscraper" || got[6].Family != got[2].ID || got[9].TheirSource != "daily" {
		t.Errorf("got %v", got)
	}
}

type version2Row struct {
	ID              string `parquet:"id"`
	SimpleTechnique string `parquet:"simple_technique,optional"`
	Family          string `parquet:"family,optional"`
	TheirSource     string `parquet:"imported_source,optional"`
}

func TestAReaderFollowsAnUpgrade(t *testing.T) {
	path := storetest.Fixture(t, "v1.db")
	c, err := corpus.Open(t.Context(), path)
	must(t, err)
	defer c.Close()
	storetest.Add(t, path, store.Run{}, storetest.Variants(t, 1, "killer"))
	classic, err := c.Count(t.Context(), corpus.Filter{})
	must(t, err)
	all, err := c.Count(t.Context(), corpus.Filter{AnyKind: true})
	if err != nil || classic != version1Puzzles || all != classic+1 {
		t.Errorf("counted %d classic puzzles of %d (%v)", classic, all, err)
	}
}

// testdata/v3.db and v3.parquet are the same for format 3, with five variants.
func TestVersion3OpensWhole(t *testing.T) { eachState(t, "v3.db", testVersion3) }

func testVersion3(t *testing.T, path string) {
	result, err := verify.Verify(t.Context(), storetest.Open(t, path), 1, t.Output())
	if err := errors.Join(err, result.Err()); err != nil || result.Puzzles != 11 {
		t.Errorf("verify gave %+v, %v", result, err)
	}
	c, err := corpus.Open(t.Context(), path)
	must(t, err)
	defer c.Close()
	var got []version3Row
	for p, err := range c.Entries(t.Context(), corpus.Filter{AnyKind: true}) {
		must(t, err)
		got = append(got, version3Row{
			ID: p.ID.String(), Puzzle: p.Puzzle.String(), Solution: p.Puzzle.Rules.Format(&p.Solution),
			ER: float64(p.Rating.ER) / 10, Band: p.Band.String(), Kind: p.Puzzle.Kind().String(),
		})
	}
	want, err := parquet.ReadFile[version3Row]("testdata/v3.parquet")
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v (%v)", got, want, err)
	}
	classic := 0
	for _, err := range c.Puzzles(t.Context(), corpus.Filter{}) {
		must(t, err)
		classic++
	}
	if kinds, err := c.Kinds(t.Context()); err != nil || classic != 6 || len(kinds) != 6 {
		t.Errorf("there are %d classic puzzles, and the kinds %v (%v)", classic, kinds, err)
	}
	for _, err := range c.Puzzles(t.Context(), corpus.Filter{AnyKind: true}) {
		if err == nil {
			t.Fatal("Puzzles took a filter of any kind")
		}
	}
}

type version3Row struct {
	ID       string  `parquet:"id"`
	Puzzle   string  `parquet:"puzzle"`
	Solution string  `parquet:"solution"`
	ER       float64 `parquet:"er,optional"`
	Band     string  `parquet:"band"`
	Kind     string  `parquet:"kind,optional"`
}

func TestEveryVersionHasItsFixtures(t *testing.T) {
	for version := 1; version <= schema.Version; version++ {
		path := storetest.Fixture(t, fmt.Sprintf("v%d.db", version))
		if got := storetest.Query(t, path, "PRAGMA user_version"); got != fmt.Sprint(version) {
			t.Errorf("v%d.db is of version %s", version, got)
		}
		storetest.Fixture(t, fmt.Sprintf("v%d.parquet", version))
	}
}

func TestOpenRefuses(t *testing.T) {
	newer, short := storetest.Fixture(t, "v1.db"), storetest.Fixture(t, "v1.db")
	storetest.Exec(t, newer, "PRAGMA user_version = 99")
	must(t, os.Truncate(short, 5000))
	for path, want := range map[string]error{
		"testdata/none.db":    fs.ErrNotExist,
		"testdata/v1.parquet": corpus.ErrNotCorpus,
		newer:                 corpus.ErrNewer,
		short:                 corpus.ErrDamaged,
	} {
		if _, err := corpus.Open(t.Context(), path); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", path, err, want)
		}
	}
}
