package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Two digits in a rectangle or loop, with two of its cells in each house that it
// enters, could be swapped: it is a deadly pattern (see deadly.go). The swap
// breaks no clue as long as none of the cells is a given, even if logic has
// removed some of the pair's candidates since. If the pencil marks are clues
// themselves, every cell must still have both digits. Any further rule could forbid
// the swap, so these techniques are for plain rules only.

var _ = define(entry{family: Uniqueness, band: rating.Expert}, entries{
	BUG: {
		id:   "bug",
		name: "Bivalue universal grave (BUG)",
		lesson: "If every empty cell has two candidates, and every missing digit has two places in each row, column " +
			"and box, then the grid has no solution or more than one. So when only a few extra candidates stand " +
			"between a proper puzzle and that state, one of them is true.",
		find: (*Finder).grave,
	},
	UniqueRectangle: {
		id:   "unique-rectangle",
		name: "Unique rectangle",
		lesson: "Take four empty cells in two rows, two columns and two boxes. If they ended up with just two digits " +
			"between them, the digits could be swapped to give a second solution. A proper puzzle has only one, so " +
			"whatever would force that pattern is false.",
		find: (*Finder).uniqueRectangles,
	},
	HiddenRectangle: {
		id:   "hidden-rectangle",
		name: "Hidden rectangle",
		lesson: "Find a unique rectangle with one corner that has just X and Y. If in the row and the column of the " +
			"opposite corner X fits only the rectangle, that corner cannot be Y: both its neighbours would be X, and " +
			"the first corner Y, which gives two solutions.",
		find: (*Finder).hiddenRectangles,
	},
	AvoidableRectangle: {
		id:   "avoidable-rectangle",
		name: "Avoidable rectangle",
		lesson: "Digits that you placed yourself can make a deadly pattern too. If a rectangle in two boxes has no " +
			"given, it must not end up with just two digits, since they could be swapped. So whatever would complete " +
			"it is false.",
		find: (*Finder).avoidableRectangles,
	},
	UniqueLoop: {
		id:   "unique-loop",
		name: "Unique loop",
		lesson: "Take a loop of six or more empty cells, with two in each row, column and box that it enters. If they " +
			"ended up with just two digits between them, the digits could be swapped to give a second solution. A " +
			"proper puzzle has only one, so whatever would force that pattern is false.",
		find: (*Finder).uniqueLoops,
	},
})

// A rectangle is four cells in two rows, two columns and two boxes.
type rectangle struct{ corner, inRow, opposite, inColumn puzzle.Cell }

func (r rectangle) cells() board.Cells {
	return puzzle.Only(r.corner).With(r.inRow).With(r.opposite).With(r.inColumn)
}

// rectanglesAt visits the rectangles that have one corner at c, the two next to it
// among the neighbours, and the last among the opposites, until visit returns true.
func (f *Finder) rectanglesAt(c puzzle.Cell, neighbours, opposites board.Cells, visit func(rectangle) bool) bool {
	box := f.HouseSet(f.BoxOf(c))
	neighbours = neighbours.Except(c)
	column := neighbours.And(f.HouseSet(f.ColumnOf(c)))
	// Just one of the two neighbours is in the corner's box.
	inBox, outside := column.And(box), column.Without(box)
	row := neighbours.And(f.HouseSet(f.RowOf(c)))
	if !inBox.Any() {
		row = row.And(box)
	}
	if !outside.Any() {
		row = row.Without(box)
	}
	for inRow := range row.All() {
		others := inBox
		if box.Has(inRow) {
			others = outside
		}
		for opposite := range opposites.And(f.HouseSet(f.ColumnOf(inRow))).All() {
			r := rectangle{corner: c, inRow: inRow, opposite: opposite, inColumn: opposite + c - inRow}
			if others.Has(r.inColumn) && visit(r) {
				return true
			}
		}
	}
	return false
}

func (f *Finder) uniqueRectangles() bool { return f.rectangles(f.uniqueRectangle) }

func (f *Finder) hiddenRectangles() bool { return f.rectangles(f.hiddenRectangle) }

// rectangles uses each rectangle that the two digits of its corner could fill.
func (f *Finder) rectangles(use func(rectangle) bool) bool {
	if !f.unique {
		return false
	}
	for c := range f.bivalue.All() {
		pair := f.Digits[c]
		a, b := f.Places.Of(board.Lowest(pair)), f.Places.Of(board.Lowest(pair&(pair-1)))
		if f.marksAreClues {
			a = a.And(b)
			b = a
		}
		unlessSeen := func(r rectangle) bool {
			seen := a.Has(r.inRow) && a.Has(r.inColumn) && b.Has(r.opposite)
			return !seen && use(r)
		}
		if f.rectanglesAt(c, a, b, use) || f.rectanglesAt(c, b, a, unlessSeen) {
			return true
		}
	}
	return false
}

