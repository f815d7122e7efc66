package rating

// An assumption that leads to a contradiction is wrong. And whatever follows
// from each of several assumptions holds, if one of them must: a candidate true
// or false, the digits of a cell, or the places of a digit in a house.

var (
	nishioRegime  = regime{Nishio, 75, xLinks, true, nil}
	staticRegime  = regime{Unknown, 80, allLinks, false, nil}
	dynamicRegime = regime{DynamicForcingChains, 85, allLinks, true, nil}
)

// nishio finds contradictions within one digit. Only stale digits can have one.
func (c *chainer) nishio(stale *scope) {
	digits := stale.digits()
	*stale = 0
	for cells := c.marks.empty; cells.any(); cells = cells.rest() {
		cell := cells.first()
		for m := c.marks.digitsOf(cell) & digits; m != 0; m = m.rest() {
			x := candidateAt(cell, m.first())
			wrong := x.isTrue()
			if c.truth.holds(x) {
				if wrong = x.isFalse(); c.marks.strongSeats(x, xLinks) == 0 {
					continue
				}
			}
			if c.propagate(&c.scratch, wrong, &nishioRegime); c.scratch.clash {
				c.contradiction(&c.scratch, &nishioRegime)
				*stale |= digitScope(bit(x.digit()))
			}
		}
	}
}

// multipleChains finds the chains of a static or dynamic regime.
func (c *chainer) multipleChains(how *regime) {
	if how.dynamic {
		c.scanRules(how, nil)
	} else {
		c.scanRules(how, new(c.screen()))
	}
}

// scanRules takes each region at its first place, and each cell after its
// digits. If worth is not nil, it takes only the rules there.
func (c *chainer) scanRules(how *regime, worth *ruleSet) {
	c.traces.reset()
	for cells := c.marks.empty; cells.any() && c.ctx.Err() == nil; cells = cells.rest() {
		cell := cells.first()
		digits := c.marks.digitsOf(cell)
		if digits.len() < 2 || !how.dynamic && !c.scansRule(rule(cell)) {
			continue
		}
		for m := digits; m != 0; m = m.rest() {
			x := candidateAt(cell, m.first())
			if how.dynamic {
				c.binaryChains(x, how)
			}
			for _, s := range seats[x][1:] {
				if places := c.marks.left(s.rule); (worth == nil || worth[s.rule]) && places&-places == s.bit && places != s.bit {
					c.ruleChains(s.rule, how)
				}
			}
		}
		if worth == nil || worth[cell] {
			c.ruleChains(rule(cell), how)
		}
	}
}

// binaryChains follows x true and x false.
func (c *chainer) binaryChains(x candidate, how *regime) {
	ifTrue, ifFalse := c.traceFrom(x, how), &c.scratch
	if ifTrue.clash {
		c.contradiction(ifTrue, how)
	}
	double := c.marks.digitsOf(x.cell()).len() > 2
	if !double && c.truth != nil && !c.truth.holds(x) {
		return
	}
	if c.propagate(ifFalse, x.isFalse(), how); ifFalse.clash {
		c.contradiction(ifFalse, how)
	}
	if double {
		common := ifTrue.reached
		if common.keep(&ifFalse.reached) {
			c.conclude(&claim{technique: how.technique, shape: DoubleShape}, doubleKind, how, []*trace{ifTrue, ifFalse}, &common)
		}
	}
}

// contradiction offers the chain of a trace that ends in a clash.
func (c *chainer) contradiction(t *trace, how *regime) {
	clash := t.nodes[len(t.nodes)-1].literal
	if clash.affirms() {
		c.branches = append(c.branches[:0], t.last(), t.to(clash.opposite()))
	} else {
		c.branches = append(c.branches[:0], t.to(clash.opposite()), t.last())
	}
	c.offer(&claim{
		rank:      rankOf(how.base, c.measure(c.branches), contradictionKind, 0),
		technique: how.technique,
		shape:     ContradictionShape,
		branches:  c.branches,
		proves:    t.nodes[0].literal.opposite(),
	})
}

// ruleChains follows each option of a cell or a region.
func (c *chainer) ruleChains(r rule, how *regime) {
	var buffer [9]*trace
	traces := buffer[:0]
	var common literalSet
	for options := c.marks.left(r); options != 0; options = options.rest() {
		t := c.traceFrom(members[r][options.first()], how)
		if traces = append(traces, t); len(traces) == 1 {
			common = t.reached
		} else if !common.keep(&t.reached) {
			return
		}
	}
	cl, k := claim{technique: RegionForcingChains, shape: RegionShape, rule: r}, regionKind
	if r.isCell() {
		cl.technique, cl.shape, k = CellForcingChains, CellShape, cellKind
	}
	if how.dynamic {
		cl.technique = how.technique
	}
	c.conclude(&cl, k, how, traces, &common)
}

// conclude offers a chain for each literal that the traces have in common: the
// true ones, then the false ones, as the first trace found them.
func (c *chainer) conclude(cl *claim, k kind, how *regime, traces []*trace, common *literalSet) {
	for _, affirms := range [...]bool{true, false} {
		for i := range traces[0].nodes {
			l := traces[0].nodes[i].literal
			if l.affirms() != affirms || !common.has(l) {
				continue
			}
			c.branches = c.branches[:0]
			atLeast := 0
			for _, t := range traces {
				b := t.to(l)
				c.branches = append(c.branches, b)
				atLeast += int(t.nodes[b.end].depth) + 1
			}
			if c.wants(rankOf(how.base, atLeast, k, 0), l) {
				cl.rank, cl.branches, cl.proves = rankOf(how.base, c.measure(c.branches), k, 0), c.branches, l
				c.offer(cl)
			}
		}
	}
}

// keep drops what is not in other, and reports whether anything is left.
func (s *literalSet) keep(other *literalSet) bool {
	var left uint64
	for i := range literalWords {
		s[i] &= other[i]
		left |= s[i]
	}
	return left != 0
}
