package catalog

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/grid"
)

// eureka returns a chain in the notation of that name, with its conclusion:
//
//	(5=7)r1c1 - (7)r1c5 = (7-5)r3c5 = (5)r3c23 => r2c2<>5
//
// An equals sign is a strong link and a hyphen a weak one. A loop ends in
// "- loop". For a step that is no single chain, it returns the empty string.
func eureka(p *Position, s *Step) string {
	if len(s.Links) == 0 || s.Colors != nil || s.Technique == DeathBlossom {
		return ""
	}
	// A term is digits in one place, and the sign that leads to it.
	type term struct{ sign, digits, place string }
	var terms []term
	add := func(sign string, digits grid.DigitSet, cells []grid.Cell) {
		text, place := strings.ReplaceAll(join(list(digits), ", "), ", ", ""), placeOf(cells)
		if last := len(terms) - 1; last >= 0 && terms[last].place == place && (sign == "=" || len(cells) == 1) {
			terms[last].digits += sign + text
		} else {
			terms = append(terms, term{sign: sign, digits: text, place: place})
		}
	}
	for _, l := range s.Links {
		from, to := l.From.Cells, l.To.Cells
		if l.Kind == InSet {
			from, to = s.Sets[l.Set].Cells, s.Sets[l.Set].Cells
		}
		var taken grid.DigitSet // by the set, from the cell beside it
		if l.Kind == BesideSet {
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
	for _, t := range terms {
		words = append(words, t.sign, "("+t.digits+")"+t.place)
	}
	if s.Loop {
		words = append(words, "- loop")
	}
	placement, eliminations := s.Moves()
	conclusion := placement + strings.ReplaceAll(strings.Join(eliminations, ", "), "-", "<>")
	return strings.Join(words[1:], " ") + " => " + conclusion
}

// placeOf writes cells of one house: "r1c2", "r1c23", "r12c3", or by their
// positions in a box, "b5p148".
func placeOf(cells []grid.Cell) string {
	numbers := func(of func(grid.Cell) int) (text string) {
		for _, c := range cells {
			text += fmt.Sprint(of(c) + 1)
		}
		return text
	}
	switch first, houses := cells[0], shared(cells...); {
	case houses&board.Rows != 0:
		return fmt.Sprintf("r%dc%s", first.Row()+1, numbers(grid.Cell.Column))
	case houses&board.Columns != 0:
		return fmt.Sprintf("r%sc%d", numbers(grid.Cell.Row), first.Column()+1)
	default:
		return fmt.Sprintf("b%dp%s", first.Box()+1, numbers(func(c grid.Cell) int { return c.Row()%3*3 + c.Column()%3 }))
	}
}
