package catalog

import (
	"fmt"
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/grid"
)

// Candidates that strong links join form a cluster. Color them so that the two
// ends of each link differ: then all of one color are true, and all of the other
// false. Whatever clashes with both colors is false, and so is a color that
// contradicts itself. If colors of two clusters clash, one of their opposites is true.

// The variants of a coloring step.
const (
	colorTrap = 1 // the victims clash with two colors, of which one is true
	colorWrap = 2 // the victims are a color that cannot be true
)

// A cluster is the candidates that strong links join, in two colors.
type cluster struct {
	colors  [2]board.Marks
	clashes [2]board.Marks // what each color rules out
	links   []link         // by which each candidate but the first got its color
	digits  grid.DigitSet
}

// clusters returns the clusters of the digits, which cells join if they are several.
func (f *Finder) clusters(digits grid.DigitSet) []cluster {
	f.colors, f.colorLinks = f.colors[:0], f.colorLinks[:0]
	var colored board.Marks
	for d := range digits.All() {
		for c := range f.Places[d].All() {
			if colored[d].Has(c) {
				continue
			}
			first := len(f.colorLinks)
			f.spread(at(c, d), digits.Len() > 1, &colored)
			if links := f.colorLinks[first:]; len(links) > 0 {
				f.colors = append(f.colors, cluster{links: links})
			}
		}
	}
	return f.colors
}

// spread appends the links that reach new candidates from start, breadth first.
func (f *Finder) spread(start Candidate, throughCells bool, colored *board.Marks) {
	colored[start.Digit] = colored[start.Digit].With(start.Cell)
	next := len(f.colorLinks)
	for x := start; ; next++ {
		for h := range board.HousesOf(x.Cell).All() {
			other := f.In(h, x.Digit).Except(x.Cell)
			if other.Len() == 1 && !other.Meets(colored[x.Digit]) {
				colored[x.Digit] = colored[x.Digit].Or(other)
				to := node{cells: other, digit: x.Digit}
				f.colorLinks = append(f.colorLinks, link{from: single(x.Cell, x.Digit), to: to, kind: InHouse, house: h})
			}
		}
		if throughCells && f.bivalue.Has(x.Cell) {
			if l := f.across(x.Cell, x.Digit); !colored[l.to.digit].Has(x.Cell) {
				colored[l.to.digit] = colored[l.to.digit].With(x.Cell)
				f.colorLinks = append(f.colorLinks, l)
			}
		}
		if next == len(f.colorLinks) {
			return
		}
		x = at(f.colorLinks[next].to.cell(), f.colorLinks[next].to.digit)
	}
}

// paint works out the colors of a cluster from its links.
func (c *cluster) paint(throughCells bool) {
	add := func(color int, n node) {
		c.digits |= n.digit.Set()
		c.colors[color][n.digit] = c.colors[color][n.digit].Or(n.cells)
		c.clashes[color][n.digit] = c.clashes[color][n.digit].Or(cellset.Peers(n.cell()))
		if throughCells {
			c.clashes[color].Add(grid.AllDigits&^n.digit.Set(), n.cells)
		}
	}
	add(0, c.links[0].from)
	for _, l := range c.links {
		if c.colors[0][l.from.digit].Meets(l.from.cells) {
			add(1, l.to)
		} else {
			add(0, l.to)
		}
	}
}

func (f *Finder) simpleColoring(d grid.Digit) bool { return f.colorEach(d.Set()) }

func (f *Finder) medusa() bool { return f.colorEach(grid.AllDigits) }

func (f *Finder) colorEach(digits grid.DigitSet) bool {
	throughCells := digits.Len() > 1
	clusters := f.clusters(digits)
	for i := range clusters {
		c := &clusters[i]
		if len(c.links) < 2 {
			continue
		}
		c.paint(throughCells)
		if throughCells && c.digits.Len() == 1 {
			continue // that is simple coloring
		}
		for color := range c.colors {
			left := f.Places
			left.Exclude(&c.clashes[color])
			contradicts := c.colors[color].Meets(&c.clashes[color]) || !f.Empty.Within(left.Cells()) && throughCells
			if contradicts && f.reportColoring(colorWrap, &c.colors[color], c) {
				return true
			}
		}
		trapped := c.clashes[0]
		trapped.Keep(&c.clashes[1])
		trapped.Exclude(&c.colors[0])
		trapped.Exclude(&c.colors[1])
		if f.reportColoring(colorTrap, &trapped, c) {
			return true
		}
	}
	return false
}

func (f *Finder) multiColoring(d grid.Digit) bool {
	clusters := f.clusters(d.Set())
	for i := range clusters {
		clusters[i].paint(false)
	}
	for i := range clusters {
		for k := range clusters {
			if i != k && f.colorTwo(&clusters[i], &clusters[k], d, i < k) {
				return true
			}
		}
	}
	return false
}

// colorTwo reports the colors of one cluster that another makes false, and if
// trap is set, what the two rule out together.
func (f *Finder) colorTwo(one, other *cluster, d grid.Digit, trap bool) bool {
	var trapped board.Marks
	for color := range one.colors {
		sees := func(k int) bool { return one.clashes[color][d].Meets(other.colors[k][d]) }
		if sees(0) && sees(1) && f.reportColoring(colorWrap, &one.colors[color], one, other) {
			return true
		}
		for k := range other.colors {
			if sees(k) {
				trapped[d] = trapped[d].Or(one.clashes[1-color][d].And(other.clashes[1-k][d]))
			}
		}
	}
	return trap && f.reportColoring(colorTrap, &trapped, one, other)
}

