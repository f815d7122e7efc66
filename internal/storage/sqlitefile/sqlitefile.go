// Package sqlitefile opens the project's SQLite files: it knows each kind by
// its application id, brings it up to date with embedded migrations, and
// refuses a foreign, damaged or newer file without changing a byte of it.
//
// It also guards against what SQLite does not: a write-ahead log that belongs
// to another file (log.go), a file that is replaced under its writer
// (writer.go), and a reader that cannot take locks (reader.go).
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
)

// ErrReplaced means that the name of an open file has passed to another, or to none.
var ErrReplaced = errors.New("the file was replaced, moved or removed while it was open")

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
	if errors.Is(err, fs.ErrNotExist) {
		err = CheckFolder(path)
	}
	if err == nil {
		err = f.prepare(ctx, file)
	}
	if err != nil {
		return nil, err
	}
	db := (&target{format: f, file: file}).pool()
	if err := f.migrate(ctx, db); err != nil {
		_ = db.Close()
		return nil, err
	}
	return db, nil
}

// CheckFolder tells why no file can be made at path, if its folder is the cause.
func CheckFolder(path string) error {
	folder := filepath.Dir(path)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fmt.Errorf("the folder %s does not exist", folder)
	}
	if !writableFolder(folder) {
		return fmt.Errorf("the folder %s is read-only: %w", folder, fs.ErrPermission)
	}
	return nil
}

// OpenScratch sets up an empty file to be filled as fast as can be, with no
// journal, no lock and nothing beside it. After any failure, the file is of no
// use. The errors do not name it, since it is not yet under its own name.
func (f Format) OpenScratch(ctx context.Context, path string) (*sql.DB, error) {
	file, err := locate(path)
	if err != nil {
		return nil, err
	}
	options := f.writerOptions()
	options.Set("nolock", "1") // See ScratchURI.
	db := openOne(fileURI(file, options))
	_, err = db.ExecContext(ctx, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
	if err == nil {
		err = f.migrate(ctx, db)
	}
	if err != nil {
		_ = db.Close()
		return nil, err
	}
	return db, nil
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
func (f Format) runScripts(ctx context.Context, db executor, from, to int) error {
	for _, name := range f.scripts()[from:to] {
		script, err := fs.ReadFile(f.Migrations, name)
		if err == nil {
			_, err = db.ExecContext(ctx, string(script))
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
