package catalog

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// The rating has some techniques of its own. Most are other names for steps of the
// catalogue, and list those. Aligned exclusion tries each way to fill two or three
// cells, and keeps the candidates that are in a way that survives.

var _ = define(entry{}, entries{
	DirectPointing: {
		id:     "direct-pointing",
		name:   "Direct pointing",
		family: Basics,
		band:   rating.Medium,
		lesson: "When a digit's places in a box all lie on one line, it cannot go on that line in another box. That " +
			"can leave the other box with just one place for it.",
		cases: []Technique{Pointing},
	},
	DirectHiddenPair: {
		id:     "direct-hidden-pair",
		name:   "Direct hidden pair",
		family: Basics,
		band:   rating.Medium,
		lesson: "When two digits fit only the same two cells of a row, column or box, those cells are taken. That can " +
			"leave a third digit with just one place there.",
		cases: []Technique{HiddenPair},
	},
	DirectHiddenTriplet: {
		id:     "direct-hidden-triplet",
		name:   "Direct hidden triplet",
		family: Basics,
		band:   rating.Medium,
		lesson: "When three digits fit only the same three cells of a row, column or box, those cells are taken. That " +
			"can leave a fourth digit with just one place there.",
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
		find:     alignments(2),
		taughtAs: ALSXZ,
		many:     true,
	},
	XCycle: {
		id:     "x-cycle",
		name:   "X-cycle",
		family: OneDigit,
		band:   rating.Expert,
		lesson: "Follow one digit round a closed loop on which it is true and false by turns. The loop can be filled " +
			"in just two ways, each the reverse of the other. A cell that sees the digit in both ways cannot hold it.",
		find:     chainsBy(chainRules{inHouses: everyDigit}),
		taughtAs: ContinuousLoop,
		many:     true,
	},
	YCycle: {
		id:     "y-cycle",
		name:   "Y-cycle",
		family: Chains,
		band:   rating.Expert,
		lesson: "Cells with two candidates each form a closed loop, in which each one's digit decides the next. The " +
			"loop can be filled in just two ways. A cell that sees a digit in both ways cannot hold it. This is also " +
			"called an XY-loop.",
		find:     chainsBy(chainRules{inCells: true}),
		taughtAs: ContinuousLoop,
		many:     true,
	},
	ForcingXChain: {
		id:     "forcing-x-chain",
		name:   "X-chain",
		family: OneDigit,
		band:   rating.Expert,
		lesson: xChainLesson,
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
		find:     alignments(3),
		taughtAs: ALSXZ,
		many:     true,
	},
})

// alignments returns the finder that tries every n cells that two excluders see. An
// excluder has at most n candidates, so that the n cells could take them all.
func alignments(n int) func(*Finder) bool {
	return func(f *Finder) bool {
		excluders := f.bivalue.Or(f.Having(n))
		return f.align(nil, n, f.Empty, excluders)
	}
}

func (f *Finder) align(cells []puzzle.Cell, n int, offer, excluders board.Cells) bool {
	if len(cells) == n {
		return f.reportAlignment(cells, excluders)
	}
	for ; offer.Any(); offer = offer.Rest() {
		c := offer.First()
		if seen := excluders.And(f.Peers(c)); seen.Len() >= 2 && f.align(append(cells, c), n, offer.Rest(), seen) {
			return true
		}
	}
	return false
}

func (f *Finder) reportAlignment(cells []puzzle.Cell, excluders board.Cells) bool {
	m := f.begin(f.technique, len(cells))
	m.Reach.Add(f.AllDigits, puzzle.SetOf(cells...))
	m.Grounds.Add(f.AllDigits, puzzle.SetOf(cells...).Or(excluders))
	var failures []Exclusion
	f.eachWay(cells, nil, func(digits []puzzle.Digit) {
		if failure, fails := f.exclusion(cells, digits, excluders); fails {
			failures = append(failures, failure)
			return
		}
		for i, d := range digits {
			m.Reach.Drop(d.Set(), puzzle.Only(cells[i]))
		}
	})
	m.Reach.Keep(&f.Places)
	return f.report(func(s *Step) {
		s.Cells = slices.Clone(cells)
		s.Exclusions = Filter(failures, func(e Exclusion) bool {
			isVictim := func(c puzzle.Cell) bool { return m.Reach.Has(at(c, e.Digits[slices.Index(cells, c)])) }
			return slices.ContainsFunc(cells, isVictim)
		})
	})
}

// eachWay visits each way to fill the cells that starts with the digits.
func (f *Finder) eachWay(cells []puzzle.Cell, digits []puzzle.Digit, visit func([]puzzle.Digit)) {
	if len(digits) == len(cells) {
		visit(digits)
		return
	}
	for d := range f.Digits[cells[len(digits)]].All() {
		f.eachWay(cells, append(slices.Clip(digits), d), visit)
	}
}

// exclusion says why a way to fill the cells fails, if it does.
func (f *Finder) exclusion(cells []puzzle.Cell, digits []puzzle.Digit, excluders board.Cells) (Exclusion, bool) {
	var used puzzle.DigitSet
	for i, d := range digits {
		used |= d.Set()
		for k := range i {
			if digits[k] == d && f.Sees(cells[k], cells[i]) {
				return Exclusion{Digits: digits, Repeats: true}, true
			}
		}
	}
	for c := range excluders.All() {
		if f.Digits[c]&^used == 0 {
			return Exclusion{Digits: digits, Emptied: c}, true
		}
	}
	return Exclusion{}, false
}
