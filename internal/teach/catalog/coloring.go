package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/puzzle"
)

// Candidates that strong links join form a cluster. Color them so that the two
// ends of each link differ: then all of one color are true, and all of the other
// false. Whatever clashes with both colors is false, and so is a color that
// contradicts itself. If colors of two clusters clash, one of their opposites is true.

// The variants of a coloring step.
const (
	ColorTrap = 1 // the victims clash with two colors, of which one is true
	ColorWrap = 2 // the victims are a color that cannot be true
)

// A cluster is the candidates that strong links join, in two colors.
type cluster struct {
	colors  [2]board.Marks
	clashes [2]board.Marks // what each color rules out
	links   []link         // by which each candidate but the first got its color
	digits  puzzle.DigitSet
}

func (c *cluster) reset(links []link) {
	c.links, c.digits = links, 0
	for color := range c.colors {
		c.colors[color].Clear()
		c.clashes[color].Clear()
	}
}

// clusters returns the clusters of the digits, which cells join if they are several.
func (f *Finder) clusters(digits puzzle.DigitSet) []cluster {
	f.colors, f.colorLinks = f.colors[:0], f.colorLinks[:0]
	var colored board.Marks
	for d := range digits.All() {
		for c := range f.Places.Of(d).All() {
			if colored.Of(d).Has(c) {
				continue
			}
			first := len(f.colorLinks)
			f.spread(at(c, d), digits.Len() > 1, &colored)
			if links := f.colorLinks[first:]; len(links) > 0 {
				f.colors = extended(f.colors)
				f.colors[len(f.colors)-1].reset(links)
			}
		}
	}
	return f.colors
}

// spread appends the links that reach new candidates from start, breadth first.
func (f *Finder) spread(start Candidate, throughCells bool, colored *board.Marks) {
	colored.Add(start.Digit.Set(), puzzle.Only(start.Cell))
	next := len(f.colorLinks)
	for x := start; ; next++ {
		for h := range (f.HousesOf(x.Cell) & f.survey(x.Digit).two).All() {
			other := f.In(h, x.Digit).Except(x.Cell)
			if !other.Meets(colored.Of(x.Digit)) {
				colored.Add(x.Digit.Set(), other)
				to := node{cells: other, digit: x.Digit}
				f.colorLinks = append(f.colorLinks, link{from: single(x.Cell, x.Digit), to: to, kind: InHouse, house: h})
			}
		}
		if throughCells && f.bivalue.Has(x.Cell) {
			if l := f.across(x.Cell, x.Digit); !colored.Of(l.to.digit).Has(x.Cell) {
				colored.Add(l.to.digit.Set(), puzzle.Only(x.Cell))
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
func (f *Finder) paint(c *cluster, throughCells bool) {
	var once, twice [2]board.Cells // the cells that have each color
	add := func(color int, n *node) {
		c.digits |= n.digit.Set()
		c.colors[color].Set(n.digit, c.colors[color].Of(n.digit).Or(n.cells))
		c.clashes[color].Set(n.digit, c.clashes[color].Of(n.digit).Or(f.Peers(n.cell())))
		once[color], twice[color] = once[color].Or(n.cells), twice[color].Or(once[color].And(n.cells))
	}
	add(0, &c.links[0].from)
	for i := range c.links {
		if l := &c.links[i]; c.colors[0].Of(l.from.digit).Meets(l.from.cells) {
			add(1, &l.to)
		} else {
			add(0, &l.to)
		}
	}
	for color := 0; throughCells && color < len(c.colors); color++ {
		for d := range f.AllDigits.All() {
			others := once[color].Without(c.colors[color].Of(d)).Or(twice[color])
			c.clashes[color].Set(d, c.clashes[color].Of(d).Or(others))
		}
	}
}

func (f *Finder) simpleColoring(d puzzle.Digit) bool { return f.colorEach(d.Set()) }

func (f *Finder) medusa() bool { return f.colorEach(f.AllDigits) }

func (f *Finder) colorEach(digits puzzle.DigitSet) bool {
	throughCells := digits.Len() > 1
	clusters := f.clusters(digits)
	for i := range clusters {
		c := &clusters[i]
		if len(c.links) < 2 {
			continue
		}
		f.paint(c, throughCells)
		if throughCells && c.digits.Len() == 1 {
			continue // that is simple coloring
		}
		for color := range c.colors {
			contradicts := c.colors[color].Meets(&c.clashes[color]) || throughCells && f.emptied(&c.clashes[color]).Any()
			if contradicts && f.reportColoring(ColorWrap, &c.colors[color], c) {
				return true
			}
		}
		trapped := c.clashes[0]
		trapped.Keep(&c.clashes[1])
		trapped.Exclude(&c.colors[0])
		trapped.Exclude(&c.colors[1])
		if f.reportColoring(ColorTrap, &trapped, c) {
			return true
		}
	}
	return false
}

func (f *Finder) multiColoring(d puzzle.Digit) bool {
	clusters := f.clusters(d.Set())
	for i := range clusters {
		f.paint(&clusters[i], false)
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
func (f *Finder) colorTwo(one, other *cluster, d puzzle.Digit, trap bool) bool {
	var trapped board.Marks
	for color := range one.colors {
		sees := func(k int) bool { return one.clashes[color].Of(d).Meets(other.colors[k].Of(d)) }
		if sees(0) && sees(1) && f.reportColoring(ColorWrap, &one.colors[color], one, other) {
			return true
		}
		for k := range other.colors {
			if sees(k) {
				trapped.Add(d.Set(), one.clashes[1-color].Of(d).And(other.clashes[1-k].Of(d)))
			}
		}
	}
	return trap && f.reportColoring(ColorTrap, &trapped, one, other)
}

func (f *Finder) reportColoring(variant int, reach *board.Marks, clusters ...*cluster) bool {
	if !reach.Meets(&f.Places) {
		return false
	}
	m := f.begin(f.technique, 0)
	m.Reach = *reach
	for _, c := range clusters {
		m.size += len(c.links)
		for i := range c.links {
			f.restOnLink(&m.Grounds, &c.links[i])
		}
	}
	if variant == ColorWrap && f.technique == Medusa {
		m.Grounds.Add(f.AllDigits, f.emptiedBy(clusters[0], reach))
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
	return puzzle.Only(f.emptied(clashes).First())
}

// emptied returns the cells that have no candidate but those ruled out.
func (f *Finder) emptied(ruledOut *board.Marks) board.Cells {
	cells := f.Empty
	for d := range f.AllDigits.All() {
		cells = cells.Without(f.Places.Of(d).Without(ruledOut.Of(d)))
	}
	return cells
}
