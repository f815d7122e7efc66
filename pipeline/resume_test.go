package pipeline

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"example.com/ninefold/internal/order/plan"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
)

// With this variable set to the path of a corpus, the test binary is a child
// that begins or resumes childPlan. It commits so often that a kill is likely to
// fall within a commit.
const childVariable = "PIPELINE_TEST_CORPUS"

var childPlan = planOf(
	Quota{Count: 7000, Band: "easy"}, Quota{Count: 1500, Band: "medium,hard"}, Quota{Count: 60, Band: "expert,extreme"},
)

func TestMain(m *testing.M) {
	path := os.Getenv(childVariable)
	if path == "" {
		os.Exit(m.Run())
	}
	options := seeded(10)
	options.Resume, options.commitInterval = true, time.Millisecond
	if _, err := Run(context.Background(), path, childPlan, options); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func child(t *testing.T, path string, wrapper ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	storetest.Must(t, err)
	args := append(wrapper, self) //nolint:gocritic // The wrapper is not used again.
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Env = append(os.Environ(), childVariable+"="+path)
	return cmd
}

func TestNothingIsLost(t *testing.T) {
	unbroken, started := newPath(t), time.Now()
	if output, err := child(t, unbroken).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	whole := time.Since(started)

	t.Run("to kills", func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for midway := 0; midway < 12; {
			path := newPath(t)
			// Lives start short, to hit the making of the file, and grow until one is enough.
			for longest := whole / 200; ; longest += longest / 6 {
				if !killed(t, path, time.Duration(random.Int64N(int64(longest)))) {
					break
				}
				if committed(t.Context(), path) > 0 {
					midway++
				}
			}
			sameRows(t, path, unbroken)
			if runs := storetest.Query(t, path, "SELECT group_concat(outcome) FROM runs"); runs != "done" {
				t.Errorf("the runs are %s", runs)
			}
		}
	})

	// The system refuses a write past the limit, as it does on a full disk.
	t.Run("to a full disk", func(t *testing.T) {
		shell, path := testenv.Program(t, "sh"), newPath(t)
		for _, blocks := range []int{8, 70, 200, 500, 900, 1400} {
			output, err := child(t, path, shell, "-c", fmt.Sprintf(`ulimit -f %d && exec "$0"`, blocks)).CombinedOutput()
			if err == nil || !strings.Contains(string(output), path) {
				t.Fatalf("with %d blocks: %v: %s", blocks, err, output)
			}
		}
		if len(puzzlesOf(t, path)) == 0 {
			t.Error("nothing was kept")
		}
		mustRun(t, path, Plan{}, Options{Resume: true})
		sameRows(t, path, unbroken)
	})
}

// killed runs a child, and reports whether it had to be killed.
func killed(t *testing.T, path string, life time.Duration) bool {
	t.Helper()
	var output strings.Builder
	cmd := child(t, path)
	cmd.Stderr = &output
	storetest.Must(t, cmd.Start())
	timer := time.AfterFunc(life, func() { _ = cmd.Process.Kill() })
	err := cmd.Wait()
	if timer.Stop() && err != nil || output.Len() > 0 {
		t.Fatalf("%v: %s", err, output.String())
	}
	return err != nil
}

// interrupt leaves an unfinished run.
func interrupt(t *testing.T, path string, plan Plan, options Options) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options.Pool = hooked(1, func(_ context.Context, s shard.Shard) {
		if s.Number == 1 {
			cancel()
		}
	})
	if summary, err := Run(ctx, path, plan, options); !errors.Is(err, context.Canceled) || summary.Quotas[0].Made == 0 {
		t.Fatalf("got %+v, %v", summary, err)
	}
}

