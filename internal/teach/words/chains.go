package words

import (
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byFamily[catalog.Chains] = (*teller).chain
	byTechnique[catalog.XYChain] = (*teller).xyChain
}

// shapeOf returns the pattern that one of the rating's forcing chains is, if it
// has a name of its own.
func (t *teller) shapeOf(links []catalog.Link) catalog.Technique {
	first, last, cells := links[0], links[len(links)-1], chainCells(links)
	var kinds []catalog.LinkKind
	pair := t.p.Candidates[cells[0]]
	twins := pair.Len() == 2 && every(cells, func(c puzzle.Cell) bool { return t.p.Candidates[c] == pair })
	sameDigits := true
	for i, l := range links {
		kinds = append(kinds, l.Kind)
		sameDigits = sameDigits && (i == 0 || l.From.Digit == links[i-1].To.Digit)
	}
	is := func(shape ...catalog.LinkKind) bool { return len(cells) == 4 && slices.Equal(kinds, shape) }
	switch {
	case first.From.Digit != last.To.Digit || first.From.Equal(last.To):
		return catalog.Unknown
	case twins && len(cells) >= catalog.ShortestRemotePair && len(cells)%2 == 0:
		return catalog.RemotePair
	case is(catalog.InHouse, catalog.InHouse) && sameDigits:
		joints := t.shared(first.To.Cells[0], last.From.Cells[0])
		shape := catalog.TurbotShape(t.p.Geometry, t.houseOf(first), joints, t.houseOf(last))
		if shape != catalog.TurbotFish {
			return shape
		}
	case is(catalog.InCell, catalog.InHouse, catalog.InCell) && sameDigits:
		return catalog.WWing
	case is(catalog.InCell, catalog.InHouse, catalog.InHouse) && first.To.Digit == links[1].From.Digit,
		is(catalog.InHouse, catalog.InHouse, catalog.InCell) && last.From.Digit == links[1].To.Digit:
		return catalog.MWing
	case len(links) >= 3 && len(cells) == len(links) && sameDigits && !slices.Contains(kinds, catalog.InHouse):
		return catalog.XYChain
	}
	return catalog.Unknown
}

// houseOf returns the house of a link, or the line that would do as well as its box.
func (t *teller) houseOf(l catalog.Link) puzzle.House {
	cells := slices.Concat(l.From.Cells, l.To.Cells)
	h := t.p.LineFirst(t.shared(cells...))
	if !t.p.Lines.Has(l.House) && len(t.placesIn(h, l.To.Digit.Set())) == len(cells) {
		return h
	}
	return l.House
}

// chainCells returns the cells of a chain, each once, in its order.
func chainCells(links []catalog.Link) []puzzle.Cell {
	var all []catalog.Candidate
	for _, l := range links {
		all = slices.Concat(all, l.From.Candidates(), l.To.Candidates())
	}
	return cellsOf(all)
}

// lookAlongChain points to a chain's digit, if it has only one, or else to its start.
func (t *teller) lookAlongChain() {
	start := t.s.Links[0].From
	if !every(t.s.Links, func(l catalog.Link) bool { return l.From.Digit == start.Digit && l.To.Digit == start.Digit }) {
		t.lookAt(start.Cells[0])
		return
	}
	t.look("Look at where %v can go, and at the rows, columns and boxes that have just two places for it.", start.Digit)
	t.showDigits(start.Digit.Set())
}

func (t *teller) lookAt(c puzzle.Cell) {
	t.look("Look at %v, and at what each of its candidates would force.", c)
	t.Where.MarkCells(draw.Pattern, c)
	t.showDigits(t.p.AllDigits)
}

func (t *teller) lookAtPairs() {
	start := t.s.Links[0].From.Cells[0]
	t.look("Look at the cells that have just two candidates, starting from %v.", start)
	t.Where.MarkCells(draw.Pattern, start)
	t.show(func(x catalog.Candidate) bool { return t.p.Candidates[x.Cell].Len() == 2 })
}

func (t *teller) chain() {
	t.lookAlongChain()
	t.tellSets()
	t.followLinks()
}

func (t *teller) xyChain() {
	t.lookAtPairs()
	t.why("%s have two candidates each, and each sees the next.", t.And(chainCells(t.s.Links)))
	t.followLinks()
}

