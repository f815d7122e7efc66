package playerdb

import (
	"errors"
	"path/filepath"
	"testing"
)

func open(t *testing.T) *DB {
	db, err := Open(t.Context(), filepath.Join(t.TempDir(), "players.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

// adding is a job that adds a user, and then ends as told.
func adding(name string, then func(*Tx) error) *job {
	return &job{change: func(tx *Tx) error {
		if _, err := tx.Exec(`INSERT INTO users (name, created_at) VALUES (?, 0)`, name); err != nil {
			return err
		}
		return then(tx)
	}}
}

func succeed(*Tx) error { return nil }

func wantUsers(t *testing.T, db *DB, want string) {
	t.Helper()
	var got string
	err := db.Reader.QueryRow(`SELECT coalesce(group_concat(name ORDER BY id), '') FROM users`).Scan(&got)
	if err != nil || got != want {
		t.Errorf("the users are %q, %v; want %q", got, err, want)
	}
}

func TestAFailedChangeLeavesItsGroupAlone(t *testing.T) {
	db := open(t)
	group := []*job{
		adding("a", succeed),
		adding("b", func(*Tx) error { return errors.New("refused") }),
		adding("c", func(*Tx) error { panic("a bug") }),
		adding("d", succeed),
	}
	if err := db.commit(group); err != nil {
		t.Fatal(err)
	}
	for i, failed := range []bool{false, true, true, false} {
		if (group[i].err != nil) != failed {
			t.Errorf("job %d gave %v", i, group[i].err)
		}
	}
	wantUsers(t, db, "a,d")
}

func TestALostTransactionFailsItsWholeGroup(t *testing.T) {
	db := open(t)
	lose := func(tx *Tx) error {
		_, err := tx.Exec(`INSERT OR ROLLBACK INTO users (created_at) VALUES (NULL)`)
		return err
	}
	if db.commit([]*job{adding("a", succeed), adding("b", lose), adding("c", succeed)}) == nil {
		t.Error("the group was acknowledged")
	}
	if db.Write(t.Context(), adding("d", lose).change) == nil {
		t.Error("the change was acknowledged")
	}
	if err := db.Write(t.Context(), adding("e", succeed).change); err != nil {
		t.Error(err)
	}
	wantUsers(t, db, "e")
}
