// Grow searches for puzzles like those of the published hardest lists. It made
// the built-in set very-hard, as docs/bench.md tells.
//
// It reads proper puzzles from stdin, one a line, and prints the best that it
// finds near them. Going by a solver's guesses alone would drift to puzzles that
// only that solver finds hard, so a puzzle must also resist trial and error.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"example.com/ninefold/internal/search/screen"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

func main() {
	steps := flag.Int("steps", 1000, "look at the neighbours of `N` puzzles")
	count := flag.Int("count", 300, "print `N` puzzles")
	seed := flag.Uint64("seed", 1, "draw changes with the seed `N`")
	flag.Parse()
	if err := run(context.Background(), *steps, *count, *seed); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, steps, count int, seed uint64) error {
	engine, err := solver.New(solver.Fastest)
	if err != nil {
		return err
	}
	s := &search{solver: engine, random: rand.New(rand.NewPCG(seed, 0)), seen: map[grid.ID]bool{}}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		puzzle, err := grid.Parse(lines.Text())
		if err == nil {
			err = s.offer(ctx, puzzle, 0)
		}
		if err != nil {
			return err
		}
	}
	if len(s.pool) == 0 {
		return errors.New("stdin holds no hard puzzle to start from")
	}
	for range steps {
		if err := s.step(ctx); err != nil {
			return err
		}
	}
	slices.SortStableFunc(s.pool, func(a, b *entry) int { return cmp.Compare(b.score(), a.score()) })
	for _, e := range s.pool[:min(count, len(s.pool))] {
		fmt.Println(e.puzzle)
	}
	return nil
}

// An entry is a minimal puzzle, with how hard it is.
type entry struct {
	puzzle    grid.Grid
	guesses   float64
	survivors screen.Survivors
	visits    int
}

// score is highest for a puzzle on which trial and error refutes no candidate.
// Guesses count up to about what the published lists take.
func (e *entry) score() float64 {
	const enoughGuesses = 160
	surviving := float64(e.survivors.First) / float64(e.survivors.Tried)
	return float64(e.survivors.First) * math.Pow(surviving, 4) * min(e.guesses, enoughGuesses)
}

// promise falls with each visit, so that the search moves on.
func (e *entry) promise() float64 { return e.score() / (1 + float64(e.visits)/5) }

type search struct {
	solver *solver.Solver
	random *rand.Rand
	seen   map[grid.ID]bool
	pool   []*entry
}

// step adds some neighbours of the most promising puzzle to the pool.
func (s *search) step(ctx context.Context) error {
	parent := slices.MaxFunc(s.pool, func(a, b *entry) int { return cmp.Compare(a.promise(), b.promise()) })
	parent.visits++
	neighbours, err := s.complete(ctx, s.loosen(parent))
	if err != nil {
		return err
	}
	// Guesses are far quicker to count than survivors, so they sift first.
	guesses, err := s.meanGuesses(ctx, neighbours, 2)
	if err != nil {
		return err
	}
	for i, puzzle := range neighbours {
		if guesses[i] < min(parent.guesses, 150)*0.45 {
			continue
		}
		if err := s.offer(ctx, puzzle, parent.survivors.First*85/100); err != nil {
			return err
		}
	}
	return nil
}

// loosen returns grids that lack a clue of the puzzle. Most also have another
// one changed or moved.
func (s *search) loosen(parent *entry) (grids []grid.Grid) {
	const changes = 60
	var clues []grid.Cell
	for cell := range grid.Cell(grid.Cells) {
		if parent.puzzle[cell] != 0 {
			clues = append(clues, cell)
		}
	}
	if parent.visits == 1 {
		for _, cell := range clues {
			g := parent.puzzle
			g[cell] = 0
			grids = append(grids, g)
		}
	}
	for range changes {
		g, order := parent.puzzle, s.random.Perm(len(clues))
		g[clues[order[0]]], g[clues[order[1]]] = 0, 0
		cell, digit := clues[order[1]], grid.Digit(1+s.random.IntN(9))
		for digit == parent.puzzle[cell] || g[cell] != 0 || !g.Candidates(cell).Has(digit) {
			cell, digit = grid.Cell(s.random.IntN(grid.Cells)), grid.Digit(1+s.random.IntN(9))
		}
		g[cell] = digit
		grids = append(grids, g)
	}
	return grids
}

// complete returns the proper puzzles that one more clue makes of the grids: a
// digit that stands in a cell in just one solution is such a clue.
func (s *search) complete(ctx context.Context, grids []grid.Grid) (proper []grid.Grid, err error) {
	const tooMany = 600
	results := make([]solver.Result, len(grids))
	if err := s.solver.Solve(ctx, grids, tooMany, results); err != nil {
		return nil, err
	}
	for i, g := range grids {
		if results[i].Count == 1 {
			proper = append(proper, g)
		}
		if results[i].Count <= 1 || results[i].Count == tooMany {
			continue
		}
		var tally [grid.Cells][10]int
		for solution, err := range s.solver.Solutions(ctx, g, nil) {
			if err != nil {
				return nil, err
			}
			for cell, digit := range solution {
				tally[cell][digit]++
			}
		}
		for cell := range tally {
			for digit, solutions := range tally[cell] {
				if solutions == 1 {
					proper = append(proper, g)
					proper[len(proper)-1][cell] = grid.Digit(digit)
				}
			}
		}
	}
	return proper, nil
}

// offer minimises a puzzle, and adds it to the pool if it is new and enough
// candidates survive.
func (s *search) offer(ctx context.Context, puzzle grid.Grid, leastSurvivors int) error {
	puzzle, err := s.solver.Minimize(ctx, puzzle)
	if err != nil {
		return err
	}
	id := puzzle.ID()
	if s.seen[id] {
		return nil
	}
	s.seen[id] = true
	solution, err := solver.Unique(puzzle)
	if err != nil {
		return err
	}
	survivors := screen.Trial(&puzzle, &solution, leastSurvivors)
	if survivors.First == 0 {
		return nil
	}
	guesses, err := s.meanGuesses(ctx, []grid.Grid{puzzle}, 24)
	if err == nil {
		s.pool = append(s.pool, &entry{puzzle: puzzle, guesses: guesses[0], survivors: survivors})
	}
	return err
}

// meanGuesses returns each puzzle's guesses, over some shuffles of it.
func (s *search) meanGuesses(ctx context.Context, puzzles []grid.Grid, shuffles int) ([]float64, error) {
	var all []grid.Grid
	for _, puzzle := range puzzles {
		for range shuffles {
			all = append(all, puzzle.Shuffled(s.random))
		}
	}
	results, means := make([]solver.Result, len(all)), make([]float64, len(puzzles))
	err := s.solver.Solve(ctx, all, 2, results)
	for i := range results {
		means[i/shuffles] += float64(results[i].Guesses) / float64(shuffles)
	}
	return means, err
}
