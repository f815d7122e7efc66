package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// The argument of a fish (see fish.go) holds for houses of any kind. A franken
// fish has boxes among its rows and columns, and a mutant fish also mixes rows
// with columns in its base or in its cover.

var _ = define(entry{family: LargeFish, band: rating.Extreme, many: true}, entries{
	FrankenFish: {
		id:   "franken-fish",
		name: "Franken fish",
		lesson: "This is a fish with a box in place of one or more of its lines. When a digit's places in some rows " +
			"and boxes all lie in as many columns and boxes, it can be removed from the rest of those. If there are " +
			"fins, only cells that see them all lose the digit.",
		find: byDigit((*Finder).largeFish),
	},
	MutantFish: {
		id:   "mutant-fish",
		name: "Mutant fish",
		lesson: "This is a fish of any rows, columns and boxes. When a digit's places in some of them all lie in as " +
			"many others, and no place is in two of the first, the digit can be removed from the rest of the others. " +
			"If there are fins, only cells that see them all lose the digit.",
		find:  byDigit((*Finder).largeFish),
		cases: []Technique{FrankenFish},
	},
})

const largestFish = 4

// A fishSearch looks for the fish that remove one victim. Were the victim true,
// it would take the fins and one cover house. The n base houses would then have
// no place in common, and n-1 cover houses would hold all their places.
type fishSearch struct {
	*Finder
	digit  puzzle.Digit
	victim puzzle.Cell
	places board.Cells  // those that the victim does not see
	covers board.Houses // the houses that may be in the cover
	size   int
}

func (f *Finder) largeFish(d puzzle.Digit) bool {
	for size := 2; size <= largestFish; size++ {
		for victim := range f.doomed(d).All() {
			s := fishSearch{Finder: f, digit: d, victim: victim, places: f.Places.Of(d).Without(f.Peers(victim)), size: size}
			var found bool
			if f.technique == MutantFish {
				found = s.run(f.AllHouses, f.AllHouses)
			} else {
				found = s.run(f.AllHouses&^f.Columns, f.AllHouses&^f.Rows) ||
					s.run(f.AllHouses&^f.Rows, f.AllHouses&^f.Columns)
			}
			if found {
				return true
			}
		}
	}
	return false
}

func (s *fishSearch) run(bases, covers board.Houses) bool {
	s.covers = covers
	return s.chooseBase(bases&s.Touched(s.places), 0, board.Cells{})
}

// chooseBase adds houses on offer to a base whose places are body.
func (s *fishSearch) chooseBase(offer, base board.Houses, body board.Cells) bool {
	if base.Len() == s.size {
		return s.chooseCover(base, 0, body)
	}
	for ; offer != 0; offer &= offer - 1 {
		h := offer.First()
		places := s.places.And(s.HouseSet(h))
		if places.Meets(body) || s.unrelated(body.Or(places)) >= s.size {
			continue
		}
		if s.chooseBase(offer&(offer-1), base|1<<h, body.Or(places)) {
			return true
		}
	}
	return false
}

// unrelated counts some of the cells of which no two share a house. A cover needs
// at least so many houses.
func (f *Finder) unrelated(cells board.Cells) (n int) {
	for ; cells.Any(); n++ {
		cells = cells.Rest().Without(f.Peers(cells.First()))
	}
	return n
}

// chooseCover adds houses for the places that are still open, and last the victim's.
func (s *fishSearch) chooseCover(base, cover board.Houses, open board.Cells) bool {
	free := s.covers &^ base &^ cover
	if last := cover.Len() == s.size-1; last != !open.Any() {
		return false
	}
	if !open.Any() {
		for h := range (s.HousesOf(s.victim) & free).All() {
			pattern := fish{digit: s.digit, base: base, cover: cover | 1<<h}
			if s.largeKind(pattern) == s.technique && s.reportFish(pattern) {
				return true
			}
		}
		return false
	}
	for h := range (s.HousesOf(open.First()) & free).All() {
		if s.chooseCover(base, cover|1<<h, open.Without(s.HouseSet(h))) {
			return true
		}
	}
	return false
}

// largeKind returns [FrankenFish] or [MutantFish], or [Unknown] for a fish of
// rows against columns.
func (f *Finder) largeKind(p fish) Technique {
	byRows := p.base&f.Columns == 0 && p.cover&f.Rows == 0
	byColumns := p.base&f.Rows == 0 && p.cover&f.Columns == 0
	switch {
	case !byRows && !byColumns:
		return MutantFish
	case (p.base|p.cover)&^f.Lines != 0:
		return FrankenFish
	default:
		return Unknown
	}
}
