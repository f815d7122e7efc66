package catalog

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// The last resort follows an assumption. One that ends in a contradiction is wrong,
// and whatever follows from every possible case is true.
//
// A classic puzzle's path takes these steps from the rater, and any other puzzle's
// takes a trial that fails soon.

var _ = define(entry{family: LastResort, band: rating.Extreme, many: true}, entries{
	Nishio: {
		id:   "nishio",
		name: "Nishio",
		lesson: "Try a digit in a cell, and follow that digit alone: cross out the places that it sees, and fill any " +
			"row, column or box that has one place left. If that ends in a contradiction, the trial was wrong.",
		find: (*Finder).forcingChains,
	},
	CellForcingChains: {
		id:   "cell-forcing-chains",
		name: "Cell forcing chains",
		lesson: "A cell must hold one of its candidates. Follow a chain from each of them in turn. Whatever all the " +
			"chains agree on is true.",
		find: (*Finder).forcingChains,
	},
	RegionForcingChains: {
		id:   "region-forcing-chains",
		name: "Region forcing chains",
		lesson: "A digit must go in one of its places in a row, column or box. Follow a chain from each place in " +
			"turn. Whatever all the chains agree on is true.",
		find: (*Finder).forcingChains,
	},
	DynamicForcingChains: {
		id:   "dynamic-forcing-chains",
		name: "Dynamic forcing chains",
		lesson: "Make an assumption and follow it, keeping track of every candidate that it removes, so that several " +
			"results can combine to force the next. An assumption that ends in a contradiction is wrong, and whatever " +
			"follows from every possible case is true.",
		find: (*Finder).forcingChains,
	},
	DynamicForcingChainsPlus: {
		id:   "dynamic-forcing-chains-plus",
		name: "Dynamic forcing chains plus",
		lesson: "Make an assumption and follow it, using pointing, claiming, pairs and X-wings as well as singles. An " +
			"assumption that ends in a contradiction is wrong, and whatever follows from every possible case is true.",
		cases: []Technique{DynamicForcingChains},
	},
	NestedForcingChains: {
		id:   "nested-forcing-chains",
		name: "Nested forcing chains",
		lesson: "Make an assumption and follow it. Where that stalls, use a further chain inside it to remove a " +
			"candidate, and go on. An assumption that ends in a contradiction is wrong, and whatever follows from " +
			"every possible case is true.",
		cases: []Technique{DynamicForcingChains},
	},
})

// LastResort returns a forcing chain, up to the hardest given, for a board on which no
// other technique applies.
//
// The budget is in the units of [rating.Options], and 0 stands for its default. On a
// classic board it is for this search, and on any other for all since the board was loaded.
// The errors are those of [rating.Rater.Next].
func (f *Finder) LastResort(ctx context.Context, hardest Technique, budget int64) (*Move, error) {
	if f.Rules == puzzle.Classic {
		m, err := f.ratedMove(ctx, budget)
		if err == nil && m.Technique > hardest {
			return nil, rating.ErrNoStep
		}
		return m, err
	}
	f.prepare(firstMove)
	w := &work{left: cmp.Or(budget, rating.DefaultBudget) - f.spent, done: ctx.Done()}
	defer func(before int64) { f.spent += before - w.left }(w.left)
	for _, t := range [...]Technique{Nishio, DynamicForcingChains, DynamicForcingChainsPlus, NestedForcingChains} {
		if t <= hardest && f.refute(t, w) {
			return &f.move, nil
		}
		if w.spend(0) {
			return nil, cmp.Or(ctx.Err(), rating.ErrBudget)
		}
	}
	return nil, rating.ErrNoStep
}

// work is what a search may still spend.
type work struct {
	left int64
	done <-chan struct{}
}

// In the units of a budget, an inference costs one, and so do this many digits tried in a
// sum. The search for an inner step costs one for each candidate on the board.
const triesInUnit = 4

