package rating

// A level is a rung of the ladder.
type level struct {
	// first is the technique of the level that has the lowest score.
	first Technique
	// rules, at levels 24 to 30, say how far an assumption is followed. Their
	// base is the lowest score, in place of that of first.
	rules *chainRules
	// cost is the budget that one search takes for each candidate on the grid.
	cost int64
	// find puts the level's step in r.move, and reports whether it has one.
	// stale holds the houses and digits that may have something new for it.
	find func(r *Rater, l *level, stale *scope) bool
	// size is the number of cells, digits or lines in the level's pattern.
	size int
}

// floor returns the lowest score of the level, and of all that follow it.
func (l *level) floor() Score {
	if l.rules != nil {
		return l.rules.base
	}
	return techniques[l.first].lowest
}

const levels = 29

// ladder holds levels 2 to 30. The first, the hidden singles, is in singles.go.
var ladder = [levels]level{
	{first: DirectPointing, find: (*Rater).directPointing},
	{first: DirectHiddenPair, find: (*Rater).directHiddenSet, size: 2},
	{first: NakedSingle, find: (*Rater).nakedSingle},
	{first: DirectHiddenTriplet, find: (*Rater).directHiddenSet, size: 3},
	{first: Pointing, find: (*Rater).locking},
	{first: NakedPair, find: (*Rater).nakedSet, size: 2},
	{first: XWing, find: (*Rater).fish, size: 2},
	{first: HiddenPair, find: (*Rater).hiddenSet, size: 2},
	{first: NakedTriplet, find: (*Rater).nakedSet, size: 3},
	{first: Swordfish, find: (*Rater).fish, size: 3},
	{first: HiddenTriplet, find: (*Rater).hiddenSet, size: 3},
	{first: XYWing, find: (*Rater).wing, size: 2},
	{first: XYZWing, find: (*Rater).wing, size: 3},
	{first: UniqueRectangle, find: (*Rater).uniqueLoop},
	{first: NakedQuad, find: (*Rater).nakedSet, size: 4},
	{first: Jellyfish, find: (*Rater).fish, size: 4},
	{first: HiddenQuad, find: (*Rater).hiddenSet, size: 4},
	{first: BUG, find: (*Rater).bug},
	{first: AlignedPairExclusion, find: (*Rater).alignedExclusion, size: 2},
	{first: XCycle, find: (*Rater).simpleChain, cost: 1},
	{first: AlignedTripletExclusion, find: (*Rater).alignedExclusion, size: 3, cost: 1},
	{first: Nishio, find: (*Rater).nishio, cost: 1},
	{rules: &staticRules, find: (*Rater).multipleChain, cost: 3},
	{rules: &dynamicRules, find: (*Rater).multipleChain, cost: 10},
	{rules: &plusRules, find: (*Rater).multipleChain, cost: 100},
	{rules: &nestedSimpleRules, find: (*Rater).multipleChain, cost: 2_000},
	{rules: &nestedStaticRules, find: (*Rater).multipleChain, cost: 5_000},
	{rules: &nestedDynamicRules, find: (*Rater).multipleChain, cost: 50_000},
	{rules: &nestedTwiceRules, find: (*Rater).multipleChain, cost: 5_000_000},
}

// findMove puts in r.move the step of the first level that has one, on a board
// with no hidden single. If it must stop short, it returns a lower bound on
// that step's score and the reason.
func (r *Rater) findMove() (Score, error) {
	if !r.marked {
		r.marks, r.loopFree, r.marked = marks{}, loopFreePairs{}, true
		r.setScope = setScope{untested: everywhere}
		for i := range r.stale {
			r.stale[i] = everywhere
		}
	}
	changed := r.marks.update(&r.board)
	r.setScope.untested |= changed
	for i := range r.stale {
		r.stale[i] |= changed
	}
	for i := range ladder {
		level := &ladder[i]
		if level.floor() > r.ceiling {
			return level.floor(), ErrCeiling
		}
		if level.cost > 0 {
			r.budget -= level.cost * int64(r.board.candidateCount())
			if r.budget < 0 {
				return level.floor(), ErrBudget
			}
		}
		found := level.find(r, level, &r.stale[i])
		if level.cost > 0 && r.ctx.Err() != nil {
			return level.floor(), r.ctx.Err()
		}
		if found {
			return r.move.score, nil
		}
	}
	return MaxScore, ErrNoStep
}
