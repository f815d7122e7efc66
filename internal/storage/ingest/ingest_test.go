package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
)

var must = storetest.Must

func lines(puzzles []schema.Row) string {
	var text strings.Builder
	for _, p := range puzzles {
		fmt.Fprintln(&text, *p.Puzzle.Givens.Classic())
	}
	return text.String()
}

func newOptions(t *testing.T) Options {
	return Options{Corpus: filepath.Join(t.TempDir(), "corpus.db"), Workers: 3, Log: io.Discard}
}

func importText(t *testing.T, text string, o Options) Imported {
	t.Helper()
	result, err := Import(t.Context(), &puzzlefile.Input{Stdin: strings.NewReader(text)}, "", o)
	must(t, err)
	return result
}

// wantRows compares what a puzzle alone decides.
func wantRows(t *testing.T, path string, want []schema.Row) {
	t.Helper()
	got := storetest.All(t, storetest.Open(t, path), store.Filter{})
	for i := range got {
		if got[i].RaterVersion == rating.Version {
			got[i].RaterVersion, got[i].Run, got[i].Seq, got[i].Source = 0, 0, 0, ""
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the corpus has %d rows, want %d others", len(got), len(want))
	}
}

func TestImportKeepsTheFirstOfEquivalentsInOrder(t *testing.T) {
	puzzles, o := storetest.Real(t, 20), newOptions(t)
	turned := slices.Clone(puzzles)
	for i := range turned {
		slices.Reverse(turned[i].Puzzle.Givens.Classic()[:])
	}
	got := importText(t, lines(puzzles[:60])+lines(turned[:10]), o)
	if got != (Imported{Added: 60, Known: 10}) {
		t.Errorf("the first import: %+v", got)
	}
	got = importText(t, lines(turned[:60])+lines(puzzles[60:]), o)
	if got != (Imported{Added: 40, Known: 60}) {
		t.Errorf("the second import: %+v", got)
	}
	wantRows(t, o.Corpus, puzzles)
}

func TestInterruptedImportKeepsWhatItCommitted(t *testing.T) {
	puzzles, o := storetest.Real(t, 2), newOptions(t)
	stdin, feed := io.Pipe()
	defer feed.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		fmt.Fprint(feed, lines(puzzles))
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
			if s, err := store.Open(ctx, o.Corpus); err == nil {
				n, _ := s.Count(ctx, store.Filter{})
				_ = s.Close()
				if n == len(puzzles) {
					return
				}
			}
		}
		t.Error("nothing was committed while the input was idle")
	}()
	result, err := Import(ctx, &puzzlefile.Input{Stdin: stdin}, "", o)
	if !errors.Is(err, context.Canceled) || result.Added != len(puzzles) {
		t.Errorf("got %+v, %v", result, err)
	}
	if outcome := storetest.Query(t, o.Corpus, "SELECT outcome FROM runs"); outcome != "interrupted" {
		t.Errorf("the run is %s", outcome)
	}
}

