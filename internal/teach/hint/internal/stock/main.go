// Stock writes stock.tsv, the positions from which rare techniques are practised.
// "go generate ./internal/teach/hint" runs it.
//
// It searches seeded random puzzles, and then those of the files that it is given,
// which are this project's own and hard enough to need the forcing chains.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

const (
	// each is the number of positions that are kept for a technique.
	each = 6
	// A technique that one random puzzle in commonOdds uses needs no stock.
	commonOdds = 25
	// mostSearched bounds the positions in which all steps of a technique are listed.
	mostSearched = 4000
)

func main() {
	count := flag.Int("random", 15_000, "search `N` random puzzles")
	out := flag.String("out", "stock.tsv", "write the positions to `FILE`")
	flag.Parse()
	var stock bytes.Buffer
	if err := run(context.Background(), &stock, *count, flag.Args()); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*out, stock.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}

// A search gathers positions by technique.
type search struct {
	solver paths.Solver
	users  [catalog.Count]int // the puzzles whose path has each technique
	found  [catalog.Count][]catalog.Position
	// stuck has a position of each puzzle where a hard technique is the next step.
	stuck []catalog.Position
}

func run(ctx context.Context, out *bytes.Buffer, count int, files []string) error {
	given, err := puzzlefile.ReadPuzzles(ctx, nil, files...)
	if err != nil {
		return err
	}
	engine, err := solver.New(solver.Fastest)
	if err != nil {
		return err
	}
	var s search
	random := rand.New(rand.NewPCG(1, 1))
	for range count {
		clues, err := hint.RandomPuzzle(ctx, engine, random)
		if err == nil {
			err = s.follow(ctx, clues)
		}
		if err != nil {
			return err
		}
	}
	users := s.users
	for _, clues := range given {
		if err := s.follow(ctx, clues); err != nil {
			return err
		}
	}
	if err := s.followRated(ctx); err != nil {
		return err
	}
	for t := catalog.HiddenSingle; t < catalog.Count; t++ {
		if users[t]*commonOdds >= count || !t.Kind().IsClassic() {
			continue
		}
		onPaths := len(s.found[t])
		if err := s.fillUp(ctx, t); err != nil {
			return err
		}
		log.Printf("%v: used by %d, %d on paths, %d in all", t, users[t], onPaths, len(s.found[t]))
		for i := range s.found[t] {
			fmt.Fprintf(out, "%v\t%s\n", t, teachtest.Line(&s.found[t][i]))
		}
	}
	return nil
}

// follow keeps the position of the first step of each technique on a puzzle's
// simple path.
func (s *search) follow(ctx context.Context, clues grid.Grid) error {
	solution, err := solver.Unique(clues)
	if err != nil {
		return err
	}
	p := catalog.Start(puzzle.Of(clues), new(puzzle.GridOf(solution)))
	steps, err := s.solver.Simple(ctx, p, hint.DefaultBudget)
	if err != nil && !errors.Is(err, rating.ErrBudget) {
		return err
	}
	var seen [catalog.Count]bool
	wasStuck := false
	for p, step := range teachtest.Along(p, steps) {
		t := step.Technique
		if !seen[t] {
			seen[t] = true
			s.users[t]++
			if err := s.keep(ctx, p, t); err != nil {
				return err
			}
		}
		if !wasStuck && t >= catalog.XYChain {
			wasStuck, s.stuck = true, append(s.stuck, *p)
		}
	}
	return nil
}

// followRated finds the techniques that only the rated path takes.
func (s *search) followRated(ctx context.Context) error {
	for i := range min(len(s.stuck), mostSearched/4) {
		p := catalog.Start(puzzle.Puzzle{Rules: puzzle.Classic, Givens: s.stuck[i].Givens}, &s.stuck[i].Solution)
		steps, _, err := s.solver.Rated(ctx, p, hint.DefaultBudget)
		if err != nil {
			return err
		}
		var seen [catalog.Count]bool
		for p, step := range teachtest.Along(p, steps) {
			if t := step.Technique; t.RatingOnly() && !seen[t] && len(s.found[t]) < each {
				seen[t], s.found[t] = true, append(s.found[t], *p)
			}
		}
	}
	return nil
}

// fillUp adds positions in which a technique is there, though it is not the
// easiest. Some techniques are almost never that.
func (s *search) fillUp(ctx context.Context, t catalog.Technique) error {
	if t >= catalog.DynamicForcingChainsPlus { // these are found only where nothing easier is
		return nil
	}
	for i := 0; i < min(len(s.stuck), mostSearched) && len(s.found[t]) < each; i++ {
		if err := s.keep(ctx, &s.stuck[len(s.stuck)-1-i], t); err != nil {
			return err
		}
	}
	return nil
}

// keep adds a position if there is room for it, and if the steps that an exercise
// would list in it have one under the technique's own name.
func (s *search) keep(ctx context.Context, p *catalog.Position, t catalog.Technique) error {
	if len(s.found[t]) == each || slices.Contains(s.found[t], *p) {
		return nil
	}
	steps, err := catalog.Steps(ctx, p, t)
	if slices.ContainsFunc(steps, func(s catalog.Step) bool { return s.Technique == t }) {
		s.found[t] = append(s.found[t], *p)
	}
	return err
}
