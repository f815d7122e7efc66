package rating

import (
	"slices"
	"sync"

	"example.com/ninefold/solver/grid"
)

// A linkSet says which constraints may link nodes. Slot 0 of a candidate is its
// cell, and slots 1 to 3 are its houses.
type linkSet struct {
	firstWeak   int // from true to false: this slot and those after it
	firstStrong int // from false to true: this slot, and those after it
	endStrong   int // up to but not including this one
}

const (
	cellSlot       = 0
	firstHouseSlot = 1
	slotCount      = 4
)

var (
	// xLinks keep to one digit.
	xLinks = linkSet{firstWeak: firstHouseSlot, firstStrong: firstHouseSlot, endStrong: slotCount}
	// yLinks lead to a true node only within a cell.
	yLinks   = linkSet{firstWeak: cellSlot, firstStrong: cellSlot, endStrong: firstHouseSlot}
	allLinks = linkSet{firstWeak: cellSlot, firstStrong: cellSlot, endStrong: slotCount}
)

// A link leads to a candidate by way of a constraint.
type link struct {
	to         candidate
	constraint constraint
}

// A candidate has 8 rivals in its cell, and 20 in its houses.
const (
	cellRivals = 8
	allRivals  = cellRivals + 20
)

// rivalsOf holds the links from each candidate to its rivals on an empty grid:
// those in its cell, then its box, row and column.
var rivalsOf = sync.OnceValue(func() *[candidates][allRivals]link {
	var table [candidates][allRivals]link
	for x := range candidate(candidates) {
		list := table[x][:0]
		for i, s := range &slots[x] {
			rivals := fullMask &^ s.bit
			if i > firstHouseSlot {
				rivals &^= 0b111 << (s.bit.first() / 3 * 3) // the places of a line that its box has listed
			}
			for ; rivals != 0; rivals = rivals.rest() {
				list = append(list, link{to: s.constraint.option(rivals.first()), constraint: s.constraint})
			}
		}
	}
	return &table
})

// weakLinks lists the rivals of each candidate, among some of the candidates
// of a position. Each list is made when it is first needed.
type weakLinks struct {
	among  *candidateFlags
	all    *[candidates][allRivals]link
	first  int // the first of a candidate's links in all that is allowed
	listed candidateFlags
	spans  [candidateRoom]struct{ from, to uint16 }
	links  []link
}

func (w *weakLinks) reset(among *candidateFlags, links linkSet) {
	w.among, w.all, w.first, w.links = among, rivalsOf(), links.firstWeak*cellRivals, w.links[:0]
	clear(w.listed[:candidates])
}

func (w *weakLinks) of(x candidate) []link {
	if w.listed[x&candidateMask] == 0 {
		w.list(x)
	}
	span := w.spans[x&candidateMask]
	return w.links[span.from:span.to]
}

func (w *weakLinks) list(x candidate) {
	const room = 32
	from := len(w.links)
	w.links = slices.Grow(w.links, room)
	list, among, n := (*[room]link)(w.links[from:from+room]), w.among, 0
	for _, rival := range w.all[x][w.first:] {
		list[n&(room-1)] = rival
		n += int(among[rival.to&candidateMask])
	}
	w.links, w.listed[x] = w.links[:from+n], 1
	w.spans[x].from, w.spans[x].to = uint16(from), uint16(from+n)
}

// strongLinks holds the constraints of a position that have just two options.
type strongLinks struct {
	all     []strongLink // those of cells, then those of houses; each pair of partners once
	inCells int
	// partners holds the partner of a candidate in each of its slots, or noCandidate.
	partners [candidateRoom][slotCount]candidate
	linked   candidateFlags // the candidates that have a partner
}

type strongLink struct {
	a, b       candidate
	constraint constraint
}

var noPartners = [slotCount]candidate{noCandidate, noCandidate, noCandidate, noCandidate}

func (s *strongLinks) load(m *marks) {
	if s.all == nil {
		s.all = make([]strongLink, 0, constraints)
		for x := range s.partners {
			s.partners[x] = noPartners
		}
	}
	for _, l := range s.all {
		s.partners[l.a&candidateMask], s.partners[l.b&candidateMask] = noPartners, noPartners
	}
	clear(s.linked[:candidates])
	s.all = s.all[:0]
	const inNineHouses = 9 * 9
	s.add(m, cellSlot, 0, grid.Cells)
	s.inCells = len(s.all)
	for i := range constraint(3) {
		s.add(m, firstHouseSlot+int(i), grid.Cells+i*inNineHouses, inNineHouses)
	}
}

// add adds the links among n constraints, which all take the same slot.
func (s *strongLinks) add(m *marks, slot int, first, n constraint) {
	var pairs [128]constraint
	count := 0
	for r := first; r < first+n; r++ {
		pairs[count&127] = r
		count += int(isPair[m.left(r)&fullMask])
	}
	all, listed := s.all[:constraints], len(s.all)
	for _, r := range pairs[:count] {
		options := m.left(r)
		a, b := r.option(options.first())&candidateMask, r.option(options.rest().first())&candidateMask
		all[listed] = strongLink{a: a, b: b, constraint: r}
		if s.partners[a][firstHouseSlot] != b { // or else their box has listed it
			listed++
		}
		s.partners[a][slot&3], s.partners[b][slot&3] = b, a
		s.linked[a], s.linked[b] = 1, 1
	}
	s.all = all[:listed]
}

// isPair is 1 for a mask of two, so that pairs are counted without a branch.
var isPair = func() (t [fullMask + 1]uint8) {
	for m := range fullMask + 1 {
		if m.len() == 2 {
			t[m] = 1
		}
	}
	return t
}()

// among returns the strong links that the set allows.
func (s *strongLinks) among(links linkSet) []strongLink {
	switch links {
	case xLinks:
		return s.all[s.inCells:]
	case yLinks:
		return s.all[:s.inCells]
	}
	return s.all
}

// partnersOf appends the links from x to each of its partners. A partner in
// both its box and a line gets the link of the box.
func (s *strongLinks) partnersOf(list []link, x candidate, links linkSet) []link {
	partners := &s.partners[x&candidateMask]
	for i := links.firstStrong; i < links.endStrong; i++ {
		y := partners[i&3]
		if y != noCandidate && (i <= firstHouseSlot || y != partners[firstHouseSlot]) {
			list = append(list, link{to: y, constraint: slots[x][i&3].constraint})
		}
	}
	return list
}
