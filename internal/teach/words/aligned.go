package words

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byTechnique[catalog.AlignedPairExclusion] = (*teller).aligned
	byTechnique[catalog.AlignedTripletExclusion] = (*teller).aligned
}

func (t *teller) aligned() {
	cells := t.s.Cells
	t.look("Look at %s, and at the cells that see %s.", t.And(cells), both(len(cells)))
	t.Where.MarkCells(draw.Pattern, cells...)
	t.show(func(x catalog.Candidate) bool {
		return slices.Contains(cells, x.Cell) || every(cells, t.sees(x.Cell))
	})
	t.pattern(cells, t.p.AllDigits)
	t.why("%s.", t.options(cells...))
	t.why("Write each way to fill %s as their digits, in that order. These ways fail:", t.And(cells))
	var repeats []string
	var emptying [puzzle.MaxCells][]string
	for _, e := range t.s.Exclusions {
		way := strings.ReplaceAll(t.join(e.Digits, ", "), ", ", "-")
		if e.Repeats {
			repeats = append(repeats, way)
		} else {
			emptying[e.Emptied] = append(emptying[e.Emptied], way)
		}
	}
	if len(repeats) > 0 {
		t.why("%s%s would put the same digit in two cells that see each other.", Indent, t.And(repeats))
	}
	for i, ways := range emptying {
		if c := []puzzle.Cell{puzzle.Cell(i)}; len(ways) > 0 {
			t.why("%s%s would leave nothing for %v, which can only be %s and sees %s.",
				Indent, t.And(ways), c[0], t.digits(c[0]), both(len(cells)))
			t.Argument.MarkCells(draw.Pattern, c...)
			t.Argument.Mark(draw.Note, t.p.Among(c, t.p.AllDigits)...)
		}
	}
	for _, x := range t.s.Eliminations {
		t.then("Every way in which %s fails.", t.claim(x, true))
	}
}
