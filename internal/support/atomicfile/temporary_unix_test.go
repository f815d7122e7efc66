//go:build unix

package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

const folderVariable = "ATOMICFILE_TEST_FOLDER"

// TestMain lets the test binary stand in for a program that is at work on a
// partial file and a temporary folder until its stdin ends.
func TestMain(m *testing.M) {
	parent := os.Getenv(folderVariable)
	if parent == "" {
		os.Exit(m.Run())
	}
	file, fileErr := Create(filepath.Join(parent, "theirs.txt"))
	folder, folderErr := NewFolder(parent, "work-")
	fmt.Println(errors.Join(fileErr, folderErr))
	_, _ = io.Copy(io.Discard, os.Stdin)
	file.Discard()
	folder.Remove()
}

func TestOnlyWhatAKilledProcessLeftIsSwept(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	parent := t.TempDir()
	must(os.Mkdir(filepath.Join(parent, "work-of-my-own.tmp"), 0o700))
	entriesAfterASweep := func() int {
		must(Write(filepath.Join(parent, "ours.txt"), text("x")))
		folder, err := NewFolder(parent, "work-")
		must(err)
		folder.Remove()
		entries, err := os.ReadDir(parent)
		must(err)
		return len(entries)
	}

	other := exec.CommandContext(t.Context(), os.Args[0])
	other.Env = append(os.Environ(), folderVariable+"="+parent)
	stdin, err := other.StdinPipe()
	must(err)
	defer stdin.Close()
	stdout, err := other.StdoutPipe()
	must(err)
	must(other.Start())
	if line, _ := bufio.NewReader(stdout).ReadString('\n'); line != "<nil>\n" {
		t.Fatalf("the other process said %q", line)
	}
	if n := entriesAfterASweep(); n != 4 {
		t.Errorf("beside a living process there are %d entries, want 4", n)
	}
	must(other.Process.Kill())
	_ = other.Wait()
	if n := entriesAfterASweep(); n != 2 {
		t.Errorf("after the kill there are %d entries, want 2", n)
	}
}

func TestAReplacedFileKeepsItsOwner(t *testing.T) {
	const user, group = 4321, 8765
	path := filepath.Join(t.TempDir(), "corpus.db")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Chown(path, user, group); err != nil {
		t.Skip("needs the right to give a file away:", err)
	}
	if err := Write(path, func(io.Writer) error { return nil }); err != nil {
		t.Fatal(err)
	}
	var now syscall.Stat_t
	if err := syscall.Stat(path, &now); err != nil || now.Uid != user || now.Gid != group {
		t.Errorf("it belongs to %d:%d, %v", now.Uid, now.Gid, err)
	}
}
