package store_test

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

var must = storetest.Must

func seqs(puzzles []schema.Row) (all []int64) {
	for _, p := range puzzles {
		all = append(all, p.Seq)
	}
	return all
}

// twoRuns returns a corpus of several pages, and its rows as they should read.
func twoRuns(t *testing.T) (*store.Store, []schema.Row) {
	puzzles := storetest.Synthetic(0, 2500)
	for i := range puzzles {
		p := &puzzles[i]
		p.Family = grid.ID{byte(i % 7)} // Every seventh has none.
		if i >= 2000 {
			p.Source, p.Extra = "a file", `{"number":"`+strconv.Itoa(i)+`"}`
		}
		p.Symmetry, p.Seq, p.Run, p.RaterVersion = grid.Symmetry(i%6), int64(i+1), int64(1+i/2000), rating.Version
	}
	path := storetest.Create(t, puzzles[:2000])
	storetest.Add(t, path, store.Run{Kind: store.Imported, Source: "a file"}, puzzles[1900:])
	return storetest.Open(t, path), puzzles
}

func TestFilters(t *testing.T) {
	s, puzzles := twoRuns(t)
	isEven := func(_ context.Context, p *schema.Row) (bool, error) { return p.Seq%2 == 0, nil }
	for name, test := range map[string]struct {
		filter store.Filter
		want   func(p schema.Row) bool
	}{
		"none": {want: func(schema.Row) bool { return true }},
		"bands": {
			filter: store.Filter{Order: order.Order{Bands: []rating.Band{rating.Easy, rating.Hard}}},
			want:   func(p schema.Row) bool { return p.Rating.ER == 10 || p.Rating.ER == 32 },
		},
		"rating": {
			filter: store.Filter{Order: order.Order{MinER: 23, MaxER: 45}},
			want:   func(p schema.Row) bool { return p.Rating.ER >= 23 && p.Rating.ER <= 45 },
		},
		"effort": {
			filter: store.Filter{Order: order.Order{MinEffort: 300, MaxEffort: 349}},
			want:   func(p schema.Row) bool { return p.Rating.Effort/50 == 6 },
		},
		"clues": {
			filter: store.Filter{Order: order.Order{MinClues: 25, MaxClues: 26}},
			want:   func(p schema.Row) bool { return p.Puzzle.Clues() == 25 || p.Puzzle.Clues() == 26 },
		},
		"used, not only hardest": {
			filter: store.Filter{Order: order.Order{Techniques: []rating.Technique{rating.XWing}}},
			want:   func(p schema.Row) bool { return p.Rating.ER >= 32 },
		},
		"two techniques": {
			filter: store.Filter{Order: order.Order{Techniques: []rating.Technique{rating.XWing, rating.Jellyfish}}},
			want:   func(p schema.Row) bool { return p.Rating.ER == 52 },
		},
		"simple path": {
			filter: store.Filter{Order: order.Order{SimpleTechniques: []catalog.Technique{catalog.Skyscraper}}},
			want:   func(p schema.Row) bool { return p.Rating.ER == 32 },
		},
		"hardest": {
			filter: store.Filter{Order: order.Order{MinHardest: catalog.XWing, MaxHardest: catalog.Skyscraper}},
			want:   func(p schema.Row) bool { return p.Rating.ER == 32 },
		},
		"row numbers": {
			filter: store.Filter{First: 1000, Last: 2100},
			want:   func(p schema.Row) bool { return p.Seq >= 1000 && p.Seq <= 2100 },
		},
		"symmetry and run": {
			filter: store.Filter{Order: order.Order{Symmetries: []grid.Symmetry{grid.Flip}}, Runs: []int64{2}},
			want:   func(p schema.Row) bool { return p.Symmetry == grid.Flip && p.Seq > 2000 },
		},
		"match": {
			filter: store.Filter{Match: isEven},
			want:   func(p schema.Row) bool { return p.Seq%2 == 0 },
		},
		"match and limit": {
			filter: store.Filter{Match: isEven, Limit: 600},
			want:   func(p schema.Row) bool { return p.Seq%2 == 0 && p.Seq <= 1200 },
		},
		"per family": {
			filter: store.Filter{Order: order.Order{PerFamily: 2}},
			want:   func(p schema.Row) bool { return p.Seq <= 14 || p.Family == grid.ID{} },
		},
		"match, per family and limit": {
			filter: store.Filter{Match: isEven, Order: order.Order{PerFamily: 1}, Limit: 5},
			want:   func(p schema.Row) bool { return p.Seq%2 == 0 && p.Seq <= 10 },
		},
		"limit": {
			filter: store.Filter{Limit: 1502},
			want:   func(p schema.Row) bool { return p.Seq <= 1502 },
		},
		"limit past a scarce band": {
			filter: store.Filter{Order: order.Order{MinER: 52}, Limit: 8},
			want:   func(p schema.Row) bool { return p.Rating.ER == 52 || p.Rating.ER == 70 && p.Seq <= 25 },
		},
		"limit past all": {
			filter: store.Filter{Limit: 1 << 30},
			want:   func(schema.Row) bool { return true },
		},
	} {
		t.Run(name, func(t *testing.T) {
			want := slices.DeleteFunc(slices.Clone(puzzles), func(p schema.Row) bool { return !test.want(p) })
			if got := storetest.All(t, s, test.filter); len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("got %d rows, want %d others", len(got), len(want))
			}
			if n, err := s.Count(t.Context(), test.filter); n != len(want) || err != nil {
				t.Errorf("Count = %d, %v; want %d", n, err, len(want))
			}
		})
	}
}

