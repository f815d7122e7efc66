package catalog

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// The patterns of one digit are chains (see chains.go) whose strong links are
// houses with two places, or two groups of places, for that digit.

// xChainLesson also teaches the rating's forcing X-chain.
const xChainLesson = "Follow one digit. Where a row, column or box has just two places for it, \"not here\" means " +
	"\"there\", and \"there\" rules it out of the next cell. If \"not at the start\" leads to \"at the end\", " +
	"one of the two ends holds the digit, and no cell that sees both can."

var oneDigitEntries = entries{
	Skyscraper: {
		id:     "skyscraper",
		name:   "Skyscraper",
		family: OneDigit,
		band:   rating.Expert,
		lesson: "Find a digit with just two places in each of two parallel lines, where one end of each lies on the " +
			"same crossing line. Those two ends cannot both hold the digit, so at least one of the other two, the " +
			"tops, does. No cell that sees both tops can hold it.",
		find: byDigit((*Finder).turbots),
		tell: (*teller).skyscraper,
	},
	TwoStringKite: {
		id:     "two-string-kite",
		name:   "Two-string kite",
		family: OneDigit,
		band:   rating.Expert,
		lesson: "Find a digit with just two places in a row and two in a column, where one end of each lies in the " +
			"same box. Those two ends cannot both hold the digit, so at least one of the far ends does. No cell that " +
			"sees both far ends can hold it.",
		find: byDigit((*Finder).turbots),
		tell: (*teller).kite,
	},
	TurbotFish: {
		id:     "turbot-fish",
		name:   "Turbot fish",
		family: OneDigit,
		band:   rating.Expert,
		lesson: "Find a digit with just two places in each of two rows, columns or boxes. If an end of one pair sees " +
			"an end of the other, at least one of the two far ends holds the digit. No cell that sees both far ends " +
			"can hold it. Skyscrapers and two-string kites are turbot fish.",
		find:  byDigit((*Finder).turbots),
		tell:  (*teller).chain,
		cases: []Technique{XWing, Skyscraper, TwoStringKite},
	},
	EmptyRectangle: {
		id:     "empty-rectangle",
		name:   "Empty rectangle",
		family: OneDigit,
		band:   rating.Expert,
		lesson: "Find a box whose places for a digit all lie on one row and one column. A digit on that row, outside " +
			"the box, would push the box's digit onto the column. If a line has just two places for the digit, one on " +
			"that row, then the cell of the column that sees the other place cannot hold it.",
		find: byDigit((*Finder).emptyRectangles),
		tell: (*teller).emptyRectangle,
	},
	SimpleColoring: {
		id:     "simple-coloring",
		name:   "Simple coloring",
		family: OneDigit,
		band:   rating.Expert,
		lesson: "Pick a digit. Wherever a row, column or box has just two places for it, give them opposite colors, " +
			"and spread the colors as far as they go. One color is true and the other false. A cell that sees both " +
			"colors cannot hold the digit, and a color that sees itself is the false one.",
		find: byDigit((*Finder).simpleColoring),
		tell: (*teller).coloring,
	},
	MultiColoring: {
		id:     "multi-coloring",
		name:   "Multi-coloring",
		family: OneDigit,
		band:   rating.Expert,
		lesson: "Color two separate clusters of one digit, A against B and C against D. If an A sees a C, they are " +
			"not both true, so B or D is: a cell that sees a B and a D cannot hold the digit. A color that sees both " +
			"colors of the other cluster is false.",
		find: byDigit((*Finder).multiColoring),
		tell: (*teller).coloring,
	},
	XChain: {
		id:     "x-chain",
		name:   "X-chain",
		family: OneDigit,
		band:   rating.Expert,
		lesson: xChainLesson,
		find:   byDigit((*Finder).xChains),
		tell:   (*teller).chain,
		cases:  []Technique{TurbotFish},
		many:   true,
	},
}

func (f *Finder) turbots(d grid.Digit) bool {
	var room [grid.Houses]link
	pairs := room[:0]
	for h := range f.pairs(d).houses.All() {
		pairs = append(pairs, f.linkIn(h, d))
	}
	for i, one := range pairs {
		for _, other := range pairs[:i] {
			if one.cells().Meets(other.cells()) {
				continue
			}
			if f.turbot(other, one) || f.turbot(other.reversed(), one) ||
				f.turbot(other, one.reversed()) || f.turbot(other.reversed(), one.reversed()) {
				return true
			}
		}
	}
	return false
}

func (f *Finder) turbot(first, second link) bool {
	joints := board.HousesOf(first.to.cell()) & board.HousesOf(second.from.cell())
	if joints == 0 {
		return false
	}
	tops := first.from.cells.Or(second.to.cells)
	victims := tops.Seen().And(f.Places[first.from.digit])
	shape := turbotShape(first.house, joints, second.house)
	if line := board.Shared(tops) & board.Lines; shape == Skyscraper && line != 0 {
		// Level tops make an X-wing, which leaves only their box to clear.
		shape, victims = TurbotFish, victims.Without(line.Cells())
	}
	if victims.Meets(first.to.cells.Or(second.from.cells)) {
		shape = TurbotFish // it removes a place of its own, which the named shapes never do
	}
	return victims.Any() && shape == f.technique && f.reportChain(shape, []link{first, second}, false)
}

