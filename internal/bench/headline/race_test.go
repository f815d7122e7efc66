package headline

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
)

const (
	ours   = "ninefold"
	rounds = 7
)

// report gives each program's puzzles a second, and ours against the best peer.
func report(b *testing.B, rates map[string]float64) { reportIn(b, "puzzles/s", rates) }

func reportIn(b *testing.B, unit string, rates map[string]float64) {
	b.ReportMetric(0, "ns/op")
	best := 0.0
	for name, rate := range rates {
		b.ReportMetric(rate, name+"-"+unit)
		if name != ours {
			best = max(best, rate)
		}
	}
	if best > 0 {
		b.ReportMetric(rates[ours]/best, "times-best-peer")
	}
}

// A runner is a command that writes one line for each of its puzzles.
type runner struct {
	args    []string
	puzzles int    // 0 leaves its output unchecked
	output  string // the file that it writes; stdout if empty
	input   string // the file on its stdin, if any
}

// race runs the commands in turns, on one core, and reports their medians.
func race(b *testing.B, dir string, runners map[string]runner) {
	entrants := map[string]entrant{}
	for name, r := range runners {
		entrants[name] = func() float64 { return r.rate(b, dir) }
	}
	report(b, takeTurns(b, entrants))
}

// An entrant does its work once, and returns how much it did in a second.
type entrant func() float64

// takeTurns runs the entrants in turns, and returns their medians.
func takeTurns(b *testing.B, entrants map[string]entrant) map[string]float64 {
	rates := map[string][]float64{}
	for b.Loop() {
		for range rounds {
			for name, run := range entrants {
				rates[name] = append(rates[name], run())
			}
		}
	}
	medians := map[string]float64{}
	for name, all := range rates {
		slices.Sort(all)
		medians[name] = all[len(all)/2]
	}
	return medians
}

// rate returns puzzles a second of CPU time.
func (r runner) rate(b *testing.B, dir string) float64 {
	return float64(r.puzzles) / r.seconds(b, dir)
}

func (r runner) seconds(b *testing.B, dir string) float64 {
	args := r.args
	if _, err := exec.LookPath("taskset"); err == nil {
		args = append([]string{"taskset", "-c", "0"}, args...)
	}
	stdout, err := os.Create(filepath.Join(dir, "stdout"))
	if err != nil {
		b.Fatal(err)
	}
	defer stdout.Close()
	cmd := exec.CommandContext(b.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Env = dir, stdout, append(os.Environ(), "GOMAXPROCS=1")
	if r.input != "" {
		stdin, err := os.Open(filepath.Join(dir, r.input))
		if err != nil {
			b.Fatal(err)
		}
		defer stdin.Close()
		cmd.Stdin = stdin
	}
	if err := cmd.Run(); err != nil {
		b.Fatalf("%v: %v", args, err)
	}

	output, err := os.ReadFile(filepath.Join(dir, cmp.Or(r.output, "stdout")))
	if lines := bytes.Count(output, []byte("\n")); err != nil || r.puzzles > 0 && lines != r.puzzles {
		b.Fatalf("%v wrote %d lines for %d puzzles: %v", args, lines, r.puzzles, err)
	}
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

func BenchmarkGenerate(b *testing.B) {
	const count, peerCount = 50_000, 5_000
	runners := map[string]runner{ours: {
		args: []string{
			testenv.Build(b, "sudoku"), "generate", "--unrated", "--symmetry", "none",
			"--seed", "1", "--count", strconv.Itoa(count),
		},
		puzzles: count,
	}}
	if peer := strings.Fields(os.Getenv("TDOKU_MINIMISE")); len(peer) > 0 {
		runners["tdoku"] = runner{args: append(peer, strconv.Itoa(peerCount)), puzzles: peerCount}
	}
	race(b, b.TempDir(), runners)
}