func (f *Finder) uniqueRectangle(r rectangle) bool {
	cells, pair := r.cells(), f.Digits[r.corner]
	floor := cells.And(f.twins(r.corner))
	if floor.First() != r.corner || floor.Len() == 1 && (f.DigitsIn(cells)&^pair).Len() > 1 {
		return false
	}
	p := f.loopOf(cells, pair)
	if f.useDeadly(&p) {
		return true
	}
	if p.roof != puzzle.Only(r.inRow).With(r.inColumn) {
		return false
	}
	// Type 6: a digit that two parallel lines confine to the rectangle lies on a diagonal.
	lines := f.HousesOf(r.corner) | f.HousesOf(r.opposite)
	for d := range pair.All() {
		for _, sides := range [...]board.Houses{lines & f.Rows, lines & f.Columns} {
			if !f.CellsOf(sides).And(f.Places.Of(d)).Within(cells) {
				continue
			}
			m := f.beginDeadly(&p, floor)
			m.Reach.Set(d, p.roof)
			m.Grounds.Set(d, f.CellsOf(sides).Without(cells))
			if f.reportDeadly(&p, 6, sides, board.Cells{}, d.Set()) {
				return true
			}
			break
		}
	}
	return false
}

func (f *Finder) hiddenRectangle(r rectangle) bool {
	cells, pair := r.cells(), f.Digits[r.corner]
	lines := f.HousesOf(r.opposite) & f.Lines
	outside := f.CellsOf(lines).Without(cells)
	for d := range pair.All() {
		if outside.Meets(f.Places.Of(d)) {
			continue
		}
		p := f.loopOf(cells, pair)
		m := f.beginDeadly(&p, puzzle.Only(r.corner))
		m.Reach.Add(pair&^d.Set(), puzzle.Only(r.opposite))
		m.Grounds.Set(d, outside)
		if f.reportDeadly(&p, 0, lines, puzzle.Only(r.corner), d.Set()) {
			return true
		}
	}
	return false
}

func (f *Finder) avoidableRectangles() bool {
	if !f.unique || f.marksAreClues {
		return false
	}
	placed := f.Everywhere.Without(f.Empty).Without(f.givens)
	var holding [puzzle.MaxSide + 1]board.Cells
	for c := range placed.All() {
		holding[f.Grid[c]].Add(c)
	}
	for c := range f.Empty.All() {
		// The cell would complete the pattern with the digit of the opposite corner.
		var opposites board.Cells
		for d := range f.Digits[c].All() {
			opposites = opposites.Or(holding[d])
		}
		neighbours := placed
		if f.bivalue.Has(c) {
			neighbours = placed.Or(f.bivalue)
		}
		if f.rectanglesAt(c, neighbours, opposites, f.avoidableRectangle) {
			return true
		}
	}
	return false
}

// avoidableRectangle tries a rectangle whose corner is empty, and has the digit that
// was placed opposite. Type 1 has the other two filled, and type 2 one of them.
func (f *Finder) avoidableRectangle(r rectangle) bool {
	filled, other := r.inRow, r.inColumn
	if f.Empty.Has(filled) {
		filled, other = other, filled
	}
	a, b := f.Grid[r.opposite], f.Grid[filled]
	extra := f.Digits[r.corner] &^ a.Set()
	var p deadly
	switch {
	case f.Empty.Has(filled):
		return false
	case !f.Empty.Has(other):
		if f.Grid[other] != b {
			return false
		}
		p = deadly{cells: r.cells(), pair: a.Set() | b.Set()}
		f.beginDeadly(&p, board.Cells{}).Reach.Set(a, puzzle.Only(r.corner))
		return f.reportDeadly(&p, 1, 0, board.Cells{}, 0)
	default:
		if other < r.corner || f.Digits[other] != extra|b.Set() {
			return false
		}
		p = f.loopOf(r.cells(), a.Set()|b.Set())
		return f.oneExtraDigit(&p)
	}
}

// A loopSearch grows a loop of cells that have both digits of a pair. They go on
// two sides, and each house that it enters needs one cell of each side.
type loopSearch struct {
	*Finder
	pair   puzzle.DigitSet
	offer  board.Cells
	budget int
}

// maxLoopSearch bounds the cells that the search from one cell visits. Only a
// nearly empty grid comes close.
const maxLoopSearch = 20_000

func (f *Finder) uniqueLoops() bool {
	const fewestCells = 6
	var tried board.Cells
	for c := range f.bivalue.All() {
		pair := f.Digits[c]
		offer := f.Places.Of(board.Lowest(pair)).And(f.Places.Of(board.Lowest(pair & (pair - 1)))).Without(tried)
		tried = tried.With(c)
		s := loopSearch{Finder: f, pair: pair, offer: offer, budget: maxLoopSearch}
		if f.unique && offer.Len() >= fewestCells && s.grow(puzzle.Only(c), [2]board.Houses{f.HousesOf(c)}) {
			return true
		}
	}
	return false
}

// grow adds a cell to the first house that has only one, given the houses of each side.
func (s *loopSearch) grow(cells board.Cells, sides [2]board.Houses) bool {
	s.budget--
	roof := cells.Without(s.bivalue)
	if s.budget < 0 || roof.Len() > 2 && (s.DigitsIn(roof)&^s.pair).Len() > 1 {
		return false
	}
	open := sides[0] ^ sides[1]
	if open == 0 {
		p := s.loopOf(cells, s.pair)
		return cells.Len() > 4 && s.useDeadly(&p)
	}
	h, side := open.First(), 0
	if sides[0].Has(h) {
		side = 1
	}
	for c := range s.offer.And(s.HouseSet(h)).Without(cells).All() {
		more := sides
		more[side] |= s.HousesOf(c)
		if sides[side]&s.HousesOf(c) == 0 && s.grow(cells.With(c), more) {
			return true
		}
	}
	return false
}
