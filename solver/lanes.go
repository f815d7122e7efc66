package solver

import (
	"context"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/solver/grid"
)

// laneEngine feeds a batch through a machine: a lane that finishes takes the
// next puzzle.
type laneEngine struct {
	machine *lanes.Machine
	rescue  oneByOne // made when first needed
}

// A sparse grid can hide a contradiction from the lanes' guess rule for
// millions of guesses, while the hardest proper puzzles need a few thousand. A
// lane that goes this long without a solution hands its puzzle to a slower
// search that learns where the trouble is.
const patience = 1 << 13

func newLaneEngine(kernel lanes.Kernel) *laneEngine {
	machine := lanes.New(kernel)
	machine.Patience = patience
	return &laneEngine{machine: machine}
}

func (e *laneEngine) solve(ctx context.Context, puzzles []grid.Grid, limit int, results []Result) error {
	machine := e.machine
	machine.Reset()
	var holding [lanes.Width]int // the index of each lane's puzzle
	next, idle := 0, machine.Lanes()
	for {
		for lane := range idle.All() {
			if next < len(puzzles) {
				machine.Load(lane, &puzzles[next])
				holding[lane] = next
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

		found, exhausted := machine.Run()
		idle = exhausted
		for lane := range found.All() {
			result := &results[holding[lane]]
			if result.Count++; result.Count == 1 {
				machine.Solution(lane, &result.Solution)
			}
			if result.Count == limit || !machine.Resume(lane) {
				idle |= 1 << lane
			}
		}
		for lane := range idle.All() {
			result := &results[holding[lane]]
			result.Guesses = 0
			if exhausted>>lane&1 == 1 && machine.GaveUp(lane) {
				if err := e.startOver(ctx, puzzles[holding[lane]:][:1], limit, results[holding[lane]:]); err != nil {
					return err
				}
			}
			result.Guesses += machine.Guesses(lane)
			if result.Count == 0 {
				result.Solution = grid.Grid{}
			}
		}
	}
}

func (e *laneEngine) startOver(ctx context.Context, puzzle []grid.Grid, limit int, result []Result) error {
	if e.rescue == nil {
		e.rescue = newCover(true).search
	}
	return e.rescue.solve(ctx, puzzle, limit, result)
}
