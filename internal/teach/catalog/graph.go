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
	singles  [puzzle.MaxSide + 1][puzzle.MaxCells]int32 // 1 + the index of a vertex of one cell
	groups   [puzzle.MaxSide + 1][puzzle.MaxCells]int32 // the same for the last group that starts in a cell
	bundles  []bundle
	members  []member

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
	earlier int32 // 1 + the index of the group before it that starts in the same cell
	member  int32 // 1 + the index of its last membership
}

// An edge is a link between two vertices, by their indexes.
type edge struct{ from, to int32 }

// A bundle is a cell, house or set whose vertices are all strongly linked.
type bundle struct {
	kind     LinkKind
	house    puzzle.House
	set      *lockedSet
	from, to int32 // its members
}

// A member says that a vertex is in a bundle.
type member struct {
	vertex, bundle int32
	earlier        int32 // 1 + the index of the vertex's membership before this one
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
	f.listEdges()
	f.memory.hasGraph = true
}

func (r chainRules) sameLinks(other chainRules) bool {
	r.open, r.least, r.most = other.open, other.least, other.most
	return r == other
}

func (g *graph) reset() {
	for i := range g.vertices {
		v := &g.vertices[i]
		g.singles[v.digit][v.cell()], g.groups[v.digit][v.cell()] = 0, 0
	}
	g.vertices, g.bundles, g.members = g.vertices[:0], g.bundles[:0], g.members[:0]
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
	g.bundles = extended(g.bundles)
	b := &g.bundles[len(g.bundles)-1]
	b.kind, b.house, b.set, b.from = kind, h, s, int32(len(g.members))
}

// addMember puts a node in the last bundle.
func (g *graph) addMember(b *board.Board, cells board.Cells, d puzzle.Digit) {
	i, last := g.vertexOf(b, cells, d), len(g.bundles)-1
	g.members = append(g.members, member{vertex: i, bundle: int32(last), earlier: g.vertices[i].member})
	g.vertices[i].member, g.bundles[last].to = int32(len(g.members)), int32(len(g.members))
}

// vertexOf returns the index of a node's vertex, which it adds if need be.
func (g *graph) vertexOf(b *board.Board, cells board.Cells, d puzzle.Digit) int32 {
	first, grouped := cells.First(), cells.Len() > 1
	last := &g.singles[d][first]
	if grouped {
		last = &g.groups[d][first]
	}
	for i := *last; i != 0; i = g.vertices[i-1].earlier {
		if !g.vertices[i-1].cells.Xor(cells).Any() {
			return i - 1
		}
	}
	g.vertices = extended(g.vertices)
	v := &g.vertices[len(g.vertices)-1]
	v.cells, v.digit, v.grouped, v.seen = cells, d, grouped, b.Seen(cells).And(b.Places.Of(d))
	v.member, v.earlier, *last = 0, *last, int32(len(g.vertices))
	return *last - 1
}

// listEdges lists the links between the vertices, each once.
func (f *Finder) listEdges() {
	g := &f.graph
	f.numberTrials()
	strong, weak := g.strongEdges[:0], g.weakEdges[:0]
	for _, bundle := range g.bundles {
		members := g.members[bundle.from:bundle.to]
		for i, one := range members {
			for _, other := range members[:i] {
				strong = append(strong, edge{one.vertex, other.vertex})
			}
		}
	}
	for i := range int32(len(g.vertices)) {
		v := &g.vertices[i]
		clash := func(c puzzle.Cell, d puzzle.Digit) {
			trial := g.trials[d][c]
			g.fronts[trial/64].clash[i] |= 1 << (trial % 64)
			if other := g.singles[d][c]; other > i {
				weak = append(weak, edge{i, other - 1})
			}
		}
		for c := range v.seen.All() {
			clash(c, v.digit)
			for other := g.groups[v.digit][c]; other > i; other = g.vertices[other-1].earlier {
				if g.vertices[other-1].cells.Within(v.seen) {
					weak = append(weak, edge{i, other - 1})
				}
			}
		}
		if g.mixed && !v.grouped {
			c := v.cell()
			for d := range (f.Digits[c] &^ v.digit.Set()).All() {
				clash(c, d)
			}
		}
	}
	g.strongEdges, g.weakEdges, g.hasRows = strong, weak, false
	g.words = (len(g.vertices) + 63) / 64
}

func (g *graph) fillRows() {
	if g.hasRows {
		return
	}
	n := len(g.vertices)
	g.strong, g.weak = zeroed(g.strong, n*g.words), zeroed(g.weak, n*g.words)
	g.hasRows = true
	for _, e := range g.strongEdges {
		set(g.row(g.strong, e.from), e.to)
		set(g.row(g.strong, e.to), e.from)
	}
	for _, e := range g.weakEdges {
		set(g.row(g.weak, e.from), e.to)
		set(g.row(g.weak, e.to), e.from)
	}
}

// bundlesOf yields the bundles that hold two vertices, from the last to the first.
func (g *graph) bundlesOf(a, b int32) iter.Seq[*bundle] {
	return func(yield func(*bundle) bool) {
		for i := g.vertices[a].member; i != 0; i = g.members[i-1].earlier {
			shared := &g.bundles[g.members[i-1].bundle]
			for _, m := range g.members[shared.from:shared.to] {
				if m.vertex == b && !yield(shared) {
					return
				}
			}
		}
	}
}

// linkOf returns the simplest strong link between two vertices.
func (g *graph) linkOf(a, b int32) link {
	var simplest *bundle
	for shared := range g.bundlesOf(a, b) {
		simplest = shared
	}
	from, to := g.vertices[a].node, g.vertices[b].node
	return link{from: from, to: to, kind: simplest.kind, house: simplest.house, set: simplest.set}
}
