package general

import (
	"math/bits"
	"slices"

	"example.com/ninefold/solver/puzzle"
)

// The digits of an area of whole houses have a known total. Take away the cages
// that lie in or across it, and what is left is the innies less the outies.

// The most innies and outies that are worth a sum. Those of one house all differ,
// so they say more.
const (
	mostInnies        = 5
	mostInniesOfHouse = 6
)

// A tile is a cage that has a sum, and overlaps no other tile.
type tile struct {
	set       CellSet
	size, sum int
}

// An area is houses that do not overlap.
type area struct {
	set    CellSet
	houses int
	inside [puzzle.MaxCells]uint8 // how many cells of each tile
}

// findSums lists the sums of the cages, and those of their innies and outies.
func (l *layout) findSums(cages []puzzle.Cage) {
	l.sums, l.tiles = l.sums[:0], l.tiles[:0]
	var tiled CellSet
	for _, cage := range cages {
		if cage.Sum == 0 {
			continue
		}
		set := puzzle.SetOf(cage.Cells...)
		l.addSum(set, CellSet{}, cage.Sum)
		if !set.Meets(tiled) {
			for _, c := range cage.Cells {
				l.tileOf[c] = uint8(len(l.tiles))
			}
			l.tiles, tiled = append(l.tiles, tile{set: set, size: len(cage.Cells), sum: cage.Sum}), tiled.Or(set)
		}
	}
	if len(l.sums) > 0 {
		l.combinations = tables[l.side]()
		for bit := range l.laneOf {
			l.laneOf[bit] = uint8(bit / l.side)
		}
		l.findInnies(tiled)
	}
	// Small sums are the likeliest to tell, so they are revised first.
	slices.SortStableFunc(l.sums, func(a, b sum) int { return a.count - b.count })
	for c := range l.size {
		l.sumsOf[c], l.pull[c] = CellSet{}, 1
	}
	for i := range l.sums {
		s := &l.sums[i]
		for _, c := range s.terms[:s.count] {
			l.sumsOf[c].Add(Cell(i))
			l.pull[c] += uint64(60 / s.count)
		}
	}
}

// findInnies tries each house, each run of rows or columns, and each two boxes or regions.
func (l *layout) findInnies(tiled CellSet) {
	extend := func(a *area, house int) {
		a.set, a.houses = a.set.Or(l.houses[house]), a.houses+1
		for c := range l.houses[house].And(tiled).All() {
			a.inside[l.tileOf[c]]++
		}
		l.addInnies(a)
	}
	for first := range bits.Len64(l.allHouses) {
		var a area
		extend(&a, first)
		switch {
		case first < l.side:
			for other := range first {
				both := a
				extend(&both, other)
			}
		case first < 3*l.side:
			for next := first + 1; next%l.side != 0; next++ {
				extend(&a, next)
			}
		}
	}
}

// addInnies has three ways to take tiles from an area: those wholly in it, which
// leaves innies; all that touch it, which leaves outies; and those mostly in it,
// which leaves the fewest cells.
func (l *layout) addInnies(a *area) {
	fewest := a.houses * l.side
	for i, inside := range a.inside[:len(l.tiles)] {
		fewest -= max(2*int(inside)-l.tiles[i].size, 0)
	}
	if fewest > mostInniesOfHouse || fewest > mostInnies && a.houses > 1 {
		return
	}
	var taken [3]tile
	for i, t := range l.tiles {
		inside := int(a.inside[i])
		for way, isTaken := range [...]bool{inside == t.size, inside > 0, 2*inside > t.size} {
			if isTaken {
				taken[way].set, taken[way].sum = taken[way].set.Or(t.set), taken[way].sum+t.sum
			}
		}
	}
	for _, t := range taken {
		innies, outies := a.set.Without(t.set), t.set.Without(a.set)
		both, most := innies.Or(outies), mostInnies
		if a.houses == 1 && !outies.Any() {
			most = min(mostInniesOfHouse, l.side-1)
		}
		if both.Any() && both.Len() <= most && !l.hasSum(both) {
			l.addSum(innies, outies, a.houses*l.side*(l.side+1)/2-t.sum)
		}
	}
}

func (l *layout) hasSum(set CellSet) bool {
	for i := range l.sums {
		if l.sums[i].set == set {
			return true
		}
	}
	return false
}

// addSum adds the sum in which the digits of plus, less those of minus, make total.
func (l *layout) addSum(plus, minus CellSet, total int) {
	if !plus.Any() {
		plus, minus, total = minus, plus, -total
	}
	s := sum{set: plus.Or(minus), added: plus.Len(), isCage: !minus.Any()}
	s.total = total - s.added + l.side*minus.Len()
	for _, set := range [...]CellSet{plus, minus} {
		for c := range set.All() {
			s.terms[s.count] = c
			s.count++
			s.isCage = s.isCage && plus.Except(c).Within(l.peers[c])
		}
	}
	l.sums = append(l.sums, s)
}
