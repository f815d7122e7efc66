package sqlitefile

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// inspect returns the version of a database, 0 if it is blank, or the reason to
// refuse it. It reads only the schema.
func (f Format) inspect(ctx context.Context, v *view) (int, error) {
	version, err := f.identify(ctx, v.db)
	if err != nil {
		return 0, err
	}
	// SQLite notices missing pages, but reads half a page as a whole one. With
	// a log, the rest of the page may be there.
	var pageSize int64
	if err := v.db.QueryRowContext(ctx, "PRAGMA page_size").Scan(&pageSize); err != nil {
		return 0, err
	}
	switch {
	case v.state.database.Size()%pageSize == 0 || v.logged:
		return version, nil
	case version == 0:
		return 0, fmt.Errorf("%w %s", ErrForeign, f.Name)
	}
	return 0, fmt.Errorf("%w: it ends in the middle of a page", ErrDamaged)
}

// identify returns the version of a database of this kind, or 0 for a blank one.
func (f Format) identify(ctx context.Context, db executor) (int, error) {
	var id, version, objects int
	err := db.QueryRowContext(ctx, `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &objects)
	switch {
	case err != nil:
		return 0, err
	case id == 0 && version == 0 && objects == 0:
		return 0, nil
	case id != int(f.ApplicationID):
		return 0, fmt.Errorf("%w %s: it is an SQLite database of another kind", ErrForeign, f.Name)
	case version > f.Version():
		return 0, NewerError(version, f.Version())
	case version < 1:
		return 0, fmt.Errorf("%w: its format version is %d", ErrDamaged, version)
	}
	return version, nil
}

// CheckIntegrity reads every page and holds each index against its table. The error
// for a fault wraps [ErrDamaged].
func CheckIntegrity(ctx context.Context, db *sql.DB) error { return check(ctx, db, integrityCheck) }

// SQLite's checks. The quick one leaves out the indexes' contents.
const quickCheck, integrityCheck = "PRAGMA quick_check(1)", "PRAGMA integrity_check(1)"

func check(ctx context.Context, db executor, pragma string) error {
	var finding string
	if err := db.QueryRowContext(ctx, pragma).Scan(&finding); err != nil || finding == "ok" {
		return err
	}
	return fmt.Errorf("%w: SQLite's check says %q", ErrDamaged, finding[strings.LastIndexByte(finding, '\n')+1:])
}
