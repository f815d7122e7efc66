package catalog

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/puzzle"
)

// mostInSet is the most cells that an almost locked set can have.
const mostInSet = 8

// largestSet returns the most cells that a set is given on this board. A house of more
// than nine cells has too many large sets to search, or for a player to spot.
func (f *Finder) largestSet() int {
	if f.Side() > mostInSet+1 {
		return 4
	}
	return mostInSet
}

// A lockedSet is an [AlmostLockedSet] as the finders hold it.
type lockedSet struct {
	cells  board.Cells
	digits puzzle.DigitSet
	size   int
	houses board.Houses // that hold it
	seen   board.Marks  // for each of its digits, the cells that see all the places of it
}

// A foundSet is a set that is yet to be described.
type foundSet struct {
	cells  board.Cells
	digits puzzle.DigitSet
	houses board.Houses
}

// A setList holds the almost locked sets of a board.
type setList struct {
	all     []lockedSet // from the smallest
	largest int         // the size that all goes up to
	bySize  [mostInSet + 1][]foundSet
	index   setIndex
}

// within returns the node of a digit in a set.
func (f *Finder) within(s *lockedSet, d puzzle.Digit) node {
	return node{cells: s.cells.And(f.Places.Of(d)), digit: d}
}

func (f *Finder) through(s *lockedSet, from, to puzzle.Digit) link {
	return link{from: f.within(s, from), to: f.within(s, to), kind: InSet, set: s}
}

func (f *Finder) explainSet(cells board.Cells) AlmostLockedSet {
	return AlmostLockedSet{House: f.LineFirst(f.Shared(cells)), Cells: cells.List(), Digits: f.DigitsIn(cells)}
}

// addSet returns the index of a set in the step's evidence, where it adds it if need be.
func (s *Step) addSet(set AlmostLockedSet) int {
	i := slices.IndexFunc(s.Sets, func(other AlmostLockedSet) bool { return slices.Equal(other.Cells, set.Cells) })
	if i >= 0 {
		return i
	}
	s.Sets = append(s.Sets, set)
	return len(s.Sets) - 1
}

// EndSets returns the first and the last set of a chain of sets.
func (s *Step) EndSets() []AlmostLockedSet {
	return []AlmostLockedSet{s.Sets[s.Links[0].Set], s.Sets[s.Links[len(s.Links)-1].Set]}
}

// almostLockedSets returns the sets of up to so many cells at least, from the smallest.
func (f *Finder) almostLockedSets(largest int) []lockedSet {
	list := &f.sets
	if f.memory.hasSets && list.largest >= largest {
		return list.all
	}
	f.memory.hasSets, f.memory.hasGraph = true, false
	list.largest, list.all = largest, list.all[:0]
	for c := range f.bivalue.All() {
		list.bySize[1] = append(list.bySize[1], foundSet{cells: puzzle.Only(c), digits: f.Digits[c], houses: f.HousesOf(c)})
	}
	for h := range f.AllHouses.All() {
		f.findSets(h)
	}
	for size, found := range list.bySize {
		for i := range found {
			list.all = extended(list.all)
			f.describeSet(&list.all[len(list.all)-1], &found[i], size)
		}
		list.bySize[size] = found[:0]
	}
	return list.all
}

// findSets adds the sets of two or more cells in a house. One that is in several
// houses is taken from the first.
func (f *Finder) findSets(h puzzle.House) {
	list := &f.sets
	var cells [puzzle.MaxSide]puzzle.Cell
	var digits [puzzle.MaxSide]puzzle.DigitSet
	n := 0
	for _, c := range f.HouseCells(h) {
		if count := f.Digits[c].Len(); count > 0 && count <= list.largest+1 {
			cells[n], digits[n] = c, f.Digits[c]
			n++
		}
	}
	// The search keeps its own stack: picks are indexes in cells, and held[k] has the
	// digits of the first k of them.
	var picks [mostInSet]int
	var held [mostInSet + 1]puzzle.DigitSet
	for size, next := 0, 0; size > 0 || next < n; next++ {
		if next == n {
			size--
			next = picks[size]
			continue
		}
		more := held[size] | digits[next]
		count := more.Len()
		if count > list.largest+1 {
			continue
		}
		picks[size], held[size+1] = next, more
		if size > 0 && count == size+2 {
			found := foundSet{digits: more, houses: f.AllHouses}
			for _, i := range picks[:size+1] {
				found.cells, found.houses = found.cells.With(cells[i]), found.houses&f.HousesOf(cells[i])
			}
			if found.houses.First() == h {
				list.bySize[size+1] = append(list.bySize[size+1], found)
			}
		}
		if size+1 < list.largest {
			size++
		}
	}
}

func (f *Finder) describeSet(s *lockedSet, found *foundSet, size int) {
	s.cells, s.digits, s.houses, s.size = found.cells, found.digits, found.houses, size
	s.seen.Clear()
	for d := range s.digits.All() {
		s.seen.Set(d, f.Seen(s.cells.And(f.Places.Of(d))))
	}
}

// A setIndex says which sets have each cell and each digit, in rows of bits.
type setIndex struct {
	words           int // in a row
	byCell, byDigit []uint64
	linked          []uint64
}

func (x *setIndex) reset(g *board.Geometry, sets int) {
	x.words = (sets + 63) / 64
	x.byCell, x.byDigit = zeroed(x.byCell, len(g.Cells())*x.words), zeroed(x.byDigit, (g.Side()+1)*x.words)
}

func (x *setIndex) add(i int32, s *lockedSet) {
	for c := range s.cells.All() {
		set(x.byCell[int(c)*x.words:], i)
	}
	for d := range s.digits.All() {
		set(x.byDigit[int(d)*x.words:], i)
	}
}

// linkedTo returns the row of the sets that have a restricted common with s.
func (x *setIndex) linkedTo(s *lockedSet, places *board.Marks) []uint64 {
	x.linked = zeroed(x.linked, x.words)
	for d := range s.digits.All() {
		if !places.Of(d).Meets(s.seen.Of(d)) {
			continue
		}
		for w := range x.linked {
			sets := x.byDigit[int(d)*x.words+w]
			for unseen := places.Of(d).Without(s.seen.Of(d)); sets != 0 && unseen.Any(); unseen = unseen.Rest() {
				sets &^= x.byCell[int(unseen.First())*x.words+w]
			}
			x.linked[w] |= sets
		}
	}
	return x.linked
}
