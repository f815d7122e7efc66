package sqlitefile

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"
)

// writerOptions returns the settings of a connection that writes.
func (f Format) writerOptions() url.Values {
	defaults := append([]string{"foreign_keys(1)", "synchronous(FULL)", "journal_size_limit(67108864)"}, commonPragmas...)
	// The driver sorts the pragmas, so a default must make way for its override.
	defaults = slices.DeleteFunc(defaults, func(pragma string) bool {
		name, _, _ := strings.Cut(pragma, "(")
		return slices.ContainsFunc(f.Pragmas, func(override string) bool { return strings.HasPrefix(override, name+"(") })
	})
	return url.Values{"_txlock": {"immediate"}, "_pragma": append(defaults, f.Pragmas...)}
}

// A target is a file to be written to, by one connection at a time.
type target struct {
	format Format
	file   string
	// lastSeen is the file when it was last known to be the one that was opened.
	lastSeen fs.FileInfo
}

func (t *target) pool() *sql.DB {
	db := sql.OpenDB(connector(t.connect))
	db.SetMaxOpenConns(1)
	return db
}

func (t *target) connect(ctx context.Context) (driver.Conn, error) {
	first := t.lastSeen == nil
	if !first && t.moved() {
		return nil, ErrReplaced
	}
	conn, err := t.dial(ctx)
	if primaryCode(err) == sqlite3.SQLITE_CORRUPT && first && logSize(t.file) == 0 {
		// The pages were found sound. So the size that the index gives is that of a
		// smaller file, which a reader still has open under this name.
		_, _ = os.Remove(t.file+indexSuffix), os.Remove(t.file+logSuffix)
		conn, err = t.dial(ctx)
	}
	if err != nil {
		return nil, err
	}
	w := &writer{connection: conn, target: t}
	if first {
		if err := w.claim(ctx); err != nil {
			_ = conn.Close()
			return nil, err
		}
	}
	return w, nil
}

func (t *target) dial(ctx context.Context) (connection, error) {
	conn, err := dial(fileURI(t.file, t.format.writerOptions()))
	if err != nil {
		return nil, err
	}
	if err := execute(ctx, conn, "PRAGMA journal_mode = WAL"); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

// moved reports whether the name now belongs to another file, or to none.
func (t *target) moved() bool {
	now, _ := os.Stat(t.file)
	return now == nil || !os.SameFile(now, t.lastSeen)
}

// A writer is a connection that ties its log to its file, and that fails with
// [ErrReplaced] when what it commits would not be found under the file's name.
type writer struct {
	connection
	*target
	committed   bool // the log may hold a commit of this connection
	overwritten bool // another file's bytes were copied over this one
}

// claim gives the file a new cookie.
func (w *writer) claim(ctx context.Context) (err error) {
	w.lastSeen, err = os.Stat(w.file)
	if err != nil {
		return err
	}
	if err := execute(ctx, w.connection, "BEGIN IMMEDIATE"); err != nil {
		return err
	}
	cookie, err := w.cookie(ctx)
	if err != nil {
		return err
	}
	err = execute(ctx, w.connection, fmt.Sprintf("PRAGMA schema_version = %d; COMMIT", nextCookie(cookie)))
	if err != nil {
		return err
	}
	w.emptyLog()
	return nil
}

func (w *writer) cookie(ctx context.Context) (uint32, error) {
	cookie, err := fetchValue[int64](ctx, w.connection, "PRAGMA schema_version")
	return uint32(cookie), err
}

// emptyLog folds the log into the file, as far as readers allow after a short
// wait. What stays in the log is safe there.
func (w *writer) emptyLog() {
	ctx := context.Background()
	patience, err := fetchValue[int64](ctx, w.connection, "PRAGMA busy_timeout")
	if err == nil {
		_ = execute(ctx, w.connection, "PRAGMA busy_timeout = 250; PRAGMA wal_checkpoint(TRUNCATE)")
		_ = execute(ctx, w.connection, fmt.Sprint("PRAGMA busy_timeout = ", patience))
	}
}

func (w *writer) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	if w.overwritten || w.moved() {
		return nil, ErrReplaced
	}
	return w.connection.ExecContext(ctx, query, args)
}

func (w *writer) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	if w.overwritten || w.moved() {
		return nil, ErrReplaced
	}
	tx, err := w.connection.BeginTx(ctx, options)
	if err != nil {
		return nil, err
	}
	cookie, err := w.cookie(ctx)
	if err != nil {
		return nil, errors.Join(err, tx.Rollback())
	}
	return &transaction{Tx: tx, writer: w, cookie: cookie}, nil
}

type transaction struct {
	driver.Tx
	*writer
	cookie uint32 // at its start
}

func (t *transaction) Commit() error {
	ctx := context.Background()
	err := t.checkFile(ctx)
	if err == nil {
		// This changes nothing, but puts page 1 and its cookie in the log.
		err = execute(ctx, t.connection, fmt.Sprint("PRAGMA application_id = ", t.format.ApplicationID))
	}
	if err != nil {
		_ = t.Rollback()
		return err
	}
	t.committed = true
	if err := t.Tx.Commit(); err != nil {
		return err
	}
	if t.moved() {
		return ErrReplaced
	}
	return nil
}

// checkFile makes sure that the file is still the one that was opened. After it
// was written to, by a checkpoint or by cp, its cookie tells.
func (t *transaction) checkFile(ctx context.Context) error {
	now, _ := os.Stat(t.file)
	if now == nil || !os.SameFile(now, t.lastSeen) {
		return ErrReplaced
	}
	if unchanged(now, t.lastSeen) {
		return nil
	}
	bare, err := readBareFile(ctx, t.file)
	if err != nil {
		return err
	}
	if !bare.WAL || bare.cookie != t.cookie {
		log, err := summarizeLog(t.file)
		if err != nil {
			return err
		}
		if !log.fits(bare) {
			t.overwritten = true
			return ErrReplaced
		}
	}
	t.lastSeen = now
	return nil
}

// Close empties the log. SQLite alone does that only when the last user closes
// the file, and a server may stay for months.
func (w *writer) Close() error {
	if w.moved() {
		// The commits follow the old file, wherever it is now. But a log without any
		// may have been taken over by the new file.
		if w.committed {
			w.emptyLog()
		}
		return w.connection.Close()
	}
	if stray, _ := w.format.hasStrayLog(context.Background(), w.file); stray || w.overwritten {
		// Closing would fold the log into the other file's bytes, so the connection
		// stays until the process ends.
		return nil
	}
	w.emptyLog()
	return w.connection.Close()
}
