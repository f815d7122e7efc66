//go:build unix

package main

import (
	"bufio"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
)

// A workplace is a folder in which a test runs shell commands.
type workplace struct {
	t      *testing.T
	folder string
}

func newWorkplace(t *testing.T) workplace {
	t.Parallel()
	// The folders of t.TempDir are closed to other users.
	folder, err := os.MkdirTemp("", "workplace")
	storetest.Must(t, errors.Join(err, os.Chmod(folder, 0o755)))
	t.Cleanup(func() { storetest.Must(t, errors.Join(os.Chmod(folder, 0o755), os.RemoveAll(folder))) })
	return workplace{t: t, folder: folder}
}

func (w workplace) path(name string) string { return filepath.Join(w.folder, name) }

func (w workplace) command(script string) *exec.Cmd {
	cmd := exec.CommandContext(w.t.Context(), "sh", "-ec", script)
	cmd.Dir = w.folder
	return cmd
}

// want runs a command, which must succeed and print some text.
func (w workplace) want(cmd *exec.Cmd, text string) {
	w.t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(output), text) {
		w.t.Fatalf("%s: %v, and the output lacks %q:\n%s", cmd.Args[2], err, text, output)
	}
}

func (w workplace) run(script, text string) {
	w.t.Helper()
	w.want(w.command(script), text)
}

// withoutRights returns a command that runs as a user who may not write to the
// folder. There it calls the program as ./sudoku.
func (w workplace) withoutRights(script string) *exec.Cmd {
	const nobody = 65534
	w.run(`[ -e sudoku ] || { cp "$(command -v sudoku)" sudoku; chmod 755 sudoku; }; chmod a+r *`, "")
	cmd := w.command(script)
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	} else {
		storetest.Must(w.t, os.Chmod(w.folder, 0o555))
	}
	return cmd
}

// startGenerating starts a long run, and returns when it has committed puzzles.
func (w workplace) startGenerating() (cmd *exec.Cmd, stderr *strings.Builder) {
	cmd, stderr = w.command("exec sudoku generate --band easy --count 10000000 --workers 1"), new(strings.Builder)
	cmd.Stderr = stderr
	storetest.Must(w.t, cmd.Start())
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		runs, _ := w.command("sudoku stats --by run --count 1 --run latest").Output()
		if strings.Contains(string(runs), "running") {
			return cmd, stderr
		}
	}
	w.t.Fatal("the run committed nothing")
	return nil, nil
}

func (w workplace) kill(cmd *exec.Cmd) {
	storetest.Must(w.t, cmd.Process.Kill())
	_ = cmd.Wait()
}

const makeOther = "sudoku generate --corpus other.db --band medium --count 7 --seed 1"

func TestTheLogOfAKilledRunStaysWithItsOwnFile(t *testing.T) {
	w := newWorkplace(t)
	w.run(makeOther+"; sudoku export --corpus other.db --out export.db", "")
	cmd, _ := w.startGenerating()
	w.kill(cmd)
	w.run("for name in own a b c; do cp corpus.db $name.db; cp corpus.db-wal $name.db-wal; done", "")

	w.run("mv export.db a.db; sudoku verify --corpus a.db; cmp a.db-wal own.db-wal", "ok, 7 puzzles")
	w.run("sudoku rerate --corpus a.db; sudoku verify --corpus a.db; ls a.db.stray-log-*", "ok, 7 puzzles")
	w.run("cp other.db b.db; sudoku generate --corpus b.db --count 1; sudoku verify --corpus b.db", "ok, 8 puzzles")
	w.run("mv other.db c.db", "")
	w.want(w.withoutRights("./sudoku verify --corpus c.db"), "ok, 7 puzzles")
	w.want(w.withoutRights("./sudoku stats --corpus own.db --run latest --count 1"), "1 puzzle in 1 run")
}

func TestARestoredBackupSurvivesAKillAtAnyMoment(t *testing.T) {
	w := newWorkplace(t)
	w.run("sudoku generate --band easy --count 7; cp corpus.db backup.db", "")
	for _, moment := range []time.Duration{5, 15, 30, 60, 120, 250, 1200} {
		cmd := w.command("exec sudoku generate --band easy --count 10000000 --workers 1 --seed " + strconv.Itoa(int(moment)))
		storetest.Must(t, cmd.Start())
		time.Sleep(moment * time.Millisecond)
		w.kill(cmd)
		// The corpus takes its own log, and the backup does not.
		w.run(`touch corpus.db-wal; for name in own old; do cp corpus.db $name.db; cp corpus.db-wal $name.db-wal; done
			sudoku stats --corpus own.db; cmp own.db old.db; cmp own.db-wal old.db-wal || [ ! -s old.db-wal ]
			sudoku generate --corpus own.db --band hard --count 1 --seed 1; [ -z "$(ls | grep own.db.stray)" ]; rm own.db`, "")
		w.run(`cp backup.db corpus.db; sudoku stats; sudoku verify
			cmp corpus.db backup.db; cmp corpus.db-wal old.db-wal || [ ! -s old.db-wal ]`, "ok, 7 puzzles")
		w.run("sudoku generate --band hard --count 1 --seed 1; sudoku verify; cp backup.db corpus.db", "ok, 8 puzzles")
	}
}

