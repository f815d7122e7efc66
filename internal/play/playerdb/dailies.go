package playerdb

import (
	"context"
	"database/sql"
	"strings"
)

const dailyIDs = `SELECT coalesce(group_concat(puzzle_id, ' '), '') FROM (SELECT DISTINCT puzzle_id FROM dailies)`

// DailyIDs returns the ids of the puzzles that have been a daily.
func (db *DB) DailyIDs() ([]string, error) {
	var ids string
	err := db.Reader.QueryRow(dailyIDs).Scan(&ids)
	return strings.Fields(ids), err
}

// ReadDailyIDs is [DB.DailyIDs] for a file that is only to be read. It may be of
// any version, and in use by a server.
func ReadDailyIDs(ctx context.Context, path string) ([]string, error) {
	reader, err := format.OpenReader(ctx, path)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var ids string
	err = reader.Read(ctx, func(db *sql.DB) error { return db.QueryRowContext(ctx, dailyIDs).Scan(&ids) })
	return strings.Fields(ids), format.Explain(path, err)
}
