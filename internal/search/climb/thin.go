package climb

import (
	"context"
	"slices"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/grid"
)

const (
	mostSolutions           = 1 << 14 // of a grid that is worth repairing
	solutionsCountedPerWork = 256
	repairBroods            = 100 // in a row without fewer solutions
)

// A draft is a grid on its way back to one solution.
type draft struct {
	puzzle    grid.Grid
	symmetry  grid.Symmetry
	solution  grid.Grid // of use only once there is no other
	solutions int
}

func (d *draft) candidate() dig.Candidate {
	return dig.Candidate{Puzzle: d.puzzle, Solution: d.solution, Symmetry: d.symmetry}
}

// thin replaces the batch with a puzzle that has few enough clues, or with
// nothing. Proper puzzles that sparse have hardly any proper neighbours, so it
// takes out the orbit that is missed least, and then moves clues about until the
// count of solutions is back to one.
func (c *Climber) thin(ctx context.Context) error {
	start := slices.MinFunc(c.batch, func(a, b dig.Candidate) int { return a.Puzzle.Clues() - b.Puzzle.Clues() })
	d := draft{puzzle: start.Puzzle, symmetry: start.Symmetry, solution: start.Solution, solutions: 1}
	c.batch = c.batch[:0]
	for d.solutions == 1 && d.puzzle.Clues() > c.goal.MaxClues {
		if err := c.dropOrbit(ctx, &d); err != nil {
			return err
		}
		if err := c.repair(ctx, &d); err != nil {
			return err
		}
	}
	if d.solutions != 1 {
		return nil
	}
	c.batch = append(c.batch, d.candidate())
	return c.minimize(ctx)
}

// dropOrbit takes out the orbit that leaves fewest solutions. If all leave too
// many, the draft is left with none.
func (c *Climber) dropOrbit(ctx context.Context, d *draft) error {
	n := 0
	for _, orbit := range dig.Orbits(d.symmetry) {
		if cells := orbit.Cells(); d.puzzle[cells[0]] != 0 && n < brood {
			c.mutants[n] = d.puzzle
			blank(&c.mutants[n], cells)
			n++
		}
	}
	d.solutions = 0
	for limit := 16; d.solutions == 0 && limit <= mostSolutions; limit *= 4 {
		if err := c.takeFewest(ctx, d, n, limit); err != nil {
			return err
		}
	}
	return nil
}

// repair moves orbits while that lowers the count of solutions, or raises it
// only a little.
func (c *Climber) repair(ctx context.Context, d *draft) error {
	record := d.solutions
	for stale := 0; d.solutions > 1 && stale < repairBroods && c.hasWorkLeft(); stale++ {
		c.redraw(&d.puzzle, d.symmetry, c.mutants[:])
		if err := c.takeFewest(ctx, d, brood, d.solutions+1+c.random.IntN(d.solutions/4+3)); err != nil {
			return err
		}
		if d.solutions < record {
			record, stale = d.solutions, 0
		}
	}
	return nil
}

// takeFewest moves the draft to the one of n mutants that has fewest solutions,
// if any has some and fewer than limit.
func (c *Climber) takeFewest(ctx context.Context, d *draft, n, limit int) error {
	if err := c.solver.Solve(ctx, c.mutants[:n], limit, c.answers[:]); err != nil {
		return err
	}
	before, counted := d.puzzle, 0
	for i, answer := range c.answers[:n] {
		counted += answer.Count
		if 0 < answer.Count && answer.Count < limit && c.mutants[i] != before {
			d.puzzle, d.solution, d.solutions = c.mutants[i], answer.Solution, answer.Count
			limit = answer.Count
		}
	}
	c.result.Work += broodWork + int64(counted/solutionsCountedPerWork)
	return nil
}
