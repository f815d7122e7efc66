package catalog

import (
	"fmt"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Two digits in a rectangle or loop, with two of its cells in each house that it
// enters, could be swapped: it is a deadly pattern (see deadly.go). The swap
// breaks no clue as long as none of the cells is a given, even if logic has
// removed some of the pair's candidates since. If the pencil marks are clues
// themselves, every cell must still have both digits.

var uniquenessEntries = entries{
	BUG: {
		id:     "bug",
		name:   "Bivalue universal grave (BUG)",
		family: Uniqueness,
		band:   rating.Expert,
		lesson: "If every empty cell has two candidates, and every missing digit has two places in each row, column " +
			"and box, then the grid has no solution or more than one. So when only a few extra candidates stand " +
			"between a proper puzzle and that state, one of them is true.",
		find: (*Finder).grave,
		tell: (*teller).grave,
	},
	UniqueRectangle: {
		id:     "unique-rectangle",
		name:   "Unique rectangle",
		family: Uniqueness,
		band:   rating.Expert,
		lesson: "Take four empty cells in two rows, two columns and two boxes. If they ended up with just two digits " +
			"between them, the digits could be swapped to give a second solution. A proper puzzle has only one, so " +
			"whatever would force that pattern is false.",
		find: (*Finder).uniqueRectangles,
		tell: (*teller).loop,
	},
	HiddenRectangle: {
		id:     "hidden-rectangle",
		name:   "Hidden rectangle",
		family: Uniqueness,
		band:   rating.Expert,
		lesson: "Find a unique rectangle with one corner that has just X and Y. If in the row and the column of the " +
			"opposite corner X fits only the rectangle, that corner cannot be Y: both its neighbours would be X, and " +
			"the first corner Y, which gives two solutions.",
		find: (*Finder).hiddenRectangles,
		tell: (*teller).hiddenRectangle,
	},
	AvoidableRectangle: {
		id:     "avoidable-rectangle",
		name:   "Avoidable rectangle",
		family: Uniqueness,
		band:   rating.Expert,
		lesson: "Digits that you placed yourself can make a deadly pattern too. If a rectangle in two boxes has no " +
			"given, it must not end up with just two digits, since they could be swapped. So whatever would complete " +
			"it is false.",
		find: (*Finder).avoidableRectangles,
		tell: (*teller).avoidableRectangle,
	},
	UniqueLoop: {
		id:     "unique-loop",
		name:   "Unique loop",
		family: Uniqueness,
		band:   rating.Expert,
		lesson: "Take a loop of six or more empty cells, with two in each row, column and box that it enters. If they " +
			"ended up with just two digits between them, the digits could be swapped to give a second solution. A " +
			"proper puzzle has only one, so whatever would force that pattern is false.",
		find: (*Finder).uniqueLoops,
		tell: (*teller).loop,
	},
}

// A rectangle is four cells in two rows, two columns and two boxes.
type rectangle struct{ corner, inRow, opposite, inColumn grid.Cell }

func (r rectangle) cells() board.Cells {
	return cellset.Only(r.corner).With(r.inRow).With(r.opposite).With(r.inColumn)
}

// rectanglesAt visits the rectangles that have one corner at c, the two next to it
// among the neighbours, and the last among the opposites, until visit returns true.
func rectanglesAt(c grid.Cell, neighbours, opposites board.Cells, visit func(rectangle) bool) bool {
	box := cellset.Only(c).Boxes()
	neighbours = neighbours.Except(c)
	for inRow := range neighbours.And(rowOf(c)).All() {
		column := neighbours.And(cellset.Only(c).Columns()).And(opposites.And(cellset.Only(inRow).Columns()).Rows())
		if box.Has(inRow) {
			column = column.Without(box)
		} else {
			column = column.And(box)
		}
		for inColumn := range column.All() {
			if visit(rectangle{corner: c, inRow: inRow, opposite: inColumn + inRow - c, inColumn: inColumn}) {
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
		a, b := f.Places[board.Lowest(pair)], f.Places[board.Lowest(pair&(pair-1))]
		if f.marksAreClues {
			a = a.And(b)
			b = a
		}
		unlessSeen := func(r rectangle) bool {
			seen := a.Has(r.inRow) && a.Has(r.inColumn) && b.Has(r.opposite)
			return !seen && use(r)
		}
		if rectanglesAt(c, a, b, use) || rectanglesAt(c, b, a, unlessSeen) {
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
	if p.roof != cellset.Only(r.inRow).With(r.inColumn) {
		return false
	}
	// Type 6: a digit that two parallel lines confine to the rectangle lies on a diagonal.
	lines := board.HousesOf(r.corner) | board.HousesOf(r.opposite)
	for d := range pair.All() {
		for _, sides := range [...]board.Houses{lines & board.Rows, lines & board.Columns} {
			if !sides.Cells().And(f.Places[d]).Within(cells) {
				continue
			}
			m := f.beginDeadly(&p, floor)
			m.Reach[d], m.Grounds[d] = p.roof, sides.Cells().Without(cells)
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
	lines := board.HousesOf(r.opposite) & board.Lines
	outside := lines.Cells().Without(cells)
	for d := range pair.All() {
		if outside.Meets(f.Places[d]) {
			continue
		}
		p := f.loopOf(cells, pair)
		m := f.beginDeadly(&p, cellset.Only(r.corner))
		m.Reach.Add(pair&^d.Set(), cellset.Only(r.opposite))
		m.Grounds[d] = outside
		if f.reportDeadly(&p, 0, lines, cellset.Only(r.corner), d.Set()) {
			return true
		}
	}
	return false
}

func (f *Finder) avoidableRectangles() bool {
	if !f.unique || f.marksAreClues {
		return false
	}
	placed := cellset.Everywhere().Without(f.Empty).Without(f.givens)
	for c := range f.Empty.All() {
		// The cell would complete the pattern with the digit of the opposite corner.
		var opposites board.Cells
		for d := range f.Digits[c].All() {
			opposites = opposites.Or(f.truth[d])
		}
		neighbours := placed
		if f.bivalue.Has(c) {
			neighbours = placed.Or(f.bivalue)
		}
		if rectanglesAt(c, neighbours, opposites.And(placed), f.avoidableRectangle) {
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
	a, b := f.solution[r.opposite], f.solution[filled]
	extra := f.Digits[r.corner] &^ a.Set()
	var p deadly
	switch {
	case f.Empty.Has(filled):
		return false
	case !f.Empty.Has(other):
		if f.solution[other] != b {
			return false
		}
		p = deadly{cells: r.cells(), pair: a.Set() | b.Set()}
		f.beginDeadly(&p, board.Cells{}).Reach[a] = cellset.Only(r.corner)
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
	pair   grid.DigitSet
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
		offer := f.Places[board.Lowest(pair)].And(f.Places[board.Lowest(pair&(pair-1))]).Without(tried)
		tried = tried.With(c)
		s := loopSearch{Finder: f, pair: pair, offer: offer, budget: maxLoopSearch}
		if f.unique && offer.Len() >= fewestCells && s.grow(cellset.Only(c), [2]board.Houses{board.HousesOf(c)}) {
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
	for c := range s.offer.And(board.House(h)).Without(cells).All() {
		more := sides
		more[side] |= board.HousesOf(c)
		if sides[side]&board.HousesOf(c) == 0 && s.grow(cells.With(c), more) {
			return true
		}
	}
	return false
}

// tellDeadly opens the account of a rectangle or loop.
func (t *teller) tellDeadly() {
	s, pair := t.s, list(t.s.Digits)
	var boxes board.Houses
	for _, c := range s.Cells {
		boxes |= board.HousesOf(c) & board.Boxes
	}
	t.look("Look at the cells of %s that have %s as candidates.", houses(boxes.List()), and(pair))
	t.showHouses(boxes.List()...)
	t.pattern(s.Cells, s.Digits)
	shape := "form a loop with two cells in each row, column and box that it enters"
	if len(s.Cells) == 4 {
		shape = "lie in two rows, two columns and two boxes"
	}
	if s.Technique == AvoidableRectangle {
		t.look("Look at the digits that are not givens in %s.", houses(boxes.List()))
		shape += ", and none of them is a given"
	}
	t.why("%s %s.", and(s.Cells), shape)
	t.why("If they held only %s, the two digits could be swapped, and the puzzle would have two solutions.", and(pair))
}

func (t *teller) loop() {
	s, pair, roof := t.s, list(t.s.Digits), cellsOf(t.s.Surplus)
	t.nameType()
	t.tellDeadly()
	if floor := except(s.Cells, roof...); len(floor) > 0 {
		t.why("%s.", t.options(floor...))
	}
	switch s.Variant {
	case 1:
		t.why("So the remaining cell has to break the pattern.")
		t.then("%v must be something other than %s.", roof[0], or(pair))
	case 2, 5:
		t.why("%s.", t.options(roof...))
		t.oneOf(s.Surplus)
	case 3:
		t.why("%s.", t.options(roof...))
		t.roofSet(roof)
	case 4:
		t.why("So at least one of %s is neither %s.", and(roof), join(pair, " nor "))
		t.lockedRoof()
		t.then("If either were %s, the other would be %s, and the pattern would be complete.",
			or(list(s.Digits&^s.Set.Digits)), or(list(s.Set.Digits)))
	case 6:
		t.tellConfined()
		t.then("If either of %s were %s, both would be, and the other two corners would be %s.",
			and(roof), or(list(s.Set.Digits)), or(list(s.Digits&^s.Set.Digits)))
		t.then("That would complete the pattern.")
	}
}

// tellConfined says that the step's houses have a digit only in the rectangle.
func (t *teller) tellConfined() {
	for _, h := range t.s.Houses {
		t.why("%s.", capital(t.places(h, t.s.Set.Digits)))
		if places := t.p.among(t.p.places(h, t.s.Set.Digits), t.s.Set.Digits); len(places) == 2 {
			ends := draw.Candidates(places)
			t.Argument.AddLink(draw.Link{From: ends[0], To: ends[1], Strong: true, Plain: true})
		}
	}
}

func (t *teller) hiddenRectangle() {
	corner, x := t.s.Set.Cells[0], t.s.Eliminations[0]
	t.tellDeadly()
	t.why("%s.", t.options(corner))
	t.tellConfined()
	t.then("If %v were %d, %s would both be %s, and %v would be %d.",
		x.Cell, x.Digit, and(except(t.s.Cells, corner, x.Cell)), or(list(t.s.Set.Digits)), corner, x.Digit)
	t.then("That would complete the pattern.")
}

func (t *teller) avoidableRectangle() {
	t.nameType()
	t.tellDeadly()
	var filled []string
	empty := filter(t.s.Cells, func(c grid.Cell) bool { return t.p.Grid[c] == 0 })
	for _, c := range except(t.s.Cells, empty...) {
		filled = append(filled, fmt.Sprintf("%d in %v", t.p.Grid[c], c))
	}
	t.why("The grid already has %s.", and(filled))
	if t.s.Variant == 1 {
		t.why("So the remaining cell has to break the pattern.")
		t.then("%v must be something other than %s.", empty[0], or(list(t.s.Digits)))
		return
	}
	t.why("%s.", t.options(empty...))
	t.oneOf(t.s.Surplus)
}
