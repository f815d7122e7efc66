package solver

import (
	"context"

	"example.com/ninefold/internal/lanes"
	"example.com/ninefold/solver/grid"
)

// laneEngine feeds a batch through a machine: a lane that finishes takes the
// next puzzle.
type laneEngine struct{ machine *lanes.Machine }

func newLaneEngine(kernel lanes.Kernel) *laneEngine { return &laneEngine{lanes.New(kernel)} }

func (e *laneEngine) solve(ctx context.Context, puzzles []grid.Grid, limit int, results []Result) error {
	machine := e.machine
	machine.Reset()
	var holding [lanes.Width]*Result
	next, idle := 0, machine.Lanes()
	for {
		for lane := range idle.All() {
			if next < len(puzzles) {
				machine.Load(lane, &puzzles[next])
				holding[lane] = &results[next]
				results[next].Count = 0
				next++
			}
		}
		if !machine.Busy() {
			return nil
		}
		if err := ctx.Err(); err != nil {
			return err
		}

		var found lanes.Set
		found, idle = machine.Run()
		for lane := range found.All() {
			result := holding[lane]
			if result.Count++; result.Count == 1 {
				machine.Solution(lane, &result.Solution)
			}
			if result.Count == limit || !machine.Resume(lane) {
				idle |= 1 << lane
			}
		}
		for lane := range idle.All() {
			result := holding[lane]
			result.Guesses = machine.Guesses(lane)
			if result.Count == 0 {
				result.Solution = grid.Grid{}
			}
		}
	}
}
