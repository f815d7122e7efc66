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

func (s *literalSet) addAll(other *literalSet) {
	for i := range literalWords {
		s[i] |= other[i]
	}
}

// intersect makes s what a and b have in common, and reports whether there is any.
func (s *literalSet) intersect(a, b *literalSet) bool {
	var left uint64
	for i := range literalWords {
		s[i] = a[i] & b[i]
		left |= s[i]
	}
	return left != 0
}

// anyInAll reports whether the four sets have a literal in common.
func anyInAll(a, b, c, d *literalSet) bool {
	var common uint64
	for i := 0; i < literalWords; i += 2 {
		common |= a[i]&b[i]&c[i]&d[i] | a[i+1]&b[i+1]&c[i+1]&d[i+1]
	}
	return common != 0
}

// A trace is what follows from one assumption, in the order of discovery. Its
// first node is the assumption, and every other node comes after its parents.
type trace struct {
	marks   *marks // the position before the assumption
	nodes   []node
	reached literalSet
	inner   []adoptedStep
	parents []uint16 // those of the inner steps

	// clash is true if the last node is the opposite of an earlier one. That
	// node is not in reached.
	clash bool
	// complete is true if nothing more follows, and there is no clash.
	complete bool

	// index holds where each literal is, for the first `indexed` nodes. Most
	// traces are never part of a chain, so it is filled in only when needed.
	indexed int
	index   [2 * candidates]uint16

	// ancestry holds a set of indexes, of that many words, for each node that
	// has a size: the node and its ancestors.
	ancestry []uint64
	words    int
}

// A node is a literal, and how it was first derived. A false node has one
// parent. A true one has all the other options of its constraint.
type node struct {
	literal    literal
	constraint constraint // what links it to its parents, or byInnerStep + an index in inner
	parent     uint16     // the last of them, as an index in nodes; unused after an inner step
	size       uint16     // the number of its ancestors and itself, or 0 if not yet counted
}

const byInnerStep constraint = constraints

// An adoptedStep is an inner step as one trace uses it.
type adoptedStep struct {
	*innerStep
	after    int      // the number of nodes that the trace had when it was found
	parents  []uint16 // nil until needed
	evidence *Step    // the same
}

func (t *trace) reset(m *marks) {
	clear(t.inner)
	clear(t.reached[:literalWords])
	t.marks, t.nodes, t.inner, t.parents = m, t.nodes[:0], t.inner[:0], t.parents[:0]
	t.clash, t.complete, t.indexed, t.words = false, false, 0, 0
}

// innerStepAt returns the inner step that made node i false, or nil.
func (t *trace) innerStepAt(i int) *adoptedStep {
	if r := t.nodes[i].constraint; r >= byInnerStep {
		return &t.inner[r-byInnerStep]
	}
	return nil
}

// find returns the index of a literal that was reached.
func (t *trace) find(l literal) int {
	if t.indexed < len(t.nodes) {
		t.fillIndex()
	}
	return int(t.index[l])
}

func (t *trace) fillIndex() {
	for i := t.indexed; i < len(t.nodes); i++ {
		t.index[t.nodes[i].literal] = uint16(i)
	}
	t.indexed = len(t.nodes)
}

// hasOneParent reports whether a node's only parent is node.parent.
func (t *trace) hasOneParent(n *node) bool {
	if n.literal.affirms() {
		return t.marks.left(n.constraint).len() == 2
	}
	return n.constraint < byInnerStep
}

// parentsOf returns the parents of node i, which must not be the assumption.
func (t *trace) parentsOf(i int, buffer *[9]uint16) []uint16 {
	n := &t.nodes[i]
	if t.hasOneParent(n) {
		return append(buffer[:0], n.parent)
	}
	if step := t.innerStepAt(i); step != nil {
		return t.parentsOfStep(step)
	}
	list := buffer[:0]
	for options := t.marks.left(n.constraint); options != 0; options = options.rest() {
		if x := n.constraint.option(options.first()); x != n.literal.candidate() {
			list = append(list, uint16(t.find(x.isFalse())))
		}
	}
	return list
}

