package catalog

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A chain alternates strong links, whose two nodes cannot both be false, with weak
// links, whose nodes cannot both be true. If its first node is false its last is
// true, so whatever clashes with both ends is false.
//
// If the ends are weakly linked too, the chain is a loop, and just one node of
// every link is true. Then each weak link rules out what clashes with both its
// nodes, and each almost locked set on the loop holds all its other digits.

var _ = define(entry{family: Chains, band: rating.Extreme}, entries{
	XYChain: {
		id:   "xy-chain",
		name: "XY-chain",
		lesson: "Cells with two candidates each form a chain, in which each one's digit decides the next. If the " +
			"first cell not being Z makes the last cell Z, then one of the two is Z, and no cell that sees both can " +
			"be.",
		find:  chainsBy(chainRules{inCells: true, open: true}),
		cases: []Technique{NakedPair, XYWing, RemotePair},
		many:  true,
	},
	Medusa: {
		id:   "medusa",
		name: "3D Medusa",
		lesson: "Color candidates of all digits. Give opposite colors to a digit's only two places in a row, column " +
			"or box, and to a cell's only two candidates. One color is true and the other false. A candidate that " +
			"clashes with both can be removed, and a color that clashes with itself or empties a cell is false.",
		find:  (*Finder).medusa,
		cases: []Technique{SimpleColoring},
	},
	AIC: {
		id:   "aic",
		name: "Alternating inference chain",
		lesson: "Suppose that a candidate is false. A cell with two candidates, or a digit with two places, makes " +
			"another true; that makes a third false; and so on by turns. Either the first candidate or the last is " +
			"true, so anything that clashes with both can be removed.",
		find:  chainsBy(chainRules{inCells: true, inHouses: everyDigit, open: true}),
		cases: []Technique{HiddenPair, XChain, XYChain, WWing, MWing},
		many:  true,
	},
	ContinuousLoop: {
		id:   "continuous-loop",
		name: "Continuous loop",
		lesson: "When an alternating chain closes on itself, it can be filled in just two ways, each the reverse of " +
			"the other. So wherever the loop steps from a true candidate to a false one, one of those two is true, " +
			"and anything that clashes with both can be removed.",
		find:  chainsBy(chainRules{inCells: true, inHouses: everyDigit}),
		cases: []Technique{NakedPair, HiddenPair, XWing},
		many:  true,
	},
	GroupedAIC: {
		id:   "grouped-aic",
		name: "Grouped chain",
		lesson: "This is an alternating chain in which a node may be a group: a digit's places where a box and a line " +
			"cross, or in an almost locked set. A group is true if one of its cells holds the digit. One end of the " +
			"chain is true, so anything that clashes with both can be removed.",
		find:  chainsBy(chainRules{inCells: true, inHouses: everyDigit, groups: true, inSets: true, open: true}),
		cases: []Technique{AIC, EmptyRectangle, XYZWing},
		many:  true,
	},
	GroupedLoop: {
		id:   "grouped-loop",
		name: "Grouped loop",
		lesson: "This is a continuous loop in which a node may be a group: a digit's places where a box and a line " +
			"cross, or in an almost locked set. The loop can be filled in just two ways, and anything that fails in " +
			"both can be removed.",
		find:  chainsBy(chainRules{inCells: true, inHouses: everyDigit, groups: true, inSets: true}),
		cases: []Technique{ContinuousLoop},
		many:  true,
	},
})

// chainsBy returns the finder of the chains that some rules allow. The easiest
// move takes a loop only as the shortest open chain that happens to close, and
// leaves almost locked sets to [Finder.chainThroughSets].
func chainsBy(rules chainRules) func(*Finder) bool {
	return func(f *Finder) bool {
		if f.goal != firstMove {
			return f.chains(rules)
		}
		easy := rules
		easy.inSets = false
		return rules.open && f.chains(easy)
	}
}

func (f *Finder) chainThroughSets() bool {
	return f.chains(chainRules{inCells: true, inHouses: everyDigit, groups: true, inSets: true, open: true})
}

// A node is a [Node] as the finders hold it.
type node struct {
	cells board.Cells
	digit puzzle.Digit
}

func single(c puzzle.Cell, d puzzle.Digit) node { return node{cells: puzzle.Only(c), digit: d} }

func (n node) cell() puzzle.Cell { return n.cells.First() }

func (n node) grouped() bool { return n.cells.Rest().Any() }

// A link is a [Link] as the finders hold it.
type link struct {
	from, to node
	kind     LinkKind
	house    puzzle.House
	set      *lockedSet
}

func (l link) reversed() link {
	l.from, l.to = l.to, l.from
	return l
}

func reverse(links []link) {
	slices.Reverse(links)
	for i := range links {
		links[i] = links[i].reversed()
	}
}

// cells returns the cells of the link's nodes, and of its whole set.
func (l link) cells() board.Cells {
	cells := l.from.cells.Or(l.to.cells)
	if l.set != nil {
		return cells.Or(l.set.cells)
	}
	return cells
}