// state says that a node is true or false: "one of r1c2 and r1c3 is 5".
func (t *teller) state(n catalog.Node, holds bool) string {
	switch {
	case !n.Grouped():
		return t.claim(n.First(), holds)
	case holds:
		return t.Sprintf("one of %s is %v", t.And(n.Cells), n.Digit)
	case len(n.Cells) == 2:
		return t.Sprintf("neither %s is %v", t.join(n.Cells, " nor "), n.Digit)
	default:
		return t.Sprintf("none of %s is %v", t.And(n.Cells), n.Digit)
	}
}

func drawNode(n catalog.Node, drawing *draw.Drawing, role draw.Role) {
	if n.Grouped() {
		drawing.AddGroup(draw.Group{Cells: draw.Numbers(n.Cells), Digit: n.Digit, Role: role})
		if role == draw.On {
			role = draw.OneOf
		}
	}
	drawing.Mark(role, n.Candidates()...)
}

// arrow returns the drawing of a link and of the node that it leads to.
func arrow(from, to catalog.Node, strong bool) (drawing draw.Drawing) {
	role := draw.Off
	if strong {
		role = draw.On
	}
	drawNode(to, &drawing, role)
	drawing.AddLink(linkBetween(from, to, strong))
	return drawing
}

func linkBetween(from, to catalog.Node, strong bool) draw.Link {
	l := draw.Link{From: from.First(), To: to.First(), Strong: strong}
	if from.Grouped() {
		l.FromCells = draw.Numbers(from.Cells)
	}
	if to.Grouped() {
		l.ToCells = draw.Numbers(to.Cells)
	}
	return l
}

// tellLinks gives each link of the chain a line.
func (t *teller) tellLinks() {
	links := t.s.Links
	var start draw.Drawing
	drawNode(links[0].From, &start, draw.Off)
	t.link(start, "Suppose that %s.", t.state(links[0].From, false))
	for i, l := range links {
		t.tellStrong(l)
		if i+1 < len(links) || t.s.Loop {
			t.tellWeak(l.To, links[(i+1)%len(links)].From)
		}
	}
}

func (t *teller) tellStrong(l catalog.Link) {
	var reason string
	switch {
	case l.Kind == catalog.InHouse:
		reason = t.places(t.houseOf(l), l.To.Digit.Set())
	case l.Kind == catalog.BesideSet && slices.Contains(t.s.Sets[l.Set].Cells, l.From.Cells[0]):
		reason = t.Sprintf("it can only be %s, and set %s, without its %v, takes the others",
			t.digits(l.To.Cells[0]), t.setName(l.Set), l.From.Digit)
	case l.Kind == catalog.BesideSet:
		reason = t.Sprintf("%s, and so takes some other digit from set %s", t.options(l.From.Cells[0]), t.setName(l.Set))
	case l.Kind == catalog.InCell || len(t.s.Sets[l.Set].Cells) == 1:
		reason = "it can only be " + t.digits(l.To.Cells[0])
	default:
		reason = t.Sprintf("set %s has lost its %v and must hold all its other digits", t.setName(l.Set), l.From.Digit)
	}
	t.link(arrow(l.From, l.To, true), "Then %s, as %s.", t.state(l.To, true), reason)
}

func (t *teller) tellWeak(from, to catalog.Node) {
	reason := t.Sprintf("it is %v", from.Digit)
	shares := plural(len(to.Cells), "it shares", "they share")
	switch houses := t.shared(slices.Concat(from.Cells, to.Cells)...); {
	case from.Digit != to.Digit:
	case houses != 0:
		reason = t.Sprintf("%s %v with %s", shares, t.p.LineFirst(houses), t.And(from.Cells))
	case !from.Grouped() && !to.Grouped():
		reason = "it " + t.Bond(to.Cells[0], from.Cells[0])
	default:
		reason = t.sight(to.Cells, from.Cells)
	}
	t.link(arrow(from, to, false), "Then %s, as %s.", t.state(to, false), reason)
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
	if a.Equal(b) {
		t.then("That contradicts the supposition, so %s.", t.state(a, true))
		drawNode(a, &t.finale, draw.On)
	} else {
		either := t.state(a, true) + " or " + t.state(b, true)
		if !every(b.Candidates(), func(x catalog.Candidate) bool { return t.rulesOut(a, x) }) {
			either += ", or both"
		}
		t.why("So either %s.", either)
		t.recap("Either %s.", either)
		// The last level shows what is proved, and no longer what was supposed.
		drawNode(a, &t.finale, draw.OneOf)
		drawNode(b, &t.finale, draw.OneOf)
	}
	if t.s.Places() {
		t.lastRival(a, b)
		return
	}
	if others := t.pinch(a, b, t.s.Eliminations); len(others) > 0 {
		t.tellOtherDigits(t.s.EndSets(), others)
	}
}

