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

func (e *laneEngine) solve(ctx context.Context, b batch) error {
	puzzles, limit, results := b.puzzles, b.limit, b.results
	machine := e.machine
	machine.Reset()
	var holding [lanes.Width]int // the index of each lane's puzzle
	next, idle := 0, machine.Lanes()
	for {
		for lane := range idle.All() {
			if next < len(puzzles) {
				machine.Load(lane, &puzzles[next])
				if b.candidates != nil {
					machine.Restrict(lane, b.candidates)
				}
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
				alone := b
				alone.puzzles, alone.results = puzzles[holding[lane]:][:1], results[holding[lane]:]
				if err := e.rescuer().solve(ctx, alone); err != nil {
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

func (e *laneEngine) rescuer() oneByOne {
	if e.rescue == nil {
		e.rescue = newCover(true).search
	}
	return e.rescue
}

// list keeps to one lane, so that the order is the same on every kernel. The
// portable kernel is the fastest at that.
func (e *laneEngine) list(ctx context.Context, puzzle grid.Grid, candidates marks, yield func(grid.Grid) bool) error {
	const lane = 0
	machine := lanes.New(lanes.Portable)
	machine.Patience = e.machine.Patience
	machine.Load(lane, &puzzle)
	if candidates != nil {
		machine.Restrict(lane, candidates)
	}
	for machine.Busy() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if found, _ := machine.Run(); found != 0 {
			var solution grid.Grid
			machine.Solution(lane, &solution)
			if !yield(solution) {
				return nil
			}
			machine.Resume(lane)
		}
	}
	if !machine.GaveUp(lane) {
		return nil
	}
	for branch := range machine.Unsearched(lane) {
		wanted := true
		err := e.rescuer().list(ctx, grid.Grid{}, branch, func(solution grid.Grid) bool {
			wanted = yield(solution)
			return wanted
		})
		if err != nil || !wanted {
			return err
		}
	}
	return nil
}
