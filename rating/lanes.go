package rating

import (
	"math/bits"
	"slices"
)

// lanes follows 64 assumptions at once, one in each bit of a word, to learn
// which of them fail and how soon. It keeps no parents: the few chains that
// matter are traced afterwards.
//
// A chain from x true to x false, read backwards with each node reversed, is
// such a chain too. So the two halves of the shortest one both start at x, and
// meet in the middle: at a strong link with both ends false, or at a weak link
// with both ends true. That halves the depth of the search.
type lanes struct {
	firstWeak int // of the linkSet
	sources   []candidate
	ends      []linkEnd // the candidates that have a strong link
	links     []endPair
	endOf     [candidates]uint16 // 1 + an index in ends, or 0
	filled    filledLanes
	history   []filledLanes // filled, after each round
	all       []candidate   // of the position, when screening
	failed    []failure
}

// filledLanes holds, by constraint, the lanes in which one of its options is true.
type filledLanes [constraintRoom]uint64

// An endPair is a strong link, as two indexes in ends.
type endPair struct{ a, b uint16 }

type linkEnd struct {
	constraints [4]constraint
	isTrue      uint64
	isFalse     uint64
	becoming    uint64 // the lanes in which the next round makes it true
}

// A failure is a candidate that implies its opposite, by a chain of that length.
type failure struct {
	candidate candidate
	length    int
}

// failures returns the sources that have a forcing chain of at most limit
// nodes. If shortestOnly is set, it may leave out all but those with the
// shortest chain.
func (l *lanes) failures(limit int, shortestOnly bool) []failure {
	l.failed = l.failed[:0]
	for sources := range slices.Chunk(l.sources, 64) {
		l.run(sources, limit, shortestOnly)
		if shortestOnly && len(l.failed) > 0 {
			limit = l.failed[len(l.failed)-1].length
		}
	}
	return l.failed
}

// load lists the strong links and the sources of the digits.
func (l *lanes) load(strong *strongLinks, links linkSet, sources *board, digits mask) {
	l.firstWeak, l.sources, l.ends, l.links = links.firstWeak, l.sources[:0], l.ends[:0], l.links[:0]
	clear(l.endOf[:])
	for _, link := range strong.among(links) {
		if digits.has(link.a.digit()) {
			l.links = append(l.links, endPair{a: l.end(link.a), b: l.end(link.b)})
		}
	}
	l.sources = sources.list(l.sources, digits)
}

// narrowToNewLinks drops suspects that can have no forcing chain through a
// strong link that is new since the position before. If a chain against z uses
// a link, then each of its two ends, assumed true, makes z false.
func (l *lanes) narrowToNewLinks(suspects *board, strong *strongLinks, before *marks) {
	l.load(strong, allLinks, &board{}, fullMask)
	for _, link := range strong.all {
		if before.left(link.constraint).len() > 2 {
			l.sources = append(l.sources, link.a, link.b)
		}
	}
	var narrowed board
	for ends := range slices.Chunk(l.sources, 64) {
		l.assume(ends)
		for moving := uint64(1); moving != 0; {
			var failed uint64
			l.falsify()
			failed, moving = l.affirm()
			if failed != 0 {
				return // a lane does not follow all links past a contradiction
			}
		}
		l.addDeniedByBothEnds(&narrowed, suspects)
	}
	*suspects = narrowed
}

// addDeniedByBothEnds adds the suspects that are false in an even lane and in
// the lane after it.
func (l *lanes) addDeniedByBothEnds(denied, suspects *board) {
	const evenLanes = 0x5555_5555_5555_5555
	for d, cells := range &suspects.places {
		for ; cells.Any(); cells = cells.Rest() {
			x := candidateAt(cells.First(), d)
			isFalse := l.filled.any(&weakConstraints[cellSlot][x])
			if isFalse&(isFalse>>1)&evenLanes == 0 {
				continue
			}
			if end := l.endOf[x]; end != 0 {
				isFalse &^= l.ends[end-1].isTrue
			}
			if isFalse&(isFalse>>1)&evenLanes != 0 {
				denied.places[d] = denied.places[d].With(x.cell())
			}
		}
	}
}

