// Package ingest rates puzzles into a corpus on all cores: other people's, by
// [Import], and the corpus's own once more, by [Rerate]. Both commit about once
// a second, and keep what they have done when they are interrupted.
package ingest

import (
	"context"
	"errors"
	"io"

	"example.com/ninefold/internal/storage/store"
)

// Options are what Import and Rerate have in common.
type Options struct {
	Corpus  string
	Workers int
	Budget  int64     // for one puzzle, as in rating.Options
	Log     io.Writer // gets the progress
}

const (
	// batchSize is small, because one puzzle can take seconds to rate.
	batchSize = 8
	// maxPending bounds the puzzles that wait for a commit.
	maxPending = 50_000
)

// A corpus is open twice, so that the workers can read while a batch is written.
type corpus struct {
	writer *store.Writer
	reader *store.Store
}

func open(ctx context.Context, path string) (*corpus, error) {
	writer, err := store.OpenWriter(ctx, path)
	if err != nil {
		return nil, err
	}
	reader, err := store.Open(ctx, path)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	return &corpus{writer: writer, reader: reader}, nil
}

func (c *corpus) close() error { return errors.Join(c.reader.Close(), c.writer.Close()) }

// commit runs change in one batch of a run.
func (c *corpus) commit(run store.Run, change func(*store.Batch) error) error {
	b, err := c.writer.Begin(run)
	if err != nil {
		return err
	}
	defer b.Rollback()
	if err := change(b); err != nil {
		return err
	}
	return b.Commit()
}
