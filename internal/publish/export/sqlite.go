package export

import (
	"context"

	"example.com/ninefold/internal/storage/store"
)

// A sqliteSink writes a corpus of its own, as one plain file.
type sqliteSink struct{ copy *store.Copy }

func openSQLite(ctx context.Context, x *exporter, out *outputFile) (sink, error) {
	c, err := x.from.NewCopy(ctx, out.staged.TempPath(), out.Path)
	if err != nil {
		return nil, err
	}
	x.onCleanUp(func() { _ = c.Close() })
	return sqliteSink{copy: c}, nil
}

func (s sqliteSink) add(e *entry) error               { return s.copy.Add(&e.Row) }
func (s sqliteSink) finish(ctx context.Context) error { return s.copy.Finish(ctx) }