// tellHolders says that one of some places of a digit is true, and which of the
// victims see them all. It returns the other victims.
func (t *teller) tellHolders(opening string, holders, victims []catalog.Candidate) []catalog.Candidate {
	n := catalog.Node{Digit: holders[0].Digit, Cells: cellsOf(holders)}
	ruledOut := func(x catalog.Candidate) bool { return x.Digit == n.Digit && t.rulesOut(n, x) }
	if hit := catalog.Filter(victims, ruledOut); len(hit) > 0 {
		t.then("%s%s. %s.", opening, t.state(n, true), t.sight(cellsOf(hit), n.Cells))
		t.finale.Mark(draw.OneOf, holders...)
	}
	return slices.DeleteFunc(slices.Clone(victims), ruledOut)
}

// pinch tells and draws how two nodes, one of which is true, rule out victims. It
// returns those that they do not.
func (t *teller) pinch(a, b catalog.Node, victims []catalog.Candidate) (others []catalog.Candidate) {
	const squeezed = "%v cannot be %v: either it is %v, or it sees the %v in %s."
	var inCell, seeing []catalog.Candidate
	for _, x := range victims {
		if !t.rulesOut(a, x) || !t.rulesOut(b, x) {
			others = append(others, x)
			continue
		}
		if !t.s.Loop {
			t.finale.AddLink(linkBetween(a, catalog.NodeAt(x), false))
			t.finale.AddLink(linkBetween(b, catalog.NodeAt(x), false))
		}
		switch {
		case x.Digit != a.Digit && x.Digit != b.Digit:
			inCell = append(inCell, x)
		case a.Digit == b.Digit:
			seeing = append(seeing, x)
		case x.Digit == a.Digit:
			t.then(squeezed, x.Cell, x.Digit, b.Digit, a.Digit, t.Or(a.Cells))
		default:
			t.then(squeezed, x.Cell, x.Digit, a.Digit, b.Digit, t.Or(b.Cells))
		}
	}
	if len(inCell) > 0 {
		t.then("That leaves no room in %v for another digit.", inCell[0].Cell)
	}
	if len(seeing) > 0 {
		t.then("%s.", t.sight(cellsOf(seeing), cellsOf(slices.Concat(a.Candidates(), b.Candidates()))))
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
			if slices.ContainsFunc(victims, func(x catalog.Candidate) bool { return t.rulesOut(on, x) && t.rulesOut(off, x) }) {
				t.then("Either %s or %s.", t.state(on, true), t.state(off, true))
				victims = t.pinch(on, off, victims)
			}
		}
	}
	for _, l := range links {
		if l.Kind != catalog.InSet && l.Kind != catalog.BesideSet {
			continue
		}
		set := t.s.Sets[l.Set]
		cells := puzzle.SetOf(slices.Concat(set.Cells, l.From.Cells, l.To.Cells)...).List()
		for d := range (set.Digits &^ l.From.Digit.Set() &^ l.To.Digit.Set()).All() {
			opening := "Set " + t.setName(l.Set) + " is locked both ways, so "
			victims = t.tellHolders(opening, t.p.Among(cells, d.Set()), victims)
		}
	}
}

// lastRival tells how one of the rating's chains places a digit: its ends rule out
// the digit's last rival.
func (t *teller) lastRival(a, b catalog.Node) {
	branch := t.s.Chain.Branches[0]
	rival, last := branch[len(branch)-2], branch[len(branch)-1]
	t.pinch(a, b, []catalog.Candidate{rival.Candidate})
	var rule string
	if last.Reason == catalog.ByHouse {
		rule = t.places(last.House, last.Digit.Set())
	} else {
		rule = t.options(last.Cell)
	}
	t.then("That rules out the %v in %v, and %s.", rival.Digit, rival.Cell, rule)
	t.finale.Mark(draw.Off, rival.Candidate)
	t.finale.Join(rival.Candidate, last.Candidate, true)
}
