package output_test

import (
	"database/sql"
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store/storetest"
)

var must = storetest.Must

func TestWhatAnOutputMayReplace(t *testing.T) {
	t.Chdir(t.TempDir())
	database := func(name string, id int, journal string) {
		storetest.Exec(t, name, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA journal_mode = %s", id, journal))
	}
	database("corpus.db", sqlitefile.CorpusID, "WAL")
	database("export.db", sqlitefile.CorpusID, "DELETE")
	database("players.db", sqlitefile.PlayersID, "WAL")
	database("backup.db", sqlitefile.PlayersID, "DELETE")
	database("theirs.db", 7, "DELETE")
	open, err := sql.Open("sqlite", "open.db")
	must(t, err)
	defer open.Close()
	_, err = open.Exec("PRAGMA journal_mode = WAL; CREATE TABLE a (b)")
	must(t, err)
	for _, name := range []string{"old.csv", "input.txt"} {
		must(t, os.WriteFile(name, []byte("text"), 0o600))
	}
	must(t, os.WriteFile("used.txt", []byte(output.ListHeading+"2\n"), 0o600))
	puzzle := strings.Repeat(".", 81)
	for name, text := range map[string]string{
		"Used-2026.txt": puzzle + "\n", "noted.txt": "# Volume 1\r\n" + puzzle, "plain.txt": puzzle + "\n", "one.pdf": "%PDF",
		"unused.txt": puzzle + "\n",
	} {
		must(t, os.WriteFile(name, []byte(text), 0o600))
	}
	must(t, output.Claims{}.Add(output.Edition{Name: "one", Mark: "1"}, []string{"one.pdf", "removed.pdf"}))
	must(t, os.Link("input.txt", "link.txt"))

	for _, test := range []struct {
		path       string
		kind       output.Kind
		refusal    string
		evenForced bool
	}{
		{path: "new.csv"},
		{path: "old.csv"},
		{path: "Cargo.lock"},
		{path: "used.txt", refusal: "it is a list of used puzzles"},
		{path: "Used-2026.txt", kind: output.PuzzleList, refusal: "a list of used puzzles"},
		{path: "noted.txt", kind: output.PuzzleList, refusal: "a list of used puzzles"},
		{path: "plain.txt", refusal: "a list of used puzzles"},
		{path: "plain.txt", kind: output.PuzzleList},
		{path: "unused.txt", kind: output.PuzzleList},
		{path: "one.pdf", refusal: `a file of edition "one"`},
		{path: "removed.pdf"},
		{path: "export.db", kind: output.CorpusExport},
		{path: "backup.db", kind: output.PlayersBackup},
		{path: "export.db", refusal: "it is a corpus"},
		{path: "export.db", kind: output.PlayersBackup, refusal: "it is a corpus"},
		{path: "corpus.db", kind: output.CorpusExport, refusal: "working corpus"},
		{path: "players.db", kind: output.PlayersBackup, refusal: "players file"},
		{path: "backup.db", kind: output.CorpusExport, refusal: "players file"},
		{path: "theirs.db", kind: output.CorpusExport, refusal: "another program's"},
		{path: "open.db", kind: output.CorpusExport, refusal: "has open"},
		{path: "./input.txt", refusal: "an input"},
		{path: "link.txt", refusal: "an input"},
		{path: "future.db", refusal: "an input"},
		{path: "players.db-wal", refusal: "belongs to players.db", evenForced: true},
		{path: "future.db.lock", refusal: "belongs to future.db", evenForced: true},
		{path: "nowhere/a.csv", refusal: "does not exist", evenForced: true},
		{path: ".", refusal: "it is a folder", evenForced: true},
	} {
		guard := output.Guard{Inputs: []string{"input.txt", "future.db", "-", ""}}
		err := guard.Check(test.path, test.kind)
		if (err == nil) != (test.refusal == "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("%s: got %v, want %q", test.path, err, test.refusal)
		}
		guard.Force = true
		if err := guard.Check(test.path, test.kind); (err != nil) != test.evenForced {
			t.Errorf("%s, forced: got %v", test.path, err)
		}
	}
}

func TestStdoutMayNotBeAnInput(t *testing.T) {
	t.Chdir(t.TempDir())
	file, err := os.Create("a.txt")
	must(t, err)
	defer file.Close()
	for inputs, refused := range map[string]bool{"b.txt a.txt": true, ".": true, "-": true, "": true, "b.txt": false} {
		if err := output.CheckStdout(file, file, strings.Fields(inputs)); (err != nil) != refused {
			t.Errorf("inputs %q: got %v", inputs, err)
		}
	}
}
