package catalog

import (
	"iter"
	"math/bits"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/puzzle"
)

// everyDigit stands for the digits of any size.
const everyDigit = ^puzzle.DigitSet(0)

// chainRules say which chains to look for.
type chainRules struct {
	inCells  bool            // strong links in cells with two candidates
	inHouses puzzle.DigitSet // the digits that have strong links in houses
	groups   bool            // those links may join groups
	inSets   bool            // strong links in almost locked sets

	open        bool // open chains, or else loops
	least, most int  // strong links; 0 stands for 2, and for any number
}

// A graph holds the nodes that have a strong link, and the links between them, in lists
// and as rows of bits. Chains are found in it breadth first, a layer at a time.
type graph struct {
	chainRules
	mixed bool // two digits of one cell make a weak link

	vertices []vertex
	starting [puzzle.MaxSide + 1][puzzle.MaxCells][]int32 // the vertices of each digit, by their first cell
	bundles  []bundle
	members  []int32 // of the last bundle

	strongEdges, weakEdges []edge
	trials                 [puzzle.MaxSide + 1][puzzle.MaxCells]uint16 // the number of each candidate's
	fronts                 []front

	hasRows      bool     // they are filled in only for a search from one start
	words        int      // in a row
	strong, weak []uint64 // a row for each vertex
	layers       []uint64 // rows: false after 0 strong links, true after 1, false after 1...
	depth        int32    // the layers that are filled
	visited      []uint64 // rows: false in any layer, true in any layer

	path       []int32 // the vertices of the chain that is being traced, from its end
	links      []link  // the same chain, from its start
	best       []link
	bestCloses bool
	pinched    board.Marks // what the ends of a chain remove
	tangled    [][2]int32  // starts and ends whose shortest connection is no chain
}

// A vertex is a node of the graph.
type vertex struct {
	node
	seen    board.Cells // the places of its digit that see all of it
	grouped bool
	bundles []int32 // those that it is in
}

// An edge is a link between two vertices, by their indexes.
type edge struct{ from, to int32 }

// A bundle is a cell, house or set whose vertices are all strongly linked.
type bundle struct {
	kind  LinkKind
	house puzzle.House
	set   *lockedSet
}

func (g *graph) row(rows []uint64, i int32) []uint64 { return rows[int(i)*g.words:][:g.words] }

func set(row []uint64, i int32) { row[i>>6] |= 1 << (i & 63) }

func has(row []uint64, i int32) bool { return row[i>>6]>>(i&63)&1 != 0 }

