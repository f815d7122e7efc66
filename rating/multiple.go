package rating

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// An assumption that leads to a contradiction is wrong. And whatever follows
// from each of several assumptions holds, if one of them must: a candidate true
// or false, the digits of a cell, or the places of a digit in a house.

var (
	nishioRules  = chainRules{technique: Nishio, base: 75, links: xLinks, dynamic: true}
	staticRules  = chainRules{base: 80, links: allLinks}
	dynamicRules = chainRules{technique: DynamicForcingChains, base: 85, links: allLinks, dynamic: true}
)

// nishio finds contradictions within one digit. Only stale digits can have one.
func (r *Rater) nishio(_ *level, stale *scope) bool {
	c, digits := r.beginChains(), stale.digits()
	*stale = 0
	c.propagation.reset(c.marks, &nishioRules)
	for ; digits != 0; digits = digits.rest() {
		if d := digits.first(); c.nishioOn(d) {
			*stale |= digitScope(bit(d))
		}
	}
	return r.takeChain()
}

// nishioOn follows the wrong assumptions on one digit, and reports whether any
// of them clashed.
func (c *chainSearch) nishioOn(d int) (clashed bool) {
	// What follows from a harmless assumption is harmless too.
	var harmless literalSet
	follow := func(wrong literal) {
		if harmless.has(wrong) {
			return
		}
		t := c.propagate(wrong, &nishioRules)
		if t.clash {
			clashed = true
			if c.offerContradiction(t, &nishioRules) {
				return
			}
		} else {
			harmless.addAll(&t.reached)
		}
		c.traces.dropLast()
	}
	places, right := c.marks.places[d], c.solution.cells[d]
	for cells := places.Without(right); cells.Any(); cells = cells.Rest() {
		follow(candidateAt(cells.First(), d).isTrue())
	}
	for cells := places.And(right); cells.Any(); cells = cells.Rest() {
		follow(candidateAt(cells.First(), d).isFalse())
	}
	return clashed
}

func (r *Rater) multipleChain(l *level, _ *scope) bool {
	r.beginChains().multipleChains(l.rules)
	return r.takeChain()
}

// multipleChains finds the chains of a level from 24 up.
func (c *chainSearch) multipleChains(rules *chainRules) {
	c.strong.load(c.marks)
	c.propagation.reset(c.marks, rules)
	if !rules.dynamic {
		for r, worthTracing := range c.screen() {
			if worthTracing {
				c.constraintChains(constraint(r), rules)
			}
		}
		return
	}
	for cells := c.marks.empty; cells.Any() && c.ctx.Err() == nil; cells = cells.Rest() {
		c.dynamicChainsAt(cells.First(), rules)
	}
}

// dynamicChainsAt finds the chains from each candidate of a cell, from each
// region whose first place it is, and from the cell.
func (c *chainSearch) dynamicChainsAt(cell grid.Cell, rules *chainRules) {
	digits := c.marks.digitsOf(cell)
	if digits.len() < 2 {
		return
	}
	for ; digits != 0; digits = digits.rest() {
		x := candidateAt(cell, digits.first())
		c.candidateChains(x, rules)
		for _, s := range slots[x][firstHouseSlot:] {
			if places := c.marks.left(s.constraint); places.lowest() == s.bit && places != s.bit {
				c.constraintChains(s.constraint, rules)
			}
		}
	}
	c.constraintChains(constraint(cell), rules)
}

// candidateChains follows x true and x false. Sudoku Explainer looks for what
// they have in common, a double chain, only in a cell with three candidates or
// more. This does the same.
func (c *chainSearch) candidateChains(x candidate, rules *chainRules) {
	ifTrue := c.traceFrom(x, rules)
	if ifTrue.clash {
		c.offerContradiction(ifTrue, rules)
	}
	double := c.marks.digitsOf(x.cell()).len() > 2
	if !c.worthDenying(x, double, rules) {
		return
	}
	keptBefore := len(c.kept)
	ifFalse := c.propagate(x.isFalse(), rules)
	if ifFalse.clash {
		c.offerContradiction(ifFalse, rules)
	}
	if double && c.findCommon(ifTrue, ifFalse) {
		chain := foundChain{technique: rules.technique, shape: DoubleShape}
		c.offerConclusions(&chain, doubleKind, int(x), rules, ifTrue, ifFalse)
	}
	if len(c.kept) == keptBefore {
		c.traces.dropLast()
	}
}