func TestTechniqueFilterMatchesWholeNames(t *testing.T) {
	puzzles := storetest.Synthetic(0, 1)
	puzzles[0].Rating.Counts[rating.DirectPointing] = 1
	s := storetest.Open(t, storetest.Create(t, puzzles))
	pointing := order.Order{Techniques: []rating.Technique{rating.Pointing}}
	if got := storetest.All(t, s, store.Filter{Order: pointing}); len(got) != 0 {
		t.Error("pointing matched direct-pointing")
	}
}

func walk(t *testing.T, s *store.Store, shelf store.Shelf, start uint64) (puzzles []schema.Row) {
	t.Helper()
	for p, err := range s.Walk(t.Context(), shelf, start) {
		must(t, err)
		puzzles = append(puzzles, p)
	}
	return puzzles
}

func TestWalkGoesRoundOnce(t *testing.T) {
	s, _ := twoRuns(t)
	for shelf, wanted := range map[store.Shelf]order.Order{
		store.SimpleShelf(catalog.Skyscraper):   {SimpleTechniques: []catalog.Technique{catalog.Skyscraper}},
		store.BandShelf(rating.Hard):            {Bands: []rating.Band{rating.Hard}},
		store.TechniqueShelf(rating.Jellyfish):  {Techniques: []rating.Technique{rating.Jellyfish}},
		store.TechniqueShelf(rating.HiddenQuad): {Techniques: []rating.Technique{rating.HiddenQuad}},
	} {
		all := seqs(storetest.All(t, s, store.Filter{Order: wanted}))
		if size, err := s.ShelfSize(t.Context(), shelf); size != len(all) || err != nil {
			t.Errorf("%s: size %d, %v; want %d", shelf, size, err, len(all))
		}
		for _, start := range []uint64{0, 255, 256, 499, 1<<64 - 1} {
			at := start % uint64(max(1, len(all)))
			if got := seqs(walk(t, s, shelf, start)); !slices.Equal(got, slices.Concat(all[at:], all[:at])) {
				t.Errorf("%s from %d: got rows %v", shelf, start, got)
			}
		}
	}
}

