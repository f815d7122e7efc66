package paths

import (
	"context"
	"errors"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Simple returns the path that takes the easiest technique at each turn, without
// the steps that nothing later needs. If even the rating's chains fail, it returns
// the steps so far with [rating.ErrBudget] or [rating.ErrNoStep].
func (s *Solver) Simple(ctx context.Context, p catalog.Position, budget int64) ([]catalog.Step, error) {
	if err := s.load(&p, budget); err != nil {
		return nil, err
	}
	err := s.solve(ctx)
	if err != nil && !stalled(err) {
		return nil, err
	}
	return s.steps(p), err
}

// stalled reports whether an error only says that no further step was found.
func stalled(err error) bool {
	return errors.Is(err, rating.ErrBudget) || errors.Is(err, rating.ErrNoStep)
}

// solve plays the simple path to its end, and prunes it.
func (s *Solver) solve(ctx context.Context) error {
	for s.playSingles(); s.finder.Empty.Any(); s.playSingles() {
		m, err := s.easiest(ctx)
		if err != nil {
			return err
		}
		s.play(m)
	}
	s.prune()
	return nil
}

// easiest returns the easiest move of a position that has no singles.
func (s *Solver) easiest(ctx context.Context) (*catalog.Move, error) {
	if m := s.finder.Easiest(catalog.Pointing, catalog.HiddenQuad); m != nil {
		return m, nil
	}
	if err := ctx.Err(); errors.Is(err, context.Canceled) {
		return nil, err
	}
	if m := s.finder.Easiest(catalog.XWing, catalog.MutantFish); m != nil {
		return m, nil
	}
	return s.lastResort(ctx)
}

// lastResort returns one of the rating's forcing chains.
func (s *Solver) lastResort(ctx context.Context) (*catalog.Move, error) {
	f := &s.finder
	p := rating.Position{Grid: s.solution, Candidates: f.Digits}
	for c := range f.Empty.All() {
		p.Grid[c] = 0
	}
	rated, err := s.rater.Next(ctx, p, rating.Options{Solution: s.solution, Budget: s.budget})
	if err != nil {
		return nil, err
	}
	// The rater may take an aligned exclusion first, which the catalogue does not teach.
	if !catalog.Of(rated.Technique).LastResort() {
		if m := f.Easiest(catalog.Nishio, catalog.DynamicForcingChains); m != nil {
			return m, nil
		}
	}
	return f.RatedMove(&rated), nil
}

// playSingles places singles until there are none: those of a box first, then
// those of a line, then the naked ones. A true candidate is a hidden single once a
// house has no false place left for its digit.
func (s *Solver) playSingles() {
	for s.playBoxSingles() || s.playLineSingle() || s.playNakedSingle() { //nolint:revive // the condition does the work
	}
}

func (s *Solver) playBoxSingles() (found bool) {
	f, truth := &s.finder, s.finder.Truth()
	for d := range grid.AllDigits.All() {
		for c := range f.Places[d].Without(f.Places[d].Without(truth[d]).Boxes()).All() {
			s.playSingle(catalog.HiddenSingle, catalog.Candidate{Cell: c, Digit: d})
			found = true
		}
	}
	return found
}

func (s *Solver) playLineSingle() bool {
	f, truth := &s.finder, s.finder.Truth()
	for d := range grid.AllDigits.All() {
		wrong := f.Places[d].Without(truth[d])
		if singles := f.Places[d].Without(wrong.Rows().And(wrong.Columns())); singles.Any() {
			s.playSingle(catalog.HiddenSingle, catalog.Candidate{Cell: singles.First(), Digit: d})
			return true
		}
	}
	return false
}

func (s *Solver) playNakedSingle() bool {
	singles, _, _ := s.finder.ByCount()
	if !singles.Any() {
		return false
	}
	c := singles.First()
	s.playSingle(catalog.NakedSingle, catalog.Candidate{Cell: c, Digit: s.solution[c]})
	return true
}

func (s *Solver) playSingle(t catalog.Technique, x catalog.Candidate) {
	s.turns = append(s.turns, turn{technique: t, placement: x, rivals: s.finder.Places[x.Digit].Except(x.Cell)})
	s.finder.Place(x)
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
	for i := range turns {
		t := &turns[i]
		switch {
		case t.dropped:
			back.Include(&s.moves[t.move].Removed)
			continue
		case t.technique == catalog.HiddenSingle:
			rivals := t.rivals.Or(back[t.placement.Digit])
			if rivals.Boxes().And(rivals.Rows()).And(rivals.Columns()).Has(t.placement.Cell) {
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
			back.Place(t.placement)
		} else {
			back.Exclude(&s.moves[t.move].Reach)
		}
		if !back.Cells().Any() {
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
		if endings := s.singles(); len(endings) > 0 {
			s.endBest(endings)
			return s.steps(p), nil
		}
		m, err := s.easiest(ctx)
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
	add := func(t catalog.Technique, c grid.Cell) {
		x := catalog.Candidate{Cell: c, Digit: s.solution[c]}
		turns = append(turns, turn{technique: t, placement: x, rivals: f.Places[x.Digit].Except(c)})
	}
	for h := range board.AllHouses.All() {
		if empty := f.Empty.And(board.House(h)); empty.Len() == 1 {
			add(catalog.HiddenSingle, empty.First())
		}
	}
	for h := range board.AllHouses.All() {
		for d := range grid.AllDigits.All() {
			if places := f.In(h, d); places.Len() == 1 {
				add(catalog.HiddenSingle, places.First())
			}
		}
	}
	naked, _, _ := f.ByCount()
	for c := range naked.All() {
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
