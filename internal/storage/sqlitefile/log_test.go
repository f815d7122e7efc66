package sqlitefile

import (
	"database/sql"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func addNotes(db *sql.DB, n int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	_, err = tx.Exec(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i < ?)
		INSERT INTO notes SELECT hex(randomblob(50)) FROM n`, n)
	if err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

func openAndAdd(t *testing.T, f Format, path string, n int) *sql.DB {
	t.Helper()
	db, err := f.Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	must(t, addNotes(db, n))
	return db
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	data, err := os.ReadFile(from)
	must(t, errors.Join(err, os.WriteFile(to, data, 0o600)))
}

// asIfKilled returns a copy of an open file and its log.
func asIfKilled(t *testing.T, path string) string {
	t.Helper()
	copied := filepath.Join(t.TempDir(), "notes.db")
	copyFile(t, path, copied)
	copyFile(t, path+logSuffix, copied+logSuffix)
	return copied
}

func wantNotes(t *testing.T, db *sql.DB, err error, want int) {
	t.Helper()
	must(t, err)
	defer db.Close()
	must(t, CheckIntegrity(t.Context(), db))
	if got := number(t, db, "SELECT count(*) FROM notes"); got != want {
		t.Errorf("there are %d notes, want %d", got, want)
	}
}

// wantToRead checks that a reader finds some notes and changes nothing, and that a
// writer then finds the same, having set so many logs aside.
func wantToRead(t *testing.T, f Format, path string, notes, strays int) {
	t.Helper()
	contents := func() map[string]string {
		files := folderOf(t, path)
		delete(files, filepath.Base(path)+indexSuffix)
		return files
	}
	before := contents()
	db, err := f.OpenReadOnly(t.Context(), path)
	wantNotes(t, db, err, notes)
	if !maps.Equal(before, contents()) {
		t.Error("reading changed the file or its log")
	}
	db, err = f.Open(t.Context(), path)
	wantNotes(t, db, err, notes)
	if got := logsSetAside(t, path); got != strays || HasLog(path) {
		t.Errorf("%d logs were set aside, want %d", got, strays)
	}
}

func logsSetAside(t *testing.T, path string) int {
	t.Helper()
	logs, err := filepath.Glob(path + ".stray-log-*")
	must(t, err)
	return len(logs)
}

func TestAFilesOwnLogIsApplied(t *testing.T) {
	f := format(first)
	for name, write := range map[string]func(path string){
		"one writer": func(path string) { openAndAdd(t, f, path, 300) },
		"after a checkpoint": func(path string) {
			db := openAndAdd(t, f, path, 299)
			_, err := db.Exec("PRAGMA wal_checkpoint(RESTART)")
			must(t, errors.Join(err, addNotes(db, 1)))
		},
		"while a reader holds checkpoints up": func(path string) {
			r := openOne(fileURI(path, nil))
			rows, err := r.Query("SELECT * FROM notes")
			must(t, errors.Join(err, rows.Err()))
			t.Cleanup(func() { must(t, errors.Join(rows.Close(), r.Close())) })
			openAndAdd(t, f, path, 100)
			openAndAdd(t, f, path, 200)
		},
		"a vacuum that is half folded in": func(path string) {
			db := openAndAdd(t, f, path, 2000)
			_, err := db.Exec("DELETE FROM notes WHERE rowid > 800; PRAGMA wal_checkpoint(TRUNCATE)")
			must(t, err)
			_, err = db.Exec("VACUUM")
			must(t, err)
			// A checkpoint writes page 1 first, and shortens the file last.
			before, err := os.ReadFile(path)
			must(t, err)
			_, err = db.Exec("PRAGMA wal_checkpoint(PASSIVE)")
			must(t, err)
			after, err := os.ReadFile(path)
			copy(before, after[:4096])
			must(t, errors.Join(err, os.WriteFile(path, before, 0o600)))
		},
		"another program turns on auto_vacuum": func(path string) {
			must(t, openAndAdd(t, f, path, 2000).Close())
			other := openOne(fileURI(path, nil))
			t.Cleanup(func() { must(t, other.Close()) })
			_, err := other.Exec(`PRAGMA auto_vacuum = FULL; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);
				DELETE FROM notes WHERE rowid > 800`)
			must(t, err)
		},
		"another program": func(path string) {
			db, err := sql.Open("sqlite", fileURI(path, nil))
			must(t, err)
			t.Cleanup(func() { must(t, db.Close()) })
			_, err = db.Exec("CREATE INDEX mine ON notes (body)")
			must(t, errors.Join(err, addNotes(db, 300)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := create(t, f)
			write(path)
			wantToRead(t, f, asIfKilled(t, path), 800, 0)
		})
	}
}

func TestAStrayLogIsNeverApplied(t *testing.T) {
	f := format(first)
	path := create(t, f)
	folder := t.TempDir()
	sibling, backup, earlier := folder+"/sibling.db", folder+"/backup.db", folder+"/earlier.db"
	copyFile(t, path, sibling)
	copyFile(t, path, earlier)
	must(t, openAndAdd(t, f, sibling, 1).Close())
	db := openAndAdd(t, f, path, 2)
	_, err := db.Exec("VACUUM INTO ?", ScratchURI(backup))
	must(t, errors.Join(err, addNotes(db, 300)))

	for newcomer, want := range map[string]int{create(t, f): 500, earlier: 500, sibling: 501, backup: 502} {
		killed := asIfKilled(t, path)
		copyFile(t, newcomer, killed)
		wantToRead(t, f, killed, want, 1)
	}
}

// A kill leaves a log that ends anywhere, and a copy may be from any checkpoint.
func TestAKillAtAnyMomentAndAnyCopy(t *testing.T) {
	f := format(first)
	f.Pragmas = []string{"synchronous(OFF)"}
	path := create(t, f)
	type copied struct {
		path  string
		notes int
	}
	copies := []copied{{path: filepath.Join(t.TempDir(), "copy.db"), notes: 500}}
	copyFile(t, path, copies[0].path)
	w, notes := openAndAdd(t, f, path, 100), 600
	for range 3 {
		_, err := w.Exec("PRAGMA wal_checkpoint(TRUNCATE)")
		must(t, err)
		folded := copied{path: filepath.Join(t.TempDir(), "copy.db"), notes: notes}
		copyFile(t, path, folded.path)
		for range 2 {
			start := sizeOf(stat(path + logSuffix))
			must(t, addNotes(w, 100))
			end := sizeOf(stat(path + logSuffix))
			for _, size := range []int64{start + 40, (start + end) / 2, end - 1} {
				killed := asIfKilled(t, path)
				must(t, os.Truncate(killed+logSuffix, size))
				wantToRead(t, f, killed, notes, 0)
			}
			notes += 100
			wantToRead(t, f, asIfKilled(t, path), notes, 0)
			for _, earlier := range copies {
				killed := asIfKilled(t, path)
				copyFile(t, earlier.path, killed)
				wantToRead(t, f, killed, earlier.notes, 1)
			}
		}
		copies = append(copies, folded)
	}
}

func TestAWriterHasSQLiteJudgeALogWithNoMark(t *testing.T) {
	f := format(first)
	path, earlier := create(t, f), filepath.Join(t.TempDir(), "earlier.db")
	copyFile(t, path, earlier)
	other := openOne(fileURI(path, nil))
	defer other.Close()
	must(t, addNotes(other, 2000))
	_, err := other.Exec("PRAGMA wal_checkpoint(TRUNCATE)")
	must(t, errors.Join(err, addNotes(other, 100)))

	killed := asIfKilled(t, path)
	copyFile(t, earlier, killed)
	db, err := f.Open(t.Context(), killed)
	wantNotes(t, db, err, 500)
	if logsSetAside(t, killed) != 1 {
		t.Error("the log was not set aside")
	}
}

func TestADamagedFileKeepsItsLog(t *testing.T) {
	f := format(first)
	path := create(t, f)
	openAndAdd(t, f, path, 1)
	killed := asIfKilled(t, path)
	data, err := os.ReadFile(killed)
	clear(data[5*4096 : 6*4096])
	must(t, errors.Join(err, os.WriteFile(killed, data, 0o600)))
	before := folderOf(t, killed)
	if _, err := f.Open(t.Context(), killed); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v, want %v", err, ErrDamaged)
	}
	after := folderOf(t, killed)
	delete(after, filepath.Base(killed)+indexSuffix)
	if !maps.Equal(before, after) {
		t.Error("the file or its log changed")
	}
}

func TestAWriterNoticesThatItsFileWasReplaced(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not rename an open file")
	}
	f := format(first)
	for name, replace := range map[string]func(newcomer, path string){
		"renamed over": func(newcomer, path string) { must(t, os.Rename(newcomer, path)) },
		"copied over":  func(newcomer, path string) { copyFile(t, newcomer, path) },
	} {
		t.Run(name, func(t *testing.T) {
			path, newcomer := create(t, f), create(t, f)
			must(t, openAndAdd(t, f, newcomer, 77).Close())
			w := openAndAdd(t, f, path, 300)
			replace(newcomer, path)
			if err := addNotes(w, 1); !errors.Is(err, ErrReplaced) {
				t.Errorf("got %v, want %v", err, ErrReplaced)
			}
			must(t, w.Close())
			db, err := f.OpenReadOnly(t.Context(), path)
			wantNotes(t, db, err, 577)
		})
	}
}

func TestCommitsFollowAFileThatIsMovedAway(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not rename an open file")
	}
	f := format(first)
	path, moved := create(t, f), filepath.Join(t.TempDir(), "moved.db")
	w := openAndAdd(t, f, path, 300)
	must(t, os.Rename(path, moved))
	if err := addNotes(w, 1); !errors.Is(err, ErrReplaced) {
		t.Errorf("got %v, want %v", err, ErrReplaced)
	}
	must(t, w.Close())
	db, err := f.OpenReadOnly(t.Context(), moved)
	wantNotes(t, db, err, 800)
}

func TestALargerFileTakesTheNameWhileAReaderStays(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not rename over an open file")
	}
	f := format(first)
	path, larger := create(t, f), create(t, f)
	must(t, openAndAdd(t, f, larger, 1000).Close())
	w := openAndAdd(t, f, path, 1)
	old, err := f.OpenReader(t.Context(), path)
	must(t, err)
	defer old.Close()
	must(t, errors.Join(w.Close(), os.Rename(larger, path)))

	db, err := f.OpenReadOnly(t.Context(), path)
	wantNotes(t, db, err, 1500)
	wantNotes(t, openAndAdd(t, f, path, 1), nil, 1501)
	if _, err := countNotes(t, old); !errors.Is(err, ErrReplaced) {
		t.Errorf("the old reader got %v, want %v", err, ErrReplaced)
	}
}
