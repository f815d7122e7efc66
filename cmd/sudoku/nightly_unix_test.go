//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"example.com/ninefold/internal/report"
	"example.com/ninefold/internal/storage/store/storetest"
)

func TestANightFirstFinishesOneThatWasBrokenOff(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	night := func(plan string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "sudoku", "nightly", "--dir", dir, "--plan", "-", "--workers", "1",
			"--bench-arg", "--solver=portable", "--bench-arg", "--time=50ms")
		cmd.Stdin = strings.NewReader("[[quota]]\n" + plan)
		return cmd
	}
	first := night("count = 800\nband = 'extreme'")
	log, err := first.StderrPipe()
	storetest.Must(t, err)
	storetest.Must(t, first.Start())
	if line, err := bufio.NewReader(log).ReadString('\n'); !strings.HasPrefix(line, "run 1") {
		t.Fatalf("the log starts with %q, %v", line, err)
	}
	storetest.Must(t, first.Process.Signal(syscall.SIGHUP))
	_, _ = io.Copy(io.Discard, log)
	_ = first.Wait()
	_, err = os.Stat(filepath.Join(dir, "report.html"))
	if status := first.ProcessState.ExitCode(); status != 130 || err == nil {
		t.Fatalf("after SIGHUP, the status is %d, and the report gives %v", status, err)
	}

	verdict, err := report.ReadNight(filepath.Join(dir, "night.json"))
	if err != nil || verdict.Outcome != "interrupted" {
		t.Errorf("the verdict is %+v, %v", verdict, err)
	}

	if output, err := night("count = 5\nband = 'easy'").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	const runs = `SELECT group_concat(outcome || ' ' || (SELECT count(*) FROM puzzles WHERE run = runs.id)) FROM runs`
	if got := storetest.Query(t, filepath.Join(dir, "corpus.db"), runs); got != "done 800,done 5" {
		t.Errorf("the runs are %q", got)
	}
}

func TestAClosedPipeEndsACommandInSilence(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "sudoku", "generate", "--unrated", "--count", "100000000")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	storetest.Must(t, err)
	storetest.Must(t, cmd.Start())
	storetest.Must(t, stdout.Close())
	_ = cmd.Wait()
	if status := cmd.ProcessState.ExitCode(); status != 141 || stderr.Len() > 0 {
		t.Errorf("exit status %d, with %q", status, &stderr)
	}
}
