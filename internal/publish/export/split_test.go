package export

import (
	"encoding/binary"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"example.com/ninefold/internal/storage/store/storetest"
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
		if got, err := ParseSplit(text); got.amounts != want || (err == nil) == (want == [partCount]int{}) {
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

func TestAFamilyStaysOnOneSide(t *testing.T) {
	// Twenty ancestors, each with six descendants.
	puzzles := storetest.Synthetic(0, 140)
	for i := 20; i < len(puzzles); i++ {
		puzzles[i].Family = puzzles[i%20].ID
	}
	s := imported(t, puzzles)
	for text, want := range map[string][partCount]int{
		"50,25,25":   {},
		"50,10,10":   {50, 10, 10},
		"rest,10,14": {140 - 14 - 14, 10, 14},
	} {
		o := Options{Split: split(t, "50,25,25")}
		if want[train] != 0 {
			o.Split, _ = ParseSizes(text)
		}
		path, sides, total := write(t, s, "a.csv", o), map[string]part{}, 0
		for _, p := range o.Split.parts() {
			rows := readCSV(t, cutName(path).with("."+p.String()))
			for _, row := range rows {
				if side, seen := sides[row["family"]]; seen && side != p {
					t.Errorf("%s: family %s is in %s and %s", text, row["family"], side, p)
				}
				sides[row["family"]] = p
			}
			total += len(rows)
			if o.Split.exact && len(rows) != want[p] || len(rows) == 0 {
				t.Errorf("%s: %s has %d puzzles", text, p, len(rows))
			}
		}
		if !o.Split.exact && (total != 140 || len(sides) != 20) {
			t.Errorf("%s: got %d puzzles of %d families", text, total, len(sides))
		}
	}
	tooMany, _ := ParseSizes("130,10")
	_, err := Write(t.Context(), s, filepath.Join(t.TempDir(), "a.csv"), Options{Split: tooMany})
	if !errors.Is(err, ErrShort) {
		t.Errorf("sizes that would cut a family in two gave %v", err)
	}
}

func FuzzParseSplit(f *testing.F) {
	for _, seed := range []string{"90,5,5", "99.99,0.01", "rest,500", "1e2,0,-0", "NaN,1"} {
		f.Add(seed, uint32(0))
	}
	f.Fuzz(func(t *testing.T, text string, start uint32) {
		if sizes, err := ParseSizes(text); err == nil && sizes.amounts[test] < 1 {
			t.Errorf("the sizes %q leave test empty", text)
		}
		split, err := ParseSplit(text)
		if err != nil {
			return
		}
		var family grid.ID
		binary.BigEndian.PutUint32(family[:], start)
		if p := split.partOf(family); split.amounts[p] == 0 || !slices.Contains(split.parts(), p) {
			t.Errorf("%q puts %v in %v, which has no share", text, family, p)
		}
	})
}
