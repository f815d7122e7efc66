package hint

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// ErrNotNeeded is the error for a puzzle whose path does not use a technique.
var ErrNotNeeded = errors.New("the puzzle does not need that technique")

// An Exercise is a position in which a technique is the next step. It holds
// nothing that the player may not see.
type Exercise struct {
	Technique  Technique                 `json:"technique"`
	Puzzle     grid.Grid                 `json:"puzzle"`
	Board      grid.Grid                 `json:"board"`
	Candidates [grid.Cells]grid.DigitSet `json:"candidates"` // bit 0 stands for 1
	Places     bool                      `json:"places"`     // the task is to place a digit, not to eliminate
	Pencil     bool                      `json:"pencil"`     // the candidates should be on show
	Task       string                    `json:"task"`
}

// Practice returns a position on the puzzle's simple path in which the technique
// is the next step, or else [ErrNotNeeded]. For a name that only the rating has,
// it follows the rated path. It prefers a position that needs no pencil marks,
// and goes only as far as [DefaultBudget] pays for.
func Practice(ctx context.Context, puzzle grid.Grid, t Technique) (Exercise, error) {
	solution, err := solver.Unique(puzzle)
	if err != nil {
		return Exercise{}, err
	}
	p := catalog.Start(puzzle, solution)
	steps, err := pathFor(ctx, p, t)
	if err != nil {
		return Exercise{}, err
	}
	var first *Exercise
	for i := range steps {
		if s := &steps[i]; s.Technique == t {
			e := newExercise(&p, s)
			if !e.Places || !e.Pencil && catalog.PatternOf(&p, s) == "" { // a full house is too easy
				return e, nil
			}
			if first == nil {
				first = &e
			}
		}
		p.Apply(&steps[i])
	}
	if first == nil {
		return Exercise{}, ErrNotNeeded
	}
	return *first, nil
}

// pathFor returns as much of a path as may hold a technique.
func pathFor(ctx context.Context, p catalog.Position, t Technique) (steps []catalog.Step, err error) {
	solver := solvers.Get().(*paths.Solver)
	defer solvers.Put(solver)
	switch {
	case t.RatingOnly():
		steps, _, err = solver.Rated(ctx, p, DefaultBudget)
	case t.LastResort():
		steps, err = solver.Simple(ctx, p, DefaultBudget)
	default:
		steps, err = solver.Simple(ctx, p, 1) // which pays for no forcing chain
	}
	if errors.Is(err, rating.ErrBudget) || errors.Is(err, rating.ErrNoStep) {
		return steps, nil
	}
	return steps, err
}

func newExercise(p *catalog.Position, s *catalog.Step) Exercise {
	e := Exercise{Technique: s.Technique, Puzzle: p.Givens, Board: p.Grid, Candidates: p.Candidates}
	// A chain that places a digit eliminates its rivals too, and saying which
	// of the two it does would tell the player nothing.
	e.Places = s.Places() && s.Chain == nil && s.Links == nil
	seenInDigits := e.Places && (s.Technique.Single() || s.Technique.RatingOnly())
	e.Pencil = !seenInDigits || p.Position != rating.NewPosition(p.Grid)
	e.Task = s.Technique.Lesson().Name + ": find one, and remove a candidate by it."
	if e.Places {
		e.Task = s.Technique.Lesson().Name + ": find one, and place its digit."
	}
	return e
}

// Hint returns the worked answer, graded like any hint.
func (e *Exercise) Hint(ctx context.Context) (Hint, error) {
	u, err := e.uses(ctx)
	if err != nil {
		return Hint{}, err
	}
	return stepHint(&u.Position, &u.steps[0]), nil
}

// uses are the steps of a technique in a position. The first is the worked answer.
type uses struct {
	catalog.Position
	technique Technique
	steps     []catalog.Step
}

func (e *Exercise) uses(ctx context.Context) (*uses, error) {
	p, err := catalog.Examine(rating.Position{Grid: e.Board, Candidates: e.Candidates}, e.Puzzle)
	if err != nil {
		return nil, fmt.Errorf("the exercise's board: %w", err)
	}
	steps, err := catalog.Steps(ctx, &p, e.Technique)
	if err != nil {
		return nil, err
	}
	if len(steps) == 0 {
		return nil, fmt.Errorf("the exercise has no %v", e.Technique)
	}
	// The worked answer goes by the exercise's name, and does what the task says.
	merit := func(s catalog.Step) (merit int) {
		if s.Technique == e.Technique {
			merit += 2
		}
		if s.Places() == e.Places {
			merit++
		}
		return merit
	}
	slices.SortStableFunc(steps, func(a, b catalog.Step) int { return merit(b) - merit(a) })
	return &uses{Position: p, technique: e.Technique, steps: steps}, nil
}
