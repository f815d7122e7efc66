package catalog

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// The rating has some techniques of its own. Most are other names for steps of the
// catalogue, and list those. Aligned exclusion tries each way to fill two or three
// cells, and keeps the candidates that are in a way that survives.

var ratingOnlyEntries = entries{
	DirectPointing: {
		id:     "direct-pointing",
		name:   "Direct pointing",
		family: Basics,
		band:   rating.Medium,
		lesson: "When a digit's places in a box all lie on one line, it cannot go on that line in another box. That " +
			"can leave the other box with just one place for it.",
		tell:  (*teller).locking,
		cases: []Technique{Pointing},
	},
	DirectHiddenPair: {
		id:     "direct-hidden-pair",
		name:   "Direct hidden pair",
		family: Basics,
		band:   rating.Medium,
		lesson: "When two digits fit only the same two cells of a row, column or box, those cells are taken. That can " +
			"leave a third digit with just one place there.",
		tell:  (*teller).hiddenSet,
		cases: []Technique{HiddenPair},
	},
	DirectHiddenTriplet: {
		id:     "direct-hidden-triplet",
		name:   "Direct hidden triplet",
		family: Basics,
		band:   rating.Medium,
		lesson: "When three digits fit only the same three cells of a row, column or box, those cells are taken. That " +
			"can leave a fourth digit with just one place there.",
		tell:  (*teller).hiddenSet,
		cases: []Technique{HiddenTriplet},
	},
	AlignedPairExclusion: {
		id:     "aligned-pair-exclusion",
		name:   "Aligned pair exclusion",
		family: AlmostLockedSets,
		band:   rating.Expert,
		lesson: "List the ways to fill two cells. Strike out each way that repeats a digit in a row, column or box, " +
			"or that takes both candidates of a cell that sees the two. A candidate that is in none of the remaining " +
			"ways can be removed.",
		find: alignments(2),
		tell: (*teller).aligned,
		many: true,
	},
	XCycle: {
		id:     "x-cycle",
		name:   "X-cycle",
		family: OneDigit,
		band:   rating.Expert,
		lesson: "Follow one digit round a closed loop on which it is true and false by turns. The loop can be filled " +
			"in just two ways, each the reverse of the other. A cell that sees the digit in both ways cannot hold it.",
		find: chainsBy(chainRules{inHouses: grid.AllDigits}),
		tell: (*teller).chain,
		many: true,
	},
	YCycle: {
		id:     "y-cycle",
		name:   "Y-cycle",
		family: Chains,
		band:   rating.Expert,
		lesson: "Cells with two candidates each form a closed loop, in which each one's digit decides the next. The " +
			"loop can be filled in just two ways. A cell that sees a digit in both ways cannot hold it. This is also " +
			"called an XY-loop.",
		find: chainsBy(chainRules{inCells: true}),
		tell: (*teller).chain,
		many: true,
	},
	ForcingXChain: {
		id:     "forcing-x-chain",
		name:   "X-chain",
		family: OneDigit,
		band:   rating.Expert,
		lesson: xChainLesson,
		tell:   (*teller).chain,
		cases:  []Technique{XChain},
		many:   true,
	},
	BidirectionalCycle: {
		id:     "bidirectional-cycle",
		name:   "Bidirectional cycle",
		family: Chains,
		band:   rating.Extreme,
		lesson: "Candidates form a closed loop on which they are true and false by turns, and every link works in " +
			"both directions. The loop can be filled in just two ways. A cell that sees a digit in both ways cannot " +
			"hold it. This is also called a continuous nice loop.",
		tell:  (*teller).chain,
		cases: []Technique{ContinuousLoop},
		many:  true,
	},
	ForcingChain: {
		id:     "forcing-chain",
		name:   "Forcing chain",
		family: Chains,
		band:   rating.Extreme,
		lesson: "Suppose that a candidate is false, and follow what that forces, one link at a time. If it makes " +
			"another candidate true, at least one of the two is true, and anything that clashes with both can be " +
			"removed. This is also called an alternating inference chain.",
		tell:  (*teller).chain,
		cases: []Technique{AIC},
		many:  true,
	},
	AlignedTripletExclusion: {
		id:     "aligned-triplet-exclusion",
		name:   "Aligned triplet exclusion",
		family: AlmostLockedSets,
		band:   rating.Extreme,
		lesson: "List the ways to fill three cells. Strike out each way that repeats a digit in a row, column or box, " +
			"or that takes every candidate of a cell that sees the three. A candidate that is in none of the " +
			"remaining ways can be removed.",
		find: alignments(3),
		tell: (*teller).aligned,
		many: true,
	},
}