// turbotShape names two strong links in houses, whose inner ends share the joints.
func turbotShape(first grid.House, joints board.Houses, second grid.House) Technique {
	lines := board.Houses(1<<first | 1<<second)
	switch {
	case lines&board.Boxes != 0:
		return TurbotFish
	case lines&board.Rows == 0 && joints&board.Rows != 0, lines&board.Columns == 0 && joints&board.Columns != 0:
		return Skyscraper
	case lines&board.Rows != 0 && lines&board.Columns != 0 && joints&board.Boxes != 0:
		return TwoStringKite
	default:
		return TurbotFish
	}
}

// crossingHouses holds, for each box its lines, and for each line its boxes.
var crossingHouses = func() (crossing [grid.Houses]board.Houses) {
	for c := range grid.Cell(grid.Cells) {
		houses := board.HousesOf(c)
		crossing[houses.First()] |= houses & board.Lines
		for line := range (houses & board.Lines).All() {
			crossing[line] |= houses & board.Boxes
		}
	}
	return crossing
}()

// split returns the link from a digit's places where two houses cross, to its
// other places in the first, if those too lie where it crosses one house.
func (f *Finder) split(h, crossing grid.House, d grid.Digit) (link, bool) {
	places := f.In(h, d)
	from, to := places.And(board.House(crossing)), places.Without(board.House(crossing))
	if !from.Any() || !to.Any() || board.Shared(to)&crossingHouses[h] == 0 {
		return link{}, false
	}
	return link{from: node{cells: from, digit: d}, to: node{cells: to, digit: d}, kind: InHouse, house: h}, true
}

func (f *Finder) emptyRectangles(d grid.Digit) bool {
	for box := range board.Boxes.All() {
		if f.In(box, d).Len() < 2 {
			continue
		}
		for line := range crossingHouses[box].All() {
			if f.emptyRectangle(d, box, line) {
				return true
			}
		}
	}
	return false
}

// perpendicular returns the lines that cross a line.
func perpendicular(line grid.House) board.Houses {
	if board.Rows.Has(line) {
		return board.Columns
	}
	return board.Rows
}

// emptyRectangle tries each pair that has one end on a line through a box.
func (f *Finder) emptyRectangle(d grid.Digit, box, line grid.House) bool {
	across, pairs := perpendicular(line), f.pairs(d)
	feet := pairs.cells.And(board.House(line)).Without(board.House(box))
	if !feet.Any() {
		return false
	}
	bend, ok := f.split(box, line, d)
	if !ok || board.Shared(bend.to.cells)&across == 0 {
		return false
	}
	name := EmptyRectangle
	if bend.cells().Len() == 2 {
		name = TurbotFish
	}
	victims := bend.to.cells.Seen().And(f.Places[d])
	for foot := range feet.All() {
		top := pairs.partners[foot].And((board.HousesOf(foot) & across).Cells())
		if top.Any() && top.Seen().Meets(victims) &&
			f.reportChain(name, []link{f.pairLink(d, top.First(), foot), bend}, false) {
			return true
		}
	}
	return false
}

func (f *Finder) xChains(d grid.Digit) bool {
	return f.chains(chainRules{inHouses: d.Set(), open: true})
}

// strings returns the two lines of a skyscraper or kite, the houses that join
// them, and their far ends.
func (t *teller) strings() (lines []grid.House, joints board.Houses, ends []grid.Cell) {
	first, second := t.s.Links[0], t.s.Links[1]
	lines = []grid.House{t.p.houseOf(first), t.p.houseOf(second)}
	t.Argument.MarkHouses(draw.Base, lines...)
	t.lookAlongChain()
	return lines, shared(first.To.Cells[0], second.From.Cells[0]), []grid.Cell{first.From.Cells[0], second.To.Cells[0]}
}

func (t *teller) skyscraper() {
	lines, joints, tops := t.strings()
	t.why("%s have two places each for %d. They stand on %v, and their tops are %s.",
		capital(houses(lines)), t.s.Links[0].From.Digit, joints.LineFirst(), and(tops))
	t.followLinks()
}

func (t *teller) kite() {
	lines, joints, ends := t.strings()
	t.why("%s have two places each for %d. They are tied in %v, and their far ends are %s.",
		capital(and(lines)), t.s.Links[0].From.Digit, joints.First(), and(ends))
	t.followLinks()
}

func (t *teller) emptyRectangle() {
	pair, bend := t.s.Links[0], t.s.Links[1]
	t.look("Look at where %d can go in %v, and at the lines that have just two places for it.", bend.To.Digit, bend.House)
	t.Where.MarkHouses(draw.Base, bend.House)
	t.showDigits(bend.To.Digit.Set())
	t.Argument.MarkHouses(draw.Base, pair.House, bend.House)
	line := shared(slices.Concat(pair.To.Cells, bend.From.Cells)...).LineFirst()
	across := (shared(bend.To.Cells...) & perpendicular(line)).First()
	t.Argument.MarkHouses(draw.Cover, line, across)
	t.why("%s. All of these are in %s.",
		capital(t.places(bend.House, bend.To.Digit.Set())), houses([]grid.House{line, across}))
	t.followLinks()
}
