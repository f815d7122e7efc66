package rating

import (
	"cmp"
	"slices"
)

// A true candidate makes its rivals in each constraint false: a weak link. A false
// one makes true the other option of a constraint that has only two: a strong link.
// If links lead from an assumption to its opposite, the assumption is wrong:
// a forcing chain. Cycles, which share its level, are in cycles.go.

// A pass is one of the three searches of the level.
type pass struct {
	links     linkSet
	kind      kind
	cycle     Technique
	forcing   Technique // Unknown if the pass has only cycles
	chainBase Score
}

// The scores of forcing chains, before the bonus for length.
const (
	xChainBase     Score = 66
	mixedChainBase Score = 70
)

var (
	xPass     = pass{links: xLinks, kind: xKind, cycle: XCycle, forcing: ForcingXChain, chainBase: xChainBase}
	yPass     = pass{links: yLinks, kind: yKind, cycle: YCycle}
	mixedPass = pass{
		links: allLinks, kind: mixedKind, cycle: BidirectionalCycle, forcing: ForcingChain, chainBase: mixedChainBase,
	}
)

// The scan takes each candidate in turn: its cycles, its chain from true, and
// its chain from false.
func cycleOrder(x candidate) int { return 3 * int(x) }
func chainOrder(l literal) int   { return 3*int(l.candidate()) + 2 - int(l&1) }

func (r *Rater) simpleChain(_ *level, stale *scope) bool {
	return r.chain(func(c *chainSearch) { c.simpleChains(stale) })
}

// simpleChains finds the cycles and forcing chains. Of the digits, only the
// stale ones can have a chain of their own.
//
// A cycle that eliminates a candidate contains a forcing chain against it, at
// most two nodes longer. So the forcing chains come first: they are cheap to
// find, and they bound the search for cycles or rule it out.
func (c *chainSearch) simpleChains(stale *scope) {
	hasX := c.forcingChains(&xPass, stale.digits())
	if !hasX {
		*stale = 0
	}
	if !c.forcingChains(&mixedPass, fullMask) && !hasX {
		return
	}
	if c.outer != nil {
		c.toBeat = c.worstKept()
	}
	if hasX {
		c.cycles(&xPass)
	}
	c.cycles(&yPass)
	c.cycles(&mixedPass)
}

// worstKept returns the highest of the best ranks against each candidate.
func (c *chainSearch) worstKept() (worst rank) {
	for _, f := range c.innerSteps {
		for _, x := range f.removals {
			if worst.less(c.against[x]) {
				worst = c.against[x]
			}
		}
	}
	return worst
}

// forcingChains offers the pass's forcing chains among the digits, and reports
// whether there is one that is short enough to matter.
func (c *chainSearch) forcingChains(p *pass, digits mask) bool {
	limit := longest(p.chainBase, p.kind, c.toBeat)
	if limit < 4 || digits == 0 {
		return false
	}
	failures := c.lanes.failures(c.marks, c.solution, p.links, digits, limit)
	slices.SortFunc(failures, func(a, b failure) int {
		return cmp.Or(a.length-b.length, int(a.candidate)-int(b.candidate))
	})
	for _, f := range failures {
		c.forcingChain(p, f.candidate.isTrue(), f.length)
	}
	// A chain from a false candidate to itself true makes a partner true on
	// the way, and is at least as long as the chain against that partner.
	var tried literalSet
	for _, f := range failures {
		for strong := c.marks.strongSlots(f.candidate, p.links); strong != 0; strong = strong.rest() {
			_, x := c.marks.partner(f.candidate, strong.first())
			if !tried.has(x.isFalse()) && c.forcingChain(p, x.isFalse(), f.length) {
				tried.add(x.isFalse())
			}
		}
	}
	return len(failures) > 0
}

// forcingChain offers the shortest chain from start to its opposite, and
// reports whether one of the given length was worth the search.
func (c *chainSearch) forcingChain(p *pass, start literal, atLeast int) bool {
	if !c.wants(rankOf(p.chainBase, atLeast, p.kind, chainOrder(start)), start.opposite()) {
		return false
	}
	t, goal := &c.scratch, start.opposite()
	c.assume(t, start)
	limit := longest(p.chainBase, p.kind, c.toBeat)
	for i := 0; i < len(t.nodes) && int(t.nodes[i].depth)+2 <= limit && !t.reached.has(goal); i++ {
		if t.nodes[i].literal.affirms() {
			t.followWeak(&c.open, p.links, i)
		} else {
			t.followStrong(c.marks, p.links, i)
		}
	}
	if !t.reached.has(goal) {
		return true
	}
	b := t.to(goal)
	length := int(t.nodes[b.end].depth) + 1
	technique := p.forcing
	if technique == ForcingXChain && length <= 6 {
		technique = TurbotFish
	}
	c.branches = append(c.branches[:0], b)
	c.offer(&foundChain{
		rank:      rankOf(p.chainBase, length, p.kind, chainOrder(start)),
		technique: technique,
		shape:     ForcingShape,
		branches:  c.branches,
		proves:    goal,
	})
	return true
}

// followWeak makes false the open rivals of true node i, and closes them.
func (t *trace) followWeak(open *options, links linkSet, i int) {
	for _, s := range slots[t.nodes[i].literal.candidate()][links.firstWeak:] {
		for rivals := open.left(s.constraint) &^ s.bit; rivals != 0; rivals = rivals.rest() {
			x := members[s.constraint][rivals.first()&15]
			open.toggle(x)
			t.reached.add(x.isFalse())
			t.link(x.isFalse(), s.constraint, i)
		}
	}
}

// followStrong adds the partners in m of false node i that are not yet true.
func (t *trace) followStrong(m *marks, links linkSet, i int) {
	x := t.nodes[i].literal.candidate()
	for strong := m.strongSlots(x, links); strong != 0; strong = strong.rest() {
		if r, y := m.partner(x, strong.first()); !t.reached.has(y.isTrue()) {
			t.reached.add(y.isTrue())
			t.link(y.isTrue(), r, i)
		}
	}
}
