package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// The patterns of one digit are chains (see chains.go) whose strong links are
// houses with two places, or two groups of places, for that digit.

// xChainLesson also teaches the rating's forcing X-chain.
const xChainLesson = "Follow one digit. Where a row, column or box has just two places for it, \"not here\" means " +
	"\"there\", and \"there\" rules it out of the next cell. If \"not at the start\" leads to \"at the end\", " +
	"one of the two ends holds the digit, and no cell that sees both can."

var _ = define(entry{family: OneDigit, band: rating.Expert}, entries{
	Skyscraper: {
		id:   "skyscraper",
		name: "Skyscraper",
		lesson: "Find a digit with just two places in each of two parallel lines, where one end of each lies on the " +
			"same crossing line. Those two ends cannot both hold the digit, so at least one of the other two, the " +
			"tops, does. No cell that sees both tops can hold it.",
		find: byDigit((*Finder).turbots),
	},
	TwoStringKite: {
		id:   "two-string-kite",
		name: "Two-string kite",
		lesson: "Find a digit with just two places in a row and two in a column, where one end of each lies in the " +
			"same box. Those two ends cannot both hold the digit, so at least one of the far ends does. No cell that " +
			"sees both far ends can hold it.",
		find: byDigit((*Finder).turbots),
	},
	TurbotFish: {
		id:   "turbot-fish",
		name: "Turbot fish",
		lesson: "Find a digit with just two places in each of two rows, columns or boxes. If an end of one pair sees " +
			"an end of the other, at least one of the two far ends holds the digit. No cell that sees both far ends " +
			"can hold it. Skyscrapers and two-string kites are turbot fish.",
		find:  byDigit((*Finder).turbots),
		cases: []Technique{XWing, Skyscraper, TwoStringKite},
	},
	EmptyRectangle: {
		id:   "empty-rectangle",
		name: "Empty rectangle",
		lesson: "Find a box whose places for a digit all lie on one row and one column. A digit on that row, outside " +
			"the box, would push the box's digit onto the column. If a line has just two places for the digit, one on " +
			"that row, then the cell of the column that sees the other place cannot hold it.",
		find: byDigit((*Finder).emptyRectangles),
	},
	SimpleColoring: {
		id:   "simple-coloring",
		name: "Simple coloring",
		lesson: "Pick a digit. Wherever a row, column or box has just two places for it, give them opposite colors, " +
			"and spread the colors as far as they go. One color is true and the other false. A cell that sees both " +
			"colors cannot hold the digit, and a color that sees itself is the false one.",
		find: byDigit((*Finder).simpleColoring),
	},
	MultiColoring: {
		id:   "multi-coloring",
		name: "Multi-coloring",
		lesson: "Color two separate clusters of one digit, A against B and C against D. If an A sees a C, they are " +
			"not both true, so B or D is: a cell that sees a B and a D cannot hold the digit. A color that sees both " +
			"colors of the other cluster is false.",
		find: byDigit((*Finder).multiColoring),
	},
	XChain: {
		id:     "x-chain",
		name:   "X-chain",
		lesson: xChainLesson,
		find:   byDigit((*Finder).xChains),
		cases:  []Technique{TurbotFish},
		many:   true,
	},
})

// A conjugate is a house with just two places for a digit, in some order.
type conjugate struct {
	house    puzzle.House
	from, to puzzle.Cell
}

func (c conjugate) reversed() conjugate { return conjugate{house: c.house, from: c.to, to: c.from} }

func (f *Finder) turbots(d puzzle.Digit) bool {
	var room [puzzle.MaxHouses]conjugate
	pairs := room[:0]
	for h := range f.pairs(d).houses.All() {
		places := f.In(h, d)
		one := conjugate{house: h, from: places.First(), to: places.Rest().First()}
		near := f.HousesOf(one.from) | f.HousesOf(one.to)
		for _, other := range pairs {
			if near.Has(other.house) || near&(f.HousesOf(other.from)|f.HousesOf(other.to)) == 0 {
				continue // they share a cell, or no house joins them
			}
			if f.turbot(d, other, one) || f.turbot(d, other.reversed(), one) ||
				f.turbot(d, other, one.reversed()) || f.turbot(d, other.reversed(), one.reversed()) {
				return true
			}
		}
		pairs = append(pairs, one)
	}
	return false
}

