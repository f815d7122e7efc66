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
	"example.com/ninefold/solver/puzzle"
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
	marked, many, none := markedSet(t), smallSet(t, "many", "many-solutions"), smallSet(t, "none", "no-solution")
	for _, test := range []struct {
		mock   string
		set    *Set
		mode   Mode
		status Status
		reason string
		source string // of the puzzle shown, or its start
	}{
		{mock: "echo", set: marked, mode: Auto, status: Wrong, reason: "only repeats the puzzle", source: "marked:"},
		{mock: "echo", set: none, mode: Auto, status: Wrong, reason: "only repeats the puzzle", source: "none:"},
		{mock: "echo-zeros", set: marked, mode: Auto, status: Wrong, reason: "only repeats the puzzle", source: "marked:"},
		{
			mock: "always-none", set: marked, mode: Auto, status: Wrong,
			reason: "no solution, but the puzzle has one", source: "marked:",
		},
		{
			mock: "always-none", set: none, mode: Auto, status: Wrong,
			reason: "no solution, but the puzzle has one", source: "control #",
		},
		{
			mock: "always-many", set: many, mode: Auto, status: Wrong,
			reason: "many solutions, but the puzzle has one", source: "control #",
		},
		{mock: "always-many", set: many, mode: First, status: Wrong, reason: "gives no solution grid", source: "many:"},
		{
			mock: "always-one", set: many, mode: Unique, status: Wrong,
			reason: "takes the puzzle for unique", source: "many:",
		},
		{
			mock: "always-one", set: marked, mode: Unique, status: Wrong,
			reason: "takes the puzzle for unique", source: "control #",
		},
		{
			mock: "always-one", set: none, mode: First, status: Wrong,
			reason: "claims a solution, but the puzzle has none", source: "none:",
		},
		{
			mock: "first", set: marked, mode: Unique, status: Wrong,
			reason: "takes the puzzle for unique", source: "control #",
		},
		{mock: "numbered", set: many, mode: Unique, status: Wrong, reason: "takes the puzzle for unique", source: "many:"},
		{
			mock: "says-unique", set: marked, mode: Auto, status: Wrong,
			reason: "takes the puzzle for unique", source: "control #",
		},
		{
			mock: "says-unique", set: many, mode: First, status: Wrong,
			reason: "takes the puzzle for unique", source: "many:",
		},
		{mock: "counts", set: marked, mode: Auto, status: Wrong, reason: "gives no solution grid", source: "marked:"},
		{mock: "always-many", set: many, mode: Count, status: Wrong, reason: "no exact count", source: "many:"},
		{mock: "first", set: marked, mode: Count, status: Wrong, reason: "no exact count", source: "marked:"},
		{
			mock: "stops-at-two", set: many, mode: Count, status: Wrong,
			reason: "counts 2 solutions, but the puzzle has", source: "many:",
		},
		{
			mock: "stops-at-two", set: marked, mode: Count, status: Wrong,
			reason: "counts 2 solutions, but the puzzle has", source: "control #",
		},
		{
			mock: "twice", set: marked, mode: Auto, status: Wrong,
			reason: "more answers than there are puzzles", source: "marked:",
		},
		{mock: "skips", set: marked, mode: Auto, status: Wrong, reason: "", source: "marked:7"},
		{mock: "gives-up", set: marked, mode: Auto, status: Wrong, reason: "r9c9", source: "marked:7"},
		{mock: "relabels", set: marked, mode: Auto, status: Wrong, reason: "changes the given", source: "marked:7"},
		{mock: "fails", set: marked, mode: Auto, status: Crashed, reason: "exit status 1", source: "marked:"},
		{
			mock: "crashes", set: marked, mode: Auto, status: Crashed,
			reason: "exit status 2; stderr: panic: index out of range", source: "marked:7",
		},
	} {
		t.Run(test.mock+" on "+test.set.Name+" "+string(test.mode), func(t *testing.T) {
			results := run(t, Config{Mode: test.mode}, test.set, mock(t, test.mock), builtin(t, solver.Portable))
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
			if test.status == Wrong && test.mock != "skips" && bad.Failure.Output == nil {
				t.Error("no output is shown")
			}
			given, _ := grid.Parse(bad.Failure.Puzzle)
			original, _ := grid.Parse(bad.Failure.Original)
			if given.Clues() == 0 || given.ID() != original.ID() {
				t.Errorf("%v is no shuffle of %v", given, original)
			}
		})
	}
}

