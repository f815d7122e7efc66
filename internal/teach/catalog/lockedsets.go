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

// A setList holds the almost locked sets of a board.
type setList struct {
	all     []*lockedSet      // from the smallest
	digits  []puzzle.DigitSet // of each of those, side by side for scanning
	largest int               // the size that all goes up to
	petals  []*lockedSet      // scratch space for death blossoms

	// A step changes few houses, so the sets of the others are kept.
	byHouse [puzzle.MaxHouses]houseSets
	known   board.Houses
	bySize  [mostInSet + 1][]*lockedSet
	cells   []lockedSet // those of one cell
}

// houseSets are the sets of two or more cells, up to some size, whose first house is the same.
type houseSets struct {
	sets    []lockedSet
	largest int
}

// within returns the node of a digit in a set.
func (f *Finder) within(s *lockedSet, d puzzle.Digit) node {
	return node{cells: s.cells.And(f.Places.Of(d)), digit: d}
}

func (f *Finder) through(s *lockedSet, from, to puzzle.Digit) link {
	return link{from: f.within(s, from), to: f.within(s, to), kind: InSet, set: s}
}

// sightOf returns the digits of a set that have a place elsewhere which sees all of theirs, and
// those places. Only by them can the set link to another, or remove something.
func (f *Finder) sightOf(s *lockedSet) (digits puzzle.DigitSet, places board.Cells) {
	for d := range s.digits.All() {
		if seen := s.seen.Of(d).And(f.Places.Of(d)); seen.Any() {
			digits, places = digits|d.Set(), places.Or(seen)
		}
	}
	return digits, places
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
func (f *Finder) almostLockedSets(largest int) []*lockedSet {
	list := &f.sets
	if f.memory.hasSets && list.largest >= largest {
		return list.all
	}
	f.memory.hasSets, f.memory.hasGraph = true, false
	list.largest, list.all, list.digits, list.cells = largest, list.all[:0], list.digits[:0], list.cells[:0]
	for c := range f.bivalue.All() {
		list.cells = f.appendSet(list.cells, puzzle.Only(c), f.Digits[c])
	}
	gather := func(sets []lockedSet) {
		for i := range sets {
			if s := &sets[i]; s.size <= largest {
				list.bySize[s.size] = append(list.bySize[s.size], s)
			}
		}
	}
	gather(list.cells)
	for h := range f.AllHouses.All() {
		kept := &list.byHouse[h]
		if !list.known.Has(h) || kept.largest < largest {
			kept.sets, kept.largest = f.appendSets(kept.sets[:0], h, largest), largest
		}
		gather(kept.sets)
	}
	list.known = f.AllHouses
	for size, sets := range &list.bySize {
		for _, s := range sets {
			list.all, list.digits = append(list.all, s), append(list.digits, s.digits)
		}
		list.bySize[size] = sets[:0]
	}
	return list.all
}

// appendSets appends the sets of two cells or more, up to some size, whose first house is h.
func (f *Finder) appendSets(sets []lockedSet, h puzzle.House, largest int) []lockedSet {
	// grow adds each of the cells on offer to some that were chosen, which makes so many.
	var grow func(offer []puzzle.Cell, chosen board.Cells, size int, held puzzle.DigitSet)
	grow = func(offer []puzzle.Cell, chosen board.Cells, size int, held puzzle.DigitSet) {
		for i, c := range offer {
			digits := held | f.Digits[c]
			if digits.Len() > largest+1 {
				continue
			}
			cells := chosen.With(c)
			if size > 1 && digits.Len() == size+1 && f.Shared(cells).First() == h {
				sets = f.appendSet(sets, cells, digits)
			}
			if size < largest {
				grow(offer[i+1:], cells, size+1, digits)
			}
		}
	}
	var room [puzzle.MaxSide]puzzle.Cell
	grow(slices.AppendSeq(room[:0], f.Empty.And(f.HouseSet(h)).All()), board.Cells{}, 1, 0)
	return sets
}

func (f *Finder) appendSet(sets []lockedSet, cells board.Cells, digits puzzle.DigitSet) []lockedSet {
	sets = extended(sets)
	s := &sets[len(sets)-1]
	s.cells, s.digits, s.houses, s.size = cells, digits, f.Shared(cells), digits.Len()-1
	s.seen.Clear()
	for d := range digits.All() {
		s.seen.Set(d, f.Seen(cells.And(f.Places.Of(d))))
	}
	return sets
}
