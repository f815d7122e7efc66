//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/ninefold/internal/support/testenv"
)

func folderWithCorpus(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	runInFolder(t, folder, "sudoku", "generate", "--count", "60", "--band", "easy", "--seed", "1")
	return folder
}

func exportIn(t *testing.T, folder string, flags ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "sudoku", append([]string{"export"}, flags...)...)
	command.Dir = folder
	return command
}

// leftIn lists a folder, but for the corpus.
func leftIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "corpus.db") {
			names = append(names, entry.Name())
		}
	}
	return names
}

func TestExportsAtOnceShareNoPuzzle(t *testing.T) {
	t.Parallel()
	folder := folderWithCorpus(t)
	names := []string{"a.txt", "b.txt", "c.txt", "d.txt", "e.txt", "f.txt"}
	var running []*exec.Cmd
	for _, name := range names {
		command := exportIn(t, folder, "--out", name, "--count", "10", "--used", "used.txt")
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		running = append(running, command)
	}
	var printed []string
	for i, command := range running {
		if err := command.Wait(); err != nil {
			t.Fatal(err)
		}
		printed = append(printed, testenv.Lines(t, filepath.Join(folder, names[i]))...)
	}
	slices.Sort(printed)
	used := usedIn(t, folder)
	if !slices.Equal(printed, used) || len(slices.Compact(printed)) != 60 {
		t.Errorf("the exports hold %d different puzzles, and the list %d", len(slices.Compact(printed)), len(used))
	}
}

func TestAStoppedExportLeavesNothingAndUsesNothing(t *testing.T) {
	t.Parallel()
	folder := folderWithCorpus(t)
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGKILL} {
		endless := exportIn(t, folder, "--out", "a.csv", "--augment", "100000", "--steps", "--used", "used.txt")
		if err := endless.Start(); err != nil {
			t.Fatal(err)
		}
		for !slices.ContainsFunc(leftIn(t, folder), func(name string) bool { return strings.HasPrefix(name, ".partial") }) {
			time.Sleep(time.Millisecond)
		}
		if err := endless.Process.Signal(signal); err != nil || endless.Wait() == nil {
			t.Fatalf("%v did not stop the export (%v)", signal, err)
		}
		if left := leftIn(t, folder); left != nil && signal != syscall.SIGKILL {
			t.Errorf("%v left %v", signal, left)
		}
	}
	output := runInFolder(t, folder, "sudoku", "export", "--out", "a.txt", "--used", "used.txt")
	left := leftIn(t, folder)
	if !slices.Equal(left, []string{".ninefold-editions", "a.txt", "used.txt"}) || !strings.Contains(output, "wrote 60 ") {
		t.Errorf("after a kill, the next export said %q and left %v", output, left)
	}
}

func TestAnExportToAClosedPipeUsesNothing(t *testing.T) {
	t.Parallel()
	folder := folderWithCorpus(t)
	endless := exportIn(t, folder, "--out", "-", "--augment", "100000", "--used", "used.txt")
	pipe, err := endless.StdoutPipe()
	if err != nil || endless.Start() != nil {
		t.Fatal("the export did not start:", err)
	}
	line, _ := bufio.NewReader(pipe).ReadString('\n')
	_ = pipe.Close()
	if err := endless.Wait(); err == nil || len(line) != 82 || leftIn(t, folder) != nil {
		t.Errorf("read %q; the export ended with %v, and left %v", line, err, leftIn(t, folder))
	}
}
