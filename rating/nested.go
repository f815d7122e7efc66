package rating

import "slices"

// When the links from an assumption give nothing more, what is left is a
// position like any other. Whatever a technique eliminates there follows from
// the assumption too, by way of the removals that the technique needed. Such a
// deduction is an inner step.

var (
	plusRules          = nesting(DynamicForcingChainsPlus, 90, innerPatterns)
	nestedSimpleRules  = nesting(NestedForcingChains, 95, innerPatterns, innerSimpleChains)
	nestedStaticRules  = nesting(NestedForcingChains, 100, innerPatterns, innerSimpleChains, innerStaticChains)
	nestedDynamicRules = nesting(NestedForcingChains, 105, innerPatterns, innerDynamicChains)
	nestedTwiceRules   = nesting(NestedForcingChains, 110, innerPatterns, innerDynamicChains, innerNestedChains)
)

func nesting(t Technique, base Score, inner ...innerSearch) chainRules {
	return chainRules{technique: t, base: base, links: allLinks, dynamic: true, inner: inner}
}

// A nestedSearch is what a chainSearch needs in order to use inner steps.
type nestedSearch struct {
	work  marks        // the position under the assumption in hand
	inner *chainSearch // searches work
	cache innerStepCache
	innerScratch
}

// continueWithInnerSteps extends a trace, whose links give nothing more, by
// rounds of inner steps and the links that follow from them.
func (c *chainSearch) continueWithInnerSteps(t *trace, rules *chainRules) {
	if c.nested == nil {
		c.nested = new(nestedSearch)
		c.nested.inner = &chainSearch{outer: c.marks, marks: &c.nested.work}
	}
	p, work := &c.propagation, &c.nested.work
	*work = *c.marks
	t.complete = false
	lastSearch := rules.inner[len(rules.inner)-1]
	var firstRoot, roots int // see tooLong
	for done := 0; !t.clash && c.ctx.Err() == nil && !c.tooLong(t, firstRoot, roots); {
		for _, n := range t.nodes[done:] {
			if !n.literal.affirms() {
				work.remove(n.literal.candidate())
			}
		}
		done = len(t.nodes)
		search := c.adoptInnerSteps(t, rules)
		if p.count == done {
			t.complete = true
			return
		}
		if search == lastSearch && search.findsAll() {
			firstRoot, roots = done, p.count-done
		}
		t.clash = !p.run()
		p.copyTo(t)
	}
}

// tooLong reports whether every node that the trace may yet get ends a branch
// that is too long to beat the best chain.
//
// The roots are the n nodes, from first, of the last round that tried every
// search. That round found all that could be found, so each later node
// descends from a root, and needs another inner step.
func (c *chainSearch) tooLong(t *trace, first, n int) bool {
	if n == 0 || c.toBeat == noRank {
		return false
	}
	const furtherNodes = 2 // the later node, and one in another branch
	longest := c.toBeat.length - furtherNodes
	for i := first; i < first+n && t.innerStepAt(i).length < longest; i++ {
		if b := (branch{trace: t, end: i}); b.size()+c.innerLength(b) <= longest {
			return false
		}
	}
	return true
}

// adoptInnerSteps adds a false node for all that is eliminated by the first of
// the rules' searches that has a step. It returns that search.
func (c *chainSearch) adoptInnerSteps(t *trace, rules *chainRules) (search innerSearch) {
	known := c.nested.cache.entry(&c.marks.board, &c.nested.work.board)
	for _, search = range rules.inner {
		if !known.searched[search] {
			known.steps[search], known.searched[search] = c.findInnerSteps(search), true
		}
		for i := range known.steps[search] {
			c.adopt(t, &known.steps[search][i])
		}
		if c.propagation.count > len(t.nodes) {
			break
		}
	}
	return search
}

// adopt makes false what an inner step eliminates, unless the step holds
// without the assumption. Sudoku Explainer's order among the eliminations of
// one step is not defined; this takes them in reading order.
func (c *chainSearch) adopt(t *trace, step *innerStep) {
	dependsOnAssumption := slices.ContainsFunc(step.premises, func(premise slot) bool {
		return (c.marks.left(premise.constraint)^c.nested.work.left(premise.constraint))&premise.bit != 0
	})
	if !dependsOnAssumption {
		return
	}
	p := &c.propagation
	before := p.count
	for _, x := range step.removals {
		if p.state[x] == stateOpen {
			p.state[x] = stateFalse
			p.add(x.isFalse(), byInnerStep+constraint(len(t.inner)), 0)
		}
	}
	if p.count > before {
		t.inner = append(t.inner, adoptedStep{innerStep: step, after: len(t.nodes)})
	}
}

// An innerStepCache holds the inner steps of the positions that assumptions
// have led to. Many come up again: from another assumption, at the next level,
// and after the next step if they already lacked what it eliminated. An entry
// lasts until it goes unused for a whole step.
type innerStepCache struct {
	outer           board // the position of the step in hand
	current, former map[board]*innerStepEntry
}

type innerStepEntry struct {
	searched [innerSearches]bool
	steps    [innerSearches][]innerStep
}

// entry returns what is known of the position work, which was reached from outer.
func (c *innerStepCache) entry(outer, work *board) *innerStepEntry {
	if c.outer != *outer {
		c.outer, c.former, c.current = *outer, c.current, make(map[board]*innerStepEntry, len(c.current))
	}
	known := c.current[*work]
	if known != nil {
		return known
	}
	known = c.former[*work]
	if known == nil {
		known = new(innerStepEntry)
	}
	c.current[*work] = known
	return known
}

// forgetInnerSteps empties the caches, whose steps belong to one call: they
// may lack evidence, or have been cut short by its context.
func (c *chainSearch) forgetInnerSteps() {
	for ; c != nil && c.nested != nil; c = c.nested.inner {
		c.nested.cache = innerStepCache{}
	}
}
