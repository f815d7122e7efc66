package hint

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

//go:generate go run ./internal/stock ../../../solver/testdata/hardest.txt internal/stock/hard.txt

// stock has positions for the techniques that random puzzles seldom need. Each
// line is a technique's id, a tab, and a HoDoKu library line. The program in
// internal/stock writes it.
//
//go:embed stock.tsv
var stock string

// variants has puzzles for the techniques of further rules, one to a line.
//
//go:embed variants.txt
var variants string

// Invent makes an exercise without a corpus, on a puzzle of the technique's kind. The
// same seed gives the same one.
//
// For a common technique it makes puzzles until one needs it. For a rare one it takes a
// position from a small stock, and for a further rule a puzzle, and relabels and
// rearranges that.
func Invent(ctx context.Context, t Technique, seed uint64) (Exercise, error) {
	const mostPuzzles = 20_000
	random := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(t.String())))))
	if !t.Kind().IsClassic() {
		return inventVariant(ctx, t, random)
	}
	if positions := stocked(t); len(positions) > 0 {
		return shuffled(positions[random.IntN(len(positions))], t, random.Uint64()).exercise(ctx)
	}
	if t.LastResort() {
		return Exercise{}, fmt.Errorf("there is no position for %v in stock: %w", t, ErrNotNeeded)
	}
	engine, err := solver.New(solver.Fastest)
	for i := 0; i < mostPuzzles && err == nil; i++ {
		var clues grid.Grid
		clues, err = RandomPuzzle(ctx, engine, random)
		if err != nil {
			break
		}
		if e, err := Practice(ctx, puzzle.Of(clues), t); !errors.Is(err, ErrNotNeeded) {
			return e, err
		}
	}
	if err != nil {
		return Exercise{}, err
	}
	return Exercise{}, fmt.Errorf("no exercise on %v was found: %w", t, ErrNotNeeded)
}

func inventVariant(ctx context.Context, t Technique, random *rand.Rand) (Exercise, error) {
	texts := strings.Fields(variants)
	for _, i := range random.Perm(len(texts)) {
		z, err := puzzle.Parse(texts[i])
		if err != nil {
			return Exercise{}, err
		}
		if z.Kind() != t.Kind() {
			continue
		}
		// The path of the shuffled puzzle may take another way, so that goes first.
		turned, _ := z.Shuffled(puzzle.Grid{}, random)
		for _, z := range [...]puzzle.Puzzle{turned, z} {
			if e, err := Practice(ctx, z, t); !errors.Is(err, ErrNotNeeded) {
				return e, err
			}
		}
	}
	return Exercise{}, fmt.Errorf("there is no puzzle for %v in stock: %w", t, ErrNotNeeded)
}

// RandomPuzzle returns a minimal puzzle.
func RandomPuzzle(ctx context.Context, engine *solver.Solver, random *rand.Rand) (grid.Grid, error) {
	// The boxes on a diagonal do not see each other, and can always be completed.
	var start grid.Grid
	for _, box := range [...]grid.House{0, 4, 8} {
		for i, digit := range random.Perm(9) {
			start[box.Cells()[i]] = puzzle.Digit(digit + 1)
		}
	}
	for full, err := range engine.Solutions(ctx, start, nil) {
		if err != nil {
			return grid.Grid{}, err
		}
		clues, err := engine.Minimize(ctx, full.Shuffled(random))
		return clues.Shuffled(random), err
	}
	return grid.Grid{}, solver.ErrNoSolution
}

// stocked returns the positions that the stock has for a technique, as exercises
// that lack their task.
func stocked(t Technique) (positions []Exercise) {
	for line := range strings.Lines(stock) {
		position, ok := strings.CutPrefix(line, t.String()+"\t")
		if !ok {
			continue
		}
		r, _ := puzzlefile.Parse(position) // a test reads them all
		e := Exercise{Puzzle: r.Puzzle, Board: r.Puzzle.Givens}
		e.Candidates = catalog.Start(r.Puzzle, &e.Board).Candidates
		if r.Marks != nil {
			e.Puzzle.Givens, e.Candidates = r.Marks.Givens, r.Marks.Candidates
		}
		positions = append(positions, e)
	}
	return positions
}

// shuffled returns a random equivalent of a position, for practising a technique.
func shuffled(e Exercise, t Technique, seed uint64) *Exercise {
	shuffle := func(g puzzle.Grid) puzzle.Grid {
		return puzzle.GridOf(g.Classic().Shuffled(rand.New(rand.NewPCG(seed, 0))))
	}
	out := &Exercise{Technique: t, Puzzle: e.Puzzle, Board: shuffle(e.Board)}
	out.Puzzle.Givens = shuffle(e.Puzzle.Givens)
	for d := range grid.AllDigits.All() {
		var places puzzle.Grid
		for c, digits := range e.Candidates {
			if digits.Has(d) {
				places[c] = d
			}
		}
		for c, digit := range shuffle(places) {
			out.Candidates[c] |= digit.Set()
		}
	}
	return out
}

// exercise sets the task for a position that has a technique.
func (e *Exercise) exercise(ctx context.Context) (Exercise, error) {
	u, err := e.uses(ctx)
	if err != nil {
		return Exercise{}, err
	}
	s := u.steps[0]
	s.Technique = e.Technique // which may be only the rating's name for the step
	return newExercise(&u.Position, &s), nil
}
