package rating

import "slices"

// A linkTree is a breadth-first search along the links of an unchanged
// position. Unlike a propagation it goes on past a contradiction, so it may
// reach a candidate both true and false.
//
// It writes a node for every link, and keeps the node only if its literal is
// new: a branch on that would often be mispredicted.
type linkTree struct {
	weak   weakLinks
	strong *strongLinks
	links  linkSet

	usable             candidateFlags // the candidates that the search may pass through
	canDeny, canAffirm candidateFlags // those of them that it has not yet made false, and true

	nodes  [2 * nodeRoom]node
	count  int
	newest int // the first of the deepest nodes, which are all true or all false
	depth  int // the links that lead to them
}

const treeMask = 2*nodeRoom - 1

// reset readies the tree for searches among the usable candidates.
func (t *linkTree) reset(strong *strongLinks, links linkSet) {
	t.strong, t.links = strong, links
	t.weak.reset(&t.usable, links)
}

// start begins a search from a literal of a usable candidate.
func (t *linkTree) start(l literal) {
	copy(t.canDeny[:candidates], t.usable[:candidates])
	copy(t.canAffirm[:candidates], t.usable[:candidates])
	x := l.candidate()
	if l.affirms() {
		t.canAffirm[x] = 0
	} else {
		t.canDeny[x] = 0
	}
	t.nodes[0], t.count, t.newest, t.depth = node{literal: l}, 1, 0, 0
}

func (t *linkTree) reached(l literal) bool {
	if l.affirms() {
		return t.canAffirm[l.candidate()] == 0
	}
	return t.canDeny[l.candidate()] == 0
}

// grow goes one link deeper, and reports whether that reached anything.
func (t *linkTree) grow() bool {
	from, to := t.newest, t.count
	if t.nodes[from].literal.affirms() {
		t.followWeak(from, to)
	} else {
		t.followStrong(from, to)
	}
	t.newest = to
	t.depth++
	return t.count > to
}

func (t *linkTree) followWeak(from, to int) {
	count := to
	for i := from; i < to; i++ {
		for _, rival := range t.weak.of(t.nodes[i&treeMask].literal.candidate()) {
			t.nodes[count&treeMask] = node{literal: rival.to.isFalse(), constraint: rival.constraint, parent: uint16(i)}
			count += int(t.canDeny[rival.to&candidateMask])
			t.canDeny[rival.to&candidateMask] = 0
		}
	}
	t.count = count
}

func (t *linkTree) followStrong(from, to int) {
	count := to
	for i := from; i < to; i++ {
		x := t.nodes[i&treeMask].literal.candidate() & candidateMask
		for slot := t.links.firstStrong; slot < t.links.endStrong; slot++ {
			y := t.strong.partners[x][slot&3]
			t.nodes[count&treeMask] = node{literal: y.isTrue(), constraint: slots[x][slot&3].constraint, parent: uint16(i)}
			count += int(t.canAffirm[y&candidateMask])
			t.canAffirm[y&candidateMask] = 0
		}
	}
	t.count = count
}

// findNewest returns the index of a literal that is among the deepest nodes.
func (t *linkTree) findNewest(l literal) int {
	return t.newest + slices.IndexFunc(t.nodes[t.newest:t.count], func(n node) bool { return n.literal == l })
}

// passes reports whether l is on the way from the start to node i.
func (t *linkTree) passes(i int, l literal) bool {
	for ; i > 0; i = int(t.nodes[i].parent) {
		if t.nodes[i].literal == l {
			return true
		}
	}
	return false
}

// copyPath gives an empty trace the nodes from the start to i, which must be
// among the deepest.
func (t *linkTree) copyPath(path *trace, i int) {
	path.nodes = slices.Grow(path.nodes, t.depth+1)[:t.depth+1]
	for at := t.depth; at > 0; at-- {
		n := t.nodes[i]
		path.nodes[at] = node{literal: n.literal, constraint: n.constraint, parent: uint16(at - 1)}
		i = int(n.parent)
	}
	path.nodes[0] = t.nodes[0]
}
