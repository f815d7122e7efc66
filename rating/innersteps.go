package rating

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// An innerSearch is a family of techniques that can be used under an assumption.
type innerSearch uint8

const (
	innerPatterns      innerSearch = iota // locking, else hidden pairs, else naked pairs, else X-wings
	innerSimpleChains                     // level 21
	innerStaticChains                     // level 24
	innerDynamicChains                    // level 25
	innerNestedChains                     // level 27
	innerSearches
)

// findsAll reports whether, once the search's steps are taken, any further step
// of it must rest on a removal that they led to.
func (s innerSearch) findsAll() bool { return s != innerPatterns && s != innerNestedChains }

// An innerStep is a deduction made under an assumption.
type innerStep struct {
	removals []candidate // in reading order
	premises []slot      // it holds because these constraints lack some of these options
	length   int         // 0 unless it is a chain
	identity uint64      // the same for the same chain
	step     *Step       // only when explaining
}

// innerScratch is where the steps of one search are put together.
type innerScratch struct {
	move     move
	steps    []innerStep
	removals []candidate
	premises []slot
	best     []*foundChain
}

// findInnerSteps returns the steps of one search on the working grid, best first.
func (c *chainSearch) findInnerSteps(search innerSearch) []innerStep {
	n := c.nested
	n.steps, n.removals, n.premises = n.steps[:0], n.removals[:0], n.premises[:0]
	if search == innerPatterns {
		n.findPatterns(n.work.differences(&c.marks.board), c.explain)
		return n.cloneSteps()
	}
	in := n.inner
	in.ctx, in.explain = c.ctx, c.explain
	in.reset()
	switch search {
	case innerSimpleChains:
		in.simpleChains(new(everywhere))
	case innerStaticChains:
		in.multipleChains(&staticRules)
	case innerDynamicChains:
		in.multipleChains(&dynamicRules)
	default:
		in.multipleChains(&nestedSimpleRules)
	}
	n.addBestChains()
	return n.cloneSteps()
}

// cloneSteps copies the steps out of the scratch space.
func (s *innerScratch) cloneSteps() []innerStep {
	if len(s.steps) == 0 {
		return nil
	}
	steps, removals, premises := slices.Clone(s.steps), slices.Clone(s.removals), slices.Clone(s.premises)
	for i := range steps {
		step := &steps[i]
		step.removals, removals = removals[:len(step.removals)], removals[len(step.removals):]
		step.premises, premises = premises[:len(step.premises)], premises[len(step.premises):]
		slices.Sort(step.removals)
	}
	return steps
}

// findPatterns adds the steps of the first kind of pattern that has any. The
// position before the assumption has none, so only what has changed can.
func (n *nestedSearch) findPatterns(changed scope, explain bool) {
	add := func(premises ...slot) {
		step := innerStep{removals: copyInto(&n.removals, n.move.removals), premises: copyInto(&n.premises, premises)}
		if explain {
			step.step = new(n.move.step())
		}
		n.steps = append(n.steps, step)
	}
	var buffer [32]locking
	for _, l := range n.work.lockings(buffer[:0], changed.digits()) {
		n.work.lock(l, &n.move, explain)
		add(slot{constraint: houseConstraint(l.source(), l.digit()), bit: fullMask &^ crossing(l.source(), l.crossed())})
	}
	pairs := setFinder{marks: &n.work, move: &n.move, explain: explain, visit: func(base constraintRun) bool {
		first, second := base.at(base.members.first()), base.at(base.members.rest().first())
		add(slot{constraint: first, bit: fullMask}, slot{constraint: second, bit: fullMask})
		return false
	}}
	if len(n.steps) == 0 {
		pairs.hidden(HiddenPair, 2, new(changed))
	}
	if len(n.steps) == 0 {
		pairs.naked(NakedPair, 2, new(changed))
	}
	if len(n.steps) == 0 {
		pairs.fish(XWing, 2, new(changed))
	}
}

// differences returns the houses and digits in which two boards differ.
func (b *board) differences(other *board) (changed scope) {
	var cells cellSet
	for d := range b.places {
		if s := b.places[d].Xor(other.places[d]); s.Any() {
			cells, changed = cells.Or(s), changed|digitScope(bit(d))
		}
	}
	for ; cells.Any(); cells = cells.Rest() {
		changed |= scope(houseBits[cells.First()])
	}
	return changed
}

// crossing returns the places of house h that are in the other house too.
func crossing(h, other grid.House) (places mask) {
	for s := houseSet[h].And(houseSet[other]); s.Any(); s = s.Rest() {
		places |= bit(placeIn(h, s.First()))
	}
	return places
}

// addBestChains adds, in order of rank, the inner search's chains that are the
// best against some candidate.
func (n *nestedSearch) addBestChains() {
	in := n.inner
	n.best = n.best[:0]
	for i := range in.kept {
		if slices.ContainsFunc(in.kept[i].removals, func(x candidate) bool { return int(in.against[x]) == i+1 }) {
			n.best = append(n.best, &in.kept[i])
		}
	}
	slices.SortStableFunc(n.best, func(a, b *foundChain) int { return a.rank.compare(b.rank) })
	for _, chain := range n.best {
		n.addChain(chain)
	}
}

// addChain copies out of a chain what an outer chain needs to know of it.
func (n *nestedSearch) addChain(chain *foundChain) {
	const fnvPrime = 1099511628211
	in, firstPremise := n.inner, len(n.premises)
	step := innerStep{length: chain.rank.length, removals: copyInto(&n.removals, chain.removals)}
	if chain.shape == CellShape || chain.shape == RegionShape {
		n.premises = append(n.premises, slot{constraint: chain.constraint, bit: fullMask})
	}
	for _, b := range chain.branches {
		in.ancestors = b.ancestors(in.ancestors[:0])
		for _, i := range in.ancestors {
			node := &b.nodes[i]
			step.identity = (step.identity ^ uint64(node.literal+1)) * fnvPrime
			if deeper := b.innerStepAt(int(i)); deeper != nil {
				n.premises = append(n.premises, deeper.premises...)
			} else if i > 0 && node.literal.affirms() {
				n.premises = append(n.premises, slot{constraint: node.constraint, bit: fullMask})
			}
		}
	}
	step.premises = n.premises[firstPremise:]
	if in.explain {
		chain.makeMove(&n.move, true)
		step.step = new(n.move.step())
	}
	n.steps = append(n.steps, step)
}