// parentsOfStep returns the false nodes that an inner step needed.
func (t *trace) parentsOfStep(step *adoptedStep) []uint16 {
	if step.parents != nil {
		return step.parents
	}
	from := len(t.parents)
	var listed literalSet
	for _, premise := range step.premises {
		for options := t.marks.left(premise.constraint) & premise.bit; options != 0; options = options.rest() {
			l := premise.constraint.option(options.first()).isFalse()
			if t.reached.has(l) && !listed.has(l) && t.find(l) < step.after {
				listed.add(l)
				t.parents = append(t.parents, uint16(t.find(l)))
			}
		}
	}
	step.parents = t.parents[from:]
	return step.parents
}

// last returns the branch that ends at the newest node.
func (t *trace) last() branch { return branch{trace: t, end: len(t.nodes) - 1} }

// to returns the branch that ends at a literal that was reached.
func (t *trace) to(l literal) branch { return branch{trace: t, end: t.find(l)} }

// A branch is a node of a trace, and its ancestors.
type branch struct {
	*trace
	end int
}

// size returns the number of nodes of the branch.
func (b branch) size() int {
	if b.nodes[b.end].size == 0 {
		b.ancestryOf(b.end)
	}
	return int(b.nodes[b.end].size)
}

// ancestryOf returns the set of node i and its ancestors, and sets its size.
func (t *trace) ancestryOf(i int) []uint64 {
	if room := 64 * t.words; len(t.nodes) > room {
		t.makeRoomForAncestry()
	}
	n, set := &t.nodes[i], t.ancestry[i*t.words:][:t.words]
	if n.size != 0 {
		return set
	}
	for w := range set {
		set[w] = 1 << uint(i-64*w) // 0 unless i is in this word
	}
	size := 1
	if i > 0 {
		var buffer [9]uint16
		for _, p := range t.parentsOf(i, &buffer) {
			size = 0
			for w, word := range t.ancestryOf(int(p)) {
				set[w] |= word
				size += bits.OnesCount64(set[w])
			}
		}
	}
	n.size = uint16(size)
	return set
}

// makeRoomForAncestry forgets the sets, which the trace has outgrown.
func (t *trace) makeRoomForAncestry() {
	if t.words > 0 {
		for i := range t.nodes {
			t.nodes[i].size = 0
		}
	}
	t.words = (len(t.nodes) + 63) / 64
	t.ancestry = slices.Grow(t.ancestry[:0], 64*t.words*t.words)[:64*t.words*t.words]
}

// ancestors appends the indexes of the branch's nodes, from the last one.
func (b branch) ancestors(list []uint16) []uint16 {
	for w, word := range slices.Backward(b.ancestryOf(b.end)) {
		for word != 0 {
			top := bits.Len64(word) - 1
			word &^= 1 << (top & 63)
			list = append(list, uint16(64*w+top))
		}
	}
	return list
}

// export returns the branch as evidence.
func (b branch) export() Branch {
	order := b.ancestors(nil)
	slices.Reverse(order)
	nodes := make(Branch, len(order))
	var buffer [9]uint16
	for i, at := range order {
		n, out := &b.nodes[at], &nodes[i]
		out.Candidate, out.True = n.literal.candidate().export(), n.literal.affirms()
		switch step := b.innerStepAt(int(at)); {
		case i == 0:
			continue
		case step != nil:
			out.Link, out.Inner = InnerLink, step.export()
		case n.constraint.isCell():
			out.Link = CellLink
		default:
			out.Link, out.House = HouseLink, n.constraint.house()
		}
		for _, p := range b.parentsOf(int(at), &buffer) {
			index, _ := slices.BinarySearch(order, p)
			out.Parents = append(out.Parents, index)
		}
		slices.Sort(out.Parents)
	}
	return nodes
}

// export returns the step's evidence. The nodes of one trace share a copy.
func (s *adoptedStep) export() *Step {
	if s.evidence == nil {
		s.evidence = new(*s.step)
	}
	return s.evidence
}

// A traceStore holds the traces of one search, and reuses them for the next.
type traceStore struct {
	fromTrue [candidates]*trace // by the candidate assumed true; nil if not yet followed
	all      []*trace
	used     int
}

func (s *traceStore) reset() {
	for _, t := range s.all[:s.used] {
		s.fromTrue[t.nodes[0].literal.candidate()] = nil
	}
	s.used = 0
}

// take returns an empty trace. The caller must give it a first node.
func (s *traceStore) take(m *marks) *trace {
	if s.used == len(s.all) {
		s.all = append(s.all, new(trace))
	}
	t := s.all[s.used]
	s.used++
	t.reset(m)
	return t
}

// dropLast gives back the trace that was taken last.
func (s *traceStore) dropLast() { s.used-- }
