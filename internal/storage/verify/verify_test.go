package verify

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/rating"
)

var must = storetest.Must

func verify(t *testing.T, path string) (Result, string, error) {
	t.Helper()
	var log strings.Builder
	result, err := Verify(t.Context(), storetest.Open(t, path), 2, &log)
	return result, log.String(), err
}

func TestEveryKindOfTamperingIsCaught(t *testing.T) {
	// Rows 1 and 2 are easy, 5 and 6 are hard, and 9 and 10 are extreme.
	sound, err := os.ReadFile(storetest.Create(t, storetest.Real(t, 2)))
	must(t, err)
	other := func(column string) string { return "(SELECT " + column + " FROM puzzle_rows WHERE seq = 6)" }
	for _, test := range []struct{ seq, change, want string }{
		{seq: "5", change: "puzzle = substr(puzzle, 2)", want: "80 cells found"},
		{seq: "5", change: "puzzle = replace(puzzle, '.', '0')", want: "written as 0"},
		{seq: "5", change: "puzzle = '11' || printf('%.79c', '.'), clues = 2", want: "breaks the rules"},
		{seq: "5", change: "puzzle = '12345678.........9' || printf('%.63c', '.'), clues = 9", want: "no solution"},
		{seq: "5", change: "puzzle = printf('%.81c', '.'), clues = 0", want: "more than one solution"},
		{seq: "5", change: "puzzle = solution, clues = 81", want: "already full"},
		{seq: "5", change: "solution = " + other("solution"), want: "does not solve"},
		{seq: "5", change: "solution = puzzle", want: "does not solve"},
		{seq: "5", change: "solution = ''", want: "solution: 0 cells"},
		{seq: "5", change: "id = zeroblob(16)", want: "id is 00000000000000000000000000000000, but should be"},
		{seq: "5", change: "id = CAST(id || 'x' AS BLOB)", want: "id: it has 17 bytes"},
		{seq: "5", change: "clues = clues + 1", want: "clues is"},
		{seq: "5", change: "symmetry = 'rotate90'", want: "do not have it"},
		{seq: "5", change: "symmetry = upper(symmetry)", want: "symmetry: unknown name"},
		{seq: "5", change: "er_tenths = 44", want: "er is 4.4, but should be 2."},
		{seq: "5", change: "er_tenths = 15, band = 'easy'", want: "should be higher"},
		{seq: "5", change: "er_tenths = er_tenths + 256", want: "out of range"},
		{seq: "1", change: "er_tenths = 0", want: "off the scale"},
		{seq: "5", change: "ep_tenths = 99", want: "ep is 9.9"},
		{seq: "5", change: "ed_tenths = 99", want: "ed is 9.9"},
		{seq: "5", change: "er_exact = 0", want: "er_exact is false"},
		{seq: "5", change: "er_exact = 2", want: "out of range"},
		{seq: "9", change: "er_exact = 0, er_tenths = 90", want: "er is at least 9.0, but should be 7."},
		{seq: "9", change: "er_exact = 0, er_tenths = 12, band = 'easy'", want: "should be higher"},
		{seq: "5", change: "band = 'expert'", want: "band is"},
		{seq: "5", change: "technique = 'nishio'", want: "technique is nishio"},
		{seq: "5", change: "technique = 'guess'", want: "technique: unknown name"},
		{seq: "5", change: "effort = effort + 1", want: "effort is"},
		{seq: "5", change: `techniques = '{"hidden-single":1}'`, want: `techniques is {"hidden-single":1}, but`},
		{seq: "5", change: "techniques = replace(techniques, ':', ': ')", want: "not a list of counts"},
		{seq: "5", change: "simple_technique = 'medusa'", want: "simple_technique is medusa, but"},
		{seq: "5", change: "simple_technique = NULL", want: "simple_technique is null, but"},
		{seq: "5", change: `simple_techniques = '{"x-wing":1}'`, want: `simple_techniques is {"x-wing":1}, but`},
		{seq: "5", change: "catalog_version = NULL", want: "but should be null"},
		{seq: "5", change: "family = x'01'", want: "family: it has 1 bytes"},
		{seq: "5", change: "extra = '[1]'", want: "extra: it is not a JSON object"},
		{seq: "5", change: "run = 7", want: "run, 7, is missing"},
	} {
		t.Run(test.change, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "corpus.db")
			must(t, os.WriteFile(path, sound, 0o600))
			storetest.Exec(t, path, "UPDATE puzzle_rows SET "+test.change+" WHERE seq = "+test.seq)
			result, log, err := verify(t, path)
			if err != nil || result != (Result{Puzzles: 10, Wrong: 1}) || result.Err() == nil {
				t.Errorf("got %+v, %v; want one wrong row of ten", result, err)
			}
			if !strings.Contains(log, "row "+test.seq+" ") || !strings.Contains(log, test.want) {
				t.Errorf("the log lacks the row or %q:\n%s", test.want, log)
			}
		})
	}
}

