package dashboards

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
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

const manual = "../docs/reference/metrics.md"

func TestConfiguration(t *testing.T) { promtool(t, nil, "check", "config", "prometheus.yml") }

func TestOnRealServers(t *testing.T) {
	testenv.Program(t, "prometheus")
	testenv.Program(t, "promtool")
	gateway := testenv.Program(t, "prometheus-pushgateway", "pushgateway")
	s := &stack{T: t, dir: t.TempDir(), sudoku: testenv.Build(t, "sudoku"), bench: testenv.Build(t, "sudoku-bench")}
	s.exposed, s.alerted, s.stop = map[string]bool{}, map[string]bool{}, map[string]func(){}
	s.gateway = s.start(gateway, "--web.listen-address="+anyPort, "--persistence.file=")(listeningOn)
	s.cronNight()
	s.goodNight()

	nats := s.startNATS()
	serve := s.start(s.sudoku, "serve", "--addr", anyPort, "--metrics-addr", anyPort)
	worker := s.start(s.sudoku, "worker", "--nats", nats, "--workers", "1", "--metrics-addr", anyPort)
	generate := s.start(s.sudoku, "generate", "--corpus", "live.db", "--count", "1000000", "--band", "extreme",
		"--nats", nats, "--metrics-addr", anyPort)
	// Its first contest is soon done, and backtracking makes the second outlast the test.
	bench := s.start(s.bench, "--solver", "backtracking", "--set", "easy", "--set", "hard",
		"--size", "50", "--rounds", "1000", "--metrics-addr", anyPort)
	targets := map[string]string{
		":9091": s.gateway, ":9101": serve(metricsAt), ":9102": worker(metricsAt),
		":9103": generate(metricsAt), ":9104": bench(metricsAt),
	}
	s.startPrometheus(targets)
	s.await(`count(up == 1) == 5`)
	site := serve(`serving .* at http://`)
	s.play(site)
	s.night(0, "--used", "used.txt") // There is a players file now.
	s.benchmark(0, "solve")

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
	if rows, _ := s.query(`ALERTS`); rows != nil {
		t.Errorf("after a good night, these fire: %v", rows)
	}
	s.stopWorker(nats)
	s.stop["generate"]()
	s.stop["--solver"]()

	s.badSolvers()
	s.emptyStock(site)
	s.badNights()
	s.badServer(site)
	for _, match := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(s.read("alerts.yml"), -1) {
		if !s.alerted[match[1]] || !strings.Contains(s.read(manual), "`"+match[1]+"`") {
			t.Errorf("%s needs a real failure that sets it off, and a line in %s", match[1], manual)
		}
	}
	for _, match := range regexp.MustCompile("(?m)^\\| `(sudoku_\\w+)`").FindAllStringSubmatch(s.read(manual), -1) {
		if !s.exposed[match[1]] {
			t.Errorf("no program has %s, which is in %s", match[1], manual)
		}
	}
}

// stopWorker stops a worker as systemd would, and wants a status that its unit takes for success.
func (s *stack) stopWorker(nats string) {
	cmd := s.command(s.Context(), s.sudoku, "worker", "--nats", nats, "--workers", "1")
	log, err := cmd.StderrPipe()
	s.must(err)
	s.must(cmd.Start())
	_, err = bufio.NewReader(log).ReadString('\n')
	s.must(errors.Join(err, cmd.Process.Signal(syscall.SIGTERM)))
	_, _ = io.Copy(io.Discard, log)
	_ = cmd.Wait()
	want := fmt.Sprintf("\nSuccessExitStatus=%d\n", cmd.ProcessState.ExitCode())
	if !strings.Contains(s.read("../packaging/systemd/ninefold-worker.service"), want) {
		s.Errorf("the worker's unit lacks %q", want)
	}
}

// play does what a visitor would, twice. The first hint and the first requests
// must show as a rise, which takes series that were there at 0.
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
		s.await(`sum(increase(sudoku_hints_total[1h])) > 0`)
		s.await(`increase(sudoku_http_requests_total{route="POST /api/games"}[1h]) > 0`)
		s.await(`sudoku_http_requests_total{route="POST /api/games/{id}/hint", status="503"} == 0`)
	}
}

// checkExposition wants metrics that pass promtool's lint, and are in the manual.
func (s *stack) checkExposition(text []byte) {
	promtool(s.T, text, "check", "metrics")
	for _, match := range regexp.MustCompile(`(?m)^# TYPE (\w+)`).FindAllSubmatch(text, -1) {
		name := regexp.MustCompile(`^sudoku_(generate|bench|nightly)_last_`).
			ReplaceAllString(string(match[1]), "sudoku_JOB_last_")
		if !strings.HasPrefix(name, "sudoku_") || !strings.Contains(s.read(manual), "`"+name+"`") {
			s.Errorf("%s lacks the prefix, or is not in %s", name, manual)
		}
		s.exposed[name] = true
	}
}
