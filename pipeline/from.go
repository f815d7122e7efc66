package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/search/climb"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// A source is a file of starting puzzles.
type source struct {
	givens   []climb.Given       // no two of them equivalent
	families map[grid.ID]grid.ID // of those for which the file names one
}

// chooseStarts reads the starting puzzles of the shares that have some.
func (j *job) chooseStarts(ctx context.Context, path string, shares []order.Quota, log io.Writer) error {
	sources := map[string]*source{}
	for i, share := range shares {
		if !share.Order.HasStarts() {
			continue
		}
		from := share.Order.From
		if sources[from] == nil {
			read, err := j.readSource(ctx, from, path, log)
			if err != nil {
				return err
			}
			sources[from] = read
		}
		if len(sources[from].givens) == 0 {
			fmt.Fprintf(log, "%s has no puzzles yet, so %q starts from random ones\n", from, share.Label())
			continue
		}
		starts, err := sources[from].choose(ctx, &share, path)
		if err != nil {
			return fmt.Errorf("%s: %w", from, err)
		}
		j.digests[i] = starts.Digest()
		j.starts[j.digests[i]] = starts
	}
	return nil
}

// readSource reads a file of starting puzzles for the corpus at path. Only that
// corpus itself may be missing or empty, as it is on the first night.
func (j *job) readSource(ctx context.Context, from, path string, log io.Writer) (*source, error) {
	s := &source{families: map[grid.ID]grid.ID{}}
	ownCorpus := output.SameFile(from, path)
	if ownCorpus && !exists(path) {
		return s, nil
	}
	if err := s.read(ctx, from, log); err != nil || ownCorpus {
		return s, err // The corpus drops repeats of its own puzzles anyway.
	}
	if len(s.givens) == 0 {
		return nil, fmt.Errorf("%s has no puzzle to start from", from)
	}
	ids := make([]grid.ID, len(s.givens))
	for i := range s.givens {
		ids[i] = s.givens[i].ID
	}
	j.avoided = j.avoided.with(ids)
	return s, nil
}

func exists(path string) bool {
	info, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist) && (err != nil || info.Size() > 0)
}

func (s *source) read(ctx context.Context, from string, log io.Writer) error {
	seen := map[grid.ID]bool{}
	return puzzlefile.ReadWhole(ctx, storage.Readers(), log, []string{from}, func(batch *puzzlefile.Batch) error {
		if len(batch.Variants) > 0 {
			return fmt.Errorf("%v: only classic puzzles can be grown from", batch.Place(0))
		}
		for i, puzzle := range batch.Grids {
			id := puzzle.ID()
			if seen[id] {
				continue
			}
			seen[id] = true
			s.givens = append(s.givens, climb.Given{Puzzle: puzzle, ID: id})
			if family, ok := familyIn(batch.Columns(i)); ok && family != id {
				s.families[id] = family
			}
		}
		return nil
	})
}

// familyIn returns the family that a table's row names, as the exports write it.
func familyIn(columns []puzzlefile.Column) (grid.ID, bool) {
	for _, column := range columns {
		if strings.EqualFold(column.Name, "family") {
			family, err := schema.ParseID(strings.TrimPrefix(column.Value, "'"))
			return family, err == nil
		}
	}
	return grid.ID{}, false
}

// choose picks a share's starts. A start that the corpus at path holds keeps
// the family that it has there, whatever file it is read from.
func (s *source) choose(ctx context.Context, share *order.Quota, path string) (starts shard.Starts, err error) {
	var corpus *store.Store
	if exists(path) {
		corpus, err = store.Open(ctx, path)
		if err != nil {
			return starts, err
		}
		defer corpus.Close()
	}
	families := map[grid.ID]bool{}
	starts.List, starts.Known, err = climb.Choose(ctx, share.Order, s.givens, func(id grid.ID) (family grid.ID, err error) {
		family = id
		if corpus != nil {
			family, err = corpus.FamilyOf(ctx, id)
		}
		if named, ok := s.families[id]; ok && family == id {
			family = named
		}
		families[family] = true
		return family, err
	})
	if most := share.Order.PerFamily; err == nil && most > 0 && len(families) < (share.Count+most-1)/most {
		err = fmt.Errorf("its starts are of %s families, too few for %s at %d per family",
			humanize.Count(len(families)), humanize.Plural(share.Count, "puzzle"), most)
	}
	return starts, err
}