// end returns the index of a candidate in ends, adding it if need be.
func (l *lanes) end(x candidate) uint16 {
	if l.endOf[x] == 0 {
		l.ends = append(l.ends, linkEnd{})
		l.ends[len(l.ends)-1].constraints = weakConstraints[l.firstWeak][x]
		l.endOf[x] = uint16(len(l.ends))
	}
	return l.endOf[x] - 1
}

// weakConstraints holds, by linkSet.firstWeak, the constraints in which a
// candidate makes its rivals false. Its box stands in for its cell if that is
// not one of them.
var weakConstraints = func() (t [2][candidates][4]constraint) {
	for x, s := range slots[:candidates] {
		for first := range t {
			t[first][x] = [4]constraint{s[first].constraint, s[1].constraint, s[2].constraint, s[3].constraint}
		}
	}
	return t
}()

// any returns the lanes in which any of the constraints is filled.
func (t *filledLanes) any(r *[4]constraint) uint64 {
	return t[r[0]&constraintMask] | t[r[1]&constraintMask] | t[r[2]&constraintMask] | t[r[3]&constraintMask]
}

func (t *filledLanes) fill(r *[4]constraint, in uint64) {
	t[r[0]&constraintMask] |= in
	t[r[1]&constraintMask] |= in
	t[r[2]&constraintMask] |= in
	t[r[3]&constraintMask] |= in
}

// assume makes each source true in its lane.
func (l *lanes) assume(sources []candidate) {
	clear(l.filled[:constraints])
	for i := range l.ends {
		l.ends[i].isTrue, l.ends[i].becoming = 0, 0
	}
	for lane, x := range sources {
		l.filled.fill(&weakConstraints[l.firstWeak][x], 1<<lane)
		if e := l.endOf[x]; e != 0 {
			l.ends[e-1].isTrue |= 1 << lane
		}
	}
}

// run follows up to 64 sources, until none can fail within the limit.
func (l *lanes) run(sources []candidate, limit int, shortestOnly bool) {
	l.assume(sources)
	running := ^uint64(0) >> (64 - len(sources))
	for length := shortestForcingChain; length <= limit && running != 0; length += 2 {
		var failed uint64
		moving := running
		if length%4 == 0 {
			failed = l.falsify()
		} else {
			failed, moving = l.affirm()
		}
		for failed &= running; failed != 0; failed &= failed - 1 {
			l.failed = append(l.failed, failure{candidate: sources[bits.TrailingZeros64(failed)], length: length})
			running &^= failed & -failed
			if shortestOnly {
				moving = 0
			}
		}
		running &= moving
	}
}

// falsify follows the weak links, and returns the lanes in which both ends of
// a strong link are false.
func (l *lanes) falsify() (failed uint64) {
	ends := l.ends
	for i := range ends {
		e := &ends[i]
		e.isFalse = l.filled.any(&e.constraints) &^ e.isTrue
	}
	for _, link := range l.links {
		a, b := &ends[link.a], &ends[link.b]
		a.becoming |= b.isFalse
		b.becoming |= a.isFalse
		failed |= a.isFalse & b.isFalse
	}
	return failed
}

// affirm follows the strong links. It returns the lanes in which two rivals
// are true, and those that found anything new.
func (l *lanes) affirm() (failed, moving uint64) {
	for i := range l.ends {
		e := &l.ends[i]
		fresh := e.becoming &^ e.isTrue
		failed |= l.filled.any(&e.constraints) & fresh
		l.filled.fill(&e.constraints, fresh)
		e.isTrue |= fresh
		moving |= fresh
	}
	return failed, moving
}
