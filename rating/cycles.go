package rating

import "example.com/ninefold/solver/grid"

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
	starts := c.marks.places
	if c.truth != nil {
		starts = c.loops.suspects(c.marks, c.truth, p.links, limit)
	}
	for d, cells := range &starts {
		for ; cells.any(); cells = cells.rest() {
			c.cyclesFrom(p, candidateAt(cells.first(), d), limit)
		}
	}
}

// cyclesFrom searches breadth first from x, and offers a cycle for each true
// node that has a weak link to a partner of x.
func (c *chainer) cyclesFrom(p *pass, x candidate, limit int) {
	var doors []door
	var buffer [4]door
	if doors = c.marks.doors(buffer[:0], x, p.links); len(doors) == 0 {
		return
	}
	t := &c.scratch
	t.start(x.isTrue())
	for i := 0; i < len(t.nodes); i++ {
		n := t.nodes[i]
		if i > 0 && n.literal.affirms() {
			c.closeCycles(p, i, doors)
		}
		if int(n.depth)+3 <= limit {
			t.expand(c.marks, p.links, i)
		}
	}
}

// A door is a partner of a cycle's start, and the first rule that pairs them.
type door struct {
	partner candidate
	rule    rule
}

func (m *marks) doors(list []door, x candidate, links linkSet) []door {
	for _, s := range seats[x][links.firstStrong:links.endStrong] {
		// Two rules that give one partner are its box and a line.
		if y, ok := m.partner(s); ok && !hasDoor(list, y) {
			list = append(list, door{y, s.rule})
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

// A cycleFilter uses the solution to tell where a cycle with an elimination may
// be. Read in one of its two directions, every node of a cycle is wrong: a
// cell's true digit is denied, which makes a false partner true, which denies
// other true digits. So cycles live in a small graph whose vertices are cells.
type cycleFilter struct {
	hops []hop
	// sources[k][c] holds the cells that lead to c in k hops or fewer.
	sources [][grid.Cells]cellSet
}

// A hop denies the true digit of a cell, and so makes a false candidate true.
type hop struct {
	from    grid.Cell
	via     candidate
	targets [4]grid.Cell // whose true digits that denies; some may repeat
}

// suspects returns, by digit, the candidates that may start a cycle of at most
// limit links that eliminates something.
func (f *cycleFilter) suspects(m *marks, t *truth, links linkSet, limit int) (starts [9]cellSet) {
	f.load(m, t, links)
	f.spread(limit / 2)
	farthest := &f.sources[len(f.sources)-1]
	// An eliminated candidate sees a hop's false candidate, and a denied cell
	// of the same digit: the anchor.
	var anchors cellSet
	for i := range f.hops {
		h := &f.hops[i]
		d := h.via.digit()
		cells := farthest[h.from].and(t.cells[d]).without(only[h.from])
		if !cells.any() {
			continue
		}
		victims := m.places[d].and(peers[h.via.cell()]).without(t.cells[d])
		for cells = cells.without(anchors); cells.any(); cells = cells.rest() {
			if c := cells.first(); victims.meets(peers[c]) && f.joins(h, c, limit/2) {
				anchors = anchors.or(only[c])
			}
		}
	}
	for ; anchors.any(); anchors = anchors.rest() {
		for i := range f.hops {
			if h := &f.hops[i]; f.joins(h, anchors.first(), limit/2) {
				starts[h.via.digit()] = starts[h.via.digit()].or(only[h.via.cell()])
				starts[t.grid[h.from]-1] = starts[t.grid[h.from]-1].or(only[h.from])
			}
		}
	}
	return starts
}

func (f *cycleFilter) load(m *marks, t *truth, links linkSet) {
	f.hops = f.hops[:0]
	for cells := m.empty; cells.any(); cells = cells.rest() {
		c := cells.first()
		var buffer [4]door
		for _, door := range m.doors(buffer[:0], candidateAt(c, int(t.grid[c])-1), links) {
			at, right := door.partner.cell(), t.cells[door.partner.digit()]
			h := hop{from: c, via: door.partner}
			for i, house := range &housesOf[at] {
				h.targets[i+1] = right.and(houseSet[house]).first()
			}
			if h.targets[0] = at; links.firstWeak > 0 {
				h.targets[0] = h.targets[1]
			}
			f.hops = append(f.hops, h)
		}
	}
}

// spread fills in sources for fewer than the given number of hops, or until
// nothing changes.
func (f *cycleFilter) spread(hops int) {
	f.sources = append(f.sources[:0], [grid.Cells]cellSet(only[:]))
	for k := 1; k < hops; k++ {
		f.sources = append(f.sources, f.sources[k-1])
		before, now := &f.sources[k-1], &f.sources[k]
		for i := range f.hops {
			h := &f.hops[i]
			from := before[h.from]
			for _, c := range &h.targets {
				now[c] = now[c].or(from)
			}
		}
		if *now == *before {
			return
		}
	}
}

// joins reports whether the hop and the cell are on a round trip of at most the
// given number of hops.
func (f *cycleFilter) joins(h *hop, c grid.Cell, hops int) bool {
	for k := range f.sources {
		if f.sources[k][h.from].has(c) {
			back := f.sources[min(hops-1-k, len(f.sources)-1)][c]
			return back.has(h.targets[0]) || back.has(h.targets[1]) || back.has(h.targets[2]) || back.has(h.targets[3])
		}
	}
	return false
}
