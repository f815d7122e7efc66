package paths_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/paths"
)

// cpuSeconds runs a program in a directory, on one core, and returns its CPU time.
func cpuSeconds(b *testing.B, dir string, args ...string) float64 {
	b.Helper()
	if _, err := exec.LookPath("taskset"); err == nil {
		args = append([]string{"taskset", "-c", "0"}, args...)
	}
	stdout, err := os.Create(filepath.Join(dir, "stdout"))
	if err != nil {
		b.Fatal(err)
	}
	defer stdout.Close()
	var stderr strings.Builder
	cmd := exec.CommandContext(b.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, stdout, &stderr
	if err := cmd.Run(); err != nil {
		b.Fatalf("%v: %v\n%s", args, err, &stderr)
	}
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

// requireCount fails unless a text occurs so many times in a file.
func requireCount(b *testing.B, path, text string, want int) {
	b.Helper()
	content, err := os.ReadFile(path)
	if n := strings.Count(string(content), text); err != nil || n != want {
		b.Fatalf("%s has %q %d times, want %d: %v", path, text, n, want, err)
	}
}

// BenchmarkPaths times "sudoku explain" on the puzzles of paths.tsv, beside HoDoKu
// if the variable HODOKU names its jar.
func BenchmarkPaths(b *testing.B) {
	sudoku, dir, all := testenv.Build(b, "sudoku"), b.TempDir(), references(b)
	var puzzles strings.Builder
	for _, r := range all {
		puzzles.WriteString(r.Clues.String() + "\n")
	}
	if err := os.WriteFile(filepath.Join(dir, "puzzles.txt"), []byte(puzzles.String()), 0o600); err != nil {
		b.Fatal(err)
	}
	seconds := map[string]float64{}
	for b.Loop() {
		explain := func(kind, format string) {
			seconds[kind+"-"+format] += cpuSeconds(b, dir,
				sudoku, "explain", "--workers", "1", "--path", kind, "--format", format, "puzzles.txt")
			if format == "text" {
				requireCount(b, filepath.Join(dir, "stdout"), "\nSolution ", len(all))
			}
		}
		explain("simple", "tsv")
		explain("simple", "text")
		explain("short", "text")
		if jar := os.Getenv("HODOKU"); jar != "" {
			seconds["hodoku"] += cpuSeconds(b, dir,
				"java", "-Djava.awt.headless=true", "-jar", jar, "/bs", "puzzles.txt", "/vp", "/o", "hodoku.txt")
			requireCount(b, filepath.Join(dir, "hodoku.txt"), " #", len(all))
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, total := range seconds {
		b.ReportMetric(1000*total/float64(b.N*len(all)), name+"-ms/puzzle")
		if peer := seconds["hodoku"]; peer > 0 && name != "hodoku" {
			b.ReportMetric(peer/total, name+"-times-hodoku")
		}
	}
}

// BenchmarkTaggedPlan compares the CPU time of a plan, whose puzzles are now tagged,
// with that of the earlier program that the variable RELEASED names.
func BenchmarkTaggedPlan(b *testing.B) {
	const rounds = 5
	release := os.Getenv("RELEASED")
	if release == "" {
		b.Skip("RELEASED does not name an earlier sudoku program")
	}
	plan, err := filepath.Abs("testdata/bands.toml")
	if err != nil {
		b.Fatal(err)
	}
	run := func(program string) float64 {
		return cpuSeconds(b, b.TempDir(), program, "generate", "--plan", plan, "--seed", "1", "--workers", "1")
	}
	sudoku := testenv.Build(b, "sudoku")
	var ratios []float64
	for b.Loop() {
		for range rounds {
			ratios = append(ratios, run(sudoku)/run(release))
		}
	}
	slices.Sort(ratios)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ratios[len(ratios)/2], "times-release-cpu")
}

// BenchmarkTags tags the puzzles of paths.tsv, for profiling.
func BenchmarkTags(b *testing.B) {
	var solver paths.Solver
	all := references(b)
	for i := 0; b.Loop(); i++ {
		r := &all[i%len(all)]
		if _, err := solver.Tags(b.Context(), r.Clues, r.Solution); err != nil {
			b.Fatal(err)
		}
	}
}
