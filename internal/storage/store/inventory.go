package store

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
)

// An Inventory is what the shelves, the tallies and the runs say that the corpus
// holds, to be held against the rows. It takes about 60 bytes a puzzle.
type Inventory struct {
	last    int64 // later rows were added after the inventory was read
	runs    map[int64]bool
	shelves map[Shelf][]int64 // sorted
	unseen  []int64           // sorted: the rows on a band's shelf that are still to come
	missing int

	blocks []block
	seen   tallies
}

// Inventory reads the inventory. Read it before starting on the rows.
func (s *Store) Inventory(ctx context.Context) (*Inventory, error) {
	blocks, err := s.blocks(ctx, allRows, everything, true)
	if err != nil {
		return nil, err
	}
	v := &Inventory{
		runs: map[int64]bool{}, shelves: map[Shelf][]int64{},
		blocks: blocks, seen: tallies{},
	}
	if len(blocks) > 0 {
		v.last = blocks[len(blocks)-1].last
	}
	runs, err := s.Runs(ctx)
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		v.runs[run.ID] = true
	}
	shelves, err := collect(ctx, s, scanValue[Shelf], "SELECT DISTINCT name FROM shelves")
	if err != nil {
		return nil, err
	}
	for _, shelf := range shelves {
		if err := v.read(ctx, s, shelf); err != nil {
			return nil, err
		}
		lastWord := shelf[strings.LastIndexByte(string(shelf), ' ')+1:]
		if _, err := rating.ParseBand(string(lastWord)); err == nil {
			v.unseen = append(v.unseen, v.shelves[shelf]...)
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

// See ticks off a row, of which p is nil if it cannot be read. Rows must come in order.
func (v *Inventory) See(seq int64, p *schema.Row) {
	if p != nil && seq <= v.last {
		v.seen.add(p, nil)
	}
	for ; len(v.unseen) > 0 && v.unseen[0] <= seq; v.unseen = v.unseen[1:] {
		if v.unseen[0] < seq {
			v.missing++
		}
	}
}

// Missing returns how many of the inventory's rows were never seen.
func (v *Inventory) Missing() int { return v.missing + len(v.unseen) }

// CheckTallies reports the first tally that is not that of the rows that were seen.
func (v *Inventory) CheckTallies() error {
	groups := map[int64]int{}
	for g := range v.seen {
		groups[g.block]++
	}
	for _, b := range v.blocks {
		right := !b.tallied || len(b.tallies) == groups[blockOf(b.first).first]
		for i := range b.tallies {
			kept := &b.tallies[i]
			seen := v.seen[kept.group]
			right = right && seen != nil && kept.span == seen.span && kept.puzzles == seen.puzzles &&
				kept.digest == seen.digest && bytes.Equal(kept.traits, seen.traits.encode())
		}
		if !right {
			return fmt.Errorf("the totals kept for rows %d to %d are not those of the rows: rerate makes them anew",
				b.first, b.last)
		}
	}
	return nil
}
