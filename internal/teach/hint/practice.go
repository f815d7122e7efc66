package hint

import (
	"context"
	"errors"
	"fmt"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// ErrNotNeeded is the error for a puzzle whose path does not use a technique.
var ErrNotNeeded = errors.New("the puzzle does not need that technique")

// An Exercise is a position in which a technique is the next step. It holds
// nothing that the player may not see.
type Exercise struct {
	Technique  rating.Technique          `json:"technique"`
	Puzzle     grid.Grid                 `json:"puzzle"`
	Board      grid.Grid                 `json:"board"`
	Candidates [grid.Cells]grid.DigitSet `json:"candidates"` // bit 0 stands for 1
	Places     bool                      `json:"places"`     // the task is to place a digit, not to eliminate
	Pencil     bool                      `json:"pencil"`     // the candidates should be on show
	Task       string                    `json:"task"`
}

// Practice returns a position on the puzzle's path in which the technique is
// the next step, or else [ErrNotNeeded]. For a technique that needs no pencil
// marks it prefers a position that needs none either. It follows the path only
// as far as [DefaultBudget] pays for.
func Practice(ctx context.Context, puzzle grid.Grid, t rating.Technique) (Exercise, error) {
	solution, err := solver.Unique(puzzle)
	if err != nil {
		return Exercise{}, err
	}
	rater, options := rating.New(), rating.Options{Solution: solution, Budget: DefaultBudget}
	steps, _, err := rater.Path(ctx, puzzle, options)
	if err != nil {
		return Exercise{}, err
	}
	var first *Exercise
	p := rating.NewPosition(puzzle)
	for _, s := range steps {
		if s.Technique == t {
			e := newExercise(puzzle, &p, &s)
			if !e.Pencil && s.Score > rating.MinScore || LessonOn(t).Band > rating.Medium {
				return e, nil
			}
			if first == nil {
				first = &e
			}
		}
		p.Apply(s)
	}
	if first == nil {
		return Exercise{}, ErrNotNeeded
	}
	return *first, nil
}

func newExercise(puzzle grid.Grid, p *rating.Position, s *rating.Step) Exercise {
	lesson := LessonOn(s.Technique)
	e := Exercise{Technique: s.Technique, Puzzle: puzzle, Board: p.Grid, Candidates: p.Candidates}
	// A chain that places a digit eliminates its rivals too, and saying which
	// of the two the rater did would tell the player nothing.
	e.Places = s.Places() && logic.FamilyOf(s.Technique) != logic.Chain
	e.Pencil = !e.Places || *p != rating.NewPosition(p.Grid)
	if e.Task = lesson.Name + ": find one, and remove a candidate by it."; e.Places {
		e.Task = lesson.Name + ": find one, and place its digit."
	}
	return e
}

// Hint returns the worked answer, graded like any hint.
func (e *Exercise) Hint(ctx context.Context) (Hint, error) {
	s, _, err := e.solve(ctx)
	if err != nil {
		return Hint{}, err
	}
	return stepHint(e.position(), &s), nil
}

func (e *Exercise) position() *rating.Position {
	return &rating.Position{Grid: e.Board, Candidates: e.Candidates}
}

// solve returns the rater's own use of the technique, and the solution.
func (e *Exercise) solve(ctx context.Context) (rating.Step, grid.Grid, error) {
	solution, err := solver.Unique(e.Board)
	if err != nil {
		return rating.Step{}, solution, fmt.Errorf("the exercise's board: %w", err)
	}
	s, err := rating.New().Next(ctx, *e.position(), rating.Options{Solution: solution, Budget: DefaultBudget})
	if err == nil && s.Technique != e.Technique {
		err = fmt.Errorf("the next step of the exercise is %v, not %v", s.Technique, e.Technique)
	}
	if err != nil {
		return rating.Step{}, solution, err
	}
	return logic.Refit(e.position(), s), solution, nil
}
