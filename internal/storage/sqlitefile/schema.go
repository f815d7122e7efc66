package sqlitefile

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
)

// CheckSchema returns an error that wraps [ErrDamaged] if a table, view, index or
// trigger of the file's version is missing or has been redefined. A user's own are no fault.
func (f Format) CheckSchema(ctx context.Context, db *sql.DB) error {
	return f.compareSchema(ctx, db, true)
}

// compareSchema holds db against a new database of the same version: by the
// names of its objects, or else exactly.
func (f Format) compareSchema(ctx context.Context, db *sql.DB, exactly bool) error {
	got, version, err := definitions(ctx, db)
	if err != nil {
		return err
	}
	if version > f.Version() {
		return NewerError(version, f.Version())
	}
	model := openOne(":memory:")
	defer model.Close()
	if err := f.runScripts(ctx, model, 0, version); err != nil {
		return err
	}
	want, _, err := definitions(ctx, model)
	if err != nil {
		return err
	}
	for _, object := range slices.Sorted(maps.Keys(want)) {
		switch definition, ok := got[object]; {
		case object == "": // A blank database has no objects.
		case !ok:
			return fmt.Errorf("%w: its %s is missing", ErrDamaged, object)
		case exactly && definition != want[object]:
			return fmt.Errorf("%w: its %s has been redefined", ErrDamaged, object)
		}
	}
	return nil
}

// definitions returns the SQL of each object, by a name such as "table runs",
// and the version that the database had at that moment.
func definitions(ctx context.Context, db *sql.DB) (all map[string]string, version int, err error) {
	rows, err := db.QueryContext(ctx, `
		SELECT coalesce(type || ' ' || name, ''), coalesce(sql, ''), user_version
		FROM pragma_user_version LEFT JOIN main.sqlite_schema`)
	if err != nil {
		return nil, 0, err
	}
	defer rows.Close()
	all = map[string]string{}
	for rows.Next() {
		var object, definition string
		if err := rows.Scan(&object, &definition, &version); err != nil {
			return nil, 0, err
		}
		all[object] = definition
	}
	return all, version, rows.Err()
}
