package exclude

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

func FuzzList(f *testing.F) {
	fixture, _, err := ReadList("../export/testdata/used-v2.txt")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(fixture))
	f.Add("\ufeff.Shape~4x4.~R1C1_1 # {\"edition\":\"a\",\"n\":-1}\r#")
	f.Fuzz(func(t *testing.T, text string) {
		listings, _ := parseListings("list", []byte(text))
		for _, l := range listings {
			line := l.AppendTo(nil)
			again, err := parseListing(string(line))
			if err != nil || string(again.AppendTo(nil)) != string(line) {
				t.Errorf("%q is read as %+v, %v", line, again, err)
			}
		}
	})
}

func TestAGridsKeySurvivesShufflesAndTellsGridsApart(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 1)), map[GridKey]grid.Grid{}
	for _, line := range testenv.Lines(t, filepath.Join(testenv.Root(t), "rating", "testdata", "ladder.tsv"))[1:] {
		p, err := grid.Parse(strings.Fields(line)[0])
		storetest.Must(t, err)
		solution, err := solver.Unique(p)
		storetest.Must(t, err)
		key := KeyOf(puzzle.Kind{}, solution.String())
		if KeyOf(puzzle.Kind{}, solution.Shuffled(random).String()) != key {
			t.Fatalf("a shuffle changes the key of %v", solution)
		}
		if other, ok := seen[key]; ok && other.ID() != solution.ID() {
			t.Fatalf("%v has the key of another grid", solution)
		}
		seen[key] = solution
	}
}
