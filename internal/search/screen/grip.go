package screen

import (
	"example.com/ninefold/solver/grid"
)

// A Grip tells how much hold trial and error has on a puzzle that it cannot
// solve. The less, the deeper the chains must nest.
type Grip struct {
	Removed int // the candidates that a false one takes with it, on average, in tenths
	Pairs   int // of a thousand pairs of candidates that are tried together, those that lead to a contradiction
}

// A candidate is a digit in a cell.
type candidate struct {
	digit, band int
	cell        uint32
}

// MeasureGrip tries each false candidate where trial and error gets stuck, and
// after each a few further ones. It takes about ten times as long as [Trial].
func MeasureGrip(puzzle, solution *grid.Grid) Grip {
	const (
		furtherTries = 6
		stagger      = 37 // so that each false candidate is tried with other ones
	)
	right, stuck := placesOf(solution), newBoard(puzzle)
	stuck.removeRefuted(&right)
	var none places
	var outer, inner [9 * grid.Cells]candidate
	wrong, before := stuck.list(&right, outer[:0]), stuck.countOutside(&none)
	removed, pairs, refuted := 0, 0, 0
	for i, x := range wrong {
		trial := stuck
		trial.place(x.digit, x.band, x.cell)
		trial.follow()
		removed += before - trial.countOutside(&none)
		further := trial.list(&none, inner[:0])
		for try := range min(furtherTries, len(further)) {
			y := further[(i*stagger+try*len(further)/furtherTries)%len(further)]
			pairs++
			if !trial.survives(y.digit, y.band, y.cell) {
				refuted++
			}
		}
	}
	return Grip{Removed: 10 * removed / max(1, len(wrong)), Pairs: 1000 * refuted / max(1, pairs)}
}

// list appends the candidates of the open cells, but for those in except.
func (b *board) list(except *places, to []candidate) []candidate {
	for digit := range b.places {
		for band, word := range b.places[digit] {
			for rest := word & b.open[band] &^ except[digit][band]; rest != 0; rest &= rest - 1 {
				to = append(to, candidate{digit: digit, band: band, cell: rest & -rest})
			}
		}
	}
	return to
}
