package bench

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

func builtin(t *testing.T, name solver.Engine, self ...string) *Solver {
	t.Helper()
	s, err := Builtin(name, self)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestBadSolversGetNoRankAndTheOthersStillRun(t *testing.T) {
	marked, many, none := markedSet(t), smallSet(t, "many", ambiguous), smallSet(t, "none", spoiled)
	for _, test := range []struct {
		mock   string
		set    *Set
		mode   Mode
		status Status
		reason string
		source string // of the puzzle shown, or its start
	}{
		{"echo", marked, Auto, Wrong, "only repeats the puzzle", "marked:"},
		{"echo", none, Auto, Wrong, "only repeats the puzzle", "none:"},
		{"echo-zeros", marked, Auto, Wrong, "only repeats the puzzle", "marked:"},
		{"always-none", marked, Auto, Wrong, "no solution, but the puzzle has one", "marked:"},
		{"always-none", none, Auto, Wrong, "no solution, but the puzzle has one", "control #"},
		{"always-many", many, Auto, Wrong, "many solutions, but the puzzle has one", "control #"},
		{"always-many", many, First, Wrong, "gives no solution grid", "many:"},
		{"always-one", many, Unique, Wrong, "takes the puzzle for unique", "many:"},
		{"always-one", marked, Unique, Wrong, "takes the puzzle for unique", "control #"},
		{"always-one", none, First, Wrong, "claims a solution, but the puzzle has none", "none:"},
		{"first", marked, Unique, Wrong, "takes the puzzle for unique", "control #"},
		{"numbered", many, Unique, Wrong, "takes the puzzle for unique", "many:"},
		{"says-unique", marked, Auto, Wrong, "takes the puzzle for unique", "control #"},
		{"says-unique", many, First, Wrong, "takes the puzzle for unique", "many:"},
		{"counts", marked, Auto, Wrong, "gives no solution grid", "marked:"},
		{"twice", marked, Auto, Wrong, "more answers than there are puzzles", "marked:"},
		{"skips", marked, Auto, Wrong, "", "marked:7"},
		{"gives-up", marked, Auto, Wrong, "r9c9", "marked:7"},
		{"relabels", marked, Auto, Wrong, "changes the given", "marked:7"},
		{"fails", marked, Auto, Crashed, "exit status 1", "marked:"},
		{"crashes", marked, Auto, Crashed, "exit status 2; stderr: panic: index out of range", "marked:7"},
	} {
		t.Run(test.mock+" on "+test.set.Name+" "+string(test.mode), func(t *testing.T) {
			results := run(t, Config{Solvers: []*Solver{mock(t, test.mock), builtin(t, solver.Portable)}, Sets: []*Set{test.set}, Mode: test.mode})
			good, bad := results.Rankings[0].Rows[0], results.Rankings[0].Rows[1]
			if good.Solver != "portable" || good.Rank != 1 || len(good.Seconds) != MinRounds {
				t.Errorf("the sound solver's row is %+v", good)
			}
			if bad.Status != test.status || bad.Rank != 0 || bad.PerSecond != 0 || results.Err() == nil {
				t.Fatalf("the bad solver's row is %+v", bad)
			}
			if f := bad.Failure; !strings.Contains(f.Reason, test.reason) || !strings.HasPrefix(f.Source, test.source) {
				t.Errorf("got %q at %s, want %q at %s", f.Reason, f.Source, test.reason, test.source)
			}
			given, _ := grid.Parse(bad.Failure.Puzzle)
			original, _ := grid.Parse(bad.Failure.Original)
			if given.Clues() == 0 || given.ID() != original.ID() {
				t.Errorf("%v is no shuffle of %v", given, original)
			}
		})
	}
}

func names(r *Ranking) []string {
	var names []string
	for _, row := range r.Rows {
		names = append(names, row.Solver)
	}
	slices.Sort(names)
	return names
}

func TestSoundProgramsAreRankedInTheirOwnModes(t *testing.T) {
	mixed := markedSet(t)
	mixed.puzzles = slices.Concat(mixed.puzzles[:4], smallSet(t, "", ambiguous).puzzles[:4], smallSet(t, "", spoiled).puzzles[:4])
	trusted, counts := mock(t, "first"), mock(t, "counts")
	trusted.Name, trusted.Trusted, counts.CountsOnly = "trusted", true, true
	results := run(t, Config{Mode: Auto, Sets: []*Set{mixed}, Solvers: []*Solver{
		builtin(t, solver.Portable, os.Args[0], mockFlag, "serve"),
		mock(t, "first"), mock(t, "files", "{in}", "--out={out}"), mock(t, "complains"), counts, trusted,
	}})
	if err := results.Err(); err != nil {
		t.Fatal(err)
	}
	unique, first := results.Rankings[0], results.Rankings[1]
	if got := names(unique); unique.Mode != Unique || !slices.Equal(got, []string{"complains", "counts", "portable", "trusted"}) {
		t.Errorf("%s ranks %v", unique.Mode, got)
	}
	if got := names(first); first.Mode != First || !slices.Equal(got, []string{"files", "first", "portable"}) {
		t.Errorf("%s ranks %v", first.Mode, got)
	}
	own, other := unique.row("portable"), unique.row("trusted")
	if own.StartUp == nil || own.Guesses == nil || own.LatencyP50 == nil || *own.Guesses <= *first.row("portable").Guesses {
		t.Errorf("the built-in solver's row is %+v", own)
	}
	if other.StartUp == nil || other.Guesses != nil || other.LatencyP50 != nil || !other.Unproven {
		t.Errorf("the trusted solver's row is %+v", other)
	}
}

func TestLineNumbersAreNoCounts(t *testing.T) {
	results := run(t, Config{Mode: Auto, Sets: []*Set{markedSet(t)}, Solvers: []*Solver{mock(t, "numbered")}})
	if err := results.Err(); err != nil || results.Rankings[0].Mode != First {
		t.Errorf("ranked in mode %s, with %v", results.Rankings[0].Mode, err)
	}
}

func TestASlowSolverGetsASmallerSample(t *testing.T) {
	results := run(t, Config{Mode: First, Size: 100_000, Time: time.Millisecond, Sets: []*Set{markedSet(t)}, Solvers: []*Solver{mock(t, "slow")}})
	var table strings.Builder
	if err := errors.Join(results.Err(), results.WriteTable(&table)); err != nil {
		t.Fatal(err)
	}
	// It sleeps 2 ms a puzzle, so no machine can make it faster than 500 a second.
	if row := results.Rankings[0].Rows[0]; row.Puzzles > 10_000 || row.High > 500 || !strings.Contains(table.String(), "smaller sample") {
		t.Errorf("got\n%s", &table)
	}
}

func TestAHangIsTracedToItsPuzzle(t *testing.T) {
	t.Parallel()
	results := run(t, Config{Mode: First, Timeout: 4 * time.Second, Sets: []*Set{markedSet(t)}, Solvers: []*Solver{mock(t, "hangs")}})
	if row := results.Rankings[0].Rows[0]; row.Status != TimedOut || row.Failure.Source != "marked:7" {
		t.Errorf("got %s: %+v", row.Status, row.Failure)
	}
}

func runOnce(t *testing.T, s *Solver, timeout time.Duration) outcome {
	t.Helper()
	o, err := s.runner.run(t.Context(), job{[]grid.Grid{{}}, Unique, timeout, t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestNoChildOutlivesARun(t *testing.T) {
	for parent, want := range map[string]Status{"stays": TimedOut, "leaves": OK} {
		t.Run(parent, func(t *testing.T) {
			if runtime.GOOS == "windows" && parent == "leaves" {
				t.Skip("Windows has no process groups")
			}
			t.Parallel()
			pulse, timeout := filepath.Join(t.TempDir(), "pulse"), time.Minute
			if want == TimedOut {
				timeout = 3 * time.Second
			}
			if o := runOnce(t, mock(t, "forks", "'"+pulse+"'", parent), timeout); o.status != want {
				t.Errorf("got %s: %s", o.status, o.reason)
			}
			time.Sleep(200 * time.Millisecond)
			if err := os.Remove(pulse); err != nil {
				t.Fatal("the child never ran:", err)
			}
			time.Sleep(500 * time.Millisecond)
			if _, err := os.Stat(pulse); err == nil {
				t.Error("the child is still running")
			}
		})
	}
}

func TestProgramsThatCannotAnswer(t *testing.T) {
	missing, _ := External("missing=./no-such-program")
	for want, s := range map[string]*Solver{"cannot start": missing, "printed more than": mock(t, "floods")} {
		if o := runOnce(t, s, time.Minute); o.status != Crashed || !strings.Contains(o.reason, want) {
			t.Errorf("%s: got %s: %s", s.Name, o.status, o.reason)
		}
	}
	if o := runOnce(t, mock(t, "first", "{out}"), time.Minute); len(o.answers) > 0 || !strings.Contains(o.silence, "no {out} file") {
		t.Errorf("answers on stdout in place of {out} gave %+v", o.transcript)
	}
}

func TestABuiltinSolverCanBeStopped(t *testing.T) {
	puzzle, _ := grid.Parse(testPuzzle)
	j := job{puzzles: slices.Repeat([]grid.Grid{puzzle}, 200_000), mode: Unique, timeout: 20 * time.Millisecond}
	s := builtin(t, solver.Backtracking)
	if o, err := s.runner.run(t.Context(), j); err != nil || o.status != TimedOut {
		t.Errorf("got %s, %v", o.status, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.runner.run(ctx, j); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gave %v", err)
	}
}

func TestQqwing(t *testing.T) {
	testenv.Program(t, "qqwing")
	first, _ := External("qqwing=qqwing --solve --one-line")
	counting, _ := External("counting=qqwing --solve --one-line --count-solutions")
	mixed := markedSet(t)
	mixed.puzzles = slices.Concat(mixed.puzzles[:4], smallSet(t, "", ambiguous).puzzles[:4], smallSet(t, "", spoiled).puzzles[:4])
	results := run(t, Config{Mode: Auto, Sets: []*Set{mixed}, Solvers: []*Solver{first, counting}})
	if err := results.Err(); err != nil || results.ranking("marked", Unique).row("counting") == nil || results.ranking("marked", First).row("qqwing") == nil {
		t.Errorf("got %v, with %d rankings", err, len(results.Rankings))
	}
}
