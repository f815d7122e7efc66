package rating

import (
	"cmp"
	"slices"
)

// If links lead from an assumption to its opposite, the assumption is wrong: a
// forcing chain. Sudoku Explainer eliminates or places only the start of such a
// chain, and so does this. Cycles, which share its level, are in cycles.go.

// A pass is one of the three searches of the level.
type pass struct {
	links     linkSet
	kind      kind
	cycle     Technique
	cycleBase Score
	forcing   Technique // Unknown if the pass has only cycles
	chainBase Score
}

var (
	xPass     = pass{links: xLinks, kind: xKind, cycle: XCycle, cycleBase: 65, forcing: ForcingXChain, chainBase: 66}
	yPass     = pass{links: yLinks, kind: yKind, cycle: YCycle, cycleBase: 65}
	mixedPass = pass{
		links: allLinks, kind: mixedKind, cycle: BidirectionalCycle, cycleBase: 70, forcing: ForcingChain, chainBase: 70,
	}
)

// The lengths of forcing chains, in nodes.
const (
	shortestForcingChain = 4
	longestTurbotFish    = 6
)

// The scan takes each candidate in turn: its cycles, its chain from true, and
// its chain from false.

func (p *pass) cycleRank(start candidate, length int) rank {
	return rankOf(p.cycleBase, length, p.kind, 3*int(start))
}

func (p *pass) chainRank(start literal, length int) rank {
	return rankOf(p.chainBase, length, p.kind, 3*int(start.candidate())+2-int(start&1))
}

func (r *Rater) simpleChain(_ *level, stale *scope) bool {
	r.beginChains().simpleChains(stale)
	return r.takeChain()
}

// simpleChains finds the cycles and forcing chains. Of the digits, only the
// stale ones can have a chain of their own.
//
// A cycle that eliminates a candidate contains a forcing chain against it, at
// most two nodes longer. So the forcing chains come first: they are cheap to
// find, and they bound the search for cycles or rule it out.
func (c *chainSearch) simpleChains(stale *scope) {
	c.strong.load(c.marks)
	suspects := c.suspects()
	if suspects.candidateCount() == 0 {
		return
	}
	hasX := c.forcingChains(&xPass, &suspects, stale.digits())
	if !hasX {
		*stale = 0
	}
	hasMixed := c.forcingChains(&mixedPass, &suspects, fullMask)
	if !hasX && !hasMixed {
		return
	}
	if c.isInner() {
		c.toBeat = c.worstKept()
	}
	filtered := c.solution != nil && c.cycleFilter.number(c.marks.empty, c.solution)
	if hasX {
		c.cycles(&xPass, filtered)
	}
	c.cycles(&yPass, filtered)
	c.cycles(&mixedPass, filtered)
}

// suspects returns the candidates that may have a forcing chain against them.
func (c *chainSearch) suspects() board {
	suspects := c.undecided()
	if c.isInner() {
		c.lanes.narrowToNewLinks(&suspects, &c.strong, c.outer)
	}
	return suspects
}

// undecided returns the candidates that are not known to be true.
func (c *chainSearch) undecided() board {
	b := c.marks.board
	settled, _, _ := b.cellsByCount()
	for d := range b.places {
		b.places[d] = b.places[d].Without(settled)
		if c.solution != nil {
			b.places[d] = b.places[d].Without(c.solution.cells[d])
		}
	}
	return b
}

// worstKept returns the highest of the best ranks against each candidate.
func (c *chainSearch) worstKept() (worst rank) {
	for i := range c.kept {
		for _, x := range c.kept[i].removals {
			if best := c.bestAgainst(x); worst.less(*best) {
				worst = *best
			}
		}
	}
	return worst
}

// forcingChains offers the pass's forcing chains among the digits, and reports
// whether there is one that is short enough to matter.
func (c *chainSearch) forcingChains(p *pass, suspects *board, digits mask) bool {
	limit := longest(p.chainBase, p.kind, c.toBeat)
	if limit < shortestForcingChain || digits == 0 {
		return false
	}
	c.lanes.load(&c.strong, p.links, suspects, digits)
	failures := c.lanes.failures(limit, c.solution != nil)
	if len(failures) == 0 {
		return false
	}
	slices.SortFunc(failures, func(a, b failure) int {
		return cmp.Or(a.length-b.length, int(a.candidate)-int(b.candidate))
	})
	c.tree.usable = c.strong.linked
	for _, f := range failures {
		c.tree.usable[f.candidate] = 1
	}
	c.tree.reset(&c.strong, p.links)
	for _, f := range failures {
		if c.explain || c.isInner() {
			c.forcingChain(p, f.candidate.isTrue(), f.length)
		} else {
			c.offerForcingChain(p, f.candidate.isTrue(), f.length, nil)
		}
	}
	// A chain from a false candidate to itself true makes a partner true on
	// the way, and is at least as long as the chain against that partner.
	var tried candidateSet
	var buffer [slotCount]link
	for _, f := range failures {
		for _, partner := range c.strong.partnersOf(buffer[:0], f.candidate, p.links) {
			if !tried.has(partner.to) && c.forcingChain(p, partner.to.isFalse(), f.length) {
				tried.add(partner.to)
			}
		}
	}
	return true
}

// forcingChain offers the shortest chain from start to its opposite, and
// reports whether one of the given length was worth the search.
func (c *chainSearch) forcingChain(p *pass, start literal, atLeast int) bool {
	t, goal := &c.tree, start.opposite()
	removals := c.removalsOf(goal)
	if !c.wants(p.chainRank(start, atLeast), removals) {
		return false
	}
	t.start(start)
	for !t.reached(goal) {
		length := t.depth + 2
		if length > atLeast && !c.wants(p.chainRank(start, length), removals) || !t.grow() {
			return true
		}
	}
	path := c.traces.take(c.marks)
	t.copyPath(path, t.findNewest(goal))
	c.branches = append(c.branches[:0], path.last())
	c.offerForcingChain(p, start, len(path.nodes), c.branches)
	return true
}

// offerForcingChain offers a chain. A rating alone does not need its branch.
func (c *chainSearch) offerForcingChain(p *pass, start literal, length int, branches []branch) {
	technique := p.forcing
	if technique == ForcingXChain && length <= longestTurbotFish {
		technique = TurbotFish
	}
	c.offer(&foundChain{
		rank:      p.chainRank(start, length),
		technique: technique,
		shape:     ForcingShape,
		branches:  branches,
		proves:    start.opposite(),
	})
}
