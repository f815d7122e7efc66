package headline

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// These benchmarks give the solver one grid at a time.

// process times a command that reads input, and must print each of counts as the
// last field of a line. Its work is the sum of those: solutions, or proper puzzles.
func process(b *testing.B, args []string, input string, counts ...int) entrant {
	return func() float64 {
		cmd := exec.CommandContext(b.Context(), args[0], args[1:]...)
		cmd.Stdin = strings.NewReader(input)
		start := time.Now()
		output, err := cmd.Output() // sudoku solve exits with 1 for a grid with many solutions
		seconds := time.Since(start).Seconds()

		lines := strings.Split(strings.TrimSpace(string(output)), "\n")
		if len(lines) != len(counts) {
			b.Fatalf("%v wrote %d lines for %d grids: %v", args, len(lines), len(counts), err)
		}
		total := 0
		for i, line := range lines {
			if !strings.HasSuffix(" "+line, " "+strconv.Itoa(counts[i])) {
				b.Fatalf("%v wrote %q for a count of %d: %v", args, line, counts[i], err)
			}
			total += counts[i]
		}
		return float64(total) / seconds
	}
}

// BenchmarkUnique parses and solves each line in a loop, as tdoku's command does.
func BenchmarkUnique(b *testing.B) {
	for _, set := range sets[:len(sets)-1] { // the last has no proper puzzles
		b.Run(set.name, func(b *testing.B) {
			lines := testenv.Lines(b, testenv.Shared(b, "solver/"+set.name+".txt"))
			random := rand.New(rand.NewPCG(1, 2))
			puzzles := make([]string, set.size/2)
			for i := range puzzles {
				puzzle, err := grid.Parse(lines[i%len(lines)])
				if err != nil {
					b.Fatal(err)
				}
				puzzles[i] = puzzle.Shuffled(random).String()
			}

			entrants := map[string]entrant{ours: func() float64 {
				start := time.Now()
				for _, line := range puzzles {
					puzzle, err := grid.Parse(line)
					if err == nil {
						_, err = solver.Unique(puzzle)
					}
					if err != nil {
						b.Fatalf("%v: %v", line, err)
					}
				}
				return float64(len(puzzles)) / time.Since(start).Seconds()
			}}
			if peer := strings.Fields(os.Getenv("TDOKU")); len(peer) > 0 {
				input := strings.Join(puzzles, "\n") + "\n"
				entrants["tdoku"] = process(b, peer, input, slices.Repeat([]int{1}, len(puzzles))...)
			}
			report(b, takeTurns(b, entrants))
		})
	}
}

// BenchmarkCount counts all solutions of each grid of counts.tsv that has a
// million or more, in a process of its own.
func BenchmarkCount(b *testing.B) {
	const limit = "1000000000"
	sudoku := testenv.Build(b, "sudoku")
	for _, line := range testenv.Lines(b, filepath.Join(testenv.Root(b), "solver", "testdata", "counts.tsv")) {
		puzzle, count, _ := strings.Cut(line, "\t")
		solutions, err := strconv.Atoi(count)
		if err != nil || solutions < 1_000_000 {
			continue
		}
		b.Run(count, func(b *testing.B) {
			counter := func(args ...string) entrant { return process(b, args, puzzle+"\n", solutions) }
			entrants := map[string]entrant{ours: counter(sudoku, "solve", "--workers", "1", "--limit", limit)}
			for name, variable := range map[string]string{"tdoku": "TDOKU", "rust": "RUST_SUDOKU"} {
				if peer := strings.Fields(os.Getenv(variable)); len(peer) > 0 {
					entrants[name] = counter(append(peer, limit)...)
				}
			}
			reportIn(b, "solutions/s", takeTurns(b, entrants))
		})
	}
}

// BenchmarkCountOnAllCores counts the ways to complete one band.
func BenchmarkCountOnAllCores(b *testing.B) {
	const limit, solutions = "1000000000000", 7_802_998_272
	puzzle := "123456789456789123789123456" + strings.Repeat(".", 54) + "\n"
	sudoku := testenv.Build(b, "sudoku")
	on := func(workers int) entrant {
		args := []string{sudoku, "solve", "--workers", strconv.Itoa(workers), "--limit", limit}
		return process(b, args, puzzle, solutions)
	}
	rates := takeTurns(b, map[string]entrant{"one": on(1), "all": on(runtime.NumCPU())})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rates["all"], "solutions/s")
	b.ReportMetric(rates["all"]/rates["one"], "times-one-core")
}
