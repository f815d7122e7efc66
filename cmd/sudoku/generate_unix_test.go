//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/ninefold/internal/storage/store/storetest"
)

func TestGenerateOutlivesSignals(t *testing.T) {
	t.Parallel()
	order := []string{"--seed", "2", "--count", "1500", "--workers", "1"}
	generate := func(corpus string, args ...string) *exec.Cmd {
		return exec.CommandContext(t.Context(), "sudoku", append([]string{"generate", "--corpus", corpus}, args...)...)
	}
	const puzzles = "SELECT group_concat(puzzle ORDER BY id) FROM puzzles"
	unbroken, corpus := filepath.Join(t.TempDir(), "corpus.db"), filepath.Join(t.TempDir(), "corpus.db")
	storetest.Must(t, generate(unbroken, order...).Run())

	for _, c := range []struct {
		signal  os.Signal
		args    []string
		status  int
		outcome string
	}{
		{signal: os.Interrupt, args: order, status: 130, outcome: "interrupted"},
		{signal: os.Kill, args: []string{"--resume"}, status: -1, outcome: "running"},
		{signal: syscall.SIGTERM, args: append([]string{"--resume"}, order...), status: 130, outcome: "interrupted"},
	} {
		cmd := generate(corpus, c.args...)
		log, err := cmd.StderrPipe()
		storetest.Must(t, err)
		storetest.Must(t, cmd.Start())
		if line, err := bufio.NewReader(log).ReadString('\n'); !strings.Contains(line, "run 1, seed 2") {
			t.Fatalf("the log starts with %q, %v", line, err)
		}
		storetest.Must(t, cmd.Process.Signal(syscall.SIGSTOP))
		if output, _ := generate(corpus).CombinedOutput(); !strings.Contains(string(output), "in use") {
			t.Errorf("a second generate says %q", output)
		}
		storetest.Must(t, cmd.Process.Signal(c.signal))
		_ = cmd.Process.Signal(syscall.SIGCONT) // A killed process is gone.
		_, _ = io.Copy(io.Discard, log)
		_ = cmd.Wait()
		status, outcome := cmd.ProcessState.ExitCode(), storetest.Query(t, corpus, "SELECT outcome FROM runs")
		if status != c.status || outcome != c.outcome {
			t.Errorf("%v: exit status %d, and the run is %s", c.signal, status, outcome)
		}
	}
	storetest.Must(t, generate(corpus, "--resume").Run())
	if storetest.Query(t, corpus, puzzles) != storetest.Query(t, unbroken, puzzles) {
		t.Error("the resumed run has other puzzles than an unbroken one")
	}
}

func TestGenerateFailsIfItsSummaryIsLost(t *testing.T) {
	t.Parallel()
	readOnly, err := os.Open(os.DevNull)
	storetest.Must(t, err)
	defer readOnly.Close()
	var log strings.Builder
	cmd := exec.CommandContext(t.Context(), "sudoku", "generate", "--count", "5")
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), readOnly, &log
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(log.String(), "summary was not written") {
		t.Errorf("got %v: %s", err, &log)
	}
}

// BenchmarkMillion holds a run of 1,000,000 puzzles against one of 100,000. It
// takes the bands as they fall, where the corpus has its largest share of the
// cost but for easy puzzles alone.
func BenchmarkMillion(b *testing.B) {
	run := func(count int) (cpu time.Duration, megabytes float64) {
		cmd := exec.CommandContext(b.Context(), "sudoku", "generate", "--band", "any", "--seed", "1",
			"--count", strconv.Itoa(count), "--corpus", "corpus.db", "--parquet", "corpus.parquet")
		cmd.Dir = b.TempDir()
		storetest.Must(b, cmd.Run())
		peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		if runtime.GOOS != "darwin" { // where it is in bytes
			peak *= 1024
		}
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()) / time.Duration(count), peak / 1e6
	}
	for b.Loop() {
		small, _ := run(100_000)
		large, megabytes := run(1_000_000)
		b.ReportMetric(float64(large.Microseconds()), "CPU-µs/puzzle")
		b.ReportMetric(float64(large)/float64(small), "times-100k")
		b.ReportMetric(megabytes, "peak-MB")
	}
}
