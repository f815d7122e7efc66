package rating

import (
	"cmp"
	"context"
	"errors"

	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// ErrFull is the error for a grid with no empty cell.
var ErrFull = errors.New("the grid is already full, so there is nothing to rate")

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

	truth     truth
	board     board
	marks     marks // the board as climb last saw it
	marked    bool  // marks and stale belong to this puzzle
	stale     [levels]scope
	unaligned [2]board // the last boards with no aligned pair, and no triplet
	locks     []locking
	move      move
	labour    labour

	chainer *chainer // made when first needed
}

// New returns a rater.
func New() *Rater { return new(Rater) }

// Rate rates a puzzle as it is given: an equivalent one may rate differently.
//
// A puzzle without exactly one solution gets the error of [solver.Unique], and
// a full grid gets [ErrFull]. Meeting the ceiling or running out of budget is
// no error: see [Rating.Exact].
func (r *Rater) Rate(ctx context.Context, puzzle grid.Grid, options Options) (Rating, error) {
	return r.solve(ctx, &puzzle, &options, nil)
}

// Path is [Rater.Rate], and also returns the steps in order. If the rating is
// not exact they stop short of the solution.
func (r *Rater) Path(ctx context.Context, puzzle grid.Grid, options Options) ([]Step, Rating, error) {
	var steps []Step
	rating, err := r.solve(ctx, &puzzle, &options, &steps)
	if err != nil {
		return nil, Rating{}, err
	}
	return steps, rating, nil
}

// Next returns the step that the ladder takes in a position. Candidates that
// the rules forbid are ignored.
//
// options.Solution should be the only solution of the puzzle that the position
// came from. Without it, the position's own digits must have one solution. The
// error wraps [ErrMistake] if a digit is wrong or a true candidate is gone, and
// may also be [ErrFull], [ErrCeiling], [ErrBudget] or [ErrNoStep].
func (r *Rater) Next(ctx context.Context, position Position, options Options) (Step, error) {
	if err := options.prove(&position.Grid); err != nil {
		return Step{}, err
	}
	if err := position.check(&options.Solution); err != nil {
		return Step{}, err
	}
	if err := r.begin(ctx, &position.Grid, &options, true); err != nil {
		return Step{}, err
	}
	for x := range candidate(candidates) {
		if !mask(position.Candidates[x.cell()]).has(x.digit()) {
			r.board.eliminate(x)
		}
	}
	if !r.hiddenSingle() {
		if _, err := r.climb(); err != nil {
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

func (r *Rater) begin(ctx context.Context, puzzle *grid.Grid, options *Options, explain bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := options.prove(puzzle); err != nil {
		return err
	}
	if !r.truth.load(&r.board, puzzle, &options.Solution) {
		return errBadSolution
	}
	if !r.board.empty.any() {
		return ErrFull
	}
	r.ctx, r.explain, r.marked = ctx, explain, false
	r.ceiling, r.budget = cmp.Or(options.Ceiling, MaxScore), cmp.Or(options.Budget, DefaultBudget)
	return nil
}

// solve climbs the ladder until the grid is full or a limit is met. It appends
// the steps to path, unless that is nil.
func (r *Rater) solve(ctx context.Context, puzzle *grid.Grid, options *Options, path *[]Step) (Rating, error) {
	if err := r.begin(ctx, puzzle, options, path != nil); err != nil {
		return Rating{}, err
	}
	var sum tally
	start := r.board
	r.labour = labour{cellsTerm: float64(start.empty.len())}
	for {
		r.singles(&sum, path)
		if sum.Exact = !r.board.empty.any(); sum.Exact || sum.ER > r.ceiling {
			break
		}
		score, err := r.climb()
		if err != nil {
			if ctx.Err() != nil {
				return Rating{}, ctx.Err()
			}
			sum.reach(score, Unknown)
			sum.Exact = errors.Is(err, ErrNoStep)
			break
		}
		sum.add(r.move.technique, 1, score, score, r.move.placement != noCandidate)
		r.labour.step(score)
		if r.take(path); score > r.ceiling {
			break
		}
	}
	r.labour[hardestTerm] = float64(sum.ER - MinScore)
	if sum.Exact || sum.ER <= r.ceiling {
		r.labour.goRoundDigits(start, &r.truth)
		r.labour.takeEverySingle(start, &r.truth)
	}
	sum.Effort = r.labour.seconds()
	return sum.Rating, nil
}

// singles places hidden singles until there are none.
func (r *Rater) singles(sum *tally, path *[]Step) {
	if path == nil {
		r.board.sweep(&r.truth, sum, &r.labour)
		return
	}
	swept := r.board
	swept.sweep(&r.truth, sum, &r.labour)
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
