package climb

import (
	"context"
	"slices"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/grid"
)

// breed fills the batch with the changes to parent that leave one solution.
func (c *Climber) breed(ctx context.Context, parent *dig.Candidate) error {
	c.result.Work += broodWork
	c.mutate(parent)
	if err := c.solver.Solve(ctx, c.mutants[:], 2, c.answers[:]); err != nil {
		return err
	}
	c.batch = c.batch[:0]
	for i := range c.answers {
		puzzle, answer := &c.mutants[i], &c.answers[i]
		if answer.Count == 1 && *puzzle != answer.Solution && !c.seen[*puzzle] {
			child := dig.Candidate{Puzzle: *puzzle, Solution: answer.Solution, Symmetry: parent.Symmetry}
			c.batch = append(c.batch, child)
		}
	}
	if !c.goal.minimal {
		return nil
	}
	c.result.Work += int64(len(c.batch))
	return c.minimize(ctx)
}

// mutate fills the mutants with changes to parent.
func (c *Climber) mutate(parent *dig.Candidate) {
	if c.goal.HasPattern() {
		c.changeDigits(&parent.Puzzle, c.mutants[:])
		return
	}
	// Most progress is made among other solutions. Shifts within the same one
	// mend a quad, or the number of clues.
	redrawn := brood - movesPerOrbit
	if c.goal.highRating != 0 && c.goal.StrayClues(parent.Puzzle.Clues()) == 0 {
		redrawn = brood
	}
	c.redraw(&parent.Puzzle, parent.Symmetry, c.mutants[:redrawn])
	for i := redrawn; i < brood; i++ {
		c.mutants[i] = parent.Puzzle
		c.shift(&c.mutants[i], parent)
	}
}

// shift makes one change within the same solution. Of seven, one takes an orbit
// out, two put one in, and four do both.
func (c *Climber) shift(puzzle *grid.Grid, parent *dig.Candidate) {
	kind := c.random.IntN(7)
	if kind < 5 {
		blank(puzzle, c.drawOrbit(puzzle, parent.Symmetry, true))
	}
	if kind > 0 {
		for _, cell := range c.drawOrbit(puzzle, parent.Symmetry, false) {
			puzzle[cell] = parent.Solution[cell]
		}
	}
}

// movesPerOrbit is how many mutants share the cost of taking one orbit out.
const movesPerOrbit = 16

// redraw takes an orbit out of each of mutants, and puts in one that is no
// larger, with any digits that are not plainly wrong. The puzzle must have a
// solution.
func (c *Climber) redraw(puzzle *grid.Grid, symmetry grid.Symmetry, mutants []grid.Grid) {
	for group := range slices.Chunk(mutants, movesPerOrbit) {
		base, taken := *puzzle, c.drawOrbit(puzzle, symmetry, true)
		blank(&base, taken)
		var candidates [grid.Cells]grid.DigitSet
		c.settler.Settle(&base, &candidates)
		for i := range group {
			cells := c.drawOrbit(&base, symmetry, false)
			if len(cells) > len(taken) || len(cells) < len(taken) && c.random.IntN(4) != 0 {
				cells = taken
			}
			group[i] = base
			for _, cell := range cells {
				group[i][cell] = c.drawDigit(candidates[cell])
			}
		}
	}
}

func blank(puzzle *grid.Grid, cells []grid.Cell) {
	for _, cell := range cells {
		puzzle[cell] = 0
	}
}

// drawOrbit returns a random orbit of clues, or of blanks. There must be one.
func (c *Climber) drawOrbit(puzzle *grid.Grid, symmetry grid.Symmetry, clues bool) []grid.Cell {
	orbits := dig.Orbits(symmetry)
	for {
		if cells := orbits[c.random.IntN(len(orbits))].Cells(); (puzzle[cells[0]] != 0) == clues {
			return cells
		}
	}
}

// drawDigit returns one of digits, which must not be empty.
func (c *Climber) drawDigit(digits grid.DigitSet) grid.Digit {
	var buffer [9]grid.Digit
	return slices.AppendSeq(buffer[:0], digits.All())[c.random.IntN(digits.Len())]
}
