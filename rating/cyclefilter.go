package rating

import (
	"math"

	"example.com/ninefold/solver/grid"
)

// A cycleFilter uses the solution to tell where a cycle with an elimination may
// be. Read in one of its two directions, every node of a cycle is wrong: a
// cell's true digit is denied, which makes a false partner true, which denies
// other true digits. So cycles live in a small graph whose vertices are cells,
// and each of whose hops is two links.
type cycleFilter struct {
	hops []hop
	// sources[k][c] holds the cells that lead to c in k hops or fewer.
	sources  [][grid.Cells]cellSet
	anchors  []anchor
	shortest int // the least length of an anchor
}

// A hop denies the true digit of a cell, and so makes a false candidate true.
type hop struct {
	from    grid.Cell
	denied  candidate // the cell's true digit
	via     candidate // its partner
	targets cellSet   // the other cells whose true digits that denies
}

// An anchor is a cell on a round trip of that many links, such that some
// candidate sees both the cell's true digit and a false candidate of the trip.
type anchor struct {
	cell   grid.Cell
	length int
}

// load finds the anchors of cycles of at most limit links.
func (f *cycleFilter) load(m *marks, strong *strongLinks, sol *solution, links linkSet, limit int) {
	f.findHops(strong, sol, links)
	f.trim()
	f.spread(limit / 2)
	f.anchors, f.shortest = f.anchors[:0], math.MaxInt
	farthest := &f.sources[len(f.sources)-1]
	for i := range f.hops {
		h := &f.hops[i]
		d := h.via.digit()
		victims := m.places[d].and(peers[h.via.cell()]).without(sol.cells[d])
		for cells := farthest[h.from].and(sol.cells[d]).without(oneCell[h.from]); cells.any(); cells = cells.rest() {
			if c := cells.first(); victims.meets(peers[c]) {
				if length := f.roundTrip(h, c); length <= limit {
					f.anchors = append(f.anchors, anchor{cell: c, length: length})
					f.shortest = min(f.shortest, length)
				}
			}
		}
	}
}

// starts returns the candidates that may start a cycle of at most that many
// links that eliminates something.
func (f *cycleFilter) starts(length int) (starts candidateSet) {
	var done cellSet
	for _, a := range f.anchors {
		if a.length > length || done.has(a.cell) {
			continue
		}
		done = done.or(oneCell[a.cell])
		for i := range f.hops {
			if h := &f.hops[i]; f.roundTrip(h, a.cell) <= length {
				starts.add(h.via)
				starts.add(h.denied)
			}
		}
	}
	return starts
}

// flagUsable flags the candidates that may be on any cycle.
func (f *cycleFilter) flagUsable(usable *candidateFlags) {
	clear(usable[:candidates])
	for i := range f.hops {
		usable[f.hops[i].via], usable[f.hops[i].denied] = 1, 1
	}
}

// findHops makes a hop of each strong link, which always has one true end.
func (f *cycleFilter) findHops(strong *strongLinks, sol *solution, links linkSet) {
	f.hops = f.hops[:0]
	for _, l := range strong.among(links) {
		denied, via := l.a, l.b
		if sol.holds(via) {
			denied, via = via, denied
		}
		from, at := denied.cell(), via.cell()
		targets := sol.cells[via.digit()].and(peers[at])
		if links.firstWeak == cellSlot {
			targets = targets.or(oneCell[at])
		}
		f.hops = append(f.hops, hop{})
		h := &f.hops[len(f.hops)-1]
		h.from, h.denied, h.via, h.targets = from, denied, via, targets.without(oneCell[from])
	}
}

// trim drops hops that no hop leads to, or that lead to none, until all do.
func (f *cycleFilter) trim() {
	for live := allCells; ; {
		var left, entered cellSet
		kept := f.hops[:0]
		for i := range f.hops {
			h := &f.hops[i]
			h.targets = h.targets.and(live)
			if live.has(h.from) && h.targets.any() {
				left, entered, kept = left.or(oneCell[h.from]), entered.or(h.targets), append(kept, *h)
			}
		}
		f.hops = kept
		if left.and(entered) == live {
			return
		}
		live = left.and(entered)
	}
}

// spread fills in sources for fewer than the given number of hops, or until
// nothing changes.
func (f *cycleFilter) spread(hops int) {
	f.sources = append(f.sources[:0], [grid.Cells]cellSet(oneCell[:]))
	for k := 1; k < hops; k++ {
		f.sources = append(f.sources, f.sources[k-1])
		before, now := &f.sources[k-1], &f.sources[k]
		var fresh cellSet
		for i := range f.hops {
			h := &f.hops[i]
			from := before[h.from]
			for s := h.targets; s.any(); s = s.rest() {
				to := &now[s.first()]
				*to, fresh = to.or(from), fresh.or(from.without(*to))
			}
		}
		if !fresh.any() {
			return
		}
	}
}

// roundTrip returns the fewest links of a round trip through the hop and the
// cell, or a huge number if spread has not found one.
func (f *cycleFilter) roundTrip(h *hop, c grid.Cell) int {
	farthest := &f.sources[len(f.sources)-1]
	if !farthest[h.from].has(c) || !farthest[c].meets(h.targets) {
		return math.MaxInt
	}
	there, back := 0, 0
	for !f.sources[there][h.from].has(c) {
		there++
	}
	for !f.sources[back][c].meets(h.targets) {
		back++
	}
	return 2 * (there + 1 + back)
}
