package export

import (
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

func split(t testing.TB, text string) Split {
	t.Helper()
	s, err := ParseSplit(text)
	must(t, err)
	return s
}

func TestParseSplit(t *testing.T) {
	for text, want := range map[string][partCount]int{
		"90,5,5": {9000, 500, 500}, "99.8, 0.1, 0.1": {9980, 10, 10}, "80,0,20": {8000, 0, 2000},
		"33.34,33.33,33.33": {3334, 3333, 3333}, "80,20": {8000, 0, 2000},
		"": {}, "100": {}, "0,0,0": {}, "0.9,0.05,0.05": {}, "110,-5,-5": {}, "NaN,5,5": {}, "90,5,5,0": {},
		"89.999,5.001,5": {}, "900,100": {},
	} {
		if got, err := ParseSplit(text); got.shares != want || (err == nil) == (want == [partCount]int{}) {
			t.Errorf("ParseSplit(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "5", "5,rest", "5,0", "-1,5", "1.5,2", "1,2,3,4", "99999999999,1"} {
		if got, err := ParseSizes(text); err == nil {
			t.Errorf("ParseSizes(%q) = %v", text, got)
		}
	}
}

// These values may never change.
func TestTheSplitOfAnID(t *testing.T) {
	for id, want := range map[grid.ID]part{
		{}:                                   train,
		{0xe6, 0x66, 0x66, 0x66, 0xff, 0xff}: train, // just under 90%
		{0xe6, 0x66, 0x66, 0x67}:             validation,
		{0xf3, 0x33, 0x33, 0x33}:             validation, // just under 95%
		{0xf3, 0x33, 0x33, 0x34}:             test,
		{0xff, 0xff, 0xff, 0xff}:             test,
	} {
		if got := split(t, "90,5,5").partOf(id); got != want {
			t.Errorf("%v goes to %s, want %s", id, got, want)
		}
	}
}

// sidesOf exports with a split, and returns the rows by id, each with its "split".
func sidesOf(t *testing.T, s *store.Store, o Options) (rows map[string]map[string]string, counts [partCount]int) {
	t.Helper()
	path := write(t, s, "a.csv", o)
	rows = map[string]map[string]string{}
	for _, p := range partsOf(max(o.Split.ways, o.Sizes.ways)) {
		for _, row := range readCSV(t, cutName(path).with("."+p.String())) {
			row["split"], rows[row["id"]] = p.String(), row
			counts[p]++
		}
	}
	return rows, counts
}

func sizes(t *testing.T, text string) Sizes {
	t.Helper()
	s, err := ParseSizes(text)
	must(t, err)
	return s
}

func TestASideDependsOnNothingElseInTheExport(t *testing.T) {
	tonight, later := imported(t, storetest.Synthetic(0, 500)), imported(t, storetest.Synthetic(0, 1500))
	sides, _ := sidesOf(t, later, Options{Split: split(t, "80,10,10")})
	for _, c := range []struct {
		corpus *store.Store
		filter store.Filter
	}{{corpus: tonight}, {corpus: later}, {corpus: later, filter: limit(0, rating.Hard)}} {
		rows, counts := sidesOf(t, c.corpus, Options{Sizes: sizes(t, "100,10,15"), Filter: c.filter})
		if counts != [partCount]int{100, 10, 15} {
			t.Errorf("the parts have %v puzzles", counts)
		}
		for id, row := range rows {
			if row["split"] != sides[id]["split"] {
				t.Fatalf("%s is in %s, and its side is %s", id, row["split"], sides[id]["split"])
			}
		}
	}
	_, has := sidesOf(t, tonight, Options{Split: split(t, "90,10")})
	_, err := Write(t.Context(), tonight, filepath.Join(t.TempDir(), "a.csv"), Options{Sizes: sizes(t, "rest,100")})
	want := fmt.Sprintf("test lacks %d puzzles, with %d on its side; that takes about %[1]d0 more",
		100-has[test], has[test])
	if !errors.Is(err, ErrShort) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestKinStayOnOneSide(t *testing.T) {
	// Twenty ancestors, each with three descendants, and three strangers with its solution.
	puzzles := storetest.Synthetic(0, 140)
	for i := 20; i < len(puzzles); i++ {
		if i < 80 {
			puzzles[i].Family = puzzles[i%20].ID
		} else {
			puzzles[i].Solution, puzzles[i].Puzzle = puzzles[i%20].Solution, puzzles[i%20].Puzzle
		}
	}
	s, halves := imported(t, puzzles), split(t, "50,50")
	all, _ := sidesOf(t, s, Options{Split: halves})
	var strangers store.Filter
	strangers.First = 81
	some, _ := sidesOf(t, s, Options{Split: halves, Filter: strangers})
	for i, p := range puzzles {
		want := halves.partOf(puzzles[i%20].ID).String()
		if halves.partOf(p.FamilyID()).String() != want {
			want = ""
		}
		if got := all[p.ID.String()]["split"]; got != want || i >= 80 && some[p.ID.String()]["split"] != want {
			t.Errorf("puzzle %d is in %q, want %q", i, got, want)
		}
	}
	if len(all) > 125 {
		t.Errorf("only %d puzzles were astray, which tests little", 140-len(all))
	}
}

func FuzzParseSplit(f *testing.F) {
	for _, seed := range []string{"90,5,5", "99.99,0.01", "rest,500", "1e2,0,-0", "NaN,1"} {
		f.Add(seed, uint32(0))
	}
	f.Fuzz(func(t *testing.T, text string, start uint32) {
		if sizes, err := ParseSizes(text); err == nil && sizes.counts[test] < 1 {
			t.Errorf("the sizes %q leave test empty", text)
		}
		split, err := ParseSplit(text)
		if err != nil {
			return
		}
		var family grid.ID
		binary.BigEndian.PutUint32(family[:], start)
		if p := split.partOf(family); split.shares[p] == 0 || !slices.Contains(split.parts(), p) {
			t.Errorf("%q puts %v in %v, which has no share", text, family, p)
		}
	})
}
