package catalog

import (
	"cmp"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
)

// Every house adds up to the same total, which is 45 for nine digits. Take some houses
// that do not overlap, and some cages that do not. The cells of the houses that those
// cages miss are the innies, and the cells of the cages outside the houses are the outies.
// All other cells count on both sides, so the innies less the outies make the total of
// the houses less that of the cages.

var ruleOf45Entries = entries{
	InnieOutie: {
		id:     "innie-outie",
		name:   "Innie or outie",
		family: Cages,
		band:   rating.Medium,
		lesson: "Every row, column and box has the same total: with nine digits, this is the rule of 45. If some cages " +
			"fill one or more of them but for a single cell, an innie, or stick out by a single cell, an outie, the " +
			"difference of the totals is its digit.",
		rules: killer,
		find:  (*Finder).innieOrOutie,
	},
	CageSplit: {
		id:     "cage-split",
		name:   "Split cage",
		family: Cages,
		band:   rating.Hard,
		lesson: "When just one cage crosses the edge of some rows, columns or boxes, their total gives the sum of its " +
			"cells inside, and so of those outside. Each part is then a smaller cage, with fewer combinations.",
		rules: killer,
		find:  (*Finder).severalCells,
	},
	InniesOuties: {
		id:     "innies-outies",
		name:   "Innies and outies",
		family: Cages,
		band:   rating.Hard,
		lesson: "The total of some rows, columns or boxes, less that of the cages in them, gives the sum of several " +
			"innies or outies, or the difference between the two. Treat them like a cage, but for this: cells that do " +
			"not see each other may repeat a digit.",
		rules: killer,
		find:  (*Finder).severalCells,
	},
}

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
	area           *area
	innies, outies board.Cells
	open           board.Cells // the empty ones among them
	total          int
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

// findAreas lists each house, the runs of up to half the rows or columns, and the groups
// of boxes that touch.
func (f *Finder) findAreas() {
	m, tiling := &f.sums, f.tiling()
	var all []board.Houses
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
	for _, houses := range all {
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

// balances returns those that have few empty cells, from the fewest.
func (f *Finder) balances() []balance {
	m := &f.sums
	if m.hasBalances {
		return m.balances
	}
	if len(m.areas) == 0 {
		f.findAreas()
	}
	m.hasBalances, m.balances = true, m.balances[:0]
	for i := range m.areas {
		if a := &m.areas[i]; a.cells.Meets(f.Empty) {
			f.addBalances(a)
		}
	}
	slices.SortStableFunc(m.balances, func(a, b balance) int { return cmp.Compare(a.open.Len(), b.open.Len()) })
	return m.balances
}

// addBalances adds the balance of an area's innies, that of its outies, and the one that
// takes the smaller part of each cage. Of a cage whose one part is filled, all take that.
func (f *Finder) addBalances(a *area) {
	const innies, outies, smaller = 0, 1, 2
	m := &f.sums
	start := balance{area: a, innies: a.loose, total: a.total}
	all := [...]balance{innies: start, outies: start, smaller: start}
	undecided := 0
	for _, i := range m.crossing[a.from:a.to] {
		in, out := m.cages[i].And(a.cells), m.cages[i].Without(a.cells)
		openIn, openOut := in.And(f.Empty).Len(), out.And(f.Empty).Len()
		decided := openIn == 0 || openOut == 0
		if !decided {
			undecided++
		}
		for way := range all {
			b := &all[way]
			if (decided || way == smaller) && openOut < openIn || !decided && way == outies {
				b.outies, b.total = b.outies.Or(out), b.total-f.Cages()[i].Sum
			} else {
				b.innies = b.innies.Or(in)
			}
		}
	}
	for way := range all {
		b := &all[way]
		b.open, b.split = b.innies.Or(b.outies).And(f.Empty), undecided == 1 && !a.loose.Meets(f.Empty)
		isNew := !slices.ContainsFunc(all[:way], func(other balance) bool { return other.open == b.open })
		if n := b.open.Len(); n > 0 && n <= mostOpen && isNew {
			m.balances = append(m.balances, *b)
		}
	}
}

func (f *Finder) innieOrOutie() bool {
	var found board.Cells
	for _, b := range f.balances() {
		if b.open.Len() > 1 {
			break
		}
		if b.open.Within(found) {
			continue
		}
		found, f.equation = found.Or(b.open), f.equationOf(b.innies, b.outies, b.total)
		if f.reportLastTerm(&f.equation, func(s *Step) { f.explainBalance(s, &b) }) {
			return true
		}
	}
	return false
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
		if f.goal != firstMove && slices.ContainsFunc(balances[:i], func(other balance) bool { return other.open == b.open }) {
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
	counted := b.area.cells.Without(b.innies).Or(b.outies)
	f.equation.explain(s, Filter(f.tiling(), func(i int) bool { return f.sums.cages[i].Within(counted) })...)
	s.Houses, s.Innies, s.Outies = b.area.houses.List(), b.innies.List(), b.outies.List()
}
