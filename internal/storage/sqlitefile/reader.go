package sqlitefile

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

const (
	maxReaders = 8
	retryPause = 5 * time.Millisecond
	retryLimit = time.Minute
)

var errKeepsChanging = errors.New("the file changed while it was read, and this user cannot lock it: try again")

// A source is a file to be read.
type source struct {
	format   Format
	file     string
	identity fs.FileInfo
	// mayFold lets the last connection fold a log into the file and remove it.
	mayFold bool
	// asNewest makes a file of an older version look like one of the newest.
	asNewest bool
}

func (s source) pool() *sql.DB {
	db := sql.OpenDB(connector(func(context.Context) (driver.Conn, error) { return &reader{source: s}, nil }))
	db.SetMaxOpenConns(maxReaders)
	db.SetMaxIdleConns(maxReaders)
	return db
}

// A reader is a connection that sees only whole commits.
//
// SQLite's locks see to that where they can be had. In WAL mode they need the
// -wal and -shm files, which cannot be made without the right to write or on a
// full disk. Then a reader goes without locks: it fetches a whole result, checks
// that no one wrote meanwhile, and else connects and asks again.
type reader struct {
	source
	conn          connection // nil until it is needed
	locked        bool
	state         fileState // from just before conn was made
	version       int64     // of the file, when conn was made
	inTransaction bool
}

