package catalog

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Every house adds up to the same total, which is 45 for nine digits. Take some houses
// that do not overlap, and some cages that do not. The cells of the houses that those
// cages miss are the innies, and the cells of the cages outside the houses are the outies.
// All other cells count on both sides, so the innies less the outies make the total of
// the houses less that of the cages.

var _ = define(entry{family: Cages, rules: []puzzle.Rule{puzzle.Killer}}, entries{
	InnieOutie: {
		id:   "innie-outie",
		name: "Innie or outie",
		band: rating.Medium,
		lesson: "Every row, column and box has the same total: with nine digits, this is the rule of 45. If some cages " +
			"fill one or more of them but for a single cell, an innie, or stick out by a single cell, an outie, the " +
			"difference of the totals is its digit.",
		find: (*Finder).innieOrOutie,
	},
	CageSplit: {
		id:   "cage-split",
		name: "Split cage",
		band: rating.Hard,
		lesson: "When just one cage crosses the edge of some rows, columns or boxes, their total gives the sum of its " +
			"cells inside, and so of those outside. Each part is then a smaller cage, with fewer combinations.",
		find: (*Finder).severalCells,
	},
	InniesOuties: {
		id:   "innies-outies",
		name: "Innies and outies",
		band: rating.Hard,
		lesson: "The total of some rows, columns or boxes, less that of the cages in them, gives the sum of several " +
			"innies or outies, or the difference between the two. Treat them like a cage, but for this: cells that do " +
			"not see each other may repeat a digit.",
		find: (*Finder).severalCells,
	},
})

// The bounds on the search: the boxes of an area; the empty cells of a balance; and those
// of its cells that are still in doubt, unless they all lie in one house or cage.
const (
	mostBoxes   = 3
	mostOpen    = 9
	mostInDoubt = 5
)

// An area is houses that do not overlap.
type area struct {
	houses   board.Houses
	cells    board.Cells
	loose    board.Cells // those that are in no cage of the tiling
	total    int         // of the houses, less that of the cages inside them
	from, to int         // its stretch of sumMemory.crossing: the cages that cross its edge
}

// A balance says that the innies of an area, less the outies, make a total.
type balance struct {
	area           int // its index
	innies, outies board.Cells
	open           board.Cells // the empty ones among them
	total          int
	size           int  // their number
	split          bool // those are part of one cage
}

// tiling returns cages with sums that do not overlap. In most puzzles that is all of them.
func (f *Finder) tiling() (cages []int) {
	var covered board.Cells
	for i, cells := range f.sums.cages {
		if cells.Any() && !cells.Meets(covered) {
			cages, covered = append(cages, i), covered.Or(cells)
		}
	}
	return cages
}

// groupHouses returns each house, the runs of up to half the rows or columns, and the groups
// of boxes that touch.
func (f *Finder) groupHouses() (all []board.Houses) {
	for h := range f.AllHouses.All() {
		all = append(all, 1<<h)
	}
	for i := 0; i < len(all); i++ {
		for h := range f.nextTo(all[i]).All() {
			if larger := all[i] | 1<<h; !slices.Contains(all[i:], larger) {
				all = append(all, larger)
			}
		}
	}
	return all
}

// areas returns those of the puzzle, from the smallest.
func (f *Finder) areas() []area {
	m := &f.sums
	if len(m.areas) > 0 {
		return m.areas
	}
	if !f.SameHouses(m.grouped) {
		m.grouped, m.groups = f.Geometry, f.groupHouses()
	}
	tiling := f.tiling()
	for _, houses := range m.groups {
		a := area{houses: houses, cells: f.CellsOf(houses), from: len(m.crossing)}
		a.loose, a.total = a.cells, houses.Len()*f.Side()*(f.Side()+1)/2
		for _, i := range tiling {
			switch cells := m.cages[i]; {
			case !cells.Meets(a.cells):
				continue
			case cells.Within(a.cells):
				a.total -= f.Cages()[i].Sum
			default:
				m.crossing = append(m.crossing, i)
			}
			a.loose = a.loose.Without(m.cages[i])
		}
		a.to = len(m.crossing)
		m.areas = append(m.areas, a)
	}
	return m.areas
}

