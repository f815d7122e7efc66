package sqlitefile

import (
	"errors"
	"fmt"
	"io/fs"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// NewerError returns the error for a file of a version past the newest known.
func NewerError(version, newest int) error {
	return fmt.Errorf("%w (format %d; this program reads up to %d)", ErrNewer, version, newest)
}

// extendedCode returns SQLite's result code, or 0 for any other error.
func extendedCode(err error) int {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code()
	}
	return 0
}

func primaryCode(err error) int { return extendedCode(err) & 0xff }

// isDamage reports whether an error says that a file is malformed.
func isDamage(err error) bool {
	code := primaryCode(err)
	return errors.Is(err, ErrDamaged) || code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB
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
	switch primaryCode(err) {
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
	return fmt.Errorf("%s: %w", path, err)
}
