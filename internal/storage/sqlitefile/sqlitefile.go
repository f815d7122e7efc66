// Package sqlitefile opens the project's SQLite files: it knows each kind by
// its application id, brings it up to date with embedded migrations, and
// refuses a foreign, damaged or newer file without changing a byte of it.
package sqlitefile

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// The reasons to refuse a file. The errors that wrap them name it.
var (
	ErrForeign = errors.New("not a Ninefold")
	ErrDamaged = errors.New("the file is damaged")
	ErrNewer   = errors.New("made by a newer version of Ninefold")
	ErrOlder   = errors.New("made by an older version of Ninefold")
)

// A Format is one kind of file.
type Format struct {
	// Name is what messages call such a file: "corpus", "players file".
	Name string
	// ApplicationID marks the files of this kind.
	ApplicationID int32
	// Migrations holds migrations/*.sql. In name order, script n takes a file
	// from version n-1 to version n. A released script never changes.
	Migrations fs.FS
	// Pragmas are further settings for the writing connection, each as
	// "cache_size(-65536)". They override the defaults, which are foreign keys
	// on, a busy timeout of 30 s and synchronous(FULL).
	Pragmas []string
}

// Open opens a file for writing, in WAL mode, and creates it if it is missing
// or empty. It first checks every page, so its time grows with the file. The
// result has one connection, and its transactions begin IMMEDIATE: close each
// sql.Rows before the next statement, and read through [Format.OpenReadOnly].
func (f Format) Open(ctx context.Context, path string) (*sql.DB, error) {
	db, err := f.open(ctx, path)
	return db, f.Explain(path, err)
}

func (f Format) open(ctx context.Context, path string) (*sql.DB, error) {
	file, err := locate(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return nil, fmt.Errorf("the folder %s does not exist", filepath.Dir(path))
		}
	case err != nil:
		return nil, err
	default:
		if _, err := f.inspect(ctx, file, true); err != nil {
			return nil, err
		}
		if !writable(file) {
			return nil, fmt.Errorf("the file or its folder is read-only: %w", fs.ErrPermission)
		}
	}
	return f.openWriter(ctx, file, "PRAGMA journal_mode = WAL")
}

// OpenScratch sets up an empty file to be filled as fast as can be, with no
// journal and nothing beside it. After any failure, the file is of no use. The
// errors do not name it, since it is not yet under its own name.
func (f Format) OpenScratch(ctx context.Context, path string) (*sql.DB, error) {
	file, err := locate(path)
	if err != nil {
		return nil, err
	}
	return f.openWriter(ctx, file, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
}

func (f Format) openWriter(ctx context.Context, file, journal string) (*sql.DB, error) {
	db := writer(file, f.Pragmas)
	_, err := db.ExecContext(ctx, journal)
	if err == nil {
		err = f.migrate(ctx, db)
	}
	if err != nil {
		_ = db.Close()
		return nil, err
	}
	return db, nil
}

// OpenReadOnly opens an existing file for reading, with a pool of connections.
// It works beside a writer, and in a read-only folder. A missing file gives an
// error that wraps [fs.ErrNotExist].
func (f Format) OpenReadOnly(ctx context.Context, path string) (*sql.DB, error) {
	file, err := locate(path)
	if err != nil {
		return nil, f.Explain(path, err)
	}
	version, err := f.inspect(ctx, file, false)
	switch {
	case err != nil:
		return nil, f.Explain(path, err)
	case version == 0:
		return nil, fmt.Errorf("%s: %w %s: it is empty", path, ErrForeign, f.Name)
	case version < f.Version():
		return nil, fmt.Errorf("%s: %w (format %d): any command that writes to it will upgrade it", path, ErrOlder, version)
	}
	return reader(file), nil
}

// Version returns the newest version of the format.
func (f Format) Version() int { return len(f.scripts()) }

func (f Format) scripts() []string {
	names, _ := fs.Glob(f.Migrations, "migrations/*.sql") // The pattern is well formed.
	return names
}

// migrate runs the scripts that the file lacks, all or none.
func (f Format) migrate(ctx context.Context, db *sql.DB) error {
	if version, err := f.identify(ctx, db); err != nil || version == f.Version() {
		return err
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after Commit.

	// Another process may have come first.
	version, err := f.identify(ctx, tx)
	if err != nil {
		return err
	}
	if err := f.runScripts(ctx, tx, version, f.Version()); err != nil {
		return err
	}
	stamp := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", f.ApplicationID, f.Version())
	if _, err := tx.ExecContext(ctx, stamp); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	// The stamp belongs in the file's own header, where other programs look.
	_, err = db.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)")
	return err
}

// runScripts takes a database from one version to another.
func (f Format) runScripts(ctx context.Context, tx *sql.Tx, from, to int) error {
	for _, name := range f.scripts()[from:to] {
		script, err := fs.ReadFile(f.Migrations, name)
		if err == nil {
			_, err = tx.ExecContext(ctx, string(script))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// locate returns the absolute path of a regular file, with symbolic links
// followed as SQLite follows them. It returns a path for a missing file too.
func locate(path string) (string, error) {
	file, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return file, err
	case info.IsDir():
		return "", errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	}
	return filepath.EvalSymlinks(file)
}
