package words

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byFamily[catalog.OneDigit] = (*teller).chain
	byTechnique[catalog.Skyscraper] = (*teller).skyscraper
	byTechnique[catalog.TwoStringKite] = (*teller).kite
	byTechnique[catalog.EmptyRectangle] = (*teller).emptyRectangle
}

// strings returns the two lines of a skyscraper or kite, the houses that join
// them, and their far ends.
func (t *teller) strings() (lines []puzzle.House, joints board.Houses, ends []puzzle.Cell) {
	first, second := t.s.Links[0], t.s.Links[1]
	lines = []puzzle.House{t.houseOf(first), t.houseOf(second)}
	t.Argument.MarkHouses(draw.Base, lines...)
	t.lookAlongChain()
	return lines, t.shared(first.To.Cells[0], second.From.Cells[0]), []puzzle.Cell{first.From.Cells[0], second.To.Cells[0]}
}

func (t *teller) skyscraper() {
	lines, joints, tops := t.strings()
	t.why("%s have two places each for %v. They stand on %v, and their tops are %s.",
		Capital(t.houses(lines)), t.s.Links[0].From.Digit, t.p.LineFirst(joints), t.And(tops))
	t.followLinks()
}

func (t *teller) kite() {
	lines, joints, ends := t.strings()
	t.why("%s have two places each for %v. They are tied in %v, and their far ends are %s.",
		Capital(t.And(lines)), t.s.Links[0].From.Digit, joints.First(), t.And(ends))
	t.followLinks()
}

func (t *teller) emptyRectangle() {
	pair, bend := t.s.Links[0], t.s.Links[1]
	t.look("Look at where %v can go in %v, and at the lines that have just two places for it.", bend.To.Digit, bend.House)
	t.Where.MarkHouses(draw.Base, bend.House)
	t.showDigits(bend.To.Digit.Set())
	t.Argument.MarkHouses(draw.Base, pair.House, bend.House)
	line := t.p.LineFirst(t.shared(slices.Concat(pair.To.Cells, bend.From.Cells)...))
	crossing := t.p.Rows
	if crossing.Has(line) {
		crossing = t.p.Columns
	}
	across := (t.shared(bend.To.Cells...) & crossing).First()
	t.Argument.MarkHouses(draw.Cover, line, across)
	t.why("%s. All of these are in %s.",
		Capital(t.places(bend.House, bend.To.Digit.Set())), t.houses([]puzzle.House{line, across}))
	t.followLinks()
}
