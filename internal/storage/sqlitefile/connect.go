package sqlitefile

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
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

// fetchedRows are the whole result of a query, in memory.
type fetchedRows struct {
	columns []string
	values  []driver.Value // row after row
}

func fetch(ctx context.Context, conn connection, query string, args []driver.NamedValue) (*fetchedRows, error) {
	rows, err := conn.QueryContext(ctx, query, args)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := &fetchedRows{columns: rows.Columns()}
	row := make([]driver.Value, len(all.columns))
	for ctx.Err() == nil {
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		all.values = append(all.values, row...)
	}
	return nil, ctx.Err()
}

func (r *fetchedRows) Columns() []string { return r.columns }
func (r *fetchedRows) Close() error      { return nil }

func (r *fetchedRows) Next(row []driver.Value) error {
	if len(r.values) == 0 {
		return io.EOF
	}
	r.values = r.values[copy(row, r.values):]
	return nil
}

// fetchValue returns the first value of a query, or the zero T if it has none.
func fetchValue[T any](ctx context.Context, conn connection, query string) (value T, err error) {
	rows, err := fetch(ctx, conn, query, nil)
	if err == nil && len(rows.values) > 0 {
		value, _ = rows.values[0].(T)
	}
	return value, err
}
