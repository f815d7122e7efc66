package paths

import (
	"context"
	"errors"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Simple returns the path that takes the easiest technique at each turn, without
// the steps that nothing later needs. If even the forcing chains fail, it returns
// the steps so far with [rating.ErrBudget] or [rating.ErrNoStep].
func (s *Solver) Simple(ctx context.Context, p catalog.Position, budget int64) ([]catalog.Step, error) {
	if err := s.load(&p, budget); err != nil {
		return nil, err
	}
	err := s.solve(ctx, rating.Extreme, catalog.NestedForcingChains)
	if err != nil && !stalled(err) {
		return nil, err
	}
	return s.steps(p), err
}

// stalled reports whether an error only says that no further step was found.
func stalled(err error) bool {
	return errors.Is(err, rating.ErrBudget) || errors.Is(err, rating.ErrNoStep) || errors.Is(err, errTooHard)
}

// solve plays the simple path to its end, and prunes it. It returns [errTooHard] at the
// first step above a band or a technique.
func (s *Solver) solve(ctx context.Context, ceiling rating.Band, hardest catalog.Technique) error {
	hardest = min(hardest, hardestIn[ceiling])
	for s.playSingles(hardest); s.finder.Empty.Any(); s.playSingles(hardest) {
		m, err := s.easiest(ctx, catalog.NakedSingle+1, hardest)
		if err != nil {
			return err
		}
		if m.Technique.Band() > ceiling {
			return errTooHard
		}
		s.play(m)
	}
	s.prune()
	return nil
}

var errTooHard = errors.New("the next step is above the ceiling")

// hardestIn holds the last technique of each band or an easier one.
var hardestIn = func() (hardest [rating.Extreme + 1]catalog.Technique) {
	for _, t := range catalog.All() {
		for band := t.Band(); band <= rating.Extreme; band++ {
			hardest[band] = t
		}
	}
	return hardest
}()

// easiest returns the easiest move from one technique up to another.
func (s *Solver) easiest(ctx context.Context, from, to catalog.Technique) (*catalog.Move, error) {
	if m := s.finder.Easiest(from, min(to, catalog.HiddenQuad)); m != nil {
		return m, nil
	}
	if err := ctx.Err(); errors.Is(err, context.Canceled) {
		return nil, err
	}
	if m := s.finder.Easiest(catalog.XWing, min(to, catalog.MutantFish)); m != nil {
		return m, nil
	}
	if !to.LastResort() {
		return nil, errTooHard
	}
	return s.finder.LastResort(ctx, to, s.budget)
}

// prune drops, from the last to the first, each elimination without which all the
// later turns are still valid.
func (s *Solver) prune() {
	for i := len(s.turns) - 1; i >= 0 && len(s.moves) > 0; i-- {
		if t := &s.turns[i]; t.placement.Digit == 0 {
			t.dropped = s.survive(s.turns[i+1:], s.moves[t.move].Removed)
		}
	}
}

// survive reports whether turns are valid with some candidates back on the board.
func (s *Solver) survive(turns []turn, back board.Marks) bool {
	f := &s.finder
	for i := range turns {
		t := &turns[i]
		switch {
		case t.dropped:
			back.Include(&s.moves[t.move].Removed)
			continue
		case t.technique == catalog.HiddenSingle:
			x := t.placement
			if back.Digits().Has(x.Digit) && f.HousesOf(x.Cell)&^f.Touched(t.places.Except(x.Cell).Or(back.Of(x.Digit))) == 0 {
				return false
			}
		case t.technique == catalog.NakedSingle:
			if back.Cells().Has(t.placement.Cell) {
				return false
			}
		case back.Meets(&s.moves[t.move].Grounds):
			return false
		}
		if t.placement.Digit != 0 {
			back.Place(f.Geometry, t.placement)
		} else {
			back.Exclude(&s.moves[t.move].Reach)
		}
		if !back.Any() {
			break
		}
	}
	return true
}

// The budget pays for the first step of [Solver.Next]. Looking further only serves
// to choose among steps, so each later one gets a share of it.
const lookaheadShare = 100

// Next returns the simple path as far as its next digit, with only the steps that
// the digit needs. If the budget or the deadline of ctx runs out first, it returns
// the first step alone, or none, and no error.
func (s *Solver) Next(ctx context.Context, p catalog.Position, budget int64) ([]catalog.Step, error) {
	if err := s.load(&p, budget); err != nil {
		return nil, err
	}
	if err := ctx.Err(); errors.Is(err, context.Canceled) {
		return nil, err
	}
	for {
		// A cage's own singles come between the hidden and the naked ones.
		endings := s.singles()
		if len(endings) > 0 && (endings[0].technique == catalog.HiddenSingle ||
			s.finder.Easiest(catalog.CageLastCell, catalog.CageSingle) == nil) {
			s.endBest(endings)
			return s.steps(p), nil
		}
		m, err := s.easiest(ctx, catalog.CageLastCell, catalog.NestedForcingChains)
		if stalled(err) || errors.Is(err, context.DeadlineExceeded) {
			s.turns = s.turns[:min(1, len(s.turns))]
			return s.steps(p), nil
		}
		if err != nil {
			return nil, err
		}
		s.play(m)
		if m.Placement.Digit != 0 {
			s.prune()
			return s.steps(p), nil
		}
		if budget == 0 {
			budget = rating.DefaultBudget
		}
		s.budget = max(1, budget/lookaheadShare)
	}
}

// singles returns a turn for each single, from the easiest to see: the last cell
// of a house, then the singles of boxes, of lines, and the naked ones.
func (s *Solver) singles() (turns []turn) {
	f := &s.finder
	add := func(t catalog.Technique, c puzzle.Cell) {
		x := catalog.Candidate{Cell: c, Digit: f.Solution()[c]}
		turns = append(turns, turn{technique: t, placement: x, places: f.Places.Of(x.Digit)})
	}
	for h := range f.AllHouses.All() {
		if empty := f.Empty.And(f.HouseSet(h)); empty.Len() == 1 {
			add(catalog.HiddenSingle, empty.First())
		}
	}
	for h := range f.AllHouses.All() {
		for d := range f.AllDigits.All() {
			if places := f.In(h, d); places.Len() == 1 {
				add(catalog.HiddenSingle, places.First())
			}
		}
	}
	for c := range f.Having(1).All() {
		add(catalog.NakedSingle, c)
	}
	return turns
}

// endBest ends the path with the single that needs the fewest of its turns.
func (s *Solver) endBest(endings []turn) {
	path := slices.Clip(s.turns)
	var best []turn
	for _, ending := range endings {
		s.turns = append(slices.Clone(path), ending)
		s.prune()
		s.turns = slices.DeleteFunc(s.turns, func(t turn) bool { return t.dropped })
		if best == nil || len(s.turns) < len(best) {
			best = s.turns
		}
	}
	s.turns = best
}
