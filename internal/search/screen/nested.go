package screen

import "example.com/ninefold/solver/grid"

// A Resistance tells how a puzzle stands up to a deeper trial, which follows static
// chains too. Sudoku Explainer nests no more than those up to about ER 11.3.
//
// The trial goes in rounds. Each tries all the false candidates in one position,
// removes those that fall, and lets plain trial and error go on from there.
type Resistance struct {
	Refuted int    // the false candidates that fall in the first round
	Left    [3]int // those that remain after each of the first rounds
	Stuck   bool   // some never fall, so the puzzle is all but sure to rate 11.4 or more
}

// MeasureResistance takes about ten times as long as [MeasureGrip].
func MeasureResistance(puzzle, solution *grid.Grid) (r Resistance) {
	right, b := placesOf(solution), newBoard(puzzle)
	b.removeRefuted(&right)
	var wrong [9 * grid.Cells]candidate
	for round := 0; b.countOutside(&right) > 0 && !r.Stuck; round++ {
		before, refuted := b, 0
		for _, x := range before.list(&right, wrong[:0]) {
			if !before.survivesChains(x) {
				b.remove(x)
				refuted++
			}
		}
		b.removeRefuted(&right)
		if round == 0 {
			r.Refuted = refuted
		}
		for later := round; later < len(r.Left); later++ {
			r.Left[later] = b.countOutside(&right)
		}
		r.Stuck = refuted == 0
	}
	return r
}

func (b *board) remove(x candidate) { b.places[x.digit][x.band] &^= x.cell }

// survivesChains is survives, with static chains as well.
func (b *board) survivesChains(x candidate) bool {
	trial := *b
	trial.place(x.digit, x.band, x.cell)
	for trial.follow() {
		if !trial.removeByChains() {
			return true
		}
	}
	return false
}
