package rating

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// ErrFull is the error for a grid with no empty cell.
var ErrFull = grid.ErrFull

// The reasons why [Rater.Next] may find no step in a sound position.
var (
	ErrCeiling = errors.New("the next step is above the ceiling")
	ErrBudget  = errors.New("the budget ran out before a step was found")
	ErrNoStep  = errors.New("no technique on the ladder applies")
)

var errBadSolution = errors.New("the solution given does not solve the puzzle")

// DefaultBudget is the budget of [Options] that do not give one.
const DefaultBudget = 500_000_000

// Options limit the work on one puzzle. The zero value rates in full, within
// the default budget.
type Options struct {
	// Ceiling, unless 0, ends the work as soon as a step is known to score
	// above it. The puzzle is within the ceiling if its ER is.
	Ceiling Score

	// Budget limits the search for chains; 0 stands for [DefaultBudget]. Each
	// time that a level of chains is tried, it takes a fixed number of units
	// for each candidate on the grid. So the same puzzle and budget give the
	// same rating on any machine.
	Budget int64

	// Solution, unless it is the zero grid, must have been proved to be the
	// puzzle's only solution. It saves running the solver.
	Solution grid.Grid
}

// A Rater is the scratch space of one worker. The zero value is ready to use.
// It is not safe for concurrent use, and must not be copied after use.
type Rater struct {
	ctx     context.Context // of the call in progress
	ceiling Score
	budget  int64 // what is left
	explain bool  // finders must give evidence

	solution solution
	board    board
	marks    marks         // the board as findMove last saw it
	marked   bool          // marks and stale belong to this puzzle
	stale    [levels]scope // by level
	setScope setScope
	loopFree loopFreePairs
	locks    []locking
	move     move
	effort   effort

	chains *chainSearch   // made when first needed
	solver *solver.Solver // the same
}

// New returns a rater.
func New() *Rater { return new(Rater) }

// Rate rates a puzzle as it is given: an equivalent one may rate differently.
//
// A puzzle without exactly one solution gets the error of [solver.Unique], and
// a full grid gets [ErrFull]. Meeting the ceiling or running out of budget is
// no error: see [Rating.Exact].
func (r *Rater) Rate(ctx context.Context, puzzle grid.Grid, options Options) (Rating, error) {
	if err := r.begin(ctx, &puzzle, &options, false); err != nil {
		return Rating{}, err
	}
	return r.solve(nil)
}

// Path is [Rater.Rate], and also returns the steps in order. If the rating is
// not exact they stop short of the solution.
func (r *Rater) Path(ctx context.Context, puzzle grid.Grid, options Options) ([]Step, Rating, error) {
	if err := r.begin(ctx, &puzzle, &options, true); err != nil {
		return nil, Rating{}, err
	}
	return r.path()
}

// RateFrom is [Rater.Rate] for a position: a puzzle that is partly solved, or a
// pencil-mark puzzle, whose digits alone may have many solutions. Candidates
// that the rules forbid are ignored.
//
// The position must have exactly one solution among its candidates, or the
// error wraps [solver.ErrNoSolution] or [solver.ErrManySolutions]. If it
// disagrees with options.Solution, the error wraps [ErrMistake].
func (r *Rater) RateFrom(ctx context.Context, position Position, options Options) (Rating, error) {
	if err := r.beginFrom(ctx, &position, &options, false); err != nil {
		return Rating{}, err
	}
	return r.solve(nil)
}

// PathFrom is [Rater.Path] for a position, which it takes as [Rater.RateFrom] does.
func (r *Rater) PathFrom(ctx context.Context, position Position, options Options) ([]Step, Rating, error) {
	if err := r.beginFrom(ctx, &position, &options, true); err != nil {
		return nil, Rating{}, err
	}
	return r.path()
}

// Next returns the step that the ladder takes in a position. Candidates that
// the rules forbid are ignored.
//
// options.Solution should be the only solution of the puzzle that the position
// came from. Without it, the position's digits must have one solution, or else
// its digits and candidates together. The error wraps [ErrMistake] if a digit
// is wrong or a true candidate is gone, and may also be [ErrFull],
// [ErrCeiling], [ErrBudget] or [ErrNoStep].
func (r *Rater) Next(ctx context.Context, position Position, options Options) (Step, error) {
	if err := options.prove(&position.Grid); err != nil {
		solution, marksErr := r.uniqueFrom(ctx, &position)
		if marksErr != nil {
			return Step{}, cmp.Or(ctx.Err(), err)
		}
		options.Solution = solution
	}
	if err := r.beginFrom(ctx, &position, &options, true); err != nil {
		return Step{}, err
	}
	if !r.hiddenSingle() {
		if _, err := r.findMove(); err != nil {
			return Step{}, err
		}
	}
	if r.move.score > r.ceiling {
		return Step{}, ErrCeiling
	}
	return r.move.step(), nil
}

