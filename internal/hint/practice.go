package hint

import (
	"context"
	"errors"
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// ErrNotNeeded is the error for a puzzle whose path does not use a technique.
var ErrNotNeeded = errors.New("the puzzle does not need that technique")

// ErrBadAnswer is wrapped by the error for an answer that is no move at all.
var ErrBadAnswer = errors.New("bad answer")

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

// An Answer is one placement, or some eliminations.
type Answer struct {
	Placement    *Candidate  `json:"placement,omitempty"`
	Eliminations []Candidate `json:"eliminations,omitempty"`
}

// A Verdict judges an answer. A right one comes with the argument for it.
type Verdict struct {
	Right   bool    `json:"right"`
	Text    string  `json:"text"` // in lines, as a level's is
	Drawing Drawing `json:"drawing"`
}

// Practice returns a position on the puzzle's path in which the technique is
// the next step, or else [ErrNotNeeded].
func Practice(ctx context.Context, puzzle grid.Grid, t rating.Technique) (Exercise, error) {
	solution, err := solver.Unique(puzzle)
	if err != nil {
		return Exercise{}, err
	}
	steps, _, err := rating.New().Path(ctx, puzzle, rating.Options{Solution: solution})
	if err != nil {
		return Exercise{}, err
	}
	p := rating.NewPosition(puzzle)
	for _, s := range steps {
		if s.Technique == t {
			return Exercise{t, puzzle, p.Grid, p.Candidates, s.Places(), !s.Places(), "Find the next step."}, nil
		}
		p.Apply(s)
	}
	return Exercise{}, ErrNotNeeded
}

// Hint returns the worked answer, graded like any hint.
func (e *Exercise) Hint(ctx context.Context) (Hint, error) {
	solution, err := solver.Unique(e.Board)
	if err != nil {
		return Hint{}, err
	}
	p := rating.Position{Grid: e.Board, Candidates: e.Candidates}
	s, err := rating.New().Next(ctx, p, rating.Options{Solution: solution})
	if err != nil {
		return Hint{}, err
	}
	return stepHint(&p, []rating.Step{s}, nil), nil
}

// Check judges an answer. Any correct use of the technique is right.
func (e *Exercise) Check(ctx context.Context, answer Answer) (Verdict, error) {
	h, err := e.Hint(ctx)
	if err != nil {
		return Verdict{}, err
	}
	last := h.Last()
	if answer.Placement != nil && last.Placement != nil && *answer.Placement == *last.Placement ||
		len(answer.Eliminations) > 0 && slices.Equal(answer.Eliminations, last.Eliminations) {
		return Verdict{true, last.Text, last.Drawing}, nil
	}
	return Verdict{Text: "That is not it."}, nil
}
