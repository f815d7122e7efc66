package rating

import (
	"math/bits"
	"slices"
)

// A literal says that a candidate is true (2x+1) or false (2x).
type literal uint16

func (x candidate) isTrue() literal    { return literal(2*x + 1) }
func (x candidate) isFalse() literal   { return literal(2 * x) }
func (l literal) candidate() candidate { return candidate(l >> 1) }
func (l literal) affirms() bool        { return l&1 != 0 }
func (l literal) opposite() literal    { return l ^ 1 }

// A literalSet has room for 2,048, so that a masked index needs no bounds check.
type literalSet [32]uint64

const literalWords = (2*candidates + 63) / 64

func (s *literalSet) has(l literal) bool { return s[l>>6&31]>>(l&63)&1 != 0 }
func (s *literalSet) add(l literal)      { s[l>>6&31] |= 1 << (l & 63) }

// below returns the highest member under i. The set must have one.
func (s *literalSet) below(i int) int {
	w := i >> 6
	word := s[w&31] & (1<<(i&63) - 1)
	for word == 0 {
		w--
		word = s[w]
	}
	return w<<6 + bits.Len64(word) - 1
}

// A trace is what follows from one assumption, in the order of discovery. Its
// first node is the assumption, and every other node comes after its parents.
type trace struct {
	nodes   []node
	reached literalSet
	others  []uint16     // the nodes' further parents
	inner   []*innerStep // the nodes' inner innerSteps

	// clash is true if the last node is the opposite of an earlier one. That
	// node is not in reached.
	clash bool
}

// A node is a literal, and how it was first derived.
type node struct {
	literal    literal
	constraint constraint // the constraint that links it to its parents
	parent     uint16     // an index in nodes
	depth      uint16     // the links back to the assumption, by way of parent
	from, to   uint32     // its further parents are others[from:to]
	inner      uint16     // 1 + an index in inner, or 0 if it follows by its constraint
}

func (t *trace) start(l literal) {
	t.nodes = append(t.nodes[:0], node{literal: l})
	clear(t.inner)
	t.reached, t.others, t.inner, t.clash = literalSet{}, t.others[:0], t.inner[:0], false
	t.reached.add(l)
}

// link appends a node that follows from one parent by a constraint.
func (t *trace) link(l literal, r constraint, parent int) {
	// Filling the node in place is much faster than copying one in.
	t.nodes = append(t.nodes, node{})
	n := &t.nodes[len(t.nodes)-1]
	n.literal, n.constraint, n.parent, n.depth = l, r, uint16(parent), t.nodes[parent].depth+1
}

// last returns the branch that ends at the newest node.
func (t *trace) last() branch { return branch{t, len(t.nodes) - 1} }

// to returns the branch that ends at a literal that was reached.
func (t *trace) to(l literal) branch {
	for i := range t.nodes {
		if t.nodes[i].literal == l {
			return branch{t, i}
		}
	}
	panic("rating: a literal is missing from its trace")
}

// A branch is a node of a trace, and its ancestors.
type branch struct {
	*trace
	end int
}

// ancestors appends the indexes of the branch's nodes, from the last one.
func (b branch) ancestors(list []uint16) []uint16 {
	var wanted literalSet // of indexes
	wanted.add(literal(b.end))
	for i := b.end; i > 0; i = wanted.below(i) {
		n := &b.nodes[i]
		list = append(list, uint16(i))
		wanted.add(literal(n.parent))
		for _, p := range b.others[n.from:n.to] {
			wanted.add(literal(p))
		}
	}
	return append(list, 0)
}

// export returns the branch as evidence.
func (b branch) export() Branch {
	order := b.ancestors(nil)
	slices.Reverse(order)
	nodes := make(Branch, len(order))
	for i, at := range order {
		n := &b.nodes[at]
		out := &nodes[i]
		out.Candidate, out.True = n.literal.candidate().export(), n.literal.affirms()
		switch {
		case i == 0:
			continue
		case n.inner != 0:
			out.Link, out.Inner = InnerLink, b.inner[n.inner-1].step
		case n.constraint.isCell():
			out.Link = CellLink
		default:
			out.Link, out.House = HouseLink, n.constraint.house()
		}
		for _, p := range append([]uint16{n.parent}, b.others[n.from:n.to]...) {
			index, _ := slices.BinarySearch(order, p)
			out.Parents = append(out.Parents, index)
		}
		slices.Sort(out.Parents)
	}
	return nodes
}

// A linkSet says which constraints may link nodes. Slot 0 of a candidate is its
// cell, and slots 1 to 3 are its houses.
type linkSet struct {
	firstWeak int  // from true to false: this slot and those after it
	strong    mask // from false to true: these slots
}

const (
	cellSlot   mask = 0b0001
	houseSlots mask = 0b1110
)

var (
	xLinks   = linkSet{1, houseSlots} // one digit, by houses alone
	yLinks   = linkSet{0, cellSlot}   // to true only within a cell
	allLinks = linkSet{0, cellSlot | houseSlots}
)

// strongSlots returns the slots of x, as indexes, whose constraints have two options.
func (o *options) strongSlots(x candidate, links linkSet) mask {
	s := &slots[x]
	two := isPair[o.left(s[0].constraint)&fullMask] | isPair[o.left(s[1].constraint)&fullMask]<<1 |
		isPair[o.left(s[2].constraint)&fullMask]<<2 | isPair[o.left(s[3].constraint)&fullMask]<<3
	return mask(two) & links.strong
}

// partner returns the constraint of one of the strong slots of x, and its other option.
func (o *options) partner(x candidate, i int) (constraint, candidate) {
	s := slots[x][i&3]
	return s.constraint, members[s.constraint][(o.left(s.constraint)&^s.bit).first()&15]
}
