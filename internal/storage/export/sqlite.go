package export

import (
	"context"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/atomicfile"
)

// A sqliteSink writes a corpus of its own, as one plain file.
type sqliteSink struct {
	ctx  context.Context
	copy *store.Copy
}

func newSQLiteSink(ctx context.Context, from *store.Store, file *atomicfile.File, name string) (sink, error) {
	c, err := from.NewCopy(ctx, file.TempPath(), name)
	if err != nil {
		return nil, err
	}
	return sqliteSink{ctx, c}, nil
}

func (s sqliteSink) add(e *entry) error { return s.copy.Add(&e.Puzzle) }
func (s sqliteSink) finish() error      { return s.copy.Finish(s.ctx) }
func (s sqliteSink) close()             { _ = s.copy.Close() }
