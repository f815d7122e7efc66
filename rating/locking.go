package rating

import (
	"math/bits"
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// If all the places of a digit in one house lie where a second house crosses
// it, the digit stands in the crossing, and so nowhere else in the second
// house. From a box to a line that is pointing, and from a line to a box it is
// claiming.

// A locking packs its kind, source house, crossed house and digit, a byte each,
// so that lockings sort in the order of the scan.
type locking uint32

// The kinds of locking.
const (
	boxToColumn = iota
	boxToRow
	columnToBox
	rowToBox
)

func newLocking(kind int, source, crossed grid.House, d int) locking {
	return locking(kind<<24 | int(source)<<16 | int(crossed)<<8 | d)
}

func (l locking) source() grid.House  { return grid.House(l >> 16) }
func (l locking) crossed() grid.House { return grid.House(l >> 8) }
func (l locking) digit() int          { return int(l & 15) }
func (l locking) points() bool        { return l.source() < grid.FirstRow }

// confined tells, for two or more places of a house, whether they lie in one of
// its thirds (a box's row, or a line's box), or one above the other in a box.
var confined = func() (t [fullMask + 1]struct{ inThird, inColumn bool }) {
	for m := range fullMask + 1 {
		for i := range 3 {
			t[m].inThird = t[m].inThird || m.len() > 1 && m&^(0o007<<(3*i)) == 0
			t[m].inColumn = t[m].inColumn || m.len() > 1 && m&^(0o111<<i) == 0
		}
	}
	return t
}()

// lockedHouses returns the houses that may be the source of a locking of a
// digit with those places. A third is the three cells that a box shares with a
// line. There is a locking at a third that is the only one with a place in its
// box but not in its line, or the other way round.
func lockedHouses(places cellSet) (houses uint32) {
	thirds := cellSet{Low: lockedRowThirds(places.Low), High: lockedRowThirds(places.High)}
	for ; thirds.Any(); thirds = thirds.Rest() {
		h := &housesOf[thirds.First()]
		houses |= 1<<(h[0]&31) | 1<<(h[1]&31)
	}
	// The same for columns, with the three rows of each band folded into one.
	fold := func(band uint64) uint64 { return (band | band>>9 | band>>18) & cellset.FirstRow }
	top, middle, bottom := fold(places.Low), fold(places.Low>>cellset.BandCells), fold(places.High)
	columns := top | middle<<9 | bottom<<18
	const stackStarts = 0o111_111_111
	for locked := lockedThirds(columns, stackStarts, 1, cellset.FirstRow); locked != 0; locked &= locked - 1 {
		at := bits.TrailingZeros64(locked)
		h := &housesOf[uint8(at/9*cellset.BandCells+at%9)]
		houses |= 1<<(h[0]&31) | 1<<(h[2]&31)
	}
	return houses
}

// lockedRowThirds returns the first cell of each such third of a row, in one
// word of a cellSet.
func lockedRowThirds(w uint64) uint64 {
	const thirdStarts = cellset.FirstColumn * 0o111
	return lockedThirds((w|w>>1|w>>2)&thirdStarts, cellset.FirstColumn, 3, cellset.BoxCorners)
}

// lockedThirds takes a bit for each third that has a place. They lie in groups
// of three, both across, step bits apart, and down, nine bits apart. It returns
// those that are alone in one of their groups but not in the other.
func lockedThirds(thirds, acrossStarts uint64, step uint, downStarts uint64) uint64 {
	shared := func(starts uint64, step uint) uint64 {
		a, b, c := thirds, thirds>>step, thirds>>(2*step)
		twice := (a&b | a&c | b&c) & starts
		return twice | twice<<step | twice<<(2*step)
	}
	return thirds & (shared(acrossStarts, step) ^ shared(downStarts, 9))
}

// lockings appends, in order, the lockings of the digits that remove something.
func (m *marks) lockings(list []locking, digits mask) []locking {
	for ; digits != 0; digits = digits.rest() {
		d := digits.first()
		for houses := lockedHouses(m.places[d]); houses != 0; houses &= houses - 1 {
			h := grid.House(bits.TrailingZeros32(houses))
			places := m.placesIn(h, d)
			how := confined[places&fullMask]
			if !how.inThird && (!how.inColumn || h >= grid.FirstRow) {
				continue
			}
			houses := &housesOf[houseList[h][places.first()]]
			var kind int
			var crossed grid.House
			switch {
			case h >= grid.FirstColumn:
				kind, crossed = columnToBox, houses[0]
			case h >= grid.FirstRow:
				kind, crossed = rowToBox, houses[0]
			case how.inThird:
				kind, crossed = boxToRow, houses[1]
			default:
				kind, crossed = boxToColumn, houses[2]
			}
			if m.placesIn(crossed, d).len() > places.len() {
				list = append(list, newLocking(kind, h, crossed, d))
			}
		}
	}
	slices.Sort(list)
	return list
}

// lock makes mv the locking.
func (m *marks) lock(l locking, mv *move, explain bool) {
	if l.points() {
		mv.begin(Pointing)
	} else {
		mv.begin(Claiming)
	}
	mv.eliminate(&m.board, houseSet[l.crossed()].Without(houseSet[l.source()]), bit(l.digit()))
	if explain {
		mv.evidence = Step{
			Houses: []grid.House{l.source()},
			Cover:  []grid.House{l.crossed()},
			Cells:  m.places[l.digit()].And(houseSet[l.source()]).List(),
			Digits: grid.DigitSet(bit(l.digit())),
		}
	}
}

// directPointing finds a pointing that leaves another box on its line with one
// place for the digit. There is no direct claiming: wherever one would apply,
// a single or a direct pointing comes first.
func (r *Rater) directPointing(_ *level, stale *scope) bool {
	r.locks = r.marks.lockings(r.locks[:0], stale.digits())
	*stale = 0
	for _, l := range r.locks {
		*stale |= digitScope(bit(l.digit()))
	}
	for _, l := range r.locks {
		if !l.points() {
			break
		}
		line, places := houseSet[l.crossed()], r.marks.places[l.digit()]
		for i := 0; i < 9; i += 3 {
			box := housesOf[houseList[l.crossed()][i]][0]
			if left := places.And(houseSet[box]).Without(line); left.Len() == 1 {
				r.marks.lock(l, &r.move, r.explain)
				r.direct(DirectPointing, candidateAt(left.First(), l.digit()))
				if r.explain {
					r.move.evidence.Houses = append(r.move.evidence.Houses, box)
				}
				return true
			}
		}
	}
	return false
}

// direct turns the move into the placement that its eliminations would allow.
// Sudoku Explainer throws those eliminations away. This does the same.
func (r *Rater) direct(t Technique, x candidate) {
	if r.explain {
		r.move.evidence.Implied = exportAll(r.move.removals)
	}
	r.move.begin(t)
	r.move.placement = x
}

// locking takes the first of the lockings that directPointing has listed.
func (r *Rater) locking(*level, *scope) bool {
	if len(r.locks) == 0 {
		return false
	}
	r.marks.lock(r.locks[0], &r.move, r.explain)
	return true
}
