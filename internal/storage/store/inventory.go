package store

import (
	"context"
	"fmt"
	"slices"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
)

// An Inventory is what the shelves and the runs say that the corpus holds, to be
// held against the rows. It takes about 60 bytes a puzzle.
type Inventory struct {
	last    int64 // later rows were added after the inventory was read
	runs    map[int64]bool
	shelves map[Shelf][]int64 // sorted
	unseen  []int64           // sorted: the rows on a band's shelf that are still to come
	missing int
}

// Inventory reads the inventory. Read it before starting on the rows.
func (s *Store) Inventory(ctx context.Context) (*Inventory, error) {
	v := &Inventory{runs: map[int64]bool{}, shelves: map[Shelf][]int64{}}
	err := s.db.QueryRowContext(ctx, "SELECT coalesce(max(seq), 0) FROM puzzle_rows").Scan(&v.last)
	if err != nil {
		return nil, s.explain(err)
	}
	runs, err := s.Runs(ctx)
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		v.runs[run.ID] = true
	}
	for _, band := range rating.Bands() {
		if err := v.read(ctx, s, BandShelf(band)); err != nil {
			return nil, err
		}
		v.unseen = append(v.unseen, v.shelves[BandShelf(band)]...)
	}
	for _, technique := range rating.Techniques() {
		if err := v.read(ctx, s, TechniqueShelf(technique)); err != nil {
			return nil, err
		}
	}
	for _, shelf := range simpleShelves {
		if err := v.read(ctx, s, shelf); err != nil {
			return nil, err
		}
	}
	slices.Sort(v.unseen)
	v.unseen = slices.Compact(v.unseen)
	return v, nil
}

func (v *Inventory) read(ctx context.Context, s *Store, shelf Shelf) error {
	var seqs []int64
	for seq, err := range s.members(ctx, shelf, 0) {
		if err != nil {
			return err
		}
		seqs = append(seqs, seq)
	}
	slices.Sort(seqs)
	v.shelves[shelf] = seqs
	return nil
}

// Check reports a puzzle whose run is missing, or that a pick would never find.
// It is safe for concurrent use.
func (v *Inventory) Check(p *schema.Row) error {
	if p.Seq > v.last {
		return nil
	}
	if !v.runs[p.Run] {
		return fmt.Errorf("its run, %d, is missing", p.Run)
	}
	for shelf := range shelvesOf(p) {
		if _, found := slices.BinarySearch(v.shelves[shelf], p.Seq); !found {
			return fmt.Errorf("it is not on the list of %s puzzles", shelf)
		}
	}
	return nil
}

// See ticks off a row. Rows must come in order.
func (v *Inventory) See(seq int64) {
	for ; len(v.unseen) > 0 && v.unseen[0] <= seq; v.unseen = v.unseen[1:] {
		if v.unseen[0] < seq {
			v.missing++
		}
	}
}

// Missing returns how many of the inventory's rows were never seen.
func (v *Inventory) Missing() int { return v.missing + len(v.unseen) }
