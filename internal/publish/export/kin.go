package export

import (
	"cmp"
	"context"
	"hash/maphash"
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
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Puzzles are kin if they share a family or a solution grid. One gives away much
// of the other, so kin never stand on both sides of a split, or in two editions.
// Below 9x9 there are so few grids that sharing one means nothing.

// A gridKey stands for a solution grid, within one process. It is 0 below 9x9.
type gridKey uint64

var gridSeed = maphash.MakeSeed()

// keyOf returns the key of a solution, which is given as text.
func keyOf(kind puzzle.Kind, solution string) gridKey {
	switch {
	case kind.Side() < 9:
		return 0
	case kind.IsClassic() && len(solution) == grid.Cells:
		return gridKey(mix(linesKey(solution, 9, 1)) + mix(linesKey(solution, 1, 9)))
	}
	return gridKey(maphash.String(gridSeed, solution))
}

// linesKey hashes the rows of a classic solution, or its columns, so that no
// shuffle changes the result. Reading one line against another permutes the
// digits, and the lengths of that permutation's cycles survive any shuffle. They
// follow from how many digits come back after two, three and four turns. The
// hashes are summed by line and then by band, since a sum has no order. That
// tells grids apart at a small share of the cost of their canonical form.
func linesKey(solution string, lineStep, cellStep int) (key uint64) {
	same := func(a, b uint8) uint64 { return (uint64(a^b) - 1) >> 63 } // A branch would mispredict.
	var lines [9]uint64
	for a := range 9 {
		for b := range a {
			var next [16]uint8
			for i := range 9 {
				next[solution[a*lineStep+i*cellStep]&15] = solution[b*lineStep+i*cellStep]
			}
			cycles := same(uint8(a/3), uint8(b/3))
			for d := uint8('1'); d <= '9'; d++ {
				second := next[next[d&15]&15]
				third := next[second&15]
				cycles += same(second, d)<<4 + same(third, d)<<8 + same(next[third&15], d)<<12
			}
			lines[a] += mix(cycles)
			lines[b] += mix(cycles)
		}
	}
	for band := 0; band < 9; band += 3 {
		key += mix(mix(lines[band]) + mix(lines[band+1]) + mix(lines[band+2]))
	}
	return key
}

// mix spreads each bit of x over the whole word.
func mix(x uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * odd
	x = (x ^ x>>29) * odd
	return x ^ x>>32
}

// A barred set is the puzzles of some lists, and their kin.
type barred struct {
	ids, families map[grid.ID]bool
	grids         map[gridKey]bool

	listed, kin map[int64]bool // the rows that it has kept out
}

func newBarred() *barred {
	return &barred{
		ids: map[grid.ID]bool{}, families: map[grid.ID]bool{}, grids: map[gridKey]bool{},
		listed: map[int64]bool{}, kin: map[int64]bool{},
	}
}

// keepsOut reports whether a row is in the set, and if so counts it.
func (b *barred) keepsOut(row *schema.Row) bool {
	switch {
	case len(b.ids) == 0:
		return false
	case b.ids[row.ID]:
		b.listed[row.Seq] = true
	case b.families[row.FamilyID()] || b.grids[keyOf(row.Puzzle.Kind(), row.Puzzle.Rules.Format(&row.Solution))]:
		b.kin[row.Seq] = true
	default:
		return false
	}
	return true
}

// add bars some puzzles. A puzzle's family is the one that its list gives, and
// the one that the corpus has for it.
func (b *barred) add(ctx context.Context, corpus *store.Store, listings []listing) error {
	var group errgroup.Group
	var mutex sync.Mutex
	group.SetLimit(runtime.GOMAXPROCS(0))
	for some := range slices.Chunk(listings, 64) {
		group.Go(func() error {
			for _, l := range some {
				id, key := l.puzzle.ID(), gridKey(0)
				storedFamily, err := corpus.FamilyOf(ctx, id)
				if err != nil {
					return err
				}
				listedFamily, _ := schema.ParseID(l.Family) // No puzzle has the zero id.
				// A puzzle without one solution has no grid to share.
				if solution, err := solver.UniquePuzzle(ctx, l.puzzle); err == nil {
					key = keyOf(l.puzzle.Kind(), l.puzzle.Rules.Format(&solution))
				}
				mutex.Lock()
				b.ids[id], b.grids[key] = true, key != 0
				b.families[id], b.families[storedFamily], b.families[listedFamily] = true, true, true
				mutex.Unlock()
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// addList bars the puzzles of a list of used puzzles.
func (b *barred) addList(ctx context.Context, corpus *store.Store, path string) error {
	text, err := readList(path)
	if err != nil {
		return err
	}
	listings, err := parseListings(path, text)
	if err != nil {
		return err
	}
	return b.add(ctx, corpus, listings)
}

// addFile bars the puzzles of any file, folder or corpus.
func (b *barred) addFile(ctx context.Context, corpus *store.Store, path string, o *Options) error {
	if start, _ := output.StartOf(path); output.IsUsedList(start) {
		return b.addList(ctx, corpus, path)
	}
	log := cmp.Or(o.Stderr, io.Discard)
	return puzzlefile.ReadWhole(ctx, o.Readers, log, []string{path}, func(batch *puzzlefile.Batch) error {
		listings := make([]listing, batch.Len())
		for i := range listings {
			listings[i].puzzle = batch.Puzzle(i)
			for _, column := range batch.Columns(i) {
				if strings.EqualFold(column.Name, "family") {
					listings[i].Family = strings.TrimPrefix(column.Value, "'")
				}
			}
		}
		return b.add(ctx, corpus, listings)
	})
}
