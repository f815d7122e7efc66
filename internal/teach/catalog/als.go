package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// An almost locked set is n cells of a house with n+1 digits. It lacks exactly one
// of them, so any two of its digits are strongly linked (see chains.go). Two sets
// are weakly linked by a digit whose places in them all see each other, which
// players call their restricted common. Sets may overlap, but not in that digit.

var _ = define(entry{family: AlmostLockedSets, band: rating.Extreme, many: true}, entries{
	SueDeCoq: {
		id:   "sue-de-coq",
		name: "Sue de Coq",
		lesson: "Two cells where a line and a box cross have four digits. Another cell of the line has just two of " +
			"them, and another cell of the box just the other two. Each digit is then needed once, so the first two " +
			"leave the rest of the line, and the others the rest of the box. Larger sets work alike.",
		find: (*Finder).sueDeCoqs,
	},
	ALSXZ: {
		id:   "als-xz",
		name: "ALS-XZ",
		lesson: "An almost locked set has one digit more than it has cells. Take two that share X and Z, where all " +
			"their Xs see each other. One of them must do without X, and then needs its Z. So no cell that sees all " +
			"their Zs can be Z. With two digits like X, both sets are locked.",
		find:  (*Finder).setPairs,
		cases: []Technique{XYWing, XYZWing, WXYZWing},
	},
	ALSXYWing: {
		id:   "als-xy-wing",
		name: "ALS-XY-wing",
		lesson: "This is an XY-wing of almost locked sets. The middle set shares X with the first and Y with the " +
			"last, and each time all those places see each other. It cannot lack both, so the first or the last set " +
			"is locked, and holds Z. No cell that sees all their Zs can be Z.",
		find:  setChains(3, 3),
		cases: []Technique{XYWing},
	},
	ALSChain: {
		id:   "als-chain",
		name: "ALS chain",
		lesson: "Almost locked sets form a chain, each sharing with the next a digit whose places in the two all see " +
			"each other. If the first set lacks Z, each set in turn is locked, and the last holds Z. So no cell that " +
			"sees all the Zs of the first and last sets can be Z.",
		find:  setChains(4, 0),
		cases: []Technique{XYChain, ALSXZ, ALSXYWing},
	},
	DeathBlossom: {
		id:   "death-blossom",
		name: "Death blossom",
		lesson: "Each candidate of one cell, the stem, sees all the places for that digit in an almost locked set, " +
			"its petal. Whichever the stem is, one petal loses a digit and is locked. If every petal has Z, no cell " +
			"that sees all their Zs can be Z.",
		find: (*Finder).deathBlossoms,
	},
})

// setPairs tries each two sets that have a restricted common.
func (f *Finder) setPairs() bool {
	// Two sets make a chain of two links, or of three if they are doubly linked.
	f.buildGraph(chainRules{inCells: true, inSets: true})
	if !f.graph.tryUpTo(3) {
		return false
	}
	sets := f.almostLockedSets(f.largestSet())
	for i, a := range sets {
		inSight, sight := f.sightOf(a)
		for k, digits := range f.sets.digits[:i] {
			if common := inSight & digits; common&(common-1) != 0 && sets[k].cells.Meets(sight) && f.pairSets(sets[k], a) {
				return true
			}
		}
	}
	return false
}

// pairSets reports what two sets prove, if it is a step of the technique in hand.
func (f *Finder) pairSets(a, b *lockedSet) bool {
	if a.houses&b.houses != 0 {
		return false // if they are linked, they make a naked set
	}
	var restricted, pinching puzzle.DigitSet
	for d := range (a.digits & b.digits).All() {
		if b.cells.And(f.Places.Of(d)).Within(a.seen.Of(d)) {
			restricted |= d.Set()
		} else if a.seen.Of(d).And(b.seen.Of(d)).Meets(f.Places.Of(d)) {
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
	name := f.nameSets(links[:], loop)
	return (name == f.technique || f.technique == ALSXZ) && f.reportChain(name, links[:], loop)
}

// nameSets names a chain whose strong links are all in cells or sets.
func (f *Finder) nameSets(links []link, loop bool) Technique {
	switch len(links) {
	case 2:
		a, b := links[0], links[1]
		digitsOf := func(l link) puzzle.DigitSet {
			if l.kind == InSet {
				return l.set.digits
			}
			return l.from.digit.Set() | l.to.digit.Set()
		}
		bent := f.Shared(a.from.cells.Or(b.to.cells)) == 0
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
	sets := f.almostLockedSets(f.largestSet())
	for z := range f.AllDigits.All() {
		victims, petals := f.Places.Of(z).Without(f.truth.Of(z)), f.sets.petals[:0]
		for _, s := range sets {
			if s.seen.Of(z).Meets(victims) {
				petals = append(petals, s)
			}
		}
		f.sets.petals = petals
		for victim := range victims.All() {
			left := f.Places
			for _, s := range petals {
				if s.seen.Of(z).Has(victim) {
					left.Exclude(&s.seen)
				}
			}
			left.Set(z, f.Places.Of(z))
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
func (f *Finder) reportBlossom(stem puzzle.Cell, victim Candidate) bool {
	var room [puzzle.MaxSide]link
	petals := room[:0]
	var kept board.Marks
	m := f.begin(DeathBlossom, 1)
	m.Reach.Add(f.AllDigits&^f.Digits[stem], f.Everywhere)
	for d := range f.Digits[stem].All() {
		var best *lockedSet
		most := 0
		for _, s := range f.sets.all {
			if !s.seen.Of(d).Has(stem) || !s.seen.Has(victim) {
				continue
			}
			kept.Common(&m.Reach, &s.seen)
			kept.Keep(&f.Places)
			if kept.Len() > most {
				best, most = s, kept.Len()
			}
		}
		petals = append(petals, f.through(best, d, victim.Digit))
		m.Reach.Keep(&best.seen)
		m.Grounds.Add(f.AllDigits, best.cells.With(stem))
		m.size += best.size
	}
	return len(petals) > 1 && f.report(func(s *Step) {
		s.Cells = []puzzle.Cell{stem}
		f.explainLinks(s, petals)
	})
}
