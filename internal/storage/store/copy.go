package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"example.com/ninefold/internal/storage/schema"
)

// A Copy is a new corpus that is filled with puzzles of another. It is one
// plain file, out of WAL mode, and of no use until [Copy.Finish].
type Copy struct {
	from, to *Store
	batch    *Batch
	added    int
	runs     map[int64]bool
}

// copyBatch bounds the memory that the shelves of a copy take.
const copyBatch = 100_000

// NewCopy starts a copy in the empty file at path. Errors call that file name.
// The caller defers [Copy.Close].
func (s *Store) NewCopy(ctx context.Context, path, name string) (*Copy, error) {
	db, err := format.OpenScratch(ctx, path)
	if err != nil {
		return nil, format.Explain(name, err)
	}
	c := &Copy{from: s, to: &Store{db: db, path: name}, runs: map[int64]bool{}}
	if c.batch, err = c.to.begin(Run{}); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Add copies a puzzle that was read from the original.
func (c *Copy) Add(p *schema.Puzzle) error {
	c.runs[p.Run] = true
	if _, err := c.batch.add(p, p.RaterVersion, p.Run); err != nil {
		return err
	}
	if c.added++; c.added%copyBatch != 0 {
		return nil
	}
	if err := c.batch.Commit(); err != nil {
		return err
	}
	next, err := c.to.begin(Run{})
	if err == nil {
		c.batch = next
	}
	return err
}

// Finish copies the runs that the puzzles came from, the ledger and the
// benchmarks, and closes the file.
func (c *Copy) Finish(ctx context.Context) error {
	ofCopiedRun := func(row []any) bool {
		run, _ := row[0].(int64)
		return c.runs[run]
	}
	all := func([]any) bool { return true }
	for _, table := range []struct {
		name string
		keep func([]any) bool
	}{{"runs", ofCopiedRun}, {"run_quotas", ofCopiedRun}, {"ledger", all}, {"benchmarks", all}} {
		rows, err := collect(ctx, c.from, scanAny, "SELECT * FROM "+table.name)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if !table.keep(row) {
				continue
			}
			if _, err := c.batch.tx.Exec("INSERT INTO "+table.name+" VALUES (?"+strings.Repeat(", ?", len(row)-1)+")", row...); err != nil {
				return c.to.explain(err)
			}
		}
	}
	if err := c.batch.Commit(); err != nil {
		return err
	}
	return c.Close()
}

// Close abandons the copy, unless it is finished.
func (c *Copy) Close() error {
	if c.batch != nil {
		c.batch.Rollback()
	}
	return c.to.Close()
}

func scanAny(rows *sql.Rows) ([]any, error) {
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	return values, rows.Scan(targets...)
}