func TestAServerDealsFromTheCorpusThatIsSwappedIn(t *testing.T) {
	w := newWorkplace(t)
	w.run(makeOther+"; sudoku generate --band easy --count 5; mkdir -m 777 own", "")
	server := w.command("exec sudoku serve --addr 127.0.0.1:0 --players own/players.db")
	if os.Geteuid() == 0 {
		server = w.withoutRights("exec ./sudoku serve --addr 127.0.0.1:0 --players own/players.db")
	}
	log, err := server.StderrPipe()
	storetest.Must(t, errors.Join(err, server.Start()))
	defer w.kill(server)
	var address string
	for lines := bufio.NewScanner(log); address == "" && lines.Scan(); {
		address = regexp.MustCompile(`http://127\S+`).FindString(lines.Text())
	}
	deal := func(band string) int {
		body := strings.NewReader(`{"band":"` + band + `"}`)
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address+"/api/games", body)
		storetest.Must(t, err)
		response, err := http.DefaultClient.Do(request)
		storetest.Must(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}

	run, _ := w.startGenerating()
	before := deal("medium")
	w.kill(run)
	w.run("mv other.db corpus.db", "")
	if after := deal("medium"); before != http.StatusNotFound || after >= http.StatusMultipleChoices {
		t.Errorf("a medium puzzle got status %d before the swap, and %d after", before, after)
	}
	w.run("sudoku verify", "ok, 7 puzzles")
}

func TestGenerateFailsWhenItsCorpusIsReplaced(t *testing.T) {
	w := newWorkplace(t)
	w.run(makeOther, "")
	cmd, stderr := w.startGenerating()
	storetest.Must(t, os.Rename(w.path("other.db"), w.path("corpus.db")))
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "was replaced") {
		t.Errorf("%v, with the message:\n%s", cmd.ProcessState, stderr)
	}
	w.run("sudoku verify", "ok, 7 puzzles")
}

func TestAUserWithoutRightsReadsWholeCommits(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can run the writer and the reader as two users")
	}
	w := newWorkplace(t)
	w.run("sudoku generate --band easy --count 500", "")
	reader := w.withoutRights("until [ -e done ]; do ./sudoku verify --workers 1; done")
	var output strings.Builder
	reader.Stdout, reader.Stderr = &output, &output
	storetest.Must(t, reader.Start())
	w.run("for night in 1 2 3 4 5 6 7 8; do sudoku generate --band easy --count 100 --workers 1; done; touch done", "")
	if err := reader.Wait(); err != nil || !strings.Contains(output.String(), "ok, ") {
		t.Errorf("%v:\n%s", err, &output)
	}
}

func TestReadOnlyMediaHoldEveryVersion(t *testing.T) {
	w := newWorkplace(t)
	w.run("cp '"+filepath.Join(testenv.Root(t), "corpus", "testdata")+"'/* .", "")
	const script = `for file in v*.db; do
		./sudoku stats --corpus $file; ./sudoku verify --corpus $file; ./sudoku report --corpus $file --out -
	done
	./sudoku solve v*.db v*.parquet`
	w.want(w.withoutRights(script), "v1.db: ok, 12 puzzles")
}

func TestReadingNeedsNoRoomOnTheDisk(t *testing.T) {
	w := newWorkplace(t)
	w.run(makeOther, "")
	// No file can grow past this limit, as on a full disk.
	w.run("ulimit -f 0; sudoku stats --corpus other.db", "7 puzzles in 1 run")
	w.run("(ulimit -f 8; sudoku export --corpus other.db --out small.txt); wc -l <small.txt", "7")
	w.run("sudoku verify --corpus other.db; [ ! -e other.db-wal ]", "ok, 7 puzzles")
}

func TestImportAndRerateFailWithoutTheirSummary(t *testing.T) {
	w := newWorkplace(t)
	w.run(makeOther, "")
	for _, command := range []string{"import other.db", "rerate"} {
		w.run("sudoku "+command+" 1</dev/null || echo status $?", "status 1")
	}
	w.run("sudoku verify", "ok, 7 puzzles")
}

// documented returns the first shell commands under a heading of corpus.md.
func documented(t *testing.T, heading string) string {
	page := strings.Join(testenv.Lines(t, filepath.Join(testenv.Root(t), "docs", "corpus.md")), "\n")
	match := regexp.MustCompile("(?s)\n## " + heading + "\n.*?```sh\n(.*?)```").FindStringSubmatch(page)
	if match == nil {
		t.Fatalf("corpus.md has no commands under %q", heading)
	}
	return match[1]
}

func TestTheDocumentedBackupWorksEveryNight(t *testing.T) {
	testenv.Program(t, "sqlite3")
	w := newWorkplace(t)
	for night := 1; night <= 2; night++ {
		w.run("sudoku generate --band easy --count 5", "")
		w.run(documented(t, "Backup")+"sudoku verify --corpus backup.db", "ok, "+strconv.Itoa(5*night)+" puzzles")
	}
}

func TestTheDocumentedSwapWorks(t *testing.T) {
	w := newWorkplace(t)
	w.run(makeOther+"; mv other.db next.db; sudoku generate --band easy --count 5", "")
	w.run(documented(t, "Swapping corpora")+"sudoku verify", "ok, 7 puzzles")
}
