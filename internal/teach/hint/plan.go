package hint

import (
	"context"
	"errors"
	"slices"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// DefaultBudget is the budget of a [Request] that does not give one. It pays
// for every level of the ladder but the last, which nests chains twice.
const DefaultBudget = 20_000_000

// The budget pays for the first step. Looking further ahead only serves to
// choose among steps, so each later one gets a share of it, and they are few.
const (
	lookaheadShare = 100
	lookaheadSteps = 200
)

// plan returns the steps that lead from a position to its next digit: those
// that the ladder takes, without the ones that the digit does not need. If a
// limit is met before a digit is in sight, it returns the ladder's first step
// alone, or none.
func plan(ctx context.Context, start *rating.Position, solution *grid.Grid, budget int64) ([]rating.Step, error) {
	options := rating.Options{Solution: *solution, Budget: budget}
	rater, p := rating.New(), *start
	var path []stage
	for len(path) < lookaheadSteps {
		s, err := rater.Next(ctx, p, options)
		if errors.Is(err, context.DeadlineExceeded) {
			// The levels below the chains take no budget, and next to no time.
			s, err = rater.Next(context.WithoutCancel(ctx), p, rating.Options{Solution: *solution, Budget: 1})
		}
		if errors.Is(err, rating.ErrBudget) || errors.Is(err, rating.ErrNoStep) {
			break
		}
		if err != nil {
			return nil, err
		}
		if s = logic.Refit(&p, s); s.Places() {
			return shortest(start, path, &p, s), nil
		}
		path = append(path, stageOf(&p, s))
		p.Apply(s)
		options.Budget = max(1, budget/lookaheadShare)
	}
	steps, _ := replay(*start, path[:min(1, len(path))])
	return steps, nil
}

// A stage is a step, with the candidates that it needs to be gone.
type stage struct {
	step    rating.Step
	grounds logic.Marks
}

func stageOf(p *rating.Position, s rating.Step) stage { return stage{s, logic.Grounds(p, &s)} }

// shortest prunes a path that ends in a position with a placement. The last
// elimination may have opened several singles: the one that needs least wins.
func shortest(start *rating.Position, path []stage, end *rating.Position, placement rating.Step) []rating.Step {
	endings := []rating.Step{placement}
	if len(path) > 1 {
		endings = append(endings, logic.Singles(end)...)
	}
	var best []rating.Step
	for _, s := range endings {
		if steps := prune(start, append(slices.Clip(path), stageOf(end, s))); best == nil || len(steps) < len(best) {
			best = steps
		}
	}
	return best
}

// prune drops, from the last to the first, each step without which all the
// others are still valid in their turn.
func prune(start *rating.Position, path []stage) []rating.Step {
	before := make([]rating.Position, len(path))
	before[0] = *start
	for i := range len(path) - 1 {
		before[i+1] = before[i]
		before[i+1].Apply(path[i].step)
	}
	for i := len(path) - 2; i >= 0; i-- {
		if _, ok := replay(before[i], path[i+1:]); ok {
			path = slices.Delete(path, i, i+1)
		}
	}
	steps, _ := replay(*start, path)
	return steps
}

// replay returns the steps as they stand when taken in turn from a position,
// and whether each is valid there.
func replay(p rating.Position, path []stage) (steps []rating.Step, ok bool) {
	for i := range path {
		if !path[i].grounds.Holds(&p) {
			return nil, false
		}
		s := logic.Refit(&p, path[i].step)
		p.Apply(s)
		steps = append(steps, s)
	}
	return steps, true
}
