package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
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
	"example.com/ninefold/rating"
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
		if from == order.FromSelf {
			from = path
		}
		if sources[from] == nil {
			read, err := j.readSource(ctx, from, path, log)
			if err != nil {
				return err
			}
			sources[from] = read
		}
		givens := climb.WithinReach(share.Order, sources[from].givens)
		switch {
		case len(givens) > 0:
		case output.SameFile(from, path):
			fmt.Fprintf(log, "%s has no puzzles to grow from yet, so %q starts from random ones\n", from, share.Label())
			continue
		default:
			givens = sources[from].givens
		}
		starts, err := sources[from].choose(ctx, &share, givens, path)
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
	if err := s.read(ctx, from, log); err != nil {
		return nil, err
	}
	all := len(s.givens)
	s.givens = slices.DeleteFunc(s.givens, func(given climb.Given) bool { // Their offspring would be left out.
		return j.excluded.has(given.ID) || j.excluded.has(s.families[given.ID])
	})
	switch {
	case ownCorpus:
		return s, nil // It drops repeats of its own puzzles anyway.
	case all == 0:
		return nil, fmt.Errorf("%s has no classic puzzle to start from", from)
	case len(s.givens) == 0:
		return nil, fmt.Errorf("all that grows from %s is kin to an excluded puzzle; "+
			"starting puzzles are never repeated, and need no excluding", from)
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

// read passes over variants, which nothing is grown from.
func (s *source) read(ctx context.Context, from string, log io.Writer) error {
	seen := map[grid.ID]bool{}
	return puzzlefile.ReadWhole(ctx, storage.Readers(), log, []string{from}, func(batch *puzzlefile.Batch) error {
		for i, puzzle := range batch.Grids {
			id := puzzle.ID()
			if seen[id] {
				continue
			}
			seen[id] = true
			er, _ := rating.ParseScore(valueOf(batch.Columns(i), "er")) // A hint, which may be missing.
			s.givens = append(s.givens, climb.Given{Puzzle: puzzle, ID: id, Rating: er})
			if family, err := schema.ParseID(valueOf(batch.Columns(i), "family")); err == nil && family != id {
				s.families[id] = family
			}
		}
		return nil
	})
}

// valueOf returns the value in a table's column, or "".
func valueOf(columns []puzzlefile.Column, name string) string {
	for _, column := range columns {
		if strings.EqualFold(column.Name, name) {
			return strings.TrimPrefix(column.Value, "'")
		}
	}
	return ""
}

// choose picks a share's starts from some of the source's puzzles.
func (s *source) choose(ctx context.Context, share *order.Quota, givens []climb.Given, path string) (
	shard.Starts, error,
) {
	starts, known, err := climb.Choose(ctx, share.Order, givens)
	if err != nil {
		return shard.Starts{}, err
	}
	sizes, err := s.findFamilies(ctx, starts, path)
	if err != nil {
		return shard.Starts{}, err
	}
	if most := share.Order.PerFamily; most > 0 {
		families := map[grid.ID]bool{}
		for i := range starts {
			families[starts[i].Family] = true
		}
		if len(families) < (share.Count+most-1)/most {
			return shard.Starts{}, fmt.Errorf("its starts are of %s families, too few for %s at %d per family",
				humanize.Count(len(families)), humanize.Plural(share.Count, "puzzle"), most)
		}
		full := func(start climb.Start) bool { return sizes[start.Family] >= most }
		if withRoom := slices.DeleteFunc(slices.Clone(starts), full); len(withRoom) > 0 {
			starts = withRoom
		}
	}
	return shard.Starts{List: climb.ByTurns(starts), Known: known}, nil
}

// findFamilies gives each start its family, and returns how many puzzles the corpus
// at path has grown from each. A start has the family that the corpus or its file
// gives it. Failing that, as when it has come through a plain list, it joins the
// first puzzle that has its very solution, in the corpus or among the starts.
func (s *source) findFamilies(ctx context.Context, starts []climb.Start, path string) (map[grid.ID]int, error) {
	var sizes map[grid.ID]int
	stored, bySolution := map[grid.ID]grid.ID{}, map[string]grid.ID{}
	for i := range starts {
		stored[starts[i].Family], bySolution[starts[i].Solution.String()] = grid.ID{}, grid.ID{}
	}
	if exists(path) {
		corpus, err := store.Open(ctx, path)
		if err != nil {
			return nil, err
		}
		defer corpus.Close()
		for row, err := range corpus.Kin(ctx) {
			if err != nil {
				return nil, err
			}
			if _, isStart := stored[row.ID]; isStart && row.Family != row.ID {
				stored[row.ID] = row.Family
			}
			if first, wanted := bySolution[row.Solution]; wanted && row.Kind.IsClassic() {
				bySolution[row.Solution] = cmp.Or(first, row.Family)
			}
		}
		sizes, err = corpus.FamilySizes(ctx)
		if err != nil {
			return nil, err
		}
	}
	for i := range starts {
		id, solution := starts[i].Family, starts[i].Solution.String()
		starts[i].Family = cmp.Or(stored[id], s.families[id], bySolution[solution], id)
		bySolution[solution] = cmp.Or(bySolution[solution], starts[i].Family)
	}
	return sizes, nil
}
