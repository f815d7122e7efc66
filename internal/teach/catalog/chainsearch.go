package catalog

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/ninefold/internal/teach/board"
)

// longestChain bounds the strong links of a chain. Each has a letter if it is a set.
const longestChain = 26

// chains reports the chains that the rules allow: the shortest between each two
// nodes, or for the easiest move the shortest of all.
func (f *Finder) chains(rules chainRules) bool {
	f.buildGraph(rules)
	g := &f.graph
	g.most, g.best, g.tangled = cmp.Or(g.most, longestChain), g.best[:0], g.tangled[:0]
	g.layers = zeroed(g.layers, (2*g.most+1)*g.words)
	if f.goal == firstMove {
		f.findShortest()
		return len(g.best) > 0 && f.reportEitherWay(g.best, g.bestCloses)
	}
	g.tryUpTo(g.most)
	for start := range int32(len(g.vertices)) {
		// One end of a chain is true, and it reads the same from either end.
		if !f.mayBeTrue(start) || g.open && !g.hasVictim(start) {
			continue
		}
		if onLoop := f.chainsFrom(start, -1); onLoop && g.inSets {
			// What a loop removes also depends on its sets, so take each in turn.
			for second := range ones(g.row(g.strong, start)) {
				f.chainsFrom(start, second)
			}
		}
	}
	if f.complete {
		f.untangle()
	}
	if f.complete && f.goal == everyOutcome && !g.open && !g.inSets && len(f.moves) > 1 {
		f.longerLoops()
	}
	return false
}

func (f *Finder) mayBeTrue(i int32) bool {
	v := &f.graph.vertices[i]
	return !f.solved || v.cells.Meets(f.truth.Of(v.digit))
}

// chainsFrom follows what it means that a vertex is false, by way of a second
// vertex unless that is -1. It returns whether it met a loop that the rules ask for.
func (f *Finder) chainsFrom(start, second int32) (onLoop bool) {
	g := &f.graph
	g.fillRows()
	g.spread(start, second, func(ends []uint64, length int32) {
		for end := range ones(ends) {
			switch {
			case int(length) > g.most || !f.isGoal(start, end):
			case g.open && f.hasConclusion(start, end, length):
			case g.trace(start, end, length):
				onLoop = !g.open
				f.takeChain(start, end, second >= 0)
			case f.complete && second < 0:
				g.tangled = append(g.tangled, [2]int32{start, end})
			}
		}
	})
	return onLoop
}

// spread fills the layers from a false vertex. It calls reached with each layer of
// true vertices that is far enough away to end a chain.
func (g *graph) spread(start, second int32, reached func(ends []uint64, length int32)) {
	g.visited = zeroed(g.visited, 2*g.words)
	falseSoFar, trueSoFar := g.row(g.visited, 0), g.row(g.visited, 1)
	off := g.row(g.layers, 0)
	clear(off)
	set(off, start)
	for length := int32(1); ; length++ {
		on := g.row(g.layers, 2*length-1)
		if length == 1 && second >= 0 {
			clear(on)
			set(on, second)
		} else if !g.follow(g.strong, off, on, trueSoFar) {
			return
		}
		g.depth = 2 * length
		if int(length) < g.least {
			clear(g.visited) // a longer chain may end where a shorter one passed
		} else {
			reached(on, length)
		}
		set(falseSoFar, start)
		off = g.row(g.layers, 2*length)
		if int(length) >= g.most || !g.follow(g.weak, on, off, falseSoFar) {
			return
		}
	}
}

// follow sets next to the vertices that links lead to from a layer, but for those
// visited before, and reports whether there are any.
func (g *graph) follow(links, layer, next, visited []uint64) bool {
	clear(next)
	for i := range ones(layer) {
		for w, word := range g.row(links, i) {
			next[w] |= word
		}
	}
	var found uint64
	for w := range next {
		next[w] &^= visited[w]
		visited[w] |= next[w]
		found |= next[w]
	}
	return found != 0
}

