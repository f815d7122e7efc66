package export

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// relativeOf returns a puzzle with one more clue, shuffled, and of no family.
func relativeOf(p schema.Row) schema.Row {
	blank := slices.Index(p.Puzzle.Givens[:], 0)
	p.Puzzle.Givens[blank] = p.Solution[blank]
	p.Puzzle, p.Solution = p.Puzzle.Shuffled(p.Solution, rand.New(rand.NewPCG(1, 1)))
	p.ID, p.Symmetry = p.Puzzle.ID(), p.Puzzle.Symmetry()
	return p
}

func TestListsLeaveOutTheKinOfTheirPuzzles(t *testing.T) {
	// The first is listed. The second has its solution grid, and the third its family.
	puzzles := storetest.Real(t, 1)
	puzzles[0].Family, puzzles[2].Family, puzzles[1] = grid.ID{1}, grid.ID{1}, relativeOf(puzzles[0])
	all, others := imported(t, puzzles), imported(t, puzzles[1:])
	used := filepath.Join(t.TempDir(), "used.txt")
	table := write(t, imported(t, puzzles[:1]), "a.csv", Options{Used: used})
	bare := write(t, imported(t, puzzles[:1]), "a.txt", Options{})
	want := []string{puzzles[3].Puzzle.String(), puzzles[4].Puzzle.String()}
	for name, path := range map[string]string{
		"a bare list, whose family the corpus knows": write(t, all, "a.txt", Options{Exclude: []string{bare}}),
		"a table with families":                      write(t, others, "a.txt", Options{Exclude: []string{table}}),
		"a used list, excluded":                      write(t, others, "a.txt", Options{Exclude: []string{used}}),
		"a used list":                                write(t, others, "a.txt", Options{Used: used}),
	} {
		if got := testenv.Lines(t, path); !slices.Equal(got, want) {
			t.Errorf("%s leaves %q", name, got)
		}
	}
}

func TestStockIsWhatAnExportCouldStillTake(t *testing.T) {
	puzzles, used := storetest.Real(t, 3), filepath.Join(t.TempDir(), "used.txt")
	s := imported(t, append(puzzles, storetest.Synthetic(0, 600)[5:]...))
	write(t, imported(t, puzzles), "a.txt", Options{Used: used, Filter: limit(2, rating.Hard)})
	quotas := []order.Quota{quota("few", 1, rating.Easy), quota("both", 10, rating.Easy, rating.Hard)}
	got, err := Stock(t.Context(), s, quotas, []string{used})
	want := []Left{{Name: "few", Wanted: 1, Left: 100, AtLeast: true}, {Name: "both", Wanted: 10, Left: 2 * (119 + 1)}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func listFixture(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "used.txt")
	must(t, os.WriteFile(path, read(t, filepath.Join("testdata", name)), 0o600))
	return path
}

// The release that wrote used-v1.txt took it from corpus/testdata/v2.db.
func TestAVersion1ListKeepsItsPuzzlesOut(t *testing.T) {
	s, used := storetest.Open(t, storetest.Fixture(t, "v2.db")), listFixture(t, "used-v1.txt")
	before, all := testenv.Lines(t, used), testenv.Lines(t, write(t, s, "a.txt", Options{}))
	rest := testenv.Lines(t, write(t, s, "a.txt", Options{Used: used}))
	isListed := func(line string) bool { return slices.Contains(before, line) }
	if len(rest) == 0 || len(rest) > len(all)-len(before) || slices.ContainsFunc(rest, isListed) {
		t.Errorf("of %d puzzles, with %d listed, it took %q", len(all), len(before), rest)
	}
	if after := testenv.Lines(t, used); !slices.Equal(after[1:1+len(before)], before) {
		t.Errorf("the list is now %q", after)
	}
}

func TestAVersion2ListRendersItsEditions(t *testing.T) {
	s, used := storetest.Open(t, storetest.Fixture(t, "v2.db")), listFixture(t, "used-v2.txt")
	before, got := read(t, used), ""
	for _, row := range readCSV(t, write(t, s, "a.csv", Options{Used: used, Edition: "January"})) {
		if !strings.Contains(string(before), row["puzzle"]) {
			t.Errorf("%s is not listed", row["puzzle"])
		}
		got += row["date"] + " " + row["quota"] + " " + row["band"] + "; "
	}
	want := "2027-01-04 Monday easy; 2027-01-05 expert expert; 2027-01-11 Monday medium; "
	if got != want || string(read(t, used)) != string(before) {
		t.Errorf("got %q, want %q and the list as it was", got, want)
	}
}

func TestAnEditionIsItsVeryPuzzlesInAnyCorpus(t *testing.T) {
	puzzles := storetest.Real(t, 1)
	o := Options{Used: filepath.Join(t.TempDir(), "used.txt"), Edition: "one", Order: AtRandom}
	first := readCSV(t, write(t, imported(t, puzzles), "a.csv", o))
	for i := range puzzles {
		p := &puzzles[i]
		p.Puzzle, p.Solution = p.Puzzle.Shuffled(p.Solution, rand.New(rand.NewPCG(1, 1)))
	}
	o.Order = ByRating
	for i, row := range readCSV(t, write(t, imported(t, puzzles), "a.csv", o)) {
		if row["puzzle"] != first[i]["puzzle"] || row["solution"] != first[i]["solution"] {
			t.Errorf("row %d is %v, and was %v", i, row, first[i])
		}
	}
	_, err := Write(t.Context(), imported(t, puzzles[1:]), filepath.Join(t.TempDir(), "a.csv"), o)
	if err == nil || !strings.Contains(err.Error(), `of edition "one"`) {
		t.Errorf("a corpus that lacks a puzzle gave %v", err)
	}
}