// ones yields the indexes of the bits that are set.
func ones(row []uint64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range row {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// zeroed returns n zeros, in the buffer if it has room.
func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// buildGraph collects the strong links, the simplest kinds first, and then the weak ones.
func (f *Finder) buildGraph(rules chainRules) {
	g := &f.graph
	built := f.memory.hasGraph && g.sameLinks(rules)
	g.chainRules, g.least = rules, max(rules.least, 2)
	if built {
		return
	}
	g.reset()
	if rules.inCells {
		for c := range f.bivalue.All() {
			g.addBundle(InCell, 0, nil)
			for d := range f.Digits[c].All() {
				g.addMember(&f.Board, puzzle.Only(c), d)
			}
		}
	}
	for d := range (rules.inHouses & f.AllDigits).All() {
		for h := range f.pairs(d).houses.All() {
			g.addBundle(InHouse, h, nil)
			for c := range f.In(h, d).All() {
				g.addMember(&f.Board, puzzle.Only(c), d)
			}
		}
		if rules.groups {
			f.linkGroups(d)
		}
	}
	if rules.inSets {
		for _, s := range f.almostLockedSets(f.largestSet()) {
			f.linkSet(s)
		}
	}
	f.linkWeakly()
	f.memory.hasGraph = true
}

func (r chainRules) sameLinks(other chainRules) bool {
	r.open, r.least, r.most = other.open, other.least, other.most
	return r == other
}

func (g *graph) reset() {
	for i := range g.vertices {
		v := &g.vertices[i]
		starting := &g.starting[v.digit][v.cell()]
		*starting = (*starting)[:0]
	}
	g.vertices, g.bundles, g.strongEdges = g.vertices[:0], g.bundles[:0], g.strongEdges[:0]
	g.mixed = g.inCells && g.inHouses != 0
}

// linkGroups adds the links of the houses whose places for a digit make two groups.
func (f *Finder) linkGroups(d puzzle.Digit) {
	for h := range (f.survey(d).several &^ f.survey(d).two).All() {
		var previous link
		for crossing := range f.Crossing(h).All() {
			if l, ok := f.split(h, crossing, d); ok && l.from != previous.to {
				f.graph.addPair(&f.Board, l)
				previous = l
			}
		}
	}
}

func (f *Finder) linkSet(s *lockedSet) {
	if s.size == 1 {
		return // it is a cell with two candidates
	}
	// A group that no other place of its digit sees can neither link nor end a chain.
	var useful puzzle.DigitSet
	for d := range s.digits.All() {
		if s.seen.Of(d).Meets(f.Places.Of(d)) || f.graph.mixed && s.cells.And(f.Places.Of(d)).Len() == 1 {
			useful |= d.Set()
		}
	}
	if useful.Len() < 2 {
		return
	}
	f.graph.addBundle(InSet, 0, s)
	for d := range useful.All() {
		f.graph.addMember(&f.Board, s.cells.And(f.Places.Of(d)), d)
	}
	if f.graph.mixed {
		f.linkBesideSet(s, useful)
	}
}

// linkBesideSet adds the links to cells of which a locked set leaves one candidate.
func (f *Finder) linkBesideSet(s *lockedSet, useful puzzle.DigitSet) {
	var once, twice board.Cells
	for d := range useful.All() {
		seen := s.seen.Of(d).And(f.Places.Of(d))
		once, twice = once.Or(seen), twice.Or(once.And(seen))
	}
	// With a cell of its own house, the set makes a larger set.
	for c := range twice.Without(f.CellsOf(s.houses)).All() {
		left := f.Digits[c]
		for d := range (left & useful).All() {
			if s.seen.Of(d).Has(c) {
				left &^= d.Set()
			}
		}
		if left.Len() != 1 {
			continue
		}
		for d := range (useful &^ (f.Digits[c] &^ left)).All() {
			f.graph.addPair(&f.Board, link{from: f.within(s, d), to: single(c, board.Lowest(left)), kind: BesideSet, set: s})
		}
	}
}

func (g *graph) addPair(b *board.Board, l link) {
	g.addBundle(l.kind, l.house, l.set)
	g.addMember(b, l.from.cells, l.from.digit)
	g.addMember(b, l.to.cells, l.to.digit)
}

func (g *graph) addBundle(kind LinkKind, h puzzle.House, s *lockedSet) {
	g.bundles, g.members = append(g.bundles, bundle{kind: kind, house: h, set: s}), g.members[:0]
}

// addMember puts a node in the last bundle, which links it to the others there.
func (g *graph) addMember(b *board.Board, cells board.Cells, d puzzle.Digit) {
	i := g.vertexOf(b, cells, d)
	for _, other := range g.members {
		g.strongEdges = append(g.strongEdges, edge{from: i, to: other})
	}
	v := &g.vertices[i]
	g.members, v.bundles = append(g.members, i), append(v.bundles, int32(len(g.bundles)-1))
}

// vertexOf returns the index of a node's vertex, which it adds if need be.
func (g *graph) vertexOf(b *board.Board, cells board.Cells, d puzzle.Digit) int32 {
	starting := &g.starting[d][cells.First()]
	for _, i := range *starting {
		if !g.vertices[i].cells.Xor(cells).Any() {
			return i
		}
	}
	i := int32(len(g.vertices))
	g.vertices, *starting = extended(g.vertices), append(*starting, i)
	v := &g.vertices[i]
	v.cells, v.digit, v.grouped, v.bundles = cells, d, cells.Len() > 1, v.bundles[:0]
	v.seen = b.Seen(cells).And(b.Places.Of(d))
	return i
}

// linkWeakly finds what each vertex clashes with: the trials, and the later vertices.
func (f *Finder) linkWeakly() {
	g := &f.graph
	f.numberTrials()
	weak := g.weakEdges[:0]
	for i := range int32(len(g.vertices)) {
		v := &g.vertices[i]
		// The vertex rules a digit out of some cells, of which c is one.
		clash := func(d puzzle.Digit, c puzzle.Cell, cells *board.Cells) {
			trial := g.trials[d][c]
			g.fronts[trial/64].clash[i] |= 1 << (trial % 64)
			for _, other := range g.starting[d][c] {
				if other > i && g.vertices[other].cells.Within(*cells) {
					weak = append(weak, edge{from: i, to: other})
				}
			}
		}
		for c := range v.seen.All() {
			clash(v.digit, c, &v.seen)
		}
		if g.mixed && !v.grouped {
			c := v.cell()
			for d := range (f.Digits[c] &^ v.digit.Set()).All() {
				clash(d, c, &v.cells)
			}
		}
	}
	g.weakEdges, g.words, g.hasRows = weak, (len(g.vertices)+63)/64, false
}

func (g *graph) fillRows() {
	if !g.hasRows {
		g.strong, g.weak, g.hasRows = g.rowsOf(g.strongEdges, g.strong), g.rowsOf(g.weakEdges, g.weak), true
	}
}

func (g *graph) rowsOf(edges []edge, buffer []uint64) []uint64 {
	rows := zeroed(buffer, len(g.vertices)*g.words)
	for _, e := range edges {
		set(g.row(rows, e.from), e.to)
		set(g.row(rows, e.to), e.from)
	}
	return rows
}

// linksOf yields the strong links between two vertices, from the simplest.
func (g *graph) linksOf(a, b int32) iter.Seq[link] {
	return func(yield func(link) bool) {
		from, to := &g.vertices[a], &g.vertices[b]
		for _, i := range from.bundles {
			if shared := &g.bundles[i]; slices.Contains(to.bundles, i) &&
				!yield(link{from: from.node, to: to.node, kind: shared.kind, house: shared.house, set: shared.set}) {
				return
			}
		}
	}
}
