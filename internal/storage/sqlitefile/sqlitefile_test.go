package sqlitefile

import (
	"bytes"
	"database/sql"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func format(scripts ...string) Format {
	files := fstest.MapFS{}
	for i, script := range scripts {
		files["migrations/"+string(rune('1'+i))+".sql"] = &fstest.MapFile{Data: []byte(script)}
	}
	return Format{Name: "notebook", ApplicationID: 42, Migrations: files}
}

const first = `CREATE TABLE notes (body TEXT);
	WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i < 500)
	INSERT INTO notes SELECT hex(zeroblob(50)) FROM n;`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(t *testing.T, f Format) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a b#%41&.db")
	db, err := f.Open(t.Context(), path)
	must(t, err)
	must(t, db.Close())
	return path
}

func number(t *testing.T, db *sql.DB, query string) (n int) {
	t.Helper()
	must(t, db.QueryRow(query).Scan(&n))
	return n
}

// folderOf returns the contents of path and of every file beside it.
func folderOf(t *testing.T, path string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))
		must(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func TestRefusedFilesAreUntouched(t *testing.T) {
	f := format(first)
	contents := func(f Format) []byte {
		data, err := os.ReadFile(create(t, f))
		must(t, err)
		return data
	}
	good, other := contents(f), f
	other.ApplicationID = 7
	scribbled := bytes.Clone(good)
	copy(scribbled[5*4096:], bytes.Repeat([]byte{0xff}, 4096))

	for name, test := range map[string]struct {
		data       []byte
		want       error
		writerOnly bool
	}{
		"text":            {data: []byte(strings.Repeat("no database\n", 50)), want: ErrForeign},
		"one byte":        {data: []byte("x"), want: ErrForeign},
		"another kind":    {data: contents(other), want: ErrForeign},
		"newer":           {data: contents(format(first, "CREATE TABLE more (x)")), want: ErrNewer},
		"cut at a page":   {data: good[:3*4096], want: ErrDamaged},
		"cut in a page":   {data: good[:len(good)-100], want: ErrDamaged},
		"cut in page one": {data: good[:200], want: ErrDamaged},
		"a table gone":    {data: contents(format("CREATE TABLE other (x)")), want: ErrDamaged, writerOnly: true},
		"scribbled":       {data: scribbled, want: ErrDamaged, writerOnly: true},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "file.db")
			must(t, os.WriteFile(path, test.data, 0o600))
			before := folderOf(t, path)
			_, err := f.Open(t.Context(), path)
			if !errors.Is(err, test.want) || !strings.Contains(err.Error(), path) {
				t.Errorf("Open: %v, want the path and %v", err, test.want)
			}
			if !test.writerOnly {
				if _, err := f.OpenReadOnly(t.Context(), path); !errors.Is(err, test.want) {
					t.Errorf("OpenReadOnly: %v, want %v", err, test.want)
				}
			}
			if !maps.Equal(before, folderOf(t, path)) {
				t.Error("the folder changed")
			}
		})
	}
}

func TestMigrationsRunAllOrNone(t *testing.T) {
	path := create(t, format(first))
	const second = "ALTER TABLE notes ADD seen INTEGER DEFAULT 1"
	if _, err := format(first, second, "nonsense").Open(t.Context(), path); err == nil {
		t.Fatal("a broken migration passed")
	}
	db, err := format(first, second).Open(t.Context(), path)
	must(t, err)
	defer db.Close()
	rows, version := number(t, db, "SELECT sum(seen) FROM notes"), number(t, db, "PRAGMA user_version")
	if rows != 500 || version != 2 {
		t.Errorf("%d rows at version %d, want 500 at 2", rows, version)
	}
}

func TestPragmasOverrideTheDefaults(t *testing.T) {
	f := format(first)
	f.Pragmas = []string{"synchronous(NORMAL)"}
	db, err := f.Open(t.Context(), create(t, f))
	must(t, err)
	defer db.Close()
	for pragma, want := range map[string]int{"synchronous": 1, "foreign_keys": 1, "fullfsync": 1} {
		if got := number(t, db, "PRAGMA "+pragma); got != want {
			t.Errorf("%s = %d, want %d", pragma, got, want)
		}
	}
}

func TestReadingLeavesNothingBehind(t *testing.T) {
	f := format(first)
	for _, mode := range []fs.FileMode{0o700, 0o500} {
		path := create(t, f)
		before := folderOf(t, path)
		must(t, os.Chmod(filepath.Dir(path), mode))
		if _, err := f.OpenReadOnly(t.Context(), path+"-missing"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a missing file gave %v", err)
		}
		db, err := f.OpenReadOnly(t.Context(), path)
		must(t, err)
		if n := number(t, db, "SELECT count(*) FROM notes"); n != 500 {
			t.Errorf("read %d rows, want 500", n)
		}
		if _, err := db.Exec("DELETE FROM notes"); err == nil {
			t.Error("a reader wrote")
		}
		must(t, db.Close())
		must(t, os.Chmod(filepath.Dir(path), 0o700))
		if !maps.Equal(before, folderOf(t, path)) {
			t.Errorf("a folder of mode %v changed", mode)
		}
	}
}

func countNotes(t *testing.T, r *Reader) (n int, err error) {
	err = r.Read(t.Context(), func(db *sql.DB) error { return db.QueryRow("SELECT count(*) FROM notes").Scan(&n) })
	return n, err
}

func TestAReadWithoutLocksIsRepeatedAfterAWrite(t *testing.T) {
	f := format(first)
	path := create(t, f)
	r, err := f.OpenReader(t.Context(), path)
	must(t, err)
	defer r.Close()

	var counts []int
	must(t, r.Read(t.Context(), func(db *sql.DB) error {
		counts = append(counts, number(t, db, "SELECT count(*) FROM notes"))
		if len(counts) == 1 {
			must(t, openAndAdd(t, f, path, 200).Close())
		}
		return nil
	}))
	if !slices.Equal(counts, []int{500, 700}) {
		t.Errorf("the tries counted %v, want 500 and then 700", counts)
	}
}

func TestAReaderThatOutlastsTheWriterLeavesNoLog(t *testing.T) {
	f := format(first)
	path := create(t, f)
	r, err := f.OpenReader(t.Context(), path)
	must(t, err)
	w := openAndAdd(t, f, path, 1)
	if n, err := countNotes(t, r); n != 501 || err != nil {
		t.Errorf("read %d rows beside the writer, want 501: %v", n, err)
	}
	must(t, errors.Join(w.Close(), r.Close()))
	if files := folderOf(t, path); len(files) != 1 {
		t.Errorf("the folder holds %q", slices.Sorted(maps.Keys(files)))
	}
}