// alignments returns the finder that tries every n cells that two excluders see. An
// excluder has at most n candidates, so that the n cells could take them all.
func alignments(n int) func(*Finder) bool {
	return func(f *Finder) bool {
		_, excluders, triples := f.ByCount()
		if n == 3 {
			excluders = excluders.Or(triples)
		}
		return f.align(nil, n, f.Empty, excluders)
	}
}

func (f *Finder) align(cells []grid.Cell, n int, offer, excluders board.Cells) bool {
	if len(cells) == n {
		return f.reportAlignment(cells, excluders)
	}
	for ; offer.Any(); offer = offer.Rest() {
		c := offer.First()
		if seen := excluders.And(cellset.Peers(c)); seen.Len() >= 2 && f.align(append(cells, c), n, offer.Rest(), seen) {
			return true
		}
	}
	return false
}

func (f *Finder) reportAlignment(cells []grid.Cell, excluders board.Cells) bool {
	m := f.begin(f.technique, len(cells))
	m.Reach.Add(grid.AllDigits, cellset.Of(cells...))
	m.Grounds.Add(grid.AllDigits, cellset.Of(cells...).Or(excluders))
	var failures []rating.Exclusion
	f.eachWay(cells, nil, func(digits []grid.Digit) {
		if failure, fails := f.exclusion(cells, digits, excluders); fails {
			failures = append(failures, failure)
			return
		}
		for i, d := range digits {
			m.Reach[d] = m.Reach[d].Except(cells[i])
		}
	})
	m.Reach.Keep(&f.Places)
	return f.report(func(s *Step) {
		s.Cells = slices.Clone(cells)
		s.Exclusions = filter(failures, func(e rating.Exclusion) bool {
			return !every(cells, func(c grid.Cell) bool { return !m.Reach[e.Digits[slices.Index(cells, c)]].Has(c) })
		})
	})
}

// eachWay visits each way to fill the cells that starts with the digits.
func (f *Finder) eachWay(cells []grid.Cell, digits []grid.Digit, visit func([]grid.Digit)) {
	if len(digits) == len(cells) {
		visit(digits)
		return
	}
	for d := range f.Digits[cells[len(digits)]].All() {
		f.eachWay(cells, append(slices.Clip(digits), d), visit)
	}
}

// exclusion says why a way to fill the cells fails, if it does.
func (f *Finder) exclusion(cells []grid.Cell, digits []grid.Digit, excluders board.Cells) (rating.Exclusion, bool) {
	var used grid.DigitSet
	for i, d := range digits {
		used |= d.Set()
		for k := range i {
			if digits[k] == d && cells[k].Sees(cells[i]) {
				return rating.Exclusion{Digits: digits, Repeats: true}, true
			}
		}
	}
	for c := range excluders.All() {
		if f.Digits[c]&^used == 0 {
			return rating.Exclusion{Digits: digits, Emptied: c}, true
		}
	}
	return rating.Exclusion{}, false
}

func (t *teller) aligned() {
	cells := t.s.Cells
	t.look("Look at %s, and at the cells that see %s.", and(cells), both(len(cells)))
	t.Where.MarkCells(draw.Pattern, cells...)
	t.show(func(x Candidate) bool {
		return slices.Contains(cells, x.Cell) || every(cells, x.Cell.Sees)
	})
	t.pattern(cells, grid.AllDigits)
	t.why("%s.", t.options(cells...))
	t.why("Write each way to fill %s as their digits, in that order. These ways fail:", and(cells))
	var repeats []string
	var emptying [grid.Cells][]string
	for _, e := range t.s.Exclusions {
		way := strings.ReplaceAll(join(e.Digits, ", "), ", ", "-")
		if e.Repeats {
			repeats = append(repeats, way)
		} else {
			emptying[e.Emptied] = append(emptying[e.Emptied], way)
		}
	}
	if len(repeats) > 0 {
		t.why("%s%s would put the same digit in two cells that see each other.", Indent, and(repeats))
	}
	for i, ways := range emptying {
		if c := []grid.Cell{grid.Cell(i)}; len(ways) > 0 {
			t.why("%s%s would leave nothing for %v, which can only be %s and sees %s.",
				Indent, and(ways), c[0], t.digits(c[0]), both(len(cells)))
			t.Argument.MarkCells(draw.Pattern, c...)
			t.Argument.Mark(draw.Note, t.p.among(c, grid.AllDigits)...)
		}
	}
	for _, x := range t.s.Eliminations {
		t.then("Every way in which %s fails.", claim(x, true))
	}
}
