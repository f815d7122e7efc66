package rating

import (
	"slices"

	"example.com/ninefold/internal/engine/cellset"
)

// If links lead from a true candidate back to itself, each node of the cycle
// implies every other, so they all hold or all fail. Either way, a candidate
// that sees a true and a false node of its digit is false.

const shortestCycle = 4 // links

// cycles offers the cycles of a pass. If filtered is set, c.cycleFilter has
// numbered the position.
func (c *chainSearch) cycles(p *pass, filtered bool) {
	limit := longest(p.cycleBase, p.kind, c.toBeat)
	if limit < shortestCycle {
		return
	}
	if !filtered {
		var starts candidateSet
		for _, l := range c.strong.among(p.links) {
			starts.add(l.a)
			starts.add(l.b)
		}
		c.tree.usable = c.strong.linked
		c.tree.reset(&c.strong, p.links)
		c.cyclesAmong(p, &starts, shortestCycle, limit)
		return
	}
	filter := &c.cycleFilter
	filter.load(c.marks, &c.strong, c.solution, p.links, limit)
	shortest := filter.shortest
	if shortest > limit {
		return
	}
	c.tree.usable = filter.usable()
	c.tree.reset(&c.strong, p.links)
	// The shortest that the filter allows is nearly always there.
	likely := filter.starts(shortest)
	if c.cyclesAmong(p, &likely, shortest, limit) {
		return
	}
	others := filter.starts(limit)
	for i := range others {
		others[i] &^= likely[i]
	}
	c.cyclesAmong(p, &others, shortest+2, limit)
}

// cyclesAmong offers the cycles of at most limit links from each of the starts,
// and stops, returning true, once none of the fewest links could be kept.
func (c *chainSearch) cyclesAmong(p *pass, starts *candidateSet, fewest, limit int) bool {
	for x := range starts.all {
		if !p.cycleRank(x, fewest).less(c.toBeat) {
			return true
		}
		c.cyclesFrom(p, x, limit)
	}
	return false
}

// cyclesFrom searches breadth first from x, and offers a cycle for each true
// node that has a weak link to a partner of x.
func (c *chainSearch) cyclesFrom(p *pass, x candidate, limit int) {
	var buffer [slotCount]link
	partners := c.strong.partnersOf(buffer[:0], x, p.links)
	t := &c.tree
	var closers candidateSet
	for _, partner := range partners {
		for _, rival := range t.weak.of(partner.to) {
			closers.add(rival.to)
		}
	}
	t.start(x.isTrue())
	// Each turn adds false nodes and true ones. Two more links close a cycle.
	for t.depth+4 <= limit && p.cycleRank(x, t.depth+4).less(c.toBeat) && t.grow() && t.grow() {
		for i := t.newest; i < t.count; i++ {
			if closers.has(t.nodes[i&treeMask].literal.candidate()) {
				c.closeCycles(p, i, partners)
			}
		}
	}
}

// closeCycles offers the cycles that go from true node i through a partner of
// the start. Sudoku Explainer lets a false node be reached again from another
// parent, though never twice on one path. This does the same.
func (c *chainSearch) closeCycles(p *pass, i int, partners []link) {
	for _, rival := range c.tree.weak.of(c.tree.nodes[i].literal.candidate()) {
		at := slices.IndexFunc(partners, func(partner link) bool { return partner.to == rival.to })
		if at >= 0 && !c.tree.passes(i, rival.to.isFalse()) {
			c.offerCycle(p, i, rival, partners[at].constraint)
		}
	}
}

// offerCycle offers the cycle that goes from true node i to a rival, and from
// there back to the start by a constraint.
func (c *chainSearch) offerCycle(p *pass, i int, rival link, back constraint) {
	start := c.tree.nodes[0].literal
	cycle := c.traces.take(c.marks)
	c.tree.copyPath(cycle, i)
	last := uint16(len(cycle.nodes) - 1)
	cycle.nodes = append(cycle.nodes,
		node{literal: rival.to.isFalse(), constraint: rival.constraint, parent: last},
		node{literal: start, constraint: back, parent: last + 1})
	c.branches = append(c.branches[:0], cycle.last())
	chain := foundChain{
		rank:      p.cycleRank(start.candidate(), len(cycle.nodes)-1),
		technique: p.cycle,
		shape:     CycleShape,
		branches:  c.branches,
		removals:  c.removalsOfCycle(cycle.nodes[1:]),
	}
	if len(chain.removals) == 0 || !c.offer(&chain) {
		c.traces.dropLast()
	}
}

// removalsOfCycle returns the candidates that see both a true and a false node
// of their digit. Sudoku Explainer eliminates nothing in a cycle's own cells.
// This does the same.
func (c *chainSearch) removalsOfCycle(nodes []node) []candidate {
	var seen [2][9]cellSet // by the false nodes, and by the true ones
	var cells cellSet
	for _, n := range nodes {
		x := n.literal.candidate()
		by := &seen[n.literal&1][x.digit()]
		*by = by.Or(cellset.Peers(x.cell()))
		cells = cells.With(x.cell())
	}
	c.removals = c.removals[:0]
	for d, places := range &c.marks.places {
		for s := places.And(seen[0][d]).And(seen[1][d]).Without(cells); s.Any(); s = s.Rest() {
			c.removals = append(c.removals, candidateAt(s.First(), d))
		}
	}
	return c.removals
}
