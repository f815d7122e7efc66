// Package solver solves Sudoku puzzles and counts their solutions.
//
// [Unique] answers for one puzzle. For many, make a [Solver] and give it
// batches: the vector engine works on up to 32 puzzles at once, and is at its
// best with several hundred to draw from.
//
// Those calls take classic grids. [UniquePuzzle], [Solver.SolvePuzzle],
// [Solver.SolvePuzzles] and [Solver.PuzzleSolutions] take a puzzle of any size
// and rules.
package solver

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"example.com/ninefold/internal/engine/general"
	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/solver/grid"
)

// An Engine is a way of solving. All engines find the same counts.
type Engine string

// The engines.
const (
	Fastest      Engine = ""              // Vector where there is one, and Portable elsewhere
	Vector       Engine = "vector"        // one puzzle a vector lane; needs AVX2 or arm64
	Portable     Engine = "portable"      // the same search in plain Go
	DancingLinks Engine = "dancing-links" // Knuth's exact cover search
	Backtracking Engine = "backtracking"  // first empty cell, digits 1 to 9
)

// A Result is what a search found for one puzzle. The vector and portable
// engines look for solutions in the same order. They make the same number of
// guesses if they search the whole puzzle, as they do a proper one at a limit of 2.
type Result struct {
	Count    int       // of solutions, up to the limit
	Solution grid.Grid // the first one found; empty if Count is 0
	Guesses  int       // choices made while another was still open
}

// A Solver holds an engine's scratch space. It is not safe for concurrent use.
type Solver struct {
	// Workers is how many goroutines may share the counting of a puzzle that has
	// very many solutions. With 0 or 1, all work stays on the caller's.
	Workers int

	// Budget is how many guesses a search of a variant may make. With 0 it is
	// [DefaultBudget]. Classic puzzles need none.
	Budget int

	engine   engine
	general  *general.Engine // for variants; made when first needed
	classics *batch          // those of a batch of any kinds; likewise
}

// marks holds the digits that each blank cell may take. Nil allows them all.
type marks = *[grid.Cells]grid.DigitSet

// allowed returns the digits that a cell may hold, before any rule is applied.
func allowed(puzzle *grid.Grid, candidates marks, cell grid.Cell) grid.DigitSet {
	switch {
	case puzzle[cell] != 0:
		return puzzle[cell].Set()
	case candidates != nil:
		return candidates[cell] & grid.AllDigits
	default:
		return grid.AllDigits
	}
}

// A batch is the arguments of one call of an engine.
type batch struct {
	puzzles    []grid.Grid
	candidates marks // of every puzzle
	limit      int
	workers    int
	results    []Result
}

type engine interface {
	solve(ctx context.Context, b batch) error
	// list hands each solution to yield, until that returns false.
	list(ctx context.Context, puzzle grid.Grid, candidates marks, yield func(grid.Grid) bool) error
}

// New returns a solver. It fails for an unknown engine, and for [Vector] on a
// CPU or in a build that has none, with an error that wraps
// [errors.ErrUnsupported]. It never fails for [Fastest].
func New(engine Engine) (*Solver, error) {
	switch engine {
	case Vector:
		if lanes.Best() == lanes.Portable {
			const needs = "AVX2 or arm64, and a build without the purego tag"
			return nil, fmt.Errorf("the vector engine needs %s: %w", needs, errors.ErrUnsupported)
		}
		fallthrough
	case Fastest:
		return &Solver{engine: newLaneEngine(lanes.Best())}, nil
	case Portable:
		return &Solver{engine: newLaneEngine(lanes.Portable)}, nil
	case DancingLinks:
		return &Solver{engine: oneByOne(newCover(false).search)}, nil
	case Backtracking:
		return &Solver{engine: oneByOne(backtrack)}, nil
	}
	return nil, fmt.Errorf("unknown engine %q: choose %s, %s, %s or %s",
		engine, Vector, Portable, DancingLinks, Backtracking)
}

// Solve counts the solutions of each puzzle up to limit, and puts the outcome
// at the same index of results. A limit of 1 finds a solution, and 2 tells
// none, one and many apart. A puzzle that breaks the rules has none.
//
// If ctx ends first, Solve soon returns its error, and results hold nothing of
// use.
func (s *Solver) Solve(ctx context.Context, puzzles []grid.Grid, limit int, results []Result) error {
	return s.solve(ctx, batch{puzzles: puzzles, limit: limit, results: results})
}

// SolveFrom is [Solver.Solve] for one puzzle with pencil marks: each blank cell
// may take only its candidates. The candidates of a filled cell are ignored, and
// nil allows every digit.
func (s *Solver) SolveFrom(
	ctx context.Context, puzzle grid.Grid, candidates *[grid.Cells]grid.DigitSet, limit int,
) (Result, error) {
	results := make([]Result, 1)
	err := s.solve(ctx, batch{puzzles: []grid.Grid{puzzle}, candidates: candidates, limit: limit, results: results})
	return results[0], err
}

func checkBatch(ctx context.Context, puzzles, limit, results int) error {
	if limit < 1 {
		return fmt.Errorf("the limit is %d, and must be at least 1", limit)
	}
	if results < puzzles {
		return fmt.Errorf("room for %d results, but %d puzzles", results, puzzles)
	}
	return ctx.Err()
}

func (s *Solver) solve(ctx context.Context, b batch) error {
	if err := checkBatch(ctx, len(b.puzzles), b.limit, len(b.results)); err != nil {
		return err
	}
	b.workers = s.Workers
	return s.engine.solve(ctx, b)
}

// Solutions yields each solution of a puzzle once, as it is found, with
// candidates as in [Solver.SolveFrom]. The vector and portable engines give them
// in the same order. If ctx ends first, the last pair holds its error.
//
// The loop's body must not use the solver.
func (s *Solver) Solutions(
	ctx context.Context, puzzle grid.Grid, candidates *[grid.Cells]grid.DigitSet,
) iter.Seq2[grid.Grid, error] {
	return func(yield func(grid.Grid, error) bool) {
		wanted := true
		err := s.engine.list(ctx, puzzle, candidates, func(solution grid.Grid) bool {
			wanted = yield(solution, nil)
			return wanted
		})
		if err != nil && wanted {
			yield(grid.Grid{}, err)
		}
	}
}
