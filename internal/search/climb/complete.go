package climb

import (
	"context"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/grid"
)

// A completer finds every way to give a grid one solution by adding one clue.
// It lists the grid's solutions: a digit that stands in a cell in just one of
// them is such a clue. That is far cheaper than solving for each clue in turn.
type completer struct {
	kernel  lanes.Kernel
	machine *lanes.Machine // made when it is first needed
	tallies []tally
}

// A tally counts the solutions of one grid, by the digit in each cell.
type tally struct {
	solutions []grid.Grid
	count     [grid.Cells][16]uint16
	latest    [grid.Cells][16]uint16 // the index of a solution that was counted there
}

// complete appends to found the proper puzzles that are one of grids, or one of
// them with a clue added. It passes over a grid with more than limit solutions.
// It also returns how many solutions it listed.
func (c *completer) complete(ctx context.Context, grids []grid.Grid, limit int, found []dig.Candidate) (
	[]dig.Candidate, int, error,
) {
	if err := c.list(ctx, grids, limit+1); err != nil {
		return found, 0, err
	}
	listed := 0
	for i := range grids {
		t := &c.tallies[i]
		listed += len(t.solutions)
		switch n := len(t.solutions); {
		case n == 1:
			found = append(found, dig.Candidate{Puzzle: grids[i], Solution: t.solutions[0]})
		case 1 < n && n <= limit:
			found = t.appendCompletions(found, &grids[i])
		}
	}
	return found, listed, nil
}

// list lists up to limit solutions of each grid, a grid in each lane.
func (c *completer) list(ctx context.Context, grids []grid.Grid, limit int) error {
	if c.machine == nil {
		c.machine = lanes.New(c.kernel)
	}
	for len(c.tallies) < len(grids) {
		c.tallies = append(c.tallies, tally{})
	}
	var inLane [lanes.Width]*tally
	next := 0
	load := func(lane int) {
		if next < len(grids) {
			inLane[lane] = &c.tallies[next]
			inLane[lane].solutions = inLane[lane].solutions[:0]
			c.machine.Load(lane, &grids[next])
			next++
		}
	}
	c.machine.Reset()
	for lane := range c.machine.Lanes().All() {
		load(lane)
	}
	for c.machine.Busy() {
		if err := ctx.Err(); err != nil {
			return err
		}
		found, exhausted := c.machine.Run()
		for lane := range found.All() {
			t := inLane[lane]
			t.solutions = append(t.solutions, grid.Grid{})
			c.machine.Solution(lane, &t.solutions[len(t.solutions)-1])
			if len(t.solutions) == limit || !c.machine.Resume(lane) {
				load(lane)
			}
		}
		for lane := range exhausted.All() {
			load(lane)
		}
	}
	return nil
}

// appendCompletions goes by cell and digit, so that the order in which the
// solver found the solutions changes nothing.
func (t *tally) appendCompletions(found []dig.Candidate, base *grid.Grid) []dig.Candidate {
	clear(t.count[:])
	for i := range t.solutions {
		for cell, digit := range &t.solutions[i] {
			t.count[cell][digit&15]++
			t.latest[cell][digit&15] = uint16(i)
		}
	}
	for cell := range t.count {
		for digit := grid.Digit(1); digit <= 9; digit++ {
			if t.count[cell][digit] == 1 {
				completed := dig.Candidate{Puzzle: *base, Solution: t.solutions[t.latest[cell][digit]]}
				completed.Puzzle[cell] = digit
				found = append(found, completed)
			}
		}
	}
	return found
}
