package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"sync"

	"example.com/ninefold/internal/engine/general"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// DefaultBudget is the guesses that a search of a variant may make, unless
// [Solver.Budget] says otherwise. That is some seconds of work.
const DefaultBudget = 1 << 22

// ErrBudget is wrapped by the error of a search that spent its budget.
var ErrBudget = general.ErrBudget

// An Outcome is what a search found for a puzzle of any kind.
type Outcome struct {
	Count    int         // of solutions, up to the limit
	Solution puzzle.Grid // the first one found; empty if Count is 0
	Guesses  int         // choices made while another was still open
	GaveUp   bool        // the budget ran out, so there may be more solutions than Count
}

// Err returns nil if p, whose outcome this is, has just one solution. Otherwise
// the error wraps [ErrManySolutions], [ErrBudget] or [ErrNoSolution], and names
// any clash among the givens.
func (o *Outcome) Err(p puzzle.Puzzle) error {
	if o.GaveUp && o.Count < 2 {
		return gaveUp(o.Guesses)
	}
	return countError(o.Count, p.Check)
}

func gaveUp(guesses int) error { return fmt.Errorf("%w after %d guesses", ErrBudget, guesses) }

var solvers = sync.Pool{New: func() any { return new(Solver) }}

// UniquePuzzle is [Unique] for a puzzle of any kind, with the errors of
// [Outcome.Err], or that of ctx. It is safe for concurrent use.
func UniquePuzzle(ctx context.Context, p puzzle.Puzzle) (puzzle.Grid, error) {
	if p.IsClassic() {
		solution, err := Unique(*p.Givens.Classic())
		return puzzle.GridOf(solution), err
	}
	s := solvers.Get().(*Solver)
	defer solvers.Put(s)
	outcome, err := s.SolvePuzzle(ctx, p, nil, 2)
	if err := cmp.Or(err, outcome.Err(p)); err != nil {
		return puzzle.Grid{}, err
	}
	return outcome.Solution, nil
}

// SolvePuzzles is [Solver.Solve] for puzzles of any kinds. The solver's [Engine]
// takes the classic ones, and one engine for any rules takes the rest. A variant
// that spends its budget does not stop the batch: its outcome says GaveUp.
func (s *Solver) SolvePuzzles(ctx context.Context, puzzles []puzzle.Puzzle, limit int, outcomes []Outcome) error {
	return s.solveAny(ctx, puzzles, nil, limit, outcomes)
}

// SolvePuzzle is [Solver.SolveFrom] for a puzzle of any kind. The candidates are
// nil, or have an entry for each cell. If the search spends its budget, the error
// wraps [ErrBudget], and the outcome holds what was found until then.
func (s *Solver) SolvePuzzle(
	ctx context.Context, p puzzle.Puzzle, candidates []puzzle.DigitSet, limit int,
) (Outcome, error) {
	var outcomes [1]Outcome
	err := s.solveAny(ctx, []puzzle.Puzzle{p}, candidates, limit, outcomes[:])
	if outcomes[0].GaveUp {
		err = gaveUp(outcomes[0].Guesses)
	}
	return outcomes[0], err
}

func (s *Solver) solveAny(
	ctx context.Context, puzzles []puzzle.Puzzle, candidates []puzzle.DigitSet, limit int, outcomes []Outcome,
) error {
	if err := checkBatch(ctx, len(puzzles), limit, len(outcomes)); err != nil {
		return err
	}
	if s.classics == nil {
		s.classics = new(batch)
	}
	b := s.classics
	*b = batch{puzzles: b.puzzles[:0], limit: limit, results: b.results[:0]}
	for i := range puzzles {
		p := &puzzles[i]
		if err := checkPosition(p, candidates); err != nil {
			return err
		}
		if p.Rules == puzzle.Classic {
			b.puzzles, b.results = append(b.puzzles, *p.Givens.Classic()), append(b.results, Result{})
		} else if err := s.solveVariant(ctx, p, candidates, limit, &outcomes[i]); err != nil {
			return err
		}
	}
	if len(b.puzzles) == 0 {
		return nil
	}
	b.candidates = marksOf(candidates)
	err := s.solve(ctx, *b)
	results := b.results
	for i := range puzzles {
		if puzzles[i].Rules == puzzle.Classic {
			outcomes[i] = Outcome{Count: results[0].Count, Guesses: results[0].Guesses}
			*outcomes[i].Solution.Classic(), results = results[0].Solution, results[1:]
		}
	}
	return err
}

func checkPosition(p *puzzle.Puzzle, candidates []puzzle.DigitSet) error {
	switch {
	case p.Rules == nil:
		return errors.New("the puzzle has no rules")
	case candidates != nil && len(candidates) < len(p.Rules.Cells()):
		return fmt.Errorf("candidates for %d cells, but the puzzle has %d", len(candidates), len(p.Rules.Cells()))
	}
	return nil
}

func marksOf(candidates []puzzle.DigitSet) marks {
	if candidates == nil {
		return nil
	}
	return (*[grid.Cells]grid.DigitSet)(candidates)
}

func (s *Solver) load(p *puzzle.Puzzle, candidates []puzzle.DigitSet) (e *general.Engine, budget int) {
	if s.general == nil {
		s.general = new(general.Engine)
	}
	s.general.SetRules(p.Rules)
	s.general.Load(&p.Givens, candidates)
	return s.general, cmp.Or(s.Budget, DefaultBudget)
}

func (s *Solver) solveVariant(
	ctx context.Context, p *puzzle.Puzzle, candidates []puzzle.DigitSet, limit int, o *Outcome,
) error {
	e, budget := s.load(p, candidates)
	*o = Outcome{}
	for o.Count < limit {
		found, err := e.Next(ctx, budget)
		o.Guesses, o.GaveUp = e.Guesses, errors.Is(err, ErrBudget)
		if !found {
			break
		}
		o.Count++
		if o.Count == 1 {
			o.Solution = e.Grid()
		}
	}
	return ctx.Err()
}

// PuzzleSolutions is [Solver.Solutions] for a puzzle of any kind, with candidates
// as in [Solver.SolvePuzzle]. The budget starts afresh at each solution.
func (s *Solver) PuzzleSolutions(
	ctx context.Context, p puzzle.Puzzle, candidates []puzzle.DigitSet,
) iter.Seq2[puzzle.Grid, error] {
	return func(yield func(puzzle.Grid, error) bool) {
		if err := cmp.Or(ctx.Err(), checkPosition(&p, candidates)); err != nil {
			yield(puzzle.Grid{}, err)
			return
		}
		if p.IsClassic() {
			s.Solutions(ctx, *p.Givens.Classic(), marksOf(candidates))(func(solution grid.Grid, err error) bool {
				return yield(puzzle.GridOf(solution), err)
			})
			return
		}
		e, budget := s.load(&p, candidates)
		for {
			found, err := e.Next(ctx, e.Guesses+min(budget, math.MaxInt-e.Guesses))
			if errors.Is(err, ErrBudget) {
				err = gaveUp(budget)
			}
			if err != nil {
				yield(puzzle.Grid{}, err)
			}
			if !found || !yield(e.Grid(), nil) {
				return
			}
		}
	}
}
