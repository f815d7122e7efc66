package catalog

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/grid"
)

// Eureka returns a chain in the notation of that name, with its conclusion:
//
//	(5=7)r1c1 - (7)r1c5 = (7-5)r3c5 = (5)r3c23 => r2c2<>5
//
// An equals sign is a strong link and a hyphen a weak one. A loop ends in
// "- loop". For a step that is no single chain, it returns the empty string.
func Eureka(s *Step) string {
	if len(s.Links) == 0 || s.Colors != nil || s.Technique == DeathBlossom {
		return ""
	}
	// A term is digits in one place, and the sign that leads to it.
	type term struct{ sign, digits, place string }
	var terms []term
	add := func(sign string, d grid.Digit, cells []grid.Cell, together bool) {
		place := placeOf(cells)
		if last := len(terms) - 1; last >= 0 && terms[last].place == place && (together || len(cells) == 1) {
			terms[last].digits += fmt.Sprint(sign, d)
		} else {
			terms = append(terms, term{sign: sign, digits: fmt.Sprint(d), place: place})
		}
	}
	for _, l := range s.Links {
		from, to := l.From.Cells, l.To.Cells
		if l.Kind == InSet || l.Kind == BesideSet {
			set := s.Sets[l.Set].Cells
			from = slices.Concat(set, except(slices.Concat(from, to), set...))
			to = from
		}
		add("-", l.From.Digit, from, false)
		add("=", l.To.Digit, to, true)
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
// positions in a box, "b5p148". A last cell outside the house follows a comma.
func placeOf(cells []grid.Cell) string {
	numbers := func(of func(grid.Cell) int) (text string) {
		for _, c := range cells {
			text += fmt.Sprint(of(c) + 1)
		}
		return text
	}
	switch first, houses := cells[0], shared(cells...); {
	case houses == 0:
		return placeOf(cells[:len(cells)-1]) + "," + cells[len(cells)-1].String()
	case houses&board.Rows != 0:
		return fmt.Sprintf("r%dc%s", first.Row()+1, numbers(grid.Cell.Column))
	case houses&board.Columns != 0:
		return fmt.Sprintf("r%sc%d", numbers(grid.Cell.Row), first.Column()+1)
	default:
		return fmt.Sprintf("b%dp%s", first.Box()+1, numbers(func(c grid.Cell) int { return c.Row()%3*3 + c.Column()%3 }))
	}
}
