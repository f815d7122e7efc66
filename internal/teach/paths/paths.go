// Package paths solves puzzles by the techniques of the catalogue, and says which
// of them a puzzle uses or needs.
package paths

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// A Kind is a way to choose among the steps that a position offers.
type Kind uint8

// The kinds of path.
const (
	Rated  Kind = iota // the steps behind the rating
	Simple             // the easiest technique at each turn
	Short              // few advanced steps
)

var kindNames = []string{Rated: "rated", Simple: "simple", Short: "short"}

// ParseKind reads what [Kind.String] writes.
func ParseKind(name string) (Kind, error) {
	i := slices.Index(kindNames, name)
	if i < 0 {
		return 0, fmt.Errorf("unknown path %q: choose rated, simple or short", name)
	}
	return Kind(i), nil
}

// String returns "rated", "simple" or "short".
func (k Kind) String() string { return kindNames[k] }

// ErrNotRated is the error for the rated path of a puzzle that is not classic.
var ErrNotRated = errors.New("only a classic puzzle has a rated path: choose the simple or the short one")

// A Solver is the scratch space of one worker. The zero value is ready to use. It
// is not safe for concurrent use, and must not be copied after use.
//
// A budget limits each search for a forcing chain in a classic puzzle, and all of them
// together in a variant. It is in the units of [rating.Options], and 0 stands for the
// rating's default. The catalogue's other searches have fixed bounds. So a path
// is the same on every machine.
type Solver struct {
	finder catalog.Finder

	budget int64
	stock  stock
	turns  []turn
	moves  []catalog.Move // of the turns that are no singles
}

// A turn is one step of the path that is being built.
type turn struct {
	technique catalog.Technique
	placement catalog.Candidate // its Digit is 0 if the step places nothing
	places    board.Cells       // of a single: those that its digit had
	move      int               // of any other step: its index in Solver.moves
	dropped   bool
}

// load starts a path from a position.
func (s *Solver) load(p *catalog.Position, budget int64) error {
	if !p.IsProper() {
		return solver.ErrManySolutions
	}
	if err := p.Puzzle().CheckNotFull(); err != nil {
		return err
	}
	s.finder.Load(p)
	return s.reset(budget, true)
}

// loadPuzzle starts a path that needs no evidence.
func (s *Solver) loadPuzzle(z *puzzle.Puzzle, solution *puzzle.Grid) error {
	s.finder.LoadPuzzle(z, solution)
	return s.reset(0, false)
}

func (s *Solver) reset(budget int64, explain bool) error {
	f := &s.finder
	s.budget, f.Explain, f.Hasty = budget, explain, false
	s.turns, s.moves = s.turns[:0], s.moves[:0]
	s.takeStock()
	lost := f.Empty
	for d := range f.AllDigits.All() {
		lost = lost.Without(f.Left(d).And(f.Truth().Of(d)))
	}
	if lost.Any() {
		return fmt.Errorf("%w: %v has lost its true candidate", rating.ErrMistake, f.CellName(lost.First()))
	}
	return nil
}

// Rated returns the steps behind a classic position's rating, and the rating. If that
// is not exact, they stop short of the solution.
func (s *Solver) Rated(ctx context.Context, p catalog.Position, budget int64) ([]catalog.Step, rating.Rating, error) {
	switch {
	case p.Rules != puzzle.Classic:
		return nil, rating.Rating{}, ErrNotRated
	case !p.IsProper():
		return nil, rating.Rating{}, solver.ErrManySolutions
	}
	options := rating.Options{Solution: *p.Solution.Classic(), Budget: budget}
	rated, score, err := s.finder.Rater().PathFrom(ctx, p.ForRater(), options)
	return catalog.Map(rated, func(step rating.Step) catalog.Step { return catalog.FromRating(&step) }), score, err
}

// play takes a move that is no single.
func (s *Solver) play(m *catalog.Move) {
	s.turns = append(s.turns, turn{technique: m.Technique, placement: m.Placement, move: len(s.moves)})
	s.moves = append(s.moves, *m)
	apply(&s.finder.Board, m)
	if m.Placement.Digit != 0 {
		s.takeStock()
	}
}

func apply(b *board.Board, m *catalog.Move) {
	if m.Placement.Digit != 0 {
		b.Place(m.Placement)
	} else {
		b.Remove(&m.Removed)
	}
}

// steps returns the turns that are not dropped, as they stand when taken in turn.
func (s *Solver) steps(p catalog.Position) (steps []catalog.Step) {
	steps = slices.Grow(steps, len(s.turns))
	for i := range s.turns {
		switch t := &s.turns[i]; {
		case t.dropped:
			continue
		case t.technique.Single():
			steps = append(steps, catalog.Single(&p, t.technique, t.placement))
		default:
			steps = append(steps, s.moves[t.move].Step(&p))
		}
		p.Apply(&steps[len(steps)-1])
	}
	return steps
}
