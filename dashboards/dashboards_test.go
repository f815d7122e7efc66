package dashboards

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
)

func promtool(t *testing.T, stdin []byte, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "promtool"), args...)
	cmd.Stdin = bytes.NewReader(stdin)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("promtool %v: %v\n%s", args, err, output)
	}
}

func TestConfigurationAndRules(t *testing.T) {
	promtool(t, nil, "check", "config", "prometheus.yml")
	promtool(t, nil, "test", "rules", filepath.Join("testdata", "alerts_test.yml"))

	s := &stack{T: t}
	tests, manual := s.read("testdata/alerts_test.yml"), s.read("../docs/metrics.md")
	for _, match := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(s.read("alerts.yml"), -1) {
		if !strings.Contains(tests, match[1]+"\n        exp_alerts:") || !strings.Contains(tests, match[1]+"}") {
			t.Errorf("%s needs a test in which it fires, and one in which it does not", match[1])
		}
		if !strings.Contains(manual, "`"+match[1]+"`") {
			t.Errorf("docs/metrics.md lacks %s", match[1])
		}
	}
}

func TestOnRealServers(t *testing.T) {
	testenv.Program(t, "prometheus")
	testenv.Program(t, "promtool")
	gateway := testenv.Program(t, "prometheus-pushgateway", "pushgateway")
	s := &stack{T: t, dir: t.TempDir(), sudoku: testenv.Build(t, "sudoku"), bench: testenv.Build(t, "sudoku-bench")}
	s.gateway = s.start(gateway, "--web.listen-address="+anyPort, "--persistence.file=")(listeningOn)
	s.goodNight()

	nats := s.startNATS()
	serve := s.start(s.sudoku, "serve", "--addr", anyPort, "--metrics-addr", anyPort)
	worker := s.start(s.sudoku, "worker", "--nats", nats, "--workers", "1", "--metrics-addr", anyPort)
	generate := s.start(s.sudoku, "generate", "--corpus", "live.db", "--count", "1000000", "--band", "extreme", "--nats", nats, "--metrics-addr", anyPort)
	// Its first contest is soon done, and backtracking makes the second outlast the test.
	bench := s.start(s.bench, "--solver", "backtracking", "--set", "easy", "--set", "hard", "--size", "50", "--rounds", "1000", "--metrics-addr", anyPort)
	targets := map[string]string{
		":9091": s.gateway, ":9101": serve(metricsAt), ":9102": worker(metricsAt), ":9103": generate(metricsAt), ":9104": bench(metricsAt),
	}
	s.startPrometheus(targets)
	s.await(`count(up == 1) == 5`)
	s.play(serve(`serving .* at http://`))

	s.checkPanels()
	s.await(`sudoku_bench_puzzles_per_second{job="sudoku_live"}`)
	for port, address := range targets {
		if port != ":9091" {
			text, err := body(http.Get("http://" + address + "/metrics"))
			s.must(err)
			s.checkExposition(text)
		}
	}
	s.checkExposition([]byte(s.read(filepath.Join(s.dir, "sudoku.prom"))))
	if rows, _ := s.query(`ALERTS{alertstate="firing"}`); rows != nil {
		t.Errorf("after a good night, these fire: %v", rows)
	}
	s.badNight()
}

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
	s.run(status, s.bench, s.outlets("--corpus", "corpus.db", "--band", "easy", "--latest", "--record", "--size", "100", "--rounds", "6",
		"--mode", "unique", "--solver", "portable", "--baseline", "baseline.txt", "--external", fmt.Sprintf("other='%s' %s", s.sudoku, external))...)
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
		return fmt.Sprint(s.await(`count(` + successes + `) == 2`)[0].Value[1], s.await(`sum(` + successes + `)`)[0].Value[1])
	}
	firing := func(alert string) { s.await(`ALERTS{alertstate="firing", ` + alert + `}`) }
	before := values()

	s.writeBaseline(1)
	s.benchmark(1, "convert") // It only repeats the puzzles.
	firing(`alertname="SudokuSolverWrong", solver="other"`)
	firing(`alertname="SudokuSolverSlower", solver="portable"`)
	s.run(3, s.sudoku, s.outlets("generate", "--count", "1000000", "--band", "extreme", "--time-limit", "200ms")...)
	firing(`alertname="SudokuQuotaShort", quota="extreme"`)

	if after := values(); after != before {
		s.Errorf("failed runs moved the last successes from %s to %s", before, after)
	}
	for _, name := range metricName.FindAllString(s.read("alerts.yml"), -1) {
		s.await(name + ` or up{job="` + name + `"}`)
	}
}

