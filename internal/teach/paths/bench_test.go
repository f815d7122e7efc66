package paths_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/rating"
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
		puzzles.WriteString(r.String() + "\n")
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

// BenchmarkTags tags puzzles, for profiling: those of paths.tsv, which are all extreme,
// and random ones of each band.
func BenchmarkTags(b *testing.B) {
	sets := map[string][]teachtest.Puzzle{}
	for _, r := range references(b) {
		sets["paths"] = append(sets["paths"], r.Puzzle)
	}
	for _, z := range teachtest.Read(b, "../../../rating/testdata/natural.tsv") {
		sets["natural"], sets[z.ER.Band().String()] = append(sets["natural"], z), append(sets[z.ER.Band().String()], z)
	}
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		b.Run(name, func(b *testing.B) {
			var solver paths.Solver
			for b.Loop() {
				for i := range sets[name] {
					z := &sets[name][i]
					if _, err := solver.Tags(b.Context(), z.Puzzle, &z.Solution); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(1000*b.N*len(sets[name])), "µs/puzzle")
		})
	}
}

// BenchmarkGrade grades Solo's puzzles of some kinds. Each has rules of its own, as a
// generator's killers and jigsaws do.
func BenchmarkGrade(b *testing.B) {
	all := teachtest.Solo(b)
	for _, kind := range []string{"diagonal", "jigsaw", "killer", "16x16"} {
		set := catalog.Filter(all, func(z teachtest.Puzzle) bool { return z.Kind().String() == kind })
		for _, ceiling := range []rating.Band{rating.Medium, rating.Hard} {
			b.Run(kind+"/"+ceiling.String(), func(b *testing.B) {
				var solver paths.Solver
				for i := 0; b.Loop(); i++ {
					z := &set[i%len(set)]
					if _, _, err := solver.Grade(b.Context(), z.Puzzle, &z.Solution, ceiling); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
