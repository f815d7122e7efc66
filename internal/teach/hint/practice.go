package hint

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// ErrNotNeeded is the error for a puzzle whose path does not use a technique.
var ErrNotNeeded = errors.New("the puzzle does not need that technique")

// An Exercise is a position in which a technique is the next step. It holds
// nothing that the player may not see.
type Exercise struct {
	Technique  Technique         `json:"technique"`
	Puzzle     puzzle.Puzzle     `json:"puzzle"`
	Board      puzzle.Grid       `json:"-"`      // in JSON, "board": a character for each cell
	Candidates puzzle.Candidates `json:"-"`      // in JSON, "candidates": a number for each cell, whose bit 0 is 1
	Places     bool              `json:"places"` // the task is to place a digit, not to eliminate
	Pencil     bool              `json:"pencil"` // the candidates should be on show
	Task       string            `json:"task"`
}

// exerciseFields is an [Exercise] without its methods.
type exerciseFields Exercise

// exerciseJSON adds the fields whose length depends on the rules.
type exerciseJSON struct {
	*exerciseFields
	Board      string            `json:"board"`
	Candidates []puzzle.DigitSet `json:"candidates"`
}

// MarshalJSON writes the board and the candidates as far as the rules have cells.
func (e Exercise) MarshalJSON() ([]byte, error) {
	rules := e.Puzzle.Rules
	return json.Marshal(exerciseJSON{
		exerciseFields: (*exerciseFields)(&e), Board: rules.Format(&e.Board), Candidates: e.Candidates[:len(rules.Cells())],
	})
}

// UnmarshalJSON reads what [Exercise.MarshalJSON] writes.
func (e *Exercise) UnmarshalJSON(text []byte) (err error) {
	*e = Exercise{}
	all := exerciseJSON{exerciseFields: (*exerciseFields)(e)}
	if err := json.Unmarshal(text, &all); err != nil {
		return err
	}
	if e.Puzzle.Rules == nil {
		return errors.New("the exercise has no puzzle")
	}
	copy(e.Candidates[:len(e.Puzzle.Rules.Cells())], all.Candidates)
	e.Board, err = e.Puzzle.Rules.ParseGrid(all.Board)
	return err
}

// Practice returns a position on the puzzle's simple path in which the technique
// is the next step, or else [ErrNotNeeded]. For a name that only the rating has,
// it follows the rated path. It prefers a position that needs no pencil marks,
// and goes only as far as [DefaultBudget] pays for.
func Practice(ctx context.Context, z puzzle.Puzzle, t Technique) (Exercise, error) {
	solution, err := solver.UniquePuzzle(ctx, z)
	if err != nil {
		return Exercise{}, err
	}
	if t.RatingOnly() && !z.IsClassic() {
		return Exercise{}, ErrNotNeeded
	}
	p := catalog.Start(z, &solution)
	steps, err := pathFor(ctx, p, t)
	if err != nil {
		return Exercise{}, err
	}
	var first *Exercise
	for i := range steps {
		if s := &steps[i]; s.Technique == t {
			e := newExercise(&p, s)
			if !e.Places || !e.Pencil && words.PatternOf(&p, s) == "" { // a full house is too easy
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
	e := Exercise{Technique: s.Technique, Board: p.Grid, Candidates: p.Candidates}
	e.Puzzle = puzzle.Puzzle{Rules: p.Rules, Givens: p.Givens}
	// A chain that places a digit eliminates its rivals too, and saying which
	// of the two it does would tell the player nothing.
	e.Places = s.Places() && s.Chain == nil && s.Links == nil
	seenInDigits := e.Places && (s.Technique.Band() <= rating.Medium || s.Technique.RatingOnly())
	e.Pencil = !seenInDigits || p.Candidates != catalog.Start(p.Puzzle(), &p.Solution).Candidates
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
	words.Namer
	technique Technique
	steps     []catalog.Step
}

func (e *Exercise) uses(ctx context.Context) (*uses, error) {
	p, err := catalog.Examine(ctx, puzzle.Puzzle{Rules: e.Puzzle.Rules, Givens: e.Board}, &e.Candidates, &e.Puzzle.Givens)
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
	return &uses{Position: p, Namer: words.NamerOf(p.Rules), technique: e.Technique, steps: steps}, nil
}