func (f *Finder) turbot(d puzzle.Digit, first, second conjugate) bool {
	joints := f.HousesOf(first.to) & f.HousesOf(second.from)
	victims := f.Peers(first.from).And(f.Peers(second.to)).And(f.Places.Of(d))
	if joints == 0 || !victims.Any() {
		return false
	}
	shape := TurbotShape(f.Geometry, first.house, joints, second.house)
	if line := f.HousesOf(first.from) & f.HousesOf(second.to) & f.Lines; shape == Skyscraper && line != 0 {
		// Level tops make an X-wing, which leaves only their box to clear.
		shape, victims = TurbotFish, victims.Without(f.CellsOf(line))
	}
	linkOf := func(c conjugate) link {
		return link{from: single(c.from, d), to: single(c.to, d), kind: InHouse, house: c.house}
	}
	return victims.Any() && shape == f.technique && f.reportChain(shape, []link{linkOf(first), linkOf(second)}, false)
}

// TurbotShape names two strong links in houses, whose inner ends share the joints.
func TurbotShape(g *board.Geometry, first puzzle.House, joints board.Houses, second puzzle.House) Technique {
	lines := board.Houses(1<<first | 1<<second)
	switch {
	case lines&^g.Lines != 0:
		return TurbotFish
	case lines&g.Rows == 0 && joints&g.Rows != 0, lines&g.Columns == 0 && joints&g.Columns != 0:
		return Skyscraper
	case lines&g.Rows != 0 && lines&g.Columns != 0 && joints&g.Boxes != 0:
		return TwoStringKite
	default:
		return TurbotFish
	}
}

// split returns the link from a digit's places where two houses cross, to its
// other places in the first, if those too lie where it crosses one house.
func (f *Finder) split(h, crossing puzzle.House, d puzzle.Digit) (link, bool) {
	places := f.In(h, d)
	from, to := places.And(f.HouseSet(crossing)), places.Without(f.HouseSet(crossing))
	if !from.Any() || !to.Any() || f.Shared(to)&f.Crossing(h) == 0 {
		return link{}, false
	}
	return link{from: node{cells: from, digit: d}, to: node{cells: to, digit: d}, kind: InHouse, house: h}, true
}

func (f *Finder) emptyRectangles(d puzzle.Digit) bool {
	for box := range (f.Boxes & f.survey(d).several).All() {
		for line := range (f.Crossing(box) & f.Lines).All() {
			if f.emptyRectangle(d, box, line) {
				return true
			}
		}
	}
	return false
}

// perpendicular returns the lines that cross a line.
func (f *Finder) perpendicular(line puzzle.House) board.Houses {
	if f.Rows.Has(line) {
		return f.Columns
	}
	return f.Rows
}

// emptyRectangle tries each pair that has one end on a line through a box.
func (f *Finder) emptyRectangle(d puzzle.Digit, box, line puzzle.House) bool {
	across, pairs := f.perpendicular(line), f.pairs(d)
	feet := pairs.cells.And(f.HouseSet(line)).Without(f.HouseSet(box))
	if !feet.Any() {
		return false
	}
	bend, ok := f.split(box, line, d)
	if !ok || f.Shared(bend.to.cells)&across == 0 {
		return false
	}
	name := EmptyRectangle
	if bend.cells().Len() == 2 {
		name = TurbotFish
	}
	victims := f.Seen(bend.to.cells).And(f.Places.Of(d))
	for foot := range feet.All() {
		top := pairs.partners[foot].And(f.HouseSet((f.HousesOf(foot) & across).First()))
		if top.Any() && f.Seen(top).Meets(victims) &&
			f.reportChain(name, []link{f.pairLink(d, top.First(), foot), bend}, false) {
			return true
		}
	}
	return false
}

func (f *Finder) xChains(d puzzle.Digit) bool {
	return f.chains(chainRules{inHouses: d.Set(), open: true})
}
