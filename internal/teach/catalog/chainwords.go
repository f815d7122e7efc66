package catalog

import (
	"fmt"
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// shapeOf returns the pattern that one of the rating's forcing chains is, if it
// has a name of its own.
func shapeOf(p *Position, links []Link) Technique {
	first, last, cells := links[0], links[len(links)-1], chainCells(links)
	var kinds []LinkKind
	pair := p.Candidates[cells[0]]
	twins := pair.Len() == 2 && every(cells, func(c grid.Cell) bool { return p.Candidates[c] == pair })
	sameDigits := true
	for i, l := range links {
		kinds = append(kinds, l.Kind)
		sameDigits = sameDigits && (i == 0 || l.From.Digit == links[i-1].To.Digit)
	}
	is := func(shape ...LinkKind) bool { return len(cells) == 4 && slices.Equal(kinds, shape) }
	switch {
	case first.From.Digit != last.To.Digit || first.From.equal(last.To):
		return Unknown
	case twins && len(cells) >= shortestRemotePair && len(cells)%2 == 0:
		return RemotePair
	case is(InHouse, InHouse) && sameDigits:
		shape := turbotShape(p.houseOf(first), shared(first.To.Cells[0], last.From.Cells[0]), p.houseOf(last))
		if shape != TurbotFish {
			return shape
		}
	case is(InCell, InHouse, InCell) && sameDigits:
		return WWing
	case is(InCell, InHouse, InHouse) && first.To.Digit == links[1].From.Digit,
		is(InHouse, InHouse, InCell) && last.From.Digit == links[1].To.Digit:
		return MWing
	case len(links) >= 3 && len(cells) == len(links) && sameDigits && !slices.Contains(kinds, InHouse):
		return XYChain
	}
	return Unknown
}

// houseOf returns the house of a link, or the line that would do as well as its box.
func (p *Position) houseOf(l Link) grid.House {
	cells := slices.Concat(l.From.Cells, l.To.Cells)
	if h := shared(cells...).LineFirst(); l.House < grid.FirstRow && len(p.places(h, l.To.Digit.Set())) == len(cells) {
		return h
	}
	return l.House
}

// chainCells returns the cells of a chain, each once, in its order.
func chainCells(links []Link) []grid.Cell {
	var all []Candidate
	for _, l := range links {
		all = slices.Concat(all, l.From.candidates(), l.To.candidates())
	}
	return cellsOf(all)
}

// lookAlongChain points to a chain's digit, if it has only one, or else to its start.
func (t *teller) lookAlongChain() {
	start := t.s.Links[0].From
	if !every(t.s.Links, func(l Link) bool { return l.From.Digit == start.Digit && l.To.Digit == start.Digit }) {
		t.lookAt(start.Cells[0])
		return
	}
	t.look("Look at where %d can go, and at the rows, columns and boxes that have just two places for it.", start.Digit)
	t.showDigits(start.Digit.Set())
}

func (t *teller) lookAt(c grid.Cell) {
	t.look("Look at %v, and at what each of its candidates would force.", c)
	t.Where.MarkCells(draw.Pattern, c)
	t.showDigits(grid.AllDigits)
}

func (t *teller) lookAtPairs() {
	start := t.s.Links[0].From.Cells[0]
	t.look("Look at the cells that have just two candidates, starting from %v.", start)
	t.Where.MarkCells(draw.Pattern, start)
	t.show(func(x Candidate) bool { return t.p.Candidates[x.Cell].Len() == 2 })
}

func (t *teller) chain() {
	t.lookAlongChain()
	t.tellSets()
	t.followLinks()
}

func (t *teller) xyChain() {
	t.lookAtPairs()
	t.why("%s have two candidates each, and each sees the next.", and(chainCells(t.s.Links)))
	t.followLinks()
}

// state says that a node is true or false: "one of r1c2 and r1c3 is 5".
func (n Node) state(holds bool) string {
	switch {
	case !n.grouped():
		return claim(n.first(), holds)
	case holds:
		return fmt.Sprintf("one of %s is %d", and(n.Cells), n.Digit)
	case len(n.Cells) == 2:
		return fmt.Sprintf("neither %s is %d", join(n.Cells, " nor "), n.Digit)
	default:
		return fmt.Sprintf("none of %s is %d", and(n.Cells), n.Digit)
	}
}

func (n Node) draw(drawing *draw.Drawing, role draw.Role) {
	if n.grouped() {
		drawing.AddGroup(draw.Group{Cells: draw.Numbers(n.Cells), Digit: n.Digit, Role: role})
		if role == draw.On {
			role = draw.OneOf
		}
	}
	drawing.Mark(role, n.candidates()...)
}

// arrow returns the drawing of a link and of the node that it leads to.
func arrow(from, to Node, strong bool) (drawing draw.Drawing) {
	role := draw.Off
	if strong {
		role = draw.On
	}
	to.draw(&drawing, role)
	drawing.AddLink(linkBetween(from, to, strong))
	return drawing
}

func linkBetween(from, to Node, strong bool) draw.Link {
	l := draw.Link{From: draw.Candidate(from.first()), To: draw.Candidate(to.first()), Strong: strong}
	if from.grouped() {
		l.FromCells = draw.Numbers(from.Cells)
	}
	if to.grouped() {
		l.ToCells = draw.Numbers(to.Cells)
	}
	return l
}

// tellLinks gives each link of the chain a line.
func (t *teller) tellLinks() {
	links := t.s.Links
	var start draw.Drawing
	links[0].From.draw(&start, draw.Off)
	t.link(start, "Suppose that %s.", links[0].From.state(false))
	for i, l := range links {
		t.tellStrong(l)
		if i+1 < len(links) || t.s.Loop {
			t.tellWeak(l.To, links[(i+1)%len(links)].From)
		}
	}
}

func (t *teller) tellStrong(l Link) {
	var reason string
	switch {
	case l.Kind == InHouse:
		reason = t.places(t.p.houseOf(l), l.To.Digit.Set())
	case l.Kind == BesideSet && slices.Contains(t.s.Sets[l.Set].Cells, l.From.Cells[0]):
		reason = fmt.Sprintf("it can only be %s, and set %s, without its %d, takes the others",
			t.digits(l.To.Cells[0]), letter(l.Set), l.From.Digit)
	case l.Kind == BesideSet:
		reason = fmt.Sprintf("%s, and so takes some other digit from set %s", t.options(l.From.Cells[0]), letter(l.Set))
	case l.Kind == InCell || len(t.s.Sets[l.Set].Cells) == 1:
		reason = "it can only be " + t.digits(l.To.Cells[0])
	default:
		reason = fmt.Sprintf("set %s has lost its %d and must hold all its other digits", letter(l.Set), l.From.Digit)
	}
	t.link(arrow(l.From, l.To, true), "Then %s, as %s.", l.To.state(true), reason)
}

func (t *teller) tellWeak(from, to Node) {
	reason := fmt.Sprintf("it is %d", from.Digit)
	shares := plural(len(to.Cells), "it shares", "they share")
	switch houses := shared(slices.Concat(from.Cells, to.Cells)...); {
	case from.Digit != to.Digit:
	case houses != 0:
		reason = fmt.Sprintf("%s %v with %s", shares, houses.LineFirst(), and(from.Cells))
	default:
		reason = sight(to.Cells, from.Cells)
	}
	t.link(arrow(from, to, false), "Then %s, as %s.", to.state(false), reason)
}

// followLinks tells the chain, and what follows from it.
func (t *teller) followLinks() {
	t.tellLinks()
	if t.s.Loop {
		t.closeLoop()
		return
	}
	a, b := t.s.Links[0].From, t.s.Links[len(t.s.Links)-1].To
	t.Argument.MarkCells(draw.Pattern, slices.Concat(a.Cells, b.Cells)...)
	if a.equal(b) {
		t.then("That contradicts the supposition, so %s.", a.state(true))
		a.draw(&t.finale, draw.On)
	} else {
		either := a.state(true) + " or " + b.state(true)
		if !every(b.candidates(), a.rulesOut) {
			either += ", or both"
		}
		t.why("So either %s.", either)
		t.recap("Either %s.", either)
		// The last level shows what is proved, and no longer what was supposed.
		a.draw(&t.finale, draw.OneOf)
		b.draw(&t.finale, draw.OneOf)
	}
	if t.s.Places() {
		t.lastRival(a, b)
		return
	}
	if others := t.pinch(a, b, t.s.Eliminations); len(others) > 0 {
		t.tellOtherDigits(t.s.endSets(), others)
	}
}

// tellHolders says that one of some places of a digit is true, and which of the
// victims see them all. It returns the other victims.
func (t *teller) tellHolders(opening string, holders, victims []Candidate) []Candidate {
	n := Node{Digit: holders[0].Digit, Cells: cellsOf(holders)}
	ruledOut := func(x Candidate) bool { return x.Digit == n.Digit && n.rulesOut(x) }
	if hit := filter(victims, ruledOut); len(hit) > 0 {
		t.then("%s%s. %s.", opening, n.state(true), sight(cellsOf(hit), n.Cells))
		t.finale.Mark(draw.OneOf, holders...)
	}
	return slices.DeleteFunc(slices.Clone(victims), ruledOut)
}

// pinch tells and draws how two nodes, one of which is true, rule out victims. It
// returns those that they do not.
func (t *teller) pinch(a, b Node, victims []Candidate) (others []Candidate) {
	var inCell, seeing []Candidate
	for _, x := range victims {
		if !a.rulesOut(x) || !b.rulesOut(x) {
			others = append(others, x)
			continue
		}
		if !t.s.Loop {
			t.finale.AddLink(linkBetween(a, nodeAt(x), false))
			t.finale.AddLink(linkBetween(b, nodeAt(x), false))
		}
		switch {
		case x.Digit != a.Digit && x.Digit != b.Digit:
			inCell = append(inCell, x)
		case a.Digit == b.Digit:
			seeing = append(seeing, x)
		case x.Digit == a.Digit:
			t.then("%v cannot be %d: either it is %d, or it sees the %d in %s.", x.Cell, x.Digit, b.Digit, a.Digit, or(a.Cells))
		default:
			t.then("%v cannot be %d: either it is %d, or it sees the %d in %s.", x.Cell, x.Digit, a.Digit, b.Digit, or(b.Cells))
		}
	}
	if len(inCell) > 0 {
		t.then("That leaves no room in %v for another digit.", inCell[0].Cell)
	}
	if len(seeing) > 0 {
		t.then("%s.", sight(cellsOf(seeing), cellsOf(slices.Concat(a.candidates(), b.candidates()))))
	}
	return others
}

func (t *teller) closeLoop() {
	t.why("That closes the loop. Each link also works backwards, so these statements are either all true or all false.")
	links, victims := t.s.Links, t.s.Eliminations
	// The rating's cycles also pair nodes that are further apart than one weak link.
	for apart := 1; apart <= len(links); apart++ {
		for i, l := range links {
			on, off := l.To, links[(i+apart)%len(links)].From
			if slices.ContainsFunc(victims, func(x Candidate) bool { return on.rulesOut(x) && off.rulesOut(x) }) {
				t.then("Either %s or %s.", on.state(true), off.state(true))
				victims = t.pinch(on, off, victims)
			}
		}
	}
	for _, l := range links {
		if l.Kind != InSet && l.Kind != BesideSet {
			continue
		}
		set := t.s.Sets[l.Set]
		cells := cellset.Of(slices.Concat(set.Cells, l.From.Cells, l.To.Cells)...).List()
		for d := range (set.Digits &^ l.From.Digit.Set() &^ l.To.Digit.Set()).All() {
			opening := "Set " + letter(l.Set) + " is locked both ways, so "
			victims = t.tellHolders(opening, t.p.among(cells, d.Set()), victims)
		}
	}
}

// lastRival tells how one of the rating's chains places a digit: its ends rule out
// the digit's last rival.
func (t *teller) lastRival(a, b Node) {
	branch := t.s.Chain.Branches[0]
	rival, last := branch[len(branch)-2], branch[len(branch)-1]
	t.pinch(a, b, []Candidate{rival.Candidate})
	var rule string
	if last.Link == rating.HouseLink {
		rule = t.places(last.House, last.Digit.Set())
	} else {
		rule = t.options(last.Cell)
	}
	t.then("That rules out the %d in %v, and %s.", rival.Digit, rival.Cell, rule)
	t.finale.Mark(draw.Off, rival.Candidate)
	t.finale.Join(rival.Candidate, last.Candidate, true)
}