func TestHas(t *testing.T) {
	s, puzzles := twoRuns(t)
	for id, want := range map[grid.ID]bool{puzzles[77].ID: true, {}: false} {
		if got, err := s.Has(t.Context(), id); got != want || err != nil {
			t.Errorf("Has(%v) = %t, %v", id, got, err)
		}
	}
}

func TestSample(t *testing.T) {
	s, _ := twoRuns(t)
	sample := func(n int, seed uint64) []int64 {
		puzzles, err := s.Sample(t.Context(), store.Filter{Runs: []int64{1}}, n, seed)
		must(t, err)
		return seqs(puzzles)
	}
	some := sample(1500, 1)
	if len(slices.Compact(slices.Clone(some))) != 1500 || slices.Max(some) > 2000 {
		t.Errorf("got %d rows up to %d, want 1500 of the first run", len(some), slices.Max(some))
	}
	if !slices.Equal(some, sample(1500, 1)) || slices.Equal(some, sample(1500, 2)) {
		t.Error("the seed does not fix the sample")
	}
	if n := len(sample(9999, 1)); n != 2000 {
		t.Errorf("got %d rows, want all 2000", n)
	}
}

func TestSummarize(t *testing.T) {
	s, _ := twoRuns(t)
	sum, err := s.Summarize(t.Context(), store.Filter{})
	must(t, err)
	got := []int{
		sum.Puzzles, sum.Bands[rating.Expert], sum.Ratings[52], sum.Hardest[rating.XWing], sum.Used[rating.XWing],
		sum.Runs[2][rating.Easy], sum.SimpleHardest[catalog.HiddenSingle], sum.SimpleUsed[catalog.HiddenSingle],
	}
	if want := []int{2500, 500, 3, 500, 1500, 100, 2000, 2500}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if points := slices.Collect(maps.Values(sum.CluesByER)); len(points) < 50 {
		t.Errorf("clues against rating has only %d points", len(points))
	}
}

func TestViewsShowWhatTheExportsDo(t *testing.T) {
	puzzles := storetest.Synthetic(1, 2)
	puzzles[1].Family = puzzles[0].ID
	path := storetest.Create(t, puzzles)
	for _, p := range storetest.All(t, storetest.Open(t, path), store.Filter{}) {
		for _, column := range schema.Exported() {
			if column.Name == "source" || column.Name == "techniques" {
				continue // They are in runs and in technique_counts.
			}
			want := column.Format(column.Value(&p))
			if column.Kind == schema.Bool {
				want = strconv.FormatInt(column.Value(&p).Int, 10)
			}
			got := storetest.Query(t, path, "SELECT CAST("+column.Name+" AS TEXT) FROM puzzles WHERE seq = ?", p.Seq)
			if got != want {
				t.Errorf("%s is %s in the view, and %s in the exports", column.Name, got, want)
			}
		}
	}
	for view, want := range map[string]string{
		"technique_counts":        "hidden-single=51,naked-single=1,x-wing=1",
		"simple_technique_counts": "hidden-single=50,skyscraper=1",
	} {
		query := "SELECT group_concat(technique || '=' || count) FROM " + view + " WHERE id = ?"
		if got := storetest.Query(t, path, query, puzzles[1].ID.String()); got != want {
			t.Errorf("%s has %s, want %s", view, got, want)
		}
	}
}

func TestEveryStoredColumnIsListed(t *testing.T) {
	want := []string{"seq"}
	for _, column := range schema.Columns {
		if column.Stored != "" {
			want = append(want, column.Stored)
		}
	}
	slices.Sort(want)
	const query = "SELECT group_concat(name ORDER BY name) FROM pragma_table_info('puzzle_rows')"
	if got := storetest.Query(t, storetest.Create(t, nil), query); got != strings.Join(want, ",") {
		t.Errorf("the migrations make %s, and schema.Columns lists %v", got, want)
	}
}

