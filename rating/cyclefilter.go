package rating

import (
	"math"
	"math/bits"
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// A cycleFilter uses the solution to tell where a cycle with an elimination may
// be. Read in one of its two directions, every node of a cycle is wrong: a
// cell's true digit is denied, which makes a false partner true, which denies
// other true digits. So cycles live in a small graph whose vertices are the
// empty cells, and each of whose hops is two links.
type cycleFilter struct {
	cells    [vertexRoom]grid.Cell  // by vertex
	vertexOf [constraintRoom]vertex // the vertex that holds a constraint's true option
	isTrue   candidateFlags
	holding  [9]vertexSet // the vertices with each true digit

	hops []hop
	// reach[k][v] holds the vertices that v leads to in k hops or fewer.
	reach    []reachTable
	anchors  []anchor
	shortest int // the least length of an anchor
}

// A vertex is the number of an empty cell, so that a set of them is one word.
// A position with too many empty cells for that goes without the filter.
type (
	vertex     uint8
	vertexSet  uint64
	reachTable [vertexRoom]vertexSet
)

const (
	vertexRoom        = 64
	vertexMask        = vertexRoom - 1
	noVertex   vertex = vertexRoom - 1 // leads nowhere, not even to itself
)

func (s vertexSet) has(v vertex) bool { return s>>(v&vertexMask)&1 != 0 }

// A hop denies the true digit of a cell, and so makes its false partner true.
type hop struct {
	denied, partner candidate
	from            vertex
	to              [slotCount]vertex // the others whose true digits the partner denies, or noVertex
}

// after returns the vertices that the ends of the hop lead to.
func (t *reachTable) after(h *hop) vertexSet {
	return t[h.to[0]&vertexMask] | t[h.to[1]&vertexMask] | t[h.to[2]&vertexMask] | t[h.to[3]&vertexMask]
}

// An anchor is a vertex on a round trip of that many links, such that some
// candidate sees both its true digit and a false candidate of the trip.
type anchor struct {
	vertex vertex
	length int
}

// noTrip is the length of a round trip that does not exist.
const noTrip = math.MaxInt

// number gives each empty cell its vertex, and reports whether there is room.
func (f *cycleFilter) number(empty cellSet, sol *solution) bool {
	if empty.Len() > int(noVertex) {
		return false
	}
	clear(f.isTrue[:candidates])
	f.holding = [9]vertexSet{}
	for v := vertex(0); empty.Any(); v, empty = v+1, empty.Rest() {
		c := empty.First()
		x := candidateAt(c, sol.digitAt(c)) & candidateMask
		f.cells[v&vertexMask], f.isTrue[x] = c, 1
		f.holding[sol.digitAt(c)] |= 1 << (v & vertexMask)
		s := &slots[x]
		f.vertexOf[s[0].constraint&constraintMask], f.vertexOf[s[1].constraint&constraintMask] = v, v
		f.vertexOf[s[2].constraint&constraintMask], f.vertexOf[s[3].constraint&constraintMask] = v, v
	}
	return true
}

// load finds the anchors of cycles of at most limit links.
func (f *cycleFilter) load(m *marks, strong *strongLinks, sol *solution, links linkSet, limit int) {
	f.findHops(strong, links)
	f.spread(limit / 2)
	f.keepRoundTrips()
	f.anchors, f.shortest = f.anchors[:0], noTrip
	farthest := &f.reach[len(f.reach)-1]
	for i := range f.hops {
		h := &f.hops[i]
		d := h.partner.digit()
		victims := m.places[d].And(cellset.Peers(h.partner.cell())).Without(sol.cells[d])
		for s := farthest.after(h) & f.holding[d] &^ (1 << (h.from & vertexMask)); s != 0; s &= s - 1 {
			v := vertex(bits.TrailingZeros64(uint64(s))) & vertexMask
			if !victims.Meets(cellset.Peers(f.cells[v])) {
				continue
			}
			if length := f.roundTrip(h, v); length <= limit {
				f.anchors = append(f.anchors, anchor{vertex: v, length: length})
				f.shortest = min(f.shortest, length)
			}
		}
	}
}

// starts returns the candidates that may start a cycle of at most that many
// links that eliminates something.
func (f *cycleFilter) starts(length int) (starts candidateSet) {
	var done vertexSet
	for _, a := range f.anchors {
		if a.length > length || done.has(a.vertex) {
			continue
		}
		done |= 1 << a.vertex
		for i := range f.hops {
			if h := &f.hops[i]; f.roundTrip(h, a.vertex) <= length {
				starts.add(h.denied)
				starts.add(h.partner)
			}
		}
	}
	return starts
}

// usable returns the candidates that may be on any cycle within the limit.
func (f *cycleFilter) usable() (flags candidateFlags) {
	for i := range f.hops {
		flags[f.hops[i].denied], flags[f.hops[i].partner] = 1, 1
	}
	return flags
}

// findHops makes a hop of each strong link, which always has one true end.
func (f *cycleFilter) findHops(strong *strongLinks, links linkSet) {
	all, weak := strong.among(links), &weakConstraints[links.firstWeak]
	f.hops = slices.Grow(f.hops[:0], len(all))[:len(all)]
	for i, l := range all {
		ends, trueEnd := [2]candidate{l.a, l.b}, f.isTrue[l.b&candidateMask]&1
		h := &f.hops[i]
		h.denied, h.partner = ends[trueEnd], ends[trueEnd^1]
		from, r := f.vertexOf[l.constraint&constraintMask], &weak[ends[trueEnd^1]]
		h.from = from
		h.to[0], h.to[1] = f.otherVertex(r[0], from), f.otherVertex(r[1], from)
		h.to[2], h.to[3] = f.otherVertex(r[2], from), f.otherVertex(r[3], from)
	}
}

// otherVertex returns the vertex of a constraint, or noVertex if that is from.
func (f *cycleFilter) otherVertex(r constraint, from vertex) vertex {
	v := int(f.vertexOf[r&constraintMask]) // as an int, it is chosen without a branch
	if v == int(from) {
		v = int(noVertex)
	}
	return vertex(v)
}

var reachInNoHops = func() (t reachTable) {
	for v := range noVertex {
		t[v] = 1 << v
	}
	return t
}()

// spread fills in reach for fewer than the given number of hops, or until
// nothing changes.
func (f *cycleFilter) spread(hops int) {
	f.reach = append(f.reach[:0], reachInNoHops)
	for k := 1; k < hops; k++ {
		f.reach = append(f.reach, f.reach[k-1])
		before, now, all := &f.reach[k-1], &f.reach[k], f.hops
		for i := range all {
			now[all[i].from&vertexMask] |= before.after(&all[i])
		}
		if *now == *before {
			return
		}
	}
}

// keepRoundTrips drops the hops that lead back to their own vertex by no way
// that spread has found.
func (f *cycleFilter) keepRoundTrips() {
	farthest, kept := &f.reach[len(f.reach)-1], 0
	for i := range f.hops {
		h := &f.hops[i]
		f.hops[kept] = *h
		kept += int(farthest.after(h) >> (h.from & vertexMask) & 1)
	}
	f.hops = f.hops[:kept]
}

// roundTrip returns the fewest links of a round trip through the hop and the
// vertex, or noTrip if spread has not found one.
func (f *cycleFilter) roundTrip(h *hop, v vertex) int {
	farthest := &f.reach[len(f.reach)-1]
	if !farthest[v].has(h.from) || !farthest.after(h).has(v) {
		return noTrip
	}
	there, back := 0, 0
	for !f.reach[there][v].has(h.from) {
		there++
	}
	for !f.reach[back].after(h).has(v) {
		back++
	}
	return 2 * (there + 1 + back)
}