func (f *Finder) reportColoring(variant int, reach *board.Marks, clusters ...*cluster) bool {
	if !reach.Meets(&f.Places) {
		return false
	}
	m := f.begin(f.technique, 0)
	m.Reach = *reach
	for _, c := range clusters {
		m.size += len(c.links)
		for _, l := range c.links {
			l.restOn(&m.Grounds)
		}
	}
	if variant == colorWrap && f.technique == Medusa {
		m.Grounds.Add(grid.AllDigits, f.emptiedBy(clusters[0], reach))
	}
	return f.report(func(s *Step) {
		s.Variant = variant
		for _, c := range clusters {
			s.Colors = append(s.Colors, c.colors[0].List(), c.colors[1].List())
			f.explainLinks(s, c.links)
		}
	})
}

// emptiedBy returns a cell that a false color would leave with no candidate, or
// none if the color clashes with itself.
func (f *Finder) emptiedBy(c *cluster, color *board.Marks) board.Cells {
	clashes := &c.clashes[0]
	if *color != c.colors[0] {
		clashes = &c.clashes[1]
	}
	if color.Meets(clashes) {
		return board.Cells{}
	}
	left := f.Places
	left.Exclude(clashes)
	return cellset.Only(f.Empty.Without(left.Cells()).First())
}

var colorRoles = [...]draw.Role{draw.ColorA, draw.ColorB, draw.ColorC, draw.ColorD}

// letter names the colors, and the almost locked sets, from 0.
func letter(i int) string { return string('A' + rune(i)) }

// named writes a candidate: "the 5 in r1c2".
func named(x Candidate) string { return fmt.Sprintf("the %d in %v", x.Digit, x.Cell) }

func (t *teller) colorOf(x Candidate) int {
	return slices.IndexFunc(t.s.Colors, func(color []Candidate) bool { return slices.Contains(color, x) })
}

// clashOf returns a candidate of a color that clashes with x.
func (t *teller) clashOf(x Candidate, color int) (Candidate, bool) {
	i := slices.IndexFunc(t.s.Colors[color], func(y Candidate) bool { return clash(x, y) })
	if i < 0 {
		return Candidate{}, false
	}
	return t.s.Colors[color][i], true
}

// clashBetween returns two candidates, one of each color, that clash.
func (t *teller) clashBetween(one, other int) (x, y Candidate, ok bool) {
	for _, x := range t.s.Colors[one] {
		if y, ok := t.clashOf(x, other); ok {
			return x, y, true
		}
	}
	return x, y, false
}

func (t *teller) coloring() {
	t.lookAlongChain()
	var colored []Candidate
	for _, l := range t.s.Links {
		from, to := l.From.first(), l.To.first()
		if !slices.Contains(colored, from) {
			var start draw.Drawing
			start.Mark(colorRoles[t.colorOf(from)], from)
			t.link(start, "Give %s color %s.", named(from), letter(t.colorOf(from)))
		}
		colored = append(colored, from, to)
		var next draw.Drawing
		next.Mark(colorRoles[t.colorOf(to)], to)
		next.AddLink(draw.Link{From: draw.Candidate(from), To: draw.Candidate(to), Strong: true, Plain: true})
		reason := t.options
		if l.Kind == InHouse {
			reason = func(...grid.Cell) string { return capital(t.places(l.House, to.Digit.Set())) }
		}
		t.link(next, "%s, so %s gets color %s.", reason(to.Cell), named(to), letter(t.colorOf(to)))
	}
	for color := 0; color < len(t.s.Colors); color += 2 {
		t.why("One of colors %s and %s is true throughout, and the other false.", letter(color), letter(color+1))
	}
	if t.s.Variant == colorWrap {
		t.falseColor(t.colorOf(t.s.Eliminations[0]))
	} else {
		t.trappedByColors()
	}
}

// tellClash says that a candidate clashes with a colored one.
func (t *teller) tellClash(x, y Candidate) string {
	t.finale.AddLink(draw.Link{From: draw.Candidate(y), To: draw.Candidate(x), Plain: true})
	return fmt.Sprintf("%s (%s)", named(y), letter(t.colorOf(y)))
}

func (t *teller) tellColorsClash(x, y Candidate) {
	t.then("%s (%s) clashes with %s.", capital(named(x)), letter(t.colorOf(x)), t.tellClash(x, y))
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
	ruledOut := func(x Candidate) bool {
		_, ok := t.clashOf(x, color)
		return ok
	}
	for c := range grid.Cell(grid.Cells) {
		options := t.p.among([]grid.Cell{c}, grid.AllDigits)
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
			t.then("%s clashes with %s.", capital(named(x)), t.tellClash(x, y))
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
			t.then("%s clashes with %s and with %s.", capital(named(x)), t.tellClash(x, a), t.tellClash(x, b))
			victims = filter(victims, func(y Candidate) bool { return y != x })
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
