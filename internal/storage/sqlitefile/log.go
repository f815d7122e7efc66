package sqlitefile

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// SQLite applies NAME-wal to whatever database is called NAME. If another file
// has taken that name, the log is a stray, and applying it ruins the file.
//
// So a log is tied to its file by the schema cookie, a number in the header of
// page 1 that means nothing but "has changed". Each writer starts by giving the
// file a new, random cookie, and each of its transactions writes page 1. A log
// belongs to a file only if one of its copies of page 1 has the file's cookie,
// or a cookie that directly follows it. For files with no such cookie, see landmarks.go.

const (
	logSuffix   = "-wal"
	indexSuffix = "-shm"
)

// The layout of a log: see sqlite.org/fileformat2.html#walformat.
const (
	logHeaderSize     = 32
	logPageSizeOffset = 8
	logSaltOffset     = 16
	frameHeaderSize   = 24
	framePagesOffset  = 4 // the size of the database, in the last frame of a commit
	frameSaltOffset   = 8
	minPageSize       = 512
	maxPageSize       = 65536
)

// nextCookie returns a cookie with a random upper half, and a lower half that
// tells which cookie came before it.
func nextCookie(previous uint32) uint32 {
	var random [4]byte
	rand.Read(random[:])
	const upperHalf = 0x7fff_0000 // SQLite reads the number as signed.
	return binary.BigEndian.Uint32(random[:])&upperHalf | uint32(foldCookie(previous))
}

func foldCookie(cookie uint32) uint16 { return uint16(cookie>>16 ^ cookie) }

// maxSchemaChanges bounds the statements of one transaction that change the
// schema. SQLite adds one to the cookie for each.
const maxSchemaChanges = 1000

func follows(cookie, previous uint32) bool {
	return cookie-previous <= maxSchemaChanges || uint16(cookie) == foldCookie(previous)
}

// HasLog reports whether a write-ahead log lies beside the file: some program
// has the file open, or was killed while it had.
func HasLog(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	_, err := os.Stat(path + logSuffix)
	return err == nil
}

// logSize is 0 for a missing log.
func logSize(file string) int64 {
	if info, err := os.Stat(file + logSuffix); err == nil {
		return info.Size()
	}
	return 0
}

// A logSummary is what a log says of its database.
type logSummary struct {
	salt     uint64 // changes when the log is started anew
	pageSize int64
	frames   int64
	cookies  []uint32 // of the copies of page 1
	// The pages of the database after the last commit, and the most after any. Both
	// are 0 if there is no commit.
	lastPages, mostPages uint32
}

func summarizeLog(file string) (summary logSummary, err error) {
	log, err := os.Open(file + logSuffix) // SQLite keeps no lock on a log.
	if errors.Is(err, fs.ErrNotExist) {
		return summary, nil
	} else if err != nil {
		return summary, err
	}
	defer log.Close()
	var header [logHeaderSize]byte
	n, _ := log.ReadAt(header[:], 0)
	pageSize := int64(binary.BigEndian.Uint32(header[logPageSizeOffset:]))
	if n < len(header) || pageSize < minPageSize || pageSize > maxPageSize {
		return summary, nil
	}
	summary.salt, summary.pageSize = binary.BigEndian.Uint64(header[logSaltOffset:]), pageSize

	var frame [frameHeaderSize + HeaderSize]byte
	for at := int64(logHeaderSize); ; at += frameHeaderSize + pageSize {
		// Frames with another salt are left from before the log was started anew.
		n, _ := log.ReadAt(frame[:], at)
		if n < len(frame) || binary.BigEndian.Uint64(frame[frameSaltOffset:]) != summary.salt {
			return summary, nil
		}
		summary.frames++
		if pages := binary.BigEndian.Uint32(frame[framePagesOffset:]); pages > 0 {
			summary.lastPages, summary.mostPages = pages, max(pages, summary.mostPages)
		}
		if first, ok := ParseHeader(frame[frameHeaderSize:]); ok && binary.BigEndian.Uint32(frame[:]) == 1 {
			summary.cookies = slices.Compact(append(summary.cookies, first.cookie))
		}
	}
}

