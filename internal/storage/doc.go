// Package storage owns the corpus and the files made from it: its rows (schema),
// the SQLite file (store, sqlitefile), what goes in (ingest, parquetfile), what
// comes out (export, print), and its check (verify).
package storage
