package store_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

var must = storetest.Must

func seqs(puzzles []schema.Puzzle) (all []int64) {
	for _, p := range puzzles {
		all = append(all, p.Seq)
	}
	return all
}

// twoRuns returns a corpus of several pages, and its rows as they should read.
func twoRuns(t *testing.T) (*store.Store, []schema.Puzzle) {
	puzzles := storetest.Synthetic(0, 2500)
	for i := range puzzles {
		p := &puzzles[i]
		p.Symmetry, p.Seq, p.Run, p.RaterVersion = grid.Symmetry(i%6), int64(i+1), int64(1+i/2000), rating.Version
	}
	path := storetest.Create(t, puzzles[:2000])
	storetest.Add(t, path, store.Run{Kind: store.Imported, Source: "a file"}, puzzles[1900:])
	return storetest.Open(t, path), puzzles
}

func TestFilters(t *testing.T) {
	s, puzzles := twoRuns(t)
	for name, test := range map[string]struct {
		filter store.Filter
		want   func(p schema.Puzzle) bool
	}{
		"none": {store.Filter{}, func(schema.Puzzle) bool { return true }},
		"bands": {store.Filter{Bands: []rating.Band{rating.Easy, rating.Hard}},
			func(p schema.Puzzle) bool { return p.Rating.ER == 10 || p.Rating.ER == 32 }},
		"rating": {store.Filter{MinER: 23, MaxER: 45}, func(p schema.Puzzle) bool { return p.Rating.ER >= 23 && p.Rating.ER <= 45 }},
		"clues":  {store.Filter{MinClues: 25, MaxClues: 26}, func(p schema.Puzzle) bool { return p.Puzzle.Clues() == 25 || p.Puzzle.Clues() == 26 }},
		"used, not only hardest": {store.Filter{Techniques: []rating.Technique{rating.XWing}},
			func(p schema.Puzzle) bool { return p.Rating.ER >= 32 }},
		"two techniques": {store.Filter{Techniques: []rating.Technique{rating.XWing, rating.Jellyfish}},
			func(p schema.Puzzle) bool { return p.Rating.ER == 52 }},
		"symmetry and run": {store.Filter{Symmetries: []grid.Symmetry{grid.Flip}, Runs: []int64{2}},
			func(p schema.Puzzle) bool { return p.Symmetry == grid.Flip && p.Seq > 2000 }},
		"limit": {store.Filter{Limit: 1502}, func(p schema.Puzzle) bool { return p.Seq <= 1502 }},
		"limit past a scarce band": {store.Filter{MinER: 52, Limit: 8},
			func(p schema.Puzzle) bool { return p.Rating.ER == 52 || p.Rating.ER == 70 && p.Seq <= 25 }},
		"limit past all": {store.Filter{Limit: 1 << 30}, func(schema.Puzzle) bool { return true }},
	} {
		t.Run(name, func(t *testing.T) {
			want := slices.DeleteFunc(slices.Clone(puzzles), func(p schema.Puzzle) bool { return !test.want(p) })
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
	if got := storetest.All(t, s, store.Filter{Techniques: []rating.Technique{rating.Pointing}}); len(got) != 0 {
		t.Error("pointing matched direct-pointing")
	}
}

func walk(t *testing.T, s *store.Store, shelf store.Shelf, start uint64) (puzzles []schema.Puzzle) {
	t.Helper()
	for p, err := range s.Walk(t.Context(), shelf, start) {
		must(t, err)
		puzzles = append(puzzles, p)
	}
	return puzzles
}

func TestWalkGoesRoundOnce(t *testing.T) {
	s, _ := twoRuns(t)
	for shelf, filter := range map[store.Shelf]store.Filter{
		store.BandShelf(rating.Hard):            {Bands: []rating.Band{rating.Hard}},
		store.TechniqueShelf(rating.Jellyfish):  {Techniques: []rating.Technique{rating.Jellyfish}},
		store.TechniqueShelf(rating.HiddenQuad): {Techniques: []rating.Technique{rating.HiddenQuad}},
	} {
		all := seqs(storetest.All(t, s, filter))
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
	got := []int{sum.Puzzles, sum.Bands[rating.Expert], sum.Ratings[52], sum.Hardest[rating.XWing], sum.Used[rating.XWing], sum.Runs[2][rating.Easy]}
	if want := []int{2500, 500, 3, 500, 1500, 100}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if points := slices.Collect(maps.Values(sum.CluesByER)); len(points) < 50 {
		t.Errorf("clues against rating has only %d points", len(points))
	}
}

func TestViews(t *testing.T) {
	puzzles := storetest.Synthetic(2, 1)
	path, p := storetest.Create(t, puzzles), puzzles[0]
	got := storetest.Query(t, path, "SELECT concat_ws(' ', id, puzzle, solution, symmetry, er, ep, ed, er_exact, band, technique) FROM puzzles")
	if want := strings.Join([]string{p.ID.String(), p.Puzzle.String(), p.Solution.String(), "none 3.2 1.2 1.2 1 hard x-wing"}, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	got = storetest.Query(t, path, "SELECT group_concat(technique || '=' || count) FROM technique_counts WHERE id = ?", p.ID.String())
	if want := "hidden-single=51,naked-single=1,x-wing=1"; got != want {
		t.Errorf("got %s, want %s", got, want)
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
