package rating

import "math/bits"

// If links lead from a true candidate back to itself, each node of the cycle
// implies every other, so they all hold or all fail. Either way, a candidate
// that sees a true and a false node of its digit is false.

// cycles offers the cycles of a pass.
func (c *chainer) cycles(p *pass) {
	base := techniques[p.cycle].lowest
	limit := longest(base, p.kind, c.bar)
	if limit < 4 {
		return
	}
	if c.truth == nil {
		c.linked.keepLinked(c.marks, p.links)
		c.cyclesAmong(p, &c.linked.board, 4, limit)
		return
	}
	if c.loops.load(c.marks, c.truth, p.links, limit); c.loops.shortest > limit {
		return
	}
	// The shortest that the filter allows is nearly always there.
	c.linked.keepLinked(c.marks, p.links)
	shortest := c.loops.shortest
	if !c.cyclesAmong(p, new(c.loops.suspects(c.truth, shortest)), shortest, shortest) && shortest < limit {
		c.cyclesAmong(p, new(c.loops.suspects(c.truth, limit)), shortest+2, limit)
	}
}

// keepLinked makes m the candidates of all that have a strong link. No other
// can be inside a chain.
func (m *marks) keepLinked(all *marks, links linkSet) {
	var b board
	_, pairs, _ := all.crowding()
	for d, places := range &all.places {
		var cells cellSet
		if links.strong&cellSeat != 0 {
			cells = pairs
		}
		if links.strong&houseSeats != 0 {
			for houses := all.housesWithTwo(d); houses != 0; houses &= houses - 1 {
				cells = cells.or(houseSet[bits.TrailingZeros32(houses)])
			}
		}
		b.places[d] = places.and(cells)
		b.empty = b.empty.or(b.places[d])
	}
	*m = marks{}
	m.follow(&b)
}

// cyclesAmong offers the cycles of at most limit links from each of the starts,
// and stops, returning true, once none of the fewest links could be kept.
func (c *chainer) cyclesAmong(p *pass, starts *board, fewest, limit int) bool {
	for cells := starts.empty; cells.any(); cells = cells.rest() {
		for digits := starts.digitsAmong(only[cells.first()]); digits != 0; digits = digits.rest() {
			x := candidateAt(cells.first(), digits.first())
			if !rankOf(techniques[p.cycle].lowest, fewest, p.kind, cycleOrder(x)).less(c.bar) {
				return true
			}
			c.cyclesFrom(p, x, limit)
		}
	}
	return false
}

// cyclesFrom searches breadth first from x, and offers a cycle for each true
// node that has a weak link to a partner of x.
func (c *chainer) cyclesFrom(p *pass, x candidate, limit int) {
	var buffer [4]door
	doors := c.marks.doors(buffer[:0], x, p.links)
	var nearDoor cellSet
	for _, d := range doors {
		nearDoor = nearDoor.or(peers[d.partner.cell()]).or(only[d.partner.cell()])
	}
	t := &c.scratch
	t.start(x.isTrue())
	c.open.copyOptions(&c.linked.options)
	for i := 0; i < len(t.nodes); i++ {
		l, depth := t.nodes[i].literal, int(t.nodes[i].depth)
		if i > 0 && l.affirms() && nearDoor.has(l.candidate().cell()) {
			c.closeCycles(p, i, doors)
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

// A door is a partner of a cycle's start, and the first rule that pairs them.
type door struct {
	partner candidate
	rule    rule
}

func (m *marks) doors(list []door, x candidate, links linkSet) []door {
	for strong := m.strongSeats(x, links); strong != 0; strong = strong.rest() {
		// Two rules that give one partner are its box and a line.
		if r, y := m.partner(x, strong.first()); !hasDoor(list, y) {
			list = append(list, door{y, r})
		}
	}
	return list
}

func hasDoor(doors []door, y candidate) bool {
	for _, d := range doors {
		if d.partner == y {
			return true
		}
	}
	return false
}

// closeCycles offers the cycles that go from true node i through a door.
func (c *chainer) closeCycles(p *pass, i int, doors []door) {
	t := &c.scratch
	from := t.nodes[i].literal.candidate()
	for kind := p.links.firstWeak; kind < 4; kind++ {
		s := seats[from][kind]
		var through mask
		for _, d := range doors {
			if at := seats[d.partner][kind]; at.rule == s.rule {
				through |= at.bit &^ s.bit
			}
		}
		for ; through != 0; through = through.rest() {
			for _, d := range doors {
				if d.partner == members[s.rule][through.first()] && !t.passes(i, d.partner.isFalse()) {
					size := len(t.nodes)
					t.link(d.partner.isFalse(), s.rule, i)
					t.link(t.nodes[0].literal, d.rule, size)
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
func (c *chainer) offerCycle(p *pass) {
	b := c.scratch.last()
	var seen [2][9]cellSet // by the false nodes, and by the true ones
	var cells cellSet
	for i := b.end; i > 0; i = int(b.nodes[i].parent) {
		l := b.nodes[i].literal
		x := l.candidate()
		seen[l&1][x.digit()] = seen[l&1][x.digit()].or(peers[x.cell()])
		cells = cells.or(only[x.cell()])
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
	c.offer(&claim{
		rank:      rankOf(techniques[p.cycle].lowest, int(b.nodes[b.end].depth), p.kind, cycleOrder(b.nodes[0].literal.candidate())),
		technique: p.cycle,
		shape:     CycleShape,
		branches:  c.branches,
		removals:  c.removals,
	})
}