// A bareFile is a database as it is without its log.
type bareFile struct {
	Header
	size int64
}

// readBareFile returns the zero bareFile for a missing or empty file.
func readBareFile(ctx context.Context, file string) (bareFile, error) {
	info, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return bareFile{}, nil
	} else if err != nil {
		return bareFile{}, err
	}
	// writable_schema has SQLite bear with a file that a checkpoint has half done.
	options := withoutLog()
	options.Set("_pragma", "writable_schema(1)")
	conn, err := dial(fileURI(file, options))
	if err != nil {
		return bareFile{}, err
	}
	defer conn.Close()
	page, err := fetchValue[[]byte](ctx, conn, "SELECT data FROM sqlite_dbpage WHERE pgno = 1")
	header, _ := ParseHeader(page)
	return bareFile{Header: header, size: info.Size()}, err
}

// fits reports whether the log can be the file's own. The sizes also judge logs
// of other programs and of the first release, which set no cookie.
func (s logSummary) fits(file bareFile) bool {
	// SQLite itself takes this much of a gap for damage.
	pagesAreMissing := int64(s.lastPages)*s.pageSize > file.size+s.frames*s.pageSize+maxPageSize
	if !file.WAL || pagesAreMissing {
		return false
	}
	if len(s.cookies) == 0 {
		return s.lastPages == file.pages // A change of size writes page 1.
	}
	// Only VACUUM shrinks a database, and it changes the cookie.
	if len(s.cookies) == 1 && s.cookies[0] == file.cookie {
		return s.mostPages >= file.pages
	}
	return slices.ContainsFunc(s.cookies, func(cookie uint32) bool { return follows(cookie, file.cookie) })
}

// hasStrayLog reports whether the log beside a file holds commits of another.
func (f Format) hasStrayLog(ctx context.Context, file string) (bool, error) {
	// A writer at work can make its own log look like a stray for a moment, so it
	// takes two looks that agree.
	type look struct {
		file   bareFile
		salt   uint64
		frames int64
	}
	var previous *look
	for logSize(file) > 0 && ctx.Err() == nil {
		before := stateOf(file)
		bare, err := readBareFile(ctx, file)
		if err != nil {
			return false, err
		}
		log, err := summarizeLog(file)
		if err != nil || log.lastPages == 0 {
			return false, err
		}
		if log.fits(bare) && (bare.marked() || !f.logMovesLandmarks(ctx, file)) {
			return false, ctx.Err()
		}
		this := look{file: bare, salt: log.salt, frames: log.frames}
		if previous != nil && *previous == this && stateOf(file).equal(before) {
			return true, nil
		}
		previous = &this
	}
	return false, ctx.Err()
}

// setStrayLogAside renames a stray log, and removes its index. The log is kept,
// since it may hold the last commits of a file that was moved elsewhere.
func (f Format) setStrayLogAside(ctx context.Context, file string) error {
	if stray, err := f.hasStrayLog(ctx, file); err != nil || !stray {
		return err
	}
	lock, err := waitForLock(ctx, file+".stray.lock")
	if err != nil {
		return err
	}
	defer lock.Release()
	// Another process may have done it, and then started a log of its own.
	if stray, err := f.hasStrayLog(ctx, file); err != nil || !stray {
		return err
	}
	aside := file + ".stray-log-" + time.Now().UTC().Format("20060102T150405.000")
	err = os.Remove(file + indexSuffix)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = os.Rename(file+logSuffix, aside)
	}
	if err != nil {
		return fmt.Errorf("%s belongs to another file, and cannot be set aside: %w", filepath.Base(file+logSuffix), err)
	}
	slog.WarnContext(ctx, "a write-ahead log belongs to another file, and was set aside", "file", file, "log", aside)
	return nil
}

// A fileState tells whether a database or its log has been written to. A file
// that is missing is nil.
type fileState struct{ database, log fs.FileInfo }

func stateOf(file string) fileState {
	database, _ := os.Stat(file)
	log, _ := os.Stat(file + logSuffix)
	return fileState{database: database, log: log}
}

func (s fileState) equal(other fileState) bool {
	return unchanged(s.database, other.database) && unchanged(s.log, other.log)
}

func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
