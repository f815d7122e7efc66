package rating

import "math/bits"

// If links lead from a true candidate back to itself, each node of the cycle
// implies every other, so they all hold or all fail. Either way, a candidate
// that sees a true and a false node of its digit is false.

// cycles offers the cycles of a pass.
func (c *chainSearch) cycles(p *pass) {
	base := techniques[p.cycle].lowest
	limit := longest(base, p.kind, c.toBeat)
	if limit < 4 {
		return
	}
	if c.solution == nil {
		c.linked.keepLinked(c.marks, p.links)
		c.cyclesAmong(p, &c.linked.board, 4, limit)
		return
	}
	c.loops.load(c.marks, c.solution, p.links, limit)
	if c.loops.shortest > limit {
		return
	}
	// The shortest that the filter allows is nearly always there.
	c.linked.keepLinked(c.marks, p.links)
	shortest := c.loops.shortest
	if !c.cyclesAmong(p, new(c.loops.suspects(c.solution, shortest)), shortest, shortest) && shortest < limit {
		c.cyclesAmong(p, new(c.loops.suspects(c.solution, limit)), shortest+2, limit)
	}
}

// keepLinked makes m the candidates of all that have a strong link. No other
// can be inside a chain.
func (m *marks) keepLinked(all *marks, links linkSet) {
	var b board
	_, pairs, _ := all.cellsByCount()
	for d, places := range &all.places {
		var cells cellSet
		if links.strong&cellSlot != 0 {
			cells = pairs
		}
		if links.strong&houseSlots != 0 {
			for houses := all.housesWithTwo(d); houses != 0; houses &= houses - 1 {
				cells = cells.or(houseSet[bits.TrailingZeros32(houses)])
			}
		}
		b.places[d] = places.and(cells)
		b.empty = b.empty.or(b.places[d])
	}
	*m = marks{}
	m.update(&b)
}

// cyclesAmong offers the cycles of at most limit links from each of the starts,
// and stops, returning true, once none of the fewest links could be kept.
func (c *chainSearch) cyclesAmong(p *pass, starts *board, fewest, limit int) bool {
	for cells := starts.empty; cells.any(); cells = cells.rest() {
		for digits := starts.digitsAmong(oneCell[cells.first()]); digits != 0; digits = digits.rest() {
			x := candidateAt(cells.first(), digits.first())
			if !rankOf(techniques[p.cycle].lowest, fewest, p.kind, cycleOrder(x)).less(c.toBeat) {
				return true
			}
			c.cyclesFrom(p, x, limit)
		}
	}
	return false
}

// cyclesFrom searches breadth first from x, and offers a cycle for each true
// node that has a weak link to a partner of x.
func (c *chainSearch) cyclesFrom(p *pass, x candidate, limit int) {
	var buffer [4]partner
	partners := c.marks.partners(buffer[:0], x, p.links)
	var nearPartner cellSet
	for _, d := range partners {
		nearPartner = nearPartner.or(peers[d.partner.cell()]).or(oneCell[d.partner.cell()])
	}
	t := &c.scratch
	t.start(x.isTrue())
	c.open.copyOptions(&c.linked.options)
	for i := 0; i < len(t.nodes); i++ {
		l, depth := t.nodes[i].literal, int(t.nodes[i].depth)
		if i > 0 && l.affirms() && nearPartner.has(l.candidate().cell()) {
			c.closeCycles(p, i, partners)
		}
		switch {
		case depth+3 > limit:
		case l.affirms():
			t.followWeak(&c.open, p.links, i)
		default:
			t.followStrong(c.marks, p.links, i)
		}
	}
}

// A partner is a partner of a cycle's start, and the first constraint that pairs them.
type partner struct {
	partner    candidate
	constraint constraint
}

func (m *marks) partners(list []partner, x candidate, links linkSet) []partner {
	for strong := m.strongSlots(x, links); strong != 0; strong = strong.rest() {
		// Two constraints that give one partner are its box and a line.
		if r, y := m.partner(x, strong.first()); !hasPartner(list, y) {
			list = append(list, partner{y, r})
		}
	}
	return list
}

func hasPartner(partners []partner, y candidate) bool {
	for _, d := range partners {
		if d.partner == y {
			return true
		}
	}
	return false
}

// closeCycles offers the cycles that go from true node i through a partner.
func (c *chainSearch) closeCycles(p *pass, i int, partners []partner) {
	t := &c.scratch
	from := t.nodes[i].literal.candidate()
	for kind := p.links.firstWeak; kind < 4; kind++ {
		s := slots[from][kind]
		var through mask
		for _, d := range partners {
			if at := slots[d.partner][kind]; at.constraint == s.constraint {
				through |= at.bit &^ s.bit
			}
		}
		for ; through != 0; through = through.rest() {
			for _, d := range partners {
				if d.partner == members[s.constraint][through.first()] && !t.passes(i, d.partner.isFalse()) {
					size := len(t.nodes)
					t.link(d.partner.isFalse(), s.constraint, i)
					t.link(t.nodes[0].literal, d.constraint, size)
					c.offerCycle(p)
					t.nodes = t.nodes[:size]
				}
			}
		}
	}
}

// passes reports whether l is on the way from the assumption to node i.
func (t *trace) passes(i int, l literal) bool {
	for ; i > 0; i = int(t.nodes[i].parent) {
		if t.nodes[i].literal == l {
			return true
		}
	}
	return false
}

// offerCycle offers the cycle that ends at the last node of the scratch trace.
// It never cleans its own cells.
func (c *chainSearch) offerCycle(p *pass) {
	b := c.scratch.last()
	var seen [2][9]cellSet // by the false nodes, and by the true ones
	var cells cellSet
	for i := b.end; i > 0; i = int(b.nodes[i].parent) {
		l := b.nodes[i].literal
		x := l.candidate()
		seen[l&1][x.digit()] = seen[l&1][x.digit()].or(peers[x.cell()])
		cells = cells.or(oneCell[x.cell()])
	}
	c.removals = c.removals[:0]
	for d, places := range &c.marks.places {
		for s := places.and(seen[0][d]).and(seen[1][d]).without(cells); s.any(); s = s.rest() {
			c.removals = append(c.removals, candidateAt(s.first(), d))
		}
	}
	if len(c.removals) == 0 {
		return
	}
	c.branches = append(c.branches[:0], b)
	links, start := int(b.nodes[b.end].depth), b.nodes[0].literal.candidate()
	c.offer(&foundChain{
		rank:      rankOf(techniques[p.cycle].lowest, links, p.kind, cycleOrder(start)),
		technique: p.cycle,
		shape:     CycleShape,
		branches:  c.branches,
		removals:  c.removals,
	})
}
