package climb

import (
	"context"
	"slices"

	"example.com/ninefold/internal/generate"
	"example.com/ninefold/solver/grid"
)

// breed fills the batch with the changes to parent that leave one solution.
func (c *Climber) breed(ctx context.Context, parent *generate.Candidate) error {
	c.result.Work += broodWork
	for i := range c.mutants {
		c.mutants[i] = parent.Puzzle
		c.mutate(&c.mutants[i], parent)
	}
	if err := c.solver.Solve(ctx, c.mutants[:], 2, c.answers[:]); err != nil {
		return err
	}
	c.batch = c.batch[:0]
	for i := range c.answers {
		puzzle, answer := &c.mutants[i], &c.answers[i]
		if answer.Count == 1 && *puzzle != answer.Solution && !c.seen[*puzzle] {
			c.batch = append(c.batch, generate.Candidate{Puzzle: *puzzle, Solution: answer.Solution, Symmetry: parent.Symmetry})
		}
	}
	if c.order.Spec.Minimal {
		c.result.Work += int64(len(c.batch))
		return c.generator.Reduce(ctx, c.random.Uint64(), c.batch)
	}
	return nil
}

// mutate makes one change. Of ten, one takes an orbit out, one puts one in, five
// move one within the same solution, and three move one and draw its digits anew.
func (c *Climber) mutate(puzzle *grid.Grid, parent *generate.Candidate) {
	kind := c.random.IntN(10)
	if kind != 1 {
		blank(puzzle, c.drawOrbit(puzzle, parent.Symmetry, true))
	}
	if kind == 0 {
		return
	}
	for _, cell := range c.drawOrbit(puzzle, parent.Symmetry, false) {
		digit := parent.Solution[cell]
		if kind >= 7 {
			digit = c.drawDigit(puzzle.Candidates(cell))
		}
		puzzle[cell] = digit
	}
}

func blank(puzzle *grid.Grid, cells []grid.Cell) {
	for _, cell := range cells {
		puzzle[cell] = 0
	}
}

// drawOrbit returns a random orbit of clues, or of blanks. There must be one.
func (c *Climber) drawOrbit(puzzle *grid.Grid, symmetry grid.Symmetry, clues bool) []grid.Cell {
	orbits := generate.Orbits(symmetry)
	for {
		if cells := orbits[c.random.IntN(len(orbits))].Cells(); (puzzle[cells[0]] != 0) == clues {
			return cells
		}
	}
}

// drawDigit returns one of digits. With none to draw from it returns a digit all
// the same, and the solver then finds the clash.
func (c *Climber) drawDigit(digits grid.DigitSet) grid.Digit {
	if digits == 0 {
		return 1
	}
	var buffer [9]grid.Digit
	return slices.AppendSeq(buffer[:0], digits.All())[c.random.IntN(digits.Len())]
}
