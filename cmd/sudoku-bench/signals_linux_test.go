package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/ninefold/internal/storage/store/storetest"
)

func waitUntil(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain until", what)
		}
	}
}

func benchCommand(t *testing.T, scratch string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sudoku-bench", append(args, "--set", "easy", "--size", "5")...)
	cmd.Env = append(os.Environ(), "TMPDIR="+scratch)
	return cmd
}

func wantEmpty(t *testing.T, folder string) {
	t.Helper()
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("%v is left, %v", left, err)
	}
}

func TestASignalEndsTheSolverAndLeavesNoFiles(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGHUP: 130, syscall.SIGTERM: 130, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			scratch, pidFile := t.TempDir(), filepath.Join(t.TempDir(), "pid")
			solver := fmt.Sprintf(`hangs=sh -c 'echo $$ >"$0"; exec sleep 600' '%s'`, pidFile)
			cmd := benchCommand(t, scratch, "--solver", "none", "--external", solver, "--timeout", "10m")
			storetest.Must(t, cmd.Start())
			var pid []byte
			waitUntil(t, "the solver starts", func() bool {
				pid, _ = os.ReadFile(pidFile)
				return len(pid) > 0
			})
			storetest.Must(t, cmd.Process.Signal(signal))
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != status {
				t.Errorf("got %v, want status %d", err, status)
			}
			waitUntil(t, "the solver ends", func() bool {
				state, err := os.ReadFile("/proc/" + strings.TrimSpace(string(pid)) + "/stat")
				return err != nil || strings.Contains(string(state), ") Z ")
			})
			if signal == syscall.SIGKILL { // The next run sweeps.
				storetest.Must(t, benchCommand(t, scratch, "--solver", "portable").Run())
			}
			wantEmpty(t, scratch)
		})
	}
}

func TestAClosedPipeLeavesNoFiles(t *testing.T) {
	reader, writer, err := os.Pipe()
	storetest.Must(t, errors.Join(err, reader.Close()))
	defer writer.Close()
	scratch := t.TempDir()
	cmd := benchCommand(t, scratch, "--solver", "portable", "--external", "lazy=parrot")
	cmd.Stdout, cmd.Stderr = writer, writer
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 141 {
		t.Errorf("got %v, want status 141", err)
	}
	wantEmpty(t, scratch)
}
