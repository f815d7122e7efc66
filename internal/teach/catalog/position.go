package catalog

import (
	"context"
	"errors"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// A Candidate is a digit in a cell.
type Candidate = rating.Candidate

func at(c grid.Cell, d grid.Digit) Candidate { return Candidate{Cell: c, Digit: d} }

// A Position is a puzzle part of the way to its solution, with what the
// uniqueness techniques must know about it.
type Position struct {
	rating.Position

	// Givens are the digits of Grid that are clues.
	Givens grid.Grid

	// Solution is the only solution, or the zero grid if there are several.
	// Then no uniqueness technique applies.
	Solution grid.Grid

	// MarksAreClues says that the givens alone have several solutions. A missing
	// candidate may then be a clue, so a deadly pattern must have all of its own.
	MarksAreClues bool
}

// Start returns the first position of a puzzle whose only solution is known.
func Start(puzzle, solution grid.Grid) Position {
	return Position{Position: rating.NewPosition(puzzle), Givens: puzzle, Solution: solution}
}

// Examine solves a position to learn what uniqueness may be assumed in it. If
// the givens are not known, pass the position's grid. Candidates that the
// digits forbid are dropped. The error wraps [solver.ErrNoSolution] if the
// digits and candidates leave none.
func Examine(marked rating.Position, givens grid.Grid) (Position, error) {
	p := Position{Position: marked, Givens: marked.Grid}
	s, err := solver.New(solver.Fastest)
	if err != nil {
		return Position{}, err
	}
	result, err := s.SolveFrom(context.Background(), p.Grid, &p.Candidates, 2)
	if err == nil {
		err = result.Err(p.Grid)
	}
	if err != nil && !errors.Is(err, solver.ErrManySolutions) {
		return Position{}, err
	}
	p.Candidates = board.New(&marked).Digits
	if err != nil {
		return p, nil //nolint:nilerr // a position with several solutions still has steps
	}
	p.Solution = result.Solution
	if isOnlySolution(p.Solution, givens) {
		p.Givens = givens
	} else {
		p.MarksAreClues = !isOnlySolution(p.Solution, p.Grid)
	}
	return p, nil
}

func isOnlySolution(solution, puzzle grid.Grid) bool {
	found, err := solver.Unique(puzzle)
	return err == nil && found == solution
}

// Has reports whether x is a candidate of the position.
func (p *Position) Has(x Candidate) bool { return p.Candidates[x.Cell].Has(x.Digit) }

// Place fills a cell, and takes the digit from its peers.
func (p *Position) Place(x Candidate) { p.Position.Apply(rating.Step{Placement: x}) }

// Remove takes a candidate out.
func (p *Position) Remove(x Candidate) { p.Candidates[x.Cell] &^= x.Digit.Set() }

// Apply takes a step.
func (p *Position) Apply(s *Step) {
	p.Position.Apply(rating.Step{Placement: s.Placement, Eliminations: s.Eliminations})
}

// among returns the candidates of the cells that are among the digits.
func (p *Position) among(cells []grid.Cell, digits grid.DigitSet) (list []Candidate) {
	for _, c := range cells {
		for d := range (p.Candidates[c] & digits).All() {
			list = append(list, at(c, d))
		}
	}
	return list
}

// places returns the cells of a house that have any of the digits.
func (p *Position) places(h grid.House, digits grid.DigitSet) []grid.Cell {
	cells := h.Cells()
	return cellsOf(p.among(cells[:], digits))
}

// where returns the candidates that pass a test, by cell and then digit.
func (p *Position) where(test func(Candidate) bool) (list []Candidate) {
	for _, x := range p.among(cellset.Everywhere().List(), grid.AllDigits) {
		if test(x) {
			list = append(list, x)
		}
	}
	return list
}