// worthDenying reports whether x false may lead to a contradiction, or else to
// a double chain.
func (c *chainSearch) worthDenying(x candidate, double bool, rules *chainRules) bool {
	if !double && c.solution != nil && !c.solution.holds(x) {
		return false
	}
	var buffer [slotCount]link
	switch partners := c.strong.partnersOf(buffer[:0], x, allLinks); len(partners) {
	case 0:
		return len(rules.inner) > 0
	case 1:
		// x false and its partner true imply each other, and so reach the same nodes.
		same := c.traceFrom(partners[0].to, rules)
		return !same.complete || double && c.findCommon(c.traceFrom(x, rules), same)
	}
	return true
}

// offerContradiction offers the chain of a trace that ends in a clash.
func (c *chainSearch) offerContradiction(t *trace, rules *chainRules) bool {
	start, clash := t.nodes[0].literal, t.nodes[len(t.nodes)-1].literal
	toTrue, toFalse := t.last(), t.to(clash.opposite())
	if !clash.affirms() {
		toTrue, toFalse = toFalse, toTrue
	}
	c.branches = append(c.branches[:0], toTrue, toFalse)
	length := toTrue.size() + toFalse.size() + c.innerLength(c.branches...)
	// The scan takes a candidate true before it takes it false.
	order := int(start.opposite())
	return c.offer(&foundChain{
		rank:      rankOf(rules.base, length, contradictionKind, order),
		technique: rules.technique,
		shape:     ContradictionShape,
		branches:  c.branches,
		proves:    start.opposite(),
	})
}

// constraintChains follows each option of a cell or a region.
func (c *chainSearch) constraintChains(r constraint, rules *chainRules) {
	var buffer [9]*trace
	options := c.marks.left(r)
	first := r.option(options.first())
	traces := buffer[:0]
	for ; options != 0; options = options.rest() {
		traces = append(traces, c.traceFrom(r.option(options.first()), rules))
	}
	if !c.findCommon(traces...) {
		return
	}
	chain, k := foundChain{technique: RegionForcingChains, shape: RegionShape, constraint: r}, regionKind
	if r.isCell() {
		chain.technique, chain.shape, k = CellForcingChains, CellShape, cellKind
	}
	if rules.dynamic {
		chain.technique = rules.technique
	}
	// The scan takes a region at its first place: its box, then its row, then its column.
	c.offerConclusions(&chain, k, int(first)*constraints+int(r), rules, traces...)
}

// findCommon reports whether two or more traces have all reached some literal,
// and if so makes c.common those that they have.
func (c *chainSearch) findCommon(traces ...*trace) bool {
	last := len(traces) - 1
	if !anyInAll(&traces[0].reached, &traces[1].reached, &traces[last-1].reached, &traces[last].reached) {
		return false
	}
	found := c.common.intersect(&traces[0].reached, &traces[1].reached)
	for _, t := range traces[2:] {
		found = c.common.intersect(&c.common, &t.reached)
	}
	return found
}

// offerConclusions offers a chain for each literal of c.common, which all the
// traces have reached. order is their place in the scan.
func (c *chainSearch) offerConclusions(chain *foundChain, k kind, order int, rules *chainRules, traces ...*trace) {
	for w, word := range c.common[:literalWords] {
		for ; word != 0; word &= word - 1 {
			l := literal(64*w + bits.TrailingZeros64(word))
			length, wanted := c.branchesTo(l, traces)
			if !wanted {
				continue
			}
			// True conclusions come before false ones, and then as the first trace found them.
			place := (2*order+int(l.opposite()&1))*nodeRoom + c.branches[0].end
			chain.rank = rankOf(rules.base, length+c.innerLength(c.branches...), k, place)
			chain.branches, chain.proves = c.branches, l
			c.offer(chain)
		}
	}
}

// branchesTo makes c.branches those of the traces that end at l. It returns
// their number of nodes, or false if that is too many to be of use.
func (c *chainSearch) branchesTo(l literal, traces []*trace) (length int, wanted bool) {
	longest := c.longestWanted(l)
	for _, t := range traces {
		length += t.to(l).size()
		if length > longest {
			return 0, false
		}
	}
	c.branches = c.branches[:0]
	for _, t := range traces {
		c.branches = append(c.branches, t.to(l))
	}
	return length, true
}