func (r *reader) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	var rows driver.Rows
	err := r.retry(ctx, func() (err error) {
		if r.locked {
			rows, err = r.conn.QueryContext(ctx, query, args)
		} else {
			rows, err = fetch(ctx, r.conn, query, args)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return rows, nil
}

// retry calls read with a fit connection, until no writer has got in its way.
func (r *reader) retry(ctx context.Context, read func() error) error {
	for deadline := time.Now().Add(retryLimit); ; time.Sleep(retryPause) {
		err := r.refresh(ctx)
		if errors.Is(err, ErrReplaced) || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		if err == nil {
			err = read()
		}
		if !r.disturbed(err) {
			return err
		}
		if r.inTransaction || time.Now().After(deadline) {
			return errKeepsChanging
		}
		_ = r.Close()
	}
}

// disturbed reports whether a writer may have spoilt a read that ended in err.
func (r *reader) disturbed(err error) bool {
	if !r.locked {
		return !stateOf(r.file).equal(r.state)
	}
	// A reader that may not write to the index has to wait for a writer to mend it.
	code := extendedCode(err)
	return code == sqlite3.SQLITE_READONLY_RECOVERY || code == sqlite3.SQLITE_READONLY_CANTINIT
}

// refresh connects, unless the connection at hand still shows the file as it is.
func (r *reader) refresh(ctx context.Context) error {
	if r.inTransaction {
		return nil
	}
	state := stateOf(r.file)
	if state.database == nil || !os.SameFile(state.database, r.identity) {
		// With no log to share with the new file, the old one can be read to the end.
		if r.conn != nil && r.locked && r.state.log == nil && state.log == nil {
			return nil
		}
		return ErrReplaced
	}
	if r.conn != nil && (r.locked || state.equal(r.state)) && !r.wasUpgraded(ctx) {
		return nil
	}
	_ = r.Close()
	if err := r.connect(ctx, state); err != nil {
		return err
	}
	// The name may have passed to another file just as SQLite opened it.
	if now, _ := os.Stat(r.file); now == nil || !os.SameFile(now, r.identity) {
		_ = r.Close()
		return ErrReplaced
	}
	return nil
}

func (r *reader) isOld() bool { return r.asNewest && int(r.version) < r.format.Version() }

func (r *reader) wasUpgraded(ctx context.Context) bool {
	if !r.isOld() {
		return false
	}
	version, err := fetchValue[int64](ctx, r.conn, "PRAGMA user_version")
	return err != nil || version != r.version
}

// connect takes the best way to read the file that works.
func (r *reader) connect(ctx context.Context, state fileState) error {
	r.state, r.locked = state, false
	stray, err := r.format.hasStrayLog(ctx, r.file)
	if err != nil {
		return err
	}
	if !stray && r.connectWithLocks(ctx) {
		return nil
	}
	r.state = stateOf(r.file)
	if stray || logSize(r.file) == 0 {
		return r.open(ctx, withoutLog())
	}
	return r.open(ctx, withLogAndNoLocks())
}

// withoutLog returns the options that read a file alone, with no locks.
func withoutLog() url.Values { return url.Values{"mode": {"ro"}, "immutable": {"1"}} }

// withLogAndNoLocks returns the options that read a file and its log, and write
// nothing. In exclusive mode, SQLite keeps the index of the log in memory.
func withLogAndNoLocks() url.Values {
	return url.Values{"mode": {"ro"}, "vfs": {vfsWithoutLocks}, "_pragma": {"locking_mode(EXCLUSIVE)"}}
}

func (r *reader) connectWithLocks(ctx context.Context) bool {
	options := url.Values{"mode": {"ro"}}
	switch mayWrite := writable(r.file); {
	case mayWrite && (r.mayFold || r.state.log == nil):
		// Only a connection with the right to write removes the files that it makes.
		options.Set("mode", "rw")
	case !mayWrite && r.state.log == nil:
		return false
	case !mayWrite:
		options.Set("readonly_shm", "1")
	}
	r.locked = r.open(ctx, options) == nil
	if !r.locked && options.Has("readonly_shm") {
		removeUselessLog(r.file)
	}
	r.state = stateOf(r.file)
	return r.locked
}

func (r *reader) open(ctx context.Context, options url.Values) error {
	// With sorting done in memory, reading needs no room on any disk.
	options["_pragma"] = slices.Concat(options["_pragma"], commonPragmas, []string{"temp_store(MEMORY)"})
	conn, err := dial(fileURI(r.file, options))
	if err != nil {
		return err
	}
	r.version, err = fetchValue[int64](ctx, conn, "PRAGMA user_version")
	if err == nil && r.isOld() {
		err = r.format.addStandIns(ctx, conn, int(r.version))
	}
	if err == nil {
		err = execute(ctx, conn, "PRAGMA query_only = 1")
	}
	if err != nil {
		_ = conn.Close()
		return err
	}
	r.conn = conn
	return nil
}

func (r *reader) Close() error {
	conn := r.conn
	r.conn = nil
	if conn == nil {
		return nil
	}
	return conn.Close()
}

// IsValid keeps a connection from the pool after an interrupt.
func (r *reader) IsValid() bool { return r.conn != nil && r.conn.IsValid() }

func (r *reader) Begin() (driver.Tx, error) {
	return r.BeginTx(context.Background(), driver.TxOptions{})
}

// BeginTx starts a transaction. Without locks, its queries fail if the file is
// written to before it ends.
func (r *reader) BeginTx(ctx context.Context, _ driver.TxOptions) (driver.Tx, error) {
	if err := r.retry(ctx, func() error { return execute(ctx, r.conn, "BEGIN") }); err != nil {
		return nil, err
	}
	r.inTransaction = true
	return r, nil
}

func (r *reader) Commit() error { return r.Rollback() }

func (r *reader) Rollback() error {
	r.inTransaction = false
	return execute(context.Background(), r.conn, "ROLLBACK")
}

func (r *reader) Prepare(query string) (driver.Stmt, error) {
	return statement{reader: r, query: query}, nil
}

// A statement is prepared anew for each use, since the connection may change.
type statement struct {
	reader *reader
	query  string
}

func (s statement) Close() error  { return nil }
func (s statement) NumInput() int { return -1 }

func (s statement) Exec([]driver.Value) (driver.Result, error) {
	return nil, errors.New("the file is open for reading only")
}

func (s statement) Query([]driver.Value) (driver.Rows, error) { return nil, errors.ErrUnsupported }

func (s statement) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	return s.reader.QueryContext(ctx, s.query, args)
}
