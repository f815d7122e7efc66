package headline

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"example.com/ninefold/internal/bench"
	"example.com/ninefold/internal/support/testenv"
)

// sets are the public sets, and the sizes that shuffles fill them out to, so
// that start-up no longer counts.
var sets = []struct {
	name string
	size int
}{
	{name: "kaggle", size: 300_000},
	{name: "minimal", size: 120_000},
	{name: "17-clue", size: 120_000},
	{name: "top1465", size: 30_000},
	{name: "hardest-11plus", size: 5_000},
	{name: "hardest-1106", size: 3_000},
	{name: "many-solutions", size: 90_000},
}

// external returns the flags for the peer that a variable names, if it is set.
func external(variable, name, arguments string, flags ...string) []string {
	if os.Getenv(variable) == "" {
		return nil
	}
	return append([]string{"--external", name + "=" + os.Getenv(variable) + arguments}, flags...)
}

// rank has sudoku-bench time the solvers and check their answers.
func rank(b *testing.B, harness, set string, size int, flags ...[]string) {
	saved := filepath.Join(b.TempDir(), "results.json")
	file := testenv.Shared(b, "solver/"+set+".txt")
	args := []string{"--solver", "none", "--set", file, "--size", strconv.Itoa(size), "--save", saved}
	for _, more := range flags {
		args = append(args, more...)
	}
	for b.Loop() {
		if output, err := exec.CommandContext(b.Context(), harness, args...).CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
	}
	results, err := bench.ReadBaseline(saved)
	if err != nil {
		b.Fatal(err)
	}
	rates := map[string]float64{}
	for _, row := range results.Rankings[0].Rows {
		rates[row.Solver] = row.PerSecond
	}
	report(b, rates)
}

func BenchmarkSolve(b *testing.B) {
	sudoku, harness := testenv.Build(b, "sudoku"), testenv.Build(b, "sudoku-bench")
	for _, set := range sets {
		b.Run(set.name, func(b *testing.B) {
			rank(b, harness, set.name, set.size,
				[]string{"--mode", "unique", "--external", ours + "='" + sudoku + "' solve --workers 1"},
				external("TDOKU", "tdoku", "", "--counts-only", "tdoku"),
				external("SCHOKU", "schoku", " -t1 -rM {in} {out}", "--trust-unique", "schoku"),
				external("RUST_SUDOKU", "rust", ""))
		})
	}
}

// go-sudoku is timed to its first solution, so the portable engine is too.
func BenchmarkPortable(b *testing.B) {
	sudoku, harness := testenv.Build(b, "sudoku"), testenv.Build(b, "sudoku-bench")
	for _, set := range sets {
		b.Run(set.name, func(b *testing.B) {
			portable := ours + "='" + sudoku + "' solve --workers 1 --engine portable --limit 1"
			rank(b, harness, set.name, min(set.size, 20_000),
				[]string{"--mode", "first", "--rounds", "6", "--external", portable},
				external("GO_SUDOKU", "go-sudoku", ""))
		})
	}
}
