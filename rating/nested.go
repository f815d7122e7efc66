package rating

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// When the links from an assumption run dry, what is left is a position like
// any other. Whatever a technique eliminates there follows from the assumption
// too, by way of the removals that the technique needed.

var (
	plusRules          = nesting(DynamicForcingChainsPlus, 90)
	nestedSimpleRules  = nesting(NestedForcingChains, 95, innerSimple)
	nestedStaticRules  = nesting(NestedForcingChains, 100, innerSimple, within(&staticRules))
	nestedDynamicRules = nesting(NestedForcingChains, 105, within(&dynamicRules))
	nestedTwiceRules   = nesting(NestedForcingChains, 110, within(&dynamicRules), within(&nestedSimpleRules))
)

func nesting(t Technique, base Score, inner ...func(*chainSearch)) chainRules {
	plus := append([]func(*chainSearch){}, inner...)
	return chainRules{technique: t, base: base, links: allLinks, dynamic: true, plus: plus}
}

func innerSimple(c *chainSearch) {
	stale := everywhere
	c.simpleChains(&stale)
}

func within(rules *chainRules) func(*chainSearch) {
	return func(c *chainSearch) { c.multipleChains(rules) }
}

// lookInside adds to the trace all that the first family of techniques with a
// innerStep eliminates from the working grid, and reports whether there was one.
func (c *chainSearch) lookInside(t *trace, rules *chainRules) bool {
	if c.ctx.Err() != nil {
		return false
	}
	if c.inner == nil {
		c.inner = &chainSearch{outer: c, marks: &c.work}
	}
	in := c.inner
	in.ctx, in.explain = c.ctx, c.explain
	size := len(t.nodes)
	c.innerPatterns(t)
	for _, search := range rules.plus {
		if len(t.nodes) > size {
			break
		}
		in.reset()
		search(in)
		slices.SortStableFunc(in.innerSteps, compareInnerSteps)
		for _, f := range in.innerSteps {
			c.adopt(t, f)
		}
	}
	return len(t.nodes) > size
}

func compareInnerSteps(a, b *innerStep) int {
	switch {
	case a.rank.less(b.rank):
		return -1
	case b.rank.less(a.rank):
		return 1
	}
	return 0
}

// innerPatterns tries locking, hidden pairs, naked pairs and X-wings.
func (c *chainSearch) innerPatterns(t *trace) {
	size, mv := len(t.nodes), &c.inner.best
	adopt := func(premises ...slot) {
		f := &innerStep{removals: slices.Clone(mv.removals), premises: slices.Clone(premises)}
		if c.explain {
			f.step = new(mv.step())
		}
		c.adopt(t, f)
	}
	changed := c.work.differences(&c.marks.board)
	var buffer [32]locking
	for _, l := range c.work.lockings(buffer[:0], changed.digits()) {
		c.work.lock(l, mv, c.explain)
		adopt(slot{houseConstraint(l.source(), l.digit()), fullMask &^ crossing(l.source(), l.crossed())})
	}
	pairs := setFinder{&c.work, mv, c.explain, func(run constraintRun) bool {
		adopt(slot{run.at(run.members.first()), fullMask}, slot{run.at(run.members.rest().first()), fullMask})
		return false
	}}
	if stale := changed; len(t.nodes) == size {
		pairs.hidden(HiddenPair, 2, &stale)
	}
	if stale := changed; len(t.nodes) == size {
		pairs.naked(NakedPair, 2, &stale)
	}
	if len(t.nodes) == size {
		pairs.fish(XWing, 2, &changed)
	}
}

// differences returns the houses and digits in which two boards differ.
func (b *board) differences(other *board) (changed scope) {
	var cells cellSet
	for d := range b.places {
		if s := b.places[d].xor(other.places[d]); s.any() {
			cells, changed = cells.or(s), changed|digitScope(bit(d))
		}
	}
	for ; cells.any(); cells = cells.rest() {
		changed |= scope(houseBits[cells.first()])
	}
	return changed
}

// crossing returns the places of house h that are in the other house too.
func crossing(h, other grid.House) (places mask) {
	for s := houseSet[h].and(houseSet[other]); s.any(); s = s.rest() {
		places |= bit(placeIn(h, s.first()))
	}
	return places
}

// gone returns the options of a premise that the assumption has removed.
func (c *chainSearch) gone(premise slot) mask {
	return c.marks.left(premise.constraint) &^ c.work.left(premise.constraint) & premise.bit
}

func (c *chainSearch) dependsOnAssumption(f *innerStep) bool {
	return slices.ContainsFunc(f.premises, func(premise slot) bool { return c.gone(premise) != 0 })
}

// adopt makes false what an inner step eliminates, in reading order. The parents
// are the removals that it rests on; with none, it is ignored.
func (c *chainSearch) adopt(t *trace, f *innerStep) {
	if !slices.ContainsFunc(f.removals, func(x candidate) bool { return !t.reached.has(x.isFalse()) }) {
		return
	}
	from := len(t.others)
	for _, premise := range f.premises {
		for gone := c.gone(premise); gone != 0; gone = gone.rest() {
			if p := c.index[members[premise.constraint][gone.first()].isFalse()]; !slices.Contains(t.others[from:], p) {
				t.others = append(t.others, p)
			}
		}
	}
	if len(t.others) == from {
		return
	}
	t.inner = append(t.inner, f)
	slices.Sort(f.removals)
	for _, x := range f.removals {
		if l := x.isFalse(); !t.reached.has(l) {
			t.link(l, 0, int(t.others[from]))
			n := &t.nodes[len(t.nodes)-1]
			n.from, n.to, n.inner = uint32(from+1), uint32(len(t.others)), uint16(len(t.inner))
			t.reached.add(l)
			c.open.toggle(x)
			c.index[l] = uint16(len(t.nodes) - 1)
		}
	}
}
