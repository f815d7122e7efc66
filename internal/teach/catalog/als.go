package catalog

import (
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// An almost locked set is n cells of a house with n+1 digits. It lacks exactly one
// of them, so any two of its digits are strongly linked (see chains.go). Two sets
// are weakly linked by a digit whose places in them all see each other, which
// players call their restricted common. Sets may overlap, but not in that digit.

var setEntries = entries{
	SueDeCoq: {
		id:     "sue-de-coq",
		name:   "Sue de Coq",
		family: AlmostLockedSets,
		band:   rating.Extreme,
		lesson: "Two cells where a line and a box cross have four digits. Another cell of the line has just two of " +
			"them, and another cell of the box just the other two. Each digit is then needed once, so the first two " +
			"leave the rest of the line, and the others the rest of the box. Larger sets work alike.",
		find: (*Finder).sueDeCoqs,
		tell: (*teller).sueDeCoq,
		many: true,
	},
	ALSXZ: {
		id:     "als-xz",
		name:   "ALS-XZ",
		family: AlmostLockedSets,
		band:   rating.Extreme,
		lesson: "An almost locked set has one digit more than it has cells. Take two that share X and Z, where all " +
			"their Xs see each other. One of them must do without X, and then needs its Z. So no cell that sees all " +
			"their Zs can be Z. With two digits like X, both sets are locked.",
		find:  (*Finder).setPairs,
		tell:  (*teller).setChain,
		cases: []Technique{XYWing, XYZWing, WXYZWing},
		many:  true,
	},
	ALSXYWing: {
		id:     "als-xy-wing",
		name:   "ALS-XY-wing",
		family: AlmostLockedSets,
		band:   rating.Extreme,
		lesson: "This is an XY-wing of almost locked sets. The middle set shares X with the first and Y with the " +
			"last, and each time all those places see each other. It cannot lack both, so the first or the last set " +
			"is locked, and holds Z. No cell that sees all their Zs can be Z.",
		find:  setChains(3, 3),
		tell:  (*teller).setChain,
		cases: []Technique{XYWing},
		many:  true,
	},
	ALSChain: {
		id:     "als-chain",
		name:   "ALS chain",
		family: AlmostLockedSets,
		band:   rating.Extreme,
		lesson: "Almost locked sets form a chain, each sharing with the next a digit whose places in the two all see " +
			"each other. If the first set lacks Z, each set in turn is locked, and the last holds Z. So no cell that " +
			"sees all the Zs of the first and last sets can be Z.",
		find:  setChains(4, 0),
		tell:  (*teller).setChain,
		cases: []Technique{XYChain, ALSXZ, ALSXYWing},
		many:  true,
	},
	DeathBlossom: {
		id:     "death-blossom",
		name:   "Death blossom",
		family: AlmostLockedSets,
		band:   rating.Extreme,
		lesson: "Each candidate of one cell, the stem, sees all the places for that digit in an almost locked set, " +
			"its petal. Whichever the stem is, one petal loses a digit and is locked. If every petal has Z, no cell " +
			"that sees all their Zs can be Z.",
		find: (*Finder).deathBlossoms,
		tell: (*teller).deathBlossom,
		many: true,
	},
}

// setPairs tries each two sets that have a restricted common.
func (f *Finder) setPairs() bool {
	sets := f.almostLockedSets(largestSet)
	index := &f.sets.index
	index.reset(len(sets))
	for i := range sets {
		a := &sets[i]
		for k := range ones(index.linkedTo(a, &f.Places)) {
			if common := a.digits & sets[k].digits; common&(common-1) != 0 && f.pairSets(&sets[k], a) {
				return true
			}
		}
		index.add(int32(i), a)
	}
	return false
}

// pairSets reports what two sets prove, if it is a step of the technique in hand.
func (f *Finder) pairSets(a, b *lockedSet) bool {
	if a.houses&b.houses != 0 {
		return false // if they are linked, they make a naked set
	}
	var restricted, pinching grid.DigitSet
	for d := range (a.digits & b.digits).All() {
		if b.cells.And(f.Places[d]).Within(a.seen[d]) {
			restricted |= d.Set()
		} else if a.seen[d].And(b.seen[d]).Meets(f.Places[d]) {
			pinching |= d.Set()
		}
	}
	loop := restricted.Len() > 1
	if restricted == 0 || !loop && pinching == 0 {
		return false
	}
	x := board.Lowest(restricted)
	if loop {
		pinching = restricted &^ x.Set()
	}
	z := board.Lowest(pinching)
	links := [...]link{f.through(a, z, x), f.through(b, x, z)}
	name := nameSets(links[:], loop)
	return (name == f.technique || f.technique == ALSXZ) && f.reportChain(name, links[:], loop)
}

// nameSets names a chain whose strong links are all in cells or sets.
func nameSets(links []link, loop bool) Technique {
	switch len(links) {
	case 2:
		a, b := links[0], links[1]
		digitsOf := func(l link) grid.DigitSet {
			if l.kind == InSet {
				return l.set.digits
			}
			return l.from.digit.Set() | l.to.digit.Set()
		}
		bent := board.Shared(a.from.cells.Or(b.to.cells)) == 0
		if !loop && bent && a.cells().Len()+b.cells().Len() == 4 && !a.cells().Meets(b.cells()) &&
			(digitsOf(a)|digitsOf(b)).Len() == 4 {
			return WXYZWing
		}
		return ALSXZ
	case 3:
		return ALSXYWing
	default:
		return ALSChain
	}
}

func setChains(least, most int) func(*Finder) bool {
	return func(f *Finder) bool {
		return f.chains(chainRules{inCells: true, inSets: true, open: true, least: least, most: most})
	}
}

// deathBlossoms starts from a victim. Were it true, each set whose places for its
// digit it sees would be locked, and rule out candidates. A stem loses them all.
func (f *Finder) deathBlossoms() bool {
	sets := f.almostLockedSets(largestSet)
	for z := range grid.AllDigits.All() {
		for victim := range f.Places[z].Without(f.truth[z]).All() {
			left := f.Places
			for i := range sets {
				if s := &sets[i]; s.seen[z].Has(victim) {
					left.Exclude(&s.seen)
				}
			}
			left[z] = f.Places[z]
			for stem := range f.Empty.Without(left.Cells()).All() {
				if f.reportBlossom(stem, at(victim, z)) {
					return true
				}
			}
		}
	}
	return false
}

// reportBlossom gives each candidate of a stem the petal that keeps the most
// victims beside the one given, and of those the smallest.
func (f *Finder) reportBlossom(stem grid.Cell, victim Candidate) bool {
	var room [9]link
	petals := room[:0]
	m := f.begin(DeathBlossom, 1)
	m.Reach.Add(grid.AllDigits&^f.Digits[stem], cellset.Everywhere())
	for d := range f.Digits[stem].All() {
		var best *lockedSet
		most := 0
		for i := range f.sets.all {
			s := &f.sets.all[i]
			if !s.seen[d].Has(stem) || !s.seen.Has(victim) {
				continue
			}
			kept := m.Reach
			kept.Keep(&s.seen)
			kept.Keep(&f.Places)
			if kept.Len() > most {
				best, most = s, kept.Len()
			}
		}
		petals = append(petals, f.through(best, d, victim.Digit))
		m.Reach.Keep(&best.seen)
		m.Grounds.Add(grid.AllDigits, best.cells.With(stem))
		m.size += best.size
	}
	return len(petals) > 1 && f.report(func(s *Step) {
		s.Cells = []grid.Cell{stem}
		f.explainLinks(s, petals)
	})
}

// tellSets introduces the almost locked sets of a step, each by a letter.
func (t *teller) tellSets() {
	for i, set := range t.s.Sets {
		var drawing draw.Drawing
		drawing.AddSet(draw.Set{Label: letter(i), Cells: draw.Numbers(set.Cells), Digits: draw.Numbers(list(set.Digits))})
		drawing.Mark(draw.Note, t.p.among(set.Cells, grid.AllDigits)...)
		t.cited.Add(grid.AllDigits, cellset.Of(set.Cells...))
		n := len(set.Cells)
		t.link(drawing, "Set %s is %s in %v: %s %s with the %s digits %s.", letter(i), and(set.Cells), set.House,
			count(n), plural(n, "cell", "cells"), count(set.Digits.Len()), and(list(set.Digits)))
	}
}

// tellOtherDigits repeats an argument that ends in some sets, for other digits of theirs.
func (t *teller) tellOtherDigits(ends []AlmostLockedSet, victims []Candidate) {
	var cells []grid.Cell
	for _, set := range ends {
		cells = append(cells, set.Cells...)
	}
	for d := range digitsOf(victims).All() {
		t.tellHolders("In the same way, ", t.p.among(cells, d.Set()), victims)
	}
}

func (t *teller) setChain() {
	ends := t.s.endSets()
	within := slices.Compact([]grid.House{ends[0].House, ends[1].House})
	t.look("Look in %s for cells that have just one digit too many between them.", houses(within))
	t.Where.MarkHouses(draw.Base, within...)
	t.showDigits(grid.AllDigits)
	if t.s.Loop {
		t.Name += ", doubly linked"
	}
	t.tellSets()
	t.followLinks()
}

func (t *teller) deathBlossom() {
	stem := t.s.Cells[0]
	t.lookAt(stem)
	t.tellSets()
	var drawing draw.Drawing
	drawing.MarkCells(draw.Pattern, stem)
	drawing.Mark(draw.Pattern, t.p.among(t.s.Cells, grid.AllDigits)...)
	t.link(drawing, "The stem %s.", t.options(stem))
	var ends []Candidate
	for _, l := range t.s.Links {
		option := nodeAt(at(stem, l.From.Digit))
		petal := draw.Overlay(arrow(option, l.From, false), arrow(l.From, l.To, true))
		l.To.draw(&petal, draw.OneOf)
		t.link(petal, "If %s, set %s loses its %d, and then %s.",
			option.state(true), letter(l.Set), l.From.Digit, l.To.state(true))
		ends = append(ends, l.To.candidates()...)
	}
	t.Argument.Mark(draw.OneOf, ends...)
	holders := Node{Digit: ends[0].Digit, Cells: cellsOf(ends)}
	t.why("Whichever the stem is, %s.", holders.state(true))
	t.recap("Whichever the stem is, %s.", holders.state(true))
	hit := filter(t.s.Eliminations, func(x Candidate) bool { return x.Digit == holders.Digit })
	t.then("%s.", sight(cellsOf(hit), holders.Cells))
	t.tellOtherDigits(t.s.Sets, filter(t.s.Eliminations, func(x Candidate) bool { return x.Digit != holders.Digit }))
}
