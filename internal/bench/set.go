package bench

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// samplingSeed draws the puzzles that stand for a large file or band.
const samplingSeed = 9

// A Set is the puzzles of a contest, before shuffling.
type Set struct {
	Name    string
	puzzles []source
	origin  string // what a source's place is written after: "file.txt:"
	fresh   *Set   // the one that this stands for, if a baseline has fixed its puzzles
}

// A source is one puzzle of a set.
type source struct {
	puzzle puzzle.Puzzle
	place  int32 // a line, or a number from 1
	// count is the number of solutions, up to limit. Both are 0 until a batch needs them.
	count, limit int32
}

func (s *Set) add(p puzzle.Puzzle, place int) {
	s.puzzles = append(s.puzzles, source{puzzle: p, place: int32(place)})
}

func (s *Set) placeOf(p *source) string { return fmt.Sprint(s.origin, p.place) }

// parseSet makes a set of lines in the one text form.
func parseSet(name, origin string, lines []string) (*Set, error) {
	set := &Set{Name: name, origin: origin}
	for i, line := range lines {
		p, err := puzzle.Parse(line)
		if err != nil {
			return nil, fmt.Errorf("%s%d: %w", origin, i+1, err)
		}
		set.add(p, i+1)
	}
	return set, nil
}

func (s *Set) lines() (lines []string) {
	for i := range s.puzzles {
		lines = append(lines, s.puzzles[i].puzzle.String())
	}
	return lines
}

func (s *Set) hasVariants() bool {
	return slices.ContainsFunc(s.puzzles, func(p source) bool { return !p.puzzle.IsClassic() })
}

// appendText is [puzzle.Puzzle.String] without the garbage.
func appendText(text []byte, p *puzzle.Puzzle) []byte {
	if p.IsClassic() {
		return gridtext.Append(text, p.Givens.Classic())
	}
	return append(text, p.String()...)
}

// shuffled returns an equivalent puzzle, by the changes that its rules allow.
func shuffled(p *puzzle.Puzzle, random *rand.Rand) puzzle.Puzzle {
	if p.IsClassic() {
		return puzzle.Of(p.Givens.Classic().Shuffled(random))
	}
	equivalent, _ := p.Shuffled(puzzle.Grid{}, random)
	return equivalent
}

// digest tells two sets of one name apart.
func (s *Set) digest() string {
	hash := sha256.New()
	var line []byte
	for i := range s.puzzles {
		line = appendText(line[:0], &s.puzzles[i].puzzle)
		hash.Write(line)
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

// A batch is puzzles as a solver gets them, with what is known of each.
type batch struct {
	puzzles   []puzzle.Puzzle
	counts    []int         // of solutions; exact in mode Count, and else at least up to 2
	shuffling time.Duration // what it took to draw them
	// source returns the set and the puzzle that puzzles[i] was made from.
	source func(i int) (*Set, *source)
}

// batch returns n equivalent shuffles. It goes through the set in a random
// order, as often as it takes, so that any first part is a fair sample. A
// smaller n gives the first part of the same batch.
func (s *Set) batch(ctx context.Context, random *rand.Rand, n int, mode Mode) (batch, error) {
	order := random.Perm(len(s.puzzles))
	if err := s.count(ctx, order[:min(n, len(order))], max(mode.limit(), 2)); err != nil {
		return batch{}, err
	}
	start := threadTime()
	b := batch{puzzles: make([]puzzle.Puzzle, n), counts: make([]int, n)}
	b.source = func(i int) (*Set, *source) { return s, &s.puzzles[order[i%len(order)]] }
	for i := range n {
		_, p := b.source(i)
		b.puzzles[i], b.counts[i] = shuffled(&p.puzzle, random), int(p.count)
	}
	b.shuffling = threadTime() - start
	return b, nil
}

// inOrder returns the puzzles as they are. Their counts must be known.
func (s *Set) inOrder() batch {
	b := batch{source: func(i int) (*Set, *source) { return s, &s.puzzles[i] }}
	for _, p := range s.puzzles {
		b.puzzles, b.counts = append(b.puzzles, p.puzzle), append(b.counts, int(p.count))
	}
	return b
}

// count finds the number of solutions of the puzzles at the given indexes. A
// shuffle has as many as its source.
func (s *Set) count(ctx context.Context, indexes []int, limit int) error {
	var pending []*source
	for _, i := range indexes {
		if p := &s.puzzles[i]; int(p.limit) < limit {
			pending = append(pending, p)
		}
	}
	// The first puzzle with too many solutions should end the work.
	atOnce := max(1, min(maxCount/limit, len(pending), 4096))
	puzzles, results := make([]puzzle.Puzzle, atOnce), make([]solver.Outcome, atOnce)
	judge, err := solver.New(solver.Portable)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(pending, atOnce) {
		for i, p := range some {
			puzzles[i] = p.puzzle
		}
		if err := judge.SolvePuzzles(ctx, puzzles[:len(some)], limit, results); err != nil {
			return err
		}
		for i, p := range some {
			if results[i].GaveUp {
				return fmt.Errorf("%s: answers cannot be checked, since %w", s.placeOf(p), solver.ErrBudget)
			}
			if results[i].Count > maxCount {
				return fmt.Errorf("%s: the puzzle has over %s solutions, too many to count in each round",
					s.placeOf(p), humanize.Count(maxCount))
			}
			p.count, p.limit = int32(results[i].Count), int32(limit)
		}
	}
	return nil
}

func (b batch) slice(from, to int) batch {
	return batch{
		puzzles: b.puzzles[from:to],
		counts:  b.counts[from:to],
		source:  func(i int) (*Set, *source) { return b.source(from + i) },
	}
}

// first returns up to n puzzles.
func (b batch) first(n int) batch { return b.slice(0, min(n, len(b.puzzles))) }

// join puts short batches end to end.
func join(parts ...batch) batch {
	var joined batch
	for _, part := range parts {
		joined.puzzles = append(joined.puzzles, part.puzzles...)
		joined.counts = append(joined.counts, part.counts...)
	}
	joined.source = func(i int) (*Set, *source) {
		part := 0
		for ; i >= len(parts[part].puzzles); part++ {
			i -= len(parts[part].puzzles)
		}
		return parts[part].source(i)
	}
	return joined
}

// mix returns shuffles of the puzzles of short batches, in a random order.
func mix(seed uint64, parts ...batch) batch {
	all, random := join(parts...), rand.New(rand.NewPCG(seed, controlStream))
	order := random.Perm(len(all.puzzles))
	mixed := batch{source: func(i int) (*Set, *source) { return all.source(order[i]) }}
	for _, i := range order {
		mixed.puzzles = append(mixed.puzzles, shuffled(&all.puzzles[i], random))
		mixed.counts = append(mixed.counts, all.counts[i])
	}
	return mixed
}
