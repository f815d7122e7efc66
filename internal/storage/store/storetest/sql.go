package storetest

import (
	"database/sql"
	"testing"
)

// Exec runs SQL on a corpus behind the store's back.
func Exec(t testing.TB, path, statements string, args ...any) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	Must(t, err)
	defer db.Close()
	_, err = db.Exec(statements, args...)
	Must(t, err)
}

// Query returns the one value of an SQL query on a corpus.
func Query(t testing.TB, path, query string, args ...any) (value string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	Must(t, err)
	defer db.Close()
	Must(t, db.QueryRow(query, args...).Scan(&value))
	return value
}

// Untag is the SQL that makes every row as the first release left it.
const Untag = "UPDATE puzzle_rows SET simple_technique = NULL, simple_techniques = NULL, catalog_version = NULL"
