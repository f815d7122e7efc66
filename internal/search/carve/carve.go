// Package carve makes variants with exactly one solution. It fills a random grid,
// bends the regions if the kind is a jigsaw, and then either digs clues out of
// the grid or cuts it into cages.
//
// A candidate is a pure function of its spec, its seed and its number. Budgets
// count guesses, which are the same on every CPU. So [dig.Version] must change
// when this package or the general engine would give a seed other puzzles.
package carve

import (
	"context"
	"errors"

	"example.com/ninefold/internal/engine/general"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Candidate is one try at a puzzle.
type Candidate struct {
	Puzzle   puzzle.Puzzle
	Solution puzzle.Grid
	Symmetry grid.Symmetry // of the clues, or of a killer's cages
	Fits     bool          // it has one solution and meets the spec; if not, drop it
	Work     int64         // what it cost, in about microseconds, but the same on every machine
}

// A Carver holds one worker's scratch space.
type Carver struct {
	engine general.Engine
	starts map[puzzle.Kind]start

	// These describe the candidate in hand.
	Candidate
	start
	ctx    context.Context
	spec   Spec
	random dig.Stream
}

// New returns a carver.
func New() *Carver { return &Carver{starts: map[puzzle.Kind]start{}} }

// Make returns the candidate of that number under a seed. The spec must have
// passed [Spec.Check].
func (c *Carver) Make(ctx context.Context, spec Spec, seed, number uint64) (Candidate, error) {
	plan, err := spec.plan()
	if err != nil {
		return Candidate{}, err
	}
	c.begin(ctx, spec, dig.NewStream(seed, number))
	shape := plan.Shapes[c.random.IntN(len(plan.Shapes))]
	c.Symmetry = shape.Symmetry
	switch {
	case c.makeGrid() != nil:
	case spec.Kind.Has(puzzle.Killer):
		c.Fits = c.cutCages()
	default:
		c.Fits = c.digClues(plan, shape.Counts)
	}
	if err := ctx.Err(); err != nil {
		return Candidate{}, err
	}
	return c.Candidate, nil
}

func (c *Carver) begin(ctx context.Context, spec Spec, random dig.Stream) {
	c.Candidate, c.ctx, c.spec, c.random = Candidate{}, ctx, spec, random
}

// load gives the engine a position under the rules that it has.
func (c *Carver) load(givens *puzzle.Grid) {
	c.engine.Load(givens, nil)
	c.Work += int64(1 + c.spec.Kind.Side()*c.spec.Kind.Side()/25)
}

var errNoSolution = errors.New("no solution")

// next finds the engine's next solution. It fails if there is none, if the budget
// runs out, or if the context ends.
func (c *Carver) next(budget int) error {
	before := c.engine.Guesses
	found, err := c.engine.Next(c.ctx, budget)
	c.Work += 2 * int64(c.engine.Guesses-before)
	if !found && err == nil {
		return errNoSolution
	}
	return err
}

// pick returns a random cell of a set that has one.
func (c *Carver) pick(cells puzzle.CellSet) puzzle.Cell {
	for range c.random.IntN(cells.Len()) {
		cells = cells.Rest()
	}
	return cells.First()
}

// image returns where the candidate's symmetry takes some cells.
func (c *Carver) image(cells puzzle.CellSet) (image puzzle.CellSet) {
	if c.Symmetry == grid.NoSymmetry {
		return cells
	}
	for cell := range cells.All() {
		image.Add(c.Puzzle.Rules.Image(c.Symmetry, cell))
	}
	return image
}

// orbit returns some cells together with all their images.
func (c *Carver) orbit(cells puzzle.CellSet) puzzle.CellSet {
	for image := c.image(cells); !image.Within(cells); image = c.image(image) {
		cells = cells.Or(image)
	}
	return cells
}

// stuck returns the cells that the caller's own solver leaves open.
func (c *Carver) stuck() puzzle.CellSet {
	if c.spec.Stuck == nil {
		return puzzle.CellSet{}
	}
	return c.spec.Stuck(c.Puzzle, &c.Solution)
}
