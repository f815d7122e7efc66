package sqlitefile

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"io/fs"
	"net/url"
	"slices"
	"sync/atomic"
)

// maxReaders bounds the connections of a view.
const maxReaders = 8

// A view is one way to read a file. None can write to the file or to its log.
type view struct {
	db       *sql.DB
	file     string
	identity fs.FileInfo
	state    fileState // from just before it was opened
	options  url.Values
	version  int
	spoilt   *atomic.Bool // a writer got in its way, and it is closed

	logged bool // it reads through the log
	locked bool // it takes SQLite's locks; else it holds only as long as state does
	stray  bool // it passes over a log that is not the file's own
}

// withoutLog returns the options that read a file alone, with no locks.
func withoutLog() url.Values { return url.Values{"mode": {"ro"}, "immutable": {"1"}} }

// withLogAndNoLocks returns the options that read a file and its log with no index
// beside them. In exclusive mode, SQLite keeps the index in memory.
func withLogAndNoLocks() url.Values {
	return url.Values{"mode": {"ro"}, "vfs": {vfsWithoutLocks}, "_pragma": {"locking_mode(EXCLUSIVE)"}}
}

// withLocks returns the options that read a file beside its writer.
func withLocks(file string) url.Values {
	if writable(file) {
		return url.Values{"mode": {"ro"}}
	}
	return url.Values{"mode": {"ro"}, "readonly_shm": {"1"}}
}

// open makes a copy of v read with some options.
func (v view) open(options url.Values) *view {
	// With sorting done in memory, reading needs no room on any disk.
	options["_pragma"] = slices.Concat(options["_pragma"], commonPragmas, []string{"temp_store(MEMORY)"})
	v.options, v.spoilt = options, new(atomic.Bool)
	v.db = sql.OpenDB(&v)
	v.db.SetMaxOpenConns(maxReaders)
	v.db.SetMaxIdleConns(maxReaders)
	return &v
}

// Connect never turns to another file that has taken the name.
func (v *view) Connect(context.Context) (driver.Conn, error) {
	conn, err := dial(fileURI(v.file, v.options))
	if err == nil {
		// With no locks, a connection would think itself the last, and remove the log.
		_, err = conn.FileControlPersistWAL("main", 1)
	}
	if !sameFile(stat(v.file), v.identity) {
		err = ErrReplaced
	}
	if err != nil && conn != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, err
}

func (v *view) Driver() driver.Driver { return connector(nil).Driver() }

// Close is called when the pool has closed. A writer that ends before its readers
// leaves an empty log, which only a connection that may write can remove. SQLite
// does that if there is no other.
func (v *view) Close() error {
	now := stateOf(v.file)
	switch {
	case !v.locked || now.log == nil || now.log.Size() > 0 || !sameFile(now.database, v.identity):
	case !writable(v.file):
		removeUselessLog(v.file)
	default:
		if conn, err := dial(fileURI(v.file, url.Values{"mode": {"rw"}, "_pragma": {"user_version"}})); err == nil {
			return conn.Close()
		}
	}
	return nil
}
