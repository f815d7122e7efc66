package playerdb

import (
	"context"
	"database/sql"
	"sync"
)

// A Querier runs SQL: on the readers, or inside a transaction. It compiles each
// statement once, so the text of a statement must not hold its values.
//
// A statement is never cancelled. All are brief, and interrupting one would roll
// back the other changes that share its transaction.
type Querier struct {
	source interface {
		PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
	}
	statements sync.Map // of *sql.Stmt, by text
}

// A Tx is the Querier of a transaction, which alone may write.
type Tx struct{ *Querier }

func (q *Querier) prepare(query string) (*sql.Stmt, error) {
	if known, ok := q.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := q.source.PrepareContext(context.Background(), query)
	if err != nil {
		return nil, err
	}
	known, raced := q.statements.LoadOrStore(query, statement)
	if raced {
		_ = statement.Close()
	}
	return known.(*sql.Stmt), nil
}

func (q *Querier) close() {
	for _, statement := range q.statements.Range {
		_ = statement.(*sql.Stmt).Close()
	}
}

// Query returns rows, which the caller must close before its next statement.
func (q *Querier) Query(query string, args ...any) (*sql.Rows, error) {
	statement, err := q.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.Query(args...)
}

// A Row is the first row of a query.
type Row struct {
	row *sql.Row
	err error
}

// Scan is [sql.Row.Scan].
func (r Row) Scan(into ...any) error {
	if r.err != nil {
		return r.err
	}
	return r.row.Scan(into...)
}

// QueryRow returns a query's first row.
func (q *Querier) QueryRow(query string, args ...any) Row {
	statement, err := q.prepare(query)
	if err != nil {
		return Row{err: err}
	}
	return Row{row: statement.QueryRow(args...)}
}

// Exists reports whether a query has a row.
func (q *Querier) Exists(query string, args ...any) (found bool, err error) {
	err = q.QueryRow(`SELECT EXISTS (`+query+`)`, args...).Scan(&found)
	return found, err
}

// Exec runs a statement that returns no rows.
func (tx *Tx) Exec(query string, args ...any) (sql.Result, error) {
	statement, err := tx.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.Exec(args...)
}