// spend pays for some work, and reports whether the search must end.
func (w *work) spend(cost int) bool {
	w.left -= int64(cost)
	select {
	case <-w.done:
		w.left = 0
	default:
	}
	return w.left <= 0
}

// A refutation is a candidate whose trial fails, after so many facts.
type refutation struct {
	Candidate
	facts int
}

// refute reports a false candidate whose trial by a technique ends in a contradiction.
func (f *Finder) refute(t Technique, w *work) bool {
	f.technique = t
	s := f.newForcingSearch(w)
	open := Filter(s.numbers(), func(x int32) bool { return !f.truth.Has(s.all[x]) })
	switch t {
	case DynamicForcingChainsPlus:
		return s.refuteKnown() || s.sweep(open) && s.refuteKnown()
	case NestedForcingChains:
		return s.refuteNearest(open)
	default:
		return s.refuteSoonest(open)
	}
}

// refuteSoonest takes the trial that fails soonest.
func (s *forcingSearch) refuteSoonest(open []int32) bool {
	best, shortest := int32(-1), math.MaxInt
	for _, x := range open {
		trail := s.try(x, shortest, 0, false)
		if s.work.spend(0) {
			return false
		}
		if trail.contradicted {
			best, shortest = x, len(trail.facts)-1
		}
	}
	return best >= 0 && s.reportTrial(best, 0)
}

// sweep runs trials with inner steps, in rounds that each allow twice as many, until some
// fail. That is dear, so it notes them all, from the shortest, for the turns to come.
func (s *forcingSearch) sweep(open []int32) bool {
	for most := 1; len(open) > 0 && len(s.refuted) == 0; most *= 2 {
		var unfinished []int32
		for _, x := range open {
			trail := s.try(x, math.MaxInt, most, false)
			switch {
			case s.work.spend(0):
				return false
			case trail.contradicted:
				s.refuted = append(s.refuted, refutation{Candidate: s.all[x], facts: len(trail.facts)})
			case trail.innerSteps == most:
				unfinished = append(unfinished, x)
			}
		}
		open = unfinished
	}
	slices.SortStableFunc(s.refuted, func(a, b refutation) int { return cmp.Compare(a.facts, b.facts) })
	return len(s.refuted) > 0
}

// refuteKnown takes the next trial that a sweep has noted, and that is still of use.
func (s *forcingSearch) refuteKnown() bool {
	for len(s.refuted) > 0 {
		x := s.refuted[0].Candidate
		s.refuted = s.refuted[1:]
		if s.Places.Has(x) && s.try(s.numberOf(x), math.MaxInt, math.MaxInt, false).contradicted {
			return s.reportTrial(s.numberOf(x), math.MaxInt)
		}
	}
	return false
}

// refuteNearest runs nested trials until one fails. Each costs as much as many sweeps, so
// it starts with those that get furthest unaided.
func (s *forcingSearch) refuteNearest(open []int32) bool {
	reach := make([]int, len(s.all))
	s.technique = DynamicForcingChainsPlus
	for _, x := range open {
		reach[x] = len(s.try(x, math.MaxInt, math.MaxInt, false).facts)
	}
	s.technique = NestedForcingChains
	slices.SortStableFunc(open, func(a, b int32) int { return cmp.Compare(reach[b], reach[a]) })
	for _, x := range open {
		if s.work.spend(0) {
			return false
		}
		if s.try(x, math.MaxInt, math.MaxInt, false).contradicted {
			return s.reportTrial(x, math.MaxInt)
		}
	}
	return false
}

// reportTrial reports a trial that has failed. It runs it again for its evidence, which has
// been paid for.
func (s *forcingSearch) reportTrial(x int32, mostInner int) bool {
	if s.Hasty {
		return s.reportRemoval(x, nil)
	}
	s.work = &work{left: math.MaxInt64}
	return s.reportRemoval(x, s.try(x, math.MaxInt, mostInner, true).contradiction())
}

