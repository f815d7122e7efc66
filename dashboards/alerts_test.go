package dashboards

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
)

// Each alert is set off here by a real failure, whose metrics reach a real
// Prometheus with the shipped rules.

// alerting waits for an alert to fire, or to be pending if it has a "for".
func (s *stack) alerting(alert string, labels ...string) {
	s.Helper()
	s.await(fmt.Sprintf(`ALERTS{alertname=%q, %s}`, alert, strings.Join(labels, ", ")))
	s.alerted[alert] = true
}

// firesAfter has promtool run the shipped rules on a failure that lasts. The series
// that the selector matches stand as they did before it for a minute. After that a
// gauge stays as it is now, and a counter gains each minute what it has gained since.
func (s *stack) firesAfter(alert, selector string, before []row, silent, loud time.Duration) {
	s.Helper()
	type object = map[string]any
	var series []object
	for _, now := range s.await(selector) {
		var labels []string
		for name, value := range now.Metric {
			labels = append(labels, fmt.Sprintf("%s=%q", name, value))
		}
		var first, last, gain float64
		_, err := fmt.Sscan(now.Value[1].(string), &last)
		if i := slices.IndexFunc(before, func(r row) bool { return maps.Equal(r.Metric, now.Metric) }); i >= 0 {
			_, err = fmt.Sscan(before[i].Value[1].(string), &first)
		}
		s.must(err)
		if strings.HasSuffix(now.Metric["__name__"], "_total") {
			gain = last - first
		}
		series = append(series, object{
			"series": "{" + strings.Join(labels, ",") + "}",
			"values": fmt.Sprintf("%f %f+%fx%.0f", first, last, gain, loud.Minutes()),
		})
	}
	firing := fmt.Sprintf(`count(ALERTS{alertname=%q, alertstate="firing"})`, alert)
	text, err := json.Marshal(object{ // JSON is YAML.
		"rule_files": []string{"alerts.yml"},
		"tests": []object{{"interval": "1m", "input_series": series, "promql_expr_test": []object{
			{"expr": firing, "eval_time": silent.String()},
			{"expr": firing, "eval_time": loud.String(), "exp_samples": []object{{"labels": "{}", "value": 1}}},
		}}},
	})
	s.must(errors.Join(err, os.WriteFile(filepath.Join(s.dir, "lasting.yml"), text, 0o666)))
	s.run(0, testenv.Program(s, "promtool"), "test", "rules", "lasting.yml")
}

func (s *stack) silent(alert string) {
	s.Helper()
	s.await(fmt.Sprintf(`absent(ALERTS{alertname=%q})`, alert))
}

// rule returns the expression of an alert, for those that take days to set off.
func (s *stack) rule(alert string) string {
	text, err := body(http.Get("http://" + s.prometheus + "/api/v1/rules"))
	s.must(err)
	var reply struct {
		Data struct {
			Groups []struct {
				Rules []struct{ Name, Query string }
			}
		}
	}
	s.must(json.Unmarshal(text, &reply))
	for _, group := range reply.Data.Groups {
		for _, rule := range group.Rules {
			if rule.Name == alert {
				return rule.Query
			}
		}
	}
	s.Fatal("there is no alert", alert)
	return ""
}

// alertingAfter wants an alert that is silent after one wait with no further run, and not after a longer one.
func (s *stack) alertingAfter(alert string, silent, loud time.Duration) {
	if rows, _ := s.queryLater(silent, s.rule(alert)); rows != nil {
		s.Errorf("%s fires after only %v", alert, silent)
	}
	_, err := s.queryLater(loud, s.rule(alert))
	s.must(err)
	s.alerted[alert] = true
}

func (s *stack) badSolvers() {
	solveWith := func(engine string) {
		s.run(0, s.bench, s.outlets("--set", "hard", "--size", "2000", "--rounds", "6", "--solver", "none",
			"--external", fmt.Sprintf("mine='%s' solve --workers 1 --engine %s", s.sudoku, engine))...)
	}
	solveWith("portable")
	s.await(`sudoku_bench_steady_speed{solver="mine"}`)
	yesterday := time.Now()
	s.eventually(func() error { // A run that the machine has made too noisy is rightly passed over.
		solveWith("dancing-links")
		time.Sleep(time.Second) // for a scrape
		offset := fmt.Sprintf("offset %dms", time.Since(yesterday).Milliseconds())
		_, err := s.query(strings.Replace(s.rule("SudokuSolverSlowerThanUsual"), "offset 1d", offset, 1))
		return err
	})
	s.alerted["SudokuSolverSlowerThanUsual"] = true

	s.writeBaseline(1)
	s.benchmark(1, "convert") // It only repeats the puzzles.
	s.alerting("SudokuSolverWrong", `solver="other"`)
	s.alerting("SudokuSolverSlower", `solver="portable"`)
	s.benchmark(1, "no-such-command")
	s.alerting("SudokuSolverFailed", `solver="other"`, `reason="crashed"`)
	s.silent("SudokuSolverWrong")
}

