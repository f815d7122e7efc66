package headline

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
)

// raters writes the puzzles to a new folder, and returns it with the commands
// that rate them there.
func raters(b *testing.B, puzzles []string) (dir string, runners map[string]runner) {
	dir = b.TempDir()
	text := strings.Join(puzzles, "\n") + "\n"
	if err := os.WriteFile(filepath.Join(dir, "puzzles.txt"), []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	n := len(puzzles)
	runners = map[string]runner{ours: {args: []string{testenv.Build(b, "sudoku"), "rate", "puzzles.txt"}, puzzles: n}}
	if peer := os.Getenv("SKFR"); peer != "" {
		runners["skfr"] = runner{args: []string{peer, "--input=puzzles"}, puzzles: n, output: "puzzles_rat.txt"}
	}
	return dir, runners
}

func BenchmarkRate(b *testing.B) {
	var puzzles []string
	for _, row := range testenv.Lines(b, filepath.Join(testenv.Root(b), "rating", "testdata", "natural.tsv"))[1:] {
		puzzle, _, _ := strings.Cut(row, "\t")
		puzzles = append(puzzles, puzzle)
	}
	dir, runners := raters(b, puzzles)
	race(b, dir, runners)
}

// BenchmarkRateHardest rates every third of the published puzzles from ER 10.4
// to 11.8. Each program has one turn, which takes up to a minute.
func BenchmarkRateHardest(b *testing.B) {
	var puzzles []string
	for i, row := range testenv.Lines(b, testenv.Shared(b, "rating/extreme.tsv"))[1:] {
		fields := strings.Split(row, "\t")
		er, err := strconv.ParseFloat(fields[1], 64)
		if err != nil {
			b.Fatal(err)
		}
		if er >= 10.4 && er <= 11.8 && i%3 == 0 {
			puzzles = append(puzzles, fields[0])
		}
	}
	dir, runners := raters(b, puzzles)
	rates := map[string]float64{}
	for b.Loop() {
		for name, r := range runners {
			rates[name] = r.rate(b, dir)
		}
	}
	report(b, rates)
}
