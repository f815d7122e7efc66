package store_test

import (
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/rating"
)

func newWriter(t testing.TB) *store.Writer {
	t.Helper()
	w, err := store.OpenWriter(t.Context(), filepath.Join(t.TempDir(), "corpus.db"))
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	return w
}

func startRun(t testing.TB, w *store.Writer, run store.Run) store.Run {
	t.Helper()
	run.Started = time.UnixMilli(1234)
	run, err := w.StartRun(t.Context(), run)
	must(t, err)
	return run
}

func TestOneWriterAtATime(t *testing.T) {
	w := newWriter(t)
	if _, err := store.OpenWriter(t.Context(), w.Path()); !errors.Is(err, store.ErrInUse) {
		t.Fatalf("a second writer got %v", err)
	}
	must(t, w.Close())
	again, err := store.OpenWriter(t.Context(), w.Path())
	must(t, err)
	must(t, again.Close())
	if files, _ := os.ReadDir(filepath.Dir(w.Path())); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestReadersSeeOnlyCommits(t *testing.T) {
	w := newWriter(t)
	run, reader := startRun(t, w, store.Run{}), storetest.Open(t, w.Path())
	storetest.Commit(t, w, run, storetest.Synthetic(0, 1))
	b, err := w.Begin(run)
	must(t, err)
	defer b.Rollback()
	_, err = b.Add(&storetest.Synthetic(5, 1)[0])
	must(t, err)
	before := len(walk(t, reader, store.BandShelf(rating.Easy), 0))
	must(t, b.Commit())
	if after := len(walk(t, reader, store.BandShelf(rating.Easy), 0)); before != 1 || after != 2 {
		t.Errorf("a reader saw %d and then %d puzzles, want 1 and 2", before, after)
	}
}

func TestRuns(t *testing.T) {
	w := newWriter(t)
	if _, err := w.LatestRun(t.Context()); !errors.Is(err, store.ErrNoRun) {
		t.Errorf("an empty corpus gave %v", err)
	}
	killed := startRun(t, w, store.Run{Seed: math.MaxUint64, Plan: "plan", GeneratorVersion: 3, RaterVersion: 4})
	done := startRun(t, w, store.Run{})
	storetest.Commit(t, w, done, storetest.Synthetic(0, 1))
	must(t, w.EndRun(done, store.Done, time.UnixMilli(5678)))
	startRun(t, w, store.Run{Kind: store.Imported})

	if got, err := w.Runs(t.Context()); len(got) != 3 || got[0] != killed || err != nil {
		t.Errorf("Runs = %v, %v; want three, from %v", got, err, killed)
	}
	done.Outcome, done.Ended = store.Done, time.UnixMilli(5678)
	if got, err := w.LatestRun(t.Context()); got != done || err != nil {
		t.Errorf("LatestRun = %v, %v; want %v", got, err, done)
	}
}

func TestLedger(t *testing.T) {
	w := newWriter(t)
	puzzles := storetest.Synthetic(0, 4)
	shard := store.Shard{Puzzles: graded(puzzles[0], puzzles[0], puzzles[1], puzzles[2], puzzles[3]), Work: 10}
	take := func(run store.Run, count int, commit bool) store.Receipt {
		b, err := w.Begin(run)
		must(t, err)
		defer b.Rollback()
		receipt, err := b.Take(store.Quota{Key: "any", Count: count}, shard)
		must(t, err)
		if commit {
			must(t, b.Commit())
		}
		return receipt
	}

	first := startRun(t, w, store.Run{Seed: 7})
	take(first, 3, false)
	if r := take(first, 2, true); !slices.Equal(r.Added, []int{0, 2}) || !slices.Equal(r.Repeats, []int{1}) {
		t.Errorf("the first run got %+v", r)
	}
	second := startRun(t, w, store.Run{Seed: 7})
	if r := take(second, 9, true); !slices.Equal(r.Added, []int{3, 4}) || r.Repeats != nil {
		t.Errorf("the seed, used again, got %+v", r)
	}
	if r := take(second, 9, true); r.Added != nil || r.Repeats != nil {
		t.Errorf("a shard that came twice got %+v", r)
	}
	got, err := w.Progress(t.Context(), second, "any")
	if got != (store.Progress{NextShard: 1, Delivered: 2, Work: 10}) || err != nil {
		t.Errorf("Progress = %+v, %v", got, err)
	}
}

func TestRepeatsAreFoundAnywhereInAShard(t *testing.T) {
	w, random := newWriter(t), rand.New(rand.NewPCG(1, 2))
	b, err := w.Begin(startRun(t, w, store.Run{}))
	must(t, err)
	defer b.Rollback()
	pool, seen := storetest.Synthetic(0, 200), map[int]bool{}
	var shard store.Shard
	var want store.Receipt
	for i := 0; len(seen) < 150; i++ {
		drawn := random.IntN(len(pool))
		shard.Puzzles = append(shard.Puzzles, pool[drawn].Graded)
		if seen[drawn] {
			want.Repeats = append(want.Repeats, i)
		} else {
			want.Added, seen[drawn] = append(want.Added, i), true
		}
	}
	got, err := b.Take(store.Quota{Count: 150}, shard)
	if err != nil || !slices.Equal(got.Added, want.Added) || !slices.Equal(got.Repeats, want.Repeats) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	must(t, b.Commit())
	if shelved := walk(t, w.Store, store.BandShelf(rating.Hard), 0); !slices.Equal(shelved,
		storetest.All(t, w.Store, store.Filter{Order: order.Order{Bands: []rating.Band{rating.Hard}}})) {
		t.Errorf("the shelf has the rows %v", seqs(shelved))
	}
}

func TestAnUnwantedPuzzleIsPassedOver(t *testing.T) {
	w := newWriter(t)
	b, err := w.Begin(startRun(t, w, store.Run{}))
	must(t, err)
	defer b.Rollback()
	shard := store.Shard{
		Puzzles: graded(storetest.Synthetic(0, 4)...),
		Wanted:  func(i int) bool { return i != 1 },
	}
	r, err := b.Take(store.Quota{Key: "any", Count: 2}, shard)
	if err != nil || !slices.Equal(r.Added, []int{0, 2}) || r.Progress != (store.Progress{Taken: 3, Delivered: 2}) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestInputsGoWhenTheRunIsDone(t *testing.T) {
	w := newWriter(t)
	run, err := w.StartRun(t.Context(), store.Run{},
		store.Input{Name: "kept", Data: []byte("a"), Keep: true},
		store.Input{Name: "passing", Data: []byte("b")},
		store.Input{Name: "empty"})
	must(t, err)
	held := func(outcome store.Outcome) string {
		must(t, w.EndRun(run, outcome, time.Now()))
		kept, keptErr := w.Input(t.Context(), run, "kept")
		passing, passingErr := w.Input(t.Context(), run, "passing")
		must(t, errors.Join(keptErr, passingErr))
		return string(kept) + string(passing)
	}
	if before, after := held(store.Interrupted), held(store.Done); before != "ab" || after != "a" {
		t.Errorf("the inputs were %q and then %q", before, after)
	}
}

func TestACopyCountsOnlyThePuzzlesThatItHas(t *testing.T) {
	// Run 1 has a quota of six. Run 2 has two quotas of three.
	w := newWriter(t)
	for i, quotas := range [][]string{{"a"}, {"b", "c"}} {
		b, err := w.Begin(startRun(t, w, store.Run{}))
		must(t, err)
		for j, key := range quotas {
			count := 6 / len(quotas)
			shard := store.Shard{Puzzles: graded(storetest.Synthetic(6*i+3*j, count)...)}
			_, err := b.Take(store.Quota{Key: key, Count: count}, shard)
			must(t, err)
		}
		must(t, b.Commit())
	}
	for limit, want := range map[int]string{0: "a=6,b=3,c=3", 8: "a=6", 4: "a=4"} {
		path := filepath.Join(t.TempDir(), "copy.db")
		must(t, os.WriteFile(path, nil, 0o600))
		c, err := w.NewCopy(t.Context(), path, path)
		must(t, err)
		for _, p := range storetest.All(t, w.Store, store.Filter{Limit: limit}) {
			must(t, c.Add(&p))
		}
		must(t, c.Finish(t.Context()))
		if got := storetest.Query(t, path, "SELECT group_concat(quota || '=' || delivered) FROM run_quotas"); got != want {
			t.Errorf("with a limit of %d the quotas are %s, want %s", limit, got, want)
		}
	}
}

func TestReadStartsAgainWhenTheCorpusIsSwapped(t *testing.T) {
	path, next := storetest.Create(t, storetest.Synthetic(0, 1)), storetest.Create(t, storetest.Synthetic(0, 300))
	// With a log beside it, the old file cannot be read to the end.
	w, err := store.OpenWriter(t.Context(), path)
	must(t, err)
	var counts []int
	must(t, store.Read(t.Context(), path, func(s *store.Store) error {
		for range 2 {
			n, err := s.Count(t.Context(), store.Filter{})
			if err != nil {
				return err
			}
			counts = append(counts, n)
			if len(counts) == 1 && errors.Join(w.Close(), os.Rename(next, path)) != nil {
				t.Skip("this system cannot rename over an open file")
			}
		}
		return nil
	}))
	if !slices.Equal(counts, []int{1, 300, 300}) {
		t.Errorf("counted %v", counts)
	}
}

func TestBenchmarksAreSavedBesideAWriter(t *testing.T) {
	w := newWriter(t)
	good := store.Benchmark{
		Time: time.UnixMilli(9), Run: 2, Set: "hard", Mode: "unique", Solver: "vector", SolverVersion: "1",
		Puzzles: 5, Rate: 2, Low: 1, High: 3, Guesses: 0.5, Status: "ok", CPU: "cpu", Version: "v1",
	}
	failed := store.Benchmark{Time: time.UnixMilli(10), Rate: math.NaN()}
	must(t, store.SaveBenchmarks(t.Context(), w.Path(), []store.Benchmark{good, failed}))
	got, err := w.Benchmarks(t.Context())
	if err != nil || len(got) != 2 || got[0] != good || !math.IsNaN(got[1].Rate) {
		t.Errorf("got %+v, %v", got, err)
	}
	if err := store.SaveBenchmarks(t.Context(), w.Path()+"-missing", nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing corpus gave %v", err)
	}
}

func graded(rows ...schema.Row) (puzzles []teach.Graded) {
	for _, row := range rows {
		puzzles = append(puzzles, row.Graded)
	}
	return puzzles
}
