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
		{"5", "puzzle = substr(puzzle, 2)", "80 cells found"},
		{"5", "puzzle = replace(puzzle, '.', '0')", "written as 0"},
		{"5", "puzzle = '11' || printf('%.79c', '.'), clues = 2", "breaks the rules"},
		{"5", "puzzle = '12345678.........9' || printf('%.63c', '.'), clues = 9", "no solution"},
		{"5", "puzzle = printf('%.81c', '.'), clues = 0", "more than one solution"},
		{"5", "puzzle = solution, clues = 81", "already full"},
		{"5", "solution = " + other("solution"), "does not solve"},
		{"5", "solution = puzzle", "does not solve"},
		{"5", "solution = ''", "solution: 0 cells"},
		{"5", "id = zeroblob(16)", "the id should be"},
		{"5", "id = CAST(id || 'x' AS BLOB)", "the id has"},
		{"5", "clues = clues + 1", "clues is"},
		{"5", "symmetry = 'rotate90'", "do not have it"},
		{"5", "symmetry = upper(symmetry)", "unknown symmetry"},
		{"5", "er_tenths = 44", "er is 4.4, but should be 2."},
		{"5", "er_tenths = 15, band = 'easy'", "should be higher"},
		{"5", "er_tenths = er_tenths + 256", "off the scale"},
		{"1", "er_tenths = 0", "off the scale"},
		{"5", "ep_tenths = 99", "ep is 9.9"},
		{"5", "ed_tenths = 99", "ed is 9.9"},
		{"5", "er_exact = 0", "er_exact is false"},
		{"5", "er_exact = 2", "out of range"},
		{"9", "er_exact = 0, er_tenths = 90", "er is at least 9.0, but should be 7."},
		{"9", "er_exact = 0, er_tenths = 12, band = 'easy'", "should be higher"},
		{"5", "band = 'expert'", "band is"},
		{"5", "technique = 'nishio'", "technique is nishio"},
		{"5", "technique = 'guess'", "unknown technique"},
		{"5", "effort = effort + 1", "effort is"},
		{"5", `techniques = '{"hidden-single":1}'`, "technique counts are"},
		{"5", "techniques = replace(techniques, ':', ': ')", "not a list of counts"},
		{"5", "run = 7", "run, 7, is missing"},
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

func TestCounts(t *testing.T) {
	puzzles := storetest.Real(t, 20)
	for change, want := range map[string]Result{
		"SELECT 1": {Puzzles: 100},
		"DELETE FROM puzzle_rows WHERE seq IN (1, 50, 100)":                         {Puzzles: 97, Missing: 3},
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

func TestAnEquivalentUnderAnotherIDIsCaught(t *testing.T) {
	original := storetest.Real(t, 1)[0]
	twin := original
	for c := range twin.Puzzle {
		twin.Puzzle[c], twin.Solution[c] = original.Puzzle[80-c], original.Solution[80-c]
	}
	twin.ID[0]++
	_, log, err := verify(t, storetest.Create(t, []schema.Puzzle{original, twin}))
	if err != nil || !strings.Contains(log, "the id should be "+original.ID.String()) {
		t.Errorf("got %v and the log %q", err, log)
	}
}

func TestALowerBoundPasses(t *testing.T) {
	p := storetest.Real(t, 1)[4]
	var err error
	if p.Rating, err = rating.New().Rate(t.Context(), p.Puzzle, rating.Options{Budget: 1}); err != nil || p.Rating.Exact {
		t.Fatalf("got %+v, %v; want a rating that was cut short", p.Rating, err)
	}
	if got, log, err := verify(t, storetest.Create(t, []schema.Puzzle{p})); got != (Result{Puzzles: 1}) || err != nil {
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
