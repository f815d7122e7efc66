package store

import (
	"database/sql"
	"errors"
	"fmt"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/rating"
)

// A Batch is one transaction of a [Writer]: its puzzles and its moves of the
// ledger are kept together or not at all. It takes no context, because what was
// made must still be committed after an interrupt. After any error it can only
// be rolled back.
type Batch struct {
	store    *Store
	run      Run
	tx       *sql.Tx
	inserter *inserter
	progress map[string]Progress
	shelved  map[Shelf][]int64
	tallies  tallies
	err      error

	// The rows that wait for the next statement, and their values.
	rows   []schema.Row
	values [insertSize][]schema.Value
}

// Begin starts a batch whose puzzles belong to run. The caller defers
// [Batch.Rollback].
func (w *Writer) Begin(run Run) (*Batch, error) { return w.begin(run) }

func (s *Store) begin(run Run) (*Batch, error) {
	tx, err := s.db.Begin()
	if err != nil {
		return nil, s.explain(err)
	}
	if err := fitCache(tx); err != nil {
		return nil, s.explain(errors.Join(err, tx.Rollback()))
	}
	return &Batch{
		store: s, run: run, tx: tx, inserter: &inserter{tx: tx, statements: map[insertShape]*sql.Stmt{}},
		progress: map[string]Progress{}, shelved: map[Shelf][]int64{}, tallies: tallies{},
	}, nil
}

// fitCache lets the cache grow with the index of ids, which is written at random, up
// to that of some thirty million puzzles. Memory is taken only for pages that are used.
func fitCache(tx *sql.Tx) error {
	const least, most, perRow = 48 << 20, 1 << 30, 32
	var rows int64
	if err := tx.QueryRow("SELECT max(0, coalesce(max(seq), 0)) FROM puzzle_rows").Scan(&rows); err != nil {
		return err
	}
	size := least + perRow*min(rows, (most-least)/perRow)
	_, err := tx.Exec(fmt.Sprint("PRAGMA cache_size = ", -size>>10))
	return err
}

// Add stores a puzzle as it is given, unless the corpus has one with its ID. It
// ignores the fields that the store fills in. The rating must be this rater's.
func (b *Batch) Add(p *schema.Row) (added bool, err error) {
	b.queue(&p.Graded).Extra = p.Extra
	rows, err := b.flush()
	return err == nil && rows[0].Seq != 0, err
}

// queue has a puzzle of the batch's run wait for flush.
func (b *Batch) queue(g *teach.Graded) *schema.Row {
	b.rows = append(b.rows, schema.Row{Run: b.run.ID})
	p := &b.rows[len(b.rows)-1]
	p.Graded = *g
	if g.Puzzle.IsClassic() {
		p.RaterVersion = rating.Version
	}
	return p
}

// flush stores the rows that wait, and returns them until more are queued. Each has
// its Seq, or 0 if the corpus had its ID.
func (b *Batch) flush() ([]schema.Row, error) {
	rows := b.rows
	b.rows = b.rows[:0]
	if b.err != nil || len(rows) == 0 {
		return nil, b.err
	}
	for i := range rows {
		b.values[i] = allColumns.get(b.values[i], &rows[i])
	}
	if err := b.inserter.insert(rows, b.values[:len(rows)]); err != nil {
		return nil, b.fail(err)
	}
	for i := range rows {
		if p := &rows[i]; p.Seq != 0 {
			for shelf := range shelvesOf(p) {
				b.shelved[shelf] = append(b.shelved[shelf], p.Seq)
			}
			b.tallies.add(p, b.values[i])
		}
	}
	return rows, nil
}

// Commit makes the batch durable.
func (b *Batch) Commit() error {
	for _, step := range []func() error{b.saveShelves, b.saveTallies, b.saveProgress, b.tx.Commit} {
		if b.err != nil || b.fail(step()) != nil {
			b.Rollback()
			break
		}
	}
	return b.err
}

// Rollback undoes the batch. After Commit it does nothing.
func (b *Batch) Rollback() { _ = b.tx.Rollback() }

// fail keeps the first error. SQLite ends a transaction by itself when the disk
// is full, and a later statement would then be committed on its own.
func (b *Batch) fail(err error) error {
	if b.err == nil {
		b.err = b.store.explain(err)
	}
	return b.err
}
