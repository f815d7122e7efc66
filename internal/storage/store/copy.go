package store

import (
	"context"
	"database/sql"
	"errors"

	"example.com/ninefold/internal/storage/schema"
)

// A Copy is a new corpus that is filled with puzzles of another. It is one
// plain file, out of WAL mode, and of no use until [Copy.Finish].
type Copy struct {
	from, to *Store
	batch    *Batch
	added    int
	runs     map[int64]int // how many of its puzzles each run has here
}

// copyBatch bounds the memory that the shelves of a copy take.
const copyBatch = 2048 * insertSize

// NewCopy starts a copy in the empty file at path. Errors call that file name.
// The caller defers [Copy.Close].
func (s *Store) NewCopy(ctx context.Context, path, name string) (*Copy, error) {
	db, err := format.OpenScratch(ctx, path)
	if err != nil {
		return nil, format.Explain(name, err)
	}
	c := &Copy{from: s, to: &Store{db: db, path: name}, runs: map[int64]int{}}
	c.batch, err = c.to.begin(Run{})
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Add copies a puzzle that was read from the original.
func (c *Copy) Add(p *schema.Row) error {
	c.runs[p.Run]++
	c.batch.rows = append(c.batch.rows, *p)
	c.added++
	if c.added%insertSize != 0 {
		return nil
	}
	if _, err := c.batch.flush(); err != nil || c.added%copyBatch != 0 {
		return err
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
	if _, err := c.batch.flush(); err != nil {
		return err
	}
	ofCopiedRun := func(row []any) bool {
		run, _ := row[0].(int64)
		return c.runs[run] > 0
	}
	all := func([]any) bool { return true }
	for _, table := range []struct {
		name string
		keep func([]any) bool
	}{
		{name: "runs", keep: ofCopiedRun},
		{name: "run_quotas", keep: ofCopiedRun},
		{name: "run_inputs", keep: ofCopiedRun},
		{name: "ledger", keep: all},
		{name: "benchmarks", keep: all},
	} {
		if err := c.copyTable(ctx, table.name, table.keep); err != nil {
			return err
		}
	}
	for run, puzzles := range c.runs {
		if _, err := c.batch.tx.Exec(fitQuotas, sql.Named("run", run), sql.Named("puzzles", puzzles)); err != nil {
			return c.to.explain(err)
		}
	}
	if err := c.batch.Commit(); err != nil {
		return err
	}
	return c.Close()
}

// fitQuotas keeps a run's quotas from counting puzzles that were not copied. A
// row does not say which quota it met, so where a run of several quotas is copied
// in part, their counts are left out.
const fitQuotas = `
	UPDATE run_quotas SET delivered = :puzzles
	WHERE run = :run AND (SELECT count(*) FROM run_quotas WHERE run = :run) = 1;
	DELETE FROM run_quotas
	WHERE run = :run AND (SELECT sum(delivered) FROM run_quotas WHERE run = :run) <> :puzzles`

func (c *Copy) copyTable(ctx context.Context, table string, keep func(row []any) bool) error {
	rows, err := collect(ctx, c.from, scanAny, "SELECT * FROM "+table)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if !keep(row) {
			continue
		}
		if err := insert(c.batch.tx, "INSERT INTO "+table, row...); err != nil {
			return c.to.explain(err)
		}
	}
	return nil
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
	err = rows.Scan(targets...)
	for i, value := range values {
		// The driver reads an empty blob as nil, and would write that as NULL.
		if blob, ok := value.([]byte); ok && blob == nil {
			values[i] = []byte{}
		}
	}
	return values, err
}
