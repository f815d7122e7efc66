package sqlitefile

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// inspect returns the version of an existing file, 0 if it is blank, or the
// reason to refuse it. It never changes the file.
func (f Format) inspect(ctx context.Context, file string, thorough bool) (int, error) {
	info, err := os.Stat(file)
	if err != nil {
		return 0, err
	}
	// A connection with the right to write would fold a log into the file.
	logged := HasLog(file)
	db := sql.OpenDB(connector(func() string { return readAddress(file, !logged && writable(file)) }))
	defer db.Close()

	version, err := f.identify(ctx, db)
	if err != nil {
		return 0, err
	}
	// SQLite notices missing pages, but reads half a page as a whole one. With
	// a log, the rest of the page may be there.
	var pageSize int64
	if err := db.QueryRowContext(ctx, "PRAGMA page_size").Scan(&pageSize); err != nil {
		return 0, err
	}
	if info.Size()%pageSize != 0 && !logged {
		if version == 0 {
			return 0, fmt.Errorf("%w %s", ErrForeign, f.Name)
		}
		return 0, fmt.Errorf("%w: it ends in the middle of a page", ErrDamaged)
	}
	if !thorough {
		return version, nil
	}
	if err := CheckPages(ctx, db); err != nil {
		return 0, err
	}
	return version, f.compareSchema(ctx, db, version, false)
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// identify returns the version of a database of this kind, or 0 for a blank one.
func (f Format) identify(ctx context.Context, db querier) (int, error) {
	var id, version, objects int
	err := db.QueryRowContext(ctx, `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &objects)
	switch {
	case err != nil:
		return 0, err
	case id == 0 && version == 0 && objects == 0:
		return 0, nil
	case id != int(f.ApplicationID):
		return 0, fmt.Errorf("%w %s: it is an SQLite database of another kind", ErrForeign, f.Name)
	case version > f.Version():
		return 0, fmt.Errorf("%w (format %d; this program reads up to %d)", ErrNewer, version, f.Version())
	case version < 1:
		return 0, fmt.Errorf("%w: its format version is %d", ErrDamaged, version)
	}
	return version, nil
}

// CheckPages reads every page, and returns an error that wraps [ErrDamaged] if
// one is malformed.
func CheckPages(ctx context.Context, db *sql.DB) error {
	return check(ctx, db, "PRAGMA quick_check(1)")
}

// CheckIntegrity is [CheckPages], and also holds each index against its table.
func CheckIntegrity(ctx context.Context, db *sql.DB) error {
	return check(ctx, db, "PRAGMA integrity_check(1)")
}

func check(ctx context.Context, db *sql.DB, pragma string) error {
	var finding string
	if err := db.QueryRowContext(ctx, pragma).Scan(&finding); err != nil || finding == "ok" {
		return err
	}
	return fmt.Errorf("%w: SQLite's check says %q", ErrDamaged, finding[strings.LastIndexByte(finding, '\n')+1:])
}

// Explain puts the file's name before an error, and SQLite's complaints about
// the file as a whole into plain words. It returns nil for nil.
func (f Format) Explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if path == "" {
		return fmt.Errorf("the name of the %s is empty", f.Name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such %s: %w", path, f.Name, fs.ErrNotExist)
	}
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		switch cause.Code() & 0xff {
		case sqlite3.SQLITE_NOTADB:
			err = fmt.Errorf("%w %s: it is not an SQLite database", ErrForeign, f.Name)
		case sqlite3.SQLITE_CORRUPT:
			err = fmt.Errorf("%w: it is cut short, or some pages are malformed", ErrDamaged)
		case sqlite3.SQLITE_FULL:
			err = fmt.Errorf("the disk is full: %w", err)
		case sqlite3.SQLITE_IOERR:
			err = fmt.Errorf("%w: is the disk full, or the file at its size limit?", err)
		case sqlite3.SQLITE_BUSY:
			err = fmt.Errorf("another program holds the file locked: %w", err)
		case sqlite3.SQLITE_CANTOPEN:
			err = fmt.Errorf("cannot open the file; check its permissions and its folder's: %w", err)
		}
	}
	return fmt.Errorf("%s: %w", path, err)
}