// prove fills in the solution, if it is missing.
func (o *Options) prove(puzzle *grid.Grid) (err error) {
	if o.Solution == (grid.Grid{}) {
		o.Solution, err = solver.Unique(*puzzle)
	}
	return err
}

// uniqueFrom is [solver.Unique] among a position's candidates.
//
// That is also all that the uniqueness techniques need. Their patterns have
// every one of their candidates, so the second solution that a pattern would
// allow is among the position's candidates, however the others came to be gone.
func (r *Rater) uniqueFrom(ctx context.Context, position *Position) (grid.Grid, error) {
	if r.solver == nil {
		made, err := solver.New(solver.Fastest)
		if err != nil {
			return grid.Grid{}, err
		}
		r.solver = made
	}
	result, err := r.solver.SolveFrom(ctx, position.Grid, new(position.Candidates), 2)
	if err != nil {
		return grid.Grid{}, err
	}
	if result.Count == 0 && position.Grid.Check() == nil {
		return grid.Grid{}, fmt.Errorf("%w among the candidates given", solver.ErrNoSolution)
	}
	return result.Solution, result.Err(position.Grid)
}

func (r *Rater) begin(ctx context.Context, puzzle *grid.Grid, options *Options, explain bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := options.prove(puzzle); err != nil {
		return err
	}
	if !r.solution.load(&r.board, puzzle, &options.Solution) {
		return errBadSolution
	}
	if !r.board.empty.Any() {
		return ErrFull
	}
	r.chains.forgetInnerSteps()
	r.ctx, r.explain, r.marked = ctx, explain, false
	r.ceiling, r.budget = cmp.Or(options.Ceiling, MaxScore), cmp.Or(options.Budget, DefaultBudget)
	return nil
}

// beginFrom is begin, with only the position's candidates on the board.
func (r *Rater) beginFrom(ctx context.Context, position *Position, options *Options, explain bool) error {
	if options.Solution == (grid.Grid{}) {
		solution, err := r.uniqueFrom(ctx, position)
		if err != nil {
			return err
		}
		options.Solution = solution
	}
	if err := position.check(&options.Solution); err != nil {
		return err
	}
	if err := r.begin(ctx, &position.Grid, options, explain); err != nil {
		return err
	}
	for x := range candidate(candidates) {
		if !mask(position.Candidates[x.cell()]).has(x.digit()) {
			r.board.eliminate(x)
		}
	}
	return nil
}

// path is solve, and also returns the steps.
func (r *Rater) path() ([]Step, Rating, error) {
	var steps []Step
	rating, err := r.solve(&steps)
	if err != nil {
		return nil, Rating{}, err
	}
	return steps, rating, nil
}

// solve takes steps until the grid is full or a limit is met. It appends
// the steps to path, unless that is nil.
func (r *Rater) solve(path *[]Step) (Rating, error) {
	var sum tally
	start := r.board
	r.effort = effort{cellsTerm: float64(start.empty.Len())}
	for {
		r.singles(&sum, path)
		sum.Exact = !r.board.empty.Any()
		if sum.Exact || sum.ER > r.ceiling {
			break
		}
		score, err := r.findMove()
		if err != nil {
			if r.ctx.Err() != nil {
				return Rating{}, r.ctx.Err()
			}
			sum.reach(score, Unknown)
			sum.Exact = errors.Is(err, ErrNoStep)
			break
		}
		sum.add(r.move.technique, 1, score, score, r.move.placement != noCandidate)
		r.effort.step(score)
		r.take(path)
		if score > r.ceiling {
			break
		}
	}
	r.effort[hardestTerm] = float64(sum.ER - MinScore)
	if sum.Exact || sum.ER <= r.ceiling {
		r.effort.goRoundDigits(start, &r.solution)
		r.effort.takeEverySingle(start, &r.solution)
	}
	sum.Effort = r.effort.seconds()
	return sum.Rating, nil
}

// singles places hidden singles until there are none.
func (r *Rater) singles(sum *tally, path *[]Step) {
	if path == nil {
		r.board.placeHiddenSingles(&r.solution, sum, &r.effort)
		return
	}
	// The tally and the effort come from the waves, as they do without a path.
	scratch := r.board
	scratch.placeHiddenSingles(&r.solution, sum, &r.effort)
	for r.hiddenSingle() {
		r.take(path)
	}
}

// take applies r.move to the board.
func (r *Rater) take(path *[]Step) {
	if path != nil {
		*path = append(*path, r.move.step())
	}
	if r.move.placement != noCandidate {
		r.board.place(r.move.placement)
		return
	}
	for _, x := range r.move.removals {
		r.board.eliminate(x)
	}
}
