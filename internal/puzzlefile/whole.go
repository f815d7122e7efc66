package puzzlefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/solver/grid"
)

// ReadPuzzles returns the puzzles of some files, in order. It fails at the first
// fault or warning, since a set with a puzzle missing would do silent harm.
// An empty file is no fault here, and the path "-" is standard input.
func ReadPuzzles(ctx context.Context, readers Readers, paths ...string) ([]grid.Grid, error) {
	var all []grid.Grid
	err := readWhole(ctx, readers, paths, func(puzzles []grid.Grid) error {
		all = append(all, puzzles...)
		return nil
	})
	return all, err
}

// ReadIDs is like [ReadPuzzles], but returns the set of the puzzles' ids.
func ReadIDs(ctx context.Context, readers Readers, paths ...string) (map[grid.ID]bool, error) {
	type job struct {
		puzzles []grid.Grid
		ids     []grid.ID
	}
	identify := func(_ context.Context, j *job) error {
		for i := range j.puzzles {
			j.ids = append(j.ids, j.puzzles[i].ID())
		}
		return nil
	}
	set := map[grid.ID]bool{}
	err := ordered.Pool[job]{
		Produce: func(ctx context.Context, submit func(*job) error) error {
			return readWhole(ctx, readers, paths, func(puzzles []grid.Grid) error {
				return submit(&job{puzzles: slices.Clone(puzzles)})
			})
		},
		NewWorker: func() func(context.Context, *job) error { return identify },
		Consume: func(j *job) error {
			for _, id := range j.ids {
				set[id] = true
			}
			return nil
		},
	}.Run(ctx)
	return set, err
}

func readWhole(ctx context.Context, readers Readers, paths []string, use func([]grid.Grid) error) error {
	const batchSize = 256
	if len(paths) == 0 {
		return nil
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	in := &Input{Files: paths, Stdin: os.Stdin, Stderr: io.Discard, Readers: readers}
	in.onFault = func(place Place, fault error) {
		if !errors.Is(fault, errEmpty) {
			cancel(fmt.Errorf("%v: %w", place, fault))
		}
	}
	err := in.Batches(ctx, batchSize, func(b *Batch) error { return use(b.Grids) })
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
