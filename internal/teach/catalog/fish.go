package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A fish is n base houses whose places for a digit all lie in n cover houses. The
// base puts n of the digit in the cover, which has room for no more.
//
// A fin is a place in the base that the cover misses, or that is in two base
// houses. Either a fin is true or the fish holds, so a victim of the fish that
// sees every fin is false both ways.

var _ = define(entry{family: Fish}, entries{
	XWing: {
		id:   "x-wing",
		name: "X-wing",
		band: rating.Hard,
		lesson: "When a digit's places in two rows all lie in the same two columns, those rows supply the digit to " +
			"both columns. It can be removed from the rest of the columns. Rows and columns can swap roles.",
		size: 2,
		find: byDigit((*Finder).plainFish),
	},
	Swordfish: {
		id:   "swordfish",
		name: "Swordfish",
		band: rating.Hard,
		lesson: "When a digit's places in three rows all lie in the same three columns, those rows supply the digit " +
			"to all three columns. It can be removed from the rest of the columns. Rows and columns can swap roles.",
		size: 3,
		find: byDigit((*Finder).plainFish),
	},
	Jellyfish: {
		id:   "jellyfish",
		name: "Jellyfish",
		band: rating.Expert,
		lesson: "When a digit's places in four rows all lie in the same four columns, those rows supply the digit to " +
			"all four columns. It can be removed from the rest of the columns. Rows and columns can swap roles.",
		size: 4,
		find: byDigit((*Finder).plainFish),
	},
	FinnedXWing: {
		id:   "finned-x-wing",
		name: "Finned X-wing",
		band: rating.Expert,
		lesson: "Find an X-wing but for one or two extra places in one box, the fins. Either a fin holds the digit or " +
			"the X-wing stands. So the digit can be removed from the cells that the X-wing would clear and that also " +
			"see every fin.",
		size:  2,
		find:  byDigit((*Finder).finnedFish),
		cases: []Technique{SashimiXWing},
	},
	SashimiXWing: {
		id:   "sashimi-x-wing",
		name: "Sashimi X-wing",
		band: rating.Expert,
		lesson: "This is a finned X-wing that lacks the corner in the box of its fins. The argument is the same: " +
			"either a fin holds the digit or what is left of the X-wing stands. Remove the digit from the cells that " +
			"the X-wing would clear and that also see every fin.",
		size: 2,
		find: byDigit((*Finder).finnedFish),
	},
	FinnedSwordfish: {
		id:   "finned-swordfish",
		name: "Finned swordfish",
		band: rating.Expert,
		lesson: "Find a swordfish but for some extra places in one box, the fins. Either a fin holds the digit or the " +
			"swordfish stands. So the digit can be removed from the cells that the swordfish would clear and that " +
			"also see every fin.",
		size:  3,
		find:  byDigit((*Finder).finnedFish),
		cases: []Technique{SashimiSwordfish},
	},
	SashimiSwordfish: {
		id:   "sashimi-swordfish",
		name: "Sashimi swordfish",
		band: rating.Expert,
		lesson: "This is a finned swordfish in which one line has just one place apart from its fins. Either a fin " +
			"holds the digit or what is left of the swordfish stands. Remove the digit from the cells that the " +
			"swordfish would clear and that also see every fin.",
		size: 3,
		find: byDigit((*Finder).finnedFish),
	},
	FinnedJellyfish: {
		id:   "finned-jellyfish",
		name: "Finned jellyfish",
		band: rating.Expert,
		lesson: "Find a jellyfish but for some extra places in one box, the fins. Either a fin holds the digit or the " +
			"jellyfish stands. So the digit can be removed from the cells that the jellyfish would clear and that " +
			"also see every fin.",
		size:  4,
		find:  byDigit((*Finder).finnedFish),
		cases: []Technique{SashimiJellyfish},
	},
	SashimiJellyfish: {
		id:   "sashimi-jellyfish",
		name: "Sashimi jellyfish",
		band: rating.Expert,
		lesson: "This is a finned jellyfish in which one line has just one place apart from its fins. Either a fin " +
			"holds the digit or what is left of the jellyfish stands. Remove the digit from the cells that the " +
			"jellyfish would clear and that also see every fin.",
		size: 4,
		find: byDigit((*Finder).finnedFish),
	},
})

