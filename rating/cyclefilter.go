package rating

import (
	"math"
	"slices"

	"example.com/ninefold/solver/grid"
)

// A cycleFilter uses the solution to tell where a cycle with an elimination may
// be. Read in one of its two directions, every node of a cycle is wrong: a
// cell's true digit is denied, which makes a false partner true, which denies
// other true digits. So cycles live in a small graph whose vertices are cells,
// and each of whose hops is two links.
type cycleFilter struct {
	solved    grid.Grid // the solution that the next two were made from
	isTrue    candidateFlags
	trueCells [constraintRoom]grid.Cell // the cell of each constraint's true option
	shown     [256]grid.Cell            // each cell itself; see findHops

	hops []hop
	// reach[k][c] holds the cells that c leads to in k hops or fewer.
	reach    []reachTable
	anchors  []anchor
	shortest int // the least length of an anchor
}

// A reachTable has an entry for each cell, and an empty one for noCell.
type reachTable [noCell + 1]cellSet

const noCell grid.Cell = grid.Cells

// noTrip is the length of a round trip that does not exist.
const noTrip = math.MaxInt

// A hop denies the true digit of a cell, and so makes its false partner true.
type hop struct {
	denied, partner candidate
	from            grid.Cell
	to              [slotCount]grid.Cell // the other cells whose true digits the partner denies, or noCell
}

// after returns the cells that the ends of the hop lead to.
func (t *reachTable) after(h *hop) cellSet {
	return t[h.to[0]].or(t[h.to[1]]).or(t[h.to[2]]).or(t[h.to[3]])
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
	f.spread(limit / 2)
	f.keepRoundTrips()
	f.anchors, f.shortest = f.anchors[:0], noTrip
	farthest := &f.reach[len(f.reach)-1]
	for i := range f.hops {
		h := &f.hops[i]
		d := h.partner.digit()
		victims := m.places[d].and(peers[h.partner.cell()]).without(sol.cells[d])
		if !victims.any() {
			continue
		}
		for cells := farthest.after(h).and(sol.cells[d]).without(oneCell[h.from]); cells.any(); cells = cells.rest() {
			c := cells.first()
			if !victims.meets(peers[c]) {
				continue
			}
			if length := f.roundTrip(h, c); length <= limit {
				f.anchors = append(f.anchors, anchor{cell: c, length: length})
				f.shortest = min(f.shortest, length)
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
func (f *cycleFilter) findHops(strong *strongLinks, sol *solution, links linkSet) {
	if f.solved != sol.grid {
		f.learn(sol)
	}
	all := strong.among(links)
	f.hops = slices.Grow(f.hops[:0], len(all))[:len(all)]
	for i, l := range all {
		ends, trueEnd := [2]candidate{l.a, l.b}, f.isTrue[l.b&candidateMask]&1
		denied, partner := ends[trueEnd], ends[1-trueEnd]
		h, from := &f.hops[i], denied.cell()
		h.denied, h.partner, h.from = denied, partner, from
		// Hiding its own cell for the moment spares a branch for each slot.
		f.shown[from] = noCell
		r := &weakConstraints[links.firstWeak][partner]
		h.to[0], h.to[1] = f.shown[f.trueCells[r[0]&constraintMask]], f.shown[f.trueCells[r[1]&constraintMask]]
		h.to[2], h.to[3] = f.shown[f.trueCells[r[2]&constraintMask]], f.shown[f.trueCells[r[3]&constraintMask]]
		f.shown[from] = from
	}
}

func (f *cycleFilter) learn(sol *solution) {
	f.solved, f.isTrue = sol.grid, candidateFlags{}
	for c := range grid.Cell(grid.Cells) {
		x := candidateAt(c, sol.digitAt(c))
		f.isTrue[x], f.shown[c] = 1, c
		for _, s := range &slots[x] {
			f.trueCells[s.constraint] = c
		}
	}
}

// spread fills in reach for fewer than the given number of hops, or until
// nothing changes.
func (f *cycleFilter) spread(hops int) {
	f.reach = append(f.reach[:0], reachTable(oneCell[:]))
	for k := 1; k < hops; k++ {
		f.reach = append(f.reach, f.reach[k-1])
		before, now := &f.reach[k-1], &f.reach[k]
		for i := range f.hops {
			h := &f.hops[i]
			now[h.from] = now[h.from].or(before.after(h))
		}
		if *now == *before {
			return
		}
	}
}

// keepRoundTrips drops the hops that lead back to their own cell by no way
// that spread has found.
func (f *cycleFilter) keepRoundTrips() {
	farthest, kept := &f.reach[len(f.reach)-1], 0
	for i := range f.hops {
		h := &f.hops[i]
		f.hops[kept] = *h
		if farthest.after(h).has(h.from) {
			kept++
		}
	}
	f.hops = f.hops[:kept]
}

// roundTrip returns the fewest links of a round trip through the hop and the
// cell, or noTrip if spread has not found one.
func (f *cycleFilter) roundTrip(h *hop, c grid.Cell) int {
	farthest := &f.reach[len(f.reach)-1]
	if !farthest[c].has(h.from) || !farthest.after(h).has(c) {
		return noTrip
	}
	there, back := 0, 0
	for !f.reach[there][c].has(h.from) {
		there++
	}
	for !f.reach[back].after(h).has(c) {
		back++
	}
	return 2 * (there + 1 + back)
}
