package hint

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

//go:generate go run ./internal/stock ../../../solver/testdata/hardest.txt internal/stock/hard.txt

// stock has positions for the techniques that random puzzles seldom need. Each
// line is a technique's id, a tab, and a HoDoKu library line. The program in
// internal/stock writes it.
//
//go:embed stock.tsv
var stock string

// Invent makes an exercise without a corpus. The same seed gives the same one.
//
// For a common technique it makes puzzles until one needs it. For a rare one it
// takes a position from a small stock, and relabels and rearranges it.
func Invent(ctx context.Context, t Technique, seed uint64) (Exercise, error) {
	const mostPuzzles = 20_000
	random := rand.New(rand.NewPCG(seed, uint64(t)))
	if positions := stocked(t); len(positions) > 0 {
		return shuffled(positions[random.IntN(len(positions))], t, random.Uint64()).exercise(ctx)
	}
	if t.LastResort() {
		return Exercise{}, fmt.Errorf("there is no position for %v in stock: %w", t, ErrNotNeeded)
	}
	engine, err := solver.New(solver.Fastest)
	for i := 0; i < mostPuzzles && err == nil; i++ {
		var puzzle grid.Grid
		puzzle, err = RandomPuzzle(ctx, engine, random)
		if err != nil {
			break
		}
		if e, err := Practice(ctx, puzzle, t); !errors.Is(err, ErrNotNeeded) {
			return e, err
		}
	}
	if err != nil {
		return Exercise{}, err
	}
	return Exercise{}, fmt.Errorf("no exercise on %v was found: %w", t, ErrNotNeeded)
}

// RandomPuzzle returns a minimal puzzle.
func RandomPuzzle(ctx context.Context, engine *solver.Solver, random *rand.Rand) (grid.Grid, error) {
	// The boxes on a diagonal do not see each other, and can always be completed.
	var start grid.Grid
	for _, box := range [...]grid.House{0, 4, 8} {
		for i, digit := range random.Perm(9) {
			start[box.Cells()[i]] = grid.Digit(digit + 1)
		}
	}
	for full, err := range engine.Solutions(ctx, start, nil) {
		if err != nil {
			return grid.Grid{}, err
		}
		puzzle, err := engine.Minimize(ctx, full.Shuffled(random))
		return puzzle.Shuffled(random), err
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
		f, _ := notation.FindHoDoKu(position)
		e := Exercise{Puzzle: f.Grid, Board: f.Grid, Candidates: rating.NewPosition(f.Grid).Candidates}
		if f.Marks != nil {
			e.Puzzle, e.Candidates = *f.Marks.Givens.Classic(), *f.Marks.CandidatesOrNil()
		}
		positions = append(positions, e)
	}
	return positions
}

// shuffled returns a random equivalent of a position, for practising a technique.
func shuffled(e Exercise, t Technique, seed uint64) *Exercise {
	shuffle := func(g grid.Grid) grid.Grid { return g.Shuffled(rand.New(rand.NewPCG(seed, 0))) }
	out := &Exercise{Technique: t, Puzzle: shuffle(e.Puzzle), Board: shuffle(e.Board)}
	for d := range grid.AllDigits.All() {
		var places grid.Grid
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