func TestTamperingWithAVariantIsCaught(t *testing.T) {
	sound, err := os.ReadFile(storetest.Create(t, storetest.Variants(t, 2, "6x6+killer")))
	must(t, err)
	for change, want := range map[string]string{
		"kind = NULL":       "kind is null, but should be 6x6+killer",
		"kind = '6x6'":      "kind is 6x6, but",
		"er_tenths = 12":    "er is 1.2, but should be null",
		"band = 'extreme'":  "band is extreme",
		"id = zeroblob(16)": "but should be",
		"puzzle = replace(puzzle, '.Cage', '.Thermo')":                "thermo",
		"solution = (SELECT solution FROM puzzle_rows WHERE seq = 2)": "does not solve",
		"simple_techniques = replace(simple_techniques, ':', ':1')":   "simple_techniques is",
	} {
		path := filepath.Join(t.TempDir(), "corpus.db")
		must(t, os.WriteFile(path, sound, 0o600))
		storetest.Exec(t, path, "UPDATE puzzle_rows SET "+change+" WHERE seq = 1")
		got, log, err := verify(t, path)
		if err != nil || got != (Result{Puzzles: 2, Wrong: 1}) || !strings.Contains(strings.ToLower(log), want) {
			t.Errorf("%s: got %+v, %v, and the log %s", change, got, err, log)
		}
	}
}

func TestCounts(t *testing.T) {
	puzzles := storetest.Real(t, 20)
	for change, want := range map[string]Result{
		"SELECT 1": {Puzzles: 100},
		"DELETE FROM puzzle_rows WHERE seq IN (1, 50, 100)": {Puzzles: 97, Missing: 3},
		storetest.Untag: {Puzzles: 100},
		"UPDATE puzzle_rows SET catalog_version = 99 WHERE seq = 3":                 {Puzzles: 100, OtherTags: 1},
		"DELETE FROM shelves WHERE name = 'simple hidden-single'":                   {Puzzles: 100, Wrong: 100},
		"DELETE FROM shelves WHERE name = 'hard'":                                   {Puzzles: 100, Wrong: 20},
		"UPDATE puzzle_rows SET rater_version = 0, effort = 1 WHERE seq < 3":        {Puzzles: 100, Unchecked: 2},
		"UPDATE puzzle_rows SET rater_version = 0, solution = puzzle WHERE seq = 3": {Puzzles: 100, Wrong: 1},
	} {
		path := storetest.Create(t, puzzles)
		storetest.Exec(t, path, change)
		if got, _, err := verify(t, path); got != want || err != nil {
			t.Errorf("%s: got %+v, %v; want %+v", change, got, err, want)
		}
	}
}

func TestWrongTotalsAreCaught(t *testing.T) {
	puzzles := storetest.Real(t, 1)
	for _, change := range []string{
		"UPDATE tallies SET puzzles = 2 WHERE first = 1",
		"UPDATE tallies SET traits = (SELECT traits FROM tallies WHERE first = 2) WHERE first = 1",
		"DELETE FROM tallies WHERE first = 1",
		// REPLACE runs no trigger.
		`CREATE TEMP TABLE t AS SELECT * FROM puzzle_rows LIMIT 1; UPDATE t SET extra = '{"a":"b"}';
		 REPLACE INTO puzzle_rows SELECT * FROM t`,
	} {
		path := storetest.Create(t, puzzles)
		storetest.Exec(t, path, change)
		if got, _, err := verify(t, path); err != nil || got.Wrong != 0 || got.Err() == nil {
			t.Errorf("%s: got %+v, %v", change, got, err)
		}
	}
}

func TestAnEquivalentUnderAnotherIDIsCaught(t *testing.T) {
	original := storetest.Real(t, 1)[0]
	twin := original
	for c := range *twin.Puzzle.Givens.Classic() {
		twin.Puzzle.Givens[c], twin.Solution[c] = original.Puzzle.Givens[80-c], original.Solution[80-c]
	}
	twin.ID[0]++
	_, log, err := verify(t, storetest.Create(t, []schema.Row{original, twin}))
	if err != nil || !strings.Contains(log, "but should be "+original.ID.String()) {
		t.Errorf("got %v and the log %q", err, log)
	}
}

func TestALowerBoundPasses(t *testing.T) {
	p := storetest.Real(t, 1)[4]
	var err error
	p.Rating, err = rating.New().Rate(t.Context(), *p.Puzzle.Givens.Classic(), rating.Options{Budget: 1})
	if err != nil || p.Rating.Exact {
		t.Fatalf("got %+v, %v; want a rating that was cut short", p.Rating, err)
	}
	got, log, err := verify(t, storetest.Create(t, []schema.Row{p}))
	if got != (Result{Puzzles: 1}) || err != nil {
		t.Errorf("got %+v, %v: %s", got, err, log)
	}
}

func TestARedefinedViewIsCaught(t *testing.T) {
	path := storetest.Create(t, nil)
	storetest.Exec(t, path, "CREATE INDEX mine ON puzzle_rows (clues)")
	if _, _, err := verify(t, path); err != nil {
		t.Errorf("an index of the user's own gave %v", err)
	}
	storetest.Exec(t, path, "DROP VIEW puzzles; CREATE VIEW puzzles AS SELECT 9.9 AS er FROM puzzle_rows")
	if _, _, err := verify(t, path); !errors.Is(err, sqlitefile.ErrDamaged) {
		t.Errorf("got %v, want %v", err, sqlitefile.ErrDamaged)
	}
}

func TestAnIndexThatDisagreesIsCaught(t *testing.T) {
	puzzles := storetest.Real(t, 1)
	path := storetest.Create(t, puzzles)
	data, err := os.ReadFile(path)
	must(t, err)
	data[bytes.LastIndex(data, puzzles[2].ID[:])+15]++
	must(t, os.WriteFile(path, data, 0o600))
	if _, _, err := verify(t, path); !errors.Is(err, sqlitefile.ErrDamaged) {
		t.Errorf("got %v, want %v", err, sqlitefile.ErrDamaged)
	}
}
