package bench

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// A Set is the puzzles of a contest, before shuffling.
type Set struct {
	Name    string
	puzzles []source
	origin  string // what a source's place is written after: "file.txt:"
}

// A source is one puzzle of a set.
type source struct {
	grid  grid.Grid
	count int8  // of solutions, 2 meaning many; unknownCount until a batch needs it
	place int32 // a line, or a number from 1
}

const unknownCount = -1

func (s *Set) add(g grid.Grid, place int) {
	s.puzzles = append(s.puzzles, source{g, unknownCount, int32(place)})
}

// digest tells two sets of one name apart.
func (s *Set) digest() string {
	hash := sha256.New()
	var line []byte
	for i := range s.puzzles {
		line = gridtext.Append(line[:0], &s.puzzles[i].grid)
		hash.Write(line)
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

// only returns the puzzles that are known to have count solutions.
func (s *Set) only(count int8) *Set {
	part := &Set{Name: s.Name, origin: s.origin}
	for _, p := range s.puzzles {
		if p.count == count {
			part.puzzles = append(part.puzzles, p)
		}
	}
	return part
}

// A batch is puzzles as a solver gets them, with what is known of each.
type batch struct {
	puzzles []grid.Grid
	counts  []int8
	// source returns the set and the puzzle that puzzles[i] was made from.
	source func(i int) (*Set, *source)
}

// batch returns n equivalent shuffles. It goes through the set in a random
// order, as often as it takes, so that any first part is a fair sample. A
// smaller n gives the first part of the same batch.
func (s *Set) batch(ctx context.Context, seed uint64, stream, n int) (batch, error) {
	random := rand.New(rand.NewPCG(seed, uint64(stream)))
	order := random.Perm(len(s.puzzles))
	if err := s.count(ctx, order[:min(n, len(order))]); err != nil {
		return batch{}, err
	}
	b := batch{puzzles: make([]grid.Grid, n), counts: make([]int8, n)}
	b.source = func(i int) (*Set, *source) { return s, &s.puzzles[order[i%len(order)]] }
	for i := range n {
		_, p := b.source(i)
		b.puzzles[i], b.counts[i] = p.grid.Shuffled(random), p.count
	}
	return b, nil
}

// inOrder returns the puzzles as they are. Their counts must be known.
func (s *Set) inOrder() batch {
	b := batch{source: func(i int) (*Set, *source) { return s, &s.puzzles[i] }}
	for _, p := range s.puzzles {
		b.puzzles, b.counts = append(b.puzzles, p.grid), append(b.counts, p.count)
	}
	return b
}

// count finds the number of solutions of the puzzles at the given indexes. A
// shuffle has as many as its source.
func (s *Set) count(ctx context.Context, indexes []int) error {
	var pending []*source
	var grids []grid.Grid
	for _, i := range indexes {
		if p := &s.puzzles[i]; p.count == unknownCount {
			pending, grids = append(pending, p), append(grids, p.grid)
		}
	}
	results, err := solve(ctx, solver.Portable, grids, 2)
	for i, r := range results {
		pending[i].count = int8(r.Count)
	}
	return err
}

func solve(ctx context.Context, engine solver.Engine, puzzles []grid.Grid, limit int) ([]solver.Result, error) {
	s, err := solver.New(engine)
	if err != nil {
		return nil, err
	}
	results := make([]solver.Result, len(puzzles))
	if err := s.Solve(ctx, puzzles, limit, results); err != nil {
		return nil, err
	}
	return results, nil
}

func (b batch) slice(from, to int) batch {
	return batch{b.puzzles[from:to], b.counts[from:to], func(i int) (*Set, *source) { return b.source(from + i) }}
}

// mix deals the puzzles of several batches into one, in a random order.
func mix(seed uint64, parts []batch) batch {
	var singles []batch
	for _, part := range parts {
		for i := range part.puzzles {
			singles = append(singles, part.slice(i, i+1))
		}
	}
	random := rand.New(rand.NewPCG(seed, controlStream))
	random.Shuffle(len(singles), func(i, j int) { singles[i], singles[j] = singles[j], singles[i] })
	b := batch{source: func(i int) (*Set, *source) { return singles[i].source(0) }}
	for _, one := range singles {
		b.puzzles, b.counts = append(b.puzzles, one.puzzles[0].Shuffled(random)), append(b.counts, one.counts[0])
	}
	return b
}

// failure describes a verdict on this batch.
func (b batch) failure(v verdict) *Failure {
	set, p := b.source(v.at)
	f := &Failure{
		Status: v.status, Reason: v.reason, Puzzle: b.puzzles[v.at].String(),
		Source: fmt.Sprint(set.origin, p.place), Original: p.grid.String(),
	}
	if v.status == Wrong && v.at < len(v.answers) && v.answers[v.at].hasGrid {
		f.Answer = v.answers[v.at].grid.String()
	}
	return f
}
