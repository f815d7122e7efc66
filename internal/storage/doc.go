// Package storage owns the corpus: its rows (schema), the SQLite file (store,
// sqlitefile), what goes in (ingest, parquetfile), its check (verify), and the rule
// for what an output may replace (output).
package storage
