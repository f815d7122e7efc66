package puzzlefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/ninefold/solver/grid"
)

// ReadWhole hands over the puzzles of some files, of every kind, with their other
// columns. It fails at the first fault or warning, since a set with a puzzle missing
// would do silent harm. An empty file is no fault here, and "-" is standard input.
// A note that pencil marks are dropped goes to log.
func ReadWhole(ctx context.Context, readers Readers, log io.Writer, paths []string, use func(*Batch) error) error {
	in := &Input{Files: paths, Readers: readers, Stderr: log, KeepColumns: true, Variants: true, Kinds: AnyKind}
	in.anyEncoding = true
	return readWhole(ctx, in, use)
}

// ReadPuzzles is like [ReadWhole], but returns the puzzles, which must be classic,
// and prints no note.
func ReadPuzzles(ctx context.Context, readers Readers, paths ...string) (all []grid.Grid, err error) {
	err = readWhole(ctx, &Input{Files: paths, Readers: readers, Stderr: io.Discard}, func(b *Batch) error {
		all = append(all, b.Grids...)
		return nil
	})
	return all, err
}

func readWhole(ctx context.Context, in *Input, use func(*Batch) error) error {
	const batchSize = 256
	if len(in.Files) == 0 {
		return nil
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	in.Stdin = os.Stdin
	in.onFault = func(place Place, fault error) {
		if !errors.Is(fault, errEmpty) {
			cancel(fmt.Errorf("%v: %w", place, fault))
		}
	}
	err := in.Batches(ctx, batchSize, use)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
