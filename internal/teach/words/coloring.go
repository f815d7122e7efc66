package words

import (
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byTechnique[catalog.SimpleColoring] = (*teller).coloring
	byTechnique[catalog.MultiColoring] = (*teller).coloring
	byTechnique[catalog.Medusa] = (*teller).coloring
}

var colorRoles = [...]draw.Role{draw.ColorA, draw.ColorB, draw.ColorC, draw.ColorD}

// letter names the colors from 0.
func letter(i int) string { return string('A' + rune(i)) }

// named writes a candidate: "the 5 in r1c2".
func (t *teller) named(x catalog.Candidate) string { return t.Sprintf("the %v in %v", x.Digit, x.Cell) }

func (t *teller) colorOf(x catalog.Candidate) int {
	return slices.IndexFunc(t.s.Colors, func(color []catalog.Candidate) bool { return slices.Contains(color, x) })
}

// clashOf returns a candidate of a color that clashes with x.
func (t *teller) clashOf(x catalog.Candidate, color int) (catalog.Candidate, bool) {
	i := slices.IndexFunc(t.s.Colors[color], func(y catalog.Candidate) bool { return t.p.Clash(x, y) })
	if i < 0 {
		return catalog.Candidate{}, false
	}
	return t.s.Colors[color][i], true
}

// clashBetween returns two candidates, one of each color, that clash.
func (t *teller) clashBetween(one, other int) (x, y catalog.Candidate, ok bool) {
	for _, x := range t.s.Colors[one] {
		if y, ok := t.clashOf(x, other); ok {
			return x, y, true
		}
	}
	return x, y, false
}

func (t *teller) coloring() {
	t.lookAlongChain()
	var colored []catalog.Candidate
	for _, l := range t.s.Links {
		from, to := l.From.First(), l.To.First()
		if !slices.Contains(colored, from) {
			var start draw.Drawing
			start.Mark(colorRoles[t.colorOf(from)], from)
			t.link(start, "Give %s color %s.", t.named(from), letter(t.colorOf(from)))
		}
		colored = append(colored, from, to)
		var next draw.Drawing
		next.Mark(colorRoles[t.colorOf(to)], to)
		next.AddLink(draw.Link{From: from, To: to, Strong: true, Plain: true})
		reason := t.options
		if l.Kind == catalog.InHouse {
			reason = func(...puzzle.Cell) string { return Capital(t.places(l.House, to.Digit.Set())) }
		}
		t.link(next, "%s, so %s gets color %s.", reason(to.Cell), t.named(to), letter(t.colorOf(to)))
	}
	for color := 0; color < len(t.s.Colors); color += 2 {
		t.why("One of colors %s and %s is true throughout, and the other false.", letter(color), letter(color+1))
	}
	if t.s.Variant == catalog.ColorWrap {
		t.falseColor(t.colorOf(t.s.Eliminations[0]))
	} else {
		t.trappedByColors()
	}
}

// tellClash says that a candidate clashes with a colored one.
func (t *teller) tellClash(x, y catalog.Candidate) string {
	t.finale.AddLink(draw.Link{From: y, To: x, Plain: true})
	return t.Sprintf("%s (%s)", t.named(y), letter(t.colorOf(y)))
}

func (t *teller) tellColorsClash(x, y catalog.Candidate) {
	t.then("%s (%s) clashes with %s.", Capital(t.named(x)), letter(t.colorOf(x)), t.tellClash(x, y))
}

func (t *teller) falseColor(color int) {
	if len(t.s.Colors) > 2 {
		for _, other := range []int{2, 3} {
			x, y, _ := t.clashBetween(color, other)
			t.tellColorsClash(x, y)
		}
	} else if x, y, ok := t.clashBetween(color, color); ok {
		t.tellColorsClash(x, y)
	} else {
		t.emptiedByColor(color)
	}
	t.then("So color %s is false.", letter(color))
}

func (t *teller) emptiedByColor(color int) {
	ruledOut := func(x catalog.Candidate) bool {
		_, ok := t.clashOf(x, color)
		return ok
	}
	for _, c := range t.p.Cells() {
		options := t.p.Among([]puzzle.Cell{c}, t.p.AllDigits)
		if len(options) == 0 || !every(options, ruledOut) {
			continue
		}
		t.then("%s.", t.options(c))
		t.finale.MarkCells(draw.Pattern, c)
		for _, x := range options {
			y, _ := t.clashOf(x, color)
			if t.colorOf(x) < 0 {
				t.finale.Mark(draw.Pattern, x)
			}
			t.then("%s clashes with %s.", Capital(t.named(x)), t.tellClash(x, y))
		}
		return
	}
}

func (t *teller) trappedByColors() {
	victims := t.s.Eliminations
	trap := func(one, other int, opening func()) {
		for _, x := range victims {
			a, seesOne := t.clashOf(x, one)
			b, seesOther := t.clashOf(x, other)
			if !seesOne || !seesOther {
				continue
			}
			opening()
			opening = func() {}
			t.then("%s clashes with %s and with %s.", Capital(t.named(x)), t.tellClash(x, a), t.tellClash(x, b))
			victims = catalog.Filter(victims, func(y catalog.Candidate) bool { return y != x })
		}
	}
	if len(t.s.Colors) == 2 {
		trap(0, 1, func() {})
		return
	}
	for _, pair := range [][2]int{{0, 2}, {0, 3}, {1, 2}, {1, 3}} {
		x, y, ok := t.clashBetween(pair[0], pair[1])
		if !ok {
			continue
		}
		one, other := pair[0]^1, pair[1]^1 // their opposites
		trap(one, other, func() {
			t.tellColorsClash(x, y)
			t.then("So color %s or color %s is true.", letter(one), letter(other))
		})
	}
}
