package catalog

import "slices"

// The easiest move needs only the shortest chain, and most vertices start none. A chain
// removes a candidate just if supposing it true makes some vertex both true and false. So
// all the candidates are first tried at once, each in its own bit of a word. That tells
// which of them a chain can remove, and how long it must be, but not which way it goes.

// A front is how far the trials of 64 candidates have come.
type front struct {
	// By vertex: the trials that clash with it, that make it false, and that make it true.
	clash, off, on []uint64

	refuted uint64 // the trials that have made a vertex both true and false
	stalled bool
}

// findShortest leaves in g.best the shortest open chain, and of those the one from the
// first start.
func (f *Finder) findShortest() {
	g := &f.graph
	g.startTrials()
	for most, length := g.most, 1; length <= most; length++ {
		refuted, moved := g.advance(length)
		g.most = length
		if !moved { // but where the shortest way meets a vertex twice, a longer one may not
			g.most = most
		}
		for start := range int32(len(g.vertices)) {
			if !refuted || g.most < max(length, g.least) {
				break
			}
			if g.hasVictim(start) && f.mayBeTrue(start) {
				f.chainsFrom(start, -1)
			}
		}
		if !moved || len(g.best) > 0 {
			return
		}
	}
}

// tryUpTo takes the trials as far as chains of some length, and reports whether any fails.
// One may fail by a way that meets a vertex twice, which is no chain.
func (g *graph) tryUpTo(most int) (refuted bool) {
	g.startTrials()
	for length := 1; length <= most; length++ {
		refuted, _ = g.advance(length)
	}
	return refuted
}

// numberTrials gives each candidate a trial. The true ones share the first, which never fails.
func (f *Finder) numberTrials() {
	g := &f.graph
	var last uint16
	for d := range f.AllDigits.All() {
		clear(g.trials[d][:len(f.Cells())])
		for c := range f.Places.Of(d).Without(f.truth.Of(d)).All() {
			last++
			g.trials[d][c] = last
		}
	}
	g.fronts = slices.Grow(g.fronts[:0], int(last/64+1))[:last/64+1]
	for i := range g.fronts {
		g.fronts[i].clash = zeroed(g.fronts[i].clash, len(g.vertices))
	}
}

// startTrials supposes each candidate to be true, which makes false what it clashes with.
func (g *graph) startTrials() {
	for i := range g.fronts {
		r := &g.fronts[i]
		*r = front{clash: r.clash, off: append(r.off[:0], r.clash...), on: zeroed(r.on, len(r.clash))}
	}
}

// advance takes the trials one link further, strong and weak by turns. They go from both
// ends of a chain to its middle, so turn n covers the chains of n strong links.
func (g *graph) advance(turn int) (refuted, moved bool) {
	for i := range g.fronts {
		r := &g.fronts[i]
		switch {
		case r.stalled:
		case turn%2 == 1:
			r.carry(g.strongEdges, r.off, r.on)
		default:
			r.carry(g.weakEdges, r.on, r.off)
		}
		refuted, moved = refuted || r.refuted != 0, moved || !r.stalled
	}
	return refuted, moved
}

// carry passes the trials along links, each way.
func (r *front) carry(edges []edge, from, to []uint64) {
	var news uint64
	for _, e := range edges {
		a, b := from[e.from], from[e.to]
		x, y := to[e.from], to[e.to]
		to[e.from], to[e.to] = x|b, y|a
		news |= b&^x | a&^y
	}
	r.stalled = news == 0
	for v, off := range r.off {
		r.refuted |= off & r.on[v]
	}
}

// hasVictim reports whether a vertex clashes with a candidate whose trial has failed.
func (g *graph) hasVictim(v int32) bool {
	for i := range g.fronts {
		if r := &g.fronts[i]; r.clash[v]&r.refuted != 0 {
			return true
		}
	}
	return false
}