// nextTo returns the houses by which an area may grow.
func (f *Finder) nextTo(houses board.Houses) (next board.Houses) {
	switch {
	case houses&f.Boxes != 0 && houses.Len() < mostBoxes:
		cells := f.CellsOf(houses)
		for c := range cells.All() {
			row, column := f.Row(c), f.Column(c)
			for _, step := range [...]struct{ down, across int }{{down: -1}, {down: 1}, {across: -1}, {across: 1}} {
				r, k := row+step.down, column+step.across
				if min(r, k) >= 0 && max(r, k) < f.Side() {
					next |= 1 << f.BoxOf(f.At(r, k))
				}
			}
		}
	case houses.Len() >= f.Side()/2:
	case houses&f.Rows != 0:
		next = houses << 1 & f.Rows
	case houses&f.Columns != 0:
		next = houses << 1 & f.Columns
	}
	return next &^ houses
}

// A side says which part of each cage on the edge of an area goes into a balance. Of a cage
// whose one part is filled, it is always that.
type side uint8

const (
	inside side = iota
	outside
	smallerSide
)

// balanceOf works out one of an area's balances, unless it has more empty cells than most.
func (f *Finder) balanceOf(b *balance, index int, way side, most int) bool {
	m, a := &f.sums, &f.sums.areas[index]
	innies, outies, total := a.loose, board.Cells{}, a.total
	size, undecided := a.loose.And(f.Empty).Len(), 0
	for _, i := range m.crossing[a.from:a.to] {
		in, out := m.cages[i].And(a.cells), m.cages[i].Without(a.cells)
		openIn, openOut := in.And(f.Empty).Len(), out.And(f.Empty).Len()
		takesOut := openOut < openIn
		if openIn > 0 && openOut > 0 {
			undecided++
			takesOut = way == outside || way == smallerSide && takesOut
		}
		if takesOut {
			outies, total, size = outies.Or(out), total-f.Cages()[i].Sum, size+openOut
		} else {
			innies, size = innies.Or(in), size+openIn
		}
		if size > most {
			return false
		}
	}
	b.area, b.innies, b.outies, b.total = index, innies, outies, total
	b.open, b.size, b.split = innies.Or(outies).And(f.Empty), size, undecided == 1 && !a.loose.Meets(f.Empty)
	return size > 0 && size <= most
}

func (f *Finder) innieOrOutie() bool {
	var found board.Cells
	var b balance
	for i := range f.areas() {
		if !f.balanceOf(&b, i, smallerSide, 1) || b.open.Within(found) {
			continue
		}
		found, f.equation = found.Or(b.open), f.equationOf(b.innies, b.outies, b.total)
		if f.reportLastTerm(&f.equation, func(s *Step) { f.explainBalance(s, &b) }) {
			return true
		}
	}
	return false
}

// balances returns those that have a few empty cells, from the fewest.
func (f *Finder) balances() []balance {
	m := &f.sums
	if m.hasBalances {
		return m.balances
	}
	var b balance
	for i := range f.areas() {
		var taken [smallerSide + 1]board.Cells
		for way := range smallerSide + 1 {
			if f.balanceOf(&b, i, way, mostOpen) && !slices.Contains(taken[:], b.open) {
				taken[way], m.bySize[b.size] = b.open, append(m.bySize[b.size], b)
			}
		}
	}
	m.hasBalances, m.balances = true, m.balances[:0]
	for size, list := range m.bySize {
		m.balances, m.bySize[size] = append(m.balances, list...), list[:0]
	}
	return m.balances
}

// severalCells finds split cages, or other innies and outies.
func (f *Finder) severalCells() bool {
	balances, inDoubt := f.balances(), f.Empty.Without(f.Having(1))
	for i := range balances {
		b := &balances[i]
		if b.split != (f.technique == CageSplit) {
			continue
		}
		if !b.split && b.open.And(inDoubt).Len() > mostInDoubt && f.Shared(b.open) == 0 {
			continue
		}
		// Areas that mirror each other have the same cells on their edge.
		mirrors := func(other balance) bool { return other.open == b.open }
		if f.goal != firstMove && slices.ContainsFunc(balances[:i], mirrors) {
			continue
		}
		f.equation = f.equationOf(b.innies, b.outies, b.total)
		if f.reportUnfit(&f.equation, func(s *Step) { f.explainBalance(s, b) }) {
			return true
		}
	}
	return false
}

func (f *Finder) explainBalance(s *Step, b *balance) {
	counted := f.areas()[b.area].cells.Without(b.innies).Or(b.outies)
	f.equation.explain(s, Filter(f.tiling(), func(i int) bool { return f.sums.cages[i].Within(counted) })...)
	s.Houses, s.Innies, s.Outies = f.areas()[b.area].houses.List(), b.innies.List(), b.outies.List()
}
