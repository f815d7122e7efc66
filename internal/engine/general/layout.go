package general

import "example.com/ninefold/solver/puzzle"

// A layout is rules in the form that the search reads.
type layout struct {
	rules      *puzzle.Rules
	side, size int
	digits     uint16
	everyCell  cells

	peers     [puzzle.MaxCells]cells
	houses    [puzzle.MaxHouses]cells
	housesOf  [puzzle.MaxCells]uint64
	allHouses uint64
	sums      []sum
}

// SetRules sets the rules for the loads that follow. It costs nothing if they are
// those of the last call.
func (l *layout) SetRules(r *puzzle.Rules) {
	if r != l.rules {
		l.SetCages(r, r.Cages())
		l.rules = r
	}
}

// SetCages is SetRules with cages in place of those of r, whose peers still hold.
// It spares a generator the building of rules for each cage that it tries.
func (l *layout) SetCages(r *puzzle.Rules, cages []puzzle.Cage) {
	l.rules, l.side, l.size, l.digits = nil, r.Side(), len(r.Cells()), uint16(r.Digits())
	l.everyCell, l.allHouses = setOf(r.Cells()), 1<<r.Houses()-1
	for _, c := range r.Cells() {
		l.peers[c], l.housesOf[c] = fromCellSet(r.Peers(c)), r.HousesOf(c)
	}
	for h := range r.Houses() {
		l.houses[h] = fromCellSet(r.HouseSet(h))
	}
	if r.Kind().Has(puzzle.Windoku) {
		l.addHiddenWindows(r)
	}
	for _, cage := range cages {
		l.differ(setOf(cage.Cells))
	}
	l.findSums(r, cages)
}

func fromCellSet(s puzzle.CellSet) cells {
	w := s.Words()
	return cells{w[0], w[1], w[2], w[3]}
}

func setOf(list []puzzle.Cell) (s cells) {
	for _, c := range list {
		s.add(uint8(c))
	}
	return s
}

func (l *layout) differ(set cells) {
	for c := range set.all() {
		l.peers[c] = l.peers[c].or(set).without(only[c])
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
	var hidden [puzzle.MaxSide]cells
	for _, c := range r.Cells() {
		if down, across := strip(r.Row(c)), strip(r.Column(c)); down == 0 || across == 0 {
			hidden[down*width+across].add(uint8(c))
		}
	}
	h := int(r.Houses())
	for _, house := range hidden {
		l.differ(house)
		if house.isEmpty() || h == puzzle.MaxHouses {
			continue
		}
		for c := range house.all() {
			l.housesOf[c] |= 1 << h
		}
		l.houses[h] = house
		l.allHouses |= 1 << h
		h++
	}
}
