package general

// A tally counts a digit's places in all the houses at once. Bit h of each word
// belongs to house h, and the four bits are the count less one:
//
//	places  1 2 3 4 5 ... 16
//	ones    0 1 0 1 0      1
//	twos    0 0 1 1 0      1
//	fours   0 0 0 0 1      1
//	eights  0 0 0 0 0      1
type tally struct{ ones, twos, fours, eights uint64 }

// noPlaces is the tally to start from.
var noPlaces = tally{ones: ^uint64(0), twos: ^uint64(0), fours: ^uint64(0), eights: ^uint64(0)}

// plus adds a place in some houses.
func (t tally) plus(houses uint64) tally {
	twos := houses & t.ones
	fours := twos & t.twos
	return tally{t.ones ^ houses, t.twos ^ twos, t.fours ^ fours, t.eights ^ fours&t.fours}
}

// minus takes a place from some houses.
func (t tally) minus(houses uint64) tally {
	twos := houses &^ t.ones
	fours := twos &^ t.twos
	return tally{t.ones ^ houses, t.twos ^ twos, t.fours ^ fours, t.eights ^ fours&^t.fours}
}

// emptiedSince returns the houses that have lost their last place: a count falls,
// and sets its top bit only by running under. It misses a house that lost more
// than eight at once.
func (t tally) emptiedSince(before tally) uint64 { return t.eights &^ before.eights }

// These return the houses with so many places.

func (t tally) one() uint64   { return ^(t.ones | t.twos | t.fours | t.eights) }
func (t tally) two() uint64   { return t.ones &^ (t.twos | t.fours | t.eights) }
func (t tally) three() uint64 { return t.twos &^ (t.ones | t.fours | t.eights) }
