package export

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/solver/puzzle"
)

func TestOnlyABackupHasVariantsUnasked(t *testing.T) {
	variants := storetest.Variants(t, 1, "4x4", "killer")
	s := imported(t, append(storetest.Synthetic(0, 3), variants...))
	header, _, _ := bytes.Cut(read(t, write(t, s, "a.csv", Options{Augment: 1, Filter: limit(1)})), []byte("\n"))
	if !bytes.HasSuffix(header, []byte(",variant,kind")) {
		t.Errorf("the header is %s", header)
	}
	if rows := readCSV(t, write(t, s, "a.csv", Options{})); len(rows) != 3 || rows[0]["kind"] != "classic" {
		t.Errorf("a table has %v", rows)
	}
	for want, o := range map[int]Options{5: {}, 3: {Filter: limit(9)}} {
		if got := storetest.All(t, storetest.Open(t, write(t, s, "a.db", o)), store.Everything()); len(got) != want {
			t.Errorf("a corpus has %d puzzles, want %d", len(got), want)
		}
	}
	rows, err := parquet.ReadFile[struct {
		Puzzle string   `parquet:"puzzle"`
		ER     *float64 `parquet:"er,optional"`
		Kind   string   `parquet:"kind"`
	}](write(t, s, "a.parquet", Options{Filter: store.Everything()}))
	must(t, err)
	if killer := rows[4]; rows[0].ER == nil || killer.ER != nil || killer.Kind != "killer" ||
		killer.Puzzle != variants[1].Puzzle.String() {
		t.Errorf("Parquet has %+v", rows)
	}
}

func TestListsAndEditionsTakeEveryKind(t *testing.T) {
	variants := storetest.Variants(t, 1)
	s, used := imported(t, variants), filepath.Join(t.TempDir(), "used.txt")
	path := write(t, s, "a.txt", Options{Filter: store.Everything(), Used: used, Edition: "one", Order: ByRating})
	lines := testenv.Lines(t, path)
	looksDamaged := func(line string) bool { return len(line) < 81 && !puzzle.IsNotation(line) }
	if len(lines) != len(variants) || slices.ContainsFunc(lines, looksDamaged) {
		t.Errorf("the export is %q", lines)
	}
	if again := testenv.Lines(t, write(t, s, "a.txt", Options{Used: used, Edition: "one"})); !slices.Equal(again, lines) {
		t.Errorf("the edition is now %q", again)
	}
	shuffled := write(t, s, "a.txt", Options{Filter: store.Everything(), Augment: 1})
	for _, o := range []Options{{Used: used}, {Exclude: []string{path}}, {Exclude: []string{shuffled}}} {
		o.Filter = store.Everything()
		if left := read(t, write(t, s, "a.txt", o)); len(left) != 0 {
			t.Errorf("%s%v leaves %s", o.Used, o.Exclude, left)
		}
	}
}

func TestSmallPuzzlesWithOneSolutionAreNoKin(t *testing.T) {
	small := storetest.Variants(t, 1, "6x6")
	other := small[0]
	blank := slices.Index(other.Puzzle.Givens[:], 0)
	other.Puzzle.Givens[blank] = other.Solution[blank]
	other.ID = other.Puzzle.ID()
	listed := write(t, imported(t, small), "a.txt", Options{Filter: store.Everything()})
	o := Options{Filter: store.Everything(), Exclude: []string{listed}}
	if rows := readCSV(t, write(t, imported(t, append(small, other)), "a.csv", o)); len(rows) != 1 {
		t.Errorf("got %v", rows)
	}
}

func TestEquivalentsOfEveryKindKeepItsRulesAndTheirStepsSolveThem(t *testing.T) {
	s := imported(t, storetest.Variants(t, 1))
	o := Options{Filter: store.Everything(), Augment: 9}
	seen, counts := map[string]bool{}, map[string]int{}
	for _, row := range readCSV(t, write(t, s, "a.csv", o)) {
		p, err := puzzle.Parse(row["puzzle"])
		must(t, err)
		solution, err := p.Rules.ParseGrid(row["solution"])
		must(t, err)
		if !p.SolvedBy(&solution) || p.ID().String() != row["id"] || p.Kind().String() != row["kind"] || seen[row["puzzle"]] {
			t.Errorf("%v is no new equivalent", row)
		}
		seen[row["puzzle"]] = true
		counts[row["kind"]]++
	}
	if counts["6x6"] != 10 || counts["killer"] != 8 || counts["6x6+killer"] != 4 {
		t.Errorf("the rows by kind are %v", counts)
	}

	o.Augment, o.Steps, o.Trace = 1, true, Trace{Path: paths.Simple, Board: true, Candidates: true}
	for _, row := range readJSONL(t, write(t, s, "a.jsonl", o)) {
		last := row.Steps[len(row.Steps)-1]
		filled := strings.Replace(last.Board, ".", last.Placement[len(last.Placement)-1:], 1)
		if filled != row.Solution || strings.ReplaceAll(last.Candidates, ".", "") != row.Solution {
			t.Errorf("%s ends with %+v", row.Puzzle, last)
		}
	}
}