// isGoal reports whether a chain between two vertices is one that the rules ask for.
func (f *Finder) isGoal(start, end int32) bool {
	g := &f.graph
	if !g.open {
		return has(g.row(g.weak, start), end)
	}
	a, b := &g.vertices[start], &g.vertices[end]
	switch {
	case a.digit == b.digit:
		return a.seen.Meets(b.seen) || g.mixed && start == end && !a.grouped
	case !g.mixed:
		return false
	case !a.cells.Xor(b.cells).Any():
		return !a.grouped && !a.cells.Meets(f.bivalue)
	default:
		return !a.grouped && a.cells.Meets(b.seen) || !b.grouped && b.cells.Meets(a.seen)
	}
}

// hasConclusion reports whether an open chain between two vertices would add nothing
// to a list. Only a list with evidence prefers a smaller chain.
func (f *Finder) hasConclusion(start, end, length int32) bool {
	g := &f.graph
	if f.goal == firstMove || f.Explain && g.inSets && !g.mixed { // the end sets may remove more
		return false
	}
	removed := &g.pinched
	removed.Clear()
	f.pinch(removed, g.vertices[start].node, g.vertices[end].node)
	removed.Keep(&f.Places)
	if f.goal == everyCandidate {
		return removed.Within(&f.removed)
	}
	i, ok := f.listed[*removed]
	return ok && (!f.Explain || f.moves[i].size <= int(length))
}

// trace finds a way back through the layers from the end of a chain to its start
// that meets no vertex twice, and leaves it in g.path.
func (g *graph) trace(start, end, length int32) bool {
	const tries = 100 // nearly always the first way will do
	budget := tries
	g.path = append(g.path[:0], end)
	return g.traceFrom(start, 2*length-1, &budget)
}

// traceFrom extends g.path, whose last vertex is in that layer.
func (g *graph) traceFrom(start, layer int32, budget *int) bool {
	if layer == 1 {
		g.path = append(g.path, start)
		return true
	}
	links := g.strong
	if layer%2 == 0 {
		links = g.weak
	}
	linked := g.row(links, g.path[len(g.path)-1])
	for w, word := range g.row(g.layers, layer-1) {
		for word &= linked[w]; word != 0 && *budget > 0; word &= word - 1 {
			v := int32(w*64 + bits.TrailingZeros64(word))
			// A chain of sets may end in the set that it started from.
			returns := layer == 2 && g.inSets && !g.mixed && g.path[0] == start && g.path[1] == v
			if v == start || slices.Contains(g.path, v) && !returns {
				*budget--
				continue
			}
			g.path = append(g.path, v)
			if g.traceFrom(start, layer-1, budget) {
				return true
			}
			g.path = g.path[:len(g.path)-1]
		}
	}
	return false
}

// untangle looks for longer chains between the ends whose shortest connection meets
// a vertex twice, wherever one would remove what no other chain does.
func (f *Finder) untangle() {
	g := &f.graph
	for _, ends := range g.tangled {
		start, end := ends[0], ends[1]
		var news board.Marks
		f.pinch(&news, g.vertices[start].node, g.vertices[end].node)
		news.Exclude(&f.removed)
		if !news.Meets(&f.Places) {
			continue
		}
		g.spread(start, -1, func([]uint64, int32) {})
		clear(g.visited)
		g.path = append(g.path[:0], end)
		if g.detour(start) {
			f.takeChain(start, end, false)
		}
	}
}