// size is what the link adds to the size of a pattern: one, or the cells of its set.
func (l link) size() int {
	if l.set == nil {
		return 1
	}
	return l.cells().Len()
}

// restOnLink adds the candidates whose return would spoil the link.
func (f *Finder) restOnLink(grounds *board.Marks, l *link) {
	if l.kind == InHouse {
		grounds.Add(l.from.digit.Set(), f.HouseSet(l.house))
	} else {
		grounds.Add(f.AllDigits, l.cells())
	}
}

// pinch adds the candidates that clash with both of two nodes.
func (f *Finder) pinch(reach *board.Marks, a, b node) {
	if a.digit == b.digit {
		reach.Add(a.digit.Set(), f.Seen(a.cells.Or(b.cells)))
	} else {
		if !a.grouped() {
			reach.Add(b.digit.Set(), a.cells.And(f.Seen(b.cells)))
		}
		if !b.grouped() {
			reach.Add(a.digit.Set(), b.cells.And(f.Seen(a.cells)))
		}
	}
	if a.cells == b.cells && !a.grouped() {
		reach.Add(f.AllDigits&^a.digit.Set()&^b.digit.Set(), a.cells)
	}
}

// nameChain returns the most specific name that the kinds of its links give a chain.
func (f *Finder) nameChain(links []link, loop bool) Technique {
	var kinds [BesideSet + 1]int
	grouped, oneDigit, sameDigits := false, true, true
	for i, l := range links {
		kinds[l.kind]++
		grouped = grouped || l.set != nil || l.from.grouped() || l.to.grouped()
		oneDigit = oneDigit && l.from.digit == links[0].from.digit && l.to.digit == l.from.digit
		sameDigits = sameDigits && l.to.digit == links[(i+1)%len(links)].from.digit
	}
	switch {
	case kinds[InHouse]+kinds[BesideSet] == 0 && kinds[InSet] > 0 && sameDigits && (!loop || len(links) == 2):
		return f.nameSets(links, loop)
	case loop && grouped:
		return GroupedLoop
	case loop:
		return ContinuousLoop
	case grouped:
		return GroupedAIC
	case oneDigit:
		return XChain
	case kinds[InHouse] == 0 && sameDigits:
		return XYChain
	default:
		return AIC
	}
}

// reportChain reports a chain or loop as a step of a technique.
func (f *Finder) reportChain(t Technique, links []link, loop bool) bool {
	m := f.begin(t, 0)
	first, last := &links[0], &links[len(links)-1]
	f.pinch(&m.Reach, first.from, last.to)
	ofSets := t.Family() == AlmostLockedSets || t == WXYZWing
	switch {
	case loop:
		for i := range links {
			l := &links[i]
			f.pinch(&m.Reach, l.to, links[(i+1)%len(links)].from)
			if l.set != nil {
				for d := range (l.set.digits &^ l.from.digit.Set() &^ l.to.digit.Set()).All() {
					m.Reach.Add(d.Set(), f.Seen(l.cells().And(f.Places.Of(d))))
				}
			}
		}
	case t == RemotePair:
		var seen [2]board.Cells
		for i := range links {
			seen[i%2] = seen[i%2].Or(f.Peers(links[i].from.cell()))
		}
		m.Reach.Add(f.Digits[first.from.cell()], seen[0].And(seen[1]))
	case ofSets:
		// The chain would start and end alike with any other digit of both its end sets.
		common := f.DigitsIn(first.cells()) & f.DigitsIn(last.cells()) &^ first.to.digit.Set() &^ last.from.digit.Set()
		for d := range common.All() {
			m.Reach.Add(d.Set(), f.Seen(first.cells().Or(last.cells()).And(f.Places.Of(d))))
		}
	}
	if !m.Reach.Meets(&f.Places) {
		return false
	}
	for i := range links {
		f.restOnLink(&m.Grounds, &links[i])
		m.size += links[i].size()
	}
	return f.report(func(s *Step) {
		s.Loop = loop
		f.explainLinks(s, links)
	})
}

// explainLinks adds links to a step's evidence. In a pattern of almost locked
// sets, a cell with two candidates counts as one.
func (f *Finder) explainLinks(s *Step, links []link) {
	ofSets := s.Technique.Family() == AlmostLockedSets || s.Technique == WXYZWing
	for _, l := range links {
		out := Link{
			From: Node{Digit: l.from.digit, Cells: l.from.cells.List()},
			To:   Node{Digit: l.to.digit, Cells: l.to.cells.List()},
			Kind: l.kind,
		}
		switch {
		case l.kind == InHouse:
			out.House = l.house
		case l.set != nil:
			out.Set = s.addSet(f.explainSet(l.set.cells))
		case ofSets:
			out.Kind, out.Set = InSet, s.addSet(f.explainSet(l.cells()))
		}
		s.Links = append(s.Links, out)
	}
}
