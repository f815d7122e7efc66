package rating

import (
	"cmp"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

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
func (b *board) firstSingle(sol *solution) (candidate, grid.House, Score) {
	for _, h := range &scanOrder {
		if s := b.empty.And(houseSet[h]); s.Len() == 1 {
			return candidateAt(s.First(), sol.digitAt(s.First())), h, lastCellScore
		}
	}
	for _, h := range &scanOrder {
		for d := range b.places {
			if s := b.places[d].And(houseSet[h]); s.Len() == 1 {
				if h < grid.FirstRow {
					return candidateAt(s.First(), d), h, boxSingleScore
				}
				return candidateAt(s.First(), d), h, lineSingleScore
			}
		}
	}
	return noCandidate, 0, 0
}

func (r *Rater) hiddenSingle() bool {
	x, h, score := r.board.firstSingle(&r.solution)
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

func (r *Rater) nakedSingle(*level, *scope) bool {
	one := r.board.nakedSingles(&r.solution)
	if !one.Any() {
		return false
	}
	c := one.First()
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

// placeHiddenSingles places hidden singles until there are none, and adds them to the tally.
//
// A single stays one, at the same score or a lower one, until it is placed. So
// the order changes neither the board at the end nor the hardest score, and
// whole waves of singles can be placed at once.
func (b *board) placeHiddenSingles(sol *solution, sum *tally, work *effort) {
	start := *b
	var first, hardest Score
	place := func(wave cellSet, score Score) {
		first, hardest = cmp.Or(first, score), max(hardest, score)
		b.fill(wave, sol)
	}
	for b.empty.Any() {
		for wave := b.boxSingles(sol); wave.Any(); wave = b.boxSingles(sol) {
			work.boxWave(b, wave)
			place(wave, boxSingleScore)
		}
		wave := b.lineSingles(sol)
		if !wave.Any() {
			break
		}
		if last := b.lastCells(wave); last.Any() {
			place(last, lastCellScore)
		} else {
			work.lineWave(b, sol, wave)
			place(wave, lineSingleScore)
		}
	}
	if hardest == 0 {
		return
	}
	n := start.empty.Without(b.empty).Len()
	if sum.ER == 0 {
		// A wave of box singles may hold last cells, which score less.
		lastCells := start.fillLastCells(sol)
		if lastCells > 0 {
			first = lastCellScore
		}
		if lastCells == n {
			hardest = lastCellScore
		}
	}
	sum.add(HiddenSingle, n, first, hardest, true)
}

// boxSingles returns the cells of the hidden singles in boxes: the true
// candidates whose box has no false candidate of their digit.
func (b *board) boxSingles(sol *solution) (cells cellSet) {
	for d := range b.places {
		right := sol.cells[d]
		cells = cells.Or(right.Without(b.places[d].Without(right).Boxes()))
	}
	return cells.And(b.empty)
}

// lineSingles is boxSingles for rows and columns.
func (b *board) lineSingles(sol *solution) (cells cellSet) {
	for d := range b.places {
		right := sol.cells[d]
		wrong := b.places[d].Without(right)
		cells = cells.Or(right.Without(wrong.Rows().And(wrong.Columns())))
	}
	return cells.And(b.empty)
}

// nakedSingles returns the empty cells with no false candidate.
func (b *board) nakedSingles(sol *solution) cellSet {
	cells := b.empty
	for d := range b.places {
		cells = cells.Without(b.places[d].Without(sol.cells[d]))
	}
	return cells
}

// lastCells returns those of the cells that are the last empty one of a house.
func (b *board) lastCells(cells cellSet) (last cellSet) {
	for ; cells.Any(); cells = cells.Rest() {
		if c := cells.First(); aloneInAHouse(c, b.empty) {
			last = last.With(c)
		}
	}
	return last
}

// fillLastCells fills last cells until there are none, and counts them.
func (b *board) fillLastCells(sol *solution) (n int) {
	for {
		var last cellSet
		for _, house := range houseSet[:grid.Houses] {
			if s := b.empty.And(house); s.Len() == 1 {
				last = last.Or(s)
			}
		}
		if !last.Any() {
			return n
		}
		n += last.Len()
		b.fill(last, sol)
	}
}

// fill places the solution's digit in each of the cells.
func (b *board) fill(cells cellSet, sol *solution) {
	b.empty = b.empty.Without(cells)
	for ; cells.Any(); cells = cells.Rest() {
		c := cells.First()
		places := &b.places[sol.digitAt(c)]
		*places = places.Without(cellset.Peers(c))
	}
	for d := range b.places {
		b.places[d] = b.places[d].And(b.empty)
	}
}
