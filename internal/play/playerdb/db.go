// Package playerdb opens the players file: the SQLite database, apart from the
// corpus, that holds accounts and games. migrations/ documents its tables.
package playerdb

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"os"

	"example.com/ninefold/internal/atomicfile"
	"example.com/ninefold/internal/sqlitefile"
)

//go:embed migrations/*.sql
var migrations embed.FS

var format = sqlitefile.Format{
	Name:          "players file",
	ApplicationID: 0x39504c59, // "9PLY"
	Migrations:    migrations,
	// What a deleted account held is overwritten, not just unlinked.
	Pragmas: []string{"secure_delete(1)"},
}

// private is the mode of a new file: it holds password hashes.
const private = 0o600

// A DB is an open players file.
type DB struct {
	// Reader is a pool of connections that never wait for the writer.
	Reader *sql.DB

	writer *sql.DB
	// turn serves writers in order of arrival. The pool would pick a waiter at
	// random, which leaves a few waiting very long in a crowd.
	turn chan struct{}
}

// Open opens a players file, and creates it if it is missing.
func Open(ctx context.Context, path string) (*DB, error) {
	// SQLite takes an empty file as a new database, and gives its mode to the
	// log. If this fails, the file exists or opening it will say what is wrong.
	if f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, private); err == nil {
		_ = f.Close()
	}
	return OpenExisting(ctx, path)
}

// OpenExisting opens a players file, also while a server has it open.
func OpenExisting(ctx context.Context, path string) (*DB, error) {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil, format.Explain(path, err)
	}
	writer, err := format.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	reader, err := format.OpenReadOnly(ctx, path)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	return &DB{Reader: reader, writer: writer, turn: make(chan struct{}, 1)}, nil
}

// Close closes the file, and folds its log into it.
func (db *DB) Close() error { return errors.Join(db.Reader.Close(), db.writer.Close()) }

// Write runs change in a transaction. When it returns nil, the change has been
// synced to the disk.
func (db *DB) Write(ctx context.Context, change func(*sql.Tx) error) error {
	select {
	case db.turn <- struct{}{}:
		defer func() { <-db.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// A transaction that is cancelled costs the connection.
	tx, err := db.writer.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after Commit.
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Exec is Write for one statement.
func (db *DB) Exec(ctx context.Context, statement string, args ...any) error {
	return db.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	})
}

// Backup copies the file as it stands at one moment into a single file, which
// appears at path only when it is whole. It does not hold up a server.
func (db *DB) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		if err := checkReplaceable(ctx, path); err != nil {
			return err
		}
	}
	out, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err := os.Chmod(out.TempPath(), private); err != nil {
		return err
	}
	if _, err := db.writer.ExecContext(ctx, `VACUUM INTO ?`, out.TempPath()); err != nil {
		return format.Explain(path, err)
	}
	return out.Commit()
}

// checkReplaceable lets a backup replace an earlier backup, and nothing else.
func checkReplaceable(ctx context.Context, path string) error {
	// This covers the file that is being backed up.
	if sqlitefile.HasLog(path) {
		return fmt.Errorf("%s: the file is in use, so a backup will not replace it", path)
	}
	old, err := format.OpenReadOnly(ctx, path)
	if errors.Is(err, sqlitefile.ErrOlder) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; a backup replaces only an earlier backup", err)
	}
	return old.Close()
}
