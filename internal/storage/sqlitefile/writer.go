package sqlitefile

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"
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
	// identity is the file that was opened first.
	identity fs.FileInfo
}

func (t *target) pool() *sql.DB {
	db := sql.OpenDB(connector(t.connect))
	db.SetMaxOpenConns(1)
	return db
}

func (t *target) connect(ctx context.Context) (driver.Conn, error) {
	if t.identity != nil && t.moved() {
		return nil, ErrReplaced
	}
	conn, err := dial(fileURI(t.file, t.format.writerOptions()))
	if err != nil {
		return nil, err
	}
	t.identity = stat(t.file)
	w := &writer{connection: conn, target: t}
	if err := w.claim(ctx); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return w, nil
}

// moved reports whether the name now belongs to another file, or to none.
func (t *target) moved() bool { return !sameFile(stat(t.file), t.identity) }

// A writer is a connection that marks its commits, as log.go tells, and that fails
// with [ErrReplaced] when they would not be found under the file's name.
type writer struct {
	connection
	*target
	committed   bool // the log may hold a commit of this connection
	overwritten bool // another file's bytes were copied over this one

	header Header      // of the file alone
	readAt fs.FileInfo // the file when header was read
}

// claim gives the file its next mark, so that no copy from before can take the log.
func (w *writer) claim(ctx context.Context) error {
	if err := execute(ctx, w.connection, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	tx, err := w.BeginTx(ctx, driver.TxOptions{})
	if err != nil {
		return err
	}
	err = tx.Commit()
	if err == nil {
		w.emptyLog()
	}
	w.committed = false
	return err
}

// emptyLog folds the log into the file, as far as readers allow after a short
// wait. What stays in the log is safe there.
func (w *writer) emptyLog() {
	ctx := context.Background()
	patience, err := fetch[int64](ctx, w.connection, "PRAGMA busy_timeout")
	if err == nil {
		_ = execute(ctx, w.connection, "PRAGMA busy_timeout = 250; PRAGMA wal_checkpoint(TRUNCATE)")
		_ = execute(ctx, w.connection, fmt.Sprint("PRAGMA busy_timeout = ", patience))
	}
}

// checkFile makes sure that the file is still the one that was opened: it has not
// been renamed, and cp has not written over it. It returns the mark in the log.
func (w *writer) checkFile(ctx context.Context) (uint32, error) {
	if w.overwritten || w.moved() {
		return 0, ErrReplaced
	}
	cookie, err := fetch[int64](ctx, w.connection, "PRAGMA schema_version")
	if err != nil {
		return 0, err
	}
	mark := uint32(cookie)
	if now := stat(w.file); !unchanged(now, w.readAt) || !w.header.leadsTo(mark) {
		w.header, err = readHeader(ctx, w.file)
		if err != nil {
			return 0, err
		}
		w.readAt, w.overwritten = now, !w.header.leadsTo(mark)
	}
	if w.overwritten {
		return 0, ErrReplaced
	}
	return mark, nil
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
	return &transaction{Tx: tx, writer: w}, nil
}

type transaction struct {
	driver.Tx
	*writer
}

func (t *transaction) Commit() error {
	if err := t.writeMark(context.Background()); err != nil {
		return errors.Join(err, t.Rollback())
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

// writeMark puts the header in the log, with the next mark if the file has caught up.
func (w *writer) writeMark(ctx context.Context) error {
	mark, err := w.checkFile(ctx)
	if err != nil {
		return err
	}
	if mark == w.header.mark {
		return execute(ctx, w.connection, fmt.Sprint("PRAGMA schema_version = ", nextMark(mark)))
	}
	// Writing the same mark again would have SQLite read the schema anew.
	id, err := fetch[int64](ctx, w.connection, "PRAGMA application_id")
	if err != nil {
		return err
	}
	return execute(ctx, w.connection, fmt.Sprint("PRAGMA application_id = ", id))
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
	if _, err := w.checkFile(context.Background()); errors.Is(err, ErrReplaced) || isDamage(err) {
		// Closing would fold the log into the other file's bytes, so the connection
		// stays until the process ends.
		return nil
	}
	w.emptyLog()
	return w.connection.Close()
}
