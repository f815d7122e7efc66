package bench

import (
	"context"
	"slices"
	"time"
)

// An entrant is a solver with what the probes found.
type entrant struct {
	*Solver
	mode                Mode          // Auto for a built-in solver that may join any mode
	startUp, startUpCPU time.Duration // 0 in process

	// lastPace is an external program's time for a puzzle, in seconds, on the
	// controls or on the last set that it was calibrated on.
	lastPace float64
	// hangs is set if the solver timed out on the easiest of puzzles, so that it
	// need not be waited for on every set.
	hangs *Failure
	// numbersLines is set if the number in front of its solutions is no count.
	// Nothing is gained by that: it then has to say "many" in some other way.
	numbersLines bool
}

// probe measures a solver's start-up, and finds the mode to rank it in.
func (h *harness) probe(ctx context.Context, s *Solver, controls *controls) (*entrant, error) {
	e := &entrant{Solver: s, mode: h.Mode}
	if s.engine == nil && h.Mode == Auto {
		e.mode = First
	}
	if (s.Trusted || s.CountsOnly) && h.Mode == Auto {
		e.mode = Unique
	}
	if !s.process() || len(controls.unique) == 0 {
		return e, nil
	}
	if err := h.measureStartUp(ctx, e, asTheyAre(controls.unique[:1])); err != nil || e.hangs != nil || s.engine != nil {
		return e, err
	}
	return e, h.learnHabits(ctx, e, controls)
}

// learnHabits runs a program on the controls, to see how it answers.
func (h *harness) learnHabits(ctx context.Context, e *entrant, controls *controls) error {
	const ofAKind = 4
	b := asTheyAre(slices.Concat(upTo(controls.unique, ofAKind), upTo(controls.ambiguous, ofAKind)))
	v, err := h.attempt(ctx, e, First, b, h.Timeout)
	if err != nil {
		return err
	}
	e.lastPace = max(0, v.elapsed-e.startUp).Seconds() / float64(len(b.puzzles))
	for i, a := range v.answers[:min(len(v.answers), len(b.puzzles))] {
		e.numbersLines = e.numbersLines || a.leading && b.sources[i].count == 1 && a.count != 1
	}
	if e.numbersLines {
		ignoreLeadingNumbers(v.answers)
	}
	// To speak of uniqueness even once is to claim the harder job, and be held to it.
	speaksOfUniqueness := func(a answer) bool { return a.kind == claimsMany || a.kind == claimsUnique }
	if h.Mode == Auto && slices.ContainsFunc(v.answers, speaksOfUniqueness) {
		e.mode = Unique
	}
	return nil
}

func ignoreLeadingNumbers(answers []answer) {
	for i := range answers {
		if answers[i].leading {
			answers[i].claim = claim{}
		}
	}
}

// measureStartUp times the whole process on one puzzle that singles solve. An
// empty input would not do: some programs refuse it, and some set themselves up
// only at the first puzzle.
//
// A solver that answers wrongly or crashes here goes on to its contests, to fail
// on puzzles that the user knows.
func (h *harness) measureStartUp(ctx context.Context, e *entrant, b batch) error {
	const fewestRuns, mostRuns = 2, 5
	var times, cpuTimes []time.Duration
	deadline := time.Now().Add(h.timeForProbe())
	for len(times) < fewestRuns || len(times) < mostRuns && time.Now().Before(deadline) {
		v, err := h.attempt(ctx, e, First, b, h.Timeout)
		if err != nil {
			return err
		}
		if v.status == TimedOut {
			e.hangs = b.failure(v)
			return nil
		}
		times, cpuTimes = append(times, v.elapsed), append(cpuTimes, v.cpu)
	}
	slices.Sort(times)
	slices.Sort(cpuTimes)
	e.startUp, e.startUpCPU = times[(len(times)-1)/2], cpuTimes[(len(times)-1)/2]
	return nil
}
