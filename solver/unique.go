package solver

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/solver/grid"
)

// The ways in which a puzzle can fail to be proper.
var (
	ErrNoSolution    = errors.New("no solution")
	ErrManySolutions = errors.New("more than one solution")
)

// Most puzzles need so few guesses that there is nothing to share among lanes,
// and one lane is faster in plain Go. The rest start again on the vector engine.
const guessesAlone = 3

var engines = sync.Pool{New: func() any {
	engine := newLaneEngine(lanes.Portable)
	if lanes.Best() != lanes.Portable {
		engine.machine.Patience = guessesAlone
		engine.rescue = newLaneEngine(lanes.Best())
	}
	return engine
}}

// Unique returns the solution of a puzzle that has exactly one. Otherwise its
// error wraps [ErrNoSolution] or [ErrManySolutions], and names any clash among
// the clues. It is safe for concurrent use.
func Unique(puzzle grid.Grid) (grid.Grid, error) {
	engine := engines.Get().(*laneEngine)
	defer engines.Put(engine)
	var results [1]Result
	alone := batch{puzzles: []grid.Grid{puzzle}, limit: 2, results: results[:]}
	if err := engine.solve(context.Background(), alone); err != nil {
		return grid.Grid{}, err
	}
	if err := results[0].Err(puzzle); err != nil {
		return grid.Grid{}, err
	}
	return results[0].Solution, nil
}

// Err returns nil if the count is 1, and else the error that [Unique] gives for
// the puzzle whose result this is.
func (r *Result) Err(puzzle grid.Grid) error { return countError(r.Count, puzzle.Check) }

func countError(count int, check func() error) error {
	switch count {
	case 0:
		if clash := check(); clash != nil {
			return fmt.Errorf("%w: %w", ErrNoSolution, clash)
		}
		return fmt.Errorf("%w (no digit is repeated)", ErrNoSolution)
	case 1:
		return nil
	default:
		return ErrManySolutions
	}
}
