package rating

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// When the links from an assumption run dry, what is left is a position like
// any other. Whatever a technique eliminates there follows from the assumption
// too, by way of the removals that the technique needed.

var (
	plusRegime    = regime{DynamicForcingChainsPlus, 90, allLinks, true, []func(*chainer){}}
	nestedSimple  = regime{NestedForcingChains, 95, allLinks, true, []func(*chainer){innerSimple}}
	nestedStatic  = regime{NestedForcingChains, 100, allLinks, true, []func(*chainer){innerSimple, within(&staticRegime)}}
	nestedDynamic = regime{NestedForcingChains, 105, allLinks, true, []func(*chainer){within(&dynamicRegime)}}
	nestedTwice   = regime{NestedForcingChains, 110, allLinks, true, []func(*chainer){within(&dynamicRegime), within(&nestedSimple)}}
)

func innerSimple(c *chainer) {
	stale := everywhere
	c.simpleChains(&stale)
}

func within(how *regime) func(*chainer) { return func(c *chainer) { c.multipleChains(how) } }

// lookInside adds to the trace all that the first family of techniques with a
// finding eliminates from the working grid, and reports whether there was one.
func (c *chainer) lookInside(t *trace, how *regime) bool {
	if c.ctx.Err() != nil {
		return false
	}
	if c.inner == nil {
		c.inner = &chainer{outer: c, marks: &c.work}
	}
	in := c.inner
	in.ctx, in.explain = c.ctx, c.explain
	size := len(t.nodes)
	c.innerPatterns(t)
	for _, search := range how.plus {
		if len(t.nodes) > size {
			break
		}
		in.reset()
		search(in)
		slices.SortStableFunc(in.findings, compareFindings)
		for _, f := range in.findings {
			c.adopt(t, f)
		}
	}
	return len(t.nodes) > size
}

func compareFindings(a, b *finding) int {
	switch {
	case a.rank.less(b.rank):
		return -1
	case b.rank.less(a.rank):
		return 1
	}
	return 0
}

// innerPatterns tries locking, hidden pairs, naked pairs and X-wings.
func (c *chainer) innerPatterns(t *trace) {
	size, mv := len(t.nodes), &c.inner.best
	adopt := func(grounds ...seat) {
		f := &finding{removals: slices.Clone(mv.removals), grounds: slices.Clone(grounds)}
		if c.explain {
			f.step = new(mv.step())
		}
		c.adopt(t, f)
	}
	changed := c.work.differences(&c.marks.board)
	var buffer [32]locking
	for _, l := range c.work.lockings(buffer[:0], changed.digits()) {
		c.work.lock(l, mv, c.explain)
		adopt(seat{houseRule(l.source(), l.digit()), fullMask &^ crossing(l.source(), l.crossed())})
	}
	pairs := setFinder{&c.work, mv, c.explain, func(run ruleRun) bool {
		adopt(seat{run.at(run.members.first()), fullMask}, seat{run.at(run.members.rest().first()), fullMask})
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

// gone returns the options of a ground that the assumption has removed.
func (c *chainer) gone(ground seat) mask {
	return c.marks.left(ground.rule) &^ c.work.left(ground.rule) & ground.bit
}

func (c *chainer) dependsOnAssumption(f *finding) bool {
	return slices.ContainsFunc(f.grounds, func(ground seat) bool { return c.gone(ground) != 0 })
}

// adopt makes false what a finding eliminates, in reading order. The parents
// are the removals that it rests on; with none, it is ignored.
func (c *chainer) adopt(t *trace, f *finding) {
	if !slices.ContainsFunc(f.removals, func(x candidate) bool { return !t.reached.has(x.isFalse()) }) {
		return
	}
	from := len(t.others)
	for _, ground := range f.grounds {
		for gone := c.gone(ground); gone != 0; gone = gone.rest() {
			if p := c.index[members[ground.rule][gone.first()].isFalse()]; !slices.Contains(t.others[from:], p) {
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
