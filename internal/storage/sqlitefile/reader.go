package sqlitefile

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

var (
	errKeepsChanging = errors.New("the file changed while it was read, and this user cannot lock it: try again")
	errClosed        = errors.New("the file is closed")
)

// A Reader reads a file, sees only whole commits, and changes neither the file
// nor its log. It works beside a writer, in a read-only folder and on a full disk.
// It is safe for concurrent use.
//
// SQLite's locks need the files that a writer keeps beside the database. Where
// those are missing or out of reach, a Reader goes without locks: it checks after
// each read that no one wrote meanwhile, and else reads again.
type Reader struct {
	format   Format
	file     string
	identity fs.FileInfo
	thorough bool // it checks every page first

	mu     sync.Mutex
	view   *view // nil until it is needed
	closed bool
}

// OpenReader opens an existing file of any version up to the newest, as it is. A
// missing file gives an error that wraps [fs.ErrNotExist].
func (f Format) OpenReader(ctx context.Context, path string) (*Reader, error) {
	file, err := locate(path)
	if err != nil {
		return nil, f.Explain(path, err)
	}
	r := &Reader{format: f, file: file, identity: stat(file)}
	if sizeOf(r.identity) > 0 { // SQLite would remove the log of an empty file.
		_, err = r.current(ctx)
	}
	if err == nil && r.Version() == 0 {
		err = errors.Join(fmt.Errorf("%w %s: it is empty", ErrForeign, f.Name), r.Close())
	}
	if err != nil {
		return nil, f.Explain(path, err)
	}
	return r, nil
}

// OpenReadOnly returns the pool of connections that a [Reader] would start with.
// It is for a process that has the file open for writing, and so can lock it.
func (f Format) OpenReadOnly(ctx context.Context, path string) (*sql.DB, error) {
	r, err := f.OpenReader(ctx, path)
	if err != nil {
		return nil, err
	}
	return r.view.db, nil
}

// Version returns the version of the file. A writer may upgrade it at any time.
func (r *Reader) Version() int { return r.latest().version }

// PassesOverLog reports whether the log beside the file is not its own.
func (r *Reader) PassesOverLog() bool {
	v := r.latest()
	return v.stray && sizeOf(v.state.log) > 0
}

func (r *Reader) latest() *view {
	r.mu.Lock()
	defer r.mu.Unlock()
	return cmp.Or(r.view, new(view))
}

// Read calls read, and calls it again if a writer got in its way. If another file
// takes the name, it reads on in the old one where that is safe, and else fails
// with [ErrReplaced].
func (r *Reader) Read(ctx context.Context, read func(*sql.DB) error) error {
	for deadline := time.Now().Add(retryLimit); ; time.Sleep(retryPause) {
		v, err := r.current(ctx)
		if err != nil {
			return err
		}
		err = read(v.db)
		if v.holds(err) && !v.spoilt.Load() {
			return err
		}
		v.spoilt.Store(true)
		_ = v.db.Close()
		if !v.locked && v.logged && time.Now().After(deadline) {
			return errKeepsChanging
		}
	}
}

// holds reports whether no one can have spoilt a read that ended in err.
func (v *view) holds(err error) bool {
	now := stateOf(v.file)
	if !sameFile(now.database, v.identity) {
		return v.state.log == nil // The new file would share the log.
	}
	// A reader that may not write to the index has to wait for a writer to mend it.
	code := extendedCode(err)
	if v.locked {
		return code != sqlite3.SQLITE_READONLY_RECOVERY && code != sqlite3.SQLITE_READONLY_CANTINIT
	}
	return now.equal(v.state)
}

// current returns a view that shows the file as it is now.
func (r *Reader) current(ctx context.Context) (*view, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil, errClosed
	}
	if r.view != nil && !r.view.spoilt.Load() {
		return r.view, nil
	}
	for deadline := time.Now().Add(retryLimit); time.Now().Before(deadline); time.Sleep(retryPause) {
		start := view{file: r.file, identity: r.identity, state: stateOf(r.file)}
		if !sameFile(start.state.database, r.identity) {
			return nil, ErrReplaced
		}
		v, err := r.choose(ctx, start)
		switch holds := v.holds(err); {
		case holds && err == nil:
			r.view = v
			return v, nil
		case holds || ctx.Err() != nil:
			return nil, errors.Join(cmp.Or(err, ctx.Err()), v.db.Close())
		}
		_ = v.db.Close()
	}
	return nil, errKeepsChanging
}

// choose returns the best view that works. It returns one with an error too.
func (r *Reader) choose(ctx context.Context, start view) (*view, error) {
	var throughLog error
	if start.state.log != nil || start.state.journal != nil {
		v, own, err := r.readThroughLog(ctx, start)
		if own || err != nil && !isDamage(err) {
			return v, err
		}
		_ = v.db.Close()
		start.stray, throughLog = start.state.log != nil, err
	}
	v := start.open(withoutLog())
	err := r.check(ctx, v)
	if err != nil {
		err = cmp.Or(throughLog, err)
	}
	return v, err
}

// readThroughLog reports whether the log is the file's own.
func (r *Reader) readThroughLog(ctx context.Context, start view) (v *view, own bool, err error) {
	start.logged, start.locked = true, true
	v = start.open(withLocks(r.file))
	if err := v.db.QueryRowContext(ctx, "PRAGMA user_version").Scan(new(int)); err != nil {
		_ = v.db.Close()
		start.locked = false
		if sizeOf(start.state.log) == 0 && !isDamage(err) {
			start.logged = false
			v = start.open(withoutLog())
		} else {
			v = start.open(withLogAndNoLocks())
		}
	}
	if v.logged && sizeOf(start.state.log) > 0 {
		own, err = r.format.ownsLog(ctx, v)
		if !own {
			return v, false, err
		}
	}
	err = r.check(ctx, v)
	return v, err == nil, err
}

// check sets the version of a view, or returns the reason to refuse it.
func (r *Reader) check(ctx context.Context, v *view) (err error) {
	v.version, err = r.format.inspect(ctx, v)
	switch {
	case err != nil || !r.thorough:
		return err
	case sizeOf(v.state.log) > 0:
		err = check(ctx, v.db, integrityCheck)
	default:
		err = check(ctx, v.db, quickCheck)
	}
	if err != nil {
		return err
	}
	return r.format.compareSchema(ctx, v.db, false)
}

// Close releases the file.
func (r *Reader) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	if r.view == nil {
		return nil
	}
	return r.view.db.Close()
}