// A fish is a pattern of base and cover houses for one digit.
type fish struct {
	digit       puzzle.Digit
	base, cover board.Houses
}

// An orientation says which lines are the base of a fish, and which the cover.
type orientation struct {
	base, cover puzzle.House // the first of each
	byColumns   bool
}

func (f *Finder) orientations() [2]orientation {
	rows, columns := f.Rows.First(), f.Columns.First()
	return [...]orientation{{base: rows, cover: columns}, {base: columns, cover: rows, byColumns: true}}
}

// lines returns the numbers of a cell's base line and cover line, from 0.
func (f *Finder) lines(o orientation, c puzzle.Cell) (base, cover int) {
	if o.byColumns {
		return f.Column(c), f.Row(c)
	}
	return f.Row(c), f.Column(c)
}

// crossings returns, for each base line, the cover lines where it has a place.
func (f *Finder) crossings(o orientation, places board.Cells) (masks [puzzle.MaxSide]uint16) {
	for c := range places.All() {
		base, cover := f.lines(o, c)
		masks[base] |= 1 << cover
	}
	return masks
}

func (o orientation) fish(d puzzle.Digit, base, cover uint16) fish {
	return fish{digit: d, base: board.Houses(base) << o.base, cover: board.Houses(cover) << o.cover}
}

func (f *Finder) plainFish(d puzzle.Digit) bool {
	n := table[f.technique].size
	for _, o := range f.orientations() {
		lines := choice{items: f.crossings(o, f.Places.Of(d)), most: n}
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
func (f *Finder) finnedFish(d puzzle.Digit) bool {
	n := table[f.technique].size
	sashimi := f.technique == SashimiXWing || f.technique == SashimiSwordfish || f.technique == SashimiJellyfish
	for victim := range f.doomed(d).All() {
		for _, o := range f.orientations() {
			lines := choice{items: f.crossings(o, f.Places.Of(d).Without(f.Peers(victim)).Except(victim)), most: n - 1}
			_, victimsLine := f.lines(o, victim)
			// A line whose places the victim all sees is on offer too.
			open := uint16(f.Touched(f.Places.Of(d))&^f.HousesOf(victim)>>o.base) & uint16(f.AllDigits)
			found := lines.each(lines.fitting(0)&open, n, 0, 0, func(base, cover uint16) bool {
				pattern := o.fish(d, base, cover|1<<victimsLine)
				fins, reach := f.finsAndReach(pattern)
				return pattern.cover.Len() == n && fins.Any() && reach.And(f.Places.Of(d)).First() == victim &&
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
func (f *Finder) overlap(houses board.Houses) (once, twice board.Cells) {
	for h := range houses.All() {
		twice = twice.Or(once.And(f.HouseSet(h)))
		once = once.Or(f.HouseSet(h))
	}
	return once, twice
}

// finsAndReach returns the fins, and the cells that cannot hold the digit. One of
// the base is among them if it would use up two cover houses.
func (f *Finder) finsAndReach(p fish) (fins, reach board.Cells) {
	base, baseTwice := f.overlap(p.base)
	cover, coverTwice := f.overlap(p.cover)
	fins = base.Without(cover).Or(baseTwice).And(f.Places.Of(p.digit))
	return fins, cover.Without(base).Or(coverTwice).And(f.Seen(fins))
}

func (f *Finder) reportFish(p fish) bool {
	fins, reach := f.finsAndReach(p)
	if !reach.Meets(f.Places.Of(p.digit)) {
		return false
	}
	m := f.begin(f.technique, p.base.Len())
	m.Reach.Set(p.digit, reach)
	m.Grounds.Set(p.digit, f.CellsOf(p.base))
	if !fins.Any() && (p.base|p.cover)&^f.Lines == 0 {
		m.Grounds.Set(p.digit, f.CellsOf(p.base).Without(f.CellsOf(p.cover)))
	}
	return f.report(func(s *Step) {
		s.Houses, s.Cover, s.Digits = p.base.List(), p.cover.List(), p.digit.Set()
		s.Cells, s.Fins = f.CellsOf(p.base).And(f.Places.Of(p.digit)).List(), fins.List()
	})
}
