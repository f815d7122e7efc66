package paths

import (
	"context"
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver/puzzle"
)

// Besides says what else may be used in a puzzle that needs a technique.
type Besides uint8

// The techniques that may be used besides.
const (
	Basics Besides = iota
	Singles
)

var besidesNames = []string{Basics: "basics", Singles: "singles"}

// ParseBesides reads what [Besides.String] writes.
func ParseBesides(name string) (Besides, error) {
	i := slices.Index(besidesNames, name)
	if i < 0 {
		return 0, fmt.Errorf("%q cannot be used besides: choose singles or basics", name)
	}
	return Besides(i), nil
}

// String returns "basics" or "singles".
func (b Besides) String() string { return besidesNames[b] }

// A Trial says how near a puzzle comes to needing a technique.
type Trial struct {
	Stuck int // the empty cells once the basics stall
	Uses  int // the rounds in which the technique removed something
	Left  int // the empty cells at the end
}

// Needs reports whether the basics get stuck on a puzzle, and it is solved by taking
// in turn those allowed besides and every step of t that is then available. If t is
// itself a basic, only the basics before it count.
func (s *Solver) Needs(
	ctx context.Context, z puzzle.Puzzle, solution *puzzle.Grid, t catalog.Technique, besides Besides,
) (bool, error) {
	trial, err := s.Trial(ctx, z, solution, t, besides)
	return trial.Stuck > 0 && trial.Left == 0, err
}

// Trial is [Solver.Needs] with the figures behind it.
func (s *Solver) Trial(
	ctx context.Context, z puzzle.Puzzle, solution *puzzle.Grid, t catalog.Technique, besides Besides,
) (Trial, error) {
	if err := s.loadPuzzle(&z, solution); err != nil {
		return Trial{}, err
	}
	f := &s.finder
	f.Hasty = true
	basics := min(catalog.HiddenQuad, max(t, catalog.HiddenSingle)-1)
	allowed := basics
	if besides == Singles {
		allowed = min(basics, catalog.NakedSingle)
	}
	s.exhaust(allowed)
	start := f.Board
	s.exhaust(basics)
	trial := Trial{Stuck: f.Empty.Len()}
	if trial.Stuck == 0 {
		return trial, nil
	}
	f.Board = start
	for f.Empty.Any() {
		if err := ctx.Err(); err != nil {
			return Trial{}, err
		}
		if !s.useAll(ctx, t) {
			break
		}
		trial.Uses++
		s.exhaust(allowed)
	}
	trial.Left = f.Empty.Len()
	return trial, ctx.Err()
}

// exhaust takes the basics up to the hardest one given, until they stall.
func (s *Solver) exhaust(hardest catalog.Technique) {
	f := &s.finder
	for {
		s.takeStock()
		s.playSingles(hardest)
		s.turns, s.moves = s.turns[:0], s.moves[:0]
		if !f.Empty.Any() {
			return
		}
		m := f.Easiest(catalog.NakedSingle+1, hardest)
		if m == nil {
			return
		}
		apply(&f.Board, m)
	}
}

// useAll takes every step of a technique at once, and reports whether there was any.
func (s *Solver) useAll(ctx context.Context, t catalog.Technique) bool {
	f := &s.finder
	if t.Single() {
		before := f.Empty
		s.exhaust(t)
		return f.Empty != before
	}
	if removed := f.Removable(t); removed.Any() {
		f.Remove(removed)
		return true
	}
	if t < catalog.DynamicForcingChainsPlus {
		return false
	}
	m, err := f.LastResort(ctx, t, s.budget)
	if err != nil {
		return false
	}
	apply(&f.Board, m)
	return true
}
