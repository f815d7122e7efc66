// Package climb searches from near misses, for orders that random puzzles
// seldom meet. A climb starts from the nearest of a few fresh puzzles, or from
// a given one. It changes a few clues at a time, keeps the solution unique, and
// follows the changes that bring the order nearer.
//
// A climb is a pure function of its order, start, seed and number: it takes
// from the solver only counts and whole sets of solutions. It gives at most one
// puzzle, so a quota is never filled with close relatives.
package climb

import (
	"context"
	"slices"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/spec"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

const (
	freshPuzzles = 32 // those that a climb chooses its start from
	brood        = 64 // the changes that are tried at once
)

// A Result is the end of one climb. Only its work counts unless Found is true.
type Result struct {
	Puzzle teach.Graded // as [order.Judge.Examine] leaves it
	Found  bool
	Work   int64
}

// A Climber holds one worker's scratch space.
type Climber struct {
	generator *dig.Generator
	judge     *order.Judge
	solver    *solver.Solver
	settler   lanes.Settler
	completer completer

	goal     goal
	start    *Start      // nil unless the order has starting puzzles
	marked   []grid.Cell // the cells of the order's pattern
	tridagon tridagon    // that the climb keeps to; it has no cells unless the goal is built on decoys
	random   dig.Stream
	result   Result
	seen     map[grid.Grid]bool
	batch    []dig.Candidate // proper puzzles that wait to be judged
	mutants  [brood]grid.Grid
	answers  [brood]solver.Result
}

// New returns a climber that shares a worker's generator and judge.
func New(generator *dig.Generator, judge *order.Judge) *Climber {
	engine, _ := solver.New(solver.Fastest) // which never fails
	return &Climber{
		generator: generator, judge: judge, solver: engine,
		completer: completer{kernel: lanes.Best()}, seen: map[grid.Grid]bool{},
	}
}

// Climb makes the climb of that number. The start is nil unless the order has
// starting puzzles.
func (c *Climber) Climb(ctx context.Context, o order.Order, start *Start, seed, number uint64) (Result, error) {
	c.goal, c.start, c.random, c.result = newGoal(o), start, dig.NewStream(seed, number), Result{}
	c.tridagon = tridagon{}
	clear(c.seen)
	if err := c.begin(ctx); err != nil || len(c.batch) == 0 {
		return c.result, err
	}
	search := c.walk
	if c.goal.screened {
		search = c.deepen
	}
	err := search(ctx)
	return c.result, err
}

// begin fills the batch with proper puzzles to start from, if it finds any.
func (c *Climber) begin(ctx context.Context) (err error) {
	switch {
	case c.goal.HasPattern():
		return c.fitPattern(ctx)
	case c.start != nil:
		err = c.adoptStart(ctx)
	case c.goal.onDecoys:
		err = c.buildOnDecoys(ctx)
	default:
		err = c.dig(ctx, spec.Classic(&c.goal.Order), freshPuzzles)
	}
	if err == nil && c.goal.sparse {
		err = c.thin(ctx)
	}
	return err
}

// dig fills the batch with n fresh puzzles.
func (c *Climber) dig(ctx context.Context, shape dig.Spec, n int) error {
	c.result.Work += int64(n)
	c.batch = slices.Grow(c.batch[:0], n)[:n]
	return c.generator.Make(ctx, shape, c.random.Uint64(), 0, c.batch)
}

// minimize takes out of the batch's puzzles the orbits that can go, if the order wants that.
func (c *Climber) minimize(ctx context.Context) error {
	if !c.goal.minimal {
		return nil
	}
	return c.generator.Reduce(ctx, c.random.Uint64(), c.batch)
}

func (c *Climber) hasWorkLeft() bool { return c.result.Work < c.goal.mostWork() }

// try judges a puzzle, and makes it the result if it meets the order and is new.
func (c *Climber) try(ctx context.Context, candidate *dig.Candidate) (teach.Graded, order.Verdict, error) {
	p := row(candidate)
	verdict, err := c.judge.Examine(ctx, &c.goal.Order, &p)
	c.result.Work += 1 + verdict.Work
	if err == nil && verdict.Met && !c.start.knows(p.Puzzle.Givens.Classic()) {
		if c.goal.HasPattern() && p.Symmetry == grid.NoSymmetry {
			p.Symmetry = p.Puzzle.Symmetry()
		}
		c.result.Puzzle, c.result.Found = p, true
	}
	return p, verdict, err
}

func row(candidate *dig.Candidate) teach.Graded {
	return teach.Graded{
		Puzzle: puzzle.Of(candidate.Puzzle), Solution: puzzle.GridOf(candidate.Solution), Symmetry: candidate.Symmetry,
	}
}
