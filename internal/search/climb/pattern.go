package climb

import (
	"context"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/grid"
)

// Random digits on a sparse pattern leave tens of thousands of solutions, which
// are slow to count. So a climb first changes digits to leave fewer candidates,
// which is quick to see, and counts solutions only once they are few.
const (
	halfBrood       = brood / 2
	tighteningTries = 4   // half broods in a row without fewer candidates
	candidateSlack  = 2   // how many more candidates a move may leave
	fewSolutions    = 500 // the most that are worth counting
	countingTries   = 100 // half broods in a row without fewer solutions
)

// fullGrids asks the generator for solutions, with as little digging as it allows.
var fullGrids = dig.Spec{MinClues: dig.MostClues, MaxClues: dig.MostClues}

// fitPattern fills the batch with a proper puzzle on the order's pattern, or with nothing.
func (c *Climber) fitPattern(ctx context.Context) error {
	d, err := c.firstDraft(ctx)
	c.batch = c.batch[:0]
	if err == nil {
		err = c.tighten(ctx, &d)
	}
	if err == nil && d.solutions != 1 {
		err = c.lowerCount(ctx, &d)
	}
	if err == nil && d.solutions == 1 {
		c.batch = append(c.batch, d.candidate())
	}
	return err
}

// firstDraft puts on the pattern the digits of the start's solution, or of a random grid.
func (c *Climber) firstDraft(ctx context.Context) (draft, error) {
	d := draft{symmetry: c.goal.Placings()[0]}
	if c.start != nil {
		d.solution = c.start.Solution
	} else {
		if err := c.dig(ctx, fullGrids, 1); err != nil {
			return d, err
		}
		d.solution = c.batch[0].Solution
	}
	c.marked = c.marked[:0]
	for cell, marked := range c.goal.Pattern {
		if marked {
			c.marked = append(c.marked, grid.Cell(cell))
			d.puzzle[cell] = d.solution[cell]
		}
	}
	c.mutants[0] = d.puzzle
	err := c.solver.Solve(ctx, c.mutants[:1], 2, c.answers[:])
	c.result.Work++
	d.solutions = c.answers[0].Count
	return d, err
}

// tighten moves to the change that leaves a solution and fewest candidates,
// until the solution is the only one or the candidates get no fewer.
func (c *Climber) tighten(ctx context.Context, d *draft) error {
	left := c.candidatesLeft(&d.puzzle)
	record := left
	for stale := 0; d.solutions != 1 && stale < tighteningTries; stale++ {
		mutants := c.mutants[:halfBrood]
		c.changeDigits(&d.puzzle, mutants)
		if err := c.solver.Solve(ctx, mutants, 2, c.answers[:]); err != nil {
			return err
		}
		c.result.Work += broodWork
		bar := left + candidateSlack + 1
		for i := range mutants {
			switch answer := &c.answers[i]; answer.Count {
			case 1:
				d.puzzle, d.solution, d.solutions = mutants[i], answer.Solution, 1
				return nil
			case 2:
				if n := c.candidatesLeft(&mutants[i]); n < bar {
					d.puzzle, left, bar = mutants[i], n, n
				}
			}
		}
		if left < record {
			record, stale = left, -1
		}
	}
	return nil
}

// candidatesLeft counts those that singles and locked candidates leave in a grid with a solution.
func (c *Climber) candidatesLeft(puzzle *grid.Grid) (n int) {
	var candidates [grid.Cells]grid.DigitSet
	c.settler.Settle(puzzle, &candidates)
	for _, digits := range candidates {
		n += digits.Len()
	}
	return n
}

// lowerCount moves to the change with fewest solutions, even if it has up to
// twice as many, until there is one or they get no fewer.
func (c *Climber) lowerCount(ctx context.Context, d *draft) error {
	d.solutions = fewSolutions
	record := d.solutions
	for stale := 0; d.solutions > 1 && stale < countingTries && c.hasWorkLeft(); stale++ {
		c.changeDigits(&d.puzzle, c.mutants[:halfBrood])
		limit := min(fewSolutions, d.solutions+1+c.random.IntN(d.solutions+3))
		if err := c.takeFewest(ctx, d, halfBrood, limit); err != nil || d.solutions == fewSolutions {
			return err
		}
		if d.solutions < record {
			record, stale = d.solutions, -1
		}
	}
	return nil
}

// changeDigits makes each of mutants a copy of the puzzle in which one clue has
// another digit, or now and then two or three.
func (c *Climber) changeDigits(puzzle *grid.Grid, mutants []grid.Grid) {
	const tries = 20 // A dense pattern may have no clue that can change alone.
	for i := range mutants {
		for range tries {
			mutants[i] = *puzzle
			if c.changeSome(&mutants[i], max(1, c.random.IntN(8)-4)) {
				break
			}
			mutants[i] = *puzzle
		}
	}
}

// changeSome gives up to n clues another digit that no peer has. It returns
// false if one of them is left with none.
func (c *Climber) changeSome(puzzle *grid.Grid, n int) bool {
	before := *puzzle
	var buffer [3]grid.Cell
	cells := buffer[:n]
	for i := range cells {
		cells[i] = c.marked[c.random.IntN(len(c.marked))]
	}
	blank(puzzle, cells)
	for _, cell := range cells {
		if puzzle[cell] != 0 {
			continue
		}
		digits := puzzle.Candidates(cell) &^ before[cell].Set()
		if digits == 0 {
			return false
		}
		puzzle[cell] = c.drawDigit(digits)
	}
	return true
}
