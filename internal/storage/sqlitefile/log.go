package sqlitefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// SQLite applies NAME-wal to whatever database is called NAME. If another file
// has taken that name, even an earlier copy of the same one, the log is a stray,
// and applying it ruins the file.
//
// So a file has a mark: the schema cookie in its header, which to SQLite means
// nothing but "has changed". Every commit writes the header to the log, and the
// first commit after the file has caught up with the log writes the next mark.
// Read through its own log, a file therefore shows its own mark or the next.
//
// That test is quick, and a reader makes no other unless it leaves a doubt. Other
// programs set no marks, so a writer always has SQLite check that the file and the
// log together are whole.

const (
	logSuffix     = "-wal"
	indexSuffix   = "-shm"
	journalSuffix = "-journal"
)

// nextMark returns a mark with a random upper half, and a lower half that tells
// which mark came before it.
func nextMark(previous uint32) uint32 {
	const upperHalf = 0x7fff_0000 // SQLite reads the number as signed.
	return rand.Uint32()&upperHalf | uint32(halve(previous))
}

func halve(mark uint32) uint16 { return uint16(mark>>16 ^ mark) }

// SQLite adds one to a mark for each change of the schema. So many are allowed for.
const changesSinceOwn, changesSinceNext = 10_000, 64

// leadsTo reports whether a log in which the header has a mark can be the own log
// of a file with this header.
func (h Header) leadsTo(mark uint32) bool {
	return h.WAL && (mark-h.mark <= changesSinceOwn || uint16(mark)-halve(h.mark) <= changesSinceNext)
}

// surelyLeadsTo reports whether the marks leave no doubt. The writers of older
// versions set no mark, or kept one from start to end, so there the next mark does
// not show that the file has all that came before the log.
func (h Header) surelyLeadsTo(mark uint32, newest bool) bool {
	if !newest {
		return mark == h.mark && mark > changesSinceOwn
	}
	return mark-h.mark <= changesSinceOwn || uint16(mark) == halve(h.mark)
}

// readHeader returns the header of the file alone, without its log.
func readHeader(ctx context.Context, file string) (Header, error) {
	// writable_schema has SQLite bear with a file that a checkpoint has half done.
	options := withoutLog()
	options.Set("_pragma", "writable_schema(1)")
	conn, err := dial(fileURI(file, options))
	if err != nil {
		return Header{}, err
	}
	defer conn.Close()
	page, err := fetch[[]byte](ctx, conn, "SELECT (SELECT data FROM sqlite_dbpage WHERE pgno = 1)")
	header, _ := ParseHeader(page)
	return header, err
}

// ownsLog reports whether the log through which v reads has the file's mark.
func (f Format) ownsLog(ctx context.Context, v *view) (bool, error) {
	// While this transaction lasts, no checkpoint takes the file past it.
	tx, err := v.db.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer tx.Rollback() //nolint:errcheck // It has only read.
	var mark, version int64
	const query = "SELECT schema_version, user_version FROM pragma_schema_version, pragma_user_version"
	if err := tx.QueryRowContext(ctx, query).Scan(&mark, &version); err != nil {
		return false, err
	}
	header, err := readHeader(ctx, v.file)
	if err != nil || !header.leadsTo(uint32(mark)) {
		return false, err
	}
	if !header.surelyLeadsTo(uint32(mark), int(version) == f.Version()) {
		err = check(ctx, tx, integrityCheck)
	}
	return err == nil, err
}

// prepare returns the reason not to write to a file, if there is one, and has
// then changed nothing. Else it sets a stray log aside.
func (f Format) prepare(ctx context.Context, file string) error {
	if sizeOf(stat(file+logSuffix)) > 0 && writableFolder(filepath.Dir(file)) {
		// Two writers must not both find a stray: the second would set the first's new log aside.
		lock, err := waitForLock(ctx, file+".stray.lock")
		if err != nil {
			return err
		}
		defer lock.Release()
	}
	stray := HasLog(file)
	if identity := stat(file); sizeOf(identity) > 0 {
		r := &Reader{format: f, file: file, identity: identity, thorough: true}
		defer r.Close()
		v, err := r.current(ctx)
		if err != nil {
			return err
		}
		if !writable(file) {
			return fmt.Errorf("the file or its folder is read-only: %w", fs.ErrPermission)
		}
		stray = v.stray
	}
	if !stray {
		return nil
	}
	return setLogAside(ctx, file)
}

// setLogAside renames a stray log, and removes its index. The log is kept, since
// it may hold the last commits of a file that was moved elsewhere.
func setLogAside(ctx context.Context, file string) error {
	log, aside := file+logSuffix, file+".stray-log-"+time.Now().UTC().Format("20060102T150405.000")
	err := os.Remove(file + indexSuffix)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
	case sizeOf(stat(log)) == 0:
		err = os.Remove(log)
	default:
		err = os.Rename(log, aside)
		if err == nil {
			slog.WarnContext(ctx, "a write-ahead log belongs to another file, and was set aside", "file", file, "log", aside)
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s belongs to another file, and cannot be set aside: %w", filepath.Base(log), err)
	}
	return nil
}

// HasLog reports whether a write-ahead log lies beside the file: some program
// has the file open, or was killed while it had.
func HasLog(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return stat(path+logSuffix) != nil
}

// stat returns nil for a missing file.
func stat(file string) fs.FileInfo {
	info, _ := os.Stat(file)
	return info
}

func sizeOf(info fs.FileInfo) int64 {
	if info == nil {
		return 0
	}
	return info.Size()
}

func sameFile(a, b fs.FileInfo) bool { return a != nil && b != nil && os.SameFile(a, b) }

func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// A fileState tells whether anyone has written to a database. A file that is
// missing is nil.
type fileState struct{ database, log, journal fs.FileInfo }

func stateOf(file string) fileState {
	return fileState{database: stat(file), log: stat(file + logSuffix), journal: stat(file + journalSuffix)}
}

func (s fileState) equal(other fileState) bool {
	return unchanged(s.database, other.database) && unchanged(s.log, other.log) && unchanged(s.journal, other.journal)
}
