package playerdb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
)

// maxGroup bounds how many changes wait for each other.
const maxGroup = 128

var errClosed = errors.New("the players file is closed")

type job struct {
	change func(*Tx) error
	err    error
	done   chan struct{}
}

// Write runs change, all or nothing, and returns nil once it has been synced to
// the disk. Changes run one at a time, in order of arrival. Those that arrive
// together share one sync, so a crowd costs little more than one player.
func (db *DB) Write(ctx context.Context, change func(*Tx) error) error {
	j := &job{change: change, done: make(chan struct{})}
	select {
	case db.jobs <- j:
		<-j.done
		return j.err
	case <-ctx.Done():
		return ctx.Err()
	case <-db.closing:
		return errClosed
	}
}

// Exec is Write for one statement.
func (db *DB) Exec(ctx context.Context, statement string, args ...any) error {
	return db.Write(ctx, func(tx *Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	})
}

func (db *DB) writeLoop() {
	for {
		select {
		case first := <-db.jobs:
			group := db.gather(first)
			err := db.commit(group)
			for _, j := range group {
				// Even a refusal may rest on a change that has now been lost.
				j.err = cmp.Or(err, j.err)
				close(j.done)
			}
		case <-db.closing:
			return
		}
	}
}

// gather takes the jobs that are already waiting, and waits for no more.
func (db *DB) gather(first *job) []*job {
	group := []*job{first}
	for len(group) < maxGroup {
		select {
		case j := <-db.jobs:
			group = append(group, j)
		default:
			return group
		}
	}
	return group
}

// commit runs a group in one transaction, with a savepoint round each job. An
// error that made SQLite drop the transaction, such as a full disk, also drops
// the savepoint, and so fails the whole group.
func (db *DB) commit(group []*job) error {
	// The jobs' statements are prepared on the connection, and so run inside this.
	tx, err := db.conn.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	if err := db.runGroup(group); err != nil {
		_ = tx.Rollback() // It fails if there is nothing to roll back.
		return err
	}
	return tx.Commit()
}

func (db *DB) runGroup(group []*job) error {
	for _, j := range group {
		if _, err := db.tx.Exec(`SAVEPOINT job`); err != nil {
			return err
		}
		j.err = j.run(db.tx)
		if j.err != nil {
			if _, err := db.tx.Exec(`ROLLBACK TO job`); err != nil {
				// It is not wrapped: one job's refusal is not for the others' players.
				return fmt.Errorf("the transaction was lost: %s", j.err.Error())
			}
		}
		if _, err := db.tx.Exec(`RELEASE job`); err != nil {
			return err
		}
	}
	return nil
}

// run contains a panic to its own request, as the HTTP server would have.
func (j *job) run(tx *Tx) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return j.change(tx)
}
