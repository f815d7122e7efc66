package rating

import "example.com/ninefold/solver/grid"

// A digit with one place left in a house stands there: a hidden single. A cell
// with one candidate left holds it: a naked single.

// The scores of a hidden single.
const (
	lastCellScore   Score = 10
	boxSingleScore  Score = 12
	lineSingleScore Score = 15
)

// firstSingle returns the hidden single that the ladder takes next, or a score
// of 0 if there is none.
func (b *board) firstSingle(t *truth) (candidate, grid.House, Score) {
	for _, h := range &scanOrder {
		if s := b.empty.and(houseSet[h]); s.len() == 1 {
			return candidateAt(s.first(), int(t.grid[s.first()])-1), h, lastCellScore
		}
	}
	for _, h := range &scanOrder {
		for d := range b.places {
			if s := b.places[d].and(houseSet[h]); s.len() == 1 {
				if h < grid.FirstRow {
					return candidateAt(s.first(), d), h, boxSingleScore
				}
				return candidateAt(s.first(), d), h, lineSingleScore
			}
		}
	}
	return noCandidate, 0, 0
}

func (r *Rater) hiddenSingle() bool {
	x, h, score := r.board.firstSingle(&r.truth)
	if score == 0 {
		return false
	}
	r.single(HiddenSingle, x)
	r.move.score = score
	if r.explain {
		r.move.evidence.Houses = []grid.House{h}
	}
	return true
}

func (r *Rater) nakedSingle() bool {
	one, _, _ := r.marks.crowding()
	if !one.any() {
		return false
	}
	c := one.first()
	r.single(NakedSingle, candidateAt(c, r.marks.digitsOf(c).first()))
	return true
}

func (r *Rater) single(t Technique, x candidate) {
	r.move.begin(t)
	r.move.placement = x
	if r.explain {
		r.move.evidence = Step{Cells: []grid.Cell{x.cell()}, Digits: grid.DigitSet(bit(x.digit()))}
	}
}

// sweep places hidden singles until there are none, and adds them to the tally.
//
// A single stays one, at the same score or a lower one, until it is placed. So
// the order changes neither the board at the end nor the hardest score, and
// whole waves of singles can be placed at once.
func (b *board) sweep(t *truth, sum *tally) {
	start := *b
	var first, hardest Score
	for b.empty.any() {
		wave, score := b.wave(t, &sum.labour)
		if score == 0 {
			break
		}
		if first == 0 {
			first = score
		}
		hardest = max(hardest, score)
		b.fill(wave, t)
	}
	if hardest == 0 {
		return
	}
	n := start.empty.without(b.empty).len()
	if sum.ER == 0 {
		// A wave of box singles may hold last cells, which score less.
		if last := start.fillLastCells(t); last == n {
			first, hardest = lastCellScore, lastCellScore
		} else if last > 0 {
			first = lastCellScore
		}
	}
	sum.add(HiddenSingle, n, first, hardest, true)
}

// wave returns the cells of all the box singles; or else of the last cells of
// lines; or else of the line singles. A true candidate is a hidden single when
// its house has no false candidate of its digit.
func (b *board) wave(t *truth, work *labour) (cellSet, Score) {
	var inBox, inLine cellSet
	for d := range b.places {
		right := t.cells[d]
		inBox = inBox.or(right.without(b.places[d].without(right).boxes()))
	}
	if inBox = inBox.and(b.empty); inBox.any() {
		work.scan(b.empty, inBox, boxSingleScore)
		return inBox, boxSingleScore
	}
	for d := range b.places {
		right := t.cells[d]
		wrong := b.places[d].without(right)
		inLine = inLine.or(right.without(wrong.rows().and(wrong.columns())))
	}
	if inLine = inLine.and(b.empty); !inLine.any() {
		return inLine, 0
	}
	score := lineSingleScore
	if last := b.lastCells(inLine); last.any() {
		inLine, score = last, lastCellScore
	}
	work.scan(b.empty, inLine, score)
	return inLine, score
}

// lastCells returns those of the cells that are the last empty one of a house.
func (b *board) lastCells(cells cellSet) (last cellSet) {
	for ; cells.any(); cells = cells.rest() {
		c := cells.first()
		others, h := b.empty.without(only[c]), &housesOf[c]
		if !others.meets(houseSet[h[0]]) || !others.meets(houseSet[h[1]]) || !others.meets(houseSet[h[2]]) {
			last = last.or(only[c])
		}
	}
	return last
}

// fillLastCells fills last cells until there are none, and counts them.
func (b *board) fillLastCells(t *truth) (n int) {
	for {
		var last cellSet
		for _, house := range houseSet[:grid.Houses] {
			if s := b.empty.and(house); s.len() == 1 {
				last = last.or(s)
			}
		}
		if !last.any() {
			return n
		}
		n += last.len()
		b.fill(last, t)
	}
}

// fill places the solution's digit in each of the cells.
func (b *board) fill(cells cellSet, t *truth) {
	b.empty = b.empty.without(cells)
	for ; cells.any(); cells = cells.rest() {
		c := cells.first()
		places := &b.places[t.grid[c]-1]
		*places = places.without(peers[c])
	}
	for d := range b.places {
		b.places[d] = b.places[d].and(b.empty)
	}
}
