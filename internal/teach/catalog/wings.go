package catalog

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// In a wing, a few cells cannot all avoid one digit, so no cell that sees each of
// its places among them can hold it. The W-wing, M-wing and remote pair are short
// chains (see chains.go), and the WXYZ-wing is two almost locked sets (see als.go).

var _ = define(entry{family: Wings}, entries{
	XYWing: {
		id:   "xy-wing",
		name: "XY-wing",
		band: rating.Hard,
		lesson: "A cell with just the candidates X and Y, the pivot, sees one cell with just X and Z and another with " +
			"just Y and Z, the pincers. Whichever the pivot is, one pincer is Z. So no cell that sees both pincers " +
			"can be Z.",
		find: (*Finder).pivotWings,
	},
	XYZWing: {
		id:   "xyz-wing",
		name: "XYZ-wing",
		band: rating.Hard,
		lesson: "A cell with just the candidates X, Y and Z, the pivot, sees one cell with just X and Z and another " +
			"with just Y and Z, the pincers. One of the three must be Z. So no cell that sees all three can be Z.",
		find: (*Finder).pivotWings,
	},
	RemotePair: {
		id:   "remote-pair",
		name: "Remote pair",
		band: rating.Expert,
		lesson: "In a chain of cells that all have the same two candidates, each seeing the next, the two digits " +
			"alternate. With an even number of cells the two ends differ, so no cell that sees both ends can hold " +
			"either digit.",
		find: (*Finder).remotePairs,
		many: true,
	},
	WWing: {
		id:   "w-wing",
		name: "W-wing",
		band: rating.Expert,
		lesson: "Two cells have just the candidates X and Y, and a row, column or box has just two places for Y, one " +
			"seeing each of them. So the two cells cannot both be Y: at least one is X, and no cell that sees both " +
			"can be X.",
		find: (*Finder).wWings,
	},
	MWing: {
		id:   "m-wing",
		name: "M-wing",
		band: rating.Extreme,
		lesson: "A cell has just the candidates X and Y. If it is Y, that forces Y into a second cell, which pushes X " +
			"out of there into a third. So the first cell or the third is X, and no cell that sees both can be.",
		find: (*Finder).mWings,
	},
	WXYZWing: {
		id:   "wxyz-wing",
		name: "WXYZ-wing",
		band: rating.Extreme,
		lesson: "Four cells have just four digits between them. For each digit but Z, all its places among them see " +
			"each other, so it can fill at most one of the cells. That fills three at most, so one of the four is Z, " +
			"and no cell that sees all their Zs can be.",
		find: (*Finder).wxyzWings,
	},
})

// pivotWings finds XY-wings and XYZ-wings.
func (f *Finder) pivotWings() bool {
	pivots := f.bivalue
	if f.technique == XYZWing {
		pivots = f.Having(3)
	}
	for pivot := range pivots.All() {
		for pincers := f.bivalue.And(f.Peers(pivot)); pincers.Any(); pincers = pincers.Rest() {
			a := pincers.First()
			if (f.Digits[a] | f.Digits[pivot]).Len() != 3 {
				continue
			}
			// The other pincer has the digit of the pivot that this one lacks.
			for b := range pincers.Rest().And(f.Places.Of(board.Lowest(f.Digits[pivot] &^ f.Digits[a]))).All() {
				if f.pivotWing(pivot, a, b) {
					return true
				}
			}
		}
	}
	return false
}

func (f *Finder) pivotWing(pivot, a, b puzzle.Cell) bool {
	digits, common := f.Digits[a]|f.Digits[b], f.Digits[a]&f.Digits[b]
	if common.Len() != 1 || f.Digits[pivot]|common != digits || f.Digits[pivot]&common != 0 && f.technique == XYWing {
		return false
	}
	z, cells := board.Lowest(common), puzzle.Only(pivot).With(a).With(b)
	reach := f.Seen(cells.And(f.Places.Of(z)))
	if !reach.Meets(f.Places.Of(z)) {
		return false
	}
	m := f.begin(f.technique, 3)
	m.Reach.Set(z, reach)
	m.Grounds.Add(f.AllDigits, cells)
	return f.report(func(s *Step) { s.Cells, s.Digits = []puzzle.Cell{pivot, a, b}, digits })
}

// across returns the link from a digit to the other one of a cell that has two.
func (f *Finder) across(c puzzle.Cell, d puzzle.Digit) link {
	return link{from: single(c, d), to: single(c, board.Lowest(f.Digits[c]&^d.Set())), kind: InCell}
}

