package store_test

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"testing"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

func kindOf(t *testing.T, name string) puzzle.Kind {
	kind, err := puzzle.ParseKind(name)
	must(t, err)
	return kind
}

// mixed returns a corpus of three runs with variants in the last two. The second
// run, of two commits, starts in one block and ends in the next.
func mixed(t *testing.T) string {
	variants := storetest.Variants(t, 2, "6x6", "killer", "16x16")
	path := storetest.Create(t, storetest.Synthetic(0, 50))
	storetest.Exec(t, path, "UPDATE puzzle_rows SET seq = 65500 WHERE seq = 50")
	w, err := store.OpenWriter(t.Context(), path)
	must(t, err)
	must(t, w.Rebuild(t.Context()))
	run := startRun(t, w, store.Run{})
	storetest.Commit(t, w, run, slices.Concat(storetest.Synthetic(50, 20), variants[:3]))
	storetest.Commit(t, w, run, storetest.Synthetic(60, 50))
	must(t, w.Close())
	storetest.Add(t, path, store.Run{}, slices.Concat(variants, storetest.Synthetic(200, 5)))
	return path
}

// wantTrueTotals holds what the tallies give against the rows.
func wantTrueTotals(t *testing.T, path string) {
	t.Helper()
	s := storetest.Open(t, path)
	killer := kindOf(t, "killer")
	for _, f := range []store.Filter{
		{},
		store.Everything(),
		{Runs: []int64{2}},
		{Runs: []int64{1, 3}, Order: order.Order{AnyKind: true, Bands: []rating.Band{rating.Easy, rating.Hard}}},
		{Order: order.Order{Kinds: []puzzle.Kind{killer}}},
		{Order: order.Order{Kinds: []puzzle.Kind{killer, {}}}},
	} {
		byRows := store.Everything()
		byRows.Match = func(_ context.Context, p *schema.Row) (bool, error) {
			return f.TakesKind(p.Puzzle.Kind()) && (f.Runs == nil || slices.Contains(f.Runs, p.Run)) &&
				(f.Bands == nil || slices.Contains(f.Bands, p.Band())), nil
		}
		want, err := s.Summarize(t.Context(), byRows)
		must(t, err)
		got, err := s.Summarize(t.Context(), f)
		must(t, err)
		n, err := s.Count(t.Context(), f)
		must(t, err)
		if !reflect.DeepEqual(got, want) || n != want.Puzzles || len(storetest.All(t, s, f)) != n {
			t.Errorf("%v of runs %v: counted %d, and\ngot  %+v\nwant %+v", f.String(), f.Runs, n, got, want)
		}
		if f.AnyKind && f.Runs == nil {
			if census, err := s.Census(t.Context()); err != nil || !reflect.DeepEqual(census, want.Kinds) {
				t.Errorf("the census is %v (%v), want %v", census, err, want.Kinds)
			}
		}
	}
	if rows := storetest.Query(t, path, "SELECT count(*) FROM puzzle_rows"); rows != storetest.Query(t, path,
		"SELECT ?", len(storetest.All(t, s, store.Everything()))) {
		t.Errorf("a scan missed some of the %s rows", rows)
	}
}

func TestTotalsStayTrueWhateverSQLDoes(t *testing.T) {
	const untallied = "SELECT (SELECT count(*) FROM puzzle_rows) - (SELECT total(puzzles) FROM tallies)"
	for _, change := range []string{
		"SELECT 1",
		"DELETE FROM puzzle_rows WHERE seq = 7",
		"DELETE FROM puzzle_rows WHERE seq = (SELECT max(seq) FROM puzzle_rows)",
		"DELETE FROM puzzle_rows WHERE band = 'hard' OR kind = '6x6'",
		"DELETE FROM puzzle_rows",
		"UPDATE puzzle_rows SET effort = effort + 500, run = 1 WHERE seq > 65560 AND kind IS NULL",
		"UPDATE puzzle_rows SET seq = 65540000 WHERE seq = 3",
		"UPDATE puzzle_rows SET seq = -seq WHERE seq < 9",
		`CREATE TEMP TABLE t AS SELECT * FROM puzzle_rows LIMIT 3; UPDATE t SET seq = NULL, id = randomblob(16);
		 INSERT INTO puzzle_rows SELECT * FROM t`,
		"UPDATE tallies SET layout = 0, traits = x''",
		"VACUUM",
	} {
		t.Run(change, func(t *testing.T) {
			t.Parallel()
			path := mixed(t)
			if got := storetest.Query(t, path, untallied); got != "0" {
				t.Fatalf("%s rows have no tally", got)
			}
			storetest.Exec(t, path, change)
			wantTrueTotals(t, path)
			storetest.Add(t, path, store.Run{}, storetest.Synthetic(300, 7))
			wantTrueTotals(t, path)
			if got := storetest.Query(t, path, untallied); got != "0" {
				t.Errorf("a writer left %s rows with no tally", got)
			}
		})
	}
}

func TestARowDeletedDuringARunIsNotCounted(t *testing.T) {
	path := mixed(t)
	w, err := store.OpenWriter(t.Context(), path)
	must(t, err)
	defer w.Close()
	storetest.Exec(t, path, "DELETE FROM puzzle_rows WHERE seq = 65550")
	storetest.Commit(t, w, startRun(t, w, store.Run{}), storetest.Synthetic(300, 7))
	wantTrueTotals(t, path)
}

