package headline

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/puzzle"
)

// A solved puzzle comes with the solution that its source gives.
type solved struct {
	puzzle   puzzle.Puzzle
	solution puzzle.Grid
}

// variantSets returns Solo's puzzles by kind, the hard killers as "tarek", and the
// published 16x16s.
func variantSets(b *testing.B) map[string][]solved {
	sets := map[string][]solved{}
	for _, file := range []string{"solo", "published"} {
		for _, row := range testenv.Lines(b, testenv.Shared(b, "variants/"+file+".tsv"))[1:] {
			fields := strings.Split(row, "\t")
			p, err := puzzle.Parse(fields[3])
			if err != nil {
				b.Fatal(err)
			}
			solution, err := p.Rules.ParseGrid(fields[4])
			if err != nil {
				b.Fatal(err)
			}
			name := file + "-" + fields[0]
			if fields[1] == "tarek" {
				name = "tarek"
			}
			if file == "solo" || name == "tarek" || name == "published-16x16" {
				sets[name] = append(sets[name], solved{puzzle: p, solution: solution})
			}
		}
	}
	return sets
}

// solving returns a run of a command on so many shuffles of each puzzle of a set,
// and a check of what it printed.
func solving(b *testing.B, dir string, args []string, set []solved, passes int) (r runner, check func()) {
	random := rand.New(rand.NewPCG(1, 2))
	var input strings.Builder
	var solutions []string
	for _, s := range slices.Repeat(set, passes) {
		p, solution := s.puzzle.Shuffled(s.solution, random)
		fmt.Fprintln(&input, p)
		solutions = append(solutions, p.Rules.Format(&solution))
	}
	r = runner{args: args, puzzles: len(solutions), input: strconv.Itoa(passes)}
	if err := os.WriteFile(filepath.Join(dir, r.input), []byte(input.String()), 0o600); err != nil {
		b.Fatal(err)
	}
	return r, func() {
		for i, line := range testenv.Lines(b, filepath.Join(dir, "stdout")) {
			if !strings.Contains(line, solutions[i]) {
				b.Fatalf("%v answers puzzle %d with %q", args, i+1, line)
			}
		}
	}
}

// BenchmarkVariants proves puzzles unique beside the Interactive Sudoku Solver.
// ISS is a command that reads a puzzle a line, and prints each one's solution.
// Each program solves a set a few times over, then three times as often, and is
// timed by the difference, which leaves out its start-up and its compiler's warm-up.
func BenchmarkVariants(b *testing.B) {
	commands := map[string][]string{ours: {testenv.Build(b, "sudoku"), "solve", "--workers", "1"}}
	if peer := strings.Fields(os.Getenv("ISS")); len(peer) > 0 {
		commands["iss"] = peer
	}
	sets := variantSets(b)
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		b.Run(name, func(b *testing.B) {
			dir, rates := b.TempDir(), map[string]float64{}
			for b.Loop() {
				for program, args := range commands {
					const leastSeconds = 0.8
					passes := 1
					warmUp, _ := solving(b, dir, args, sets[name], passes)
					for taken := warmUp.seconds(b, dir); taken < leastSeconds/2; taken = warmUp.seconds(b, dir) {
						passes = int(float64(passes) * leastSeconds / taken)
						warmUp, _ = solving(b, dir, args, sets[name], passes)
					}
					r, check := solving(b, dir, args, sets[name], 3*passes)
					whole := r.seconds(b, dir)
					check()
					rates[program] = float64(r.puzzles-warmUp.puzzles) / (whole - warmUp.seconds(b, dir))
				}
			}
			report(b, rates)
		})
	}
}

// BenchmarkGraded makes graded variants beside Simon Tatham's Solo, which is SOLO
// or sgt-solo. Ours go into a corpus, and Solo's to its output.
func BenchmarkGraded(b *testing.B) {
	sudoku := testenv.Build(b, "sudoku")
	solo, _ := exec.LookPath(cmp.Or(os.Getenv("SOLO"), "sgt-solo"))
	for _, order := range []struct {
		kind, band, solo string
		count            int // of Solo's; ours are five times as many
	}{
		{kind: "diagonal", band: "hard", solo: "3x3xda", count: 100},
		{kind: "jigsaw", band: "hard", solo: "9jda", count: 40},
		{kind: "killer", band: "medium", solo: "3x3kdb", count: 100},
		{kind: "16x16", band: "hard", solo: "4x4da", count: 8},
	} {
		b.Run(order.band+"-"+order.kind, func(b *testing.B) {
			rates := map[string]float64{}
			for b.Loop() {
				dir, count := b.TempDir(), 5*order.count
				generate := []string{sudoku, "generate", "--workers", "1", "--seed", "1",
					"--kind", order.kind, "--band", order.band, "--count", strconv.Itoa(count)}
				rates[ours] = float64(count) / runner{args: generate}.seconds(b, dir) // It fails if it falls short.
				if solo != "" {
					args := []string{solo, "--generate", strconv.Itoa(order.count), order.solo + "#1"}
					rates["solo"] = runner{args: args, puzzles: order.count}.rate(b, dir)
				}
			}
			report(b, rates)
		})
	}
}
