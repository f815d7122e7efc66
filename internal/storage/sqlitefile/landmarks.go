package sqlitefile

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	sqlite3 "modernc.org/sqlite/lib"
)

// The first release set no cookie, so all its files have the same one. A log
// beside such a file is judged by content instead: by reading the format's
// landmarks with the log and without it.

// marked reports whether a writer has given the file a random cookie.
func (h Header) marked() bool { return h.cookie > maxSchemaChanges }

// logMovesLandmarks reports whether the file is sound by itself, and the log
// would damage it or change what never changes.
func (f Format) logMovesLandmarks(ctx context.Context, file string) bool {
	if f.Landmarks == "" {
		return false
	}
	without, err := f.readLandmarks(ctx, file, withoutLog())
	if err != nil {
		return false // A checkpoint of its own log may be half done.
	}
	with, err := f.readLandmarks(ctx, file, withLogAndNoLocks())
	if err != nil {
		return isDamage(err)
	}
	for name, value := range without {
		if other, ok := with[name]; ok && other != value {
			return true
		}
	}
	return false
}

func isDamage(err error) bool {
	return errors.Is(err, ErrDamaged) || primaryCode(err) == sqlite3.SQLITE_CORRUPT
}

func (f Format) readLandmarks(ctx context.Context, file string, options url.Values) (map[string]string, error) {
	options.Add("_pragma", "trusted_schema(0)")
	conn, err := dial(fileURI(file, options))
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	rows, err := fetch(ctx, conn, f.Landmarks, nil)
	if err != nil {
		return nil, err
	}
	landmarks := map[string]string{}
	for row := range slices.Chunk(rows.values, 2) {
		if row[1] == nil {
			return nil, ErrDamaged
		}
		landmarks[fmt.Sprint(row[0])] = fmt.Sprint(row[1])
	}
	return landmarks, nil
}
