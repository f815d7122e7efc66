package ninefold

import (
	"context"

	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Hint is one deduction, or one mistake, in words.
type Hint struct {
	// Technique is an id such as "x-wing". It is empty if the hint points out a
	// mistake, says that the puzzle is solved, or found no deduction.
	Technique string

	// Levels each say more than the one before: where to look, the technique, why
	// it works, and the move. Only the last gives the answer away.
	Levels []string
}

// Hints returns the hints that lead from a player's board to the next digit: any
// that remove candidates, and then the one that places it. If the board has a
// wrong digit, the only hint is about that.
//
// The board has the puzzle's clues and the player's digits. The puzzle must have
// exactly one solution. If the deadline of ctx passes, the last hint takes a digit
// from the solution and says so. Hints is safe for concurrent use.
func Hints(ctx context.Context, clues, board grid.Grid) ([]Hint, error) {
	return PuzzleHints(ctx, puzzle.Of(clues), puzzle.GridOf(board))
}

// PuzzleHints is [Hints] for a puzzle of any size and rules.
func PuzzleHints(ctx context.Context, p puzzle.Puzzle, board puzzle.Grid) ([]Hint, error) {
	// The deadline is for the hints, which are given even after it.
	solution, err := solver.UniquePuzzle(context.WithoutCancel(ctx), p)
	if err != nil {
		return nil, err
	}
	request := hint.Request{Puzzle: p, Solution: solution, Board: board}
	var hints []Hint
	for {
		next, err := hint.Next(ctx, request)
		if err != nil {
			return nil, err
		}
		hints = append(hints, newHint(&next))
		move := next.Last()
		if next.Kind != hint.Step || move.Placement != nil {
			return hints, nil
		}
		request.Shown = append(request.Shown, move.Eliminations...)
	}
}

func newHint(full *hint.Hint) Hint {
	var h Hint
	if full.Kind == hint.Step {
		h.Technique = full.Technique.String()
	}
	for _, level := range full.Levels {
		h.Levels = append(h.Levels, level.Text)
	}
	return h
}
