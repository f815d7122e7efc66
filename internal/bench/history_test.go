package bench

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/solver"
)

// A night is a made-up run of one solver, whose turns differ as puzzles do.
type night struct {
	work    float64 // of the solver; 1 is the usual
	machine float64 // how much CPU time all work takes, the reference's too
	busy    float64 // wall time over CPU time
}

func (n night) results() *Results {
	r := timed(map[string][]float64{"mine": {1, 3, 1.5, 0.7, 2, 1, 4, 0.5, 1}})
	r.Rankings[0].Digest = "abc"
	row := r.Rankings[0].Rows[0]
	for turn, jitter := range steady(1) {
		cpu := row.Seconds[turn] * n.work * n.machine * jitter
		row.CPUSeconds, row.Seconds[turn] = append(row.CPUSeconds, cpu), cpu*n.busy
		row.ReferenceSeconds = append(row.ReferenceSeconds, n.machine/1000)
	}
	r.Rankings[0].rank()
	return r
}

// live judges a run, and takes it through the file into the history if it passes.
func live(t *testing.T, b *Baseline, r *Results) (passed bool) {
	t.Helper()
	if _, err := r.Compare(b); err != nil {
		t.Fatal(err)
	}
	if r.Err() != nil {
		return false
	}
	var file bytes.Buffer
	err := b.Extend(r, nil).WriteJSON(&file)
	if err == nil {
		b.Last, err = parseBaseline(file.Bytes())
	}
	if err != nil {
		t.Fatal(err)
	}
	return true
}

func TestAHistoryBlamesOnlyTheSolver(t *testing.T) {
	b, usual := &Baseline{Threshold: 0.1, Grows: true}, night{work: 1, machine: 1, busy: 1}
	for _, test := range []struct {
		name   string
		night  night
		passes bool
	}{
		{name: "the first run", night: usual, passes: true},
		{name: "a busy machine", night: night{work: 1, machine: 1, busy: 5}, passes: true},
		{name: "a slow machine", night: night{work: 1, machine: 1.6, busy: 2}, passes: true},
		{name: "a lucky night", night: night{work: 0.6, machine: 1, busy: 1}, passes: true},
		{name: "the night after it", night: usual, passes: true},
		{name: "a fifth more work", night: night{work: 1.2, machine: 1, busy: 1}},
		{name: "twice the work on a machine twice as fast", night: night{work: 2, machine: 0.5, busy: 1}},
	} {
		if r := test.night.results(); live(t, b, r) != test.passes {
			t.Errorf("%s: %+v", test.name, r.Rankings[0].Rows[0].Baseline)
		}
	}
	for range 2 * recentRuns {
		live(t, b, usual.results())
	}
	if len(b.Last.History) != recentRuns-1 || b.Last.History[0].History != nil {
		t.Errorf("the history holds %d earlier runs", len(b.Last.History))
	}

	other := night{work: 3, machine: 1, busy: 1}.results()
	other.Rankings[0].Digest = "other puzzles"
	if !live(t, b, other) || other.Rankings[0].Rows[0].Baseline != nil {
		t.Error("a set of other puzzles was judged by the old history")
	}
}

func TestARunRepeatsTheTurnsOfItsBaseline(t *testing.T) {
	b := &Baseline{Threshold: 0.99, Grows: true}
	measure := func(set *Set, limit time.Duration) *Ranking {
		fixed, err := b.Fix(set)
		if err != nil {
			t.Fatal(err)
		}
		r, err := Run(t.Context(), Config{
			Solvers: []*Solver{builtin(t, solver.Portable)}, Sets: []*Set{fixed}, Mode: Unique,
			Time: limit, Timeout: time.Minute, CPU: AllCPUs, Baseline: b,
		})
		if err != nil {
			t.Fatal(err)
		}
		if warnings, err := r.Compare(b); err != nil || warnings != nil {
			t.Fatal(warnings, err)
		}
		b.Last = b.Extend(r, []*Set{fixed})
		return r.Rankings[0]
	}
	first := measure(smallSet(t, "corpus", "hard"), time.Millisecond)
	second := measure(smallSet(t, "corpus", "easy"), time.Minute)
	then, now := first.Rows[0], second.Rows[0]
	if second.Digest != first.Digest || now.Puzzles != then.Puzzles || *now.Guesses != *then.Guesses {
		t.Errorf("the first run had %+v, and the second %+v", then, now)
	}
	if now.Baseline == nil || len(now.ReferenceSeconds) != DefaultRounds {
		t.Errorf("got %+v", now)
	}
}

func TestReleasedBaselinesStillRead(t *testing.T) {
	easy, _ := BuiltinSet("easy")
	for _, name := range []string{"released.json", "released.txt"} {
		text, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, append([]byte("\uFEFF"), text...), 0o600); err != nil {
			t.Fatal(err)
		}
		last, err := ReadBaseline(path)
		if err != nil {
			t.Fatal(err)
		}
		b := &Baseline{Last: last, Threshold: 0.999, Grows: true}
		r := run(t, Config{Mode: Unique, Seed: 1, Size: 200, Baseline: b}, easy, builtin(t, solver.Portable))
		if !live(t, b, r) || r.Rankings[0].Rows[0].Baseline == nil || len(b.Last.History) != 1 {
			t.Errorf("%s: got %+v", name, r.Rankings[0].Rows[0])
		}
	}
}

func TestTheReferenceNeverChanges(t *testing.T) {
	if got := newReferenceSolver().count(); got != 1898 {
		t.Errorf("it counts %d solutions", got)
	}
}

func TestASolverThatOnlyWaitsIsRankedByWallTime(t *testing.T) {
	for cpu, want := range map[time.Duration]float64{time.Millisecond: 100, 200 * time.Millisecond: 500} {
		who := &contestant{entrant: &entrant{}, row: &Row{Puzzles: 100}, rounds: MinRounds}
		for round := range who.rounds { // The machine is so busy that the reference gets a fifth of it.
			who.record(round, outcome{elapsed: time.Second, cpu: cpu}, stopwatch{runs: 1, cpu: 1e6, wall: 5e6})
		}
		if got := median(who.row.speeds()); !near(got, want) {
			t.Errorf("with %v of CPU in a second, the speed is %v, want %v", cpu, got, want)
		}
	}
}

func TestAProgramThatIsSlowToStartIsStartedSeldom(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "starts")
	r, err := Run(t.Context(), Config{
		Solvers: []*Solver{mock(t, "yawns", "'"+log+"'")}, Sets: slices.Repeat([]*Set{markedSet(t)}, 2), Mode: First,
		Time: 100 * time.Millisecond, Timeout: time.Minute, CPU: AllCPUs,
	})
	if err != nil || r.Err() != nil {
		t.Fatal(err, r.Err())
	}
	text, _ := os.ReadFile(log)
	row := r.Rankings[0].Rows[0]
	if starts := strings.Count(string(text), "\n"); len(row.Seconds) != fewestRounds || starts < 9 || starts > 21 {
		t.Errorf("%d starts, for %d rounds of two sets", starts, len(row.Seconds))
	}
	if row.Low > row.PerSecond || row.High < row.PerSecond || row.Low <= 0 {
		t.Errorf("the interval of %v is %v to %v", row.PerSecond, row.Low, row.High)
	}
}
