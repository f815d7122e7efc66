package solver

import (
	"context"

	"example.com/ninefold/solver/grid"
)

// oneByOne makes an engine of a recursive search, which is given only puzzles
// that keep the rules.
type oneByOne func(*attempt)

// An attempt is one recursive search in progress.
type attempt struct {
	ctx    context.Context
	board  grid.Grid
	limit  int
	nodes  uint
	result Result
	done   bool // the limit is reached, or ctx has ended
}

func (search oneByOne) solve(ctx context.Context, puzzles []grid.Grid, limit int, results []Result) error {
	a := new(attempt)
	for i, puzzle := range puzzles {
		*a = attempt{ctx: ctx, board: puzzle, limit: limit}
		if puzzle.Check() == nil {
			search(a)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		results[i] = a.result
	}
	return nil
}

// visit counts a node of the search, and now and then looks at the context.
func (a *attempt) visit() {
	if a.nodes++; a.nodes%4096 == 0 && a.ctx.Err() != nil {
		a.done = true
	}
}

// solved records the board, which is full.
func (a *attempt) solved() {
	if a.result.Count++; a.result.Count == 1 {
		a.result.Solution = a.board
	}
	a.done = a.done || a.result.Count == a.limit
}
