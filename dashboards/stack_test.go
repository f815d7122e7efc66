package dashboards

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"example.com/ninefold/internal/support/testenv"
)

// anyPort keeps every server on loopback, at a port that the system picks.
const anyPort = "127.0.0.1:0"

// A stack is the real programs and servers, at work in one folder.
type stack struct {
	*testing.T
	dir                 string
	sudoku, bench       string            // programs
	gateway, prometheus string            // addresses
	exposed, alerted    map[string]bool   // the metrics and the alerts that have been seen
	stop                map[string]func() // for each server that was started, by its first argument
}

func (s *stack) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// eventually tries until there is no error, for as long as a busy machine needs.
func (s *stack) eventually(try func() error) {
	s.Helper()
	deadline := time.Now().Add(90 * time.Second)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			s.Fatal(err)
		}
		time.Sleep(200 * time.Millisecond)
	}
}

// command leaves out the SUDOKU_* variables, which could name a real gateway.
func (s *stack) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = s.dir
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "SUDOKU_") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	return cmd
}

// run runs a program to its end, which must come with the given status.
func (s *stack) run(status int, program string, args ...string) {
	s.Helper()
	cmd := s.command(s.Context(), program, args...)
	if output, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status {
		s.Fatalf("%v: %v, want status %d\n%s", args, err, status, output)
	}
}

// start runs a program until the test ends. It returns a function that waits
// for the address that the program logs after some words.
func (s *stack) start(program string, args ...string) (address func(words string) string) {
	s.Helper()
	log, err := os.CreateTemp(s.dir, "log")
	s.must(err)
	cmd := s.command(s.Context(), program, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = log, log, 5*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	s.must(cmd.Start())
	s.stop[args[0]] = func() { s.must(cmd.Cancel()) }
	s.Cleanup(func() { _, _ = cmd.Wait(), log.Close() })
	return func(words string) (found string) {
		s.Helper()
		pattern := regexp.MustCompile(words + `(127\.0\.0\.1:[1-9]\d*)\D`)
		s.eventually(func() error {
			text, _ := os.ReadFile(log.Name())
			match := pattern.FindSubmatch(text)
			if match == nil {
				return fmt.Errorf("%s %v logged no address:\n%s", program, args, text)
			}
			found = string(match[1])
			return nil
		})
		return found
	}
}

// How the programs announce their addresses.
const (
	listeningOn = `address="?`
	metricsAt   = `metrics at http://`
)

func (s *stack) startNATS() (url string) {
	nats, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: s.TempDir(), NoSigs: true, NoLog: true,
	})
	s.must(err)
	nats.Start()
	s.Cleanup(func() { nats.Shutdown(); nats.WaitForShutdown() })
	if !nats.ReadyForConnections(time.Minute) {
		s.Fatal("NATS did not start")
	}
	return nats.ClientURL()
}

// startPrometheus runs the shipped configuration, sped up, with the given
// address in the place of each of its ports.
func (s *stack) startPrometheus(targets map[string]string) {
	config := strings.ReplaceAll(s.read("prometheus.yml"), "15s", "500ms")
	config = regexp.MustCompile(`"[^"]*:\d+"`).ReplaceAllStringFunc(config, func(target string) string {
		address, ok := targets[strings.TrimPrefix(strings.Trim(target, `"`), "127.0.0.1")]
		if !ok {
			s.Fatalf("the test runs nothing for the target %s", target)
		}
		return `"` + address + `"`
	})
	s.must(os.WriteFile(filepath.Join(s.dir, "prometheus.yml"), []byte(config), 0o666))
	s.must(os.WriteFile(filepath.Join(s.dir, "alerts.yml"), []byte(s.read("alerts.yml")), 0o666))
	s.prometheus = s.start(testenv.Program(s, "prometheus"),
		"--config.file=prometheus.yml", "--storage.tsdb.path=tsdb", "--web.listen-address="+anyPort)(listeningOn)
}

func (s *stack) read(path string) string {
	s.Helper()
	text, err := os.ReadFile(path)
	s.must(err)
	return string(text)
}

func body(reply *http.Response, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	if err == nil && reply.StatusCode >= 300 {
		err = fmt.Errorf("%s: %s", reply.Status, text)
	}
	return text, err
}

// A row is one series of a query's result.
type row struct {
	Metric map[string]string
	Value  [2]any // the time, and the number as text
}

// query returns the rows that hold a number. No such rows is an error, since
// that is all that a misspelt metric gives.
func (s *stack) query(expression string) ([]row, error) { return s.queryLater(0, expression) }

// queryLater answers as Prometheus would after a while in which it heard nothing more.
func (s *stack) queryLater(while time.Duration, expression string) (rows []row, err error) {
	form := url.Values{"query": {expression}, "time": {time.Now().Add(while).Format(time.RFC3339Nano)}}
	text, err := body(http.PostForm("http://"+s.prometheus+"/api/v1/query", form))
	var reply struct{ Data struct{ Result []row } }
	if err == nil {
		err = json.Unmarshal(text, &reply)
	}
	for _, r := range reply.Data.Result {
		if r.Value[1] != "NaN" {
			rows = append(rows, r)
		}
	}
	if err == nil && rows == nil {
		err = errors.New("no rows")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", expression, err)
	}
	return rows, nil
}

// await waits for a query to give rows.
func (s *stack) await(expression string) (rows []row) {
	s.Helper()
	s.eventually(func() (err error) {
		rows, err = s.query(expression)
		return err
	})
	return rows
}
