package rating

import "math"

// A chainRules says how far an assumption is followed.
type chainRules struct {
	technique Technique // Unknown at the static level, whose chains have two
	base      Score
	links     linkSet
	// dynamic takes each false candidate off the working grid, so that a constraint
	// can be left with one option by several nodes together.
	dynamic bool
	// plus holds, if it is not nil, the searches for inner chains. Whenever the
	// links run dry, locking, pairs and X-wings are tried, then these in turn.
	plus []func(*chainSearch)
}

// assume starts the trace in hand.
func (c *chainSearch) assume(t *trace, l literal) {
	t.start(l)
	c.open.copyOptions(&c.marks.options)
	if !l.affirms() {
		c.open.toggle(l.candidate())
	}
}

// propagate follows an assumption until nothing more follows, or until the
// first contradiction. It follows up each true node at once, and the false
// nodes one at a time in the order of their discovery.
func (c *chainSearch) propagate(t *trace, start literal, rules *chainRules) {
	c.assume(t, start)
	c.work.board = c.marks.board
	c.work.copyOptions(&c.marks.options)
	c.index[start] = 0
	if start.affirms() {
		c.denyRivals(t, 0, rules.links)
	}
	// Without inner steps the nodes come in order of depth, and a chain has a
	// second branch: past this depth, nothing can beat the best one so far.
	maxDepth := math.MaxInt
	if rules.plus == nil && rules != &nishioRules {
		maxDepth = c.toBeat.length - 1
	}
	for i := 0; !t.clash; i++ {
		if i == len(t.nodes) && (rules.plus == nil || !c.lookInside(t, rules)) {
			return
		}
		l := t.nodes[i].literal
		if l.affirms() {
			continue
		}
		if int(t.nodes[i].depth) >= maxDepth {
			return
		}
		first := len(t.nodes)
		c.affirmPartners(t, i, rules)
		if rules.dynamic {
			c.work.toggle(l.candidate())
			if rules.plus != nil {
				c.work.eliminate(l.candidate())
			}
		}
		for j, end := first, len(t.nodes); j < end && !t.clash; j++ {
			c.denyRivals(t, j, rules.links)
		}
	}
}

// denyRivals makes false the rivals of true node i.
func (c *chainSearch) denyRivals(t *trace, i int, links linkSet) {
	for _, s := range slots[t.nodes[i].literal.candidate()][links.firstWeak:] {
		for rivals := c.open.left(s.constraint) &^ s.bit; rivals != 0; rivals = rivals.rest() {
			x := members[s.constraint][rivals.first()&15]
			c.open.toggle(x)
			if !c.derive(t, x.isFalse(), s.constraint, i) {
				return
			}
		}
	}
}

// affirmPartners makes true each last option that false node i leaves. Its
// parents are all the options that have left the constraint.
func (c *chainSearch) affirmPartners(t *trace, i int, rules *chainRules) {
	x := t.nodes[i].literal.candidate()
	for strong := c.work.strongSlots(x, rules.links); strong != 0; strong = strong.rest() {
		r, y := c.work.partner(x, strong.first())
		if t.reached.has(y.isTrue()) {
			continue
		}
		ok := c.derive(t, y.isTrue(), r, i)
		n := &t.nodes[len(t.nodes)-1]
		n.from = uint32(len(t.others))
		for gone := c.marks.left(r) &^ c.work.left(r); gone != 0; gone = gone.rest() {
			t.others = append(t.others, c.index[members[r][gone.first()&15].isFalse()])
		}
		n.to = uint32(len(t.others))
		if !ok {
			return
		}
	}
}

// derive adds a new node, and reports whether the trace may go on.
func (c *chainSearch) derive(t *trace, l literal, r constraint, parent int) bool {
	t.link(l, r, parent)
	if t.reached.has(l.opposite()) {
		t.clash = true
		return false
	}
	t.reached.add(l)
	c.index[l] = uint16(len(t.nodes) - 1)
	return true
}

// A traceCache holds the trace from each candidate true, for one search.
type traceCache struct {
	of    [candidates]*trace
	store []*trace
	used  int
}

func (tc *traceCache) reset() { tc.of, tc.used = [candidates]*trace{}, 0 }

// traceFrom returns the trace from x true.
func (c *chainSearch) traceFrom(x candidate, rules *chainRules) *trace {
	tc := &c.traces
	if tc.of[x] == nil {
		if tc.used == len(tc.store) {
			tc.store = append(tc.store, new(trace))
		}
		tc.of[x] = tc.store[tc.used]
		tc.used++
		c.propagate(tc.of[x], x.isTrue(), rules)
	}
	return tc.of[x]
}
