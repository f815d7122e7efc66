package dashboards

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const smallPlan = `
[[quota]]
name = "warm-up"
count = 10
band = "easy"

[[quota]]
count = 2
kind = "6x6"
band = "easy"

[bench]
solver = "portable"
time = "50ms"
`

func (s *stack) outlets(args ...string) []string {
	return append(args, "--push-gateway", s.gateway, "--metrics-file", "sudoku.prom")
}

// writeBaseline makes a baseline in which the portable engine took about so many
// nanoseconds a puzzle.
func (s *stack) writeBaseline(nanoseconds int) {
	var b bytes.Buffer
	for i := range 6 {
		fmt.Fprintf(&b, "BenchmarkSolve/set=corpus-easy/solver=portable/mode=unique 100 %d.%d ns/op\n", nanoseconds, i)
	}
	s.must(os.WriteFile(filepath.Join(s.dir, "baseline.txt"), b.Bytes(), 0o666))
}

func (s *stack) benchmark(status int, external string) {
	s.run(status, s.bench, s.outlets("--corpus", "corpus.db", "--band", "easy", "--latest", "--record",
		"--size", "100", "--rounds", "6", "--mode", "unique", "--solver", "portable", "--baseline", "baseline.txt",
		"--external", fmt.Sprintf("other='%s' %s", s.sudoku, external))...)
}

// cronNight runs the manual's cron line, with this stack's paths and gateway and a small plan.
func (s *stack) cronNight() {
	line := regexp.MustCompile(`(?m)^\d+ \d+ \* \* \* (.*)`).FindStringSubmatch(s.read("../docs/operations.md"))[1]
	line = strings.NewReplacer(
		"/usr/bin/sudoku", s.sudoku,
		"/var/lib/ninefold", s.TempDir(),
		"127.0.0.1:9091", s.gateway,
		" nightly ", " nightly --plan small.toml ",
	).Replace(line)
	s.must(os.WriteFile(filepath.Join(s.dir, "small.toml"), []byte(smallPlan), 0o666))
	s.run(0, "sh", "-c", line)
	pushed, err := body(http.Get("http://" + s.gateway + "/metrics"))
	s.must(err)
	if !bytes.Contains(pushed, []byte("sudoku_generate_last_success_timestamp_seconds{")) {
		s.Errorf("the cron line reported no success: %s", line)
	}
}

// night runs a small night in the stack's folder.
func (s *stack) night(status int, args ...string) {
	s.Helper()
	s.run(status, s.sudoku, s.outlets(append([]string{"nightly", "--dir", ".", "--plan", "small.toml"}, args...)...)...)
}

func (s *stack) goodNight() {
	s.must(os.WriteFile(filepath.Join(s.dir, "used.txt"), nil, 0o666))
	s.night(0)
	s.writeBaseline(1e9)
}