// twins returns the cells that have the same two candidates as c, and c itself.
func (f *Finder) twins(c puzzle.Cell) board.Cells {
	pair := f.Digits[c]
	return f.bivalue.And(f.Places.Of(board.Lowest(pair))).And(f.Places.Of(board.Lowest(pair & (pair - 1))))
}

// The cells of a remote pair number from four to two in each of nine rows.
const (
	ShortestRemotePair = 4
	longestRemotePair  = 2 * 9
)

func (f *Finder) remotePairs() bool {
	f.links = slices.Grow(f.links[:0], longestRemotePair)
	for start := range f.bivalue.All() {
		twins := f.twins(start)
		first := f.across(start, board.Lowest(f.Digits[start]))
		if twins.Len() >= ShortestRemotePair && f.extendPairs(append(f.links, first), twins.Except(start)) {
			return true
		}
	}
	return false
}

// extendPairs reports a chain of twins, and all that the unused twins make of it.
func (f *Finder) extendPairs(links []link, unused board.Cells) bool {
	n, last := len(links), links[len(links)-1].to
	isPair := n >= ShortestRemotePair && n%2 == 0
	if isPair && last.cell() > links[0].from.cell() && f.reportChain(RemotePair, links, false) {
		return true
	}
	for c := range unused.And(f.Peers(last.cell())).All() {
		if n < longestRemotePair && f.extendPairs(append(links, f.across(c, last.digit)), unused.Except(c)) {
			return true
		}
	}
	return false
}

func (f *Finder) wWings() bool {
	for rest := f.bivalue; rest.Any(); rest = rest.Rest() {
		a := rest.First()
		for b := range f.twins(a).And(rest.Rest()).Without(f.Peers(a)).All() {
			seen := f.Peers(a).And(f.Peers(b))
			for z := range f.Digits[a].All() {
				if seen.Meets(f.Places.Of(z)) && f.wWing(a, b, z) {
					return true
				}
			}
		}
	}
	return false
}

func (f *Finder) wWing(a, b puzzle.Cell, z puzzle.Digit) bool {
	first, last := f.across(a, z), f.across(b, z).reversed()
	d := first.to.digit
	pairs := f.pairs(d)
	for near := range pairs.cells.And(f.Peers(a)).All() {
		for far := range pairs.partners[near].And(f.Peers(b)).All() {
			if f.reportChain(WWing, []link{first, f.pairLink(d, near, far), last}, false) {
				return true
			}
		}
	}
	return false
}

func (f *Finder) mWings() bool {
	for start := range f.bivalue.All() {
		first := f.across(start, board.Lowest(f.Digits[start]))
		if f.mWingsFrom(first) || f.mWingsFrom(first.reversed()) {
			return true
		}
	}
	return false
}

func (f *Finder) mWingsFrom(first link) bool {
	start, x, y := first.from.cell(), first.from.digit, first.to.digit
	xs, ys := f.pairs(x), f.pairs(y)
	for near := range ys.cells.And(f.Peers(start)).All() {
		for middles := ys.partners[near].And(xs.cells).Except(start); middles.Any(); middles = middles.Rest() {
			middle := middles.First()
			for end := range xs.partners[middle].Except(start).All() {
				if f.Places.Of(x).And(f.Peers(start)).Meets(f.Peers(end)) &&
					f.reportChain(MWing, []link{first, f.pairLink(y, near, middle), f.pairLink(x, middle, end)}, false) {
					return true
				}
			}
		}
	}
	return false
}

// wxyzWings pairs a set of three cells with one cell, or two sets of two cells.
func (f *Finder) wxyzWings() bool {
	const cells = 4
	sets := f.almostLockedSets(cells - 1)
	singles := f.bivalue.Len() // the sets go from the smallest
	for i := singles; i < len(sets) && sets[i].size < cells; i++ {
		a := sets[i]
		// The other set shares two digits with it, each of which has a place in its sight.
		inSight, sight := f.sightOf(a)
		from, to := singles, i
		if a.size == cells-1 {
			from, to, sight = 0, singles, sight.And(f.bivalue).Without(f.CellsOf(a.houses))
		}
		if inSight.Len() < 2 || !sight.Any() {
			continue
		}
		for k, digits := range f.sets.digits[from:to] {
			b := sets[from+k]
			if (digits&inSight).Len() == 2 && (a.digits|digits).Len() == cells &&
				a.houses&b.houses == 0 && !a.cells.Meets(b.cells) && f.pairSets(b, a) {
				return true
			}
		}
	}
	return false
}
