package store

import (
	"bytes"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/storage/schema"
)

// insertSize is the most rows of one statement.
const insertSize = 64

// An inserter adds rows to puzzle_rows in one transaction. Starting a statement and
// handing it values cost as much as storing them, so a statement takes many rows,
// and takes only once the values that they all share.
type inserter struct {
	tx         *sql.Tx
	statements map[insertShape]*sql.Stmt
	args       []any // scratch
}

type insertShape struct {
	rows   int
	shared uint64 // bit i stands for allColumns[i]
}

func (s insertShape) shares(column int) bool { return s.shared>>column&1 != 0 }

// shapeOf never has the first column shared, so that each row has a value of its own.
func shapeOf(values [][]schema.Value) insertShape {
	shape := insertShape{rows: len(values)}
	for i := 1; i < len(allColumns); i++ {
		if !slices.ContainsFunc(values[1:], func(row []schema.Value) bool { return row[i] != values[0][i] }) {
			shape.shared |= 1 << i
		}
	}
	return shape
}

func (s insertShape) statement() string {
	var shared, own columnList
	for i, c := range allColumns {
		if s.shares(i) {
			shared = append(shared, c)
		} else {
			own = append(own, c)
		}
	}
	return fmt.Sprintf("INSERT OR IGNORE INTO puzzle_rows (%s) SELECT %s* FROM (VALUES %s)",
		append(shared, own...).names(), strings.Repeat("?, ", len(shared)),
		strings.Join(slices.Repeat([]string{placeholders(len(own))}, s.rows), ", "))
}

// insert stores rows, which have these values, in order. It sets the Seq of each,
// to 0 if the corpus had its ID.
func (in *inserter) insert(rows []schema.Row, values [][]schema.Value) (err error) {
	shape := shapeOf(values)
	statement := in.statements[shape]
	if statement == nil {
		statement, err = in.tx.Prepare(shape.statement())
		if err != nil {
			return err
		}
		in.statements[shape] = statement
	}
	in.args = in.args[:0]
	in.appendArgs(values[0], shape, true)
	for _, row := range values {
		in.appendArgs(row, shape, false)
	}
	result, err := statement.Exec(in.args...)
	if err != nil {
		return err
	}
	added, _ := result.RowsAffected() // The driver always knows these.
	last, _ := result.LastInsertId()
	return in.number(rows, span{first: last - added + 1, last: last})
}

func (in *inserter) appendArgs(row []schema.Value, shape insertShape, shared bool) {
	for i, c := range allColumns {
		if shape.shares(i) == shared {
			in.args = append(in.args, argument(c, row[i]))
		}
	}
}

// number finds which of the rows were added, under the numbers of a span.
func (in *inserter) number(rows []schema.Row, added span) error {
	allNew := added.last-added.first+1 == int64(len(rows))
	var ids []byte // of the rows that were added, in order
	if !allNew {
		const query = "SELECT unhex(group_concat(hex(id), '' ORDER BY seq)) FROM puzzle_rows WHERE seq BETWEEN ? AND ?"
		if err := in.tx.QueryRow(query, added.first, added.last).Scan(&ids); err != nil {
			return err
		}
	}
	for i := range rows {
		var isNew bool
		ids, isNew = bytes.CutPrefix(ids, rows[i].ID[:])
		rows[i].Seq = 0
		if isNew || allNew {
			rows[i].Seq = added.first
			added.first++
		}
	}
	return nil
}