func names(r *Ranking) string {
	var names []string
	for _, row := range r.Rows {
		names = append(names, row.Solver)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// mixedSet has puzzles with one solution, with many and with none.
func mixedSet(t *testing.T) *Set {
	mixed, many, none := markedSet(t), smallSet(t, "", "many-solutions"), smallSet(t, "", "no-solution")
	mixed.puzzles = slices.Concat(mixed.puzzles[:4], many.puzzles[:4], none.puzzles[:4])
	return mixed
}

func TestSoundProgramsAreRankedInTheirOwnModes(t *testing.T) {
	trusted, counts := mock(t, "first"), mock(t, "counts")
	trusted.Name, trusted.Trusted, counts.CountsOnly = "trusted", true, true
	results := run(t, Config{Mode: Auto}, mixedSet(t),
		builtin(t, solver.Portable, os.Args[0], mockFlag, "serve"),
		mock(t, "first"), mock(t, "files", "{in}", "--out={out}"), mock(t, "complains"), counts, trusted)
	if err := results.Err(); err != nil {
		t.Fatal(err)
	}
	unique, first := results.Rankings[0], results.Rankings[1]
	if got := names(unique); unique.Mode != Unique || got != "complains counts portable trusted" {
		t.Errorf("%s ranks %v", unique.Mode, got)
	}
	if got := names(first); first.Mode != First || got != "files first portable" {
		t.Errorf("%s ranks %v", first.Mode, got)
	}
	own, other := unique.row("portable"), unique.row("trusted")
	if own.StartUp == nil || own.LatencyP50 == nil || *own.Guesses <= *first.row("portable").Guesses {
		t.Errorf("the built-in solver's row is %+v", own)
	}
	if other.StartUp == nil || other.Guesses != nil || other.LatencyP50 != nil || !other.Unproven {
		t.Errorf("the trusted solver's row is %+v", other)
	}
}

func TestLineNumbersAreNoCounts(t *testing.T) {
	results := run(t, Config{Mode: Auto}, markedSet(t), mock(t, "numbered"))
	if err := results.Err(); err != nil || results.Rankings[0].Mode != First {
		t.Errorf("ranked in mode %s, with %v", results.Rankings[0].Mode, err)
	}
}

func TestASlowSolverGetsASmallerSample(t *testing.T) {
	results := run(t, Config{Mode: First, Size: 100_000, Time: time.Millisecond}, markedSet(t), mock(t, "slow"))
	var table strings.Builder
	if err := errors.Join(results.Err(), results.WriteTable(&table)); err != nil {
		t.Fatal(err)
	}
	// It sleeps 2 ms a puzzle, so no machine can make it faster than 500 a second.
	row := results.Rankings[0].Rows[0]
	if row.Puzzles > 10_000 || row.WallPerSecond > 500 || !strings.Contains(table.String(), "smaller sample") {
		t.Errorf("got\n%s", &table)
	}
}

func TestAHangIsTracedToItsPuzzle(t *testing.T) {
	t.Parallel()
	results := run(t, Config{Mode: First, Timeout: 4 * time.Second}, markedSet(t), mock(t, "hangs"))
	if row := results.Rankings[0].Rows[0]; row.Status != TimedOut || row.Failure.Source != "marked:7" {
		t.Errorf("got %s: %+v", row.Status, row.Failure)
	}
}

func runOnce(t *testing.T, s *Solver, timeout time.Duration) outcome {
	t.Helper()
	j := job{puzzles: []puzzle.Puzzle{{Rules: puzzle.Classic}}, mode: Unique, timeout: timeout, scratch: t.TempDir()}
	o, err := s.run(t.Context(), j)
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
	o := runOnce(t, mock(t, "first", "{out}"), time.Minute)
	if len(o.answers) > 0 || !strings.Contains(o.silence, "no {out} file") || len(o.excerpt(0)) != 1 {
		t.Errorf("answers on stdout in place of {out} gave %+v", o.transcript)
	}
}

func TestABuiltinSolverCanBeStopped(t *testing.T) {
	p, _ := puzzle.Parse(testPuzzle)
	j := job{puzzles: slices.Repeat([]puzzle.Puzzle{p}, 200_000), mode: Unique, timeout: 20 * time.Millisecond}
	s := builtin(t, solver.Backtracking)
	if o, err := s.run(t.Context(), j); err != nil || o.status != TimedOut {
		t.Errorf("got %s, %v", o.status, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.run(ctx, j); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gave %v", err)
	}
}

func TestCountingAllSolutions(t *testing.T) {
	set := mixedSet(t)
	results := run(t, Config{Mode: Count}, set,
		builtin(t, solver.DancingLinks, os.Args[0], mockFlag, "serve"), mock(t, "counting"), mock(t, "counts"))
	if err := results.Err(); err != nil {
		t.Fatal(err)
	}
	solutions := 0
	for _, p := range set.puzzles {
		solutions += p.count
	}
	for _, row := range results.Rankings[0].Rows {
		if want := float64(solutions) / 12; solutions <= 12 || !near(*row.Solutions, want) {
			t.Errorf("%s counted %v solutions a puzzle, want %v", row.Solver, *row.Solutions, want)
		}
	}
}

func TestQqwing(t *testing.T) {
	testenv.Program(t, "qqwing")
	qqwing := func(name, options string) *Solver {
		s, _ := External(name + "=qqwing --solve " + options)
		return s
	}
	counting := []*Solver{
		qqwing("count-grid", "--count-solutions --puzzle --compact"), qqwing("count-line", "--count-solutions --one-line"),
	}
	first := []*Solver{qqwing("compact", "--compact"), qqwing("line", "--one-line"), qqwing("readable", "--stats")}
	results := run(t, Config{Mode: Auto}, mixedSet(t), slices.Concat(counting, first)...)
	if err := errors.Join(results.Err(), run(t, Config{Mode: Count}, mixedSet(t), counting...).Err()); err != nil {
		t.Fatal(err)
	}
	got := names(results.ranking("marked", Unique)) + "; " + names(results.ranking("marked", First))
	if got != "count-grid count-line; compact line readable" {
		t.Errorf("the rankings hold %s", got)
	}
}
