package order

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Judge holds puzzles against orders. It is the scratch space of one worker.
type Judge struct {
	rater   *rating.Rater
	paths   paths.Solver
	solver  *solver.Solver
	fewer   []puzzle.Puzzle
	answers []solver.Outcome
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

// Meets reports whether a stored puzzle meets an order. It does not change p.
func (j *Judge) Meets(ctx context.Context, o *Order, p *teach.Graded) (bool, error) {
	if !p.Tagged() {
		tagged := *p
		p = &tagged
	}
	v, err := j.Examine(ctx, o, p)
	if err != nil || !v.Met || !o.Minimal || o.HasPattern() {
		return v.Met && err == nil, err
	}
	spare, err := j.spareOrbits(ctx, p.Puzzle, o.orbitSymmetry(p))
	return spare == 0 && err == nil, err
}

// Examine holds a proper puzzle against an order, with the cheapest tests first.
// It rates and tags the puzzle where a test needs that and it has not been done.
// A rating stops at the order's ceiling, so of several orders the one with the
// highest must examine a puzzle first.
//
// It trusts that the puzzle was dug to be minimal if the order wants that, unless
// the order has a pattern.
func (j *Judge) Examine(ctx context.Context, o *Order, p *teach.Graded) (v Verdict, err error) {
	if !o.fitsShape(p) {
		return Verdict{Reason: WrongClues}, nil
	}
	if o.Minimal && o.HasPattern() {
		v.Work++
		v.Spare, err = j.spareOrbits(ctx, p.Puzzle, o.orbitSymmetry(p))
		if err != nil || v.Spare > 0 {
			v.Reason = WrongClues
			return v, err
		}
	}
	if o.Needs != catalog.Unknown {
		v.Trial, err = j.paths.Trial(ctx, p.Puzzle, &p.Solution, o.Needs, o.Besides)
		v.Work += trialWork(o.Needs, v.Trial)
		if err != nil || v.Trial.Stuck == 0 || v.Trial.Left > 0 {
			v.Reason = NotNeeded
			return v, err
		}
	}
	if o.Unrated {
		v.Met = true
		return v, nil
	}
	if p.Puzzle.IsClassic() {
		err = j.examineClassic(ctx, o, p, &v)
	} else {
		err = j.examineVariant(ctx, o, p, &v)
	}
	return v, err
}

func (j *Judge) examineVariant(ctx context.Context, o *Order, p *teach.Graded, v *Verdict) error {
	if !p.Tagged() {
		_, ceiling := o.BandRange()
		_, work, err := j.Grade(ctx, p, ceiling, cmp.Or(o.MaxHardest, catalog.NestedForcingChains))
		v.Work += work
		if err != nil || !p.Tagged() {
			v.Reason = TooHard
			return err
		}
	}
	reason, rejected := o.Rejects(p)
	v.Reason, v.Met = reason, !rejected
	return nil
}

// Grade tags a variant whose simple path ends with no step above a band, and none
// after a technique. Otherwise it returns the cells that are left open.
func (j *Judge) Grade(ctx context.Context, p *teach.Graded, ceiling rating.Band, hardest catalog.Technique) (
	open puzzle.CellSet, work int64, err error,
) {
	tags, within, err := j.paths.GradeUpTo(ctx, p.Puzzle, &p.Solution, ceiling, hardest)
	if err != nil {
		return open, 0, fmt.Errorf("grading %v: %w", p.Puzzle, err)
	}
	if within {
		p.Tags, p.CatalogVersion = tags, catalog.Version
	} else {
		open = j.paths.Open()
	}
	return open, gradingWork(p.Puzzle.Rules, &tags), nil
}

// examineClassic counts the same work whether or not another order has paid for it.
func (j *Judge) examineClassic(ctx context.Context, o *Order, p *teach.Graded, v *Verdict) error {
	ceiling := o.Highest()
	if p.Rating.ER == 0 {
		if _, err := j.Rate(ctx, p, ceiling); err != nil {
			return err
		}
	}
	if p.Rating.ER > ceiling {
		v.Reason = TooHard
		return nil
	}
	work := ratingWork(&p.Rating)
	v.Work += work
	if reason, rejected := o.rejectsGrade(p); rejected {
		v.Reason = reason
		return nil
	}
	if o.usesTags() {
		v.Work += 1 + work // The simple path costs about as much as the rated one.
		if err := j.Tag(ctx, p); err != nil {
			return err
		}
	}
	v.Reason, v.Met = NoTechnique, o.fitsTags(p)
	return nil
}

// Rate rates a classic puzzle up to the first step above a ceiling, and returns
// the work that its chains took.
func (j *Judge) Rate(ctx context.Context, p *teach.Graded, ceiling rating.Score) (work int64, err error) {
	options := rating.Options{Ceiling: ceiling, Solution: *p.Solution.Classic()}
	p.Rating, err = j.rater.Rate(ctx, *p.Puzzle.Givens.Classic(), options)
	if err != nil {
		return 0, fmt.Errorf("rating %v: %w", *p.Puzzle.Givens.Classic(), err)
	}
	return ratingWork(&p.Rating), nil
}

// Tag gives a puzzle the techniques of its simple path, unless it has them: see
// [teach.Graded.Tag].
func (j *Judge) Tag(ctx context.Context, p *teach.Graded) error {
	if p.Tagged() {
		return nil
	}
	if err := p.Tag(ctx, &j.paths); err != nil {
		return fmt.Errorf("tagging %v: %w", *p.Puzzle.Givens.Classic(), err)
	}
	return nil
}

// spareOrbits counts the orbits of clues without which a puzzle still has one solution.
func (j *Judge) spareOrbits(ctx context.Context, p puzzle.Puzzle, symmetry grid.Symmetry) (spare int, err error) {
	j.fewer = j.fewer[:0]
	left := p.Givens // the clues whose orbits have not been tried
	for _, first := range p.Rules.Cells() {
		if left[first] == 0 {
			continue
		}
		fewer := p
		for cell := first; left[cell] != 0; cell = p.Rules.Image(symmetry, cell) {
			left[cell], fewer.Givens[cell] = 0, 0
		}
		j.fewer = append(j.fewer, fewer)
	}
	j.answers = slices.Grow(j.answers[:0], len(j.fewer))[:len(j.fewer)]
	err = j.solver.SolvePuzzles(ctx, j.fewer, 2, j.answers)
	for i := range j.fewer {
		if j.answers[i].Count == 1 && !j.answers[i].GaveUp {
			spare++
		}
	}
	return spare, err
}
