// Package solver solves Sudoku puzzles and counts their solutions.
//
// [Unique] answers for one puzzle. For many, make a [Solver] and give it
// batches: the vector engine works on sixteen puzzles at once, and is at its
// best with several hundred to draw from.
package solver

import (
	"context"
	"errors"
	"fmt"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/solver/grid"
)

// An Engine is a way of solving. All engines find the same counts.
type Engine string

// The engines.
const (
	Fastest      Engine = ""              // Vector where there is one, and Portable elsewhere
	Vector       Engine = "vector"        // one puzzle a vector lane; needs AVX2
	Portable     Engine = "portable"      // the same search in plain Go
	DancingLinks Engine = "dancing-links" // Knuth's exact cover search
	Backtracking Engine = "backtracking"  // first empty cell, digits 1 to 9
)

// A Result is what a search found for one puzzle.
type Result struct {
	Count    int       // of solutions, up to the limit
	Solution grid.Grid // the first one found; empty if Count is 0
	Guesses  int       // choices made while another was still open
}

// A Solver holds an engine's scratch space. It is not safe for concurrent use.
type Solver struct {
	engine interface {
		solve(ctx context.Context, puzzles []grid.Grid, limit int, results []Result) error
	}
}

// New returns a solver. It fails for an unknown engine, and for [Vector] on a
// CPU or in a build that has none, with an error that wraps
// [errors.ErrUnsupported]. It never fails for [Fastest].
func New(engine Engine) (*Solver, error) {
	switch engine {
	case Vector:
		if lanes.Best() == lanes.Portable {
			return nil, fmt.Errorf("the vector engine needs AVX2 and a build without the purego tag: %w", errors.ErrUnsupported)
		}
		fallthrough
	case Fastest:
		return &Solver{newLaneEngine(lanes.Best())}, nil
	case Portable:
		return &Solver{newLaneEngine(lanes.Portable)}, nil
	case DancingLinks:
		return &Solver{oneByOne(newCover(false).search)}, nil
	case Backtracking:
		return &Solver{oneByOne(backtrack)}, nil
	}
	return nil, fmt.Errorf("unknown engine %q: choose %s, %s, %s or %s", engine, Vector, Portable, DancingLinks, Backtracking)
}

// Solve counts the solutions of each puzzle up to limit, and puts the outcome
// at the same index of results. A limit of 1 finds a solution, and 2 tells
// none, one and many apart. A puzzle that breaks the rules has none.
//
// If ctx ends first, Solve soon returns its error, and results hold nothing of
// use.
func (s *Solver) Solve(ctx context.Context, puzzles []grid.Grid, limit int, results []Result) error {
	if limit < 1 {
		return fmt.Errorf("the limit is %d, and must be at least 1", limit)
	}
	if len(results) < len(puzzles) {
		return fmt.Errorf("room for %d results, but %d puzzles", len(results), len(puzzles))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.engine.solve(ctx, puzzles, limit, results)
}
