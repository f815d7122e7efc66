package export

import (
	"testing"

	"example.com/ninefold/solver/grid"
)

func TestParseSplit(t *testing.T) {
	for text, want := range map[string]Split{
		"90,5,5": {9000, 500, 500}, "99.8, 0.1, 0.1": {9980, 10, 10}, "80,0,20": {8000, 0, 2000}, "33.34,33.33,33.33": {3334, 3333, 3333},
		"": {}, "80,20": {}, "0,0,0": {}, "0.9,0.05,0.05": {}, "110,-5,-5": {}, "NaN,5,5": {}, "90,5,5,0": {}, "89.999,5.001,5": {},
	} {
		if got, err := ParseSplit(text); got != want || (err == nil) == (want == Split{}) {
			t.Errorf("ParseSplit(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

// These values may never change.
func TestTheSplitOfAnID(t *testing.T) {
	for id, want := range map[grid.ID]int{
		{}:                                   0,
		{0xe6, 0x66, 0x66, 0x66, 0xff, 0xff}: 0, // just under 90%
		{0xe6, 0x66, 0x66, 0x67}:             1,
		{0xf3, 0x33, 0x33, 0x33}:             1, // just under 95%
		{0xf3, 0x33, 0x33, 0x34}:             2,
		{0xff, 0xff, 0xff, 0xff}:             2,
	} {
		if got := (Split{9000, 500, 500}).part(id); got != want {
			t.Errorf("%v goes to %s, want %s", id, partNames[got], partNames[want])
		}
	}
}
