package rating

// A level is a rung of the ladder.
type level struct {
	// floor is the lowest score of this level and of all that follow it.
	floor Score
	// cost is the budget that one search takes for each candidate on the grid.
	cost int64
	// find puts the level's step in r.move, and reports whether it has one.
	// stale holds the houses and digits that may have something new for it.
	find func(r *Rater, stale *scope) bool
}

const levels = 29

// ladder holds levels 2 to 30. The first, the hidden singles, is in singles.go.
var ladder = [levels]level{
	{17, 0, (*Rater).directPointing},
	{20, 0, func(r *Rater, s *scope) bool { return r.directHidden(DirectHiddenPair, 2, s) }},
	{23, 0, func(r *Rater, _ *scope) bool { return r.nakedSingle() }},
	{25, 0, func(r *Rater, s *scope) bool { return r.directHidden(DirectHiddenTriplet, 3, s) }},
	{26, 0, func(r *Rater, _ *scope) bool { return r.locking() }},
	{30, 0, func(r *Rater, s *scope) bool { return r.sets().naked(NakedPair, 2, s) }},
	{32, 0, func(r *Rater, s *scope) bool { return r.sets().fish(XWing, 2, s) }},
	{34, 0, func(r *Rater, s *scope) bool { return r.sets().hidden(HiddenPair, 2, s) }},
	{36, 0, func(r *Rater, s *scope) bool { return r.sets().naked(NakedTriplet, 3, s) }},
	{38, 0, func(r *Rater, s *scope) bool { return r.sets().fish(Swordfish, 3, s) }},
	{40, 0, func(r *Rater, s *scope) bool { return r.sets().hidden(HiddenTriplet, 3, s) }},
	{42, 0, func(r *Rater, _ *scope) bool { return r.wing(XYWing, 2) }},
	{44, 0, func(r *Rater, _ *scope) bool { return r.wing(XYZWing, 3) }},
	{45, 0, func(r *Rater, _ *scope) bool { return r.uniqueLoop() }},
	{50, 0, func(r *Rater, s *scope) bool { return r.sets().naked(NakedQuad, 4, s) }},
	{52, 0, func(r *Rater, s *scope) bool { return r.sets().fish(Jellyfish, 4, s) }},
	{54, 0, func(r *Rater, s *scope) bool { return r.sets().hidden(HiddenQuad, 4, s) }},
	{56, 0, func(r *Rater, _ *scope) bool { return r.bug() }},
	{62, 0, func(r *Rater, _ *scope) bool { return r.aligned(AlignedPairExclusion, 2, &r.unaligned[0]) }},
	{65, 1, func(r *Rater, s *scope) bool { return r.chain(func(c *chainer) { c.simpleChains(s) }) }},
	{75, 1, func(r *Rater, _ *scope) bool { return r.aligned(AlignedTripletExclusion, 3, &r.unaligned[1]) }},
	{75, 1, func(r *Rater, s *scope) bool { return r.chain(func(c *chainer) { c.nishio(s) }) }},
	chainLevel(&staticRegime, 3),
	chainLevel(&dynamicRegime, 10),
	chainLevel(&plusRegime, 100),
	chainLevel(&nestedSimple, 2_000),
	chainLevel(&nestedStatic, 5_000),
	chainLevel(&nestedDynamic, 50_000),
	chainLevel(&nestedTwice, 5_000_000),
}

func chainLevel(how *regime, cost int64) level {
	search := within(how)
	return level{how.base, cost, func(r *Rater, _ *scope) bool { return r.chain(search) }}
}

// climb puts in r.move the step of the first level that has one, on a board
// with no hidden single. If it must stop short, it returns a lower bound on
// that step's score and the reason.
func (r *Rater) climb() (Score, error) {
	if !r.marked {
		r.marks, r.unaligned, r.marked = marks{}, [2]board{}, true
		for i := range r.stale {
			r.stale[i] = everywhere
		}
	}
	changed := r.marks.follow(&r.board)
	for i := range r.stale {
		r.stale[i] |= changed
	}
	for i := range ladder {
		level := &ladder[i]
		if level.floor > r.ceiling {
			return level.floor, ErrCeiling
		}
		if level.cost > 0 {
			if r.budget -= level.cost * int64(r.board.candidateCount()); r.budget < 0 {
				return level.floor, ErrBudget
			}
		}
		found := level.find(r, &r.stale[i])
		if level.cost > 0 && r.ctx.Err() != nil {
			return level.floor, r.ctx.Err()
		}
		if found {
			return r.move.score, nil
		}
	}
	return MaxScore, ErrNoStep
}
