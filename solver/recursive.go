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
	ctx        context.Context
	board      grid.Grid
	candidates marks
	limit      int
	yield      func(grid.Grid) bool // if not nil, it gets each solution and says whether to go on
	nodes      uint
	result     Result
	done       bool // no more solutions are wanted, or ctx has ended
}

func (search oneByOne) solve(ctx context.Context, b batch) error {
	a := new(attempt)
	for i, puzzle := range b.puzzles {
		*a = attempt{ctx: ctx, board: puzzle, candidates: b.candidates, limit: b.limit}
		if err := search.run(a); err != nil {
			return err
		}
		b.results[i] = a.result
	}
	return nil
}

func (search oneByOne) list(ctx context.Context, puzzle grid.Grid, candidates marks, yield func(grid.Grid) bool) error {
	return search.run(&attempt{ctx: ctx, board: puzzle, candidates: candidates, yield: yield})
}

func (search oneByOne) run(a *attempt) error {
	if a.board.Check() == nil {
		search(a)
	}
	return a.ctx.Err()
}

// visit counts a node of the search, and now and then looks at the context.
func (a *attempt) visit() {
	a.nodes++
	if a.nodes%4096 == 0 && a.ctx.Err() != nil {
		a.done = true
	}
}

// solved records the board, which is full.
func (a *attempt) solved() {
	a.result.Count++
	if a.result.Count == 1 {
		a.result.Solution = a.board
	}
	if a.result.Count == a.limit || a.yield != nil && !a.yield(a.board) {
		a.done = true
	}
}
