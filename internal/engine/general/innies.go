package general

import (
	"math/bits"
	"slices"

	"example.com/ninefold/solver/puzzle"
)

// The digits of an area of whole houses have a known total. Take away the cages
// that lie in or across it, and what is left is the innies less the outies.

// The most cells that are worth a sum: innies alone, and with outies.
const (
	mostInnies = 7
	mostMixed  = 5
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
	across CellSet                // the tiles that are partly in it, by number
	fewest int                    // innies and outies, if each of those gives its smaller part
	rest   int                    // its total, less the tiles that are wholly in it
}

// extend adds a house to an area.
func (l *layout) extend(a *area, house int) {
	a.set, a.houses = a.set.Or(l.houses[house]), a.houses+1
	a.fewest, a.rest = a.fewest+l.side, a.rest+l.side*(l.side+1)/2
	for c := range l.houses[house].And(l.tiled).All() {
		i := l.tileOf[c]
		a.inside[i]++
		t, inside := &l.tiles[i], int(a.inside[i])
		a.fewest -= oneIf(2*inside > t.size) + oneIf(2*inside > t.size+1)
		a.rest -= t.sum * oneIf(inside == t.size)
		if (inside == 1) != (inside == t.size) {
			a.across = a.across.Xor(puzzle.Only(i))
		}
	}
}

// findSums lists the sums of the cages, and those of their innies and outies.
func (l *layout) findSums(cages []puzzle.Cage) {
	l.found, l.prints, l.tiles, l.tiled = l.found[:0], l.prints[:0], l.tiles[:0], CellSet{}
	for _, cage := range cages {
		if cage.Sum == 0 {
			continue
		}
		set := puzzle.SetOf(cage.Cells...)
		l.addSum(set, CellSet{}, cage.Sum)
		if !set.Meets(l.tiled) {
			for _, c := range cage.Cells {
				l.tileOf[c] = Cell(len(l.tiles))
			}
			l.tiles, l.tiled = append(l.tiles, tile{set: set, size: len(cage.Cells), sum: cage.Sum}), l.tiled.Or(set)
		}
	}
	if len(l.found) > 0 {
		l.combinations = tables[l.side]()
		for bit := range l.laneOf {
			l.laneOf[bit] = uint8(bit / l.side)
		}
	}
	if len(l.found) > 0 && !l.logic.isSingles() {
		l.findInnies()
	}
	for c := range l.size {
		l.sumsOf[c], l.pull[c] = CellSet{}, 1
	}
	// Small sums are the likeliest to tell, so they are revised first.
	l.sums = l.sums[:0]
	for count := 1; len(l.sums) < len(l.found); count++ {
		for i := range l.found {
			if s := &l.found[i]; s.count == count {
				for _, c := range s.terms[:count] {
					l.sumsOf[c].Add(Cell(len(l.sums)))
					l.pull[c] += uint64(60 / count)
				}
				l.sums = append(l.sums, *s)
			}
		}
	}
}

// findInnies tries each house, each run of rows or columns, and each two boxes or regions.
func (l *layout) findInnies() {
	for first := range bits.Len64(l.allHouses) {
		var a area
		l.extend(&a, first)
		l.addInnies(&a)
		switch {
		case first < l.side:
			for other := range first {
				both := a
				l.extend(&both, other)
				l.addInnies(&both)
			}
		case first < 3*l.side:
			for next := first + 1; next%l.side != 0; next++ {
				l.extend(&a, next)
				l.addInnies(&a)
			}
		}
	}
}

// addInnies has three ways with the tiles that lie across an area's edge: to keep
// their innies, to take their outies, or to choose the fewer of each.
func (l *layout) addInnies(a *area) {
	if a.fewest > mostInnies {
		return
	}
	bare := a.set.Without(l.tiled)
	for way := range 3 {
		innies, outies, total := bare, CellSet{}, a.rest
		for i := range a.across.All() {
			if t := &l.tiles[i]; way == 1 || way == 2 && 2*int(a.inside[i]) > t.size {
				outies, total = outies.Or(t.set.Without(a.set)), total-t.sum
			} else {
				innies = innies.Or(t.set.And(a.set))
			}
		}
		both, most := innies.Or(outies), mostMixed
		if !outies.Any() {
			most = min(mostInnies, l.side-1)
		}
		if both.Any() && both.Len() <= most && !slices.Contains(l.prints, fingerprint(both)) {
			l.addSum(innies, outies, total)
		}
	}
}

// fingerprint tells sets apart, but for a chance too small to cost any speed.
func fingerprint(set CellSet) uint64 {
	const odd = 0x9e3779b97f4a7c15
	w := set.Words()
	return ((w[3]*odd+w[2])*odd+w[1])*odd + w[0]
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
	l.found, l.prints = append(l.found, s), append(l.prints, fingerprint(s.set))
}
