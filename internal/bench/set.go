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
	puzzles []*source
	fresh   *Set // the one that this stands for, if a baseline has fixed its puzzles
}

// A source is one puzzle of a set.
type source struct {
	puzzle puzzle.Puzzle
	origin string // what its line is written after: "file.txt:"
	line   int    // or its number from 1
	// count is the number of solutions, up to limit. Both are 0 until a batch needs them.
	count, limit int
}

func (s *source) place() string { return fmt.Sprint(s.origin, s.line) }

// parseSet makes a set of lines in the one text form.
func parseSet(name, origin string, lines []string) (*Set, error) {
	set := &Set{Name: name}
	for i, line := range lines {
		p, err := puzzle.Parse(line)
		if err != nil {
			return nil, fmt.Errorf("%s%d: %w", origin, i+1, err)
		}
		set.puzzles = append(set.puzzles, &source{puzzle: p, origin: origin, line: i + 1})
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
	return slices.ContainsFunc(s.puzzles, func(p *source) bool { return !p.puzzle.IsClassic() })
}

// appendText is [puzzle.Puzzle.String] without the garbage.
func appendText(text []byte, p *puzzle.Puzzle) []byte {
	if p.IsClassic() {
		return gridtext.Append(text, p.Givens.Classic())
	}
	return append(text, p.String()...)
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
	sources   []*source     // that each was made from, whose count is exact in mode Count, and else up to 2
	shuffling time.Duration // what it took to draw them
}

// shuffles returns an equivalent of each of some sources.
func shuffles(sources []*source, random *rand.Rand) batch {
	start := threadTime()
	b := batch{puzzles: make([]puzzle.Puzzle, len(sources)), sources: sources}
	for i, s := range sources {
		if s.puzzle.IsClassic() {
			b.puzzles[i] = puzzle.Of(s.puzzle.Givens.Classic().Shuffled(random))
		} else {
			b.puzzles[i], _ = s.puzzle.Shuffled(puzzle.Grid{}, random)
		}
	}
	b.shuffling = threadTime() - start
	return b
}

// batch returns n equivalent shuffles. It goes through the set in a random
// order, as often as it takes, so that any first part is a fair sample. A
// smaller n gives the first part of the same batch.
func (s *Set) batch(ctx context.Context, random *rand.Rand, n int, mode Mode) (batch, error) {
	order, sources := random.Perm(len(s.puzzles)), make([]*source, n)
	for i := range sources {
		sources[i] = s.puzzles[order[i%len(order)]]
	}
	if err := count(ctx, sources[:min(n, len(order))], max(mode.limit(), 2)); err != nil {
		return batch{}, err
	}
	return shuffles(sources, random), nil
}

// count finds the number of solutions of some sources. A shuffle has as many.
func count(ctx context.Context, sources []*source, limit int) error {
	pending := slices.DeleteFunc(slices.Clone(sources), func(p *source) bool { return p.limit >= limit })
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
				return fmt.Errorf("%s: answers cannot be checked, since %w", p.place(), solver.ErrBudget)
			}
			if results[i].Count > maxCount {
				return fmt.Errorf("%s: the puzzle has over %s solutions, too many to count in each round",
					p.place(), humanize.Count(maxCount))
			}
			p.count, p.limit = results[i].Count, limit
		}
	}
	return nil
}

func (b batch) slice(from, to int) batch {
	return batch{puzzles: b.puzzles[from:to], sources: b.sources[from:to]}
}