// detour extends g.path back to the start, depth first, trying the nearest layers
// first. It enters each vertex once as true and once as false.
func (g *graph) detour(start int32) bool {
	links, parity := g.strong, int32(0) // of the layers that the next vertex can be in
	if len(g.path)%2 == 0 {
		links, parity = g.weak, 1
	}
	linked, visited := g.row(links, g.path[len(g.path)-1]), g.row(g.visited, parity)
	if parity == 0 && has(linked, start) && len(g.path)+1 >= 2*g.least {
		g.path = append(g.path, start)
		return true
	}
	for layer := parity; layer < g.depth && len(g.path)+1 < 2*g.most; layer += 2 {
		for w, word := range g.row(g.layers, layer) {
			for word &= linked[w] &^ visited[w]; word != 0; word &= word - 1 {
				v := int32(w*64 + bits.TrailingZeros64(word))
				if has(visited, v) || v == start || slices.Contains(g.path, v) {
					continue
				}
				set(visited, v)
				g.path = append(g.path, v)
				if g.detour(start) {
					return true
				}
				g.path = g.path[:len(g.path)-1]
			}
		}
	}
	return false
}

// maxStages bounds the search for longer loops from one vertex.
const maxStages = 2000

// A stage is a vertex on the way round a loop, and what the weak links so far remove.
type stage struct {
	vertex  int32
	removed board.Marks
}

// longerLoops reports loops that are the shortest through none of their links. They
// remove nothing new, but one may do the work of several.
func (f *Finder) longerLoops() {
	g := &f.graph
	g.fillRows()
	for start := range int32(len(g.vertices)) {
		if f.mayBeTrue(start) {
			g.path = append(g.path[:0], start)
			f.extendLoop(stage{vertex: start}, map[stage]int{})
		}
	}
}

// extendLoop adds a strong link to g.path, and then closes it or adds a weak link.
// It goes on from a stage only if no path has reached that as soon.
func (f *Finder) extendLoop(from stage, soonest map[stage]int) {
	g := &f.graph
	start, n := g.path[0], len(g.path)
	if earlier, ok := soonest[from]; ok && earlier <= n || len(soonest) == maxStages || n > 2*g.most {
		return
	}
	soonest[from] = n
	for on := range ones(g.row(g.strong, from.vertex)) {
		if slices.Contains(g.path[:n], on) {
			continue
		}
		g.path = append(g.path[:n], on)
		if n > 1 && has(g.row(g.weak, on), start) {
			slices.Reverse(g.path) // as a trace leaves it
			f.takeChain(start, on, false)
			slices.Reverse(g.path)
		}
		for off := range ones(g.row(g.weak, on)) {
			if off <= start || !f.mayBeTrue(off) || slices.Contains(g.path[:n], off) {
				continue
			}
			next := stage{vertex: off, removed: from.removed}
			f.pinch(&next.removed, g.vertices[on].node, g.vertices[off].node)
			next.removed.Keep(&f.Places)
			g.path = append(g.path[:n+1], off)
			f.extendLoop(next, soonest)
		}
	}
}

// takeChain reports the chain that was traced, or keeps it as the shortest so far.
// With eachSet, it reports it for every set that its first link can be in.
func (f *Finder) takeChain(start, end int32, eachSet bool) {
	g := &f.graph
	g.links = g.links[:0]
	for i := len(g.path) - 1; i > 0; i -= 2 {
		for simplest := range g.linksOf(g.path[i], g.path[i-1]) {
			g.links = append(g.links, simplest)
			break
		}
	}
	switch {
	case f.goal == firstMove:
		g.best, g.most = append(g.best[:0], g.links...), len(g.links)-1
		g.bestCloses = g.mixed && has(g.row(g.weak, start), end)
	case eachSet:
		for _, first := range slices.Backward(slices.Collect(g.linksOf(start, g.path[len(g.path)-2]))) {
			g.links[0] = first
			f.reportChain(f.nameChain(g.links, true), g.links, true)
		}
	default:
		f.reportEitherWay(g.links, !g.open)
	}
}

// reportEitherWay reports a chain from its end that comes first in the grid, so
// that its direction does not give away which end is true.
func (f *Finder) reportEitherWay(links []link, loop bool) bool {
	first, last := links[0].from, links[len(links)-1].to
	if cmp.Or(cmp.Compare(first.cell(), last.cell()), cmp.Compare(first.digit, last.digit)) > 0 {
		reverse(links)
	}
	return f.reportChain(f.nameChain(links, loop), links, loop)
}
