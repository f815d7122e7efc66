package store_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
)

// addUnmarked adds a run of n rows to a corpus as the first release did, with no
// mark in the file or in its log.
func addUnmarked(t *testing.T, path string, n int) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	storetest.Must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	_, err = db.Exec(`
		PRAGMA journal_mode = WAL;
		INSERT INTO runs SELECT NULL, kind, seed, plan, source, 1, 1, abs(random()), NULL, 'running' FROM runs LIMIT 1;
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
		INSERT INTO puzzle_rows
		SELECT NULL, randomblob(16), puzzle, solution, clues, symmetry, er_tenths, ep_tenths, ed_tenths, er_exact,
		       band, technique, effort, rater_version, techniques, run
		FROM n, puzzle_rows WHERE seq = 1`, n)
	storetest.Must(t, err)
	return db
}

func TestALogOfTheFirstReleaseIsAppliedOnlyToItsOwnFile(t *testing.T) {
	const inFixture, before, logged = 12, 300, 2000
	corpusOf := func(rows int) string {
		path := storetest.Fixture(t, "v1.db")
		storetest.Must(t, addUnmarked(t, path, rows).Close())
		return path
	}
	own := corpusOf(before)
	addUnmarked(t, own, logged)
	log, err := os.ReadFile(own + "-wal")
	storetest.Must(t, err)

	wantRows := map[string]int{own: before + logged}
	for _, rows := range []int{1, before, before + logged} {
		wantRows[corpusOf(rows)] = rows
	}
	for original, rows := range wantRows {
		path := filepath.Join(t.TempDir(), "corpus.db")
		file, err := os.ReadFile(original)
		storetest.Must(t, errors.Join(err, os.WriteFile(path, file, 0o600), os.WriteFile(path+"-wal", log, 0o600)))

		for _, writes := range []bool{false, true} {
			if writes {
				storetest.Add(t, path, store.Run{}, nil)
			}
			s := storetest.Open(t, path)
			got, err := s.Count(t.Context(), store.Filter{})
			setAside, _ := filepath.Glob(path + ".stray-log-*")
			err = errors.Join(err, s.CheckIntegrity(t.Context()), s.Close())
			if err != nil || got != inFixture+rows || (setAside != nil) != (writes && original != own) {
				t.Errorf("got %d rows, want %d; set aside %q; %v", got, inFixture+rows, setAside, err)
			}
		}
	}
}
