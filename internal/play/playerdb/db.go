// Package playerdb opens the players file: the SQLite database, apart from the
// corpus, that holds accounts and games. migrations/ documents its tables.
package playerdb

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"example.com/ninefold/internal/storage/sqlitefile"
)

//go:embed migrations/*.sql
var migrations embed.FS

var format = sqlitefile.Format{
	Name:          "players file",
	ApplicationID: sqlitefile.PlayersID,
	Migrations:    migrations,
	// What a deleted account held is overwritten, not just unlinked.
	Pragmas: []string{"secure_delete(1)"},
}

// private is the mode of a new file: it holds password hashes.
const private = 0o600

// A DB is an open players file.
type DB struct {
	// Reader never waits for the writer, and sees only what has been committed.
	Reader *Querier

	readers, writer *sql.DB
	conn            *sql.Conn // the writer's one connection
	tx              *Tx
	jobs            chan *job
	closing         chan struct{}
	loop            sync.WaitGroup

	probing  singleflight.Group
	probedAt time.Time
}

// Open opens a players file, and creates it if it is missing.
func Open(ctx context.Context, path string) (*DB, error) {
	// SQLite takes an empty file as a new database, and gives its mode to the
	// log. If this fails, the file exists or opening it will say what is wrong.
	if f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, private); err == nil {
		_ = f.Close()
	}
	return connect(ctx, path)
}

// OpenExisting opens a players file, also while a server has it open.
func OpenExisting(ctx context.Context, path string) (*DB, error) {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil, format.Explain(path, err)
	}
	return connect(ctx, path)
}

func connect(ctx context.Context, path string) (*DB, error) {
	writer, err := format.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	readers, err := format.OpenReadOnly(ctx, path)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	conn, err := writer.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, readers.Close(), writer.Close())
	}
	db := &DB{
		Reader: &Querier{source: readers}, readers: readers,
		tx: &Tx{&Querier{source: conn}}, conn: conn, writer: writer,
		jobs: make(chan *job), closing: make(chan struct{}),
	}
	db.loop.Go(db.writeLoop)
	return db, nil
}

// Close finishes the writes in progress, and folds the log into the file.
func (db *DB) Close() error {
	close(db.closing)
	db.loop.Wait()
	db.Reader.close()
	db.tx.close()
	return errors.Join(db.readers.Close(), db.conn.Close(), db.writer.Close())
}
