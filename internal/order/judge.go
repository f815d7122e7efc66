package order

import (
	"context"
	"fmt"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// A Reason tells why a candidate was thrown away.
type Reason int

// The reasons.
const (
	WrongClues Reason = iota
	TooEasy
	TooHard
	NoTechnique
	ClimbFailed
	WrongEffort
	NotNeeded
	Reasons // how many there are
)

var reasonNames = [Reasons]string{
	WrongClues: "clues", TooEasy: "too_easy", TooHard: "too_hard", NoTechnique: "technique",
	ClimbFailed: "climb", WrongEffort: "effort", NotNeeded: "needs",
}

func (r Reason) String() string { return reasonNames[r] }

// StrayClues returns how far a number of clues is outside the order's range.
func (o Order) StrayClues(clues int) int {
	if o.MaxClues == 0 {
		return 0
	}
	return max(0, o.MinClues-clues, clues-o.MaxClues)
}

// Rejects holds a rated and tagged puzzle against the order, as far as its row
// can show: that leaves out Needs and Minimal.
func (o Order) Rejects(p *teach.Graded) (Reason, bool) {
	if !o.fitsClues(p.Puzzle.Givens.Classic()) {
		return WrongClues, true
	}
	if reason, rejected := o.rejectsRating(&p.Rating); rejected {
		return reason, true
	}
	return NoTechnique, o.Uses != catalog.Unknown && !p.Tags.Uses(o.Uses)
}

func (o Order) fitsClues(puzzle *grid.Grid) bool {
	if o.MaxClues > 0 && o.StrayClues(puzzle.Clues()) > 0 {
		return false
	}
	return !o.HasPattern() || PatternOf(puzzle) == o.Pattern
}

// rejectsRating lets a lower bound meet only an order with no upper one.
func (o Order) rejectsRating(r *rating.Rating) (Reason, bool) {
	switch {
	case r.ER > o.Max, !r.Exact && o.Max < rating.MaxScore:
		return TooHard, true
	case r.ER < o.Min:
		return TooEasy, true
	case o.Technique != rating.Unknown && r.Counts[o.Technique] == 0:
		return NoTechnique, true
	case o.MaxEffort == 0:
		return 0, false
	}
	return WrongEffort, r.Effort < o.MinEffort || r.Effort > o.MaxEffort || !r.Exact && o.MaxEffort < MostEffort
}

// A Judge holds puzzles against orders. It is the scratch space of one worker.
type Judge struct {
	rater   *rating.Rater
	paths   paths.Solver
	solver  *solver.Solver
	fewer   []grid.Grid
	answers [grid.Cells]solver.Result
}

// NewJudge returns a judge.
func NewJudge() *Judge {
	engine, _ := solver.New(solver.Fastest) // which never fails
	return &Judge{rater: rating.New(), solver: engine}
}

// A Verdict tells whether a puzzle meets an order, and else what it lacks.
type Verdict struct {
	Met    bool
	Reason Reason      // unless Met
	Trial  paths.Trial // if the reason is NotNeeded
	Spare  int         // the orbits of clues that could go, if that is the reason
	Work   int64       // in units of about one candidate dug
}

// Examine holds a proper puzzle against an order, with the cheapest tests
// first. It rates the puzzle if it gets that far, and tags it if the order asks
// about the simple path. It trusts that the puzzle was dug to be minimal if the
// order wants that, unless the order has a pattern.
func (j *Judge) Examine(ctx context.Context, o *Order, p *teach.Graded) (v Verdict, err error) {
	if o.HasPattern() && o.Minimal {
		v.Work++
		v.Spare, err = j.spareOrbits(ctx, p.Puzzle.Givens.Classic(), o.Symmetry)
	}
	if err != nil || v.Spare > 0 || !o.fitsClues(p.Puzzle.Givens.Classic()) {
		v.Reason = WrongClues
		return v, err
	}
	if o.Unrated {
		v.Met = true
		return v, nil
	}
	if o.Needs != catalog.Unknown {
		v.Trial, err = j.paths.Trial(ctx, *p.Puzzle.Givens.Classic(), *p.Solution.Classic(), o.Needs, o.Besides)
		v.Work += trialWork(o.Needs, v.Trial)
		if err != nil || !needed(v.Trial) {
			v.Reason = NotNeeded
			return v, err
		}
	}
	work, err := j.Rate(ctx, p, o.Max)
	v.Work += work
	if err != nil {
		return v, err
	}
	if _, rejected := o.rejectsRating(&p.Rating); !rejected && o.Uses != catalog.Unknown {
		v.Work += 1 + work // The simple path costs about as much as the rated one.
		err = j.Tag(ctx, p)
	}
	reason, rejected := o.Rejects(p)
	v.Reason, v.Met = reason, !rejected
	return v, err
}

func needed(trial paths.Trial) bool { return trial.Stuck > 0 && trial.Left == 0 }

// Rate rates p up to the first step above a ceiling, and returns the work that
// its chains took.
func (j *Judge) Rate(ctx context.Context, p *teach.Graded, ceiling rating.Score) (work int64, err error) {
	p.Rating, err = j.rater.Rate(ctx, *p.Puzzle.Givens.Classic(), rating.Options{Ceiling: ceiling, Solution: *p.Solution.Classic()})
	if err != nil {
		return 0, fmt.Errorf("rating %v: %w", *p.Puzzle.Givens.Classic(), err)
	}
	return ratingWork(&p.Rating), nil
}

// Tag gives a rated puzzle the techniques of its simple path: see [teach.Graded.Tag].
func (j *Judge) Tag(ctx context.Context, p *teach.Graded) error {
	if err := p.Tag(ctx, &j.paths); err != nil {
		return fmt.Errorf("tagging %v: %w", *p.Puzzle.Givens.Classic(), err)
	}
	return nil
}

// NeedsJudge reports whether the order has a condition that no column of a
// corpus shows.
func (o Order) NeedsJudge() bool { return o.HasPattern() || o.Minimal || o.Needs != catalog.Unknown }

// Confirm holds a stored puzzle against the conditions that no column shows.
func (j *Judge) Confirm(ctx context.Context, o *Conditions, p *teach.Graded) (bool, error) {
	if !o.fitsClues(p.Puzzle.Givens.Classic()) {
		return false, nil
	}
	if o.Needs != catalog.Unknown {
		trial, err := j.paths.Trial(ctx, *p.Puzzle.Givens.Classic(), *p.Solution.Classic(), o.Needs, o.Besides)
		if err != nil || !needed(trial) {
			return false, err
		}
	}
	if o.Minimal {
		symmetry := grid.NoSymmetry
		if o.byOrbit {
			symmetry = p.Symmetry
		}
		spare, err := j.spareOrbits(ctx, p.Puzzle.Givens.Classic(), symmetry)
		return err == nil && spare == 0, err
	}
	return true, nil
}

// spareOrbits counts the orbits of clues without which a puzzle still has one solution.
func (j *Judge) spareOrbits(ctx context.Context, puzzle *grid.Grid, symmetry grid.Symmetry) (spare int, err error) {
	j.fewer = j.fewer[:0]
	for _, orbit := range dig.Orbits(symmetry) {
		fewer := *puzzle
		for _, cell := range orbit.Cells() {
			fewer[cell] = 0
		}
		if fewer != *puzzle {
			j.fewer = append(j.fewer, fewer)
		}
	}
	err = j.solver.Solve(ctx, j.fewer, 2, j.answers[:])
	for i := range j.fewer {
		if j.answers[i].Count == 1 {
			spare++
		}
	}
	return spare, err
}
