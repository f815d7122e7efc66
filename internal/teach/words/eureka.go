package words

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver/puzzle"
)

// eureka returns a chain in the notation of that name, with its conclusion:
//
//	(5=7)r1c1 - (7)r1c5 = (7-5)r3c5 = (5)r3c23 => r2c2<>5
//
// An equals sign is a strong link and a hyphen a weak one. A loop ends in
// "- loop". For a step that is no single chain, it returns the empty string.
func (t *teller) eureka() string {
	p, s := t.p, t.s
	if len(s.Links) == 0 || s.Colors != nil || s.Technique == catalog.DeathBlossom {
		return ""
	}
	// A term is digits in one place, and the sign that leads to it.
	type term struct{ sign, digits, place string }
	var terms []term
	add := func(sign string, digits puzzle.DigitSet, cells []puzzle.Cell) {
		text, place := strings.Join(t.names(digits), ""), t.placeOf(cells)
		if last := len(terms) - 1; last >= 0 && terms[last].place == place && (sign == "=" || len(cells) == 1) {
			terms[last].digits += sign + text
		} else {
			terms = append(terms, term{sign: sign, digits: text, place: place})
		}
	}
	for _, l := range s.Links {
		from, to := l.From.Cells, l.To.Cells
		if l.Kind == catalog.InSet {
			from, to = s.Sets[l.Set].Cells, s.Sets[l.Set].Cells
		}
		var taken puzzle.DigitSet // by the set, from the cell beside it
		if l.Kind == catalog.BesideSet {
			if set := s.Sets[l.Set].Cells; slices.Contains(set, from[0]) {
				from, taken = set, p.Candidates[to[0]]&^l.To.Digit.Set()
			} else {
				to, taken = set, p.Candidates[from[0]]&^l.From.Digit.Set()
			}
		}
		add("-", l.From.Digit.Set(), from)
		if taken != 0 {
			add("=", taken, from)
			add("-", taken, to)
		}
		add("=", l.To.Digit.Set(), to)
	}
	var words []string
	for _, term := range terms {
		words = append(words, term.sign, "("+term.digits+")"+term.place)
	}
	if s.Loop {
		words = append(words, "- loop")
	}
	placement, eliminations := s.Moves(p.Rules)
	conclusion := placement + strings.ReplaceAll(strings.Join(eliminations, ", "), "-", "<>")
	return strings.Join(words[1:], " ") + " => " + conclusion
}

// placeOf writes cells of one house: "r1c2", "r1c23", "r12c3", or by their positions
// in a box, "b5p148". Beyond nine rows, commas part the numbers. The cells of any other
// house are named one by one.
func (t *teller) placeOf(cells []puzzle.Cell) string {
	numbers := func(of func(puzzle.Cell) int) string {
		all := t.names(catalog.Map(cells, func(c puzzle.Cell) int { return of(c) + 1 }))
		if t.p.Side() > 9 {
			return strings.Join(all, ",")
		}
		return strings.Join(all, "")
	}
	switch first, houses := cells[0], t.shared(cells...); {
	case houses&t.p.Rows != 0:
		return t.Sprintf("r%dc%s", t.p.Row(first)+1, numbers(t.p.Column))
	case houses&t.p.Columns != 0:
		return t.Sprintf("r%sc%d", numbers(t.p.Row), t.p.Column(first)+1)
	case houses&t.p.Boxes != 0 && !t.p.Kind().Has(puzzle.Jigsaw):
		box := t.p.HouseCells(houses.First())
		return t.Sprintf("b%dp%s", int(houses.First())+1, numbers(func(c puzzle.Cell) int { return slices.Index(box, c) }))
	default:
		return strings.Join(t.names(cells), ",")
	}
}
