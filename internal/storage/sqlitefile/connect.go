package sqlitefile

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/sqlite"
)

// Nothing in this package opens a database with os.Open: closing that
// descriptor would drop every lock that the process holds on the file.

const (
	busyTimeout = "busy_timeout(30000)"
	// A file may come from anywhere, so its views and triggers get no function
	// that has side effects.
	distrustSchema = "trusted_schema(0)"
	maxReaders     = 8
)

// A connector gives the address of each new connection.
type connector func() string

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.Driver().Open(c()) }
func (c connector) Driver() driver.Driver                        { return &sqlite.Driver{} }

func address(file string, query url.Values) string {
	path := filepath.ToSlash(file)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // C:/corpus.db
	}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query.Encode()}).String()
}

func writer(file string, extra []string) *sql.DB {
	// The driver sorts the pragmas, so a default must make way for its override.
	pragmas := slices.Clone(extra)
	for _, pragma := range []string{busyTimeout, distrustSchema, "foreign_keys(1)", "synchronous(FULL)", "journal_size_limit(67108864)"} {
		name, _, _ := strings.Cut(pragma, "(")
		if !slices.ContainsFunc(extra, func(p string) bool { return strings.HasPrefix(p, name) }) {
			pragmas = append(pragmas, pragma)
		}
	}
	db := sql.OpenDB(connector(func() string {
		return address(file, url.Values{"_txlock": {"immediate"}, "_pragma": pragmas})
	}))
	db.SetMaxOpenConns(1)
	return db
}

func reader(file string) *sql.DB {
	db := sql.OpenDB(connector(func() string { return readAddress(file, writable(file)) }))
	db.SetMaxOpenConns(maxReaders)
	if writable(file) {
		db.SetMaxIdleConns(maxReaders)
	} else {
		// An immutable connection would never see what the file's owner adds.
		db.SetMaxIdleConns(0)
	}
	return db
}

// readAddress chooses how to read a file that may be in WAL mode. Reading one
// takes -wal and -shm files, which only a connection with the right to write
// removes when it closes. Without that right, a reader uses the ones that a
// writer has made, or else takes the file as immutable, which needs neither.
func readAddress(file string, mayWrite bool) string {
	query := url.Values{"mode": {"ro"}, "_pragma": {busyTimeout, distrustSchema, "query_only(1)"}}
	switch {
	case mayWrite:
		query.Set("mode", "rw")
	case !HasLog(file):
		query.Set("immutable", "1")
	}
	return address(file, query)
}

// HasLog reports whether a write-ahead log lies beside the file: some program
// has the file open, or was killed while it had.
func HasLog(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	_, err := os.Stat(path + "-wal")
	return err == nil
}
