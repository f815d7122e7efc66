package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A Census is numbers of puzzles by kind and band. A key with none is absent.
type Census map[puzzle.Kind]map[rating.Band]int

// Of returns the number of puzzles of a kind.
func (c Census) Of(kind puzzle.Kind) (puzzles int) {
	for _, n := range c[kind] {
		puzzles += n
	}
	return puzzles
}

// Kinds returns the kinds that there are: classic, and then the others by side and name.
func (c Census) Kinds() []puzzle.Kind { return slices.SortedFunc(maps.Keys(c), compareKinds) }

func compareKinds(a, b puzzle.Kind) int {
	side := func(kind puzzle.Kind) int {
		if kind.IsClassic() {
			return 0
		}
		return kind.Side()
	}
	return cmp.Or(side(a)-side(b), strings.Compare(a.String(), b.String()))
}

// Total returns the number of puzzles of all kinds.
func (c Census) Total() (puzzles int) {
	for kind := range c {
		puzzles += c.Of(kind)
	}
	return puzzles
}

// Census counts the puzzles of every kind: those of some runs, or of all. It reads
// no rows, unless the corpus is of an older version or another program has changed
// some since the last writer.
func (s *Store) Census(ctx context.Context, runs ...int64) (Census, error) {
	f := Everything()
	f.Runs = runs
	return s.census(ctx, f.groups())
}

func (s *Store) census(ctx context.Context, groups condition) (Census, error) {
	blocks, err := s.blocks(ctx, allRows, groups, false)
	census := Census{}
	for _, b := range blocks {
		if !b.tallied {
			c := groups.andIn(b.span)
			b.tallies, err = collect(ctx, s, scanCount,
				"SELECT kind, band, count(*) FROM puzzle_rows WHERE "+c.text+" GROUP BY kind, band", c.args...)
			if err != nil {
				return nil, err
			}
		}
		for i := range b.tallies {
			t := &b.tallies[i]
			countBand(census, t.kind, t.band, t.puzzles)
		}
	}
	return census, err
}

func scanCount(rows *sql.Rows) (t storedTally, err error) {
	var kind, band field
	if err := rows.Scan(&kind, &band, &t.puzzles); err != nil {
		return t, err
	}
	t.group, err = parseGroup(0, field{}, kind, band)
	return t, err
}

// A Block is a stretch of rows that stays the same as the corpus grows past it.
type Block struct {
	First, Last int64 // row numbers, for a [Filter]

	// Digest is a hash of all that the rows hold, their sources too. It is 0 if the
	// block lacks its tallies, and Puzzles is then 0 too.
	Digest  uint64
	Puzzles int
}

// Blocks returns the blocks that may have rows of a filter's kinds, bands and runs,
// oldest first. Each stands for just those rows. The rest of the filter is ignored.
func (s *Store) Blocks(ctx context.Context, f Filter) ([]Block, error) {
	blocks, err := s.blocks(ctx, allRows, f.groups(), false)
	if err != nil {
		return nil, err
	}
	var found []Block
	for _, b := range blocks {
		within := b.selected()
		next := Block{First: within.first, Last: within.last, Puzzles: b.puzzles()}
		for i := range b.tallies {
			t := &b.tallies[i]
			source, err := s.sourceOf(ctx, t.run)
			if err != nil {
				return nil, err
			}
			next.Digest += xxhash.Sum64(fmt.Append(nil, t.digest, source))
		}
		if within.first <= within.last {
			found = append(found, next)
		}
	}
	return found, nil
}
