package rating

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// chainRules say how far an assumption is followed.
type chainRules struct {
	technique Technique // Unknown at the static level, which has one for cells and one for regions
	base      Score
	links     linkSet
	// dynamic takes each false candidate off the working grid, so that several
	// nodes together can leave a constraint with one option.
	dynamic bool
	// inner holds the searches for inner steps, which are tried in turn whenever
	// the links give nothing more.
	inner []innerSearch
}

// A trace has a node for each candidate at most, and one more if it clashes.
// Room for a power of two lets a masked index spare the bounds check.
const (
	nodeRoom = 1024
	nodeMask = nodeRoom - 1
)

// What an assumption has made of a candidate. The marks hold the first two.
const (
	stateFalse = 0 // or not a candidate
	stateOpen  = 1
	stateTrue  = 2
)

// filled is set in the options of a constraint that has a true one. The
// constraint then never seems to be down to one option.
const filled mask = 1 << 15

// filledCells holds options for the cells that never give a link.
var filledCells = slices.Repeat([]mask{filled | fullMask}, grid.Cells)

// A propagation is the working grid under the assumption in hand.
type propagation struct {
	marks   *marks // the position before the assumption
	rules   *chainRules
	weak    weakLinks
	options options // less the false nodes that have had their turn
	state   candidateFlags
	nodes   [nodeRoom]node
	count   int // of the nodes
	turn    int // the next node to follow
}

// propagate follows an assumption until nothing more follows.
//
// Sudoku Explainer follows up each true node at once, and the false nodes one
// at a time in the order of their discovery. It stops at the first
// contradiction, and still uses what it has found. This does the same.
func (c *chainSearch) propagate(start literal, rules *chainRules) *trace {
	t, p := c.traces.take(c.marks), &c.propagation
	p.assume(start)
	t.clash = !p.run()
	p.copyTo(t)
	t.complete = !t.clash
	if len(rules.inner) > 0 && !t.clash {
		c.continueWithInnerSteps(t, rules)
	}
	return t
}

// traceFrom returns the trace from x true, which one search follows only once.
func (c *chainSearch) traceFrom(x candidate, rules *chainRules) *trace {
	if c.traces.fromTrue[x] == nil {
		c.traces.fromTrue[x] = c.propagate(x.isTrue(), rules)
	}
	return c.traces.fromTrue[x]
}

// reset readies the propagation for the assumptions of one search.
func (p *propagation) reset(m *marks, rules *chainRules) {
	p.marks, p.rules = m, rules
	p.weak.reset(&m.present, rules.links)
}

func (p *propagation) assume(start literal) {
	copy(p.options[:constraints], p.marks.options[:constraints])
	copy(p.state[:candidates], p.marks.present[:candidates])
	if p.rules.links.firstStrong != cellSlot {
		copy(p.options[:], filledCells)
	}
	p.nodes[0], p.count, p.turn = node{literal: start}, 1, 0
	if start.affirms() {
		p.makeTrue(start.candidate())
		p.denyRivals(0)
	} else {
		p.state[start.candidate()] = stateFalse
	}
}

// copyTo appends to the trace the nodes that it lacks.
func (p *propagation) copyTo(t *trace) {
	fresh := p.nodes[len(t.nodes):p.count]
	t.nodes = append(t.nodes, fresh...)
	if t.clash {
		fresh = fresh[:len(fresh)-1]
	}
	for i := range fresh {
		t.reached.add(fresh[i].literal)
	}
}

// run gives each false node its turn, and reports whether none led to a clash.
func (p *propagation) run() bool {
	o, dynamic := &p.options, p.rules.dynamic
	for i := p.turn; i < p.count; i++ {
		l := p.nodes[i&nodeMask].literal
		if l.affirms() {
			continue
		}
		s := &slots[l.candidate()&candidateMask]
		cell, box := o.left(s[0].constraint)^s[0].bit, o.left(s[1].constraint)^s[1].bit
		row, column := o.left(s[2].constraint)^s[2].bit, o.left(s[3].constraint)^s[3].bit
		if dynamic {
			o[s[0].constraint&constraintMask], o[s[1].constraint&constraintMask] = cell, box
			o[s[2].constraint&constraintMask], o[s[3].constraint&constraintMask] = row, column
		}
		// Each of these is 0 if its constraint is down to one option.
		cell, box, row, column = cell.rest(), box.rest(), row.rest(), column.rest()
		if min(cell, box, row, column) != 0 {
			continue
		}
		if !p.affirmLastOptions(i, isZero(cell)|isZero(box)<<1|isZero(row)<<2|isZero(column)<<3) {
			return false
		}
	}
	p.turn = p.count
	return true
}

// isZero returns 1 for an empty mask, and otherwise 0.
func isZero(m mask) mask { return mask((uint32(m) - 1) >> 31) }

// affirmLastOptions makes true the last option that false node i leaves in
// each of the given slots, and then their rivals false. It reports whether
// there was no clash.
func (p *propagation) affirmLastOptions(i int, lastIn mask) bool {
	first, all := p.count, &slots[p.nodes[i&nodeMask].literal.candidate()&candidateMask]
	for ; lastIn != 0; lastIn = lastIn.rest() {
		s := all[lastIn.first()&3]
		left := p.options.left(s.constraint) &^ s.bit
		if left&filled != 0 || left == 0 {
			continue
		}
		x := s.constraint.option(left.first())
		p.add(x.isTrue(), s.constraint, i)
		if p.state[x&candidateMask] == stateFalse {
			return false
		}
		p.makeTrue(x)
	}
	for j, end := first, p.count; j < end; j++ {
		if !p.denyRivals(j) {
			return false
		}
	}
	return true
}

func (p *propagation) add(l literal, r constraint, parent int) {
	p.nodes[p.count&nodeMask] = node{literal: l, constraint: r, parent: uint16(parent)}
	p.count++
}

func (p *propagation) makeTrue(x candidate) {
	p.state[x&candidateMask] = stateTrue
	s := &slots[x&candidateMask]
	p.options[s[0].constraint&constraintMask] |= filled
	p.options[s[1].constraint&constraintMask] |= filled
	p.options[s[2].constraint&constraintMask] |= filled
	p.options[s[3].constraint&constraintMask] |= filled
}

// denyRivals makes false the rivals of true node i, and reports whether there
// was no clash. It writes a node for every rival, and keeps the node only if
// the rival was open: a branch on that would often be mispredicted.
func (p *propagation) denyRivals(i int) bool {
	rivals, count := p.weak.of(p.nodes[i&nodeMask].literal.candidate()), p.count
	for _, rival := range rivals {
		p.nodes[count&nodeMask] = node{literal: rival.to.isFalse(), constraint: rival.constraint, parent: uint16(i)}
		state := p.state[rival.to&candidateMask]
		if state == stateTrue {
			p.count = count + 1
			return false
		}
		p.state[rival.to&candidateMask] = stateFalse
		count += int(state)
	}
	p.count = count
	return true
}