func (s *stack) post(site, path, request string) error {
	_, err := body(http.Post("http://"+site+path, "application/json", strings.NewReader(request)))
	return err
}

// emptyStock prints nearly all of the easy puzzles, and deals one of a few hard ones as a daily.
func (s *stack) emptyStock(site string) {
	s.run(0, s.sudoku, "generate", "--count", "3", "--band", "hard")
	s.eventually(func() error { return s.post(site, "/api/games", `{"band": "hard", "daily": true}`) })
	s.run(0, s.sudoku, "export", "--band", "easy", "--used", "used.txt", "--out", "all.txt")
	s.must(os.WriteFile(filepath.Join(s.dir, "book.toml"), []byte("[[quota]]\nname='big'\nband='easy'\ncount=11"), 0o666))
	s.night(0, "--used", "used.txt", "--stock-plan", "book.toml")
	s.alerting("SudokuStockLow", `quota="big"`)
	s.alerting("SudokuDailiesLow", `kind="classic"`, `band="hard"`)
	s.checkExposition([]byte(s.read(filepath.Join(s.dir, "sudoku.prom"))))
}

func (s *stack) badNights() {
	successes := func() string {
		const stamps = `{__name__=~"sudoku_(generate|nightly)_last_success_timestamp_seconds"}`
		return fmt.Sprint(s.await(`sum(` + stamps + `) and count(` + stamps + `) == 2`)[0].Value[1])
	}
	before := successes()

	s.run(3, s.sudoku, s.outlets("generate", "--count", "1000000", "--band", "extreme", "--time-limit", "200ms")...)
	s.alerting("SudokuQuotaShort", `quota="extreme"`)
	s.silent("SudokuNightlyFailed")

	// A limit on the size of files is a disk that fills up in the middle of a run.
	full := []string{"-c", `ulimit -f 1000; exec "$0" "$@"`, s.sudoku, "generate", "--corpus", "full.db"}
	s.run(1, "sh", s.outlets(append(full, "--count", "1000000", "--band", "easy")...)...)
	s.await(`sudoku_quota_made{job="sudoku_generate"} < sudoku_quota_wanted{quota="easy"}`)
	s.alerting("SudokuNightlyFailed")
	s.silent("SudokuQuotaShort")

	// A night that fails before it has begun leaves nothing of the run before.
	s.run(1, s.sudoku, s.outlets("nightly", "--dir", ".", "--plan", "missing.toml")...)
	s.await(`absent(sudoku_quota_made{job="sudoku_generate"})`)
	s.alerting("SudokuNightlyFailed")
	if textfile := s.read(filepath.Join(s.dir, "sudoku.prom")); strings.Contains(textfile, "sudoku_quota_made") {
		s.Errorf("the textfile still tells of an earlier run:\n%s", textfile)
	}
	s.night(2, "--generate-arg", "--typo")
	s.alerting("SudokuNightlyStepFailed", `step="generate"`)
	s.run(1, s.sudoku, s.outlets("nightly", "--dir", "sudoku.prom")...)
	s.alerting("SudokuNightlyStepFailed", `step="folder"`)

	if after := successes(); after != before {
		s.Errorf("failed runs moved the last successes from %s to %s", before, after)
	}
	const day = 24 * time.Hour
	s.alertingAfter("SudokuNightlyMissed", day+time.Hour, day+3*time.Hour)
	s.alertingAfter("SudokuNightlyNeverSeen", 6*day, 8*day)
	const ofFailedRuns = `{__name__=~"sudoku_generate_last_run_.*", job="sudoku_generate"}`
	s.firesAfter("SudokuNightlyNeverSeen", ofFailedRuns, nil, day+time.Hour, day+3*time.Hour)
}

func (s *stack) badServer(site string) {
	const ofServer = `{__name__=~"up|sudoku_http_requests_total", job="sudoku_serve"}`
	healthy := s.await(ofServer + ` and on () up{job="sudoku_serve"} == 1`)
	storetest.Exec(s.T, filepath.Join(s.dir, "players.db"), "ALTER TABLE games RENAME TO lost")
	for range 20 {
		if s.post(site, "/api/games", `{"band": "easy"}`) == nil {
			s.Fatal("a game began without its table")
		}
	}
	s.alerting("SudokuServerErrors")
	s.firesAfter("SudokuServerErrors", ofServer, healthy, 4*time.Minute, 8*time.Minute)
	s.stop["serve"]()
	s.alerting("SudokuServerDown")
	s.firesAfter("SudokuServerDown", ofServer, healthy, 4*time.Minute, 8*time.Minute)
}
