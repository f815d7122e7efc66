package sqlitefile

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
)

// Nothing in this package opens a database with os.Open: closing that
// descriptor would drop every lock that the process holds on the file.
//
// But a command may be given its own corpus as a list of puzzles, and look at the
// first bytes. Linux has locks that outlast that, so they are used where they exist.
func init() { _, _ = sqlite.OFDLocking(true) }

// commonPragmas are set on every connection.
var commonPragmas = []string{
	"busy_timeout(30000)",
	// A file may come from anywhere, so its views and triggers get no function
	// that has side effects.
	"trusted_schema(0)",
	// On macOS, a plain fsync leaves the data in the drive's cache.
	"fullfsync(1)",
	"checkpoint_fullfsync(1)",
}

// A connection is one of the SQLite driver's.
type connection interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
	sqlite.FileControl
}

// A connector makes each connection of a pool.
type connector func(context.Context) (driver.Conn, error)

func (c connector) Connect(ctx context.Context) (driver.Conn, error) { return c(ctx) }
func (c connector) Driver() driver.Driver                            { return &sqlite.Driver{} }

func dial(uri string) (connection, error) {
	opened, err := new(sqlite.Driver).Open(uri)
	if err != nil {
		return nil, err
	}
	conn, ok := opened.(connection)
	if !ok {
		return nil, errors.Join(errors.New("the SQLite driver lacks a needed method"), opened.Close())
	}
	return conn, nil
}

// fileURI returns the address of a file, given by its absolute path.
func fileURI(file string, query url.Values) string {
	path := filepath.ToSlash(file)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // C:/corpus.db
	}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query.Encode()}).String()
}

// ScratchURI returns the name under which SQLite writes to a partial file of
// package atomicfile, as in VACUUM INTO. It takes no lock, since on macOS that
// would clash with atomicfile's own.
func ScratchURI(path string) string {
	if file, err := filepath.Abs(path); err == nil {
		path = file
	}
	return fileURI(path, url.Values{"nolock": {"1"}})
}

func execute(ctx context.Context, conn connection, statements string) error {
	_, err := conn.ExecContext(ctx, statements, nil)
	return err
}

// fetch returns the first value of a query.
func fetch[T any](ctx context.Context, conn connection, query string) (value T, err error) {
	rows, err := conn.QueryContext(ctx, query, nil)
	if err != nil {
		return value, err
	}
	defer rows.Close()
	row := make([]driver.Value, 1)
	err = rows.Next(row)
	value, _ = row[0].(T)
	return value, err
}

// An executor is a pool or a transaction.
type executor interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// openOne returns a pool of one plain connection.
func openOne(uri string) *sql.DB {
	db := sql.OpenDB(connector(func(context.Context) (driver.Conn, error) { return dial(uri) }))
	db.SetMaxOpenConns(1)
	return db
}
