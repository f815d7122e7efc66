package bench

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// A builtinSet needs no file, and is the same on every machine. A change to its
// puzzles would make every saved baseline one of other puzzles.
type builtinSet struct {
	name string
	make func(context.Context) ([]grid.Grid, error)
}

var builtinSets = []builtinSet{
	{name: "easy", make: easy.first(builtinSize)},
	{name: "minimal", make: minimal.first(builtinSize)},
	{name: "hard", make: mostGuessed},
	{name: "many-solutions", make: ambiguous.first(builtinSize)},
	{name: "no-solution", make: spoiled.first(builtinSize)},
	{name: "very-hard", make: stored("very-hard")},
	{name: "low-clue", make: stored("low-clue")},
	{name: "sparse", make: sparse.first(sparseSize)},
}

// BuiltinSets names the sets that need no file.
func BuiltinSets() (names []string) {
	for _, set := range builtinSets {
		names = append(names, set.name)
	}
	return names
}

// DefaultSets names the sets that are measured when none is chosen. Any solver
// can do them in little time.
func DefaultSets(mode Mode) []string {
	if mode == Count {
		return []string{"many-solutions", "sparse"}
	}
	return []string{"easy", "minimal", "hard", "many-solutions", "no-solution"}
}

const (
	builtinSeed = 9
	builtinSize = 500
	easyClues   = 36
	// One candidate in hardOdds is kept for the hard set.
	hardSize, hardOdds = 200, 20
	// mostSolutions keeps the many-solutions set within reach of programs that
	// count them all.
	mostSolutions = 100
	// The sparse set has so many that counting them is nearly all of the work.
	sparseSize, fewestSparse, mostSparse = 100, 1000, 20_000

	controlsOfAKind = 8
)

// BuiltinSet makes one of the [BuiltinSets].
func BuiltinSet(ctx context.Context, name string) (*Set, error) {
	i := slices.IndexFunc(builtinSets, func(set builtinSet) bool { return set.name == name })
	if i < 0 {
		return nil, fmt.Errorf("no built-in set is called %q", name)
	}
	puzzles, err := builtinSets[i].make(ctx)
	set := &Set{Name: name, origin: name + " #"}
	for i, g := range puzzles {
		set.add(g, i+1)
	}
	return set, err
}

// storedSets holds the sets that take minutes to find. The program grow makes them.
//
//go:embed sets/*.txt
var storedSets embed.FS

func stored(name string) func(context.Context) ([]grid.Grid, error) {
	return func(context.Context) ([]grid.Grid, error) {
		text, err := storedSets.ReadFile("sets/" + name + ".txt")
		if err != nil {
			return nil, err
		}
		var puzzles []grid.Grid
		for line := range strings.FieldsSeq(string(text)) {
			puzzle, err := grid.Parse(line)
			if err != nil {
				return nil, err
			}
			puzzles = append(puzzles, puzzle)
		}
		return puzzles, nil
	}
}

// controlSet makes the puzzles for probes and controls: controlsOfAKind with one
// solution, the first of them easy, and then as many with several.
func controlSet(ctx context.Context) (*Set, error) {
	set := &Set{origin: "control #"}
	var all []int
	for _, part := range []func(context.Context) ([]grid.Grid, error){
		easy.first(1), minimal.first(controlsOfAKind - 1), ambiguous.first(controlsOfAKind),
	} {
		puzzles, err := part(ctx)
		if err != nil {
			return nil, err
		}
		for _, g := range puzzles {
			all = append(all, len(all))
			set.add(g, len(all))
		}
	}
	return set, set.count(ctx, all, Count.limit())
}

func uniqueControls(controls *Set, n int) batch { return controls.inOrder().slice(0, n) }

func ambiguousControls(controls *Set, n int) batch {
	return controls.inOrder().slice(controlsOfAKind, controlsOfAKind+n)
}

// A recipe changes a minimal puzzle at random, and keeps the change if its judge,
// counting up to limit, gives a result that it wants.
type recipe struct {
	change func(puzzle *grid.Grid, solution grid.Grid, random *rand.Rand)
	judge  solver.Engine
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
		judge: solver.DancingLinks,
		limit: 2,
		wants: func(r solver.Result) bool { return r.Guesses == 0 },
	}
	ambiguous = recipe{
		change: removeClues(1),
		limit:  mostSolutions + 1,
		wants:  func(r solver.Result) bool { return 1 < r.Count && r.Count <= mostSolutions },
	}
	sparse = recipe{
		change: removeClues(3),
		limit:  mostSparse + 1,
		wants:  func(r solver.Result) bool { return fewestSparse <= r.Count && r.Count <= mostSparse },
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
		judge: solver.DancingLinks,
		limit: 1,
		wants: func(r solver.Result) bool { return r.Count == 0 && r.Guesses > 0 },
	}
)

func removeClues(n int) func(*grid.Grid, grid.Grid, *rand.Rand) {
	return func(puzzle *grid.Grid, _ grid.Grid, random *rand.Rand) {
		for left := puzzle.Clues() - n; puzzle.Clues() > left; {
			puzzle[random.IntN(grid.Cells)] = 0
		}
	}
}

func (r recipe) first(n int) func(context.Context) ([]grid.Grid, error) {
	return func(ctx context.Context) ([]grid.Grid, error) { return derive(ctx, n, r) }
}

// derive returns the first n puzzles that a recipe makes.
func derive(ctx context.Context, n int, r recipe) ([]grid.Grid, error) {
	var puzzles []grid.Grid
	generator, random := dig.New(), rand.New(rand.NewPCG(builtinSeed, 0))
	spec := dig.Spec{Symmetry: grid.NoSymmetry, Minimal: true}
	candidates := make([]dig.Candidate, n)
	for first := uint64(0); len(puzzles) < n; first += uint64(n) {
		if first > 1000*uint64(n) {
			return nil, fmt.Errorf("only %d of %d built-in puzzles could be made", len(puzzles), n)
		}
		if err := generator.Make(ctx, spec, builtinSeed, first, candidates); err != nil {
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
		made[i] = c.Puzzle
		if r.change != nil {
			r.change(&made[i], c.Solution, random)
		}
	}
	if r.change == nil {
		return made, nil
	}
	results, err := solve(ctx, r.judge, made, r.limit)
	var kept []grid.Grid
	for i, result := range results {
		if r.wants(result) {
			kept = append(kept, made[i])
		}
	}
	return kept, err
}

// mostGuessed keeps the minimal puzzles that take the most guesses. The judge is
// dancing links, whose guesses no tuning of the fast engines can change.
func mostGuessed(ctx context.Context) ([]grid.Grid, error) {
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
