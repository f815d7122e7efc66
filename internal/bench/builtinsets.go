package bench

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// BuiltinSets names the sets that need no file.
//
// They are the same on every machine. Where one is chosen by effort, the judge
// is dancing links, whose guesses no tuning of the fast engines can change.
var BuiltinSets = []string{"easy", "minimal", "hard", "many-solutions", "no-solution"}

const (
	builtinSeed = 9
	builtinSize = 500
	easyClues   = 36
	// One candidate in hardOdds is kept for the hard set.
	hardSize, hardOdds = 200, 20
	// mostSolutions keeps the many-solutions set within reach of programs that
	// count them all.
	mostSolutions = 100

	controlsOfAKind = 8
)

// BuiltinSet makes one of the [BuiltinSets].
func BuiltinSet(ctx context.Context, name string) (*Set, error) {
	var (
		puzzles []grid.Grid
		err     error
	)
	switch name {
	case "easy":
		puzzles, err = derive(ctx, builtinSize, easy)
	case "minimal":
		puzzles, err = derive(ctx, builtinSize, minimal)
	case "hard":
		puzzles, err = hardest(ctx)
	case "many-solutions":
		puzzles, err = derive(ctx, builtinSize, ambiguous)
	case "no-solution":
		puzzles, err = derive(ctx, builtinSize, spoiled)
	default:
		err = fmt.Errorf("no built-in set is called %q", name)
	}
	set := &Set{Name: name, origin: name + " #"}
	for i, g := range puzzles {
		set.add(g, i+1)
	}
	return set, err
}

// controlSet makes the puzzles for probes and controls: some with one solution,
// the first of them easy, and some with many.
func controlSet(ctx context.Context) (*Set, error) {
	set := &Set{origin: "control #"}
	var all []int
	for _, part := range []struct {
		n      int
		recipe recipe
	}{{1, easy}, {controlsOfAKind - 1, minimal}, {controlsOfAKind, ambiguous}} {
		puzzles, err := derive(ctx, part.n, part.recipe)
		if err != nil {
			return nil, err
		}
		for _, g := range puzzles {
			all = append(all, len(all))
			set.add(g, len(all))
		}
	}
	return set, set.count(ctx, all)
}

// A recipe changes a minimal puzzle at random, and keeps the change if dancing
// links, counting up to limit, gives a result that it wants.
type recipe struct {
	change func(puzzle *grid.Grid, solution grid.Grid, random *rand.Rand)
	limit  int
	wants  func(solver.Result) bool
}

var (
	minimal = recipe{}
	easy    = recipe{
		change: func(puzzle *grid.Grid, solution grid.Grid, random *rand.Rand) {
			for puzzle.Clues() < easyClues {
				c := random.IntN(grid.Cells)
				puzzle[c] = solution[c]
			}
		},
		limit: 2, wants: func(r solver.Result) bool { return r.Guesses == 0 },
	}
	ambiguous = recipe{
		change: func(puzzle *grid.Grid, _ grid.Grid, random *rand.Rand) {
			for clues := puzzle.Clues(); puzzle.Clues() == clues; {
				puzzle[random.IntN(grid.Cells)] = 0
			}
		},
		limit: mostSolutions + 1, wants: func(r solver.Result) bool { return 1 < r.Count && r.Count <= mostSolutions },
	}
	// spoiled adds a wrong clue that clashes with nothing, and that singles alone
	// do not refute.
	spoiled = recipe{
		change: func(puzzle *grid.Grid, solution grid.Grid, random *rand.Rand) {
			c, d := grid.Cell(random.IntN(grid.Cells)), grid.Digit(1+random.IntN(9))
			for d == solution[c] || !puzzle.Candidates(c).Has(d) {
				c, d = grid.Cell(random.IntN(grid.Cells)), grid.Digit(1+random.IntN(9))
			}
			puzzle[c] = d
		},
		limit: 1, wants: func(r solver.Result) bool { return r.Count == 0 && r.Guesses > 0 },
	}
)

// derive returns the first n puzzles that a recipe makes.
func derive(ctx context.Context, n int, r recipe) ([]grid.Grid, error) {
	var puzzles []grid.Grid
	generator, random := dig.New(), rand.New(rand.NewPCG(builtinSeed, 0))
	candidates := make([]dig.Candidate, n)
	for first := uint64(0); len(puzzles) < n; first += uint64(n) {
		if first > 1000*uint64(n) {
			return nil, fmt.Errorf("only %d of %d built-in puzzles could be made", len(puzzles), n)
		}
		if err := generator.Make(ctx, dig.Spec{Symmetry: grid.NoSymmetry, Minimal: true}, builtinSeed, first, candidates); err != nil {
			return nil, err
		}
		made, err := r.apply(ctx, candidates, random)
		if err != nil {
			return nil, err
		}
		puzzles = append(puzzles, made...)
	}
	return puzzles[:n], nil
}

func (r recipe) apply(ctx context.Context, candidates []dig.Candidate, random *rand.Rand) ([]grid.Grid, error) {
	made := make([]grid.Grid, len(candidates))
	for i, c := range candidates {
		if made[i] = c.Puzzle; r.change != nil {
			r.change(&made[i], c.Solution, random)
		}
	}
	if r.change == nil {
		return made, nil
	}
	results, err := solve(ctx, solver.DancingLinks, made, r.limit)
	var kept []grid.Grid
	for i, result := range results {
		if r.wants(result) {
			kept = append(kept, made[i])
		}
	}
	return kept, err
}

// hardest keeps the minimal puzzles that take the most guesses.
func hardest(ctx context.Context) ([]grid.Grid, error) {
	pool, err := derive(ctx, hardSize*hardOdds, minimal)
	if err != nil {
		return nil, err
	}
	results, err := solve(ctx, solver.DancingLinks, pool, 2)
	if err != nil {
		return nil, err
	}
	guesses := make(map[grid.Grid]int, len(pool))
	for i, r := range results {
		guesses[pool[i]] = r.Guesses
	}
	slices.SortStableFunc(pool, func(a, b grid.Grid) int { return cmp.Compare(guesses[b], guesses[a]) })
	return pool[:hardSize], nil
}