// play does what a visitor would, twice, so that counters are seen to rise.
func (s *stack) play(address string) {
	jar, _ := cookiejar.New(nil) // It cannot fail.
	client := &http.Client{Jar: jar}
	post := func(path, request string) []byte {
		reply, err := body(client.Post("http://"+address+path, "application/json", strings.NewReader(request)))
		s.must(err)
		return reply
	}
	for round := 1; round <= 2; round++ {
		var game struct {
			ID     json.RawMessage
			Puzzle string
		}
		s.must(json.Unmarshal(post("/api/games", `{"band": "easy"}`), &game))
		path := "/api/games/" + strings.Trim(string(game.ID), `"`)
		post(path+"/hint", `{}`)
		post(path+"/moves", fmt.Sprintf(`{"cell": %d, "digit": 1}`, strings.Index(game.Puzzle, ".")))
		s.await(fmt.Sprint("sudoku_moves_total == ", round))
	}
}

type dashboard struct {
	Templating struct {
		List []struct{ Name, Type, Query string }
	}
	Panels []struct {
		Title, Type string
		Targets     []struct{ Expr, LegendFormat string }
	}
}

var (
	metricName  = regexp.MustCompile(`\bsudoku_\w+`)
	labelValues = regexp.MustCompile(`^label_values\((.+), (\w+)\)$`)
	legendLabel = regexp.MustCompile(`{{(\w+)}}`)
)

func (s *stack) checkPanels() {
	files, err := filepath.Glob("*.json")
	if err != nil || len(files) < 3 {
		s.Fatalf("found the dashboards %v, %v", files, err)
	}
	for _, file := range files {
		var d dashboard
		s.must(json.Unmarshal([]byte(s.read(file)), &d))
		fill := s.variables(&d)
		s.eventually(func() (err error) {
			for _, panel := range d.Panels {
				if panel.Type != "row" && len(panel.Targets) == 0 {
					s.Fatalf("%s: %q has no query", file, panel.Title)
				}
				for _, target := range panel.Targets {
					if fault := s.checkQuery(fill.Replace(target.Expr), target.LegendFormat); fault != nil {
						err = errors.Join(err, fmt.Errorf("%s: %q: %w", file, panel.Title, fault))
					}
				}
			}
			return err
		})
	}
}

// variables fills in a dashboard's variables as Grafana does: each with the
// first value of its query.
func (s *stack) variables(d *dashboard) *strings.Replacer {
	pairs := []string{"$__rate_interval", "5m", "$__range", "1h"}
	for _, variable := range d.Templating.List {
		if match := labelValues.FindStringSubmatch(variable.Query); match != nil {
			pairs = append(pairs, "$"+variable.Name, s.await(match[1])[0].Metric[match[2]])
		}
	}
	return strings.NewReplacer(pairs...)
}

// checkQuery wants rows, with the labels that the legend shows. It also wants
// each metric to exist, since "or" can hide one that does not.
func (s *stack) checkQuery(expression, legend string) error {
	rows, err := s.query(expression)
	if err != nil {
		return err
	}
	for _, match := range legendLabel.FindAllStringSubmatch(legend, -1) {
		if rows[0].Metric[match[1]] == "" {
			return fmt.Errorf("no label %s in %v", match[1], rows[0].Metric)
		}
	}
	for _, name := range metricName.FindAllString(expression, -1) {
		if _, err := s.query(name + ` or up{job="` + name + `"}`); err != nil {
			return err
		}
	}
	return nil
}

// checkExposition wants metrics that pass promtool's lint, and are in the manual.
func (s *stack) checkExposition(text []byte) {
	promtool(s.T, text, "check", "metrics")
	manual := s.read("../docs/metrics.md")
	for _, match := range regexp.MustCompile(`(?m)^# TYPE (\w+)`).FindAllSubmatch(text, -1) {
		name := regexp.MustCompile(`^sudoku_(generate|bench)_last_`).ReplaceAllString(string(match[1]), "sudoku_JOB_last_")
		if !strings.HasPrefix(name, "sudoku_") || !strings.Contains(manual, "`"+name+"`") {
			s.Errorf("%s lacks the prefix, or is not in docs/metrics.md", name)
		}
	}
}