// forcingChains lists, for each false candidate, a chain that removes it.
func (f *Finder) forcingChains() bool {
	s := f.newForcingSearch(nil)
	for _, x := range s.numbers() {
		if f.truth.Has(s.all[x]) {
			continue
		}
		var chain *Chain
		if trail := s.trailOf(literalOf(x, true)); trail.contradicted {
			chain = trail.contradiction()
		} else if f.technique != Nishio {
			chain = s.cases(x)
		}
		if chain != nil && s.reportRemoval(x, chain) {
			return true
		}
	}
	return false
}

// reportRemoval reports the removal of a candidate. A hasty finder needs no chain.
func (s *forcingSearch) reportRemoval(x int32, chain *Chain) bool {
	m := s.begin(s.technique, 0)
	m.Reach.Add(s.all[x].Digit.Set(), puzzle.Only(s.all[x].Cell))
	if chain != nil {
		for _, branch := range chain.Branches {
			chain.Length += len(branch)
		}
		m.size = chain.Length
		s.restOn(&m.Grounds, &Step{Chain: chain})
	}
	return s.report(func(step *Step) { step.Chain = chain })
}

// cases returns the chain whose cases all make x false soonest, or nil.
func (s *forcingSearch) cases(x int32) *Chain {
	var best Chain
	var starts, bestStarts []literal
	goal, bestCost := literalOf(x, false), math.MaxInt
	try := func(shape rating.Shape, h puzzle.House) {
		cost := 0
		for _, start := range starts {
			i := s.trailOf(start).indexOf(goal)
			if i <= 0 {
				return
			}
			cost += i
		}
		if cost < bestCost && len(starts) > 1 {
			best, bestStarts, bestCost = Chain{Shape: shape, House: h}, slices.Clone(starts), cost
		}
	}
	for y := range int32(len(s.all)) {
		if s.dynamic {
			starts = append(starts[:0], literalOf(y, true), literalOf(y, false))
			try(rating.DoubleShape, 0)
		}
		for _, r := range s.rules[y] {
			shape, other := rating.RegionShape, CellForcingChains
			if r.reason == ByCell {
				shape, other = rating.CellShape, RegionForcingChains
			}
			if r.reason == ByPeer || r.options[0] != y || s.technique == other {
				continue
			}
			starts = starts[:0]
			for _, option := range r.options {
				starts = append(starts, literalOf(option, true))
			}
			try(shape, r.house)
		}
	}
	if bestStarts == nil {
		return nil
	}
	for _, start := range bestStarts {
		best.Branches = append(best.Branches, s.trailOf(start).to(goal))
	}
	return &best
}

// restOn adds every candidate whose return could spoil a step, as far as its evidence shows.
func (f *Finder) restOn(grounds *board.Marks, s *Step) {
	grounds.Add(f.AllDigits, puzzle.SetOf(s.Cells...))
	grounds.Add(s.Digits, puzzle.SetOf(slices.Concat(s.Window, s.Innies, s.Outies)...))
	for _, h := range s.Houses {
		grounds.Add(s.Digits|s.Set.Digits, f.HouseSet(h))
	}
	for _, e := range s.Exclusions {
		grounds.Add(f.AllDigits, puzzle.Only(e.Emptied))
	}
	if s.Chain == nil {
		return
	}
	switch start := s.Chain.Branches[0][0]; s.Chain.Shape {
	case rating.CellShape:
		grounds.Add(f.AllDigits, puzzle.Only(start.Cell))
	case rating.RegionShape:
		grounds.Add(start.Digit.Set(), f.HouseSet(s.Chain.House))
	}
	for _, branch := range s.Chain.Branches {
		for _, n := range branch {
			switch {
			case n.Reason == ByInner:
				f.restOn(grounds, n.Inner)
			case n.True && n.Reason == ByCell:
				grounds.Add(f.AllDigits, puzzle.Only(n.Cell))
			case n.True && n.Reason == ByHouse:
				grounds.Add(n.Digit.Set(), f.HouseSet(n.House))
			}
		}
	}
}
