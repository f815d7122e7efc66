package deck

import (
	"context"
	"errors"
	"strings"

	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// ratingBudget bounds the search for chains in a player's own puzzle, to under
// a second of CPU. One that needs more is still played, with the rating so far
// as a lower bound.
const ratingBudget = 5_000_000

// Read takes one puzzle in any text form that the commands read, proves that it
// has one solution, and rates it.
func (d *Deck) Read(ctx context.Context, text string) (p Puzzle, err error) {
	givens, err := parse(ctx, text)
	if err != nil {
		return p, err
	}
	err = d.rating.Do(ctx, func() error {
		solution, err := solver.Unique(givens)
		switch {
		case errors.Is(err, solver.ErrManySolutions):
			return refusal.Invalid("this puzzle has more than one solution: a given may be missing")
		case err != nil:
			return refusal.Invalid("this puzzle has no solution: a given may be wrong")
		case solution == givens:
			return refusal.Invalid("this grid is already full")
		}
		r, err := rating.New().Rate(ctx, givens, rating.Options{Budget: ratingBudget, Solution: solution})
		p = newPuzzle(givens.ID(), givens, solution, r)
		return err
	})
	return p, err
}

func parse(ctx context.Context, text string) (grid.Grid, error) {
	records, err := puzzlefile.ReadText(ctx, strings.NewReader(text), 2)
	if err != nil {
		return grid.Grid{}, err
	}
	for _, record := range records {
		switch {
		case record.Fault == nil:
		case record.Line > 0 && !record.HasGrid && strings.Contains(strings.TrimSpace(text), "\n"):
			return grid.Grid{}, refusal.Invalid("line %d: %v", record.Line, record.Fault)
		default:
			return grid.Grid{}, refusal.Invalid("%v", record.Fault)
		}
	}
	if len(records) > 1 {
		return grid.Grid{}, refusal.Invalid("this is more than one puzzle: enter one at a time")
	}
	return records[0].Grid, nil
}
