package sqlitefile

import (
	"os"
	"os/exec"
	"testing"

	"example.com/ninefold/internal/support/testenv"
)

func TestAWriterKeepsItsLockWhenItsFileIsLookedAt(t *testing.T) {
	f := format(first)
	path := create(t, f)
	openAndAdd(t, f, path, 1)
	_, err := os.ReadFile(path)
	must(t, err)
	// A program that believes itself the last user removes the log as it ends.
	must(t, exec.CommandContext(t.Context(), testenv.Program(t, "sqlite3"), path, "SELECT count(*) FROM notes").Run())
	if !HasLog(path) {
		t.Error("another program removed the log of a writer at work")
	}
}
