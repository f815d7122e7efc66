package solver

import (
	"context"

	"example.com/ninefold/internal/engine/count"
	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/solver/grid"
)

// laneEngine feeds a batch through a machine. A lane that finishes takes the
// next puzzle, and when there is none, a branch of one that is still in hand.
type laneEngine struct {
	machine *lanes.Machine
	rescue  engine         // made when first needed
	counter *count.Counter // likewise

	batch
	holding [lanes.Width]int // the index of each lane's puzzle
	idle    lanes.Set
	sharing sharing
}

func newLaneEngine(kernel lanes.Kernel) *laneEngine {
	machine := lanes.New(kernel)
	machine.Patience = patience
	return &laneEngine{machine: machine}
}

func (e *laneEngine) solve(ctx context.Context, b batch) error {
	e.machine.Reset()
	e.batch, e.idle, e.sharing = b, e.machine.Lanes(), sharing{}
	defer func() { e.batch = batch{} }()
	next := 0
	for {
		for lane := range e.idle.All() {
			if next < len(b.puzzles) {
				e.load(lane, next)
				next++
			}
		}
		if !e.machine.Busy() {
			return nil
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		found, exhausted := e.run()
		if err := e.collect(ctx, found, exhausted); err != nil {
			return err
		}
	}
}

func (e *laneEngine) load(lane, index int) {
	e.machine.Load(lane, &e.puzzles[index])
	if e.candidates != nil {
		e.machine.Restrict(lane, e.candidates)
	}
	e.holding[lane] = index
	e.results[index] = Result{}
	e.idle &^= 1 << lane
	e.sharing.begin(lane)
}

// run is [lanes.Machine.Run], but gives idle lanes each branch as it appears.
func (e *laneEngine) run() (found, exhausted lanes.Set) {
	for sweeps := 0; found|exhausted == 0 && sweeps < lanes.SweepsPerRun; sweeps++ {
		for lane := range e.idle.All() {
			donor, ok := e.machine.Share(lane)
			if !ok {
				break
			}
			e.holding[lane] = e.holding[donor]
			e.idle &^= 1 << lane
			e.sharing.follow(lane, donor)
		}
		found, exhausted = e.machine.Sweep()
	}
	return found, exhausted
}

// collect takes what the lanes have to say after a run. Dealing with one lane
// may release others of the same puzzle.
func (e *laneEngine) collect(ctx context.Context, found, exhausted lanes.Set) error {
	for lane := range (found | exhausted).All() {
		var err error
		switch {
		case e.idle.Has(lane): // another lane has released it
		case found.Has(lane):
			err = e.found(ctx, lane)
		case e.machine.GaveUp(lane):
			err = e.startOver(ctx, lane)
		default:
			e.release(1 << lane)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// found records the solution that a lane has just found, and sends the lane on.
func (e *laneEngine) found(ctx context.Context, lane int) error {
	index := e.holding[lane]
	result := &e.results[index]
	if e.sharing.claimFirst(lane) {
		e.machine.Solution(lane, &result.Solution)
	}
	final := e.sharing.counted.Has(lane)
	if !final {
		result.Count++
		final = result.Count == e.limit
	}
	if !final && e.isTimeForBulk(result.Count) {
		var err error
		final, err = e.countInBulk(ctx, index)
		if err != nil {
			return err
		}
	}
	switch {
	case final:
		e.release(e.sharing.finishCount(lane))
	case !e.machine.Resume(lane):
		e.release(1 << lane)
	}
	return nil
}

// release makes lanes idle.
func (e *laneEngine) release(set lanes.Set) {
	for lane := range set.All() {
		e.results[e.holding[lane]].Guesses += e.machine.Guesses(lane)
		e.sharing.end(lane)
	}
	e.machine.Stop(set)
	e.idle |= set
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
