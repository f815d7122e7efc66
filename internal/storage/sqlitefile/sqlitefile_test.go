package sqlitefile

import (
	"bytes"
	"database/sql"
	"errors"
	"io/fs"
	"maps"
	"net/url"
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

func TestAnOlderFileReadsAsTheNewestAndStaysAsItIs(t *testing.T) {
	newest := format(first, "ALTER TABLE notes ADD seen INTEGER DEFAULT 2; CREATE TABLE tags (name TEXT)")
	for _, mode := range []fs.FileMode{0o700, 0o500} {
		path := create(t, format(first))
		before := folderOf(t, path)
		must(t, os.Chmod(filepath.Dir(path), mode))
		db, err := newest.OpenReadOnly(t.Context(), path)
		must(t, err)
		seen, tags := number(t, db, "SELECT sum(seen) FROM notes"), number(t, db, "SELECT count(name) FROM tags")
		if seen != 1000 || tags != 0 {
			t.Errorf("seen adds up to %d, and there are %d tags; want 1000 and 0", seen, tags)
		}
		must(t, newest.CheckSchema(t.Context(), db))
		must(t, errors.Join(db.Close(), os.Chmod(filepath.Dir(path), 0o700)))
		if !maps.Equal(before, folderOf(t, path)) {
			t.Errorf("a folder of mode %v changed", mode)
		}
	}
}

func TestAReaderFollowsAnUpgrade(t *testing.T) {
	path, newest := create(t, format(first)), format(first, "CREATE TABLE tags (name); INSERT INTO tags VALUES ('a')")
	r, err := newest.OpenReadOnly(t.Context(), path)
	must(t, err)
	defer r.Close()
	before := number(t, r, "SELECT count(*) FROM tags")
	w, err := newest.Open(t.Context(), path)
	must(t, errors.Join(err, w.Close()))
	if after := number(t, r, "SELECT count(*) FROM tags"); before != 0 || after != 1 {
		t.Errorf("read %d and then %d tags, want 0 and 1", before, after)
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

func TestAReadWithoutLocksIsRepeatedAfterAWrite(t *testing.T) {
	f := format(first)
	path := create(t, f)
	state := stateOf(path)
	r := &reader{source: source{file: path, identity: state.database}, state: state}
	must(t, r.open(t.Context(), url.Values{"mode": {"ro"}, "immutable": {"1"}}))
	defer r.Close()

	var counts []int64
	must(t, r.retry(t.Context(), func() error {
		n, err := fetchValue[int64](t.Context(), r.conn, "SELECT count(*) FROM notes")
		if len(counts) == 0 {
			w := openAndAdd(t, f, path, 200)
			must(t, w.Close())
		}
		counts = append(counts, n)
		return err
	}))
	if !slices.Equal(counts, []int64{500, 700}) {
		t.Errorf("the tries counted %v, want 500 and then 700", counts)
	}
}

func TestReaderWithoutWriteAccessSeesNewRows(t *testing.T) {
	f := format(first)
	path := create(t, f)
	must(t, os.Chmod(path, 0o400))
	r, err := f.OpenReadOnly(t.Context(), path)
	must(t, err)
	defer r.Close()
	before := number(t, r, "SELECT count(*) FROM notes")

	must(t, os.Chmod(path, 0o600))
	w, err := f.Open(t.Context(), path)
	must(t, err)
	defer w.Close()
	_, err = w.Exec("INSERT INTO notes VALUES ('new')")
	must(t, errors.Join(err, os.Chmod(path, 0o400)))
	if after := number(t, r, "SELECT count(*) FROM notes"); after != before+1 {
		t.Errorf("read %d rows, want %d", after, before+1)
	}
}
