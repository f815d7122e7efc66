package playerdb

import (
	"context"
	"strings"
)

// DailyIDs returns the ids of the puzzles that have been a daily. It only reads
// the file, which may be of any version, and in use by a server.
func DailyIDs(ctx context.Context, path string) ([]string, error) {
	db, err := format.OpenReadOnly(ctx, path)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	var ids string
	err = db.QueryRowContext(ctx, `SELECT coalesce(group_concat(DISTINCT puzzle_id), '') FROM dailies`).Scan(&ids)
	return strings.FieldsFunc(ids, func(r rune) bool { return r == ',' }), format.Explain(path, err)
}