func TestEachFileIsARun(t *testing.T) {
	puzzles, o := storetest.Real(t, 1), newOptions(t)
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a.txt", []byte(lines(puzzles[:2])), 0o600))
	must(t, os.WriteFile("b.txt", []byte(lines(puzzles[1:])), 0o600))
	_, err := Import(t.Context(), &puzzlefile.Input{Files: []string{"a.txt", "b.txt"}}, "", o)
	must(t, err)
	got := storetest.Query(t, o.Corpus,
		"SELECT group_concat(source || ' ' || outcome ORDER BY seq) FROM puzzles JOIN runs ON runs.id = run")
	if want := "a.txt done,a.txt done,b.txt done,b.txt done,b.txt done"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRerate(t *testing.T) {
	puzzles, o := storetest.Real(t, 3), newOptions(t)
	o.Budget = 1
	cut := importText(t, lines(puzzles), o).Inexact
	if cut < 3 {
		t.Fatalf("%d ratings were cut short, want the extreme ones at least", cut)
	}
	storetest.Exec(t, o.Corpus, `UPDATE puzzle_rows SET rater_version = 0, er_tenths = 32, band = 'hard' WHERE seq <= 2`)

	o.Budget = 0
	for _, want := range []Rerated{{Puzzles: cut + 2, Changed: cut + 2, Tagged: cut}, {}} {
		if got, err := Rerate(t.Context(), o); got != want || err != nil {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
	wantRows(t, o.Corpus, puzzles)
	s := storetest.Open(t, o.Corpus)
	for _, band := range rating.Bands() {
		if size, err := s.ShelfSize(t.Context(), store.BandShelf(band)); size != 3 || err != nil {
			t.Errorf("the %v shelf has %d puzzles (%v), want 3", band, size, err)
		}
	}
}

func TestRerateTagsAVersion1Corpus(t *testing.T) {
	o := newOptions(t)
	o.Corpus = storetest.Fixture(t, "v1.db")
	want := storetest.All(t, storetest.Open(t, o.Corpus), store.Filter{})
	got, err := Rerate(t.Context(), o)
	if err != nil || got.Tagged != len(want) {
		t.Errorf("got %+v, %v; want %d tagged", got, err, len(want))
	}
	s := storetest.Open(t, o.Corpus)
	for i, p := range storetest.All(t, s, store.Filter{}) {
		must(t, want[i].Tag(t.Context(), new(paths.Solver)))
		if want[i].Rating.Exact && p != want[i] {
			t.Errorf("row %d is %+v, want %+v", p.Seq, p, want[i])
		}
	}
	if size, err := s.ShelfSize(t.Context(), store.SimpleShelf(catalog.HiddenSingle)); size != len(want) || err != nil {
		t.Errorf("%d puzzles are shelved under hidden singles (%v), want %d", size, err, len(want))
	}
}

func TestImportKeepsOtherColumnsUpToTheLimits(t *testing.T) {
	puzzles, o := storetest.Real(t, 1), newOptions(t)
	family := puzzles[4].ID
	var manyNames strings.Builder
	for i := range MaxColumns {
		fmt.Fprintf(&manyNames, `,"c%d":"x"`, i)
	}
	rows := []string{
		fmt.Sprintf(`"source":"a \"b\"","rating":18,"note":"","clues":%d`, puzzles[0].Puzzle.Clues()),
		fmt.Sprintf(`"id":"%v","er":9.9,"run":7,"source":"old.txt","family":"%v"`, puzzles[1].ID, family),
		`"id":"7","er":9.9,"family":"Smith"`,
		`"note":"n"` + manyNames.String(),
	}
	var text strings.Builder
	for i, row := range rows {
		fmt.Fprintf(&text, "{\"puzzle\":\"%v\",%s}\n", *puzzles[i].Puzzle.Givens.Classic(), row)
	}
	if got := importText(t, text.String(), o); got != (Imported{Added: 4, Trimmed: 1}) {
		t.Errorf("got %+v", got)
	}
	got := storetest.All(t, storetest.Open(t, o.Corpus), store.Filter{})
	for i, want := range []schema.Row{
		{Extra: `{"source":"a \"b\"","rating":"18"}`},
		{Extra: `{"source":"old.txt"}`, Graded: teach.Graded{Family: family}},
		{Extra: `{"id":"7","er":"9.9","family":"Smith"}`},
	} {
		if got[i].Extra != want.Extra || got[i].Family != want.Family {
			t.Errorf("row %d has %s and family %v, want %s and %v", i+1, got[i].Extra, got[i].Family, want.Extra, want.Family)
		}
	}

	var p schema.Row
	fields := []schema.Field{{Name: "image", Value: strings.Repeat("x", MaxRowBytes)}, {Name: "a", Value: "b"}}
	if whole := keepFields(&p, fields); whole || p.Extra != `{"a":"b"}` {
		t.Errorf("a row past the limit kept %.40s", p.Extra)
	}
}

func TestRerateKeepsABetterBoundAndANewerRating(t *testing.T) {
	o := newOptions(t)
	o.Corpus, o.Budget = storetest.Create(t, storetest.Real(t, 2)), 1
	storetest.Exec(t, o.Corpus,
		"UPDATE puzzle_rows SET er_exact = 0, rater_version = rater_version + seq - 9 WHERE seq >= 9")
	before := storetest.All(t, storetest.Open(t, o.Corpus), store.Filter{})
	if got, err := Rerate(t.Context(), o); got != (Rerated{Puzzles: 1, Inexact: 1}) || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	if !slices.Equal(before, storetest.All(t, storetest.Open(t, o.Corpus), store.Filter{})) {
		t.Error("a row changed")
	}
}

func TestEveryKindIsImportedAndTaggedAgain(t *testing.T) {
	want, o := slices.Concat(storetest.Real(t, 1), storetest.Variants(t, 1)), newOptions(t)
	var text strings.Builder
	for i := range want {
		fmt.Fprintln(&text, want[i].Puzzle.Notation(nil))
	}
	const open = ".Shape~4x4.Cage~3~R1C1~R1C2\n"
	if got := importText(t, text.String()+open+text.String(), o); got != (Imported{
		Added: len(want), Known: len(want), Refused: 1,
	}) {
		t.Errorf("the import: %+v", got)
	}
	check := func() {
		t.Helper()
		got := storetest.All(t, storetest.Open(t, o.Corpus), store.Everything())
		if !slices.EqualFunc(got, want, func(a, b schema.Row) bool {
			return a.ID == b.ID && a.Puzzle.String() == b.Puzzle.String() && a.Solution == b.Solution &&
				a.Tags == b.Tags && a.Rating == b.Rating
		}) {
			t.Errorf("the corpus has %d rows, want %d others", len(got), len(want))
		}
	}
	check()
	storetest.Exec(t, o.Corpus, storetest.Untag+", band = 'easy' WHERE kind IS NOT NULL")
	if got, err := Rerate(t.Context(), o); err != nil || got != (Rerated{Tagged: len(want) - 5}) {
		t.Errorf("rerate: %+v, %v", got, err)
	}
	check()
}
