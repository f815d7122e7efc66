package store

import (
	"context"
	"fmt"
	"slices"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
)

// A Catalog is what the shelves and the runs say that the corpus holds, to be
// held against the rows. It takes about 40 bytes a puzzle.
type Catalog struct {
	last    int64 // later rows were added after the catalog was read
	runs    map[int64]bool
	shelves map[Shelf][]int64 // sorted
	unseen  []int64           // sorted: the rows on a band's shelf that are still to come
	missing int
}

// Catalog reads the catalog. Read it before starting on the rows.
func (s *Store) Catalog(ctx context.Context) (*Catalog, error) {
	c := &Catalog{runs: map[int64]bool{}, shelves: map[Shelf][]int64{}}
	if err := s.db.QueryRowContext(ctx, "SELECT coalesce(max(seq), 0) FROM puzzle_rows").Scan(&c.last); err != nil {
		return nil, s.explain(err)
	}
	runs, err := s.Runs(ctx)
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		c.runs[run.ID] = true
	}
	for _, band := range rating.Bands() {
		if err := c.read(ctx, s, BandShelf(band)); err != nil {
			return nil, err
		}
		c.unseen = append(c.unseen, c.shelves[BandShelf(band)]...)
	}
	for _, technique := range rating.Techniques() {
		if err := c.read(ctx, s, TechniqueShelf(technique)); err != nil {
			return nil, err
		}
	}
	slices.Sort(c.unseen)
	c.unseen = slices.Compact(c.unseen)
	return c, nil
}

func (c *Catalog) read(ctx context.Context, s *Store, shelf Shelf) error {
	var seqs []int64
	for seq, err := range s.members(ctx, shelf, 0) {
		if err != nil {
			return err
		}
		seqs = append(seqs, seq)
	}
	slices.Sort(seqs)
	c.shelves[shelf] = seqs
	return nil
}

// Check reports a puzzle whose run is missing, or that a pick would never find.
// It is safe for concurrent use.
func (c *Catalog) Check(p *schema.Puzzle) error {
	if p.Seq > c.last {
		return nil
	}
	if !c.runs[p.Run] {
		return fmt.Errorf("its run, %d, is missing", p.Run)
	}
	for shelf := range shelvesOf(&p.Rating) {
		if _, found := slices.BinarySearch(c.shelves[shelf], p.Seq); !found {
			return fmt.Errorf("it is not on the list of %s puzzles", shelf)
		}
	}
	return nil
}

// See ticks off a row. Rows must come in order.
func (c *Catalog) See(seq int64) {
	for ; len(c.unseen) > 0 && c.unseen[0] <= seq; c.unseen = c.unseen[1:] {
		if c.unseen[0] < seq {
			c.missing++
		}
	}
}

// Missing returns how many of the catalog's rows were never seen.
func (c *Catalog) Missing() int { return c.missing + len(c.unseen) }
