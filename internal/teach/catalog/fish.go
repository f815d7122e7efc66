package catalog

import (
	"fmt"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A fish is n base houses whose places for a digit all lie in n cover houses. The
// base puts n of the digit in the cover, which has room for no more.
//
// A fin is a place in the base that the cover misses, or that is in two base
// houses. Either a fin is true or the fish holds, so a victim of the fish that
// sees every fin is false both ways.

var fishEntries = entries{
	XWing: {
		id:     "x-wing",
		name:   "X-wing",
		family: Fish,
		band:   rating.Hard,
		lesson: "When a digit's places in two rows all lie in the same two columns, those rows supply the digit to " +
			"both columns. It can be removed from the rest of the columns. Rows and columns can swap roles.",
		size: 2,
		find: byDigit((*Finder).plainFish),
		tell: (*teller).fish,
	},
	Swordfish: {
		id:     "swordfish",
		name:   "Swordfish",
		family: Fish,
		band:   rating.Hard,
		lesson: "When a digit's places in three rows all lie in the same three columns, those rows supply the digit " +
			"to all three columns. It can be removed from the rest of the columns. Rows and columns can swap roles.",
		size: 3,
		find: byDigit((*Finder).plainFish),
		tell: (*teller).fish,
	},
	Jellyfish: {
		id:     "jellyfish",
		name:   "Jellyfish",
		family: Fish,
		band:   rating.Expert,
		lesson: "When a digit's places in four rows all lie in the same four columns, those rows supply the digit to " +
			"all four columns. It can be removed from the rest of the columns. Rows and columns can swap roles.",
		size: 4,
		find: byDigit((*Finder).plainFish),
		tell: (*teller).fish,
	},
	FinnedXWing: {
		id:     "finned-x-wing",
		name:   "Finned X-wing",
		family: Fish,
		band:   rating.Expert,
		lesson: "Find an X-wing but for one or two extra places in one box, the fins. Either a fin holds the digit or " +
			"the X-wing stands. So the digit can be removed from the cells that the X-wing would clear and that also " +
			"see every fin.",
		size:  2,
		find:  byDigit((*Finder).finnedFish),
		tell:  (*teller).finnedFish,
		cases: []Technique{SashimiXWing},
	},
	SashimiXWing: {
		id:     "sashimi-x-wing",
		name:   "Sashimi X-wing",
		family: Fish,
		band:   rating.Expert,
		lesson: "This is a finned X-wing that lacks the corner in the box of its fins. The argument is the same: " +
			"either a fin holds the digit or what is left of the X-wing stands. Remove the digit from the cells that " +
			"the X-wing would clear and that also see every fin.",
		size: 2,
		find: byDigit((*Finder).finnedFish),
		tell: (*teller).finnedFish,
	},
	FinnedSwordfish: {
		id:     "finned-swordfish",
		name:   "Finned swordfish",
		family: Fish,
		band:   rating.Expert,
		lesson: "Find a swordfish but for some extra places in one box, the fins. Either a fin holds the digit or the " +
			"swordfish stands. So the digit can be removed from the cells that the swordfish would clear and that " +
			"also see every fin.",
		size:  3,
		find:  byDigit((*Finder).finnedFish),
		tell:  (*teller).finnedFish,
		cases: []Technique{SashimiSwordfish},
	},
	SashimiSwordfish: {
		id:     "sashimi-swordfish",
		name:   "Sashimi swordfish",
		family: Fish,
		band:   rating.Expert,
		lesson: "This is a finned swordfish in which one line has just one place apart from its fins. Either a fin " +
			"holds the digit or what is left of the swordfish stands. Remove the digit from the cells that the " +
			"swordfish would clear and that also see every fin.",
		size: 3,
		find: byDigit((*Finder).finnedFish),
		tell: (*teller).finnedFish,
	},
	FinnedJellyfish: {
		id:     "finned-jellyfish",
		name:   "Finned jellyfish",
		family: Fish,
		band:   rating.Expert,
		lesson: "Find a jellyfish but for some extra places in one box, the fins. Either a fin holds the digit or the " +
			"jellyfish stands. So the digit can be removed from the cells that the jellyfish would clear and that " +
			"also see every fin.",
		size:  4,
		find:  byDigit((*Finder).finnedFish),
		tell:  (*teller).finnedFish,
		cases: []Technique{SashimiJellyfish},
	},
	SashimiJellyfish: {
		id:     "sashimi-jellyfish",
		name:   "Sashimi jellyfish",
		family: Fish,
		band:   rating.Expert,
		lesson: "This is a finned jellyfish in which one line has just one place apart from its fins. Either a fin " +
			"holds the digit or what is left of the jellyfish stands. Remove the digit from the cells that the " +
			"jellyfish would clear and that also see every fin.",
		size: 4,
		find: byDigit((*Finder).finnedFish),
		tell: (*teller).finnedFish,
	},
}

// A fish is a pattern of base and cover houses for one digit.
type fish struct {
	digit       grid.Digit
	base, cover board.Houses
}

// An orientation says which lines are the base of a fish, and which the cover.
type orientation struct{ base, cover grid.House }

var orientations = [...]orientation{
	{base: grid.FirstRow, cover: grid.FirstColumn},
	{base: grid.FirstColumn, cover: grid.FirstRow},
}

// lines returns the numbers of a cell's base line and cover line, from 0.
func (o orientation) lines(c grid.Cell) (base, cover int) {
	if o.base == grid.FirstRow {
		return c.Row(), c.Column()
	}
	return c.Column(), c.Row()
}

// crossings returns, for each base line, the cover lines where it has a place.
func (o orientation) crossings(places board.Cells) (masks [9]uint16) {
	for c := range places.All() {
		base, cover := o.lines(c)
		masks[base] |= 1 << cover
	}
	return masks
}

func (o orientation) fish(d grid.Digit, base, cover uint16) fish {
	return fish{digit: d, base: board.Houses(base) << o.base, cover: board.Houses(cover) << o.cover}
}

func (f *Finder) plainFish(d grid.Digit) bool {
	n := table[f.technique].size
	for _, o := range orientations {
		lines := choice{items: o.crossings(f.Places[d]), most: n}
		found := lines.each(lines.fitting(2), n, 0, 0, func(base, cover uint16) bool {
			return f.reportFish(o.fish(d, base, cover))
		})
		if found {
			return true
		}
	}
	return false
}

// finnedFish starts from a victim. Were it true, it would take the fins and one
// cover line, and leave n base lines with only n-1 cover lines between them.
func (f *Finder) finnedFish(d grid.Digit) bool {
	n := table[f.technique].size
	sashimi := f.technique == SashimiXWing || f.technique == SashimiSwordfish || f.technique == SashimiJellyfish
	for victim := range f.doomed(d).All() {
		for _, o := range orientations {
			lines := choice{items: o.crossings(f.Places[d].Without(cellset.Peers(victim)).Except(victim)), most: n - 1}
			_, victimsLine := o.lines(victim)
			found := lines.each(lines.fitting(1), n, 0, 0, func(base, cover uint16) bool {
				pattern := o.fish(d, base, cover|1<<victimsLine)
				fins, reach := pattern.finsAndReach(f.Places[d])
				return pattern.cover.Len() == n && fins.Any() && reach.And(f.Places[d]).First() == victim &&
					f.isSashimi(pattern, fins) == sashimi && f.reportFish(pattern)
			})
			if found {
				return true
			}
		}
	}
	return false
}

// isSashimi reports whether a base house would have fewer than two places without the fins.
func (f *Finder) isSashimi(pattern fish, fins board.Cells) bool {
	for h := range pattern.base.All() {
		if f.In(h, pattern.digit).Without(fins).Len() < 2 {
			return true
		}
	}
	return false
}

// overlap returns the cells that are in one or more of the houses, and in two or more.
func overlap(houses board.Houses) (once, twice board.Cells) {
	for h := range houses.All() {
		twice = twice.Or(once.And(board.House(h)))
		once = once.Or(board.House(h))
	}
	return once, twice
}

// finsAndReach returns the fins, and the cells that cannot hold the digit. One of
// the base is among them if it would use up two cover houses.
func (p fish) finsAndReach(places board.Cells) (fins, reach board.Cells) {
	base, baseTwice := overlap(p.base)
	cover, coverTwice := overlap(p.cover)
	fins = base.Without(cover).Or(baseTwice).And(places)
	return fins, cover.Without(base).Or(coverTwice).And(fins.Seen())
}

func (f *Finder) reportFish(p fish) bool {
	fins, reach := p.finsAndReach(f.Places[p.digit])
	if !reach.Meets(f.Places[p.digit]) {
		return false
	}
	m := f.begin(f.technique, p.base.Len())
	m.Reach[p.digit], m.Grounds[p.digit] = reach, p.base.Cells()
	if !fins.Any() && (p.base|p.cover)&board.Boxes == 0 {
		m.Grounds[p.digit] = p.base.Cells().Without(p.cover.Cells())
	}
	return f.report(func(s *Step) {
		s.Houses, s.Cover, s.Digits = p.base.List(), p.cover.List(), p.digit.Set()
		s.Cells, s.Fins = p.base.Cells().And(f.Places[p.digit]).List(), fins.List()
	})
}

// tellBase opens the account of any fish.
func (t *teller) tellBase() {
	t.showDigits(t.s.Digits)
	t.pattern(t.s.Cells, t.s.Digits)
	for _, h := range t.s.Houses {
		t.why("%s.", capital(t.places(h, t.s.Digits)))
	}
}

func (t *teller) fish() {
	d, n, base, cover := board.Lowest(t.s.Digits), len(t.s.Houses), kind(t.s.Houses[0]), kind(t.s.Cover[0])
	t.look("Look at where %d can go, %s by %s.", d, base, base)
	t.tellBase()
	t.why("All of these are in %s. Each of the %s %ss puts its %d in a different %s, so %s %ss get their %d from them.",
		houses(t.s.Cover), count(n), base, d, cover, both(n), cover, d)
	t.then("No other cell of %s can be %d.", houses(t.s.Cover), d)
}

// finnedFish tells a fish with fins, or with houses of several kinds.
func (t *teller) finnedFish() {
	s, d := t.s, board.Lowest(t.s.Digits)
	t.look("Look at where %d can go in %s.", d, houses(s.Houses))
	t.Where.MarkHouses(draw.Base, s.Houses...)
	t.tellBase()
	supply := fmt.Sprintf("%s put %s %ds in %s, which have room for no more",
		houses(s.Houses), count(len(s.Houses)), d, houses(s.Cover))
	if len(s.Fins) == 0 {
		t.why("All of these are in %s.", houses(s.Cover))
		t.why("So %s.", supply)
	} else {
		t.Argument.MarkCells(draw.Fin, s.Fins...)
		t.Argument.Mark(draw.Fin, t.p.among(s.Fins, s.Digits)...)
		t.why("Apart from the %s %s, all of these are in %s.",
			plural(len(s.Fins), "fin", "fins"), and(s.Fins), houses(s.Cover))
		t.why("So either %s is %d, or %s.", plural(len(s.Fins), "the fin", "a fin"), d, supply)
	}
	victims := cellsOf(s.Eliminations)
	for _, h := range s.Cover {
		outside := filter(except(victims, s.Cells...), func(c grid.Cell) bool { return inAny(c, h) })
		if len(outside) > 0 {
			t.then("%s %s in %v, outside the fish.", and(outside), plural(len(outside), "is", "are"), h)
			victims = except(victims, outside...)
		}
	}
	for _, c := range victims {
		covers := filter(s.Cover, board.HousesOf(c).Has)
		t.then("%v is in %s, so %d there would leave too few houses for the rest of the fish.", c, houses(covers), d)
	}
	if len(s.Fins) > 0 {
		t.then("%s, so %d is ruled out there whether or not %s holds it.",
			sight(cellsOf(s.Eliminations), s.Fins), d, plural(len(s.Fins), "the fin", "a fin"))
	}
}
