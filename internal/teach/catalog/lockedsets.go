package catalog

import (
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/grid"
)

// largestSet is the most cells that an almost locked set can have.
const largestSet = 8

// A lockedSet is an [AlmostLockedSet] as the finders hold it.
type lockedSet struct {
	cells  board.Cells
	digits grid.DigitSet
	size   int
	houses board.Houses // that hold it
	seen   board.Marks  // for each of its digits, the cells that see all the places of it
}

// A setList holds the almost locked sets of a board.
type setList struct {
	all     []lockedSet // from the smallest
	largest int         // the size that all goes up to
	bySize  [largestSet + 1][]board.Cells
	index   setIndex
}

// within returns the node of a digit in a set.
func (f *Finder) within(s *lockedSet, d grid.Digit) node {
	return node{cells: s.cells.And(f.Places[d]), digit: d}
}

func (f *Finder) through(s *lockedSet, from, to grid.Digit) link {
	return link{from: f.within(s, from), to: f.within(s, to), kind: InSet, set: s}
}

func (f *Finder) explainSet(cells board.Cells) AlmostLockedSet {
	return AlmostLockedSet{House: board.Shared(cells).LineFirst(), Cells: cells.List(), Digits: f.DigitsIn(cells)}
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

// endSets returns the first and the last set of a chain of sets.
func (s *Step) endSets() []AlmostLockedSet {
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
		list.bySize[1] = append(list.bySize[1], cellset.Only(c))
	}
	for h := range board.AllHouses.All() {
		f.growSets(h, f.Empty.And(board.House(h)), board.Cells{}, 0, 1)
	}
	for size, found := range list.bySize {
		for _, cells := range found {
			list.all = append(list.all, lockedSet{cells: cells, size: size})
			f.describeSet(&list.all[len(list.all)-1])
		}
		list.bySize[size] = found[:0]
	}
	return list.all
}

// growSets tries each of the cells on offer as the size-th of a set in a house.
func (f *Finder) growSets(h grid.House, offer, chosen board.Cells, digits grid.DigitSet, size int) {
	list := &f.sets
	for ; offer.Any(); offer = offer.Rest() {
		c := offer.First()
		cells, more := chosen.With(c), digits|f.Digits[c]
		n := more.Len()
		if n > list.largest+1 {
			continue
		}
		// A set in both a box and a line is taken from the box.
		if size > 1 && n == size+1 && (h < grid.FirstRow || !cells.Within(cellset.Only(c).Boxes())) {
			list.bySize[size] = append(list.bySize[size], cells)
		}
		if size < list.largest {
			f.growSets(h, offer.Rest(), cells, more, size+1)
		}
	}
}

func (f *Finder) describeSet(s *lockedSet) {
	s.digits, s.houses = f.DigitsIn(s.cells), board.Shared(s.cells)
	for d := range s.digits.All() {
		s.seen[d] = s.cells.And(f.Places[d]).Seen()
	}
}

// A setIndex says which sets have each cell and each digit, in rows of bits.
type setIndex struct {
	words           int // in a row
	byCell, byDigit []uint64
	linked          []uint64
}

func (x *setIndex) reset(sets int) {
	x.words = (sets + 63) / 64
	x.byCell, x.byDigit = zeroed(x.byCell, grid.Cells*x.words), zeroed(x.byDigit, 10*x.words)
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
		if !places[d].Meets(s.seen[d]) {
			continue
		}
		for w := range x.linked {
			sets := x.byDigit[int(d)*x.words+w]
			for unseen := places[d].Without(s.seen[d]); sets != 0 && unseen.Any(); unseen = unseen.Rest() {
				sets &^= x.byCell[int(unseen.First())*x.words+w]
			}
			x.linked[w] |= sets
		}
	}
	return x.linked
}
