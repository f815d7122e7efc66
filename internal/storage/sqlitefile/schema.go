package sqlitefile

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
)

// CheckSchema returns an error that wraps [ErrDamaged] if a table, view or index
// of the format is missing or has been redefined. A user's own are no fault.
func (f Format) CheckSchema(ctx context.Context, db *sql.DB) error {
	return f.compareSchema(ctx, db, f.Version(), true)
}

// compareSchema holds db against a new database of the same version: by the
// names of its objects, or else exactly.
func (f Format) compareSchema(ctx context.Context, db *sql.DB, version int, exactly bool) error {
	model := sql.OpenDB(connector(func() string { return ":memory:" }))
	defer model.Close()
	tx, err := model.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // The model is thrown away.
	if err := f.runScripts(ctx, tx, 0, version); err != nil {
		return err
	}
	want, err := definitions(ctx, tx)
	if err != nil {
		return err
	}
	got, err := definitions(ctx, db)
	if err != nil {
		return err
	}
	for _, object := range slices.Sorted(maps.Keys(want)) {
		switch definition, ok := got[object]; {
		case !ok:
			return fmt.Errorf("%w: its %s is missing", ErrDamaged, object)
		case exactly && definition != want[object]:
			return fmt.Errorf("%w: its %s has been redefined", ErrDamaged, object)
		}
	}
	return nil
}

// definitions returns the SQL of each object, by a name such as "table runs".
func definitions(ctx context.Context, db querier) (map[string]string, error) {
	rows, err := db.QueryContext(ctx, "SELECT type || ' ' || name, coalesce(sql, '') FROM sqlite_schema")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := map[string]string{}
	for rows.Next() {
		var object, definition string
		if err := rows.Scan(&object, &definition); err != nil {
			return nil, err
		}
		all[object] = definition
	}
	return all, rows.Err()
}
