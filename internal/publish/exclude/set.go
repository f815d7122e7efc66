// Package exclude reads what --exclude and --used name, and tells which puzzles
// that leaves out: those that are listed, their equivalents, and their kin.
package exclude

import (
	"context"
	"encoding/binary"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Tie is how a puzzle stands to some lists.
type Tie uint8

// The ties, from the loosest.
const (
	None Tie = iota
	Kin
	Listed
)

// A Set has the [Marks] of the puzzles of some lists.
type Set map[grid.ID]Tie

// Marks returns what a puzzle may share with a listed one: its id, its family, and
// its solution grid.
func Marks(p *teach.Graded) []grid.ID {
	return []grid.ID{p.ID, p.FamilyID(), gridMark(p.Puzzle, &p.Solution)}
}

// gridMark is the zero id, which no set has, where grids do not count.
func gridMark(p puzzle.Puzzle, solution *puzzle.Grid) (mark grid.ID) {
	binary.BigEndian.PutUint64(mark[:], uint64(KeyOf(p.Kind(), p.Rules.Format(solution))))
	return mark
}

// Tie returns how a puzzle stands to the set.
func (s Set) Tie(p *teach.Graded) Tie {
	switch {
	case len(s) == 0:
		return None
	case s[p.ID] == Listed:
		return Listed
	case slices.ContainsFunc(Marks(p), func(mark grid.ID) bool { return s[mark] != None }):
		return Kin
	}
	return None
}

// Add adds some puzzles. A puzzle's family is the one that its list gives, and the
// one that the corpus has for it. The corpus may be nil.
func (s Set) Add(ctx context.Context, corpus *store.Store, listings []Listing) error {
	if err := s.add(ctx, listings); err != nil {
		return err
	}
	return s.addFamilies(ctx, corpus)
}

func (s Set) addFamilies(ctx context.Context, corpus *store.Store) error {
	if corpus == nil || len(s) == 0 {
		return nil
	}
	families, err := corpus.Families(ctx)
	for id, family := range families {
		if s[id] == Listed {
			s[family] = max(s[family], Kin)
		}
	}
	return err
}

func (s Set) add(ctx context.Context, listings []Listing) error {
	defer delete(s, grid.ID{})
	var group errgroup.Group
	var mutex sync.Mutex
	group.SetLimit(runtime.GOMAXPROCS(0))
	for some := range slices.Chunk(listings, 64) {
		group.Go(func() error {
			for _, l := range some {
				var solutionMark grid.ID
				id := l.Puzzle.ID()
				listedFamily, _ := schema.ParseID(l.Family)
				// A puzzle without one solution has no grid to share.
				if solution, err := solver.UniquePuzzle(ctx, l.Puzzle); err == nil {
					solutionMark = gridMark(l.Puzzle, &solution)
				}
				mutex.Lock()
				s[listedFamily], s[solutionMark], s[id] = max(s[listedFamily], Kin), Kin, Listed
				mutex.Unlock()
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// AddFiles adds the puzzles of any files, folders or corpora. Their readers' notes go to log.
func (s Set) AddFiles(
	ctx context.Context, corpus *store.Store, readers puzzlefile.Readers, log io.Writer, paths []string,
) (err error) {
	addBatch := func(batch *puzzlefile.Batch) error { return s.add(ctx, listingsOf(batch)) }
	for _, path := range paths {
		if start, _ := output.StartOf(path); output.HasListHeading(start) {
			err = s.AddList(ctx, nil, path)
		} else {
			err = puzzlefile.ReadWhole(ctx, readers, log, []string{path}, addBatch)
		}
		if err != nil {
			return err
		}
	}
	return s.addFamilies(ctx, corpus)
}

// AddList adds the puzzles of a used list.
func (s Set) AddList(ctx context.Context, corpus *store.Store, path string) error {
	_, listings, err := ReadList(path)
	if err != nil {
		return err
	}
	return s.Add(ctx, corpus, listings)
}

func listingsOf(batch *puzzlefile.Batch) []Listing {
	listings := make([]Listing, batch.Len())
	for i := range listings {
		listings[i].Puzzle = batch.Puzzle(i)
		for _, column := range batch.Columns(i) {
			if strings.EqualFold(column.Name, "family") {
				listings[i].Family = strings.TrimPrefix(column.Value, "'")
			}
		}
	}
	return listings
}
