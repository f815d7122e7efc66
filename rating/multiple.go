package rating

// An assumption that leads to a contradiction is wrong. And whatever follows
// from each of several assumptions holds, if one of them must: a candidate true
// or false, the digits of a cell, or the places of a digit in a house.

var (
	nishioRules  = chainRules{technique: Nishio, base: 75, links: xLinks, dynamic: true}
	staticRules  = chainRules{base: 80, links: allLinks}
	dynamicRules = chainRules{technique: DynamicForcingChains, base: 85, links: allLinks, dynamic: true}
)

func (r *Rater) nishio(_ *level, stale *scope) bool {
	return r.chain(func(c *chainSearch) { c.nishio(stale) })
}

func (r *Rater) multipleChain(l *level, _ *scope) bool {
	return r.chain(func(c *chainSearch) { c.multipleChains(l.rules) })
}

// nishio finds contradictions within one digit. Only stale digits can have one.
func (c *chainSearch) nishio(stale *scope) {
	digits := stale.digits()
	*stale = 0
	for cells := c.marks.empty; cells.any(); cells = cells.rest() {
		cell := cells.first()
		for m := c.marks.digitsOf(cell) & digits; m != 0; m = m.rest() {
			x := candidateAt(cell, m.first())
			wrong := x.isTrue()
			if c.solution.holds(x) {
				wrong = x.isFalse()
				if c.marks.strongSlots(x, xLinks) == 0 {
					continue
				}
			}
			c.propagate(&c.scratch, wrong, &nishioRules)
			if c.scratch.clash {
				c.contradiction(&c.scratch, &nishioRules)
				*stale |= digitScope(bit(x.digit()))
			}
		}
	}
}

// multipleChains finds the chains of a static or dynamic chainRules.
func (c *chainSearch) multipleChains(rules *chainRules) {
	if rules.dynamic {
		c.scanConstraints(rules, nil)
	} else {
		c.scanConstraints(rules, new(c.screen()))
	}
}

// scanConstraints takes each region at its first place, and each cell after its
// digits. If worth is not nil, it takes only the constraints there.
func (c *chainSearch) scanConstraints(rules *chainRules, worth *constraintSet) {
	c.traces.reset()
	for cells := c.marks.empty; cells.any() && c.ctx.Err() == nil; cells = cells.rest() {
		cell := cells.first()
		digits := c.marks.digitsOf(cell)
		if digits.len() < 2 || !rules.dynamic && !c.scansConstraint(constraint(cell)) {
			continue
		}
		for m := digits; m != 0; m = m.rest() {
			x := candidateAt(cell, m.first())
			if rules.dynamic {
				c.binaryChains(x, rules)
			}
			for _, s := range slots[x][1:] {
				places := c.marks.left(s.constraint)
				if (worth == nil || worth[s.constraint]) && places&-places == s.bit && places != s.bit {
					c.constraintChains(s.constraint, rules)
				}
			}
		}
		if worth == nil || worth[cell] {
			c.constraintChains(constraint(cell), rules)
		}
	}
}

// binaryChains follows x true and x false.
func (c *chainSearch) binaryChains(x candidate, rules *chainRules) {
	ifTrue, ifFalse := c.traceFrom(x, rules), &c.scratch
	if ifTrue.clash {
		c.contradiction(ifTrue, rules)
	}
	double := c.marks.digitsOf(x.cell()).len() > 2
	if !double && c.solution != nil && !c.solution.holds(x) {
		return
	}
	c.propagate(ifFalse, x.isFalse(), rules)
	if ifFalse.clash {
		c.contradiction(ifFalse, rules)
	}
	if double {
		common := ifTrue.reached
		if common.keep(&ifFalse.reached) {
			chain := foundChain{technique: rules.technique, shape: DoubleShape}
			c.conclude(&chain, doubleKind, rules, []*trace{ifTrue, ifFalse}, &common)
		}
	}
}

// contradiction offers the chain of a trace that ends in a clash.
func (c *chainSearch) contradiction(t *trace, rules *chainRules) {
	clash := t.nodes[len(t.nodes)-1].literal
	if clash.affirms() {
		c.branches = append(c.branches[:0], t.last(), t.to(clash.opposite()))
	} else {
		c.branches = append(c.branches[:0], t.to(clash.opposite()), t.last())
	}
	c.offer(&foundChain{
		rank:      rankOf(rules.base, c.measure(c.branches), contradictionKind, 0),
		technique: rules.technique,
		shape:     ContradictionShape,
		branches:  c.branches,
		proves:    t.nodes[0].literal.opposite(),
	})
}

// constraintChains follows each option of a cell or a region.
func (c *chainSearch) constraintChains(r constraint, rules *chainRules) {
	var buffer [9]*trace
	traces := buffer[:0]
	var common literalSet
	for options := c.marks.left(r); options != 0; options = options.rest() {
		t := c.traceFrom(members[r][options.first()], rules)
		traces = append(traces, t)
		if len(traces) == 1 {
			common = t.reached
		} else if !common.keep(&t.reached) {
			return
		}
	}
	cl, k := foundChain{technique: RegionForcingChains, shape: RegionShape, constraint: r}, regionKind
	if r.isCell() {
		cl.technique, cl.shape, k = CellForcingChains, CellShape, cellKind
	}
	if rules.dynamic {
		cl.technique = rules.technique
	}
	c.conclude(&cl, k, rules, traces, &common)
}

// conclude offers a chain for each literal that the traces have in common: the
// true ones, then the false ones, as the first trace found them.
func (c *chainSearch) conclude(cl *foundChain, k kind, rules *chainRules, traces []*trace, common *literalSet) {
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
			if c.wants(rankOf(rules.base, atLeast, k, 0), l) {
				cl.rank, cl.branches, cl.proves = rankOf(rules.base, c.measure(c.branches), k, 0), c.branches, l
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