func TestCountingReadsNoRows(t *testing.T) {
	path := mixed(t)
	storetest.Exec(t, path, "DROP TRIGGER untally_updated; UPDATE puzzle_rows SET puzzle = 'x' WHERE run < 3")
	s := storetest.Open(t, path)
	if sum, err := s.Summarize(t.Context(), store.Everything()); err != nil || sum.Puzzles != 121 {
		t.Errorf("got %+v, %v; want 121 puzzles", sum, err)
	}
	storetest.Exec(t, path, "UPDATE tallies SET traits = substr(traits, 3)")
	if _, err := s.Summarize(t.Context(), store.Filter{}); !errors.Is(err, sqlitefile.ErrDamaged) {
		t.Errorf("damaged totals gave %v", err)
	}
}

func TestABlocksDigestChangesOnlyWithItsRows(t *testing.T) {
	path := mixed(t)
	blocks := func(change string, added []schema.Row) []store.Block {
		storetest.Exec(t, path, change)
		storetest.Add(t, path, store.Run{}, added)
		found, err := storetest.Open(t, path).Blocks(t.Context(), store.Filter{})
		if err != nil || len(found) != 2 {
			t.Fatalf("got %v, %v; want two blocks", found, err)
		}
		return found
	}
	before := blocks("SELECT 1", nil)
	same := blocks("DELETE FROM tallies; DELETE FROM puzzle_rows WHERE kind = 'killer'", nil)
	if !slices.Equal(same, before) {
		t.Errorf("the same rows gave %v, and then %v", before, same)
	}
	grown := blocks("SELECT 1", storetest.Synthetic(300, 1))
	if grown[0] != before[0] || grown[1].Digest == before[1].Digest || grown[1].Puzzles != before[1].Puzzles+1 {
		t.Errorf("one more row took %v to %v", before, grown)
	}
	for _, change := range []string{
		`UPDATE puzzle_rows SET extra = '{"a":"b"}' WHERE seq = 1`, "UPDATE runs SET source = 'a' WHERE id = 1",
	} {
		changed := blocks(change, nil)
		if changed[0].Digest == grown[0].Digest || changed[1] != grown[1] {
			t.Errorf("%s took %v to %v", change, grown, changed)
		}
		grown = changed
	}
}

func TestVariantsComeBackAsTheyWent(t *testing.T) {
	variants := storetest.Variants(t, 1)
	path := storetest.Create(t, slices.Concat(storetest.Synthetic(0, 2), variants))
	s := storetest.Open(t, path)
	for i, got := range storetest.All(t, s, store.Everything())[2:] {
		want := &variants[i]
		if got.Puzzle.String() != want.Puzzle.String() || got.Solution != want.Solution || got.Tags != want.Tags ||
			got.RaterVersion != 0 {
			t.Errorf("got %+v, want %+v", got, want)
		}
		onShelf := walk(t, s, store.BandShelf(want.Band()).Of(want.Puzzle.Kind()), 0)
		if len(onShelf) != 1 || onShelf[0].ID != want.ID {
			t.Errorf("the shelf of %v has %d puzzles", want.Puzzle.Kind(), len(onShelf))
		}
	}
	for query, want := range map[string]int{
		"FROM puzzles":     2,
		"FROM all_puzzles": 2 + len(variants),
		"FROM (SELECT DISTINCT seq FROM technique_counts UNION SELECT seq FROM simple_technique_counts)":  2,
		"FROM all_puzzles WHERE kind <> 'classic' AND coalesce(er, ep, ed, effort) IS NULL AND band > ''": len(variants),
	} {
		if got := storetest.Query(t, path, "SELECT count(*) = ? "+query, want); got != "1" {
			t.Errorf("%s does not have %d rows", query, want)
		}
	}
	rated := store.Filter{Order: order.Order{AnyKind: true, MinEffort: 1}}
	if classic, n := len(storetest.All(t, s, store.Filter{})), len(storetest.All(t, s, rated)); classic != 2 || n != 2 {
		t.Errorf("got %d classic puzzles and %d with an effort, want 2", classic, n)
	}
}

func TestLimitSpreadsOverTheKinds(t *testing.T) {
	rows := slices.Concat(storetest.Synthetic(0, 20), storetest.Variants(t, 6, "4x4"), storetest.Variants(t, 2, "6x6"))
	s := storetest.Open(t, storetest.Create(t, rows))
	for limit, want := range map[int][3]int{1: {1, 0, 0}, 5: {2, 2, 1}, 11: {5, 4, 2}, 20: {12, 6, 2}, 99: {20, 6, 2}} {
		f, sides, bands := store.Everything(), map[int]int{}, map[rating.Band]bool{}
		f.Limit = limit
		for _, p := range storetest.All(t, s, f) {
			sides[p.Puzzle.Rules.Side()]++
			bands[p.Band()] = true
		}
		if got := [3]int{sides[9], sides[4], sides[6]}; got != want || len(bands) < min(want[0], 5) {
			t.Errorf("a limit of %d took %v in %d bands, want %v", limit, got, len(bands), want)
		}
	}
}

func TestKin(t *testing.T) {
	s, puzzles := twoRuns(t)
	want := map[grid.ID]int{}
	for r, err := range s.Kin(t.Context()) {
		must(t, err)
		p := &puzzles[r.Seq-1]
		if r.ID != p.ID || r.Family != p.FamilyID() || r.Solution != p.Solution.Classic().String() {
			t.Fatalf("got %+v for %+v", r, p)
		}
		if r.Family != r.ID {
			want[r.Family]++
		}
	}
	if got, err := s.FamilySizes(t.Context()); err != nil || len(want) != 6 || !maps.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
