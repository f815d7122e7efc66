package climb

import (
	"context"
	"math/rand/v2"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/grid"
)

// A tridagon is twelve cells in four boxes that three digits cannot fill:
//
//	x . . | x . .
//	. x . | . x .
//	. . x | . . x
//	------+------
//	x . . | . . x
//	. x . | . x .
//	. . x | x . .
//
// From box to box the digits would have to keep their cyclic order, and yet come
// back reversed. Sudoku Explainer has no technique for that, and its chains must
// nest deeply to prove it. So a puzzle in which those cells have little else than
// three digits for candidates is a short climb from the highest ratings.
//
// Such puzzles are made from decoys. A decoy is a grid in which 4 to 9 are all
// placed by the rules, and leave a tridagon among the cells for 1, 2 and 3. It has
// no solution, and clues are taken out of it until it has one.
type tridagon struct {
	cells  []grid.Cell
	digits grid.DigitSet
}

// decoyTridagon is the one in the drawing, of 1, 2 and 3.
var decoyTridagon = tridagon{cells: []grid.Cell{0, 10, 20, 3, 13, 23, 27, 37, 47, 32, 40, 48}, digits: 0b111}

// faults counts the other candidates that the tridagon's cells have in a position,
// and its own that they lack.
func (t *tridagon) faults(stuck *position) (extra, missing int) {
	for _, cell := range t.cells {
		extra += (stuck[cell] &^ t.digits).Len()
		missing += (t.digits &^ stuck[cell]).Len()
	}
	return extra, missing
}

func (c *Climber) hasTridagon() bool { return len(c.tridagon.cells) > 0 }

// tridagonFaults tells how far a puzzle is from the climb's tridagon, if it has one.
func (c *Climber) tridagonFaults(puzzle *grid.Grid) int {
	const perMissing = 3
	if !c.hasTridagon() {
		return 0
	}
	stuck, _ := c.settle(puzzle)
	extra, missing := c.tridagon.faults(&stuck)
	return extra + perMissing*missing
}

// keepsTridagon reports whether singles and locked candidates leave a decoy's whole.
func (c *Climber) keepsTridagon(puzzle *grid.Grid) bool {
	stuck, ok := c.settle(puzzle)
	_, missing := decoyTridagon.faults(&stuck)
	return ok && missing == 0
}

// buildOnDecoys fills the batch with proper puzzles that all have one tridagon,
// at a random place and of random digits.
func (c *Climber) buildOnDecoys(ctx context.Context) error {
	const decoyWork = 100
	c.batch = c.batch[:0]
	for len(c.batch) < freshPuzzles && c.hasWorkLeft() {
		decoys := make([]grid.Grid, brood)
		for i := range decoys {
			decoys[i] = c.drawDecoy()
		}
		c.result.Work += brood * decoyWork
		if err := c.loosen(ctx, decoys); err != nil {
			return err
		}
	}
	seed := c.random.Uint64()
	shuffle := func(g *grid.Grid) { *g = g.Shuffled(rand.New(rand.NewPCG(seed, 0))) }
	for i := range c.batch {
		shuffle(&c.batch[i].Puzzle)
		shuffle(&c.batch[i].Solution)
	}
	var marks grid.Grid
	for i, cell := range decoyTridagon.cells {
		marks[cell] = grid.Digit(i%3 + 1)
	}
	shuffle(&marks)
	for cell, digit := range marks {
		if digit != 0 {
			c.tridagon = tridagon{cells: append(c.tridagon.cells, grid.Cell(cell)), digits: c.tridagon.digits | digit.Set()}
		}
	}
	return c.generator.Reduce(ctx, c.random.Uint64(), c.batch)
}

// loosen takes clues out of each decoy while it still has no solution, and adds it
// to the batch if one more gives it exactly one.
func (c *Climber) loosen(ctx context.Context, decoys []grid.Grid) error {
	const tries = 60
	for try := 0; try < tries && len(decoys) > 0; try++ {
		mutants := c.mutants[:len(decoys)]
		for i := range mutants {
			mutants[i] = decoys[i]
			blank(&mutants[i], c.drawOrbit(&decoys[i], grid.NoSymmetry, true))
		}
		if err := c.solver.Solve(ctx, mutants, 2, c.answers[:]); err != nil {
			return err
		}
		left := decoys[:0]
		for i, answer := range c.answers[:len(mutants)] {
			switch {
			case answer.Count == 0:
				left = append(left, mutants[i])
			case answer.Count == 1 && c.keepsTridagon(&mutants[i]):
				c.batch = append(c.batch, dig.Candidate{Puzzle: mutants[i], Solution: answer.Solution})
			default:
				left = append(left, decoys[i])
			}
		}
		decoys = left
	}
	return nil
}

// drawDecoy returns a random decoy, with 1 and 2 given in one row of the last box.
// There they see no cell of the tridagon, and tell least about the other boxes.
func (c *Climber) drawDecoy() grid.Grid {
	const mostTries = 200 // Many ways to leave the gaps cannot be filled.
	for {
		var decoy grid.Grid
		others, ok := c.drawGaps(&decoy)
		if ok && c.fillDecoy(&decoy, others, new(mostTries)) && c.keepsTridagon(&decoy) {
			return decoy
		}
	}
}

// drawGaps chooses three cells of each house for 1, 2 and 3, and returns the others.
func (c *Climber) drawGaps(decoy *grid.Grid) (others []grid.Cell, ok bool) {
	var gap [grid.Cells]bool
	for _, cell := range decoyTridagon.cells {
		gap[cell] = true
	}
	// The last three rows and columns have three gaps each. Six of those are where
	// they cross the lines of the tridagon, which each lack one, and three in the last box.
	rows, columns := []int{6, 6, 6, 7, 7, 7, 8, 8, 8}, []int{6, 6, 6, 7, 7, 7, 8, 8, 8}
	dig.Shuffle(&c.random, rows)
	dig.Shuffle(&c.random, columns)
	for line := range 6 {
		gap[9*line+columns[line]], gap[9*rows[line]+line] = true, true
	}
	for i := 6; i < 9; i++ {
		cell := 9*rows[i] + columns[i]
		if gap[cell] {
			return nil, false
		}
		gap[cell] = true
	}
	if rows[6] != rows[7] {
		return nil, false
	}
	decoy[9*rows[6]+columns[6]], decoy[9*rows[7]+columns[7]] = 1, 2
	for cell := range grid.Cell(grid.Cells) {
		if !gap[cell] {
			others = append(others, cell)
		}
	}
	return others, true
}

// fillDecoy puts the digits 4 to 9 in the cells, and reports whether it could
// within a budget of tries.
func (c *Climber) fillDecoy(decoy *grid.Grid, cells []grid.Cell, budget *int) bool {
	if len(cells) == 0 {
		return true
	}
	for digits := decoy.Candidates(cells[0]) &^ decoyTridagon.digits; digits != 0 && *budget > 0; {
		*budget--
		decoy[cells[0]] = c.drawDigit(digits)
		if c.fillDecoy(decoy, cells[1:], budget) {
			return true
		}
		digits &^= decoy[cells[0]].Set()
	}
	decoy[cells[0]] = 0
	return false
}
