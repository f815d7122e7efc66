package catalog

import (
	"context"
	"errors"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Candidate is a digit in a cell.
type Candidate = board.Candidate

func at(c puzzle.Cell, d puzzle.Digit) Candidate { return Candidate{Cell: c, Digit: d} }

// A Position is a puzzle part of the way to its solution, with what the
// uniqueness techniques must know about it.
type Position struct {
	*board.Geometry
	Grid       puzzle.Grid       // the clues, and the digits placed since
	Candidates puzzle.Candidates // what is left in each empty cell

	// Givens are the digits of Grid that are clues.
	Givens puzzle.Grid

	// Solution is the only solution, or the zero grid if there are several.
	// Then no uniqueness technique applies.
	Solution puzzle.Grid

	// MarksAreClues says that the givens alone have several solutions. A missing
	// candidate may then be a clue, so a deadly pattern must have all of its own.
	MarksAreClues bool
}

// Start returns the first position of a puzzle whose only solution is known. Each
// empty cell has every candidate that no peer holds.
func Start(z puzzle.Puzzle, solution *puzzle.Grid) Position {
	var b board.Board
	b.Start(board.GeometryOf(z.Rules), &z.Givens)
	return Position{Geometry: b.Geometry, Grid: z.Givens, Candidates: b.Digits, Givens: z.Givens, Solution: *solution}
}

// Examine solves a position to learn what uniqueness may be assumed in it. Its digits
// are those of z, of which some are givens; if that is not known, pass them all. The
// marks may be nil, and those that the digits forbid are dropped. The error wraps
// [solver.ErrNoSolution] if the digits and marks leave none.
func Examine(ctx context.Context, z puzzle.Puzzle, marks *puzzle.Candidates, givens *puzzle.Grid) (Position, error) {
	if err := z.Check(); err != nil {
		_, err = solver.UniquePuzzle(ctx, z)
		return Position{}, err
	}
	p := Start(z, new(puzzle.Grid))
	var err error
	if marks == nil {
		p.Solution, err = solver.UniquePuzzle(ctx, z)
	} else {
		for c, digits := range marks {
			p.Candidates[c] &= digits
		}
		p.Solution, err = onlySolution(ctx, z, &p.Candidates)
	}
	switch {
	case errors.Is(err, solver.ErrManySolutions):
		p.Solution = puzzle.Grid{} // such a position still has steps
	case err != nil:
		return Position{}, err
	case marks == nil && *givens == z.Givens:
	case p.followsFrom(ctx, givens):
		p.Givens = *givens
	default:
		p.MarksAreClues = !p.followsFrom(ctx, &p.Grid)
	}
	return p, ctx.Err()
}

func onlySolution(ctx context.Context, z puzzle.Puzzle, marks *puzzle.Candidates) (puzzle.Grid, error) {
	s, err := solver.New(solver.Fastest)
	if err != nil {
		return puzzle.Grid{}, err
	}
	outcome, err := s.SolvePuzzle(ctx, z, marks[:len(z.Rules.Cells())], 2)
	if err != nil {
		return puzzle.Grid{}, err
	}
	return outcome.Solution, outcome.Err(z)
}

// followsFrom reports whether some digits allow the position's solution and no other.
func (p *Position) followsFrom(ctx context.Context, digits *puzzle.Grid) bool {
	found, err := solver.UniquePuzzle(ctx, puzzle.Puzzle{Rules: p.Rules, Givens: *digits})
	return err == nil && found == p.Solution
}

// Puzzle returns the position's rules and digits, as a puzzle.
func (p *Position) Puzzle() puzzle.Puzzle { return puzzle.Puzzle{Rules: p.Rules, Givens: p.Grid} }

// IsProper reports whether the position has just one solution.
func (p *Position) IsProper() bool { return p.Solution[0] != 0 }

// ForRater returns a classic position as the rater takes it.
func (p *Position) ForRater() rating.Position {
	return rating.Position{Grid: *p.Grid.Classic(), Candidates: [grid.Cells]grid.DigitSet(p.Candidates[:])}
}

// Has reports whether x is a candidate of the position.
func (p *Position) Has(x Candidate) bool { return p.Candidates[x.Cell].Has(x.Digit) }

// Allowed returns the digits that no peer of an empty cell holds.
func (p *Position) Allowed(c puzzle.Cell) puzzle.DigitSet { return p.Rules.Candidates(&p.Grid, c) }

// Place fills a cell, and takes the digit from its peers.
func (p *Position) Place(x Candidate) {
	p.Grid[x.Cell], p.Candidates[x.Cell] = x.Digit, 0
	for c := range p.Peers(x.Cell).All() {
		p.Candidates[c] &^= x.Digit.Set()
	}
}

// Remove takes a candidate out.
func (p *Position) Remove(x Candidate) { p.Candidates[x.Cell] &^= x.Digit.Set() }

// Apply takes a step.
func (p *Position) Apply(s *Step) {
	for _, x := range s.Eliminations {
		p.Remove(x)
	}
	if s.Places() {
		p.Place(s.Placement)
	}
}

// Among returns the candidates of the cells that are among the digits.
func (p *Position) Among(cells []puzzle.Cell, digits puzzle.DigitSet) (list []Candidate) {
	for _, c := range cells {
		for d := range (p.Candidates[c] & digits).All() {
			list = append(list, at(c, d))
		}
	}
	return list
}

// Having returns those of the cells that have any of the digits.
func (p *Position) Having(cells []puzzle.Cell, digits puzzle.DigitSet) []puzzle.Cell {
	return Filter(cells, func(c puzzle.Cell) bool { return p.Candidates[c]&digits != 0 })
}