func TestResumeRefusesAnotherVersion(t *testing.T) {
	for _, column := range []string{"generator_version", "rater_version"} {
		path := newPath(t)
		interrupt(t, path, planOf(Quota{Count: 100, Band: "easy"}), seeded(11))
		storetest.Exec(t, path, "UPDATE runs SET "+column+" = 0")
		_, err := Run(t.Context(), path, Plan{}, Options{Resume: true})
		text, theirs := fmt.Sprint(err), strings.TrimSuffix(column, "_version")+" 0"
		if !strings.Contains(text, theirs) || !strings.Contains(text, shard.Version()) {
			t.Errorf("got %v", err)
		}
	}
}

func TestResumeAfterTheSeedWasUsedAgain(t *testing.T) {
	path, unbroken := newPath(t), newPath(t)
	interrupt(t, path, planOf(Quota{Count: 100, Band: "easy"}), seeded(12))
	mustRun(t, path, planOf(Quota{Count: 7, Band: "easy"}), seeded(12))
	mustRun(t, path, Plan{}, Options{Resume: true})
	mustRun(t, unbroken, planOf(Quota{Count: 107, Band: "easy"}), seeded(12))
	sameRows(t, path, unbroken)
}

func TestWhichRunIsResumed(t *testing.T) {
	const easy, hard = `quota = [{count = 1, band = "easy"}]`, `quota = [{count = 1, band = "hard"}]`
	hardPlan := planOf(Quota{Count: 1, Rating: "2.6-4.4"})
	for i, c := range []struct {
		outcomes string // of runs 1, 2 and so on; the seed is the number, and run 1 is hard
		plan     Plan
		seed     *uint64
		want     string
	}{
		{outcomes: "", want: "there is no run to resume"},
		{outcomes: "", plan: hardPlan, want: "new"},
		{outcomes: "done done", want: "run 2"},
		{outcomes: "running interrupted", want: "run 2"},
		{outcomes: "failed done", want: "run 1"},
		{outcomes: "short done", want: "run 2"},
		{outcomes: "running short", want: "run 2"},
		{outcomes: "short done", seed: new(uint64(1)), want: "run 1"},
		{outcomes: "running running", plan: hardPlan, want: "run 1"},
		{outcomes: "running", plan: hardPlan, seed: new(uint64(5)), want: "has another plan or seed"},
		{outcomes: "done", plan: hardPlan, seed: new(uint64(5)), want: "new"},
		{outcomes: "done", seed: new(uint64(5)), want: "there is no run to resume"},
	} {
		var runs []store.Run
		for j, outcome := range strings.Fields(c.outcomes) {
			runs = append(runs, store.Run{
				ID: int64(j + 1), Seed: uint64(j + 1), Kind: store.Generated, Plan: easy, Outcome: store.Outcome(outcome),
			})
			runs[0].Plan = hard
		}
		quotas, _ := c.plan.read() // An empty plan has none.
		run, err := pickRun(append(runs, store.Run{ID: 9, Kind: store.Imported, Outcome: store.Running}), quotas, c.seed)
		got := "new"
		if err != nil {
			got = err.Error()
		} else if run != nil {
			got = fmt.Sprint("run ", run.ID)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
}

// A run stores its plan as TOML, and reads it again to resume.
func FuzzPlansSurviveBeingStored(f *testing.F) {
	f.Add(`quota = [{count = 1, rating = 4.2, clues = "22-26", symmetry = "flip", minimal = true, patience = 5}]`)
	f.Add(`quota = [{count = 1, name = "a", effort = 300, needs = "aic", pattern = "ring", from = "./random"}]`)
	f.Add(`quota = [{count = 9, band = "hard,expert", hardest = "x-wing..", clues = "0+", per-family = 2}]`)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := plan.Read(strings.NewReader(text), "plan.toml")
		if err != nil {
			return
		}
		stored, err := toml.Marshal(inWords(file.Quotas))
		if err != nil || !hasPlan(store.Run{Plan: string(stored)}, file.Quotas) {
			t.Fatalf("%v came back as %s, %v", file.Quotas, stored, err)
		}
	})
}
