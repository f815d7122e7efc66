package hint

import (
	"context"
	"errors"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// DefaultBudget is the budget of a [Request] that does not give one.
const DefaultBudget = rating.DefaultBudget

func plan(ctx context.Context, p rating.Position, solution *grid.Grid, budget int64) ([]rating.Step, error) {
	s, err := rating.New().Next(ctx, p, rating.Options{Solution: *solution, Budget: budget})
	if errors.Is(err, context.Canceled) {
		return nil, err
	}
	if err != nil {
		return nil, nil
	}
	return []rating.Step{s}, nil
}