// The limit is dealt to the bands one puzzle at a time, whatever their order in the corpus.
func TestLimitSpreadsOverTheBands(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	puzzles := slices.DeleteFunc(storetest.Synthetic(0, 150), func(p schema.Row) bool {
		return random.IntN(5) < int(p.Rating.Band())
	})
	random.Shuffle(len(puzzles), func(i, j int) { puzzles[i], puzzles[j] = puzzles[j], puzzles[i] })
	s := storetest.Open(t, storetest.Create(t, puzzles))

	dealt, round, counts := storetest.All(t, s, store.Filter{}), map[int64]int{}, map[rating.Band]int{}
	for _, p := range dealt {
		counts[p.Rating.Band()]++
		round[p.Seq] = counts[p.Rating.Band()]
	}
	slices.SortFunc(dealt, func(a, b schema.Row) int {
		return cmp.Or(round[a.Seq]-round[b.Seq], cmp.Compare(a.Rating.Band(), b.Rating.Band()))
	})
	all := func(context.Context, *schema.Row) (bool, error) { return true, nil }
	for limit := 1; limit <= len(dealt); limit++ {
		want := slices.Sorted(slices.Values(seqs(dealt[:limit])))
		for _, filter := range []store.Filter{{Limit: limit}, {Limit: limit, Match: all}} {
			if got, err := s.Seqs(t.Context(), filter); err != nil || !slices.Equal(got, want) {
				t.Fatalf("limit %d: got %v, %v; want %v", limit, got, err, want)
			}
		}
	}
}

func TestUntaggedRowsAreFilteredByTheirSimplePath(t *testing.T) {
	puzzles := storetest.Real(t, 3)
	technique := puzzles[len(puzzles)-1].Tags.Hardest
	filter := store.Filter{Order: order.Order{SimpleTechniques: []catalog.Technique{technique}}}
	path := storetest.Create(t, puzzles)
	want := seqs(storetest.All(t, storetest.Open(t, path), filter))
	storetest.Exec(t, path, storetest.Untag)
	got := seqs(storetest.All(t, storetest.Open(t, path), filter))
	if !slices.Equal(got, want) || len(want) == 0 || len(want) == len(puzzles) {
		t.Errorf("%v: got rows %v, want %v", technique, got, want)
	}
}

func TestPuzzlesAtKeepsTheOrderGiven(t *testing.T) {
	s, puzzles := twoRuns(t)
	slices.Reverse(puzzles)
	var got []schema.Row
	for p, err := range s.PuzzlesAt(t.Context(), seqs(puzzles)) {
		must(t, err)
		got = append(got, p)
	}
	if !slices.Equal(got, puzzles) {
		t.Errorf("got %d rows, want %d others", len(got), len(puzzles))
	}
}

func TestFamilies(t *testing.T) {
	s, puzzles := twoRuns(t)
	families, err := s.Families(t.Context())
	if err != nil || families[puzzles[3].ID] != (grid.ID{3}) {
		t.Fatalf("got %v, %v", families, err)
	}
	for _, p := range puzzles {
		if got := families[p.ID]; got != p.Family {
			t.Errorf("the family of %v is %v, want %v", p.ID, got, p.Family)
		}
	}
}

func TestBadRowDoesNotEndTheScan(t *testing.T) {
	path := storetest.Create(t, storetest.Synthetic(0, 3))
	storetest.Exec(t, path, "UPDATE puzzle_rows SET puzzle = 'x' WHERE seq = 2")
	var bad, good []int64
	for p, err := range storetest.Open(t, path).Puzzles(t.Context(), store.Filter{}) {
		if row, ok := errors.AsType[*store.RowError](err); ok {
			bad = append(bad, row.Seq)
		} else {
			good = append(good, p.Seq)
		}
	}
	if !slices.Equal(bad, []int64{2}) || !slices.Equal(good, []int64{1, 3}) {
		t.Errorf("bad rows %v and good rows %v", bad, good)
	}
}
