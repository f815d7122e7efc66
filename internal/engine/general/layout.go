package general

import "example.com/ninefold/solver/puzzle"

// A layout is rules in the form that the search reads.
type layout struct {
	logic      Logic
	side, size int
	digits     uint16
	everyCell  CellSet

	peers     [puzzle.MaxCells]CellSet
	houses    [puzzle.MaxHouses]CellSet // in the order of the rules
	housesOf  [puzzle.MaxCells]uint64
	allHouses uint64

	sums, found  []sum                    // the same, by size and as they were found
	sumsOf       [puzzle.MaxCells]CellSet // as in agenda.staleSums
	pull         [puzzle.MaxCells]uint64  // more for a cell in many sums, and in small ones
	prints       []uint64                 // of those found
	tiles        []tile
	tiled        CellSet
	tileOf       [puzzle.MaxCells]Cell // its number
	combinations *table
	laneOf       [64]uint8 // by bit of a pack
}

func (l *layout) prepare(r *puzzle.Rules, cages []puzzle.Cage, logic Logic) {
	l.logic, l.side, l.size, l.digits = logic, r.Side(), len(r.Cells()), uint16(r.Digits())
	l.everyCell, l.allHouses = puzzle.SetOf(r.Cells()...), 1<<r.Houses()-1
	for _, c := range r.Cells() {
		l.peers[c], l.housesOf[c] = r.Peers(c), r.HousesOf(c)
	}
	for h := range r.Houses() {
		l.houses[h] = r.HouseSet(h)
	}
	if r.Kind().Has(puzzle.Windoku) && !logic.isSingles() {
		l.addHiddenWindows(r)
	}
	for _, cage := range cages {
		l.differ(puzzle.SetOf(cage.Cells...))
	}
	l.findSums(cages)
}

func (l *layout) differ(set CellSet) {
	for c := range set.All() {
		l.peers[c] = l.peers[c].Or(set).Except(c)
	}
}

// addHiddenWindows adds the houses that windows imply. The rows that cross a line
// of windows hold each digit once more than those windows do, and so once in the
// cells that are left. Likewise the columns, and then the rest of the grid.
func (l *layout) addHiddenWindows(r *puzzle.Rules) {
	width, _ := puzzle.BoxSize(l.side)
	strip := func(line int) int { // 0 for the lines between the windows
		if line%(width+1) == 0 {
			return 0
		}
		return 1 + line/(width+1)
	}
	var hidden [puzzle.MaxSide]CellSet
	for _, c := range r.Cells() {
		if down, across := strip(r.Row(c)), strip(r.Column(c)); down == 0 || across == 0 {
			hidden[down*width+across].Add(c)
		}
	}
	h := int(r.Houses())
	for _, house := range hidden {
		l.differ(house)
		if !house.Any() || h == puzzle.MaxHouses {
			continue
		}
		for c := range house.All() {
			l.housesOf[c] |= 1 << h
		}
		l.houses[h] = house
		l.allHouses |= 1 << h
		h++
	}
}
