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
		" nightly ", " nightly --plan small.toml --bench-arg --solver=portable --bench-arg --time=50ms ",
	).Replace(line)
	s.must(os.WriteFile(filepath.Join(s.dir, "small.toml"), []byte("[[quota]]\ncount = 20"), 0o666))
	s.run(0, "sh", "-c", line)
	pushed, err := body(http.Get("http://" + s.gateway + "/metrics"))
	s.must(err)
	if !bytes.Contains(pushed, []byte("sudoku_generate_last_success_timestamp_seconds{")) {
		s.Errorf("the cron line reported no success: %s", line)
	}
}

func (s *stack) goodNight() {
	s.run(0, s.sudoku, s.outlets("generate", "--count", "25", "--seed", "1")...)
	s.writeBaseline(1e9)
	s.benchmark(0, "solve")
}

// badNight sets off alerts with real runs, which shows that the rules name the
// metrics and labels that the programs have.
func (s *stack) badNight() {
	const successes = `{__name__=~"sudoku_.*_last_success_timestamp_seconds"}`
	values := func() string {
		s.await(`count(` + successes + `) == 3`)
		return fmt.Sprint(s.await(`sum(` + successes + `)`)[0].Value[1])
	}
	firing := func(alert string) { s.await(`ALERTS{alertstate="firing", ` + alert + `}`) }
	before := values()

	s.writeBaseline(1)
	s.benchmark(1, "convert") // It only repeats the puzzles.
	firing(`alertname="SudokuSolverWrong", solver="other"`)
	firing(`alertname="SudokuSolverSlower", solver="portable"`)
	s.run(3, s.sudoku, s.outlets("generate", "--count", "1000000", "--band", "extreme", "--time-limit", "200ms")...)
	firing(`alertname="SudokuQuotaShort", quota="extreme"`)

	// A night that fails before it has begun leaves nothing of the short one.
	s.run(1, s.sudoku, s.outlets("nightly", "--dir", ".", "--plan", "missing.toml")...)
	firing(`alertname="SudokuNightlyFailed"`)
	s.await(`absent(ALERTS{alertname="SudokuQuotaShort"})`)
	s.await(`absent(sudoku_quota_made{job="sudoku_generate"})`)
	textfile := s.read(filepath.Join(s.dir, "sudoku.prom"))
	if strings.Contains(textfile, "sudoku_quota_made") || strings.Contains(textfile, "quotas_short 1") {
		s.Errorf("the textfile still tells of the short night:\n%s", textfile)
	}
	s.checkExposition([]byte(textfile))
	s.run(1, s.sudoku, s.outlets("nightly", "--dir", "sudoku.prom")...)
	firing(`alertname="SudokuNightlyStepFailed", step="folder"`)

	if after := values(); after != before {
		s.Errorf("failed runs moved the last successes from %s to %s", before, after)
	}
	for _, name := range metricName.FindAllString(s.read("alerts.yml"), -1) {
		s.await(name + ` or up{job="` + name + `"}`)
	}
}
