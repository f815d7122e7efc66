package store

import (
	"database/sql"
	"errors"

	"example.com/ninefold/internal/storage/schema"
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
	insert   *sql.Stmt
	progress map[string]Progress
	shelved  map[Shelf][]int64
	tallies  tallies
	row      schema.Row     // scratch
	values   []schema.Value // scratch
	args     []any          // scratch
	err      error
}

// Begin starts a batch whose puzzles belong to run. The caller defers
// [Batch.Rollback].
func (w *Writer) Begin(run Run) (*Batch, error) { return w.begin(run) }

func (s *Store) begin(run Run) (*Batch, error) {
	tx, err := s.db.Begin()
	if err != nil {
		return nil, s.explain(err)
	}
	statement, err := tx.Prepare(insertRow)
	if err != nil {
		return nil, s.explain(errors.Join(err, tx.Rollback()))
	}
	return &Batch{
		store: s, run: run, tx: tx, insert: statement,
		progress: map[string]Progress{}, shelved: map[Shelf][]int64{}, tallies: tallies{},
		values: make([]schema.Value, len(allColumns)),
	}, nil
}

// Add stores a puzzle as it is given, unless the corpus has one with its ID. It
// ignores the fields that the store fills in. The rating must be this rater's.
func (b *Batch) Add(p *schema.Row) (added bool, err error) {
	b.row = *p
	b.row.RaterVersion, b.row.Run = rating.Version, b.run.ID
	return b.add()
}

// add stores b.row.
func (b *Batch) add() (bool, error) {
	p := &b.row
	if b.err != nil {
		return false, b.err
	}
	allColumns.get(b.values, p)
	b.args = allColumns.appendArgs(b.args[:0], b.values)
	result, err := b.insert.Exec(b.args...)
	if err != nil {
		return false, b.fail(err)
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
		return false, b.fail(err)
	}
	p.Seq, err = result.LastInsertId()
	for shelf := range shelvesOf(p) {
		b.shelved[shelf] = append(b.shelved[shelf], p.Seq)
	}
	b.tallies.add(p, digestOf(p.Seq, b.values))
	return err == nil, b.fail(err)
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
